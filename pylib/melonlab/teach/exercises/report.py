"""The outcome of a check, told in words: for the page, a terminal and a notebook."""

import re
from dataclasses import dataclass
from textwrap import indent
from typing import TypedDict

from ...worked.document import Block, Document, Rich
from ...worked.markdown import inline, to_markdown
from ...worked.plain import plain_blocks, plain_spans
from ...worked.writer import Writer
from .checking import Finding
from .differences import literal
from .exercise import Exercise
from .wording import ExerciseWriter

WITHOUT_INPUT = ("stub", "arguments")  # the case has nothing to do with it
# A wrong number may come from any line. These are plain to see in the one that returns.
OF_THE_RETURN = ("not_finite", "type", "one_number", "shape", "length", "parts")
INPUT_FIGURES = 12


class CheckReport(TypedDict):
    """Whatever does not apply is empty."""

    passed: bool
    verdict: Rich
    line: int | None
    given: str  # the smallest failing input, as assignments
    hers: str
    ours: str
    slip: Rich
    printed: str  # by her function, on that input
    working: list[Block]


def report_of(exercise: Exercise, finding: Finding, writer: Writer) -> CheckReport:
    failure = finding.failure
    report: CheckReport = {
        "passed": failure is None,
        "verdict": [],
        "line": None,
        "given": "",
        "hers": "",
        "ours": "",
        "slip": [],
        "printed": "",
        "working": [],
    }
    if failure is None:
        key = "exercise.passed.own" if finding.own else "exercise.passed"
        return report | {"verdict": writer.rich(key, count=finding.right, own=finding.own)}
    found = failure.difference
    is_whole = found.kind == "value" and (found.values["name"],) == exercise.returns
    report["verdict"] = writer.rich(f"exercise.found.{'whole' if is_whole else found.kind}", **found.values)
    report["line"] = failure.call.line if failure.call.fault or found.kind in OF_THE_RETURN else None
    if found.kind in WITHOUT_INPUT:
        return report
    arguments = zip(exercise.arguments, failure.case, strict=True)
    return report | {
        "given": "\n".join(f"{name} = {literal(value, INPUT_FIGURES)}" for name, value in arguments),
        "hers": found.hers,
        "ours": found.ours or literal(exercise.book(*failure.case)),
        "slip": writer.rich(f"exercise.slip.{found.slip}") if found.slip else [],
        "printed": failure.call.printed.rstrip(),
        "working": exercise.working(writer, found, *failure.case),
    }


@dataclass(frozen=True, repr=False)
class Result:
    """What ``check`` returns. It is true if the function passed, and prints as its report."""

    _exercise: Exercise
    _finding: Finding
    lang: str

    @property
    def name(self) -> str:
        return self._exercise.name

    @property
    def passed(self) -> bool:
        return self._finding.failure is None

    @property
    def slip(self) -> str | None:
        """The name of the known slip that explains the function's answers, if one does."""
        return (self._finding.failure and self._finding.failure.difference.slip) or None

    def __bool__(self) -> bool:
        return self.passed

    def report(self, lang: str | None = None) -> str:
        """As plain text."""
        writer, report = self._told(lang)
        pieces = [f"{self._title(writer)}\n{plain_spans(report['verdict'] + _where(report, writer))}"]
        pieces += [f"{label}\n{indent(text, '    ')}" for label, text in _listings(report, writer)]
        if report["slip"]:
            pieces.append(plain_spans(writer.rich("exercise.likely", slip=report["slip"])))
        if report["working"]:
            pieces.append(
                f"{writer.word('exercise.working')}\n{indent(plain_blocks(report['working']), '    ')}"
            )
        return "\n\n".join(pieces)

    def to_markdown(self, lang: str | None = None) -> str:
        writer, report = self._told(lang)
        pieces = [f"## {inline(writer.cell(self._title(writer)))}"]
        pieces.append(inline(report["verdict"] + _where(report, writer)))
        for label, text in _listings(report, writer):
            fence = "```" + max(re.findall("`+", text), key=len, default="")
            pieces.append(f"{label}\n\n{fence}\n{text}\n{fence}")
        if report["slip"]:
            pieces.append("> " + inline(writer.rich("exercise.likely", slip=report["slip"])))
        if report["working"]:
            pieces.append("#" + to_markdown([Document(writer.rich("exercise.working"), report["working"])]))
        return "\n\n".join(pieces)

    def __repr__(self) -> str:
        return self.report()

    def _repr_markdown_(self) -> str:
        return self.to_markdown()

    def _told(self, lang: str | None) -> tuple[Writer, CheckReport]:
        writer = ExerciseWriter(lang or self.lang, digits=4)
        return writer, report_of(self._exercise, self._finding, writer)

    def _title(self, writer: Writer) -> str:
        return writer.word("exercise.title.passed" if self else "exercise.title.failed", name=self.name)


def _where(report: CheckReport, writer: Writer) -> Rich:
    return writer.rich("exercise.at_line", line=report["line"]) if report["line"] else []


def _listings(report: CheckReport, writer: Writer) -> list[tuple[str, str]]:
    texts = {name: report[name] for name in ("given", "hers", "ours", "printed")}
    return [(writer.word(f"exercise.{name}"), text) for name, text in texts.items() if text]
