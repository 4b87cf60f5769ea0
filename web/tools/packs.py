"""The page downloads everything but its own script as packs: gzipped tar files, read by engine/pack.ts.

They are compressed here, not by the host, so any host sends few bytes and the progress bar knows the total.
"""

import io
import tarfile
from collections.abc import Mapping
from pathlib import Path

from .shell import PYTHON, run

SUFFIX = ".bin"  # some hosts would unpack a ".gz" on the way
# libdeflate, in the virtual environment, writes the same format as gzip and 5% less of it.
COMPRESS = """import deflate, pathlib, sys
pack = pathlib.Path(sys.argv[1])
pack.write_bytes(deflate.gzip_compress(pack.read_bytes(), 12))"""


def tar_of(files: Mapping[str, Path | bytes]) -> bytes:
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w", format=tarfile.USTAR_FORMAT) as tar:
        for member, content in files.items():
            data = content.read_bytes() if isinstance(content, Path) else content
            entry = tarfile.TarInfo(member)  # with no time or owner, so equal files give equal packs
            entry.size = len(data)
            tar.addfile(entry, io.BytesIO(data))
    return archive.getvalue()


def write_pack(folder: Path, name: str, files: Mapping[str, Path | bytes]) -> None:
    write_gzipped(folder, name, tar_of(files))


def write_gzipped(folder: Path, name: str, content: bytes) -> None:
    pack = folder / f"{name}{SUFFIX}"
    pack.write_bytes(content)
    run(PYTHON, "-c", COMPRESS, pack)
