"""Spreadsheet files: xlsx, and also xls and ods, which the same library reads."""

import io
import re
import zipfile
import zlib
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetVisibleEnum

from ...errors import MelonError, notice
from ..limits import MOST_BYTES, MOST_CELLS, require_shape
from ..table import number_text
from .layout import HEAD_ROWS, Row, find_layout, square_up
from .sheet import ReadOptions, Sheet

DIMENSION = re.compile(rb'<(?:\w+:)?dimension ref="\w+:([A-Z]+)(\d+)"')
FILLED_CELL = re.compile(rb'<(?:\w+:)?c r="([A-Z]+)(\d+)"[^>/]*><(?!/)')


def read_workbook(content: bytes, options: ReadOptions) -> Sheet:
    try:
        if content.startswith(b"PK"):
            _require_small(zipfile.ZipFile(io.BytesIO(content)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        name, rows = _chosen_sheet(book, options.get("sheet"))
    except PasswordError:
        raise MelonError("file_password") from None
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
        raise MelonError("file_workbook") from None
    layout = find_layout(rows[: HEAD_ROWS + options.get("skip", 0)], options)
    sheet = square_up(layout, rows[layout.first_row :])
    sheet.understood["sheet"], sheet.sheets = name, book.sheet_names
    if len(sheet.sheets) > 1:
        sheet.notes.append(notice("read.sheet", sheet=name, count=len(sheet.sheets)))
    return sheet


def _chosen_sheet(book: CalamineWorkbook, wanted: str | None) -> tuple[str, list[Row]]:
    """Unless told, the first visible sheet that holds a table rather than a cover note."""
    if wanted is not None and wanted not in book.sheet_names:
        raise MelonError("file_sheet", setting="sheet", sheet=wanted, sheets=", ".join(book.sheet_names))
    visible = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
    best = None
    for name in [wanted] if wanted is not None else visible:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        if best is None or sheet.height * sheet.width > best.height * best.width:
            best = sheet
        if best.height > 3 and best.width > 1:
            break
    if best is None or best.end is None:
        raise MelonError("file_no_rows")
    require_shape(best.end[0], best.end[1] + 1)
    return best.name, [list(map(_text, row)) for row in best.to_python(skip_empty_area=False)]


def _text(cell: Any) -> str:
    """A cell as the spreadsheet would export it, so that both forms of a table give the same model."""
    if isinstance(cell, bool):
        return str(cell).upper()
    return number_text(cell) if isinstance(cell, float) else str(cell)


def _require_small(archive: zipfile.ZipFile) -> None:
    """Checked before the library runs, since it sets aside the whole rectangle up to the farthest cell."""
    if not {"[Content_Types].xml", "content.xml"} & set(archive.namelist()):
        raise MelonError("file_archive")
    parts = [part for part in archive.infolist() if part.filename.endswith((".xml", ".bin"))]
    if (size := sum(part.file_size for part in parts)) > MOST_BYTES:
        raise MelonError("file_workbook_large", size=f"{size / 2**20:,.1f}", limit=MOST_BYTES // 2**20)
    for part in parts:
        if "worksheets/" in part.filename:
            xml = archive.read(part)
            claimed = DIMENSION.search(xml, 0, 4000)
            # The claimed size includes empty cells that are only formatted, so a large one is looked into.
            if not claimed or _column_number(claimed[1]) * int(claimed[2]) > MOST_CELLS:
                cells = FILLED_CELL.findall(xml)
                width = max(map(_column_number, {letters for letters, _ in cells}), default=0)
                require_shape(int(cells[-1][1]) - 1 if cells else 0, width)


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))
