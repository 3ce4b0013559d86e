"""A Swiss field as a table of name, rating, score, colours and opponents."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace

from engine.errors import Refusal
from engine.formats.swiss.crosstable import Player
from engine.limits import MAX_FIELD, MAX_RATING, MAX_ROUNDS
from engine.messages import Text, listed, plural, say, sentences
from engine.points import read_points
from league.files.sheets import Row, at_rows, excerpt, split_lines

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
_HEADER_WITHIN = 20
_MARKDOWN = re.compile(r"```\w*\s*|\|[ |:-]+")
_TOTALS = re.compile(r"(?:(?:grand )?totals?|sum|average):?", re.IGNORECASE)
_NOTHING = re.compile(r"|[-–—]|n/?a|none|null|unr\.?|unrated", re.IGNORECASE)


def read_field(text: str, notes: list[Text]) -> tuple[list[Player], list[str]]:
    """The players in seeding order, and the names that their ids index. Raises `Refusal`, naming the row."""
    header, rows = _table(["" if _MARKDOWN.fullmatch(line) else line for line in text.split("\n")])
    columns = _columns(header)
    colours = columns.get("colours")
    opponents = [column for column, heading in enumerate(header.cells) if _key(heading) == "opponents"]
    if ignored := _unknown(header):
        named = listed(map(excerpt, ignored[:8]))
        note = plural("Ignored the column {x}.", "Ignored the columns {x}.", len(ignored), x=named)
        risk = "" if opponents else say("None is headed “opponents”, so there may be rematches.")
        notes.append(sentences(note, risk))
    if rows and _TOTALS.fullmatch(rows[-1].cell(columns["name"])) and not rows[-1].cell(colours):
        rows.pop()
    if len(rows) > MAX_FIELD:
        raise Refusal("The file has {n:,} players; the limit is {most:,}.", n=len(rows), most=MAX_FIELD)
    names = [row.cell(columns["name"]) for row in rows]
    ids: dict[str, int] = {}
    for index, (row, name) in enumerate(zip(rows, names, strict=True)):
        if not name:
            raise Refusal("Row {row}: there is no name. Add one, or remove the row.", row=row.number)
        if (first := ids.setdefault(name.casefold(), index)) != index:
            twice = say("{name} is also in row {row}.", name=excerpt(name), row=rows[first].number)
            raise Refusal(at_rows([row.number], twice))
    begun = any(row.cell(colours).strip("-") for row in rows)
    players = []
    for index, row in enumerate(rows):
        cells = {key: row.cell(columns.get(key)) for key in _HEADINGS}
        try:
            players.append(_player(index, cells, list(map(row.cell, opponents)), ids, begun))
        except Refusal as fault:
            raise Refusal(at_rows([row.number], fault.message)) from None
    # It is enough for one of two opponents to name the other.
    for player in players:
        for other, times in player.met.items():
            players[other].met[player.id] = max(times, players[other].met[player.id])
    # A shorter history is that of a late entry.
    rounds = max((len(player.colours) for player in players), default=0)
    players = [replace(player, colours=player.colours.rjust(rounds, "x")) for player in players]
    return sorted(players, key=lambda p: (p.rating is None, -(p.rating or 0))), names


def _table(lines: list[str]) -> tuple[Row, list[Row]]:
    """The header, and the rows under it."""
    found: list[tuple[dict[str, int], Row, int, str]] = []
    filled = [index for index, line in enumerate(lines) if line.strip(" \t;,")]
    for index in filled[:_HEADER_WITHIN]:
        for delimiter in ",;\t|":
            with suppress(Refusal):
                found += [(_columns(r), r, index, delimiter) for r in split_lines([lines[index]], delimiter)]
    if not any(columns for columns, *_ in found):
        raise Refusal("This is neither a TRF nor a CSV with the header name,rating,score,colours,opponents.")
    columns, header, index, delimiter = max(found, key=lambda each: len(each[0]))
    first_round = columns.keys() == {"name", "rating"} and not _unknown(header)
    if not first_round and (missing := [key for key in _NEEDED if key not in columns]):
        raise Refusal("Row {n}: the header has no column {key}.", n=index + 1, key=listed(missing, "or"))
    for column, heading in enumerate(header.cells):
        if (key := _key(heading)) not in ("", "opponents") and columns[key] != column:
            raise Refusal("Row {row}: there are two columns for {key}. Remove one.", row=index + 1, key=key)
    rows = [row for row in split_lines(lines, delimiter, index + 1) if row.cells != header.cells]
    for at, row in enumerate(rows):
        last = len(header.cells) - 1
        if len(row.cells) > len(header.cells) and columns.get("opponents") == last:
            rows[at] = Row(row.number, (*row.cells[:last], ";".join(row.cells[last:])))
        elif len(row.cells) > len(header.cells):
            fault = say("Row {row}: there are more cells than the header has columns.", row=row.number)
            advice = say("Put quotation marks round a cell that holds {mark}.", mark=repr(delimiter))
            raise Refusal(sentences(fault, advice))
    return header, rows


def _key(heading: str) -> str:
    word = re.sub(r"\(.*?\)|[\W_]", "", heading[:60].lower())
    if _OPPONENTS.fullmatch(word):
        return "opponents"
    return next((key for key, words in _HEADINGS.items() if word in words), "")


def _unknown(header: Row) -> list[str]:
    return [heading for heading in header.cells if heading and not _key(heading)]


def _columns(row: Row) -> dict[str, int]:
    return {key: column for column, heading in enumerate(row.cells) if (key := _key(heading))}


def _player(
    index: int, cells: dict[str, str], opponents: list[str], ids: dict[str, int], begun: bool
) -> Player:
    given = {key: "" if _NOTHING.fullmatch(cell) else cell for key, cell in cells.items()}
    colours = re.sub(r"[ ,;]", "", given["colours"]).upper().replace("X", "x").replace("-", "x")
    if not re.fullmatch(r"[WBx]*", colours) or len(colours) > MAX_ROUNDS:
        typed = excerpt(given["colours"])
        fault = say("the colours {x} must be W, B or x (no game) for each round, such as WBxW.", x=typed)
        raise Refusal(sentences(fault, say("There can be {n} rounds at most.", n=MAX_ROUNDS)))
    # Otherwise a note under the table would be paired.
    if begun and not given["score"]:
        raise Refusal("there is no score. Write 0 if that is meant.")
    named = (cell for cell in opponents if cell.casefold() in ids or not _NOTHING.fullmatch(cell))
    met = Counter(other for cell in named for other in _opponents(cell, ids))
    if index in met:
        raise Refusal("{cell} is listed as their own opponent.", cell=excerpt(cells["name"]))
    try:
        score = read_points(given["score"] or "0")
    except Refusal as fault:
        raise Refusal("the score cannot be read. {why}", why=fault.message) from None
    rating = _whole(given["rating"], say("the rating"), MAX_RATING)
    byes = _whole(given["byes"], say("the byes"), MAX_ROUNDS)
    return Player(index, rating or None, score, colours, met, byes)


def _whole(cell: str, what: Text, most: int) -> int:
    """Spreadsheets add a thousands mark or a zero fraction."""
    found = re.fullmatch(r"\+?([1-9][,.' ’][0-9]{3}|[0-9]{1,6})(?:[.,]0{1,2})?", cell or "0")
    if not found or (whole := int(re.sub(r"\D", "", found[1]))) > most:
        fault = say("{what} {x} is not a whole number from 0 to {n}.", what=what, x=excerpt(cell), n=most)
        raise Refusal(sentences(fault, say("Mend or empty it.")))
    return whole


def _opponents(cell: str, ids: dict[str, int], separators: tuple[str, ...] = (";|", ",/", " ")) -> list[int]:
    """Names may hold commas and spaces, so those part a list only where it is not a name as it stands."""
    name = cell.strip().casefold()
    if name in ids:
        return [ids[name]]
    if name in ("", "-", "x", "bye"):
        return []
    if separators:
        parts = re.split(f"[{separators[0]}]", cell)
        if len(separators) > 1 or all(part.casefold() in ids for part in name.split()):
            return [other for part in parts for other in _opponents(part, ids, separators[1:])]
    fault = say("the opponent {name} is not in the name column.", name=excerpt(cell.strip()))
    advice = say("Part names with semicolons, and leave out those who have withdrawn.")
    raise Refusal(sentences(fault, advice))
