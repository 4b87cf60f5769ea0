"""A lesson's page or a book's example takes the scene's place, and the user's own work waits aside."""

from ..data.builtin import DATASETS
from ..data.packing import unpack_table
from ..errors import MelonError
from .aside import Shelves
from .ids import table_id
from .links import Fields, lesson_fields
from .parts import Choices
from .scenes import DATA, Resolved
from .welcome import is_opening


def bring_along(old: Resolved, place: Fields, new: Resolved) -> None:
    """``place`` names the lesson's page that the old scene was on, if any.

    Her settings wait with her tables and edits, since a lesson's text counts on the defaults.
    """
    shelves = Shelves(old.scene.get("aside", {}))
    waiting = set(shelves.displaced)
    if old.ids["source"] != source_of_page(place):
        is_hers = not place and _has_chosen(old, shelves)  # what she tries on a page belongs to that page
        if is_hers and not _has_made(shelves.elsewhere.get(old.ids["source"], {})):
            shelves.forget(old.ids["source"])  # her earlier settings on this data give way to these
        shelves.put(old)
        shelves.of_data.setdefault("settings", {})["target"] = old.experiment.target
        shelves.turn(old.ids["source"], to="")
        shelves.displace(old.scene["model"])
        if is_hers:
            waiting = set(shelves.elsewhere)
        if is_hers or old.own_table is not None or not shelves.back:
            shelves.back = old.ids["source"]
    arriving = Shelves(new.scene.get("aside", {}))
    arriving.back, arriving.displaced, arriving.example = shelves.back, shelves.displaced, new.ids["fit"]
    for source, shelf in shelves.elsewhere.items():
        if source not in DATASETS or source in waiting or _has_made(shelf):
            arriving.elsewhere[source] = shelf
    new.scene["aside"] = arriving.as_aside()


def mark_as_lent(page: Resolved) -> None:
    """The settings of a lesson's page suit its example, and are not to follow her to a table of her own."""
    made, shelves = Shelves({}), Shelves(page.scene.get("aside", {}))
    made.put(page)
    shelves.lent = made.general.get(page.family.name, {}).get("settings", {})
    shelves.example = page.ids["fit"]
    page.scene["aside"] = shelves.as_aside()


def source_of_page(place: Fields) -> str | None:
    """The id of the data that a lesson's page opens with."""
    try:
        fields = lesson_fields(place)
        if "table" in fields:
            return table_id(unpack_table(fields["table"]))
    except MelonError:  # the address named a page that there is not
        return None
    return fields.get("data", DATA.default) if place.get("lesson") else None


def _has_chosen(old: Resolved, shelves: Shelves) -> bool:
    """Whether there is more to the scene than an example that she was given."""
    if shelves.general or shelves.here or shelves.elsewhere.keys() - shelves.displaced.keys():
        return True
    return old.ids["fit"] != shelves.example and not is_opening(old)


def _has_made(shelf: dict[str, Choices]) -> bool:
    return any(choices.get("edits") or choices.get("interventions") for choices in shelf.values())
