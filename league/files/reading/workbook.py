"""An xlsx workbook's rows, in a time that grows with the size of the file."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any, NamedTuple

from engine.errors import Refusal
from engine.messages import say, sentences
from engine.text import clean
from league.files.reading.rows import MAX_ROWS, Row, row_of

MAX_UNPACKED = 20 * 2**20
MAX_SHEETS = 20
MAX_CELLS = 2_000_000
"""With the empty ones to the left of a filled one."""

_TAGS_PER_BYTE = 4
"""Real cells pack to about one XML tag a byte, since each has its own address."""
_TAGS_FOR_ANY = 200_000
_SAVE_AS = say("Save it as xlsx or CSV and try again.")
_TOO_WIDE = say("The workbook has far more cells than a list needs. Save only the table, as CSV.")


class Worksheet(NamedTuple):
    title: str
    rows: list[Row]
    hidden: list[int]
    """The numbers of the filled rows that are hidden or filtered out."""


def is_workbook(data: bytes) -> bool:
    """Raises `Refusal` for an office file that is not xlsx."""
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refusal(sentences(say("This is an old Office file, or one with a password."), _SAVE_AS))
    if data.startswith((b"%PDF-", b"{\\rtf")):
        raise Refusal(sentences(say("This is a PDF or RTF document, not a list or a spreadsheet."), _SAVE_AS))
    return data.startswith(b"PK\x03\x04")


def read_workbook(data: bytes) -> list[Worksheet]:
    """The visible sheets that hold anything."""
    import openpyxl

    try:
        _check_archive(data)
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, keep_links=False)
            visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            if len(visible) > MAX_SHEETS:
                raise Refusal("The workbook has more than {n} sheets. Save the sheet as CSV.", n=MAX_SHEETS)
            sheets, room = [], MAX_CELLS
            for sheet in visible:
                sheets.append(found := Worksheet(clean(sheet.title), [], []))
                for number, values, hidden in _filled_rows(book, sheet):
                    if (room := room - max(values)) < 0:
                        raise Refusal(_TOO_WIDE)
                    row = row_of(number, [values.get(column, "") for column in range(1, max(values) + 1)])
                    if row.cells:
                        found.rows.append(row)
                        if hidden:
                            found.hidden.append(number)
    except Refusal:
        raise
    except Exception as error:  # A damaged workbook fails in zipfile, zlib, expat or anywhere in openpyxl.
        raise Refusal(sentences(say("This is not an xlsx workbook, or it is damaged."), _SAVE_AS)) from error
    return [sheet for sheet in sheets if sheet.rows]


def _check_archive(data: bytes) -> None:
    archive, tags = zipfile.ZipFile(io.BytesIO(data)), 0
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
        n = MAX_UNPACKED // 2**20
        raise Refusal("The workbook unpacks to more than the limit of {n} MB. Save the sheet as CSV.", n=n)
    for member in archive.infolist():
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile("no spreadsheet compresses like this")
        # Neither a false size nor XML entities may get round the limit.
        with archive.open(member) as file:
            content = file.read(member.file_size + 1)
        if b"<!ENTITY" in content.replace(b"\0", b""):
            raise zipfile.BadZipFile("no spreadsheet declares entities")
        tags += content.count(b"<")
    if tags > _TAGS_FOR_ANY + _TAGS_PER_BYTE * len(data):
        raise Refusal(_TOO_WIDE)


def _filled_rows(book: Any, sheet: Any) -> Iterator[tuple[int, dict[int, str], bool]]:
    """Each row's number, its values by column, and whether it is hidden.

    `iter_rows` makes up every row and cell that the file leaves out, which is a million rows for one formatted
    cell at the bottom of a sheet. The parser behind it gives only those that are stored.
    """
    from openpyxl.worksheet._reader import WorkSheetParser

    with sheet._get_source() as source:
        parser = WorkSheetParser(
            source, sheet._shared_strings, data_only=True, epoch=book.epoch, date_formats=book._date_formats
        )
        for number, cells in parser.parse():
            shape = parser.row_dimensions.pop(str(number), {})
            if values := {
                cell["column"]: _shown(cell["value"]) for cell in cells if cell["value"] is not None
            }:
                if number > MAX_ROWS:
                    raise Refusal(
                        "The sheet goes on to row {r:,}, past the limit of {n:,} rows.", r=number, n=MAX_ROWS
                    )
                yield number, values, shape.get("hidden") in ("1", "true")


def _shown(value: object) -> str:
    if isinstance(value, int | float) and not isinstance(value, bool):
        # A spreadsheet keeps 15 digits of a number, so a longer one must not pass for an exact id.
        return f"{value:.2E}" if abs(value) >= 1e15 else f"{value:.6f}".rstrip("0").rstrip(".")
    # Excel writes a carriage return so, and openpyxl leaves it.
    return str(value).replace("_x000D_", "\r")
