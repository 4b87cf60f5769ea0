"""The usual slips in calling ``show``, each answered with what to write instead."""

from collections.abc import Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any

from ..errors import MelonError, MelonTypeError
from ..worked.document import numbers_of

OTHER_ROWS = ("notebook_other_fit", "sklearn_other_rows", "sklearn_other_rows_in_pipeline")
ARGUMENTS = ("X_test", "y_test", "X_val", "y_val", "sample_weight", "show", "hide", "step", "lang", "height")


def check_call(model: Any, X: Any, y: Any, X_test: Any) -> None:
    if isinstance(model, type):
        raise MelonTypeError("notebook_class", kind=model.__name__)
    if not (hasattr(model, "fit") or hasattr(model, "predict")):
        raise MelonTypeError("notebook_model_first", kind=type(model).__name__)
    if X is None or y is None:
        raise MelonError("notebook_rows")
    if getattr(y, "ndim", 0) == 2 and getattr(X_test, "ndim", 0) == 1:
        raise MelonError("notebook_order")
    if isinstance(y, str):
        raise MelonError("notebook_column", name=repr(y))


def check_focus(tag: str, rows: int) -> None:
    """A scene passes over a focus on nothing, since what it names may be gone. One just typed is a slip."""
    if tag and (":" not in tag or tag.startswith("row:")):
        chosen = numbers_of(tag, "row")
        if not chosen or chosen[0] >= rows:
            raise MelonError("notebook_focus", tag=tag, last=rows - 1)


@contextmanager
def advising() -> Iterator[None]:
    """The code that finds these faults serves other callers too, and knows nothing of ``show``."""
    try:
        yield
    except MelonError as error:
        if error.code in OTHER_ROWS:
            raise MelonError("notebook_other_rows", reason=error) from None
        if error.code == "not_fitted":
            raise MelonError("notebook_unfitted") from None
        if error.code != "unknown_setting":
            raise
        name, allowed = (error.notice["values"][key] for key in ("setting", "allowed"))
        known = {one.lower(): one for one in (*ARGUMENTS, *allowed.split(", "))}
        if near := get_close_matches(name.lower(), known, 1, cutoff=0.75):
            raise MelonError("notebook_misspelt", name=name, near=known[near[0]]) from None
        raise MelonError("notebook_argument", name=name, usual=", ".join(ARGUMENTS)) from None
