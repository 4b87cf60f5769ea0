"""The parts that a student has written. A scene chooses one by the word "own", and never runs her code.

The word is allowed in any Python, so that a scene can be opened, changed and shared anywhere. Only a Python
in which she has run the code, which in the page is her lab's sandbox, can fit with it.
"""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from ..errors import MelonError
from ..family import Family, OwnPart
from ..params import Param, Settings
from ..parts import OWN, name_of
from ..registry import FAMILIES

SCRATCH = "scratch"  # the page of code that is no part of any model
LONGEST_CODE = 20_000  # characters, on one page


class Written(NamedTuple):
    part: Any
    text: str = ""
    namespace: dict[str, Any] | None = None  # the globals that the text left
    called: str = ""  # by her; empty if its function has no name
    unused: tuple[str, ...] = ()  # the settings that other parts of its kind take, and it does not


IN_FORCE: dict[str, Written] = {}  # by the part's name


def own_parts() -> dict[str, tuple[Family, OwnPart]]:
    return {part.name: (family, part) for family in FAMILIES.values() for part in family.own_parts}


def recipe_of(name: str) -> Any:
    family, part = own_parts()[name]
    return family.load(part.recipe)


def use(name: str, given: Any, text: str = "", namespace: dict[str, Any] | None = None) -> None:
    """From now on "own" stands for this, in the sessions that are opened."""
    recipe = recipe_of(name)
    part = recipe.made_of(given)
    IN_FORCE[name] = Written(part, text, namespace, name_of(recipe.function_of(part)), recipe.unused(part))


def in_force_for(parts: Iterable[OwnPart]) -> dict[str, Written]:
    """Those of them that have been run, by their settings."""
    return {part.setting: IN_FORCE[part.name] for part in parts if part.name in IN_FORCE}


@dataclass(frozen=True)
class WithOwn(Collection[str]):
    """A setting's words. "own" is always allowed, but is listed only while there is such a part."""

    words: Collection[str]
    part: str

    def __contains__(self, word: object) -> bool:
        return word == OWN or word in self.words

    def __iter__(self) -> Iterator[str]:
        return iter([*self.words, *([OWN] if self.part in IN_FORCE else [])])

    def __len__(self) -> int:
        return sum(1 for _ in self)


def allowing_own(param: Param, family: Family) -> Param:
    part = next((part for part in family.own_parts if part.setting == param.name), None)
    return replace(param, words=WithOwn(param.words, part.name)) if part else param


def chosen_parts(family: Family, settings: Settings) -> list[OwnPart]:
    """A setting may hold a list, with a word for each layer."""
    values = ((part, settings.get(part.setting)) for part in family.own_parts)
    return [part for part, value in values if OWN in (value if isinstance(value, list) else [value])]


def put_in(value: Any, part: Any) -> Any:
    if isinstance(value, list):
        return [put_in(one, part) for one in value]
    return part if value == OWN else value


def written(part: OwnPart) -> Written:
    if part.name not in IN_FORCE:
        raise MelonError("own_not_run", setting=part.setting, part=part.name)
    return IN_FORCE[part.name]


def check_length(pages: dict[str, str]) -> None:
    if any(len(text) > LONGEST_CODE for text in pages.values()):
        raise MelonError("code_too_long", limit=f"{LONGEST_CODE:,}")
