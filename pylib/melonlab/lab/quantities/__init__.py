"""The numbers that a lesson may name, such as ``gain(texture)``, read off the facts of the live fit.

Each family has a class whose public methods are its vocabulary. docs/lessons.md lists them.
"""

import inspect
import math
from functools import cache

from ...errors import MelonError
from ...evaluate.models import MODELS
from ...teach.lessons.text import Measure, Mention, Value
from ..session import Session
from .common import Absent, Quantities
from .neural import NetworkQuantities
from .svm import SvmQuantities
from .tree import TreeQuantities

FAMILIES: dict[str, type[Quantities]] = {
    "tree": TreeQuantities,
    "neural": NetworkQuantities,
    "svm": SvmQuantities,
}


@cache
def vocabulary(family: str) -> dict[str, inspect.Signature]:
    methods = inspect.getmembers(FAMILIES[family], inspect.isfunction)
    return {name: inspect.signature(method) for name, method in methods if not name.startswith("_")}


def arguments_of(mention: Mention, family: str) -> list[int | str]:
    """Refuses a name that the family does not have, and arguments that do not suit it."""
    if (signature := vocabulary(family).get(mention.name)) is None:
        raise MelonError("lesson_vocabulary", name=mention.name[:60], names=", ".join(vocabulary(family)))
    _, *wanted = signature.parameters.values()
    try:
        signature.bind(None, *mention.arguments)
        return [
            parameter.annotation(text) for parameter, text in zip(wanted, mention.arguments, strict=False)
        ]
    except (TypeError, ValueError):
        usage = f"{mention.name}({', '.join(parameter.name for parameter in wanted)})"
        raise MelonError("lesson_arguments", name=mention.name, usage=usage) from None


def measure_of(session: Session) -> Measure:
    """The reader may have changed anything, so what the scene no longer has is None, and no error."""
    family = MODELS[session.scene["model"]].family
    quantities = FAMILIES[family](session)

    @cache
    def measure(mention: Mention) -> Value:
        if session.step is None:
            return None
        try:
            arguments = arguments_of(mention, family)
            value: Value = getattr(quantities, mention.name)(*arguments)
        except (Absent, MelonError):
            return None
        return None if isinstance(value, float) and math.isnan(value) else value

    return measure
