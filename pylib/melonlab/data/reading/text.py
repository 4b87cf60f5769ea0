"""Delimited and space-aligned text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, dropwhile, islice

from ...errors import MelonError
from ..cells import is_number
from ..limits import MOST_BYTES, MOST_COLUMNS, require_shape
from .layout import HEAD_ROWS, Row, usual_width
from .orange import take_declarations
from .sheet import Arrange, ReadOptions, Sheet

# On a tie the earlier wins: a comma or a space inside a cell is common, and a tab is not.
DELIMITERS = ("\t", ";", "|", "，", "；", ",", ",，", "  ", " ")
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "gb18030", "gb2312", "cp1252"]
STRICT = ("utf_8", "gb2312")  # other text hardly ever fits these by chance, so a fit decides
CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19\x7f\ue000-\uf8ff]")
DECORATION = re.compile(r"^(?:```.*|[ |:+]*[-=]{3}[-= |:+]*)$", re.MULTILINE)  # of a table in Markdown
OPENING_QUOTE = re.compile(r"""(?<![^,;\t\n ])(?:('(?:\\.|[^'\\\n]|'')*'(?![^,;\t\n ]))|['"])""")
LEFT_WHOLE = re.compile(r"[\t;|,，；]|\S {2,}\S")


def decode(content: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, with plain line ends, and the name of its encoding."""
    if encoding is None:
        from charset_normalizer import from_bytes

        matches = from_bytes(content, cp_isolation=ENCODINGS, threshold=1.0)
        if not matches:
            raise MelonError("file_binary", setting="encoding")
        encoding = min(matches, key=lambda m: [e not in m.could_be_from_charset for e in STRICT]).encoding
    try:
        text = io.TextIOWrapper(io.BytesIO(content), encoding).read().removeprefix("\ufeff")
    except (LookupError, UnicodeError):
        raise MelonError("file_encoding", setting="encoding", encoding=encoding) from None
    if len(CONTROLS.findall(text[:4000])) > max(2, len(text[:4000]) / 50) or text.startswith("%PDF"):
        raise MelonError("file_binary", setting="encoding")
    return text, encoding.replace("_", "-")


def read_text(text: str, options: ReadOptions, arrange: Arrange) -> Sheet:
    if any(mark in text and 3 * mark in text for mark in "`-="):  # one character is the quicker to rule out
        text = DECORATION.sub("", text)
    # Spreadsheets may export a million rows of bare separators below the table.
    text = text[: text.find("\n", len(text.rstrip("\n,;\t "))) + 1 or None]
    delimiter = options.get("delimiter") or _guess_delimiter(text)
    rest = _rows(text, delimiter)
    rows = list(islice(rest, HEAD_ROWS))
    width, named = usual_width(rows), not any(is_number(cell) for row in rows[:1] for cell in row)
    # Counted by lines, so that a file past the limit is refused before it is split.
    require_shape(text.count("\n") - text.count("\n\n") - named, width)
    rows += rest
    _require_whole(text, rows, width)
    declared = take_declarations(rows, width)
    sheet = arrange(rows, {"skip": declared["skip"], "header": True, **options} if declared else options)
    sheet.understood["delimiter"], sheet.declared = delimiter, declared
    return sheet


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    if delimiter not in DELIMITERS and (len(delimiter) != 1 or delimiter in '"\r\n'):
        raise MelonError("file_delimiter", setting="delimiter", delimiter=repr(delimiter))
    if delimiter == ",，":
        text = text.replace("，", ",")
    lines: Iterator[str] = map(re.Match.group, re.finditer(r".*\n|.+", text))
    if delimiter == "  ":
        lines, delimiter = (re.sub(r"\s{2,}|[\t\u3000]", "\t", line.strip()) for line in lines), "\t"
    elif delimiter == " ":
        lines = (" ".join(line.split()) for line in lines)
    elif delimiter == "|":  # the padding of a drawn table is no part of its cells
        lines = (re.sub(r" +\|", "|", line) for line in lines)
    # Single quotes count only if every quote that opens a cell is one, and closes it too.
    single = "'" in text and all(quotes := OPENING_QUOTE.findall(text)) and bool(quotes)
    quote, escape = "'" if single else '"', "\\" if single and "\\'" in text else None
    csv.field_size_limit(max(csv.field_size_limit(), MOST_BYTES))
    # One more line is fed in. If it does not come out as a row, an open quote has swallowed it.
    lines, gap = chain(lines, ["\n"]), delimiter[0]
    reader = csv.reader(lines, delimiter=gap, skipinitialspace=True, quotechar=quote, escapechar=escape)
    row, start, end = next(reader), 1, reader.line_num
    for following in reader:
        yield row
        row, start, end = following, end + 1, reader.line_num
    if row:
        raise MelonError("file_open_quote", line=start)


def _guess_delimiter(text: str) -> str:
    sample = text[: text.find("\n", 30_000) + 1 or None][: 30 * MOST_COLUMNS]
    present = [d for d in DELIMITERS if all(mark in sample for mark in d) or d.isspace()]
    scores = {delimiter: _regularity(sample, delimiter) for delimiter in present}
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] > 0.45 else ","


def _regularity(sample: str, delimiter: str) -> float:
    """High if rows have the same width, and cells are numbers rather than several values left whole."""
    rows: list[Row] = []
    with suppress(MelonError):  # the sample may end inside a quoted cell
        rows.extend(islice(filter(any, _rows(sample, delimiter)), 100))
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return 0.0
    cells = [cell.strip() for row in rows[-20:] for cell in row[:40]]
    quality = sum(1 if is_number(cell) else -bool(LEFT_WHOLE.search(cell)) for cell in cells) / len(cells)
    # Hand-typed rows vary in width, so a row that splits at all counts for half.
    regular = (max(widths.values()) + widths.total()) / 2 / len(rows)
    most_filled = max(sum(map(bool, row)) for row in rows)
    top = next(row for row in rows if 2 * sum(map(bool, row)) > most_filled)  # below any title
    top_fits = widths[len(top)] == max(widths.values())
    return regular + 0.4 * quality + 0.15 * top_fits - 0.1 * (delimiter in (" ", "  "))


def _require_whole(text: str, rows: list[Row], width: int) -> None:
    """A download that broke off ends in a short row with no line end, after rows that were all whole."""
    if len(rows) < 3 or text.endswith("\n") or not any(rows[-1]) or not any(rows[-2]):
        return
    above = dropwhile(lambda cells: cells < width, map(len, filter(None, rows[:-1])))  # below any title
    if len(rows[-1]) < width <= min(above, default=0):
        raise MelonError("file_truncated", line=len(rows), found=len(rows[-1]), expected=width)
