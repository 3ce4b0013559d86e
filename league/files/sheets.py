"""Delimited text and xlsx workbooks as numbered rows of cells."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from engine.errors import Refusal
from engine.messages import Text, listed, plural, say, sentences, some
from engine.text import clean
from league.files.decoding import decode

MAX_UNPACKED = 20 * 2**20
MAX_ROWS = 50_000
MAX_COLUMNS = 100
MAX_SHEETS = 20

_SAVE_AS = say("Save it as xlsx or CSV and try again.")


class Row(NamedTuple):
    number: int
    """As an editor or a spreadsheet shows it."""
    cells: tuple[str, ...]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


def at_rows(numbers: Iterable[int], sentence: Text) -> Text:
    """A whole sentence, labelled with the rows that it is about; a long list is cut short."""
    rows = list(dict.fromkeys(numbers))
    named = listed(rows) if len(rows) <= 6 else some(rows, 5)
    return plural("Row {rows}: {text}", "Rows {rows}: {text}", len(rows), rows=named, text=sentence)


def at_line(number: int, sentence: Text) -> Text:
    return say("Line {line}: {sentence}", line=number, sentence=sentence)


def excerpt(text: str) -> str:
    """A user's text in quotation marks, short enough for a message."""
    return f"“{text if len(text) <= 40 else text[:39] + '…'}”"


def split_lines(lines: list[str], delimiter: str, skip: int = 0) -> Iterator[Row]:
    """The rows after the first `skip` lines that are not blank. Raises `Refusal` for an open quotation."""
    # The extra line tells an open quotation, which swallows it, from a cell with a line break.
    padded = [*(f"{line}\n" for line in lines[skip:]), ""]
    reader = csv.reader(padded, delimiter=delimiter, skipinitialspace=True)
    number = skip + 1
    try:
        for cells in reader:
            if cells and skip + reader.line_num > len(lines):
                break
            row = _row(number, cells)
            if row.cells:
                yield row
            number = skip + reader.line_num + 1
        else:
            return
    except csv.Error:
        pass
    raise Refusal("Row {n} opens a quotation mark that is not closed. Close it or remove it.", n=number)


def is_workbook(data: bytes) -> bool:
    """Raises `Refusal` for an office file that is not xlsx."""
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refusal(sentences(say("This is an old Office file, or one with a password."), _SAVE_AS))
    if data.startswith((b"%PDF-", b"{\\rtf")):
        raise Refusal(sentences(say("This is a PDF or RTF document, not a list or a spreadsheet."), _SAVE_AS))
    return data.startswith(b"PK\x03\x04")


def read_workbook(data: bytes) -> dict[str, list[Row]]:
    """The visible sheets that hold anything, by title."""
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_archive(archive)
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            if len(visible) > MAX_SHEETS:
                raise Refusal("The workbook has more than {n} sheets. Save the sheet as CSV.", n=MAX_SHEETS)
            sheets = {}
            for sheet in visible:
                # Some programs store a wrong size, which would cut the sheet short.
                sheet.reset_dimensions()
                lines = sheet.iter_rows(max_col=MAX_COLUMNS, values_only=True)
                sheets[clean(sheet.title)] = _sheet_rows(lines)
    except Refusal:
        raise
    except Exception as error:  # A damaged workbook fails in zipfile, zlib, expat or anywhere in openpyxl.
        raise Refusal(sentences(say("This is not an xlsx workbook, or it is damaged."), _SAVE_AS)) from error
    return {title: rows for title, rows in sheets.items() if rows}


def as_text(data: bytes) -> str:
    """A text file's text, or a workbook's one sheet with tabs between its cells and a line for each row."""
    if not is_workbook(data):
        return decode(data)
    sheets = read_workbook(data)
    if len(sheets) > 1:
        titles = listed(map(excerpt, list(sheets)[:4]))
        raise Refusal("The workbook has the sheets {x}. Hide all but one, or save that one as CSV.", x=titles)
    rows = {row.number: row.cells for sheet in sheets.values() for row in sheet}
    text = io.StringIO()
    every = (rows.get(number, ()) for number in range(1, max(rows, default=0) + 1))
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(every)
    return text.getvalue()


def _check_archive(archive: zipfile.ZipFile) -> None:
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
        n = MAX_UNPACKED // 2**20
        raise Refusal("The workbook unpacks to more than the limit of {n} MB. Save the sheet as CSV.", n=n)
    for member in archive.infolist():
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile("no spreadsheet compresses like this")
        # Neither a false size nor XML entities may get round the limit.
        with archive.open(member) as file:
            if b"<!ENTITY" in file.read(member.file_size + 1).replace(b"\0", b""):
                raise zipfile.BadZipFile("no spreadsheet declares entities")


def _sheet_rows(lines: Iterator[tuple[object, ...]]) -> list[Row]:
    rows = []
    # Formatting alone can stretch a sheet to a million rows, so only filled rows count against the limit.
    for at, values in enumerate(islice(lines, 2**20), 1):
        if values.count(None) == len(values):
            continue
        if at > MAX_ROWS:
            raise Refusal("The sheet goes on to row {r:,}, past the limit of {n:,} rows.", r=at, n=MAX_ROWS)
        used = max(index for index, value in enumerate(values) if value is not None) + 1
        rows.append(_row(at, map(_shown, values[:used])))
    return [row for row in rows if row.cells]


def _shown(value: object) -> str:
    if isinstance(value, int | float) and not isinstance(value, bool):
        # A spreadsheet keeps 15 digits of a number, so a longer one must not pass for an exact id.
        return f"{value:.2E}" if abs(value) >= 1e15 else f"{value:.6f}".rstrip("0").rstrip(".")
    return "" if value is None else str(value)


def _row(number: int, values: Iterable[str]) -> Row:
    cells = [clean(value) if value else "" for value in values]
    while cells and not cells[-1]:
        cells.pop()
    return Row(number, tuple(cells))
