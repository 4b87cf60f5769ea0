"""Documents as plain text, for a report, a terminal or a test. A formula goes on one line, without TeX."""

import re
from collections.abc import Iterable, Iterator

from ..data.inert import inert
from ..words import one_line
from .document import Block, Document, Grid, Rich
from .typeset import untagged

_SIGNS = r"""
    times:× cdot:· cdots:… dots:… ldots:… vdots:… ddots:… ne:≠ le:≤ ge:≥ to:→ leftarrow:← infty:∞ sum:Σ
    partial:∂ odot:⊙ top:T ell:ℓ mid:| lVert:‖ rVert:‖ Delta:Δ varepsilon:ε textless:< textgreater:>
    textbar:| textbackslash:\ textasciicircum:^ textasciitilde:~
    alpha:α beta:β gamma:γ delta:δ eta:η theta:θ lambda:λ xi:ξ rho:ρ sigma:σ
"""
_SYMBOLS = dict(pair.split(":") for pair in _SIGNS.split())
_SILENT = ("left", "right", "big", "mathbf", "mathrm", "boldsymbol", "operatorname", "text")
_MARKS = {"hat": "\u0302", "tilde": "\u0303"}
_TOKEN = re.compile(r"\\[a-zA-Z]+ ?|\\?.", re.DOTALL)


def plain_spans(spans: Rich) -> str:
    return "".join(plain_formula(s["text"]) if s["kind"] == "math" else s["text"] for s in spans)


def plain_blocks(blocks: Iterable[Block]) -> str:
    return "\n".join(_lines(blocks))


def plain_document(document: Document) -> str:
    """For pasting. Word processors and spreadsheets make a table of cells with tabs between them."""
    blocks = (
        _tabbed(block) if block["kind"] == "grid" else plain_blocks([block]) for block in document.blocks
    )
    return "\n\n".join(filter(None, [plain_spans(document.title), *blocks])) + "\n"


def _tabbed(grid: Grid) -> str:
    rows = [grid["header"], *(row["cells"] for row in grid["rows"])]
    return "\n".join("\t".join(inert(one_line(plain_spans(cell))) for cell in row) for row in rows)


def _lines(blocks: Iterable[Block]) -> Iterator[str]:
    """What the page folds away is left out."""
    for block in blocks:
        match block["kind"]:
            case "paragraph" | "heading" | "note" | "result":
                yield plain_spans(block["spans"])
            case "formula":
                yield "  " + " = ".join(map(plain_formula, block["parts"]))
            case "grid":
                rows = [block["header"], *(row["cells"] for row in block["rows"])]
                yield from ("  " + " | ".join(map(plain_spans, row)) for row in rows)


def plain_formula(tex: str) -> str:
    tex = untagged(tex).replace(r"\begin{bmatrix} ", "[").replace(r" \end{bmatrix}", "]")
    tokens = iter(_TOKEN.findall(tex.replace(r" \\ ", "; ").replace(" & ", ", ")))
    return re.sub(r"(?<=∂) | (?=[),])", "", " ".join(_group(tokens).split()))


def _group(tokens: Iterator[str]) -> str:
    """Up to the closing brace, or the end."""
    return "".join(_atom(token, tokens) for token in iter(lambda: next(tokens, "}"), "}"))


def _atom(token: str, tokens: Iterator[str]) -> str:
    def argument() -> str:
        return _atom(next(tokens, ""), tokens)

    name = token[1:].strip()
    if token == "{":
        return _group(tokens)
    if token in ("^", "_"):
        return token + _bracketed(argument())
    if not token.startswith("\\"):
        return token
    if name.endswith("frac"):
        return f"{_bracketed(argument())}/{_bracketed(argument())} "
    if name == "sqrt":
        return f"√{_bracketed(argument())}"
    if name in _MARKS:
        return argument() + _MARKS[name]
    if name in _SILENT or name in ("", ",", "!"):
        return "" if name.isalpha() else " "
    if name in _SYMBOLS:
        return _SYMBOLS[name] + token[1 + len(name) :]
    return f" {token[1:]}" if name.isalpha() else name


def _bracketed(text: str) -> str:
    text = text.strip().replace("∂ ", "∂")
    return text if re.fullmatch(r"[\w.∂|\u0302]+|\([^()]*\)", text) else f"({text})"
