"""The worker's Python side: calls the bridge, and notices when a module has not been downloaded yet."""

import gc
import json
import sys
from pathlib import Path
from typing import Any

TIER_OF: dict[str, str] = {
    module: tier
    for listing in Path(json.__file__).parents[1].glob("*.tiers.json")
    for module, tier in json.loads(listing.read_bytes()).items()
}


class NotDownloaded(BaseException):
    """Not an ImportError, which a codec look-up or an optional import would swallow."""


class LaterTiers:
    """The last finder that an import tries."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> None:
        if name in TIER_OF:
            raise NotDownloaded(TIER_OF[name])


def attempt(request: str, attachment: Any = None) -> tuple[str, bytes] | list[Any]:
    """The bridge's answer; or else the tier to install, and whether the request can then be repeated."""
    try:
        return bridge.handle(request, None if attachment is None else attachment.to_bytes())
    except NotDownloaded as missing:
        return [missing.args[0], "job" not in json.loads(request)]  # a stream that has raised is over
    finally:
        gc.enable()
        if streams:  # her code may have redirected them, or left a line unfinished
            sys.stdout, sys.stderr = streams
            sys.stdout.flush()
            sys.stderr.flush()


def become_sandbox() -> None:
    """Every tier is in place, and what is printed goes to the page a line at a time."""
    gc.enable()
    sys.meta_path.remove(LaterTiers)
    sys.path_importer_cache.clear()
    sys.argv = ["your_code.py"]
    streams.extend([sys.stdout, sys.stderr])
    for stream in streams:
        stream.reconfigure(line_buffering=True)


streams: list[Any] = []
sys.meta_path.append(LaterTiers)
# Importing makes many objects and no garbage, so collecting meanwhile, or scanning them later, is wasted.
# The first call goes on importing, so collecting begins after it.
gc.disable()
from melonlab.lab.bridge import Bridge  # noqa: E402

bridge = Bridge()
gc.freeze()
