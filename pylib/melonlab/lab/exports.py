"""What can be taken away from a session as text. The page and the command line offer the same."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Literal, get_args

from ..errors import MelonError
from ..export.model_file import dumps
from ..export.prepared import PreparedModel
from ..export.source import to_notebook, to_script
from ..registry import FAMILIES
from ..worked.document import Block, Document, Rich
from ..worked.latex import latex_document, running_head, to_latex
from ..worked.markdown import to_markdown
from ..worked.typeset import opened_rows
from . import script
from .session import Session
from .sharing import session_for_others

Paper = Literal["markdown", "latex"]
PAPERS = get_args(Paper)
EXTENSIONS = {"markdown": "md", "latex": "tex"}


def products() -> list[str]:
    """Those of every model, then each family's own."""
    own = (product for family in FAMILIES.values() for product in family.products)
    return ["model", "script", "notebook", *dict.fromkeys(own)]


def exported(session: Session, product: str, lang: str, whole_table: bool = False) -> str:
    """Of the model at the step on show, with no trace of unused columns or erased cells unless asked."""
    if not whole_table:
        session = session_for_others(session)
    if product == "model":
        return dumps(PreparedModel.of(session.experiment, session.model))
    if product == "script":
        return to_script(script.cells(session, lang))
    if product == "notebook":
        return to_notebook(script.cells(session, lang, notebook=True))
    family = session.resolved.family
    if not family.export or product not in family.products:
        able = [model.name for one in FAMILIES.values() if product in one.products for model in one.models]
        raise MelonError("cannot_export", product=product, models=", ".join(able))
    text: str = family.load(family.export)(session.model, product, lang)
    return text


def on_paper(documents: Iterable[Document], paper: Paper, lang: str) -> Iterator[str]:
    """The text piece by piece. Markdown comes a step at a time; LaTeX's preamble must wait for them all."""
    body = []
    for document in pseudocode_once(documents):
        if paper == "latex":
            body.append(to_latex([document]))
        yield "" if paper == "latex" else to_markdown([document]) + "\n"
    if paper == "latex":
        yield latex_document("\n".join(body), lang)


def pseudocode_once(documents: Iterable[Document]) -> Iterator[Document]:
    """On screen each step shows the listing again. In a row of steps on paper, once is enough."""
    printed: list[list[Rich]] = []
    for document in documents:
        blocks = []
        for block in document.blocks:
            if block["kind"] == "pseudocode":
                if (listing := [line["spans"] for line in block["lines"]]) in printed:
                    continue
                printed.append(listing)
            blocks.append(block)
        yield replace(document, blocks=blocks)


def on_pages(parts: Iterable[list[Document]], paper: Paper, lang: str) -> str:
    """Parts that each start a new page, as the variants of a worksheet do."""
    if paper == "markdown":
        return "\n---\n\n".join(map(to_markdown, parts))
    headed = (running_head(part[0]) + to_latex(part) for part in parts)
    return latex_document("\n\\newpage\\setcounter{page}{1}\n".join(headed), lang)


def unfolded(document: Document) -> Document:
    """For printing from the page, where nothing can be opened."""
    return replace(document, blocks=[*_opened(document.blocks)])


def _opened(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        if block["kind"] == "details":
            yield {"kind": "heading", "spans": block["summary"]}
            yield from _opened(block["blocks"])
        elif block["kind"] == "grid":
            yield {
                **block,
                "rows": [{"cells": r["cells"], "chosen": r.get("chosen", False)} for r in block["rows"]],
            }
            yield from _opened(opened_rows(block))
        else:
            yield block
