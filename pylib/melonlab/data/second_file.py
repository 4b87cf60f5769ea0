"""Reading rows to predict, whose columns a model already knows."""

from collections.abc import Callable, Iterable
from typing import Unpack

from .read import Reading, Source, read_file
from .reading.sheet import ColumnKind, ReadOptions


def read_second_file(
    source: Source, numeric_among: Callable[[list[str]], Iterable[str]], **options: Unpack[ReadOptions]
) -> Reading:
    """Only the columns that the model knows as numbers are read so. The rest keep their text, since a
    category 01 is not 1, and an identifier must come back digit for digit."""
    reading = read_file(source, **options)
    numeric = set(numeric_among(reading.table.names))
    if all((column.categories is None) == (column.name in numeric) for column in reading.table.columns):
        return reading
    kinds: dict[str, ColumnKind] = {n: "number" if n in numeric else "nominal" for n in reading.table.names}
    options["kinds"] = kinds
    return read_file(source, **options)
