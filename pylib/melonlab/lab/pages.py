"""What a page of the Code pane is given when it runs, and what the lab takes from it afterwards."""

from copy import deepcopy
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Array
from ..errors import MelonError
from ..estimator import Estimator
from .own import IN_FORCE, SCRATCH, own_parts, use
from .running import calls_in, run_text
from .session import Session


class AtHand(NamedTuple):
    """The scratch page's names. The rows are as the model reads them."""

    X: Array
    y: Array
    X_test: Array
    y_test: Array
    model: Estimator | None  # at the step on show


def at_hand(session: Session) -> AtHand:
    """Copies, so that nothing she does to them changes a picture."""
    experiment = session.experiment
    parts = experiment.train, experiment.test
    X, X_test = (
        np.array(experiment.inputs(rows) if len(parts[0]) else experiment.raw(rows)) for rows in parts
    )
    y, y_test = (np.array(experiment.y(rows)) for rows in parts)
    return AtHand(X, y, X_test, y_test, None if session.step is None else deepcopy(session.model))


def run_page(session: Session, text: str, page: str) -> dict[str, Any]:
    """A part's page puts its part in force. The other parts stay as they are."""
    IN_FORCE.pop(page, None)
    namespace = run_text(text, page, at_hand(session)._asdict() if page == SCRATCH else {})
    if page in own_parts():
        if page not in namespace:
            raise MelonError("own_unset", name=page)
        try:
            use(page, namespace[page], text, namespace)
        except MelonError as error:
            # Her own error says more than our account of what a part must be.
            raise (error.__cause__ if error.__cause__ and calls_in(error.__cause__) else error) from None
    return namespace
