"""The one way to find a table: its sheet, its delimiter, its heading and its end.

A reader says only how much a row looks like its heading. Whatever is passed over is named in a note.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice, pairwise, takewhile, zip_longest

from engine.errors import Refusal
from engine.limits import MAX_NAME
from engine.messages import Text, listed, say, sentences, some
from league.files.reading.rows import Row, at_rows, excerpt
from league.files.reading.sheets import Sheet

Weigh = Callable[[Row], int]
"""How many of a reader's columns a row names; 0 if it is not that reader's heading."""

LONGEST_LINE = 20_000
_HEADING_WITHIN = 30
_FOOTER_WITHIN = 10
_NUMBER = re.compile(r"[+-]?\d[\d.,E+]*")
_RULE = re.compile(r":?-{3,}:?|")
_TOTAL = re.compile(r"((?:grand )?totals?|average|sum):?(?:[ ,;][ ,;\d.E+]*)?", re.I)
_REMARK = re.compile(
    r".*https?://|©|(notes?|source|total \w+|count): |page \d+( of |/|$)|\d+ (players|entries|rows|records)\b"
    r"|(exported|generated|printed|created|downloaded|(last )?updated?)(:| (on|at|by|from|with) | \d+[-./ ]\w)",
    re.I,
)
_ABOUT = re.compile(r"read ?me|notes?|info(rmation)?|instructions|about|cover|help", re.I)


@dataclass(frozen=True)
class Table:
    sheet: Sheet
    delimiter: str
    heading: Row
    last: int
    """The number of the heading's last row: it may have two, or none if the file leaves it unsaid."""

    @property
    def is_list(self) -> bool:
        """Text under a heading of one word, in which a comma need not part two cells."""
        return not self.sheet.stored and len(self.heading.cells) == 1 and self._width == 1

    @property
    def _width(self) -> int:
        if self.last < self.heading.number:  # The file has no heading of its own.
            return len(self.heading.cells)
        return max(len(self.heading.cells), self.sheet.lines[self.last - 1].count(self.delimiter) + 1)

    def body(self, keys: Sequence[int], notes: list[Text], *, open_ended: bool = False) -> list[Row]:
        """The rows between the heading and the footer. `keys` are the columns that say who a row is about.

        If `open_ended`, the last column holds a list, and takes the cells that run past it.
        """
        if self.is_list:
            rows = [row for row in self.sheet.unsplit() if row.number > self.last]
            return without_footer([row for row in rows if row.cells != self.heading.cells], notes)
        rows = list(self.sheet.split(self.delimiter, self.heading.number))
        # A heading comes again where two lists were joined, and a Markdown table has a rule under it.
        again = {row.cells for row in rows[:2] if row.number <= self.last}
        rows = [row for row in rows if row.cells not in again and not all(map(_RULE.fullmatch, row.cells))]
        rows, end = without_footer(rows, notes, keys), len(self.heading.cells) - 1
        if open_ended:
            return [Row(row.number, (*row.cells[:end], ";".join(row.cells[end:]))) for row in rows]
        # Only in text can a cell spill into the next.
        if not self.sheet.stored and (width := self._width) < max((len(r.cells) for r in rows), default=0):
            fault, x = say("there are more cells than the header has columns."), repr(self.delimiter)
            advice = say("Put quotation marks round a cell that holds {x}, or add the missing heading.", x=x)
            raise Refusal(at_rows((r.number for r in rows if len(r.cells) > width), sentences(fault, advice)))
        return rows


def find_table(
    sheets: Sequence[Sheet], weigh: Weigh, notes: list[Text], title: str | None = None
) -> Table | None:
    """A sheet with this `title` goes first. Raises `Refusal` if several have one, or if it may begin higher up."""
    found = [table for sheet in sheets if (table := _best_table(sheet, weigh))]
    found = [table for table in found if table.sheet.title == title] or found
    if not found:
        return None
    sheet, table = only_sheet(sheets, notes, [table.sheet for table in found]), found[0]
    if above := list(takewhile(lambda row: row.number < table.heading.number, sheet.unsplit())):
        _check_title(table, above)
        notes.append(skipped_title(above))
    return table


def only_sheet(sheets: Sequence[Sheet], notes: list[Text], likely: Sequence[Sheet] = ()) -> Sheet:
    """The one that is likely, or else the one that is not about the others. Raises `Refusal` if in doubt."""
    likely = likely or [sheet for sheet in sheets if not _is_about_the_rest(sheet)] or sheets
    if len(likely) > 1:
        titles = listed((excerpt(sheet.title) for sheet in likely[:4]), "or")
        doubt = say("The players could be on sheet {titles}.", titles=titles)
        raise Refusal(sentences(doubt, say("Hide the other sheets, or save the right one as CSV.")))
    (sheet,) = likely
    if others := [excerpt(other.title) for other in sheets if other is not sheet]:
        notes.append(
            say("Read the sheet {title}, and not {x}.", title=excerpt(sheet.title), x=some(others, 3))
        )
    if sheet.hidden:
        notes.append(at_rows(sheet.hidden, say("hidden in the spreadsheet, but read all the same.")))
    return sheet


def skipped_title(rows: Sequence[Row]) -> Text:
    return at_rows((row.number for row in rows), say("skipped as a title ({text}).", text=_quoted(rows)))


def without_footer(rows: list[Row], notes: list[Text], keys: Sequence[int] = ()) -> list[Row]:
    """Without the totals and remarks at the end. A row that could as well be a player stays."""
    end = len(rows)
    columns = bool(keys and rows and len(rows[0].filled) > 1)
    for at in range(len(rows) - 1, max(0, len(rows) - 1 - _FOOTER_WITHIN), -1):
        row, apart = rows[at], rows[at].number > rows[at - 1].number + 1
        name, whole = " ".join(filter(None, map(row.cell, keys))), " ".join(row.filled)
        lone = columns and len(row.filled) == 1
        remark = is_remark(name or whole) and (apart or not name or len(row.filled) == 1)
        aside = lone and apart and " " in whole and (not name or len(name) > 2 * MAX_NAME)
        if aside or remark or ((keys or apart) and _is_total(row, rows[:at])):
            # Below a gap, a footer takes along the rows after it that have one cell, or no name.
            end = at if apart or end == at + 1 else end
        elif not lone and (name or not keys):
            break
    if footer := rows[end:]:
        said = say("skipped as a footer ({text}).", text=_quoted(footer))
        notes.append(at_rows((row.number for row in footer), said))
    return rows[:end]


def is_remark(text: str) -> bool:
    """Whether it is the kind of line that programs print around a table."""
    return _REMARK.match(text[:300]) is not None


def _quoted(rows: Sequence[Row]) -> Text:
    return some([excerpt(", ".join(row.filled).strip(",;")) for row in rows], 2)


def _is_total(row: Row, above: Sequence[Row]) -> bool:
    found = _TOTAL.fullmatch(" ".join(row.filled)[:2000])
    if not found or found[1].lower() != "sum":
        return bool(found)
    # Sum is a name too.
    sums = (sum(_amount(each.cell(column)) for each in above) for column in range(min(len(row.cells), 20)))
    return any(total == _amount(cell) != 0 for total, cell in zip(sums, row.cells, strict=False))


def _amount(cell: str) -> float:
    return float(cell.replace(",", ".")) if re.fullmatch(r"\d+([.,]\d+)?", cell) else 0


def _is_about_the_rest(sheet: Sheet) -> bool:
    short = 0 < len(sheet.stored) <= 3
    return bool(_ABOUT.fullmatch(sheet.title)) or (short and is_remark(" ".join(sheet.stored[0].filled)))


def _best_table(sheet: Sheet, weigh: Weigh) -> Table | None:
    """The first of the rows that name the most columns: a title such as "Players" loses to the real heading."""
    best: list[tuple[int, Table]] = []
    numbers = [row.number for row in islice(sheet.unsplit(), _HEADING_WITHIN)]
    for delimiter in sheet.delimiters:
        rows = sheet.stored[:_HEADING_WITHIN] or list(_fresh_rows(sheet, delimiter, numbers))
        weighed = [(weigh(row), row) for row in rows]
        found = [(weight, Table(sheet, delimiter, row, row.number)) for weight, row in weighed if weight]
        for (_, upper), (weight, lower) in pairwise(weighed):
            if (
                weight
                and lower.number == upper.number + 1
                and min(map(len, (upper.filled, lower.filled))) > 1
            ):
                found += [
                    (weigh(row), Table(sheet, delimiter, row, lower.number)) for row in _merged(upper, lower)
                ]
        if found:
            best.append(max(found, key=lambda each: (each[0], len(each[1].heading.cells) > 1)))
    return max(best, key=lambda each: (each[0], len(each[1].heading.cells)))[1] if best else None


def _fresh_rows(sheet: Sheet, delimiter: str, numbers: Sequence[int]) -> Iterator[Row]:
    """Each line gets a fresh start, so that a stray quotation mark in a title hides nothing."""
    for number in numbers:
        if len(sheet.lines[number - 1]) <= LONGEST_LINE:
            with suppress(Refusal):
                yield from (
                    r for r in islice(sheet.split(delimiter, number, number + 9), 1) if r.number == number
                )


def _merged(upper: Row, lower: Row) -> list[Row]:
    """Two rows as one heading: "Rating" above "Points" reads on, and "Name" above "First" is narrowed by it."""
    columns = list(zip_longest(upper.cells, lower.cells, fillvalue=""))
    return [
        Row(upper.number, tuple(f"{above} {below}".strip() for above, below in columns)),
        Row(upper.number, tuple(below or above for above, below in columns)),
    ]


def _check_title(table: Table, above: Sequence[Row]) -> None:
    heading = table.heading
    if above[-1].number != heading.number - 1:
        return
    if len(heading.cells) == 1 and len(above) > 1:
        fault = say("{name} could be a heading or a player.", name=excerpt(heading.cells[0]))
        advice = say("Remove the title above it, or start the list with the heading “Name”.")
        raise Refusal(at_rows([heading.number], sentences(fault, advice)))
    # Sorting a sheet can move its heading down among the players.
    numbers = [row.number for row in islice(table.sheet.unsplit(), max(0, len(above) - 2), len(above) + 2)]
    near = (row for row in _fresh_rows(table.sheet, table.delimiter, numbers) if row.number != heading.number)
    shapes = Counter(tuple(bool(_NUMBER.fullmatch(cell)) for cell in row.cells) for row in near)
    if len(shapes) == 1 and any(any(shape) and n > 1 and n * len(shape) > 4 for shape, n in shapes.items()):
        fault = say("this is the heading, but the rows above it look like players. Move it to the top.")
        raise Refusal(at_rows([heading.number], fault))
