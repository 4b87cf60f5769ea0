"""``show(model, X, y)``: the lab inside a notebook. docs/notebooks.md describes it from the outside."""

from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from ..errors import MelonError
from . import page
from .showing import Showing

if TYPE_CHECKING:
    from .widget import LabWidget


def show(
    model: Any, X: Any = None, y: Any = None, X_test: Any = None, y_test: Any = None, **attributes: Any
) -> "LabWidget":
    """The lab, on this model as it was fitted to X and y. The model may be scikit-learn's, or unfitted.

    X and y are the training rows. ``X_test`` and ``y_test`` are scored and drawn, and never fitted to.
    Pass what ``fit`` was given too, such as ``sample_weight``. Other arguments are the attributes of the
    ``<melon-lab>`` element: ``show="tree"``, ``step=2``, ``lang="zh"``, or any setting by its name.
    What is changed in the lab comes back as the result's ``model`` and ``scene``.
    """
    if find_spec("anywidget") is None:
        raise MelonError("notebook_extra")
    page.folder()  # before any fitting, since without the page nothing can be shown
    from .widget import LabWidget

    tested = {name: rows for name, rows in (("X_test", X_test), ("y_test", y_test)) if rows is not None}
    return LabWidget(Showing(model, X, y, attributes | tested))
