"""Plain paragraphs with ``**bold**``, ``$formulas$`` and ``{{quantities}}`` from the model."""

import re
from collections.abc import Callable
from typing import NamedTuple

from ...errors import MelonError
from ...evaluate.scores import percent_text
from ...worked.document import Formula, Paragraph, Rich, Span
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


def write_blocks(text: str, measure: Measure, writer: Writer) -> list[Paragraph | Formula]:
    blocks: list[Paragraph | Formula] = []
    for paragraph in filter(str.strip, re.split(r"\n\s*\n", text)):
        spans = write_spans(paragraph, measure, writer)
        alone = [span["kind"] for span in spans] == ["math"]
        blocks.append(displayed(spans[0]["text"]) if alone else {"kind": "paragraph", "spans": spans})
    return blocks


def displayed(tex: str) -> Formula:
    """For a paragraph that is one formula and nothing else. It may break at each " = "."""
    parts = tex.split(" = ")
    whole = all(p.count("{") == p.count("}") and p.count(r"\left") == p.count(r"\right") for p in parts)
    return formula(*parts) if whole else formula(tex)


def write_spans(text: str, measure: Measure, writer: Writer, bold: bool = False) -> Rich:
    for piece in text.split("**"):
        if piece.replace(_DOLLAR, "").count("$") % 2:
            raise MelonError("lesson_dollar", text=piece.strip()[:60])
    values: dict[str, object] = {"dollar": "$"}

    def numbered(slot: re.Match[str]) -> str:
        mention, key = read_mention(slot[1]), f"q{len(values)}"
        values[key] = _shown(measure(mention), mention.digits, writer)
        return "{{" + key + "}}"

    template = _SLOT.sub(numbered, " ".join(text.split())).replace(_DOLLAR, "{{dollar}}")
    return [
        _bold(span) if bold or index % 2 else span
        for index, piece in enumerate(template.split("**"))
        for span in writer.compose(piece, values)
    ]


def _shown(value: Value, digits: int | None, writer: Writer) -> str:
    if value is None:
        return UNKNOWN
    if isinstance(value, str):
        return writer.name(value)
    if isinstance(value, Share):
        return percent_text(value, 1 if digits is None else digits)
    return writer.number(value, digits)


def _bold(span: Span) -> Span:
    return {"kind": "strong", "text": span["text"]} if span["kind"] == "text" else span
