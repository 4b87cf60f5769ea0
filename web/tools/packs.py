"""The page downloads everything but its own script as packs: gzipped tar files, read by engine/pack.ts.

They are compressed here, not by the host, so any host sends few bytes and the progress bar knows the total.
"""

import gzip
import io
import tarfile
from collections.abc import Mapping
from pathlib import Path

SUFFIX = ".bin"  # some hosts would unpack a ".gz" on the way


def write_pack(folder: Path, name: str, files: Mapping[str, Path]) -> None:
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w", format=tarfile.USTAR_FORMAT) as tar:
        for member, path in files.items():
            data = path.read_bytes()
            entry = tarfile.TarInfo(member)  # with no time or owner, so equal files give equal packs
            entry.size = len(data)
            tar.addfile(entry, io.BytesIO(data))
    (folder / f"{name}{SUFFIX}").write_bytes(gzip.compress(archive.getvalue(), mtime=0))
