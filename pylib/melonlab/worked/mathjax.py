r"""A formula respelt to mean the same in Jupyter and on GitHub, which both set it with MathJax.

GitHub reads a formula as Markdown first. That takes the backslash from \{ and \, and makes emphasis of _ and
*, so all of those get other spellings. Inside \text, one MathJax prints \_ with its backslash and another
refuses a bare _, so a name's odd characters are set outside it.
"""

import re

from .typeset import untagged, width
from .writer import TEX_SPECIALS

LINE_WIDTH = 80
_TEXT = r"\\text\{((?:\\text[a-z]+\{\}|\\.|[^{}\\])*)\}"
_UNESCAPED = {escaped: char for char, escaped in TEX_SPECIALS.items()}
_ODD = re.compile(r"([^\W_]+(?:_+[^\W_]+)+|[\\{}$&#%_^~<>|*`\]])")  # a word with underscores stays whole

_COMMANDS = {
    r"\\": r"\cr",
    r"\,": r"\thinspace",
    r"\!": r"\negthinspace",
    r"\{": r"\lbrace",
    r"\}": r"\rbrace",
    r"\|": r"\Vert",
    "|": r"\vert",  # a bar would end a table's cell
    "<": r"\lt",
    ">": r"\gt",
    "*": r"\ast",
    r"\operatorname": r"\mathrm",  # GitHub forbids it
}
_IN_NAMES = {char: _COMMANDS[char] for char in "|<>*"} | {
    "\\": r"\backslash",
    "{": r"\lbrace",
    "}": r"\rbrace",
    "]": r"\rbrack",  # it could close a link
    "~": r"\sim",
    "`": r"\text{‘}",
    "$": r"\text{＄}",  # no spelling of the real one is safe between dollar signs
}


def for_mathjax(tex: str) -> str:
    spelt = re.sub(rf"{_TEXT}|\\[a-zA-Z]+|\\?.", _respelt, " ".join(untagged(tex).split()))
    return re.sub(r"\\$", r"\\ {}", " ".join(spelt.split()))


def displayed(parts: list[str]) -> str:
    """A chain of equalities, on as many lines as it needs."""
    first, *others = parts
    lines: list[str] = []
    for part in others:
        if lines and width(f"{first} = {lines[-1]} = {part}") <= LINE_WIDTH:
            lines[-1] += f" = {part}"
        else:
            lines.append(part)
    first, *lines = map(for_mathjax, [first, *lines])
    if len(lines) <= 1:
        return " = ".join([first, *lines])
    rows = " \\cr\n&= ".join(lines)
    return f"\\begin{{aligned}} {first}\n&= {rows}\n\\end{{aligned}}"


def _respelt(found: re.Match[str]) -> str:
    token, before = found[0], found.string[found.start() - 1 : found.start()]
    if found[1] is not None:
        return _name(re.sub(r"\\text[a-z]+\{\}|\\.", lambda part: _UNESCAPED.get(part[0], part[0]), found[1]))
    if token in _COMMANDS:
        return _COMMANDS[token] if token == r"\operatorname" else f"{_COMMANDS[token]} "
    if token in _UNESCAPED:
        return _name(_UNESCAPED[token])
    if token == "_" and not before.isalnum():
        return "_ "  # with a space after it, it cannot begin emphasis
    return "{}(" if (before, token) == ("]", "(") else token


def _name(text: str) -> str:
    pieces = _ODD.split(text)
    if len(pieces) == 1:
        return rf"\text{{{text}}}"
    spelt = (_odd(piece) if at % 2 else rf"\text{{{piece}}}" for at, piece in enumerate(pieces) if piece)
    return "{" + "".join(spelt) + "}"


def _odd(piece: str) -> str:
    if piece in _IN_NAMES:
        return f"{{{_IN_NAMES[piece]}}}"
    fence = "0" if piece == "_" else "+"  # between digits, Markdown leaves an underscore alone
    return rf"\verb{fence}{piece}{fence}"
