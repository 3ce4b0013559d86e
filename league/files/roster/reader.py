"""A list of players from pasted text, CSV, TSV or xlsx. The content tells which."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import partial

from engine.errors import Refusal
from engine.limits import MAX_ENTRANTS, MAX_NAME
from engine.messages import Text, joined, say, sentences
from engine.questions import SignUpQuestion
from league.files.reading.cells import UNRATED, check_name, identity, read_rating, shortened, unguarded
from league.files.reading.headings import as_header
from league.files.reading.rows import MAX_ROWS, Remarks, at_rows, excerpt
from league.files.reading.sheets import Sheet, open_sheets
from league.files.reading.tables import LONGEST_LINE, find_table, only_sheet, without_footer
from league.files.roster import vekn_lists
from league.files.roster.answer_cells import read_cell
from league.files.roster.lines import MENTION, Entry, read_lines
from league.files.roster.table import Read, read_table, require_names, team_fault, weigh

_LONGEST_NAME = 3 * MAX_NAME
"""Past this a cell is prose, and is not shortened."""
_PROBLEMS_SHOWN = 5
_SPREADSHEET_DIGITS = 15
_LINES_OF_AN_ANSWER = 4
"""How many times as many lines a file may have, if its cells can hold lists."""


@dataclass(frozen=True)
class Listed:
    name: str
    """A mention with no name beside it is called "User" and its id."""
    rating: int | None
    discord_id: int | None
    team: str = field(default="", repr=False)
    captain: bool = field(default=False, repr=False)
    answers: tuple[tuple[int, str], ...] = field(default=(), repr=False)
    """Each with the key of its question."""
    row: int = field(default=0, repr=False, compare=False)


@dataclass(frozen=True)
class Roster:
    players: tuple[Listed, ...]
    notes: tuple[Text, ...]
    """Remarks for the preview, the weightiest first."""
    columns: Text = ""
    """The note that only says which columns were read."""
    team_notes: tuple[Text, ...] = ()
    """In place of `notes`, for an event of teams."""
    team_fault: Text = ""
    """Why such an event cannot take it."""
    remarks: int = 0
    """How many of the notes come before those on the columns."""
    shown_name: Text = ""
    """In an event with questions: which column becomes public."""
    answered: tuple[SignUpQuestion, ...] = ()
    """The questions that have a column."""

    def check_teams(self) -> None:
        if self.team_fault:
            raise Refusal(self.team_fault)

    @property
    def warnings(self) -> list[Text]:
        return [note for note in self.notes if note != self.columns]


def read_roster(data: bytes, questions: Sequence[SignUpQuestion] = ()) -> Roster:
    """Raises `Refusal`, naming the rows, if anything is wrong or ambiguous."""
    notes: list[Text] = []
    long = [each for each in questions if each.is_long]
    sheets = open_sheets(data, notes, MAX_ROWS * (_LINES_OF_AN_ANSWER if long else 1))
    # A quotation mark is doubled in a cell.
    _check_text(sheets[0], LONGEST_LINE + sum(2 * each.limit for each in long))
    table = vekn_lists.without_heading(sheets, notes) or find_table(
        sheets, partial(weigh, questions), notes, vekn_lists.PLAYERS_SHEET
    )
    if table is None:
        require_names(sheets, questions)
        rows = without_footer(list(only_sheet(sheets, notes).unsplit()), notes)
        found = Read(read_lines(rows, notes, headed=False))
    elif table.is_list:
        headed, header = not re.search(r"s\W*$|:$", table.heading.cells[0], re.I), as_header(table.heading)
        entries = read_lines(table.body((), notes), notes, headed=headed)
        found = Read(entries, team_fault=team_fault(header, entries) if header else "")
    else:
        found = read_table(table, questions, notes)
    if not found.entries:
        raise Refusal("There are no players in this list. Write one name on each line.")
    if (n := len(found.entries)) > MAX_ENTRANTS:
        raise Refusal("The list has {n:,} players; the limit is {most:,}.", n=n, most=MAX_ENTRANTS)
    return Roster(
        players=_checked(found.entries, found.answered, notes),
        notes=(*notes, *found.columns),
        columns=next(iter(found.columns), ""),
        team_notes=(*notes, *found.of_teams),
        team_fault=found.team_fault,
        remarks=len(notes),
        shown_name=found.shown_name,
        answered=found.answered,
    )


def _check_text(sheet: Sheet, longest: int) -> None:
    if re.match(r'\s*(\{\s*"|\[\s*[{"])', sheet.text):
        raise Refusal("This is JSON, not a roster. Use a list of names, CSV or xlsx.")
    if sheet.text.startswith("012 ") and re.search(r"^001 [ \d]{3}\d .{75}", sheet.text, re.M):
        raise Refusal("This is a TRF report, not a roster. To bring back an event, import its event.json.")
    for number, line in enumerate(sheet.text.split("\n"), 1):
        if len(line) > longest:
            fault = say("Row {row} is longer than {most:,} characters.", row=number, most=longest)
            raise Refusal(sentences(fault, say("Write one player on each line.")))


def _checked(
    entries: Sequence[Entry], questions: Sequence[SignUpQuestion], notes: list[Text]
) -> tuple[Listed, ...]:
    problems: list[Text] = []
    remarks = Remarks()
    players: list[Listed] = []
    for entry in entries:
        said: list[Text] = []
        try:
            discord_id = _discord_id(unguarded(entry.discord_id), said)
            name = _name(unguarded(entry.name), discord_id, said)
            rating = read_rating(unguarded(entry.rating), said)
            given = _answers(entry, name, said)
            player = Listed(name, rating, discord_id, entry.team, entry.captain, given, entry.row)
            players.append(player)
        except Refusal as problem:
            problems.append(at_rows([entry.row], problem.message))
        remarks.add(entry.row, said)
    for rows, same in _sharing(players, lambda player: player.discord_id):
        fault = say("the Discord id {id} is listed more than once. Keep one.", id=str(same[0].discord_id))
        problems.append(at_rows(rows, fault))
    for question in (each for each in questions if each.kind == "vekn-id"):
        for rows, _ in _sharing(players, partial(_answer_to, question)):
            problems.append(at_rows(rows, say("these have the same VEKN id. Mend it, or keep one.")))
    for rows, same in _sharing(players, lambda player: identity(player.name)):
        shown = excerpt(same[0].name)
        if any(player.discord_id is None for player in same):
            problems.append(at_rows(rows, say("{name} is a duplicate. Remove or rename one.", name=shown)))
        elif len(notes) < 10:
            notes.append(at_rows(rows, say("different Discord users share the name {name}.", name=shown)))
    if problems:
        hidden = len(problems) - _PROBLEMS_SHOWN
        more = say("And {n:,} more to mend.", n=hidden) if hidden > 0 else ""
        raise Refusal(joined("\n", *problems[:_PROBLEMS_SHOWN], more))
    notes += remarks.notes()
    return tuple(players)


def _answers(entry: Entry, name: str, remarks: list[Text]) -> tuple[tuple[int, str], ...]:
    try:
        read = [(question.key, read_cell(question, cell, remarks)) for question, cell in entry.answers]
    except Refusal as problem:
        # Below a cell of several lines, an editor and a spreadsheet number the rows differently.
        raise Refusal("for {name}, {fault}", name=excerpt(name), fault=problem.message) from None
    return tuple((key, text) for key, text in read if text)


def _answer_to(question: SignUpQuestion, player: Listed) -> str | None:
    return dict(player.answers).get(question.key)


def _sharing(
    players: Sequence[Listed], key: Callable[[Listed], Hashable]
) -> list[tuple[list[int], list[Listed]]]:
    groups: dict[Hashable, tuple[list[int], list[Listed]]] = defaultdict(lambda: ([], []))
    for player in players:
        rows, same = groups[key(player)]
        rows.append(player.row)
        same.append(player)
    return [(rows, same) for value, (rows, same) in groups.items() if value is not None and len(same) > 1]


def placeholder(discord_id: int) -> str:
    """The name of someone who was listed by their id alone."""
    return f"User {discord_id}"


def _name(name: str, discord_id: int | None, remarks: list[Text]) -> str:
    if not name.strip("\u200c\u200d "):
        if discord_id is None:
            raise Refusal("there is no name. Add one, or remove the row.")
        remarks.append(say("only a Discord id was given, so it stands in for the name."))
        return placeholder(discord_id)
    check_name(name)
    if len(name) > _LONGEST_NAME:
        raise Refusal("{name} is too long to be a name. Shorten it, or remove the row.", name=excerpt(name))
    if len(name) > MAX_NAME:
        remarks.append(say("the name was shortened to {n} characters.", n=MAX_NAME))
    return shortened(name)


def _discord_id(cell: str, remarks: list[Text]) -> int | None:
    if not cell or re.fullmatch(UNRATED, cell, re.I):
        return None
    mention = MENTION.fullmatch(cell)
    bare = re.fullmatch(r"[0-9]{17,20}", cell)
    padded = bare and not int(cell[_SPREADSHEET_DIGITS:])
    if padded or re.fullmatch(r"\d[.,]?\d*E\+?\d+|\d{16,}[.,]0+", cell, re.I):
        fault = say("a spreadsheet seems to have rounded the Discord id to {id}.", id=cell[:24])
        advice = say("Enter it again in the form <@id>, or in a column formatted as text.")
        raise Refusal(sentences(fault, advice))
    if (mention or bare) and 0 < (number := int(mention[1] if mention else cell)) < 2**63:
        return number
    if re.search(r"\d{12}|<@", cell) or not re.search(r"[^\W\d]", cell):
        typed = excerpt(cell)
        raise Refusal("{cell} is not a Discord id, which has 17 to 19 digits. Mend or empty it.", cell=typed)
    remarks.append(say("a Discord username is not an id, so link the account later."))
    return None
