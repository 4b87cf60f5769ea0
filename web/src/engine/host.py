"""The worker's Python side: calls the bridge, and notices when a module has not been downloaded yet."""

import json
import sys
from importlib import invalidate_caches
from pathlib import Path
from typing import Any

TIERS = json.loads(Path(json.__file__).parent.with_name("tiers.json").read_bytes())


class NotDownloaded(BaseException):
    """Not an ImportError, which a codec look-up or an optional import would swallow."""


class LaterTiers:
    """The last finder that an import tries."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> None:
        if name in TIERS["modules"]:
            raise NotDownloaded(TIERS["modules"][name])


def attempt(request: str, attachment: Any) -> tuple[str, bytes] | list[str]:
    """The bridge's answer, or else the tiers to install before trying again."""
    try:
        from melonlab.lab.bridge import handle

        return handle(request, None if attachment is None else attachment.to_bytes())
    except NotDownloaded as missing:
        invalidate_caches()
        order: list[str] = TIERS["order"]
        return order[: order.index(missing.args[0]) + 1]


sys.meta_path.append(LaterTiers)
