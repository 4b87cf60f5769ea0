"""Cross-validation of the scene's settings, and of a range of values for one of them."""

from collections.abc import Iterator
from typing import Any, TypedDict

from ...errors import MelonError, Notice
from ...evaluate.crossval import FoldScores, Neighbours, dealt
from ...evaluate.sweeps import can_sweep, typed_values, usual_values
from ...params import require_known
from ...pausing import as_part, reporting
from ..scenes import Draft
from ..session import Session
from ..variants import fold_scores, tunable, variant, with_settings

TIE = 1e-12  # means this close are equal, and the earlier value wins


class Folding(TypedDict):
    progress: float
    result: FoldScores | None


class SweepPoint(TypedDict):
    value: Any
    result: FoldScores | None  # None until it is known, or if the fit fails
    failure: Notice | None


class Sweep(TypedDict):
    name: str
    log: bool  # the values are numbers best seen on a log scale
    points: list[SweepPoint]
    best: int | None
    progress: float


def parameters(session: Session) -> list[str]:
    """The settings that can be swept."""
    declared = session.resolved.sheet.params()
    return [c["name"] for c in tunable(session.resolved) if can_sweep(declared[c["name"]])]


def folds(session: Session, k: int, draft: Draft | None = None) -> Iterator[Folding]:
    """Of the scene on show, or of another on the same data."""
    work = fold_scores(session, variant(session, draft) if draft else session.resolved, k)
    yield {"progress": 0.0, "result": None}
    result = yield from reporting(work, lambda share: Folding(progress=share, result=None))
    yield {"progress": 1.0, "result": result}


def curve(session: Session, name: str, k: int, typed: str = "") -> Iterator[Sweep]:
    """``typed`` lists the values to try. A value that cannot be fitted does not stop the others."""
    resolved = session.resolved
    require_known([name], parameters(session))
    dealt(resolved.experiment, k)  # too few rows is no fault of any one value
    param = resolved.sheet.params()[name]
    values = typed_values(param, typed) if typed else usual_values(param, resolved.scene["settings"][name])
    points = [SweepPoint(value=value, result=None, failure=None) for value in values]
    log = (param.log or not param.slider) and all(type(v) in (int, float) and v > 0 for v in values)

    def so_far(progress: float) -> Sweep:
        return {"name": name, "log": log, "points": points, "best": _best(points), "progress": progress}

    neighbours: Neighbours = {}
    yield so_far(0.0)
    for place, point in enumerate(points):
        try:
            work = fold_scores(session, with_settings(resolved, {name: point["value"]}), k, neighbours)
            point["result"] = yield from reporting(as_part(work, place, len(points)), so_far)
        except MelonError as error:
            point["failure"] = error.notice
        yield so_far((place + 1) / len(points))


def _best(points: list[SweepPoint]) -> int | None:
    means = {place: result["mean"] for place, point in enumerate(points) if (result := point["result"])}
    highest = max(means.values(), default=0.0)
    return next((place for place, mean in means.items() if mean >= highest - TIE), None)
