"""Spreadsheet files: xlsx, and also xls and ods, which the same library reads."""

import io
import re
import zipfile
import zlib
from contextlib import suppress
from typing import Any
from xml.parsers.expat import ExpatError

import python_calamine as calamine

from ...errors import MelonError, notice
from ..limits import MOST_CELLS, MOST_UNPACKED_BYTES, require_shape
from .merges import OdsMerges, fill
from .sheet import Arrange, Cell, ReadOptions, Sheet

Workbook = calamine.CalamineWorkbook
DIMENSION = re.compile(rb'<(?:\w+:)?dimension ref="\w+:([A-Z]+)(\d+)"')
FILLED_CELL = re.compile(rb'<(?:\w+:)?c r="([A-Z]+)(\d+)"[^>/]*><(?!/)')
FORMULA = re.compile(rb'<c r="([A-Z]+)(\d+)"([^>/]*)><f\b[^>]*(?:/>|>[^<]*</f>)(?:<v>([^<]*)</v>)?')
# An xlsx file in its encrypted wrapper, and the record that follows the start of an encrypted xls file.
LOCKED = re.compile("EncryptedPackage".encode("utf-16-le") + rb"|\x09\x08\x10\0\0\x06\x05\0.{12}/\0", re.S)


def read_workbook(content: bytes, options: ReadOptions, arrange: Arrange) -> Sheet:
    parts = {}
    try:
        parts = _parts(zipfile.ZipFile(io.BytesIO(content))) if content.startswith(b"PK") else {}
        book = Workbook.from_filelike(io.BytesIO(content))
        name, rows = _chosen_sheet(book, options.get("sheet"), ods=parts.get("content.xml"))
    except (calamine.CalamineError, zipfile.BadZipFile, zlib.error, ExpatError, EOFError, RuntimeError):
        locked = LOCKED.search(content) or b"encryption-data" in parts.get("META-INF/manifest.xml", b"")
        raise MelonError("file_password" if locked else "file_workbook") from None
    unworked = _unworked_formulas(parts, book.sheet_names.index(name))
    for letters, line in unworked:
        with suppress(IndexError):
            rows[int(line) - 1][_column_number(letters) - 1] = ""
    sheet = arrange(rows, options)
    sheet.understood["sheet"], sheet.sheets = name, book.sheet_names
    if unworked:
        sheet.notes.append(notice("read.formulas", count=len(unworked), cell=b"".join(unworked[0]).decode()))
    if len(sheet.sheets) > 1:
        sheet.notes.append(notice("read.sheet", sheet=name, count=len(sheet.sheets)))
    return sheet


def _chosen_sheet(book: Workbook, wanted: str | None, ods: bytes | None) -> tuple[str, list[list[Cell]]]:
    """Unless told, the first visible sheet that holds a table rather than a cover note."""
    if wanted is not None and wanted not in book.sheet_names:
        raise MelonError("file_sheet", setting="sheet", sheet=wanted, sheets=", ".join(book.sheet_names))
    visible = [s.name for s in book.sheets_metadata if s.visible == calamine.SheetVisibleEnum.Visible]
    best = None
    for name in [wanted] if wanted is not None else visible:
        sheet = book.get_sheet_by_name(name, load_merged_cells=not ods)
        if best is None or sheet.height * sheet.width > best.height * best.width:
            best = sheet
        if best.height > 3 and best.width > 1:
            break
    if best is None or best.end is None:
        raise MelonError("file_no_rows")
    require_shape(best.end[0], best.end[1] + 1)
    rows = [list(map(_cell, row)) for row in best.to_python(skip_empty_area=False, preserve_errors=True)]
    fill(rows, OdsMerges(best.name, len(rows), len(rows[0])).read(ods) if ods else best.merged_cell_ranges)
    return best.name, rows


def _cell(cell: Any) -> Cell:
    """A number stays one. The rest are as the spreadsheet would export them."""
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, calamine.CellError):
        return cell.value
    return float(cell) if isinstance(cell, int | float) else str(cell)


def _unworked_formulas(parts: dict[str, bytes], place: int) -> list[tuple[bytes, bytes]]:
    """A program that writes a formula saves no result, or else 0 and a request to work all of them out."""
    book, links = parts.get("xl/workbook.xml", b""), parts.get("xl/_rels/workbook.xml.rels", b"")
    for key in re.findall(rb'<sheet [^>]*?:id=("[^"]*")', book)[place : place + 1]:
        link = re.search(rb'<(?=[^>]*Id=%s)[^>]*Target="[^"]*(worksheets/[^"]*)' % re.escape(key), links)
        xml = parts.get("xl/" + link[1].decode(errors="replace"), b"") if link else b""
        found = FORMULA.findall(xml) if b"<f" in xml else []
        zeros = b'fullCalcOnLoad="1"' in book and all(result == b"0" for *_, result in found)
        return [(x, y) for x, y, kind, result in found if zeros or not (result or b'str"' in kind.lower())]
    return []


def _parts(archive: zipfile.ZipFile) -> dict[str, bytes]:
    """Checked before the library runs, since it sets aside the whole rectangle up to the farthest cell."""
    if not {"[Content_Types].xml", "content.xml"} & set(archive.namelist()):
        raise MelonError("file_archive")
    listed = [part for part in archive.infolist() if part.filename.endswith((".xml", ".rels", ".bin"))]
    if (size := sum(part.file_size for part in listed)) > MOST_UNPACKED_BYTES:
        limit = MOST_UNPACKED_BYTES // 2**20
        raise MelonError("file_workbook_large", size=f"{size / 2**20:,.1f}", limit=limit)
    parts = {part.filename: archive.read(part) for part in listed}
    for xml in (xml for name, xml in parts.items() if "worksheets/" in name):
        claimed = DIMENSION.search(xml, 0, 4000)
        # The claimed size includes empty cells that are only formatted, so a large one is looked into.
        if not claimed or _column_number(claimed[1]) * int(claimed[2]) > MOST_CELLS:
            last_lines = {cell[1]: cell[2] for cell in FILLED_CELL.finditer(xml)}  # by column
            width = max(map(_column_number, last_lines), default=0)
            require_shape(max(map(int, last_lines.values()), default=1) - 1, width)
    return parts


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))
