"""A lesson's page or a book's example takes the scene's place, and the user's tables and edits wait aside."""

from ..data.builtin import DATASETS
from ..data.packing import unpack_table
from ..errors import MelonError
from .aside import Shelves
from .ids import table_id
from .links import Fields, lesson_fields
from .parts import Choices
from .scenes import DATA, Resolved


def bring_along(old: Resolved, place: Fields, new: Resolved) -> None:
    """``place`` names the lesson's page that the old scene was on, if any.

    Mere settings stay behind, since a lesson's text counts on the defaults.
    """
    shelves = Shelves(old.scene.get("aside", {}))
    if old.ids["source"] != source_of_page(place):
        shelves.put(old)
        shelves.of_data.setdefault("settings", {})["target"] = old.experiment.target
        shelves.turn(old.ids["source"], to="")
    arriving = Shelves(new.scene.get("aside", {}))
    for source, shelf in shelves.elsewhere.items():
        if source not in DATASETS or _has_made(shelf):
            arriving.elsewhere[source] = shelf
    if aside := arriving.as_aside():
        new.scene["aside"] = aside


def source_of_page(place: Fields) -> str | None:
    """The id of the data that a lesson's page opens with."""
    try:
        fields = lesson_fields(place)
        if "table" in fields:
            return table_id(unpack_table(fields["table"]))
    except MelonError:  # the address named a page that there is not
        return None
    return fields.get("data", DATA.default) if place.get("lesson") else None


def _has_made(shelf: dict[str, Choices]) -> bool:
    return any(choices.get("edits") or choices.get("interventions") for choices in shelf.values())
