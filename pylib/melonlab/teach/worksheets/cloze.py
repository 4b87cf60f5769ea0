"""One question as a sub-question of Moodle's Cloze type: ``{1:NUMERICAL:=0.5:0.01~%0%0.35:0.01#Why}``.

Between the braces, ``~`` parts the alternatives and ``#`` begins one's feedback. Moodle takes the first
alternative that matches.
"""

from collections.abc import Iterator

from ...worked.writer import Writer
from ..marking import FEWEST_PLACES, ROUGHLY, Choice, Count, Number, Selection, Typed
from ..questions import Question
from .answers import number_text
from .moodle_html import inline

RIGHT, NO_MARK, SPOILS = "=", "%0%", "%-100%"


def cloze(question: Question, writer: Writer) -> str:
    answer, options = question.answer, [_escaped(inline(option)) for option in question.options]
    if isinstance(answer, Count):
        kind, alternatives = "NUMERICAL", [_band(RIGHT, answer.value, 0)]
    elif isinstance(answer, Number):
        kind, alternatives = "NUMERICAL", [*_bands(answer, writer)]
    elif isinstance(answer, Choice):  # as radio buttons, since a menu can show no formula
        kind, alternatives = "MULTICHOICE_H", [*_one_of(options, answer, writer)]
    else:
        kind, alternatives = "MULTIRESPONSE_H", [*_several_of(options, answer)]
    return f"{{1:{kind}:{'~'.join(alternatives)}}}"


def _escaped(html: str) -> str:
    r"""Moodle decodes entities once, and then undoes \} and \#. It leaves \~ and \" with their backslash."""
    return html.replace("~", "&#126;").replace("&", "&amp;").replace("#", r"\#").replace("}", r"\}")


def _feedback(slip: str, writer: Writer) -> str:
    return "#" + _escaped(inline(writer.rich(f"practice.slip.{slip}")))


def _band(mark: str, middle: float, reach: float) -> str:
    return f"{mark}{number_text(middle)}:{number_text(reach)}"


def _bands(answer: Number, writer: Writer) -> Iterator[str]:
    """The right answer and its shorter forms come before every slip."""
    yield _band(RIGHT, answer.value, answer.tolerance)
    for short in sorted(answer.roundings(answer.value)):
        is_right = answer.settle(Typed(short, 10.0**-FEWEST_PLACES)).outcome == "right"
        if is_right and abs(short - answer.value) > answer.tolerance - 1e-6:
            yield _band(RIGHT, short, 0)
    slips: dict[str, float] = {}
    for name, slip in answer.telling_slips.items():
        if all(abs(slip - other) > 10.0**-answer.places for other in slips.values()):
            slips[name] = slip
    for name, slip in slips.items():
        nearest = min(abs(slip - other) for other in (answer.value, *slips.values()) if other != slip)
        if len(answer.alike(name)) == 1:  # Moodle cannot ask her other answers which slip she made
            yield _band(NO_MARK, slip, min(ROUGHLY * answer.tolerance, nearest / 2)) + _feedback(name, writer)


def _one_of(options: list[str], answer: Choice, writer: Writer) -> Iterator[str]:
    for place, option in enumerate(options):
        slip = answer.mark([place]).slip
        mark = RIGHT if place in answer.right else NO_MARK  # which also shields an option's own = or %
        yield mark + option + (_feedback(slip, writer) if slip else "")


def _several_of(options: list[str], answer: Selection) -> Iterator[str]:
    """Moodle shares the mark among the right boxes. One wrong tick loses it all, or ticking all would pay."""
    for place, option in enumerate(options):
        yield (NO_MARK if place in answer.borderline else RIGHT if place in answer.right else SPOILS) + option
