"""A lesson's text: paragraphs with ``**bold**``, ``$formulas$`` and ``{{quantities}}`` from the model."""

import re
from collections.abc import Callable
from typing import NamedTuple

from ...errors import MelonError
from ...worked.document import Block, Rich, Span
from ...worked.writer import Writer, formula

_SLOT = re.compile(r"\{\{([^{}]*)\}\}")
_MENTION = re.compile(r"([a-z_]+)(?:\((.*)\))?(?::(\d))?")
_DOLLAR = r"\$"
UNKNOWN = "–"


class Mention(NamedTuple):
    """``gain(texture, 2):4`` names a quantity, what it is of, and its decimal places."""

    name: str
    arguments: tuple[str, ...]
    digits: int | None

    def __str__(self) -> str:
        return self.name + (f"({', '.join(self.arguments)})" if self.arguments else "")


class Share(float):
    """A number that reads best as a percentage."""


Value = float | int | str | None  # None if the scene has no such thing
Measure = Callable[[Mention], Value]


def read_mention(text: str) -> Mention:
    if not (found := _MENTION.fullmatch(text.strip())):
        raise MelonError("lesson_quantity", name=text[:60])
    name, arguments, digits = found.groups()
    listed = tuple(argument.strip() for argument in arguments.split(",")) if arguments else ()
    return Mention(name, listed, int(digits) if digits else None)


def mentions(text: str) -> list[Mention]:
    """Also checks that every formula is closed."""
    for piece in re.split(r"\n\s*\n|\*\*", text):
        if piece.replace(_DOLLAR, "").count("$") % 2:
            raise MelonError("lesson_dollar", text=piece.strip()[:60])
    return [read_mention(slot) for slot in _SLOT.findall(text)]


def write_blocks(text: str, measure: Measure, writer: Writer) -> list[Block]:
    """A paragraph that is one formula and nothing else is displayed, and may break at each " = "."""
    blocks: list[Block] = []
    for paragraph in filter(str.strip, re.split(r"\n\s*\n", text)):
        spans = write_spans(paragraph, measure, writer)
        alone = [span["kind"] for span in spans] == ["math"]
        blocks.append(formula(*_sides(spans[0]["text"])) if alone else {"kind": "paragraph", "spans": spans})
    return blocks


def _sides(tex: str) -> list[str]:
    parts = tex.split(" = ")
    whole = all(p.count("{") == p.count("}") and p.count(r"\left") == p.count(r"\right") for p in parts)
    return parts if whole else [tex]


def write_spans(text: str, measure: Measure, writer: Writer) -> Rich:
    values: dict[str, object] = {"dollar": "$"}

    def numbered(slot: re.Match[str]) -> str:
        mention, key = read_mention(slot[1]), f"q{len(values)}"
        values[key] = _shown(measure(mention), mention.digits, writer)
        return "{{" + key + "}}"

    template = _SLOT.sub(numbered, " ".join(text.split())).replace(_DOLLAR, "{{dollar}}")
    return [
        _bold(span) if index % 2 else span
        for index, piece in enumerate(template.split("**"))
        for span in writer.compose(piece, values)
    ]


def _shown(value: Value, digits: int | None, writer: Writer) -> str:
    if value is None:
        return UNKNOWN
    if isinstance(value, str):
        return writer.name(value)
    if isinstance(value, Share):
        return f"{value:.{1 if digits is None else digits}%}"
    return writer.number(value, digits)


def _bold(span: Span) -> Span:
    return {"kind": "strong", "text": span["text"]} if span["kind"] == "text" else span
