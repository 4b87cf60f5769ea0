"""The widget, which carries the page's requests to Python. web/src/engine/notebook/ is the other end.

The script comes as a message and is no part of the widget's state, which a notebook may save for each widget.
"""

import html
from typing import Any

import anywidget
import traitlets
from IPython.display import display, update_display

from ..errors import notice
from ..lab.bridge import encode
from ..lab.parts import Scene
from ..words import LANGUAGES, say
from . import page
from .showing import Showing


class LabWidget(anywidget.AnyWidget):
    _esm = page.loader()
    _version = traitlets.Unicode().tag(sync=True)
    _waiting = traitlets.Dict().tag(sync=True)  # by language: what the loader says until the script has come
    _options = traitlets.Dict().tag(sync=True)
    _still = traitlets.Unicode().tag(sync=True)  # the name of the output that holds the still picture

    def __init__(self, showing: Showing) -> None:
        waiting = {lang: say(lang, "runtime.kernel_busy") for lang in LANGUAGES}
        super().__init__(_version=page.version(), _waiting=waiting, _options=showing.options)
        self._showing = showing
        self._still = f"melonlab-still-{self.model_id}"
        self._has_still = False  # not within another widget, nor in a host that is not IPython's
        self.on_msg(self._receive)

    @property
    def model(self) -> Any:
        """A copy of the model on show, with whatever was changed in the lab."""
        return self._showing.model()

    @property
    def scene(self) -> Scene:
        """All that is on screen, as plain data. ``show(scene)`` opens it again."""
        return self._showing.scene()

    def __repr__(self) -> str:
        return f"<MelonLab: {self._showing.session.resolved.estimator()!r}>"

    def _receive(self, _: Any, message: dict[str, Any], buffers: list[Any]) -> None:
        showing, display = self._showing, message["display"]
        attachment = bytes(buffers[0]) if buffers else None
        match message["kind"]:
            case "pack":
                self._reply(message, "", page.pack(message["name"]))
            case "join":
                self._reply(message, *encode(showing.join(display)))
            case "leave":
                showing.leave(display)
            case "still" if self._has_still:
                self._keep_still(message["png"], message["width"], message["description"])
            case "request":
                try:
                    self._reply(message, *showing.answer(display, message["text"], attachment))
                except KeyboardInterrupt:  # the page would wait for ever
                    self._reply(message, *encode({"error": notice("runtime.stopped")}))

    def _reply(self, message: dict[str, Any], text: str, buffer: bytes) -> None:
        # Some hosts drop an empty buffer.
        self.send({"display": message["display"], "id": message["id"], "text": text}, [buffer or b"\0"])

    def _ipython_display_(self) -> None:
        """The lab, then an output that a saved notebook keeps. While the lab is there it hides the second."""
        bundle, metadata = self._repr_mimebundle_() or ({}, {})
        display(bundle, metadata=metadata, raw=True)  # type: ignore[no-untyped-call]
        gift, self._has_still = self._showing.gift, True
        text = str(gift.hers.estimator) if gift else repr(self)
        still = {"text/plain": text, "text/html": f'<pre class="{self._still}">{html.escape(text)}</pre>'}
        display(still, raw=True, display_id=self._still)  # type: ignore[no-untyped-call]

    def _keep_still(self, png: str, width: int, description: str) -> None:
        still = {"text/plain": description, "image/png": png}
        metadata = {"image/png": {"width": width, "alt": description}}
        update_display(still, metadata=metadata, raw=True, display_id=self._still)  # type: ignore[no-untyped-call]
