"""Finding the table among a file's rows: titles above it, its header, empty rows, and notes below it."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain, takewhile, zip_longest

import numpy as np

from ...errors import MelonError, Notice, notice
from ..cells import NUMBER_GAPS, clean, is_number
from ..limits import require_shape
from ..table import Column
from .sheet import Cell, ReadOptions, Rows, Sheet, text_of

Row = list[str]
HEAD_ROWS = 300  # the rows that the layout is judged by
HEAD_COLUMNS = 60
MOST_TITLE_ROWS = 50
TOTAL = re.compile(r"(grand )?totals?:?|sum|average|mean|合计|总计|小计|平均值?", re.IGNORECASE)


def find_table(rows: Rows, options: ReadOptions) -> Sheet:
    """A row with too many cells cannot be trusted, and is left out."""
    skip, has_header = find_start(rows, options)
    header, notes = rows[skip] if has_header else (), list[Notice]()
    places = [place for place in range(skip + has_header, len(rows)) if is_filled(rows[place])]
    if end := _second_table(rows, places, glance(header)):
        notes.append(notice("read.second_table", line=end + 1))
        places = places[: places.index(end)]
    if header and places[:1] == [skip + 1] and _is_units([glance(rows[i]) for i in places[:HEAD_ROWS]]):
        notes.append(notice("read.units_row", line=places.pop(0) + 1))
    width = max(len(header), usual_width([rows[place] for place in places[:HEAD_ROWS]]))
    while len(places) > 2 and width > 1 and (_is_footnote(rows, places) or _is_total(rows, places)):
        text = " ".join(glance(rows[places[-1]])).strip()[:40]
        notes.append(notice("read.footer", line=places.pop() + 1, text=text))
    if long := [place for place in places if len(rows[place]) > width and is_filled(rows[place][width:])]:
        notes.append(misfits("read.long_rows", rows, long, width))
        places = sorted(set(places).difference(long))
    sheet = to_sheet(rows, skip, has_header, places, width)
    kept = [j for j, name in enumerate(sheet.names) if name or is_filled(sheet.cells[j])]
    if beside := _side_table([rows[place] for place in places], kept):
        notes.append(notice("read.side_table", column=beside[0] + 1))
        kept = kept[: -len(beside)]
    sheet.names, sheet.cells = [sheet.names[j] for j in kept], [sheet.cells[j] for j in kept]
    sheet.notes[:0] = notes
    return sheet


def to_sheet(rows: Rows, skip: int, has_header: bool, places: list[int], width: int) -> Sheet:
    """The rows at these places, whatever their lengths, as columns."""
    notes = [notice("read.title", count=skip)] if any(map(is_filled, rows[:skip])) else []
    if repeats := [place for place in places if has_header and rows[place] == rows[skip]]:
        notes.append(notice("read.header_again", line=repeats[0] + 1, count=len(repeats)))
        places = sorted(set(places).difference(repeats))
    if not places:
        raise MelonError("file_no_rows")
    require_shape(len(places), width)
    names = [" ".join(clean(text_of(name)).split()) for name in rows[skip]] if has_header else []
    body = [rows[place] for place in places]
    if has_header and len(names) == width - 1 and all(row[-1] != "" for row in body if len(row) == width):
        names = ["", *names]  # R and pandas print no name above the row names
    if short := [place for place in places if len(rows[place]) < width]:
        notes.append(misfits("read.short_rows", rows, short, width))
    squared = (row if len(row) == width else [*row, *[""] * width][:width] for row in body)
    cells = list(chain.from_iterable(squared))
    names += [""] * (width - len(names))
    understood: ReadOptions = {"skip": skip, "header": has_header}
    return Sheet(
        names, [cells[j::width] for j in range(width)], np.array(places) + 1, understood, notes=notes
    )


def misfits(key: str, rows: Rows, places: list[int], width: int) -> Notice:
    return notice(key, count=len(places), line=places[0] + 1, found=len(rows[places[0]]), expected=width)


def glance(row: Sequence[Cell]) -> Row:
    return [text_of(cell).strip() for cell in row[:HEAD_COLUMNS]]


def is_filled(cells: Sequence[Cell] | Column) -> bool:
    if isinstance(cells, Column):
        return True
    for cell in cells:  # noqa: SIM110 (every row is asked about, and `any` takes three times as long)
        if not isinstance(cell, str) or cell.strip():
            return True
    return False


def usual_width(rows: Rows) -> int:
    widths = Counter(map(len, filter(is_filled, rows)))
    return max(widths, key=lambda width: (widths[width], width), default=0)


def find_start(rows: Rows, options: ReadOptions) -> tuple[int, bool]:
    """The table's first row, and whether it is a header."""
    start = options.get("skip", 0)
    head = list(map(glance, rows[start : start + HEAD_ROWS]))
    if not any(map(any, head)):
        raise MelonError("file_no_rows")
    skip, has_header = _likeliest_start(head, fixed="skip" in options)
    return start + skip, options.get("header", has_header)


def _second_table(rows: Rows, places: list[int], header: Row) -> int | None:
    """Where, after an empty row, a block starts that has a header of its own or another width."""
    if not places or places[-1] - places[0] < len(places):  # no row between them is empty
        return None
    seen = set[str]()
    for i, place in enumerate(places):
        if i and places[i - 1] < place - 1:
            block = [rows[p] for p in takewhile(lambda p: is_filled(rows[p]), range(place, len(rows))[:30])]
            glances = [row for row in map(glance, block) if sum(map(bool, row)) > 1]  # without any title
            if len(glances) > 1 and glances[0] != header:
                top, below = set(glances[0]) - {""}, {cell for row in glances[1:] for cell in row}
                unique = not any(map(is_number, top)) and top.isdisjoint(seen | below | NUMBER_GAPS)
                has_header = unique and (top & set(header) or _header_scores(glances)[0] > 0)
                widths = {len(header), usual_width([rows[p] for p in places[: min(i, 30)]])}
                if has_header or widths.isdisjoint(map(len, block)):
                    return place
        seen.update(glance(rows[place]) if i < HEAD_ROWS else ())
    return None


def _side_table(body: Rows, kept: list[int]) -> list[int]:
    """The columns beyond an empty one, if they stop well above the table's end, as a summary does."""
    bottom = body[-max(2, len(body) // 2) :]
    starts = (i for i in range(2, len(kept)) if kept[i] > kept[i - 1] + 1)
    return next((kept[i:] for i in starts if not any(is_filled(row[kept[i] :]) for row in bottom)), [])


def _is_units(rows: list[Row]) -> bool:
    """The first row has no number and nothing that recurs below: only dashes, or words above numbers."""
    if len(rows) < 4 or any(map(is_number, rows[0])) or not any(map(is_number, rows[1])):
        return False
    below = {cell for row in rows[1:] for cell in row} - NUMBER_GAPS
    return below.isdisjoint(rows[0]) and (NUMBER_GAPS.issuperset(rows[0]) or _header_scores(rows)[0] >= 3)


def _likeliest_start(rows: list[Row], fixed: bool) -> tuple[int, bool]:
    """Of the rows above where the data begins, the header is the one that looks most like names."""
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
    years_below = set[int]().union(*map(_year_columns, rows[len(rows) // 2 :][-30:]))
    repeating = [len(count) < len(rows) for count in counts]

    def score(row: Row) -> float:
        copies = rows.count(row)  # files joined end to end repeat the header
        numbered = _names_by_number(row) or (len(years := _year_columns(row)) > 1 and not years & years_below)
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


def _year_columns(row: Row) -> set[int]:
    return {j for j, cell in enumerate(row) if re.fullmatch(r"19[5-9]\d|20[0-4]\d", cell)}


def _names_by_number(row: Row) -> bool:
    """Columns called 0, 1, 2, 3 (as pandas calls them) or 2021, 2022, 2023."""
    numbers = [int(cell) for cell in row if cell.isdecimal() and len(cell) < 5]
    counting = len(numbers) > 2 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))
    return counting and (1900 < numbers[0] < 2100 or (numbers[0] == 0 and len(numbers) > 3))


def _is_footnote(rows: Rows, places: list[int]) -> bool:
    """The last row is a lone remark, such as "Source: …", set off by an empty row or reading as a phrase."""
    cells = [text for cell in rows[places[-1]] if (text := text_of(cell).strip())]
    if len(cells) > 1 or is_number(cells[0]):
        return False
    return places[-2] < places[-1] - 1 or bool(re.search(r"^[#*(]|[:：]|\S+ \S+ \S+ ", cells[0][:200]))


def _is_total(rows: Rows, places: list[int]) -> bool:
    """ "Average" is a value, not a total, if it is used further up or its column holds poor and good too."""
    j, word = next((j, text) for j, cell in enumerate(rows[places[-1]]) if (text := text_of(cell).strip()))
    if len(places) < 4 or not TOTAL.fullmatch(word):
        return False
    above = {text_of(cell).strip().lower() for place in places[:-1] for cell in rows[place][j : j + 1]}
    return above.isdisjoint({word.lower(), "good", "poor", "high", "low"})
