"""What spoilt a run: the starting rate, unscaled columns, too few epochs, or something that the user did."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ....errors import Notice, notice
from ....evaluate.experiment import Experiment
from ....lab.doubts import as_notices
from ....neural.history import History
from ....neural.pace import FAR, input_doubts, rate_doubts, usual_rate
from ....neural.parameters import MOST_EPOCHS
from ..worked.facts import STEPS
from .curves import NetworkCurves

ENOUGH_EPOCHS = 10  # to judge a run that has not come to its end
LARGE_WEIGHT = 10


def class_notices(experiment: Experiment) -> list[Notice]:
    """With one class there is nothing to tell apart. A number may have been meant as a value to reach."""
    if len(experiment.classes) != 1:
        return []
    if experiment.table[experiment.target].categories is not None:
        return [notice("neural.notice.one_class")]
    return [notice("neural.notice.one_number", setting="task", suggested="regression")]


def limit_notices(history: History) -> list[Notice]:
    """Early stopping was to end the training, but the epochs ran out first."""
    if history.end is None or history.end.stopped:
        return []
    epochs = history.end.epoch
    more = min(5 * epochs, MOST_EPOCHS)
    return [notice("neural.notice.limit", setting="max_iter", epochs=epochs, suggested=more)]


def scale_notices(history: History, curves: NetworkCurves, names: Sequence[str]) -> list[Notice]:
    """Every network is poor at first, so this waits for the planned epochs."""
    end = history.end
    if end is None and history.reached < history.planned:
        return []
    kept = curves["epochs"] <= (end.best_epoch if end and end.best_epoch else np.inf)
    return as_notices(input_doubts(history.trainer, names, curves["train_loss"][kept][-1], end))


def training_notices(
    history: History, curves: NetworkCurves, done: list[dict[str, Any]], known_good: float | None
) -> list[Notice]:
    """``done`` is the scene's interventions, and ``known_good`` a rate that suits this data."""
    trainer, end, epochs = history.trainer, history.end, curves["epochs"]
    if end is None and epochs[-1] < min(ENOUGH_EPOCHS, trainer.settings["max_iter"]):
        return []
    measured = end.updates + 1 if end else epochs[-1] * trainer.batches
    felt = [(index, made) for index, made in enumerate(done) if made["step"] // STEPS < measured]
    typed = [(index, made) for index, made in enumerate(done) if "weight" in made]

    # A typed weight may make the loss jump by itself, so only what came after the last one tells of the rate.
    since = max((made["step"] // STEPS for _, made in typed), default=0) / trainer.batches
    kept = end.best_epoch if end and end.best_epoch else np.inf
    losses = curves["train_loss"][(since <= epochs) & (epochs <= kept)]

    # The largest rate is the one to blame: lowering it afterwards does not undo what it did.
    rates: list[tuple[float, int | None]] = [(made["rate"], index) for index, made in felt if "rate" in made]
    if not any("rate" in made and made["step"] < STEPS for made in done):
        rates.insert(0, (trainer.settings["learning_rate_init"], None))
    rate, changed = max(rates, key=lambda pair: pair[0], default=(history.state(0).rate, None))
    doubts = rate_doubts(trainer, rate, losses, end, known_good)
    if not doubts:
        return []

    first, *others = doubts
    size, largest = max(((abs(made["value"]), index) for index, made in typed), default=(0, 0))
    if first.code != "neural_crawl" and size > LARGE_WEIGHT and rate < FAR * usual_rate(trainer, rate):
        return [
            notice("neural.notice.typed_weight", intervention=largest, value=f"{done[largest]['value']:g}")
        ]
    if changed is None:
        return [doubt.notice for doubt in doubts]
    epoch = done[changed]["step"] // STEPS // trainer.batches + 1
    key = f"neural.notice.changed_rate.{first.code.removeprefix('neural_')}"
    return [notice(key, intervention=changed, rate=f"{rate:g}", epoch=epoch), *(o.notice for o in others)]
