"""A Swiss field as a table of name, rating, score, colours and opponents."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from engine.errors import Refusal
from engine.formats.swiss.wallchart import Player
from engine.limits import MAX_FIELD, MAX_ROUNDS
from engine.messages import Text, listed, plural, say, sentences
from engine.points import read_points
from league.files.reading.cells import UNRATED, check_name, identity, read_rating, unguarded
from league.files.reading.headings import as_header
from league.files.reading.rows import Remarks, Row, at_rows, excerpt
from league.files.reading.sheets import Sheet
from league.files.reading.tables import find_table

_HEADINGS = {
    "name": ("name", "player", "playername"),
    "rating": ("rating", "elo", "rtg"),
    "score": ("score", "points", "pts"),
    "colours": ("colours", "colors", "colour", "color"),
    "byes": ("byes", "bye"),
}
_OPPONENTS = re.compile(
    r"(?:previous|past|earlier|(?:r|rd|round)?\d+)?(?:opponents?|opps?|(?:played)?against|met|vs)"
    r"(?:played|met|sofar|(?:r|rd|round)?\d+)?"
)
"""There may be a column for each round."""
_NEEDED = ("name", "rating", "score", "colours")
_NOTHING = re.compile(f"|{UNRATED}", re.IGNORECASE)

Columns = dict[str, list[int]]
"""By key. A name may have two, and the opponents one for each round."""


def read_field(sheets: Sequence[Sheet], notes: list[Text]) -> tuple[list[Player], list[str]]:
    """The players in seeding order, and the names that their ids index. Raises `Refusal`, naming the row."""
    # A sheet with the results goes before one that only lists the players.
    table = find_table(sheets, _weigh_results, notes) or find_table(sheets, _weigh, notes)
    if table is None:
        raise Refusal("This is neither a TRF nor a CSV with the header name,rating,score,colours,opponents.")
    columns = _checked_columns(table.heading, notes)
    rows = table.body(columns["name"], notes, open_ended=len(table.heading.cells) - 1 in columns["opponents"])
    if len(rows) > MAX_FIELD:
        raise Refusal("The file has {n:,} players; the limit is {most:,}.", n=len(rows), most=MAX_FIELD)
    given = [
        {key: " ".join(unguarded(row.cell(at)) for at in columns[key]).strip() for key in _HEADINGS}
        for row in rows
    ]
    names = [cells["name"] for cells in given]
    ids: dict[str, int] = {}
    for index, (row, name) in enumerate(zip(rows, names, strict=True)):
        if not name:
            raise Refusal("Row {row}: there is no name. Add one, or remove the row.", row=row.number)
        if (first := ids.setdefault(identity(name), index)) != index:
            twice = say("{name} is also in row {row}.", name=excerpt(name), row=rows[first].number)
            raise Refusal(at_rows([row.number], twice))
    begun = any(cells["colours"].strip("-") for cells in given)
    players = []
    remarks = Remarks()
    for index, (row, cells) in enumerate(zip(rows, given, strict=True)):
        said: list[Text] = []
        try:
            opponents = [unguarded(row.cell(column)) for column in columns["opponents"]]
            players.append(_player(index, cells, opponents, ids, begun, said))
        except Refusal as fault:
            raise Refusal(at_rows([row.number], fault.message)) from None
        remarks.add(row.number, said)
    notes += remarks.notes()
    # It is enough for one of two opponents to name the other.
    for player in players:
        for other, times in player.met.items():
            players[other].met[player.id] = max(times, players[other].met[player.id])
    # A shorter history is that of a late entry.
    rounds = max((len(player.colours) for player in players), default=0)
    players = [replace(player, colours=player.colours.rjust(rounds, "x")) for player in players]
    return sorted(players, key=lambda p: (p.rating is None, -(p.rating or 0))), names


def _checked_columns(heading: Row, notes: list[Text]) -> Columns:
    columns, n = _columns(heading), heading.number
    used = {column for each in columns.values() for column in each}
    ignored = [cell for column, cell in enumerate(heading.cells) if cell and column not in used]
    # An unknown column could be the score under another name.
    first_round = "name" in columns and columns.keys() <= {"name", "rating"} and not ignored
    if not first_round and (missing := [key for key in _NEEDED if key not in columns]):
        raise Refusal("Row {n}: the header has no column {key}.", n=n, key=listed(missing, "or"))
    for key, times in Counter(map(_key, heading.cells)).items():
        if key in _HEADINGS and times > 1:
            raise Refusal("Row {row}: there are two columns for {key}. Remove one.", row=n, key=key)
    if ignored:
        named = listed(map(excerpt, ignored[:8]))
        note = plural("Ignored the column {x}.", "Ignored the columns {x}.", len(ignored), x=named)
        risk = "" if columns["opponents"] else say("None is headed “opponents”, so there may be rematches.")
        notes.append(sentences(note, risk))
    return columns


def _weigh(row: Row) -> int:
    header = as_header(row)
    shared = {"rating" if role == "rating" else "name" for role in header.found} if header else set()
    return len(shared.union(map(_key, row.cells[:500])) - {""})


def _weigh_results(row: Row) -> int:
    return _weigh(row) if {"score", "colours"} <= set(map(_key, row.cells[:500])) else 0


def _key(heading: str) -> str:
    word = re.sub(r"\(.*?\)|[\W_]", "", heading[:60].lower())
    if _OPPONENTS.fullmatch(word):
        return "opponents"
    return next((key for key, words in _HEADINGS.items() if word in words), "")


def _columns(row: Row) -> Columns:
    """Without a plain heading for the name or the rating, those of a roster will do."""
    columns: Columns = defaultdict(list)
    for column, heading in enumerate(row.cells):
        if key := _key(heading):
            columns[key].append(column)
    if header := as_header(row):
        if "name" not in columns and (names := header.name_columns()):
            columns["name"] = list(names)
        if "rating" not in columns and (rating := header.rating_column()) is not None:
            columns["rating"] = [rating]
    return columns


def _player(
    index: int,
    cells: dict[str, str],
    opponents: list[str],
    ids: dict[str, int],
    begun: bool,
    said: list[Text],
) -> Player:
    check_name(cells["name"])
    given = {key: "" if _NOTHING.fullmatch(cell) else cell for key, cell in cells.items()}
    colours = re.sub(r"[ ,;]", "", given["colours"]).upper().replace("X", "x").replace("-", "x")
    if not re.fullmatch(r"[WBx]*", colours) or len(colours) > MAX_ROUNDS:
        typed = excerpt(given["colours"])
        fault = say("the colours {x} must be W, B or x (no game) for each round, such as WBxW.", x=typed)
        raise Refusal(sentences(fault, say("There can be {n} rounds at most.", n=MAX_ROUNDS)))
    # Otherwise a note under the table would be paired.
    if begun and not given["score"]:
        raise Refusal("there is no score. Write 0 if that is meant.")
    named = (cell for cell in opponents if identity(cell) in ids or not _NOTHING.fullmatch(cell))
    met = Counter(other for cell in named for other in _opponents(cell, ids))
    if index in met:
        raise Refusal("{cell} is listed as their own opponent.", cell=excerpt(cells["name"]))
    try:
        score = read_points(given["score"] or "0")
    except Refusal as fault:
        raise Refusal("the score cannot be read. {why}", why=fault.message) from None
    if not (byes := re.fullmatch(r"\+?([0-9]{1,3})(?:[.,]0+)?", given["byes"] or "0")):
        raise Refusal("the byes {x} are not a whole number. Mend or empty it.", x=excerpt(given["byes"]))
    return Player(index, read_rating(given["rating"], said) or None, score, colours, met, int(byes[1]))


def _opponents(cell: str, ids: dict[str, int], separators: tuple[str, ...] = (";|", ",/", " ")) -> list[int]:
    """Names may hold commas and spaces, so those part a list only where it is not a name as it stands."""
    name = identity(cell.strip())
    if name in ids:
        return [ids[name]]
    if name in ("", "-", "x", "bye"):
        return []
    if separators:
        parts = re.split(f"[{separators[0]}]", cell)
        if len(separators) > 1 or all(part in ids for part in name.split()):
            return [other for part in parts for other in _opponents(part, ids, separators[1:])]
    fault = say("the opponent {name} is not in the name column.", name=excerpt(cell.strip()))
    advice = say("Part names with semicolons, and leave out those who have withdrawn.")
    raise Refusal(sentences(fault, advice))
