"""A roster with a heading: what each column is read as, and what each row says."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from engine.errors import Refusal
from engine.limits import MAX_NAME
from engine.messages import Text, listed, say, sentences, some, stock
from engine.questions import SignUpQuestion
from engine.text import clean, folded
from engine.vekn.names import as_one
from league.files.reading import headings
from league.files.reading.cells import unguarded
from league.files.reading.headings import CAPTAIN, EXPORTED, TEAM, Header, answered_label, as_header
from league.files.reading.rows import Row, at_rows, excerpt
from league.files.reading.sheets import Sheet
from league.files.reading.tables import Table, find_table
from league.files.roster import vekn_lists
from league.files.roster.answer_cells import answer_columns, candidates
from league.files.roster.lines import MENTION, Entry

NO_TEAMS = say("There is no column “Team”, so nobody has a team.")

_SURELY_THE_HEADING = 100
_NONE = re.compile(r"[-–—?]+|n/?a|none|no team|tb[ad]|solo|free agent", re.I)
_YES = re.compile("yes|y|x|c|true|1|captain|✓", re.I)
_GONE = re.compile(
    "left|dropped|disqualified|dq|replaced|withdrawn|cancell?ed|waiting|waitlist(ed)?|pending", re.I
)


class Read(NamedTuple):
    entries: list[Entry]
    columns: Sequence[Text] = ()
    """Which were read and which ignored."""
    of_teams: Sequence[Text] = (NO_TEAMS,)
    """The same for an event of teams."""
    team_fault: Text = ""
    shown_name: Text = ""
    answered: tuple[SignUpQuestion, ...] = ()


@dataclass(frozen=True)
class _Columns:
    names: tuple[int, ...]
    rating: int | None
    discord_id: int | None
    team: int | None
    captain: int | None
    answers: dict[SignUpQuestion, tuple[int, ...]]
    """A real name can have two."""
    nicknamed: bool
    """One cell holds the shown name and the real one."""


def weigh(questions: Sequence[SignUpQuestion], row: Row) -> int:
    weight = headings.weigh(row)
    # An answer can say anything, so no row below an exported heading may outweigh it.
    if weight and row.cells[0] == EXPORTED[0] and any(map(answered_label, row.cells)):
        return _SURELY_THE_HEADING
    return weight and weight + len(candidates(row, questions))


def require_names(sheets: Sequence[Sheet], questions: Sequence[SignUpQuestion]) -> None:
    """For a file with no roster's heading. Raises `Refusal` if it has one of questions alone."""
    labels = {folded(each.label) for each in questions}

    def asked(row: Row) -> int:
        return sum(folded(answered_label(cell) or cell) in labels for cell in row.cells)

    if labels and (table := find_table(sheets, asked, [])):
        fault = say("this heading has answers, but no names. Add a column “Name”, which everybody will see.")
        raise Refusal(at_rows([table.heading.number], fault))


def read_table(table: Table, questions: Sequence[SignUpQuestion], notes: list[Text]) -> Read:
    header, cells = as_header(table.heading), table.heading.cells
    assert header is not None
    answers = _answers(header, questions)
    header = header.beside_answers({at for columns in answers.values() for at in columns})
    names, rating = header.name_columns(), header.rating_column()
    rows = table.body(names or [column for _, column in header.found["id"]], notes)
    team, captain = (next(iter(header.columns_called(each)), None) for each in (TEAM, CAPTAIN))
    nicknamed = vekn_lists.is_bots_report(table.heading) and any(
        question.kind == "real-name" and columns == names for question, columns in answers.items()
    )
    found = _Columns(names, rating, header.id_column(rows), team, captain, answers, nicknamed)
    status = next((column for column, heading in enumerate(cells) if heading.lower() == "status"), None)
    if gone := [row.number for row in rows if _GONE.fullmatch(row.cell(status))]:
        notes.append(at_rows(gone, say("not playing by the status column, but read all the same.")))
    in_workbook = table.sheet.title == vekn_lists.PLAYERS_SHEET
    entries = [entry for row in rows if not _is_spare(entry := _entry(row, found), row, in_workbook)]
    columns = _account(cells, found, teams=False)
    return Read(
        entries,
        columns,
        [NO_TEAMS, *columns] if team is None else _account(cells, found, teams=True),
        team_fault(header, entries),
        _shown_name(cells, found) if questions and names else "",
        tuple(answers),
    )


def _answers(header: Header, questions: Sequence[SignUpQuestion]) -> dict[SignUpQuestion, tuple[int, ...]]:
    cells = header.row.cells
    own = [
        at for at, name in enumerate(EXPORTED) if cells[:4] == EXPORTED[:4] and header.row.cell(at) == name
    ]
    found: dict[SignUpQuestion, tuple[int, ...]] = {
        question: (at,) for question, at in answer_columns(header.row, questions, own).items()
    }
    real_name = next((each for each in questions if each.kind == "real-name"), None)
    if real_name and real_name not in found:
        columns = header.name_columns() if vekn_lists.is_bots_report(header.row) else header.first_and_last()
        found |= {real_name: columns} if columns else {}
    return found


def _entry(row: Row, columns: _Columns) -> Entry:
    name = " ".join(map(row.cell, columns.names)).strip()
    answers = {
        question: as_one(*(unguarded(row.cell(each)) for each in at)) if at[1:] else row.with_lines(at[0])
        for question, at in columns.answers.items()
    }
    if columns.nicknamed:
        name, real = vekn_lists.shown_and_real(name)
        answers |= {question: real for question, at in columns.answers.items() if at == columns.names}
    entry = Entry(row.number, name, row.cell(columns.rating), row.cell(columns.discord_id))
    if not entry.discord_id and (mention := MENTION.search(name)):
        entry = Entry(row.number, MENTION.sub("", name), entry.rating, mention[0])
    captain, team = row.cell(columns.captain), clean(unguarded(row.cell(columns.team)))
    return replace(
        entry,
        team="" if _NONE.fullmatch(team) else team,
        captain=bool(_YES.fullmatch(captain) or (name and folded(captain) == folded(name))),
        answers=tuple((question, cell) for question, cell in answers.items() if cell),
    )


def _is_spare(entry: Entry, row: Row, in_workbook: bool) -> bool:
    """A template numbers its rows before anybody is in them, and Archon's formulas fill their other cells."""
    if entry.name or entry.discord_id:
        return False
    if in_workbook:
        return not any(cell.strip("0") for _, cell in entry.answers)
    return not entry.rating.strip("0") and bool(re.fullmatch(r"\d+\.?( 0)*", " ".join(row.filled)))


def _named(cells: Sequence[str], columns: Sequence[int]) -> Text:
    return listed(excerpt(cells[at]) for at in columns)


def _account(cells: Sequence[str], found: _Columns, *, teams: bool) -> list[Text]:
    used: list[Text] = [say("names from {column}", column=_named(cells, found.names))] if found.names else []
    if found.rating is not None:
        used.append(say("ratings from {column}", column=excerpt(cells[found.rating])))
    if found.discord_id is not None:
        used.append(say("Discord ids from {column}", column=excerpt(cells[found.discord_id])))
    if teams and found.team is not None:
        used.append(say("teams from {column}", column=excerpt(cells[found.team])))
    used += [
        say("“{question}” from {column}", question=question.label, column=_named(cells, columns))
        for question, columns in found.answers.items()
    ]
    read = {*found.names, found.rating, found.discord_id, *((found.team, found.captain) if teams else ())}
    read |= {at for columns in found.answers.values() for at in columns}
    others = [excerpt(heading) for column, heading in enumerate(cells) if heading and column not in read]
    ignored = [say("Ignored {columns}.", columns=some(others, 5))] if others else []
    return [say("Read {columns}.", columns=listed(used)), *ignored]


def _shown_name(cells: Sequence[str], found: _Columns) -> Text:
    shown = say("Everybody will see the names from {column}.", column=_named(cells, found.names))
    private = [
        stock(question.label)
        for question, columns in found.answers.items()
        if question.seen_by != "public" and set(columns) & set(found.names)
    ]
    if not private:
        return shown
    if found.nicknamed:
        return sentences(
            shown, say("A real name stays private only where it is in brackets after a nickname.")
        )
    return sentences(
        shown,
        say("That makes “{question}” public.", question=private[0]),
        say("To keep it private, add a column “Nickname” with the names to show, and import again."),
    )


def team_fault(header: Header, entries: Sequence[Entry]) -> Text:
    found = header.columns_called(TEAM)
    if found[1:]:
        return at_rows(
            [header.row.number], say("several columns could be the team. Keep one, called “Team”.")
        )
    if set(found) & set(header.name_columns()):
        return say(
            "This lists teams, but not their members. Write one member on each row, under “Name” and “Team”."
        )
    if long := [entry for entry in entries if len(entry.team) > MAX_NAME]:
        fault = say("the team {name} is longer than {n} characters.", name=excerpt(long[0].team), n=MAX_NAME)
        return at_rows((entry.row for entry in long), fault)
    return ""
