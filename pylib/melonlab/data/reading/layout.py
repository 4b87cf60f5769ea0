"""Finding the table among a file's rows: titles above it, its header, empty rows, and notes below it."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import zip_longest

import numpy as np

from ...arrays import Array, Ints
from ...errors import MelonError, Notice, notice
from .columns import NUMBER_GAPS, clean
from .numbers import is_number
from .sheet import ReadOptions, Sheet, strings

Row = list[str]
HEAD_ROWS = 300  # the rows that the layout is judged by
HEAD_COLUMNS = 60
MOST_TITLE_ROWS = 50
TOTAL = re.compile(r"(grand )?totals?:?|sum|average|mean|合计|总计|小计|平均值?", re.IGNORECASE)


@dataclass(frozen=True)
class Layout:
    skip: int
    header: Row | None
    width: int
    titled: bool  # the rows skipped were not all empty
    units: bool  # a second row of words, such as units, stands below the header

    @property
    def first_row(self) -> int:
        return self.skip + (self.header is not None) + self.units


def find_layout(head: list[Row], options: ReadOptions) -> Layout:
    rows = [[cell.strip() for cell in row[:HEAD_COLUMNS]] for row in head]
    start = options.get("skip", 0)
    if not any(map(any, rows[start:])):
        raise MelonError("file_no_rows")
    skip, has_header = _find_start(rows[start:], fixed="skip" in options)
    skip, has_header = start + skip, options.get("header", has_header)
    header = head[skip] if has_header else None
    widths = Counter(len(row) for row in head[skip + has_header :] if any(row))
    width = max(widths, key=lambda n: (widths[n], n), default=0)
    if header and len(header) == width - 1 and all(row[-1] for row in head[skip + 1 :] if len(row) == width):
        header = ["", *header]  # R and pandas print no name above the row names
    units = has_header and _is_units([row for row in rows[skip + 1 :] if any(row)]) and any(rows[skip + 1])
    return Layout(skip, header, max(width, len(header or ())), any(map(any, rows[:skip])), units)


def _is_units(rows: list[Row]) -> bool:
    """The first row has no number, a word above a column of numbers, and nothing that recurs below."""
    if len(rows) < 4 or any(map(is_number, rows[0])) or not any(map(is_number, rows[1])):
        return False
    below = {cell for row in rows[1:] for cell in row} - NUMBER_GAPS
    return below.isdisjoint(rows[0]) and _header_scores(rows)[0] >= 3


def _find_start(rows: list[Row], fixed: bool) -> tuple[int, bool]:
    """The table's first row, and whether it is a header: the likeliest one above where the data begins."""
    places = [place for place, row in enumerate(rows) if any(row)][:MOST_TITLE_ROWS]
    scores = _header_scores([row for row in rows if any(row)])
    if fixed:
        return places[0], scores[0] >= 0
    filled = sorted(sum(map(bool, row)) for row in rows if any(row))
    wide = [i for i, place in enumerate(places) if 2 * sum(map(bool, rows[place])) > filled[len(filled) // 2]]
    data = next((i for i in wide if scores[i] < 0 and sum(scores[i : i + 2]) < 0), len(places))

    def likelihood(i: int) -> tuple[float, bool, int]:
        above_a_row = places[i] + 1 in places
        return scores[i], above_a_row, len(set(rows[places[i]]) - {""})

    if candidates := [i for i in wide if i < data and scores[i] >= 0]:
        return places[max(candidates, key=likelihood)], True
    return places[next((i for i, score in enumerate(scores) if score < 0), 0)], False


def _header_scores(rows: list[Row]) -> list[float]:
    """For each of the first rows: positive if it looks like names for the rest, negative if like data."""
    columns = list(zip_longest(*rows, fillvalue=""))
    counts = [Counter(column) for column in columns]
    numeric = [_mostly_numbers(column[len(rows) // 2 :][-30:]) for column in columns]
    repeating = [len(count) < len(rows) for count in counts]

    def score(row: Row) -> float:
        copies, numbered = rows.count(row), _names_by_number(row)  # files joined end to end repeat the header
        total = 0.0
        for cell, count, of_numbers, repeats in zip(row, counts, numeric, repeating, strict=False):
            if cell in NUMBER_GAPS:
                continue
            if is_number(cell):
                total += 1 if numbered else -1.5 if of_numbers or count[cell] > copies else 0
            elif count[cell] > copies or (copies > len(rows) / 4 and copies > 2):
                total -= 1
            else:
                total += 3 if of_numbers else repeats
        return total

    return [score(row) for row in rows[:MOST_TITLE_ROWS]]


def _mostly_numbers(cells: tuple[str, ...]) -> bool:
    known = [cell for cell in cells if cell not in NUMBER_GAPS]
    return 2 * sum(map(is_number, known)) > len(known)


def _names_by_number(row: Row) -> bool:
    """Columns called 0, 1, 2, 3 (as pandas calls them) or 2021, 2022, 2023."""
    numbers = [int(cell) for cell in row if cell.isdecimal() and len(cell) < 5]
    if len(numbers) < 3 or numbers != list(range(numbers[0], numbers[0] + len(numbers))):
        return False
    return 1900 < numbers[0] < 2100 or (numbers[0] == 0 and len(numbers) > 3)


def square_up(layout: Layout, body: list[Row]) -> Sheet:
    """Rows of any length, as columns. A row with too many cells cannot be trusted, and is left out."""
    width, notes = layout.width, list[Notice]()
    places = [i for i, row in enumerate(body) if "".join(row).strip() and row != layout.header]
    while len(places) > 2 and _is_footnote(body, places, width):
        notes.append(_left_out(layout.first_row + places[-1] + 1, body[places.pop()]))
    long = [i for i in places if len(body[i]) > width and "".join(body[i][width:]).strip()]
    short = [i for i in places if len(body[i]) < width]
    for key, odd in (("read.long_rows", long), ("read.short_rows", short)):
        if odd:
            line, found = layout.first_row + odd[0] + 1, len(body[odd[0]])
            notes.append(notice(key, count=len(odd), line=line, found=found, expected=width))
    places = sorted(set(places).difference(long)) if long else places
    grid = np.empty((len(places), width), dtype=object)
    if places:
        grid[:] = [body[i] if len(body[i]) == width else (body[i] + [""] * width)[:width] for i in places]
    return to_sheet(layout, list(grid.T), np.array(places, dtype=np.intp) + layout.first_row + 1, notes)


def _is_footnote(body: list[Row], places: list[int], width: int) -> bool:
    """The last row is a lone remark, such as "Source: …", set off by an empty row or reading as a phrase."""
    last = places[-1]
    cells = [cell.strip() for cell in body[last] if cell.strip()]
    if width < 2 or len(cells) > 1 or is_number(cells[0]):
        return False
    return places[-2] < last - 1 or bool(re.search(r"^[#*(]|[:：]|\S+ \S+ \S+ ", cells[0][:200]))


def _left_out(line: int, row: Row) -> Notice:
    return notice("read.footer", line=line, text=" ".join(row).strip()[:40])


def to_sheet(layout: Layout, cells: list[Array], lines: Ints, notes: list[Notice]) -> Sheet:
    """Without a closing row of totals, and without the columns that have neither a name nor a value."""
    if len(lines) == 0:
        raise MelonError("file_no_rows")
    first = next((column for column in cells if strings(column[-1:])[0].strip()), cells[0])
    last = strings(first[-1:])
    if len(lines) > 3 and TOTAL.fullmatch(last[0].strip()) and not _among_its_like(strings(first)):
        notes = [*notes, _left_out(lines[-1], last)]
        cells, lines = [column[:-1] for column in cells], lines[:-1]
    names = [" ".join(clean(name).split()) for name in layout.header or ()]
    names += [""] * (len(cells) - len(names))
    kept = [j for j, column in enumerate(cells) if names[j] or not _is_empty(column)]
    if layout.units:
        notes = [notice("read.units_row", line=layout.first_row), *notes]
    if layout.titled:
        notes = [notice("read.title", count=layout.skip), *notes]
    understood: ReadOptions = {"skip": layout.skip, "header": layout.header is not None}
    return Sheet([names[j] for j in kept], [cells[j] for j in kept], lines, understood, notes)


def _is_empty(column: Array) -> bool:
    return column.dtype != float and not any(cell.strip() for cell in column)


def _among_its_like(column: list[str]) -> bool:
    """ "Average" is a value, not a total, if it is used further up or its column holds poor and good too."""
    above = {cell.strip().lower() for cell in column[:-1]}
    return column[-1].strip().lower() in above or bool(above & {"good", "poor", "high", "low"})
