"""The work on show, in the forms in which it is stored: one scene, as JSON and as the fields of a link."""

from typing import Literal, TypedDict

from ...data.packing import pack_table
from ..detours import source_of_page
from ..links import Fields, write_fields
from ..parts import Notes, Scene
from ..session import Session
from ..sharing import changed_rows, for_others, left_out, notes_for_others, without_other_tables

# "own" is for the user's own browser. For others there is her "whole" table, or only the columns "used".
Extent = Literal["own", "whole", "used"]


class StoredScene(TypedDict):
    extent: Extent
    scene: Scene
    fields: Fields  # for others even if the scene is not, since anyone may be handed an address
    short_fields: Fields
    # Neither has the table. It is the one that the page holds, this narrower one, or that of the lesson.
    narrower: str | None
    in_lesson: bool
    left_out: list[str]  # the columns that the model does not use
    changed_rows: int  # whose former cells only the "whole" table has


def stored(session: Session, step: int | None, notes: Notes, options: Fields, extent: Extent) -> StoredScene:
    """``step`` is the page's, which differs from the session's after a fit has been stopped."""
    shown = session.resolved
    in_lesson = (
        extent != "own" and shown.own_table is not None and shown.ids["source"] == source_of_page(options)
    )
    resolved = for_others(shown) if extent == "used" and not in_lesson else shown
    own: Scene = {**resolved.scene, "step": step}
    own.pop("checkpoint", None)
    if step is not None and session.step is not None and (checkpoint := session.run.checkpoint(session.step)):
        own["checkpoint"] = checkpoint
    scene = without_other_tables(own, "lesson" in options)
    if notes:
        own["notes"] = notes
    if shared := notes_for_others(notes, resolved.experiment):
        scene["notes"] = shared
    return {
        "extent": extent,
        "scene": own if extent == "own" else scene,
        "fields": write_fields(scene, resolved),
        "short_fields": write_fields(scene, resolved, short=True),
        "narrower": None if resolved is shown else pack_table(resolved.experiment.source),
        "in_lesson": in_lesson,
        "left_out": [] if in_lesson else left_out(shown),
        "changed_rows": 0 if in_lesson else changed_rows(shown),
    }
