"""Reads Moodle XML by the rules of Moodle's importer, and marks as its question types do.

It shares no code with the library.
"""

import html
import re
from dataclasses import dataclass
from html.parser import HTMLParser
from xml.etree import ElementTree

OPENING = re.compile(r"\{(\d*):((?:NUMERICAL|MULTICHOICE|MULTIRESPONSE|SHORTANSWER|NM|M[CRW]|SA)[A-Z_]*):")
NUMBER = r"-?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d+)?"


@dataclass
class Alternative:
    fraction: float
    answer: str
    feedback: str

    @property
    def band(self):
        middle, reach = map(float, re.fullmatch(f"({NUMBER}):({NUMBER})", self.answer).groups())
        return middle - reach - 1e-14, middle + reach + 1e-14


@dataclass
class Field:
    kind: str
    alternatives: list[Alternative]

    def typed(self, value):
        """The first whose band holds the value."""
        fitting = (each for each in self.alternatives if each.band[0] <= value <= each.band[1])
        return next(fitting, Alternative(0, "", ""))

    def ticked(self, places):
        fractions = [each.fraction for each in self.alternatives]
        total = sum(fraction for fraction in fractions if fraction > 0)
        return max(0, sum(fractions[k] / (total if fractions[k] > 0 else 1) for k in places))


@dataclass
class Cloze:
    name: str
    text: str  # with {#1} and so on in place of the fields
    fields: list[Field]
    solution: str


def split(text, mark, most=0):
    """At each mark that has no backslash before it."""
    return re.split(rf"(?<!\\){re.escape(mark)}", text, maxsplit=most)


def unquoted(text):
    return html.unescape(text).replace(r"\}", "}").replace(r"\#", "#")


def alternative(text):
    mark, percent, rest = re.fullmatch(r"(=|%(-?\d+(?:[.,]\d*)?)%)?(.+)", text, re.DOTALL).groups()
    answer, *feedback = split(rest, "#", 1)
    assert answer.strip()
    return Alternative(
        1 if mark == "=" else float(percent or 0) / 100, unquoted(answer), unquoted("".join(feedback))
    )


def cloze(question):
    text, fields = question.findtext("questiontext/text").strip(), []
    while opening := OPENING.search(text):
        inside, after = split(text[opening.end() :], "}", 1)
        fields.append(Field(opening[2], list(map(alternative, split(inside, "~")))))
        text = f"{text[: opening.start()]}{{#{len(fields)}}}{after}"
        assert any(each.fraction == 1 for each in fields[-1].alternatives), "the import would be refused"
    assert re.findall(r"\{#(\d+)\}", text) == [str(k + 1) for k in range(len(fields))]
    return Cloze(question.findtext("name/text"), text, fields, question.findtext("generalfeedback/text"))


def read_quiz(xml):
    """The category's path, and its questions."""
    category, *questions = ElementTree.fromstring(xml.encode())
    assert category.get("type") == "category"
    assert all(question.get("type") == "cloze" for question in questions)
    return re.split("(?<!/)/(?!/)", category.findtext("category/text")), list(map(cloze, questions))


class Shown(HTMLParser):
    """What a browser makes of some HTML: its tags, its words, and the formulas that MathJax would find."""

    def __init__(self, text):
        super().__init__()
        self.tags, self.words, self.formulas, self.open = set(), "", [], []
        # Moodle's filter turns any tag between braces into text.
        self.feed(re.sub(r"\{[^}]+\}", lambda m: m[0].replace("<", "&lt;").replace(">", "&gt;"), text))
        self.close()
        assert not self.open

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.open.append(tag)

    def handle_endtag(self, tag):
        assert self.open.pop() == tag

    def handle_data(self, data):
        pieces = re.split(r"(\\\(.*?\\\)|\\\[.*?\\\]|\$\$.*?\$\$)", data)
        self.words += "".join(pieces[::2])
        self.formulas += [piece[2:-2] for piece in pieces[1::2]]
