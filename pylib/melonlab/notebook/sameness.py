"""A model keeps no history, so the lab fits it again. This checks that it arrived at the same one."""

from typing import Any

import numpy as np

from ..data.table import Table
from ..data.targets import class_label
from ..errors import MelonError
from ..estimator import Classifier, Estimator
from ..lab.session import Session


def require_same(hers: Estimator, X: Table, session: Session) -> None:
    """``X`` is every row of the session's table, as her model reads it."""
    again, experiment = session.finish().model, session.experiment
    rows = experiment.used_rows
    alike = _labels(hers) == _labels(again)
    alike = alike and _same(_answers(hers, X.take(rows)), _answers(again, experiment.inputs(rows)))
    if not (alike and session.run.arrives_at(hers)):
        raise MelonError("notebook_weighted_draw" if _drew_unweighted(session) else "notebook_other_fit")


def _drew_unweighted(session: Session) -> bool:
    """Rows that a fit holds out itself keep their weights, but the lab's are handed over with none."""
    experiment = session.experiment
    drew = len(experiment.validation) > 0 and not experiment.settings["validation_rows"]
    return drew and experiment.weights is not None and len(np.unique(experiment.weights.values)) > 1


def _labels(model: Estimator) -> list[str]:
    return list(map(class_label, model.classes_.tolist())) if isinstance(model, Classifier) else []


def _answers(model: Any, X: Any) -> Any:
    """The finest that it gives."""
    method = next(name for name in ("decision_function", "predict_proba", "predict") if hasattr(model, name))
    return getattr(model, method)(X)


def _same(hers: Any, again: Any) -> bool:
    if hers.squeeze().shape != again.squeeze().shape:
        return False
    room = 1e-6 * np.abs(np.nan_to_num(hers)).max(initial=0)
    return np.allclose(hers.squeeze(), again.squeeze(), rtol=0, atol=room, equal_nan=True)
