"""Worked steps as LaTeX. A body needs amsmath, amssymb and graphicx; a whole document is for XeLaTeX."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from .document import RUNNING, Block, Document, Grid, Pseudocode, Rich, in_reading_order
from .typeset import opened_rows, printed_rows, strong, untagged, width
from .writer import escape_tex

LINE_WIDTH = 70
TABLE_ROWS = 30  # a longer table is cut into several, so that it can run over pages

# TeX's text fonts lack these, so they are set as mathematics.
_SIGNS = r"""
    −:- ×:\times ·:\cdot ≤:\le ≥:\ge ≠:\ne ≈:\approx ∈:\in ∉:\notin ∞:\infty →:\to ←:\gets ⇒:\Rightarrow
    ∂:\partial ∇:\nabla √:\surd ‖:\| ∑:\Sigma ∅:\emptyset ∧:\wedge ∨:\vee ∪:\cup ∩:\cap ⊙:\odot ′:{}^\prime
    ✓:\checkmark ✗:\times ŷ:\hat{y} ȳ:\bar{y} λ:\lambda Λ:\Lambda ς:\varsigma ε:\varepsilon ο:o
    ℓ:\ell ∓:\mp
"""
_SYMBOLS = {pair[0]: pair[2:] for pair in _SIGNS.split()} | {
    letter: "\\" + (str.title if letter.isupper() else str.lower)(unicodedata.name(letter).split()[-1])
    for letter in "αβγδζηθικμνξπρστυφχψωΓΔΘΞΠΣΥΦΨΩ"
}
_LIGATURES = {'"': r"\textquotedbl{}", "`": r"\textasciigrave{}", "--": "-{}-", "''": "'{}'", ",,": ",{},"}


def to_latex(documents: Iterable[Document]) -> str:
    pieces = []
    for document in documents:
        pieces += [rf"\subsection*{{{inline(document.title)}}}", *_blocks(in_reading_order(document))]
    return "\n\n".join(pieces) + "\n"


def running_head(document: Document) -> str:
    """Heads each page after this one, since pages come apart."""
    whose = (
        block["spans"]
        for block in document.blocks
        if block["kind"] == "paragraph" and block.get("id") == RUNNING
    )
    head = r"\quad ".join(map(inline, [document.title, *whose]))
    return (
        rf"\pagestyle{{myheadings}}\thispagestyle{{plain}}\markright{{\upshape\footnotesize {head}}}" + "\n"
    )


def latex_document(body: str, lang: str = "en") -> str:
    """The body as a whole A4 document."""
    chinese = lang == "zh" or any(unicodedata.east_asian_width(char) in "WF" for char in set(body))
    fonts = r"\usepackage{fontspec}"
    if chinese:
        fonts = rf"\usepackage[linespread=1.1,scheme={'chinese' if lang == 'zh' else 'plain'}]{{ctex}}"
    lines = [
        "% !TeX program = xelatex",
        r"\documentclass[11pt,a4paper]{article}",
        r"\usepackage[margin=22mm]{geometry}",
        r"\usepackage{amsmath,amssymb,graphicx}",
        fonts,
        r"\setcounter{MaxMatrixCols}{40}",
        r"\setlength{\emergencystretch}{3em}",
        r"\begin{document}",
        r"\setlength{\parindent}{0pt}\setlength{\parskip}{0.6em}",
        "",
        body,
        r"\end{document}",
    ]
    return "\n".join(lines) + "\n"


def escape_latex(text: str) -> str:
    """Text that stays text."""
    return _symbols(re.sub("|".join(_LIGATURES), lambda match: _LIGATURES[match[0]], escape_tex(text)))


def inline(spans: Rich) -> str:
    pieces = []
    for span in spans:
        if span["kind"] == "math":
            pieces.append(rf"\({_math(span['text'])}\)")
        else:
            text = escape_latex(span["text"])
            pieces.append(rf"\textbf{{{text}}}" if span["kind"] == "strong" else text)
    return "".join(pieces)


def _math(tex: str) -> str:
    return _symbols(untagged(tex))


def _symbols(tex: str) -> str:
    return re.sub(r"[^\x00-\x7f]", lambda match: _symbol(match[0]), tex)


def _symbol(char: str) -> str:
    script = {"<sub>": "_", "<super>": "^"}.get(unicodedata.decomposition(char).partition(" ")[0])
    if script:
        return rf"\ensuremath{{{{}}{script}{{{_symbols(unicodedata.normalize('NFKC', char))}}}}}"
    return rf"\ensuremath{{{_SYMBOLS[char]}}}" if char in _SYMBOLS else char


def _blocks(blocks: Iterable[Block]) -> Iterator[str]:
    for block in blocks:
        match block["kind"]:
            case "paragraph":
                yield inline(block["spans"])
            case "heading":
                yield rf"\subsubsection*{{{inline(block['spans'])}}}"
            case "note":
                yield _environment("quote", rf"\small {inline(block['spans'])}")
            case "result":
                yield rf"{{\boldmath {inline(strong(block['spans']))}}}"
            case "formula":
                yield _formula(block["parts"])
            case "grid":
                yield from _tables(block)
                yield from _blocks(opened_rows(block))
            case "details":
                summary = inline(strong(block["summary"]))
                yield rf"\medskip\noindent\(\triangleright\) {summary}\par\nopagebreak"
                yield from _blocks(block["blocks"])
            case "pseudocode":
                yield _pseudocode(block)


def _environment(name: str, body: str, argument: str = "") -> str:
    return f"\\begin{{{name}}}{argument}\n{body}\n\\end{{{name}}}"


def _fitted(box: str) -> str:
    return rf"\resizebox{{\ifdim\width>\linewidth\linewidth\else\width\fi}}{{!}}{{{box}}}"


def _formula(parts: list[str]) -> str:
    """Set as a ragged paragraph, so that TeX itself breaks it: between parts if it can, else within a sum."""
    pieces = []
    for place, part in enumerate(map(_math, parts)):
        tex = rf"\displaystyle {'{}= ' if place else ''}{part}"
        if r"\begin" in part:
            pieces.append(_fitted(rf"\({tex}\)"))
        elif width(part) > LINE_WIDTH:  # nothing can break between \left and \right
            breakable = re.sub(r"\\(l|r)(?:eft|ight)\b", r"\\Big\1", tex)
            pieces.append(rf"\newline\({breakable}\)" if place > 1 else rf"\({breakable}\)")
        else:
            pieces.append(rf"\mbox{{\({tex}\)}}")
    layout = r"\raggedright\leftskip=1.5em\hangindent=2em\lineskiplimit=5pt\lineskip=6pt\relpenalty=9999"
    return f"{{{layout}\\noindent\n" + "\\allowbreak\n".join(pieces) + r"\par}\smallskip"


def _tables(grid: Grid) -> Iterator[str]:
    rows = printed_rows(grid)
    columns = max(map(len, [grid["header"], *rows]))
    header, *lines = (" & ".join(f"{{{inline(c)}}}" for c in row) + r" \\" for row in [grid["header"], *rows])
    for start in range(0, len(lines), TABLE_ROWS):
        head = [header, r"\hline"] if grid["header"] else []
        body = "\n".join([r"\hline", *head, *lines[start : start + TABLE_ROWS], r"\hline"])
        table = _environment("tabular", body, f"{{l{'c' * (columns - 1)}}}")
        yield rf"{{\centering\renewcommand{{\arraystretch}}{{1.25}}{_fitted(table)}\par}}\smallskip"


def _pseudocode(code: Pseudocode) -> str:
    lines = [r"\small\setlength{\parskip}{0pt}"]
    for number, line in enumerate(code["lines"], 1):
        mark = r"\(\blacktriangleright\)\," if line["current"] else ""
        depth = 1 + 1.5 * line["indent"]
        lines.append(
            rf"\hangindent={depth + 4:g}em\makebox[3em][r]{{{mark}{number}}}\hspace{{{depth:g}em}}"
            rf"{inline(strong(line['spans']) if line['current'] else line['spans'])}\par"
        )
    return _environment("flushleft", "\n".join(lines))
