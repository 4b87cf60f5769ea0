"""A lesson's page or a book's example takes the scene's place, and the user's own work waits aside."""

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

    Her settings wait with her tables and edits, since a lesson's text counts on the defaults.
    """
    shelves = Shelves(old.scene.get("aside", {}))
    if old.ids["source"] != source_of_page(place):
        shelves.put(old)
        shelves.of_data.setdefault("settings", {})["target"] = old.experiment.target
        shelves.turn(old.ids["source"], to="")
        shelves.displace(old.scene["model"])
        if old.own_table is not None or not shelves.back:
            shelves.back = old.ids["source"]
    arriving = Shelves(new.scene.get("aside", {}))
    arriving.back, arriving.displaced = shelves.back, shelves.displaced
    for source, shelf in shelves.elsewhere.items():
        if source not in DATASETS or _has_made(shelf):
            arriving.elsewhere[source] = shelf
    if aside := arriving.as_aside():
        new.scene["aside"] = aside


def mark_as_lent(page: Resolved) -> None:
    """The settings of a lesson's page suit its example, and are not to follow her to a table of her own."""
    made, shelves = Shelves({}), Shelves(page.scene.get("aside", {}))
    made.put(page)
    shelves.lent = made.general.get(page.family.name, {}).get("settings", {})
    if aside := shelves.as_aside():
        page.scene["aside"] = aside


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
