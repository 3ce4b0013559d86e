"""Reads a seating: typed with one round a line, pasted from a spreadsheet, or as `seat` prints it."""

import csv
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, takewhile
from typing import NamedTuple

from cli.readers.misspellings import misspellings
from engine.errors import Refusal
from engine.formats.tables.seating.rotas import in_order, split
from engine.limits import MAX_ENTRANTS, MAX_FIELD, MAX_ROUNDS
from engine.messages import Text, listed, plural, say, sentences
from league.files.reading.cells import check_name, identity, unguarded
from league.files.reading.headings import as_header
from league.files.reading.rows import Row, at_line, at_rows
from league.files.reading.sheets import Sheet, open_sheets
from league.files.reading.tables import Table, find_table, only_sheet, skipped_title, without_footer

REPORT_HEADING = "Seating report"
"""What follows this line is not read."""

Tables = list[list[str]]

_LABEL = re.compile(r'\s*"?(?:r|rd\.?|round)\s*(\d{1,4})"?\s*(?::"?|(?=[\t,;|])|$|(?<=\s))', re.IGNORECASE)
_TABLE = re.compile(r'^[\s,;]*"?(?:t\d{1,4}:|table\s*\d{1,4}:?)"?', re.IGNORECASE)
_SEAT = re.compile(r"(?:seat|player)[\s_]*(\d{1,4})")
_NUMBER = re.compile(r"0*([0-9]{1,9})(?:[.,]0+)?")
_SAME_AS = {"match": "table", "pod": "table", "rd": "round"}
_MOST_ROWS = MAX_FIELD * MAX_ROUNDS + 1_000
_TOO_LARGE = say("A seating has at most {r} rounds, and {n:,} players in all.", r=MAX_ROUNDS, n=MAX_ENTRANTS)
_GAPS = ("", "0", "-", "–", "—")
"""What stands in a spreadsheet for the fifth seat of a table of four."""


@dataclass(frozen=True, slots=True)
class Seating:
    rounds: list[Tables]
    """Players as written; a number has its plain form."""
    numbered: bool
    """Every player is a number."""
    notes: tuple[Text, ...]


class _Line(NamedTuple):
    number: int
    label: int | None
    tables: Tables
    whole: bool
    """It holds a whole round, not just a table."""
    after_gap: bool
    headed: bool = False
    prose: bool = False
    """Only spaces part its words."""


def read_seating(data: bytes, smallest: int, largest: int) -> Seating:
    """Raises `Refusal`, naming the place, for a player seated twice or a table of the wrong size."""
    notes: list[Text] = []
    sheets = open_sheets(data, notes, _MOST_ROWS)
    if sheets[0].text.lstrip().startswith("{"):
        lines = _without_titles(list(_json_lines(sheets[0].text)), notes)
    elif table := find_table(sheets, _weigh_seat_columns, notes):
        lines = _seat_rows(table, notes)
    else:
        headed = [sheet for sheet in sheets if sheet.stored and any(map(_is_seating, sheet.stored[:30]))]
        typed = _typed_lines(only_sheet(sheets, notes, headed), notes)
        lines = _without_titles(list(_text_lines(typed, smallest, largest)), notes)
    if not lines:
        raise Refusal("The file holds no seating. Write one round a line, such as R1: 1 2 3 4 | 5 6 7 8.")
    rounds = _rounds(lines)
    assumed = rounds[0][0].label == 2
    for number, members in enumerate(rounds, 1 + assumed):
        _check(number, members, smallest, largest)
    seated = [[table for line in members for table in line.tables] for members in rounds]
    players = {player for tables in seated for table in tables for player in table}
    if len(seated) + assumed > MAX_ROUNDS or len(players) > MAX_ENTRANTS:
        raise Refusal(_TOO_LARGE)
    numbered = all(map(_NUMBER.fullmatch, players))
    if assumed:
        seated.insert(0, _first_round(players, numbered, smallest, largest))
        n = sum(map(len, seated[0]))
        notes.append(say("The file starts at round 2, so round 1 is taken to be 1 to {n} in order.", n=n))
    notes += misspellings([[player for table in tables for player in table] for tables in seated])
    return Seating(seated, numbered, tuple(notes))


def _player(cell: str) -> str:
    name = unguarded(cell.strip())
    return found[1] if (found := _NUMBER.fullmatch(identity(name))) else name


def _json_lines(text: str) -> Iterator[_Line]:
    try:
        rounds = json.loads(text)["rounds"]
        if not all(isinstance(table, list) for tables in rounds for table in tables):
            raise TypeError
    except (ValueError, KeyError, TypeError, RecursionError):
        raise Refusal('This JSON is not a seating. It needs "rounds", as `seat --json` prints it.') from None
    for number, tables in enumerate(rounds, 1):
        yield _Line(number, number, [[_player(str(cell)) for cell in table] for table in tables], True, False)


def _delimiter(text: str) -> str:
    return next((delimiter for delimiter in "\t;," if delimiter in text), "")


def _fields(text: str, delimiter: str) -> list[str]:
    try:
        return next(csv.reader([text], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:
        raise Refusal("A cell is far too long for a player's name. Is this a seating?") from None


def _cells(text: str) -> list[str]:
    """Names with spaces need a tab, semicolon or comma between them."""
    cells = _fields(text, delimiter) if (delimiter := _delimiter(text)) else text.split()
    # A spreadsheet may hold a whole table of numbers in one cell.
    parts = (cell.split() or [""] if re.fullmatch(r"[\d\s]*", cell) else [cell] for cell in cells)
    return [_player(part) for cell in parts for part in cell]


class _Heading:
    """A row that names the columns. Without a delimiter, they are aligned with spaces."""

    def __init__(self, line: str) -> None:
        self._delimiter = "|" if line.startswith("|") else _delimiter(line)
        names = [cell.lower() for cell in self._split(line)]
        self._round = names.index("round") if "round" in names else None
        seats = [(int(found[1]), at) for at, name in enumerate(names) if (found := _SEAT.fullmatch(name))]
        # Seat numbers start again where a row holds several tables.
        self._seats = [at for _, at in (sorted(seats) if len(dict(seats)) == len(seats) else seats)]
        self._width = len(names)
        # "Player 1" alone may as well be a name.
        self.found = len(seats) > 2 and any(name.startswith(("seat", "round", "table")) for name in names)

    def _split(self, line: str) -> list[str]:
        cells = _fields(line, self._delimiter) if self._delimiter else re.split(r"\s{2,}", line.strip())
        return [_player(cell) for cell in cells]

    def read(self, number: int, line: str) -> tuple[int | None, list[str]]:
        """A row's round, if it gives one, and its seats, with any that run past the heading."""
        cells = self._split(line) + [""] * self._width
        label = "" if self._round is None else cells[self._round]
        seats = [cells[at] for at in self._seats] + cells[self._width :]
        return _counted(number, label, "round") if label else None, seats


def _counted(line: int, cell: str, what: str) -> int:
    """Reads 2, R2 or Round 2."""
    if found := re.fullmatch(rf"(?:{what[0]}|{what})?\s*(\d{{1,4}})", _player(cell), re.IGNORECASE):
        return int(found[1])
    thing = {"round": say("a round"), "table": say("a table"), "seat": say("a seat")}[what]
    raise Refusal("Line {n}: “{cell}” is not the number of {thing}.", n=line, cell=cell[:20], thing=thing)


def _seat_columns(heading: Row) -> dict[str, int]:
    words = (re.sub(r"\b(no|nr|num|number)\b|\W", "", cell[:30].lower()) for cell in heading.cells)
    return {_SAME_AS.get(word, word): column for column, word in enumerate(words)}


def _weigh_seat_columns(row: Row) -> int:
    named = {"round", "table"} <= _seat_columns(row).keys() and as_header(row) is not None
    return int(named and not _Heading("\t".join(row.cells)).found)


def _seat_rows(table: Table, notes: list[Text]) -> list[_Line]:
    """The tables of a file with a row for each seat, such as an export's matches.csv."""
    header, columns = as_header(table.heading), _seat_columns(table.heading)
    assert header is not None
    names, later = header.name_columns(), []
    tables: dict[tuple[int, int], list[tuple[int, int, str]]] = {}
    last = {"round": "", "table": ""}
    for row in table.body(names, notes):
        cell = {key: row.cell(columns.get(key)) for key in ("stage", "round", "table", "seat", "kind")}
        # Merged cells are saved with their value in the first row alone.
        last = {key: cell.get(key) or value for key, value in last.items()}
        player = " ".join(map(row.cell, names)).strip()
        if _player(cell["stage"]) not in ("", "1"):
            later.append(row.number)
        elif player not in _GAPS and cell["kind"] not in ("bye", "absent"):
            place = _counted(row.number, last["round"], "round"), _counted(row.number, last["table"], "table")
            seat = _counted(row.number, cell["seat"], "seat") if "seat" in columns else 0
            tables.setdefault(place, []).append((seat, row.number, _player(player)))
    if later:
        notes.append(at_rows(later, say("skipped, because only stage 1 is read.")))
    return [
        _Line(seats[0][1], number, [[player for *_, player in sorted(seats)]], False, False)
        for (number, _), seats in sorted(tables.items())
    ]


def _is_seating(row: Row) -> bool:
    line = "\t".join(row.filled)
    return _Heading(line).found or _LABEL.match(line) is not None


def _typed_lines(sheet: Sheet, notes: list[Text]) -> Iterator[tuple[int, str]]:
    """By number, down to the footer or the report."""
    rows = list(takewhile(lambda row: row.cells != (REPORT_HEADING,), sheet.unsplit()))
    for row in without_footer(rows, notes):
        # A comment, or the rule under the heading of a Markdown table.
        if not re.match(r"\s*# |\|[ |:-]+$", line := sheet.lines[row.number - 1]):
            yield row.number, line


def _text_lines(typed: Iterator[tuple[int, str]], smallest: int, largest: int) -> Iterator[_Line]:
    heading = label = None
    gap, before = False, 0
    for number, line in typed:
        gap, before = gap or number > before + 1, number
        if (candidate := _Heading(line)).found:
            heading, gap = candidate, True
            continue
        if "|" in line and (quoted := re.fullmatch(r'\s*"([^"]*)"[\s,;]*', line)):
            line = quoted[1]
        bare = line.lstrip("\t,;")
        if (found := _LABEL.match(bare)) and not (heading and bare[found.end() :].strip("\t,; ")):
            label, line = int(found[1]), bare[found.end() :]
        whole = "|" in line and not heading
        if heading:
            given, cells = heading.read(number, line)
            label, tables = label if given is None else given, _blocks(cells, smallest, largest)
        elif whole:
            parts = (_cells(_TABLE.sub("", part, 1)) for part in line.split("|"))
            tables = [[cell for cell in part if cell not in _GAPS] for part in parts]
        else:
            tables = _blocks(_cells(_TABLE.sub("", line, 1)), smallest, largest)
        prose = not (whole or _delimiter(line))
        if tables := [table for table in tables if table]:
            yield _Line(number, label, tables, whole or len(tables) > 1, gap, bool(heading), prose)
            label = None
        gap = not tables


def _blocks(cells: list[str], smallest: int, largest: int) -> Tables:
    """A row's tables. Empty cells part them, and a longer stretch is cut as that many players are seated."""
    tables: Tables = []
    for empty, stretch in groupby(cells, _GAPS.__contains__):
        if not empty:
            players = list(stretch)
            cut = split(len(players), largest)[-1] >= smallest
            seats = in_order(range(len(players)), largest if cut else len(players))
            tables += ([players[seat] for seat in table] for table in seats)
    return tables


def _without_titles(lines: list[_Line], notes: list[Text]) -> list[_Line]:
    """Drop what stands above the seating. Among numbered players, a word is a slip, not a name."""

    def words(line: _Line) -> list[str]:
        return [cell for table in line.tables for cell in table if not _NUMBER.fullmatch(cell)]

    def cells(line: _Line) -> int:
        return sum(map(len, line.tables))

    # Nothing is seated before round 1 or the heading, though a title may have as many words as a table has seats.
    begins = next((at for at, line in enumerate(lines) if line.headed or line.label is not None), 0)
    seated = {cell for line in lines[begins:] for table in line.tables for cell in table}
    above = [line for line in lines[:begins] if line.prose and len(words(line)) >= cells(line) / 2]
    titles = len(above) == begins and all(seated.isdisjoint(words(line)) for line in above)
    start = begins if begins and titles and lines[begins].label in (None, 1) else 0
    numbered = 2 * sum(len(words(line)) < cells(line) / 2 for line in lines[start:]) >= len(lines) - start
    for line in lines[start:-1]:
        wordy = len(words(line)) >= cells(line) / 2
        if line.label is not None or not wordy or not (numbered or cells(line) < 3):
            break
        start += 1
    if start:
        notes.append(skipped_title([Row(n.number, (" ".join(n.tables[0]),)) for n in lines[:start]]))
    for line in lines[start:]:
        if numbered and (stray := words(line)):
            raise Refusal("Line {n}: “{cell}” is not a player's number.", n=line.number, cell=stray[0][:20])
    return lines[start:]


def _rounds(lines: list[_Line]) -> list[list[_Line]]:
    """Group the lines. Unlabelled rows of one table start a round when their players are seated already."""
    rounds: list[list[_Line]] = []
    seated: set[str] = set()
    for line in lines:
        players = {identity(player) for table in line.tables for player in table}
        if not rounds:
            fresh = True
        elif line.label is not None:
            fresh = line.label != rounds[-1][0].label
        else:
            again = len(players & seated)
            fresh = line.whole or again > (0 if line.after_gap else len(players) / 2)
        if fresh:
            rounds.append([])
            seated = set()
        rounds[-1].append(line)
        seated |= players
    return rounds


def _check(number: int, lines: list[_Line], smallest: int, largest: int) -> None:
    line, label = lines[0].number, lines[0].label
    if label is not None and label != number:
        raise Refusal("Line {n} is labelled round {a}, but round {b} is due.", n=line, a=label, b=number)
    seated: dict[str, int] = {}
    tables = ((line.number, table) for line in lines for table in line.tables)
    for at, (line, table) in enumerate(tables, 1):
        if not smallest <= len(table) <= largest:
            shown = ", ".join(player[:32] for player in table[:9]) + ", …" * (len(table) > 9)
            fault = say("table {t} of round {r} has {n} seated ({x}).", t=at, r=number, n=len(table), x=shown)
            rule = say("A table takes {least} to {most} players.", least=smallest, most=largest)
            raise Refusal(at_line(line, sentences(fault, rule)))
        for player in table:
            try:
                check_name(player)
            except Refusal as error:
                raise Refusal(at_line(line, error.message)) from None
            if (first := seated.get(identity(player))) is not None:
                both = sorted({first, at})
                t = plural("table {numbers}", "tables {numbers}", len(both), numbers=listed(both))
                fault = say("player {x} is seated twice in round {r}, at {t}.", x=player[:32], r=number, t=t)
                raise Refusal(at_line(line, fault))
            seated[identity(player)] = at
    if (n := len(seated)) > MAX_FIELD:
        raise Refusal("Round {r} has {n:,} players; the limit is {most:,}.", r=number, n=n, most=MAX_FIELD)


def _first_round(players: set[str], numbered: bool, smallest: int, largest: int) -> Tables:
    field = max(map(int, players)) if numbered else 0
    if not len(players) <= field <= MAX_FIELD or split(field, largest)[-1] < smallest:
        raise Refusal("The file starts at round 2, and round 1 cannot be 1..N in order here. Add round 1.")
    return [[str(player) for player in table] for table in in_order(range(1, field + 1), largest)]
