"""The scene on show, in the forms in which it is stored."""

from typing import TypedDict

from ..links import write_fields
from ..scenes import Scene
from ..session import Session


class StoredScene(TypedDict):
    """None of them has the user's own table, which the page holds."""

    scene: Scene
    fields: dict[str, str]
    short_fields: dict[str, str]


def stored(session: Session, step: int | None) -> StoredScene:
    """``step`` is the page's, which differs from the session's after a fit has been stopped."""
    scene = session.scene.copy()
    scene["step"] = step
    scene.pop("checkpoint", None)
    if step is not None and session.step is not None and (checkpoint := session.run.checkpoint(session.step)):
        scene["checkpoint"] = checkpoint
    return {
        "scene": scene,
        "fields": write_fields(scene, session.resolved),
        "short_fields": write_fields(scene, session.resolved, short=True),
    }
