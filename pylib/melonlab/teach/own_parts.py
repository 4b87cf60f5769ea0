"""What the lab needs to know of a part that a student may write. Each family has a recipe for each of its."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypedDict

from ..errors import Notice, notice
from ..evaluate.experiment import Experiment
from ..params import Settings


class Finding(TypedDict):
    notice: Notice
    sound: bool


@dataclass(frozen=True)
class Recipe:
    example: str  # working code, of a part that is not built in
    made_of: Callable[[Any], Any]  # from what her code gave to the part, or a MelonError
    function_of: Callable[[Any], Any]  # the one whose name the part goes by
    examine: Callable[[Any, Experiment, Settings], list[Finding]]
    unused: Callable[[Any], tuple[str, ...]] = lambda part: ()  # the settings that it is known not to take


def finding(key: str, sound: bool, /, **values: float | str) -> Finding:
    texts = {
        name: value if isinstance(value, str) else f"{value + 0.0:.4g}" for name, value in values.items()
    }
    return {"notice": notice(key, **texts), "sound": sound}
