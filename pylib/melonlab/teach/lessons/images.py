"""The images of a lesson. They travel within it: fetching one would tell its host who reads the lesson."""

import base64
import re
from collections.abc import Mapping

from ...errors import MelonError

_SIGNATURES = {
    "png": rb"\x89PNG",
    "jpeg": rb"\xff\xd8\xff",
    "gif": rb"GIF8",
    "webp": rb"RIFF....WEBP",
    "svg+xml": rb"(\xef\xbb\xbf)?\s*(<svg|<[?!].*<svg)",  # in an <img> it can neither run nor fetch
}


def carried(content: bytes, name: str) -> str:
    """An image file as a ``data:`` address."""
    for kind, signature in _SIGNATURES.items():
        if re.match(signature, content, re.DOTALL):
            return f"data:image/{kind};base64,{base64.b64encode(content).decode()}"
    raise MelonError("lesson_image_kind", name=name[:60])


def image_source(name: str, images: Mapping[str, str]) -> str:
    """``name`` is what stands in ``![…](name)``: one of the lesson's ``images``, or else the image itself."""
    given = images.get(name, name).strip()
    if re.match(r"(https?:)?//", given, re.IGNORECASE):
        raise MelonError("lesson_image_remote", name=given[:60])
    if given.startswith("<"):
        return carried(given.encode(), name)
    if not given.startswith("data:"):
        raise MelonError("lesson_image_absent", name=name[:60])
    try:
        content = base64.b64decode(given.partition(";base64,")[2])
    except ValueError:
        content = b""
    return carried(content, name)
