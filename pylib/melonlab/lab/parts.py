"""The parts of a scene, as types. The page's types come from these, as does the check of a stored scene."""

from types import UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    NotRequired,
    TypedDict,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

from ..evaluate.edits import Edit
from ..registry import FamilyName


class Choices(TypedDict, total=False):
    """Some of what the user chose, kept while it does not apply."""

    model: str
    settings: dict[str, Any]
    edits: list[Edit]
    interventions: list[dict[str, Any]]
    file: str


class Displaced(TypedDict):
    """The model on show, and the choices that suit any data, as they were when a detour began."""

    model: str
    general: dict[str, Choices]


class Detour(TypedDict, total=False):
    back: str  # the id of the data that she was working on, until she takes up work of her own again
    displaced: dict[str, Displaced]  # by the id of the data that it returns with
    example: str  # the id of the fit that it opened with, which is not her work
    lent: dict[str, Any]  # the settings that a lesson's page came with, which are not her choices


class Aside(TypedDict, total=False):
    """``aside.py`` explains the keys."""

    general: dict[str, Choices]
    here: dict[str, Choices]
    elsewhere: dict[str, dict[str, Choices]]
    detour: Detour


class NotedEntrant(TypedDict):
    """A model in Compare: the lab's own of that family, but for what was changed there."""

    place: str
    family: FamilyName
    model: NotRequired[str]
    settings: dict[str, Any]


class NotedPractice(TypedDict):
    exercise: str  # which fit and step
    skip: bool
    question: int  # −1 while she reads the working of the step that her answers led to
    counted: int  # the questions that are in the tally already
    tries: int  # at the present question
    hinted: bool


class NotedRow(TypedDict):
    start: int  # the row of the table that fills the other cells
    cells: dict[str, str]


class NotedTable(TypedDict):
    """One that problems are drawn from. The names are for finding it again."""

    digest: str
    name: str
    target: str


class NotedOrder(TypedDict):
    model: str
    seed: str
    variants: str
    table: NotRequired[NotedTable | None]  # it waits there while the topic is one that takes no table


class Notes(TypedDict, total=False):
    """What the panels remember. None of it changes the fit."""

    stride: str
    speeds: dict[str, int]
    enlarged: str
    projected: str  # the tab that is the picture while presenting
    pseudocode: bool  # unfolded beside the working
    whole_lab: bool  # in place of the parts that a lesson's page shows
    line_up: list[NotedEntrant]
    practice: NotedPractice
    row: NotedRow  # typed in Predict
    drawing: list[list[int]]  # the strokes of an image that she drew, each x0, y0, x1, y1, …
    worksheet: NotedOrder
    code: dict[str, str]  # the text of each page of the Code pane. Only Run ever runs one
    code_page: str
    unconfirmed: str  # the id of a table whose target is still only a guess


class Scene(TypedDict):
    version: int
    model: str
    data: str
    table: NotRequired[str]  # the user's own table, packed
    file: NotRequired[str]  # and the name that it came with
    edits: list[Edit]
    settings: dict[str, Any]
    interventions: list[dict[str, Any]]
    step: int | None  # None is the end of the fit
    checkpoint: NotRequired[str]
    aside: NotRequired[Aside]
    notes: NotRequired[Notes]


class Draft(TypedDict, total=False):
    version: int
    model: str
    data: str
    table: str
    file: str
    edits: list[Edit]
    settings: dict[str, Any]
    typed: dict[str, str]  # more settings, still as the text of a link, an attribute or an option
    interventions: list[dict[str, Any]]
    step: int | None
    checkpoint: str
    aside: Aside
    notes: Notes
    options: dict[str, str]  # how the page presents it: language, lesson, hidden and locked parts


def conforms(value: Any, hint: Any) -> bool:
    """Whether a value read from JSON is of that type."""
    origin, arguments = get_origin(hint), get_args(hint)
    if is_typeddict(hint):
        fields = get_type_hints(hint, include_extras=True)
        complete = isinstance(value, dict) and hint.__required_keys__ <= value.keys() <= fields.keys()
        return complete and all(conforms(item, fields[name]) for name, item in value.items())
    if origin is NotRequired:
        return conforms(value, arguments[0])
    if origin is Annotated:  # with the values that it may take
        return conforms(value, arguments[0]) and value in arguments[1]
    if origin is list:
        return isinstance(value, list) and all(conforms(item, arguments[0]) for item in value)
    if origin is dict:
        return isinstance(value, dict) and all(conforms(item, arguments[1]) for item in value.values())
    if isinstance(hint, UnionType):
        return any(conforms(value, option) for option in arguments)
    if origin is Literal:
        return value in arguments
    return hint is Any or isinstance(value, int | float if hint is float else hint)
