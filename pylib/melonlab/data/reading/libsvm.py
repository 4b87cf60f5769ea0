"""LIBSVM's sparse format: a label, then index:value pairs. A cell that is left out is 0."""

import re
from collections.abc import Iterator
from itertools import islice

import numpy as np

from ...errors import MelonError
from ..limits import MOST_CELLS, require_shape
from .sheet import ReadOptions, Sheet

NUMBER = r"[-+]?+(?:[0-9]++\.?+[0-9]*+|\.[0-9]++)(?:[eE][-+]?+[0-9]++)?+"
LINE = re.compile(rf"{NUMBER}(?:[ \t]++[0-9]{{1,9}}:{NUMBER})*+")


def looks_like_libsvm(text: str) -> bool:
    lines = [line for _, line in islice(_lines(text[:100_000]), 20)]
    return (
        any(":" in line for line in lines)
        and bool(LINE.match(lines[0]))
        and all(re.fullmatch(r"[^\s:,]+(\s+\d+:[^\s:,]*)*(\s+\d*)?", line) for line in lines)
    )


def read_libsvm(text: str, options: ReadOptions) -> Sheet:
    if (pairs := text.count(":")) > MOST_CELLS:
        require_shape(rows := text.count("\n") + 1, -(-pairs // rows))
    numbered = list(_lines(text))
    if not numbered:
        raise MelonError("file_no_rows")
    for number, line in numbered:
        if not LINE.fullmatch(line):
            raise MelonError("file_libsvm", line=number)
    numbers, lines = zip(*numbered, strict=True)
    counts = np.array([line.count(":") for line in lines])
    tokens = np.fromstring(" ".join(lines).replace(":", " "), sep=" ")
    starts = np.arange(len(lines)) + 2 * (np.cumsum(counts) - counts)
    if not np.isfinite(tokens).all():
        raise MelonError(
            "file_libsvm", line=numbers[np.searchsorted(starts, np.isinf(tokens).argmax(), "right") - 1]
        )
    indices, values = np.delete(tokens, starts).reshape(-1, 2).T
    # A second file may never mention the last features that the first one had.
    expected = [int(name[1:]) for name in options.get("kinds", {}) if re.fullmatch(r"x[0-9]{1,9}", name)]
    first, last = min([int(indices.min(initial=1)), *expected]), max([int(indices.max(initial=0)), *expected])
    require_shape(len(lines), last - first + 2)
    columns = np.zeros((last - first + 1, len(lines)))
    columns[indices.astype(np.intp) - first, np.repeat(np.arange(len(lines)), counts)] = values
    names = ["label", *(f"x{index}" for index in range(first, last + 1))]
    return Sheet(names, [tokens[starts], *columns], np.array(numbers), {"target": "label"})


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that hold more than a comment, with their numbers."""
    bare = (line.partition("#")[0].strip() for line in text.split("\n"))
    return ((number, line) for number, line in enumerate(bare, 1) if line)
