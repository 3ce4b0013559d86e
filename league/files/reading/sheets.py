"""Any file that a person brings, as sheets: one for text, and a workbook's visible ones."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from engine.errors import Refusal
from engine.messages import Text
from engine.text import clean
from league.files.reading.decoding import MAX_FILE, check_size, decode
from league.files.reading.rows import MAX_ROWS, Row, row_of
from league.files.reading.workbook import is_workbook, read_workbook


@dataclass(frozen=True)
class Sheet:
    text: str = ""
    delimiters: str = "\t;,|"
    """Those that might part the cells of the text."""
    title: str = ""
    stored: Sequence[Row] = ()
    """A workbook's rows, in place of text."""
    hidden: Sequence[int] = ()

    @cached_property
    def lines(self) -> list[str]:
        """A line for each row number. A workbook's have tabs between their cells."""
        if not self.stored:
            return self.text.split("\n")
        cells, text = {row.number: row.cells for row in self.stored}, io.StringIO()
        every = (cells.get(number, ()) for number in range(1, max(cells) + 1))
        csv.writer(text, delimiter="\t", lineterminator="\n").writerows(every)
        return text.getvalue().split("\n")

    def unsplit(self) -> Iterator[Row]:
        """The rows that are not blank, without a guess at the delimiter: only tabs part the cells of text."""
        yield from self.stored
        for number, line in enumerate(() if self.stored else self.lines, 1):
            if line.strip(" \t;,"):
                yield Row(number, tuple(map(clean, line.strip().split("\t"))))

    def split(self, delimiter: str, first: int = 1, last: int | None = None) -> Iterator[Row]:
        """The rows that are not blank, between two numbers. Raises `Refusal` for an open quotation."""
        if self.stored:
            yield from (row for row in self.stored if first <= row.number <= (last or row.number))
            return
        lines, number = self.lines[first - 1 : last], first
        # The extra line tells an open quotation, which swallows it, from a cell with a line break.
        reader = csv.reader(
            [*(f"{line}\n" for line in lines), ""], delimiter=delimiter, skipinitialspace=True
        )
        try:
            for cells in reader:
                if cells and reader.line_num > len(lines):
                    break
                if (row := row_of(number, cells)).cells:
                    yield row
                number = first + reader.line_num
            else:
                return
        except csv.Error:
            pass
        raise Refusal("Row {n} opens a quotation mark that is not closed. Close it or remove it.", n=number)


def open_sheets(
    data: bytes, notes: list[Text], most_rows: int = MAX_ROWS, most_bytes: int = MAX_FILE
) -> list[Sheet]:
    """One sheet at least. Raises `Refusal` for a file that is too large, or is neither text nor xlsx."""
    check_size(len(data), most_bytes)
    if is_workbook(data):
        return [Sheet("", "\t", *sheet) for sheet in read_workbook(data)] or [Sheet()]
    text = decode(data, notes)
    # Text copied from a chat may come in a code fence. One within quotation marks is part of a cell.
    if not text.partition("```")[0].count('"') % 2:
        text = re.sub(r"(?m)^```\w* *$", "", text)
    text = text.rstrip()
    if re.match(r"\s*<(!doctype|\?xml|html|table)", text, re.I):
        raise Refusal("This is HTML or XML. Open it in a spreadsheet, and save it as xlsx or CSV.")
    if text.count("\n") >= most_rows:
        raise Refusal("The file has more than the limit of {most:,} rows.", most=most_rows)
    if declared := re.match(r'"?sep=(.)"?[,;\t ]*$', text, re.I | re.M):
        return [Sheet(text[declared.end() :], declared[1].replace('"', ","))]
    return [Sheet(text)]
