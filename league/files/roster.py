"""A list of players from pasted text, CSV, TSV or xlsx. The content tells which."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, replace

from engine.errors import Refusal
from engine.limits import MAX_ENTRANTS, MAX_NAME
from engine.messages import Text, joined, listed, say, sentences, some
from engine.text import clean, folded
from league.files.cells import UNRATED, as_typed, check_name, identity, read_rating, shortened
from league.files.headings import CAPTAIN, TEAM, Header, as_header, weigh
from league.files.roster_lines import MENTION, Entry, read_lines
from league.files.rows import at_rows, excerpt
from league.files.sheets import Sheet, open_sheets
from league.files.tables import LONGEST_LINE, Table, find_table, only_sheet, without_footer

_LONGEST_NAME = 3 * MAX_NAME
"""Past this a cell is prose, and is not shortened."""
_PROBLEMS_SHOWN = 5
_SPREADSHEET_DIGITS = 15
_NO_TEAMS = say("There is no column “Team”, so nobody has a team.")
_NONE = re.compile(r"[-–—?]+|n/?a|none|no team|tb[ad]|solo|free agent", re.I)
_YES = re.compile("yes|y|x|c|true|1|captain|✓", re.I)
_GONE = re.compile("left|dropped|disqualified|replaced|withdrawn|cancell?ed|waiting|waitlist(ed)?", re.I)


@dataclass(frozen=True)
class Listed:
    name: str
    """A mention with no name beside it is called "User" and its id."""
    rating: int | None
    discord_id: int | None
    team: str = field(default="", repr=False)
    captain: bool = field(default=False, repr=False)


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

    def check_teams(self) -> None:
        if self.team_fault:
            raise Refusal(self.team_fault)

    @property
    def warnings(self) -> list[Text]:
        return [note for note in self.notes if note != self.columns]


def read_roster(data: bytes) -> Roster:
    """Raises `Refusal`, naming the rows, if anything is wrong or ambiguous."""
    notes: list[Text] = []
    columns: list[Text] = []
    of_teams: list[Text] = [_NO_TEAMS]
    fault: Text = ""
    sheets = open_sheets(data, notes)
    _check_text(sheets[0])
    table = find_table(sheets, weigh, notes)
    if table is None:
        rows = without_footer(list(only_sheet(sheets, notes).unsplit()), notes)
        entries = read_lines(rows, notes, headed=False)
    elif table.is_list:
        headed = not re.search(r"s\W*$|:$", table.heading.cells[0], re.I)
        entries = read_lines(table.body((), notes), notes, headed=headed)
    else:
        entries, columns, of_teams = _from_table(table, notes)
    if table and (header := as_header(table.heading)):
        fault = _team_fault(header, entries)
    if not entries:
        raise Refusal("There are no players in this list. Write one name on each line.")
    if len(entries) > MAX_ENTRANTS:
        raise Refusal("The list has {n:,} players; the limit is {most:,}.", n=len(entries), most=MAX_ENTRANTS)
    return Roster(
        _checked(entries, notes), (*notes, *columns), next(iter(columns), ""), (*notes, *of_teams), fault
    )


def _team_fault(header: Header, entries: Sequence[Entry]) -> Text:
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


def _check_text(sheet: Sheet) -> None:
    if re.match(r'\s*(\{\s*"|\[\s*[{"])', sheet.text):
        raise Refusal("This is JSON, not a roster. Use a list of names, CSV or xlsx.")
    if sheet.text.startswith("012 ") and re.search(r"^001 [ \d]{3}\d .{75}", sheet.text, re.M):
        raise Refusal("This is a TRF report, not a roster. To bring back an event, import its event.json.")
    for number, line in enumerate(sheet.text.split("\n"), 1):
        if len(line) > LONGEST_LINE:
            fault = say("Row {row} is longer than {most:,} characters.", row=number, most=LONGEST_LINE)
            raise Refusal(sentences(fault, say("Write one player on each line.")))


def _from_table(table: Table, notes: list[Text]) -> tuple[list[Entry], list[Text], list[Text]]:
    """With the notes on the columns that were read and ignored: for any event, and for one of teams."""
    header, headings = as_header(table.heading), table.heading.cells
    assert header is not None
    names, rating = header.name_columns(), header.rating_column()
    rows = table.body(names or [column for _, column in header.found["id"]], notes)
    discord_id = header.id_column(rows)
    used: list[Text] = (
        [say("names from {column}", column=listed(excerpt(headings[at]) for at in names))] if names else []
    )
    if rating is not None:
        used.append(say("ratings from {column}", column=excerpt(headings[rating])))
    if discord_id is not None:
        used.append(say("Discord ids from {column}", column=excerpt(headings[discord_id])))
    columns = _columns(headings, used, read := (*names, rating, discord_id))
    team, captain = (next(iter(header.columns_called(each)), None) for each in (TEAM, CAPTAIN))
    of_teams = [_NO_TEAMS, *columns]
    if team is not None:
        used = [*used, say("teams from {column}", column=excerpt(headings[team]))]
        of_teams = _columns(headings, used, (*read, team, captain))
    status = next((column for column, heading in enumerate(headings) if heading.lower() == "status"), None)
    if gone := [row.number for row in rows if _GONE.fullmatch(row.cell(status))]:
        notes.append(at_rows(gone, say("not playing by the status column, but read all the same.")))
    entries = []
    for row in rows:
        name = " ".join(row.cell(column) for column in names).strip()
        entry = Entry(row.number, name, row.cell(rating), row.cell(discord_id))
        if not entry.discord_id and (mention := MENTION.search(name)):
            entry = Entry(row.number, MENTION.sub("", name), entry.rating, mention[0])
        marked = bool(_YES.fullmatch(row.cell(captain))) or bool(
            name and folded(row.cell(captain)) == folded(name)
        )
        entry = replace(
            entry,
            team="" if _NONE.fullmatch(called := clean(as_typed(row.cell(team)))) else called,
            captain=marked,
        )
        # A template numbers its rows before anybody is in them.
        serial = re.fullmatch(r"\d+\.?( 0)*", " ".join(row.filled))
        if name or entry.discord_id or entry.rating.strip("0") or not serial:
            entries.append(entry)
    return entries, columns, of_teams


def _columns(headings: Sequence[str], used: list[Text], read: Sequence[int | None]) -> list[Text]:
    others = [excerpt(heading) for column, heading in enumerate(headings) if heading and column not in read]
    ignored = [say("Ignored {columns}.", columns=some(others, 5))] if others else []
    return [say("Read {columns}.", columns=listed(used)), *ignored]


def _checked(entries: Sequence[Entry], notes: list[Text]) -> tuple[Listed, ...]:
    problems: list[Text] = []
    remarks: dict[Text, list[int]] = defaultdict(list)
    players: list[tuple[int, Listed]] = []
    for entry in entries:
        said: list[Text] = []
        try:
            discord_id = _discord_id(as_typed(entry.discord_id), said)
            name = _name(as_typed(entry.name), discord_id, said)
            rating = read_rating(as_typed(entry.rating), said)
            players.append((entry.row, Listed(name, rating, discord_id, entry.team, entry.captain)))
        except Refusal as problem:
            problems.append(at_rows([entry.row], problem.message))
        for remark in said:
            remarks[remark].append(entry.row)
    for rows, same in _sharing(players, lambda player: player.discord_id):
        fault = say("the Discord id {id} is listed more than once. Keep one.", id=str(same[0].discord_id))
        problems.append(at_rows(rows, fault))
    for rows, same in _sharing(players, lambda player: identity(player.name)):
        name = excerpt(same[0].name)
        if any(player.discord_id is None for player in same):
            problems.append(at_rows(rows, say("{name} is a duplicate. Remove or rename one.", name=name)))
        elif len(notes) < 10:
            notes.append(at_rows(rows, say("different Discord users share the name {name}.", name=name)))
    if problems:
        hidden = len(problems) - _PROBLEMS_SHOWN
        more = say("And {n:,} more to mend.", n=hidden) if hidden > 0 else ""
        raise Refusal(joined("\n", *problems[:_PROBLEMS_SHOWN], more))
    notes += [at_rows(rows, remark) for remark, rows in remarks.items()]
    return tuple(player for _, player in players)


def _sharing(
    players: Sequence[tuple[int, Listed]], key: Callable[[Listed], Hashable]
) -> list[tuple[list[int], list[Listed]]]:
    groups: dict[Hashable, tuple[list[int], list[Listed]]] = defaultdict(lambda: ([], []))
    for row, player in players:
        rows, same = groups[key(player)]
        rows.append(row)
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
