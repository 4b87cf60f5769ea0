"""Scenes that differ a little from the one on show, and their cross-validation, which is remembered."""

import json
from typing import Any

from ..evaluate.crossval import FoldScores, Neighbours, cross_validating
from ..pausing import Work
from .describe import Control, controls
from .memo import Memo
from .scenes import Draft, Resolved, resolve
from .session import Session

MOST_REMEMBERED = 300
FOLD_SCORES = Memo[dict[str, FoldScores]]()


def variant(session: Session, draft: Draft) -> Resolved:
    """A scene on the session's own data."""
    return resolve(draft, session.experiment.source, session.resolved)


def with_settings(resolved: Resolved, settings: dict[str, Any]) -> Resolved:
    """The scene's plain fit, without the user's interventions, and with these settings changed."""
    scene = resolved.scene
    draft: Draft = {"model": scene["model"], "data": scene["data"], "edits": scene["edits"]}
    draft["settings"] = scene["settings"] | settings
    return resolve(draft, resolved.experiment.source, resolved)


def tunable(resolved: Resolved) -> list[Control]:
    """The controls that change the fit but not which rows are held out."""
    shown = [control for control in controls(resolved) if control["place"] != "hidden"]
    own = [control for control in shown if control["group"] == "model"]
    return own + [control for control in shown if control["name"] in ("scale", "fill")]


def fold_scores(
    session: Session, resolved: Resolved, k: int, neighbours: Neighbours | None = None
) -> Work[FoldScores]:
    """Remembered, so that a stopped sweep goes on where it was and choosing a point repeats nothing."""
    experiment = resolved.experiment
    experiment.require_training_rows()
    known = FOLD_SCORES.get(session, experiment.source)
    if known is None or len(known) > MOST_REMEMBERED:
        known = FOLD_SCORES.keep(session, {}, experiment.source)
    key = json.dumps([resolved.scene["model"], experiment.edits, resolved.sheet.of("prepare", "model"), k])
    if key not in known:
        known[key] = yield from cross_validating(
            experiment, resolved.estimator(), k, training=True, neighbours=neighbours
        )
    return known[key]
