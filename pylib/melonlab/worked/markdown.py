"""Worked steps as Markdown, with formulas between dollar signs as Jupyter and GitHub read them."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from ..words import one_line
from .document import Block, Document, Grid, Pseudocode, Rich, in_reading_order
from .mathjax import displayed, for_mathjax
from .typeset import opened_rows, printed_rows, strong

_MARKUP = re.compile(r"[\\`*\[\]<|$~]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])|#(?=\s*$)")
_BLOCK_START = re.compile(r"^(\d+(?=[.)](?: |$))|(?=[#>+=-]))")


def to_markdown(documents: Iterable[Document]) -> str:
    pieces = []
    for document in documents:
        pieces += [f"## {inline(document.title)}", *_blocks(in_reading_order(document))]
    return "\n\n".join(pieces) + "\n"


def escape_markdown(text: str) -> str:
    """Text that stays text, on one line."""
    return _MARKUP.sub(r"\\\g<0>", one_line(text))


def inline(spans: Rich) -> str:
    line, previous = "", ""
    for kind, group in groupby((span for span in spans if span["text"]), lambda span: span["kind"]):
        text = (" " if kind == "math" else "").join(span["text"] for span in group)
        if (previous, kind) == ("math", "strong") and not any(map(str.isalnum, text)):
            kind = "text"  # the stop after a formula
        piece = f"${for_mathjax(text)}$" if kind == "math" else escape_markdown(text)
        if kind == "strong":
            piece = re.sub(r"\S(.*\S)?", r"**\g<0>**", piece)
        # Renderers see no formula or emphasis whose marker touches a letter, a Chinese one included.
        touching = (kind != "text" and line[-1:] not in " (") or (previous != "text" and piece[0].isalnum())
        line += " " + piece if touching and not line.endswith(" ") else piece
        previous = kind
    return line.strip()


def _line(spans: Rich) -> str:
    """Spans that start a line, where a leading "1." or "#" would begin a list or a heading."""
    return _BLOCK_START.sub(r"\1\\", inline(spans))


def _blocks(blocks: Iterable[Block]) -> Iterator[str]:
    for block in blocks:
        match block["kind"]:
            case "paragraph":
                yield _line(block["spans"])
            case "heading":
                yield f"### {inline(block['spans'])}"
            case "note":
                yield f"> {_line(block['spans'])}"
            case "result":
                yield _line(strong(block["spans"]))
            case "formula":
                yield _formula(block["parts"])
            case "grid":
                yield _grid(block)
                yield from _blocks(opened_rows(block))
            case "details":
                yield f"#### {inline(block['summary'])}"
                yield from _blocks(block["blocks"])
            case "pseudocode":
                yield _pseudocode(block)


def _formula(parts: list[str]) -> str:
    return f"$$\n{displayed(parts)}\n$$".replace("$$\n-", "$$\n{}-")


def _grid(grid: Grid) -> str:
    rows = printed_rows(grid)
    columns = max(map(len, [grid["header"], *rows]))
    cells = [[*map(inline, row), *[""] * (columns - len(row))] for row in [grid["header"], *rows]]
    cells.insert(1, ["---"] * columns)
    return "\n".join(f"| {' | '.join(row)} |" for row in cells)


def _pseudocode(code: Pseudocode) -> str:
    lines = []
    for number, line in enumerate(code["lines"], 1):
        text = _line(strong(line["spans"])) + " ←" if line["current"] else _line(line["spans"])
        lines.append(f"{number}. {'&emsp;' * line['indent']}{text}")
    return "\n".join(lines)
