"""What one call to ``show`` is about: its displays' sessions, and the work that comes back from them."""

import json
from copy import deepcopy
from typing import Any, cast

from ..data.packing import pack_table
from ..export.prepared import PreparedModel
from ..lab.bridge import Bridge
from ..lab.changes import Change, changed
from ..lab.links import read_fields
from ..lab.parts import Scene
from ..lab.scenes import STEP
from ..lab.session import Session
from ..params import Param
from ..words import LANGUAGES
from .giving import Gift
from .slips import advising, check_call, check_focus

OPTIONS = (
    Param("lang", "word", words=LANGUAGES),
    Param("theme", "word", words=("light", "dark")),
    Param("layout", "word", words=("simple", "all")),
    *(Param(name, "text", many=True, single=True) for name in ("show", "hide", "lock", "height")),
)
# The notebook chooses the data and keeps the work, and there is no site for a link to point at.
ABSENT = "data target task welcome work lessons worksheet share"
CHANGING = ("scene.open", "scene.change", "scene.play")


class Showing:
    @advising()
    def __init__(self, model: Any, X: Any, y: Any, attributes: dict[str, Any]) -> None:
        self.options = _options(attributes)
        self.gift: Gift | None = None
        if isinstance(model, dict):
            self.session = Session(X).open(read_fields(deepcopy(model)))  # type: ignore[arg-type]
            self.session.table = self.session.resolved.own_table
            self.session.scene.pop("table", None)  # the table stays in Python
        else:
            check_call(model, X, y, attributes.get("X_test"))
            self.gift = Gift(model, X, y, attributes)
            self.session = self.gift.session.fork()
        if attributes:
            self.session.turn_to(changed(self.session.resolved, _change(attributes)).resolved)
            check_focus(str(attributes.get("focus") or ""), len(self.session.experiment.table))
        self._bridges: dict[str, Bridge] = {}  # one for each display, in any of the browser's tabs

    def join(self, display: str) -> Scene:
        """A display starts where the last one to be changed is. The page keeps them in step from there."""
        self._bridges[display] = Bridge(self.session.fork().fork)
        return self._scene()

    def leave(self, display: str) -> None:
        self._bridges.pop(display, None)

    def answer(self, display: str, request: str, attachment: bytes | None) -> tuple[str, bytes]:
        bridge, asked = self._bridges[display], json.loads(request)
        reply = bridge.handle(request, attachment)
        if asked.get("call") in CHANGING:
            self.session = bridge.sessions[asked["lab"]]
        return reply

    def _scene(self) -> Scene:
        """A fit that she stopped is at the step that it reached."""
        scene, session = deepcopy(self.session.scene), self.session
        return {**scene, "step": session.step} if session.fitting and session.step is not None else scene

    def scene(self) -> Scene:
        table = self.session.resolved.own_table
        return self._scene() if table is None else {**self._scene(), "table": pack_table(table)}

    def model(self) -> Any:
        session = self.session
        if not session.fitting or session.step is None:
            session.finish()
        if self.gift:
            return self.gift.model_of(session)
        return deepcopy(PreparedModel.of(session.experiment, session.model))


def _options(attributes: dict[str, Any]) -> dict[str, str]:
    """Takes out those that say how the lab is presented."""
    given = {p.name: p.check(attributes.pop(p.name)) for p in OPTIONS if p.name in attributes}
    options = {name: " ".join(text) if isinstance(text, list) else text for name, text in given.items()}
    return {"layout": "simple"} | options | {"hide": f"{ABSENT} {options.get('hide', '')}"}


def _change(attributes: dict[str, Any]) -> Change:
    """A text is read as the element reads it. Any other value is taken as it is."""
    parts = {name: attributes.pop(name) for name in ("step", "edits", "interventions") if name in attributes}
    if isinstance(parts.get("step"), str):
        parts["step"] = STEP.parse(parts["step"])
    typed = {name: value for name, value in attributes.items() if isinstance(value, str)}
    settings = {name: value for name, value in attributes.items() if name not in typed}
    return cast(Change, deepcopy({**parts, "typed": typed, "settings": settings}))
