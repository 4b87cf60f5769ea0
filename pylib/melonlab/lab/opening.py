"""The opening example, fitted at build time so that the page has something to show while Python loads."""

import base64
import json

from ..words import LANGUAGES
from .bridge import encode
from .calls import scene
from .session import Session


def opening() -> str:
    session = Session()
    setup = scene.open(session, {})
    while not setup["first"]["done"]:
        setup["first"] = scene.advance(session)
    worked = {lang: scene.worked(session, lang) for lang in LANGUAGES}
    text, buffer = encode({"setup": setup, "worked": worked, "scores": session.scores()})
    return json.dumps({"text": text, "buffer": base64.b64encode(buffer).decode()})
