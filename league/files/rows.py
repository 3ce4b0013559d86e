"""A numbered row of cells, and how messages point at one."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.messages import Text, listed, plural, say, some
from engine.text import clean

MAX_ROWS = 50_000


class Row(NamedTuple):
    number: int
    """As an editor or a spreadsheet shows it."""
    cells: tuple[str, ...]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))


def row_of(number: int, values: Iterable[str]) -> Row:
    cells = [clean(value) if value else "" for value in values]
    while cells and not cells[-1]:
        cells.pop()
    return Row(number, tuple(cells))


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
