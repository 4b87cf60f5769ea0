"""What Markdown and LaTeX both need to know about a formula on paper."""

import re
from collections.abc import Iterator

from .document import Block, Grid, Rich


def unlinked(tex: str) -> str:
    """Without the page's ``\\link{name}`` markers. The marked term keeps its braces."""
    return re.sub(r"\\link\{[^{}]*\}", "", tex)


def width(tex: str) -> int:
    """Roughly how many characters wide the formula prints."""
    tex = re.sub(r"\\(left|right|text|mathrm|mathbf|operatorname|begin\{\w+\}|end\{\w+\})", "", unlinked(tex))
    tex = re.sub(r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}", lambda part: max(part.groups(), key=len), tex)
    tex = re.sub(r"\\[a-zA-Z]+|[+=-]", "xx", tex)
    return max(len(re.sub(r"[\s{}^_]", "", row).encode("gb18030")) for row in tex.split(r"\\"))


def opened_rows(grid: Grid) -> Iterator[Block]:
    """On paper nothing folds, so what the rows open into follows the table, under each row's first cell."""
    for row in grid["rows"]:
        if blocks := row.get("details"):
            yield {"kind": "details", "summary": row["cells"][0], "blocks": blocks}


def strong(spans: Rich) -> Rich:
    return [{**span, "kind": "strong"} if span["kind"] == "text" else span for span in spans]
