"""The result as it goes into a report, where the lab's controls and other panes are not beside it."""

from collections.abc import Iterator
from dataclasses import replace
from math import isnan

from ..data.table import listed
from ..evaluate.reports import ClassReport, nearest_rows, report
from ..evaluate.scores import score_text
from ..parts import OWN
from ..words import catalogue
from ..worked.document import Block, Document
from ..worked.writer import Writer, table
from .own import in_force_for
from .result import write_result
from .session import Session
from .variants import tunable

MOST_FEATURES = 30  # that are named
MOST_CLASSES = 20  # in a confusion matrix that fits on a page


def write_report(session: Session, writer: Writer) -> Document:
    result = write_result(session, writer)
    offers = (each for each in session.run.notices(session.moment.step) if "offer" in each["values"])
    told = [*result.blocks, *(writer.paragraph(each["key"], **each["values"]) for each in offers)]
    return replace(result, blocks=[*told, *_errors(session, writer), *_method(session, writer)])


def _errors(session: Session, writer: Writer) -> Iterator[Block]:
    part, rows = nearest_rows(session.experiment, "test")
    found = report(session.experiment, rows, session.predicted[rows])
    yield writer.heading(f"report.errors.{part}")
    if found["task"] == "classification":
        yield from _by_class(found, writer)
        return
    header = [writer.word(key) for key in ("report.target", "evaluate.rmse", "report.baseline_rmse")]
    errors = [[writer.name(one["name"]), one["rmse"], one["baseline"]] for one in found["targets"]]
    yield table(writer, header, errors)


def _by_class(found: ClassReport, writer: Writer) -> Iterator[Block]:
    classes = list(map(writer.name, found["classes"]))
    if len(classes) <= MOST_CLASSES:
        header = [writer.word("evaluate.actual"), *(writer.word("report.predicted", name=c) for c in classes)]
        yield table(writer, header, ([c, *row] for c, row in zip(classes, found["counts"], strict=True)))
    shares = [*zip(found["precision"], found["recall"], found["f1"], strict=True), found["macro"]]
    rows = [
        [name, *("–" if isnan(share) else score_text("classification", share) for share in row)]
        for name, row in zip([*classes, writer.word("evaluate.macro")], shares, strict=True)
    ]
    yield table(writer, [writer.word(f"evaluate.{k}") for k in ("class", "precision", "recall", "f1")], rows)


def _method(session: Session, writer: Writer) -> Iterator[Block]:
    experiment, scene = session.experiment, session.scene
    own = session.resolved.own_table is not None
    yield writer.heading("report.method")
    yield writer.paragraph(
        "report.data",
        model=_label(session, writer, f"model.is.{scene['model']}", scene["model"]),
        data=scene.get("file") or writer.word("data.own" if own else f"dataset.{scene['data']}"),
        targets=listed(list(map(writer.name, experiment.targets))),
        features=listed(list(map(writer.name, experiment.features)), MOST_FEATURES),
    )
    counts = {part: len(getattr(experiment, part)) for part in ("train", "validation", "test")}
    yield writer.paragraph("report.rows", **counts, seed=scene["settings"]["seed"])
    if scene["edits"] or scene["interventions"]:
        yield writer.paragraph("report.by_hand")
    yield table(
        writer, [writer.word("report.setting"), writer.word("report.value")], _settings(session, writer)
    )


def _settings(session: Session, writer: Writer) -> Iterator[list[str]]:
    """The main ones, and any other that was changed."""
    params = session.resolved.sheet.params()
    own = in_force_for(session.resolved.own_parts)
    for control in tunable(session.resolved):
        name = control["name"]
        value = session.scene["settings"][name]
        if control["place"] == "main" or value != control["default"]:
            spelt = writer.word("control.none") if value is None else params[name].spell(value)
            if spelt == OWN:
                spelt = (own[name].called if name in own else "") or writer.word("own.word")
            yield [_label(session, writer, name, name), _label(session, writer, f"{name}.is.{spelt}", spelt)]


def _label(session: Session, writer: Writer, key: str, otherwise: str) -> str:
    words = catalogue(writer.lang)
    return words.get(f"param.{session.resolved.family.name}.{key}") or words.get(f"param.{key}", otherwise)
