"""A numbered row of cells, and how messages point at one."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from engine.messages import Text, listed, plural, quoted, say, some
from engine.text import clean, clean_lines

MAX_ROWS = 50_000


class Row(NamedTuple):
    number: int
    """As an editor or a spreadsheet shows it."""
    cells: tuple[str, ...]
    typed: tuple[str, ...] = ()
    """The cells before they were put on one line, if any had several."""

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    def with_lines(self, column: int) -> str:
        return clean_lines(self.typed[column]) if column < len(self.typed) else self.cell(column)

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))


def row_of(number: int, values: Sequence[str]) -> Row:
    cells = [clean(value) if value else "" for value in values]
    while cells and not cells[-1]:
        cells.pop()
    return Row(number, tuple(cells), tuple(values) if "".join(values).splitlines()[1:] else ())


def at_rows(numbers: Iterable[int], sentence: Text) -> Text:
    """A whole sentence, labelled with the rows that it is about; a long list is cut short."""
    rows = list(dict.fromkeys(numbers))
    named = listed(rows) if len(rows) <= 6 else some(rows, 5)
    return plural("Row {rows}: {text}", "Rows {rows}: {text}", len(rows), rows=named, text=sentence)


class Remarks:
    """Each is said once, with all the rows that it is about."""

    def __init__(self) -> None:
        self._rows: dict[Text, list[int]] = defaultdict(list)

    def add(self, row: int, remarks: Iterable[Text]) -> None:
        for remark in remarks:
            self._rows[remark].append(row)

    def notes(self) -> list[Text]:
        return [at_rows(rows, remark) for remark, rows in self._rows.items()]


def at_line(number: int, sentence: Text) -> Text:
    return say("Line {line}: {sentence}", line=number, sentence=sentence)


def excerpt(text: str) -> Text:
    """A user's text in quotation marks, short enough for a message."""
    return quoted(text if len(text) <= 40 else text[:39] + "…")
