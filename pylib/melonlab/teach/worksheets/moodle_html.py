r"""Blocks as the HTML that Moodle shows, with formulas between \( \) and \[ \] for its MathJax filter."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from html import escape

from ...words import one_line
from ...worked.document import Block, Document, Grid, Rich, Span, in_reading_order
from ...worked.mathjax import displayed, for_mathjax
from ...worked.typeset import opened_rows, printed_rows, strong

# Moodle reads braces as a sub-question, and @ and [ as the start of a file's address or of a filter's code.
# MathJax reads the finished page, so only an element's edge keeps it from taking \( or $$ for a formula.
_IN_TEXT = str.maketrans(
    {char: f"&#{ord(char)};" for char in "{}@["} | {char: f"<span>&#{ord(char)};</span>" for char in "\\$"}
)
_IN_FORMULAS = str.maketrans({char: f"&#{ord(char)};" for char in ":@"})  # or \text{1:MC:a} is a sub-question


# Variants have most of their words and formulas in common.
_remembered = lru_cache(maxsize=4096)


@_remembered
def text(words: str) -> str:
    return escape(one_line(words), quote=False).translate(_IN_TEXT)


def _formula(tex: str) -> str:
    return escape(tex, quote=False).translate(_IN_FORMULAS)


@_remembered
def _in_line(tex: str) -> str:
    return rf"\({_formula(for_mathjax(tex))}\)"


@_remembered
def _on_its_own(*parts: str) -> str:
    return rf"<p>\[{_formula(' '.join(displayed([*parts]).split()))}\]</p>"


def inline(spans: Rich) -> str:
    return "".join(map(_span, spans)).replace("</strong><strong>", "")


def _span(span: Span) -> str:
    if span["kind"] == "math":
        return _in_line(span["text"])
    return f"<strong>{text(span['text'])}</strong>" if span["kind"] == "strong" else text(span["text"])


def document(worked: Document) -> Iterator[str]:
    yield f"<h4>{inline(worked.title)}</h4>"
    yield from blocks(in_reading_order(worked))


def blocks(some: Iterable[Block]) -> Iterator[str]:
    """Figures and pseudocode are left out."""
    for block in some:
        match block["kind"]:
            case "paragraph":
                yield f"<p>{inline(block['spans'])}</p>"
            case "heading":
                yield f"<h5>{inline(block['spans'])}</h5>"
            case "note":
                yield f"<p><small>{inline(block['spans'])}</small></p>"
            case "result":
                yield f"<p>{inline(strong(block['spans']))}</p>"
            case "formula":
                yield _on_its_own(*block["parts"])
            case "grid":
                yield _grid(block)
                yield from blocks(opened_rows(block))
            case "details":
                yield f"<h5>{inline(block['summary'])}</h5>"
                yield from blocks(block["blocks"])


def _grid(grid: Grid) -> str:
    def row(cells: list[Rich], tag: str) -> str:
        return f"<tr>{''.join(f'<{tag}>{inline(cell)}</{tag}>' for cell in cells)}</tr>"

    head = f"<thead>{row(grid['header'], 'th')}</thead>" if grid["header"] else ""
    body = "".join(row(cells, "td") for cells in printed_rows(grid))
    return f'<table class="table table-sm table-bordered w-auto">{head}<tbody>{body}</tbody></table>'
