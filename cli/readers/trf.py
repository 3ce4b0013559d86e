"""Reading a FIDE Tournament Report File (TRF) as a Swiss group. Entrants go by their start numbers."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from cli.readers.trf_scoring import PRICE_RECORDS, Prices, Scoring, Total, read_prices, scoring_of
from cli.readers.trf_system import Declared
from engine.errors import Refusal
from engine.limits import MAX_FIELD, MAX_ROUNDS
from engine.messages import Text, plural, say, some
from engine.model import Entrant, Group, Kind, Match, Result
from engine.points import Points, read_points
from engine.text import clean
from league.files.reading.rows import at_line, excerpt

_FIRST_ROUND = 89
_ROUND = re.compile(r"  ([ 0-9]{3}[0-9]| {4}) ([wb\- ]) (.)", re.IGNORECASE)
# Lichess writes Z for a game in progress.
_GAME_MARKS = dict(zip("1W=D½0L+-?X Z*", "11===00+-?????", strict=True))
_LONE_MARKS = dict(zip("UF+1WH=D½Z-0LA ", "UFFFFHHHHZZZZZ ", strict=True))
_KINDS: dict[str, Kind] = {"U": "bye", "F": "bye", "H": "half-bye", "Z": "absent"}
_PLACES = {"10": (1, 2), "01": (2, 1), "==": (1, 1), "00": (2, 2), "+-": (1, 0), "-+": (0, 1), "--": (0, 0)}
_PLAYER_LIKE = re.compile(r"\d\.\d +\d+ +\d+ [wb] [10=+-]|^(\S{1,4} +)?\d+ .{60,85} \d+\.\d( +\d+)?$")
_NO_PLAYERS = ("###", "013", "310", "801", "802")


@dataclass(frozen=True)
class Report:
    group: Group
    """Its `round` is the last that was paired, and its `memo` the top seed's colour in round 1, if stated."""
    names: dict[int, str]
    scoring: Scoring
    bye: Points
    missing: frozenset[int]
    """Those who are not to be paired in the next round."""
    declared: Declared
    notes: tuple[Text, ...]


@dataclass(frozen=True)
class _Cell:
    opponent: int = 0
    colour: str = "-"
    mark: str = " "


@dataclass(frozen=True)
class _Player:
    line: int
    start: int
    name: str
    rating: int | None
    points: Points | None
    cells: dict[int, _Cell]
    """By round."""


@dataclass
class _Records:
    players: dict[int, _Player] = field(default_factory=dict)
    rounds: int = 0
    toss: str = ""
    prices: Prices = field(default_factory=dict)
    byes: list[tuple[int, int, str, int]] = field(default_factory=list)
    """The line, the start number, the mark, and the round or 0 for the next."""
    declared: Declared = field(default_factory=Declared)
    count: int = 0
    """How many players the file says that it has."""
    as_listed: bool = False
    """The order of the lines gives the seeding, in place of the start numbers."""


def is_trf(text: str) -> bool:
    return re.search(r"^[ \t]*(?:(?:001|012|XXR)(?: |$)|001\t\s*\d+\s)", text, re.MULTILINE) is not None


def read_trf(text: str) -> Report:
    """Raises `Refusal`, with the line and the cause, if the file is broken or contradicts itself."""
    records = _Records()
    for line, content in enumerate(text.replace("\xa0", " ").split("\n"), 1):
        try:
            _read_record(records, line, content.strip())
        except Refusal as fault:
            raise Refusal(at_line(line, fault.message)) from None
    players = records.players
    if not players:
        raise Refusal(
            "This is not a TRF (a FIDE tournament report, such as an export's event.trf): no line starts with 001."
        )
    # A bye alone does not show that a round was paired: it may be entered ahead.
    last = max((r for p in players.values() for r, cell in p.cells.items() if cell.opponent), default=0)
    for line, start, mark, at in records.byes:
        if start not in players:
            raise Refusal("Line {line}: there is no player {start}.", line=line, start=start)
        players[start].cells.setdefault(at or last + 1, _Cell(mark=mark))
    matches = tuple(match for at in range(1, last + 1) for match in _matches(players, at))
    lots = {start: place if records.as_listed else start for place, start in enumerate(players)}
    entrants = tuple(Entrant(start, players[start].rating, lot=lots[start]) for start in sorted(players))
    notes = list(_remarks(records, matches))
    scoring, bye = scoring_of(records.prices, [_total(player, last) for player in players.values()], notes)
    return Report(
        Group("swiss", entrants, matches, records.rounds, last, memo=records.toss),
        {start: player.name for start, player in players.items()},
        scoring,
        bye,
        frozenset(start for start, player in players.items() if last + 1 in player.cells),
        records.declared,
        tuple(notes),
    )


def _remarks(records: _Records, matches: tuple[Match, ...]) -> Iterator[Text]:
    if records.count > (n := len(records.players)):
        yield say("Record 062 counts {count} players, but the file has {n}.", count=records.count, n=n)
    games = [f"{m.seats[0]}–{m.seats[1]}" for m in matches if m.kind == "game" and not m.result]
    if games:
        yield plural(
            "{n} game is unfinished: {x}.", "{n} games are unfinished: {x}.", len(games), x=some(games, 5)
        )


def _total(player: _Player, last: int) -> Total:
    sure = Counter(cell.mark for at, cell in player.cells.items() if at <= last and cell.mark != "?")
    maybe = Counter(cell.mark for cell in player.cells.values()) - sure
    return Total(player.line, player.start, player.points, sure, maybe)


def by_start_number(group: Group) -> Group:
    """Without ratings, so that the start numbers alone give the seeding, as FIDE's rules have it."""
    return replace(group, entrants=tuple(replace(entrant, rating=None) for entrant in group.entrants))


def _read_record(records: _Records, line: int, content: str) -> None:
    code, words = content[:3].upper(), content[3:].split()
    records.declared.read(line, code, content[3:].strip())
    if code == "001":
        player = _read_player(line, content)
        if earlier := records.players.get(player.start):
            raise Refusal("start number {n} is also on line {line}.", n=player.start, line=earlier.line)
        if len(records.players) == MAX_FIELD:
            raise Refusal("there are more players than the limit of {most:,}.", most=MAX_FIELD)
        records.players[player.start] = player
    elif code in ("XXR", "142") and words:
        records.rounds = _whole(words[0], say("the number of rounds"), MAX_ROUNDS)
    elif code == "152" and words:
        if words[0].upper() not in ("W", "B"):
            raise Refusal("the first colour must be W or B, not {cell}.", cell=excerpt(words[0]))
        records.toss = words[0].upper()
    elif code == "062" and words and re.fullmatch("[0-9]{1,4}", words[0]):
        records.count = int(words[0])
    elif code == "XXC":
        records.as_listed |= "rank" in content.lower()
        if stated := re.search(r"(white|black)1", content, re.IGNORECASE):
            records.toss = records.toss or stated[1][0].upper()
    elif code == "XXZ":
        records.byes += [(line, _whole(word, say("a start number")), "Z", 0) for word in words]
    elif code == "240" and len(words) > 1:
        if (mark := words[0].upper()) not in ("F", "H", "Z"):
            raise Refusal("a bye must be F, H or Z, not {cell}.", cell=excerpt(mark))
        at = _whole(words[1], say("the round"), MAX_ROUNDS)
        records.byes += [(line, _whole(word, say("a start number")), mark, at) for word in words[2:]]
    elif code in PRICE_RECORDS and words:
        read_prices(records.prices, line, code, content[3:].strip())
    elif code == "299" and words:
        raise Refusal("Roundkeeper does not read record 299, which gives points apart from the results.")
    elif code not in _NO_PLAYERS and len(content) > 70 and _PLAYER_LIKE.search(content[:400]):
        raise Refusal("this looks like a player, but does not start with 001.")


def _whole(typed: str, what: Text, most: int = 9999) -> int:
    if not re.fullmatch(r"[0-9]{1,4}", typed := typed.strip()) or int(typed) > most:
        raise Refusal("{a} must be a whole number up to {n}, not {b}.", a=what, n=most, b=excerpt(typed))
    return int(typed)


def _read_player(line: int, content: str) -> _Player:
    if "\t" in content:
        raise Refusal("a TRF has fixed columns, filled with spaces, but this line has a tab.")
    try:
        return _read_columns(line, content, content[14:47])
    except Refusal as fault:
        if content.isascii():
            raise
        # Some programs count the columns in bytes.
        data = content.encode()
        try:
            return _read_columns(line, data.decode("latin-1"), data[14:47].decode(errors="ignore"))
        except Refusal:
            raise fault from None


def _read_columns(line: int, content: str, name: str) -> _Player:
    content = content.ljust(_FIRST_ROUND)
    start = _whole(content[4:8], say("the start number (columns 5–8)"))
    if not start:
        raise Refusal("start numbers begin at 1.")
    for column in (4, 9, 48, 53, 80, 85):
        if content[column - 1] != " ":
            raise Refusal("the columns are out of line: column {column} should be blank.", column=column)
    rating = _whole(content[48:52].strip() or "0", say("the rating (columns 49–52)"))
    _whole(content[85:89].strip() or "0", say("the rank (columns 86–89)"))
    try:
        points = read_points(typed) if (typed := content[80:84]).strip() else None
    except Refusal:
        raise Refusal("the points (columns 81–84) are not a number: {cell}.", cell=excerpt(typed)) from None
    if len(content) > _FIRST_ROUND + 10 * MAX_ROUNDS:
        raise Refusal("there are more rounds than the limit of {most}.", most=MAX_ROUNDS)
    cells = {}
    for at, column in enumerate(range(_FIRST_ROUND, len(content), 10), 1):
        if (cell := _read_cell(content[column : column + 10].ljust(10), at, column)) != _Cell():
            cells[at] = cell
    return _Player(line, start, clean(name), rating or None, points, cells)


def _read_cell(typed: str, at: int, column: int) -> _Cell:
    found = _ROUND.fullmatch(typed)
    if not found or " " in found[1].strip():
        raise Refusal(
            "round {n} (columns {span}) should be an opponent, a colour and a result, such as “12 w 1”, not {cell}.",
            n=at,
            span=f"{column + 3}–{column + 10}",
            cell=excerpt(typed.strip()),
        )
    opponent, colour = int(found[1].strip() or 0), found[2].lower().replace(" ", "-")
    mark = (_GAME_MARKS if opponent else _LONE_MARKS).get(found[3].upper())
    if mark is None and opponent:
        raise Refusal("round {n}: {mark} is not a result of a game.", n=at, mark=excerpt(found[3]))
    if mark is None:
        raise Refusal("round {n}: {mark} is not a result of a bye.", n=at, mark=excerpt(found[3]))
    if opponent and colour == "-" and mark not in "+-":
        raise Refusal("round {n}: the game against {opponent} has no colour.", n=at, opponent=opponent)
    if not opponent and colour != "-" and found[3] in "10=":
        raise Refusal("round {round}: the game has a colour and a result, but no opponent.", round=at)
    return _Cell(opponent, colour if opponent else "-", mark)


def _matches(players: dict[int, _Player], at: int) -> Iterator[Match]:
    for start, player in sorted(players.items()):
        cell = player.cells.get(at, _Cell(mark="Z"))
        if not cell.opponent:
            yield Match(at, (start,), _KINDS[cell.mark])
            continue
        if fault := _contradiction(players, player, at):
            raise Refusal(at_line(player.line, fault))
        reply = players[cell.opponent].cells[at]
        # A forfeit may have no colours.
        if ("w-b".index(cell.colour), start) < ("w-b".index(reply.colour), cell.opponent):
            places = _PLACES.get(cell.mark + reply.mark)
            yield Match(at, (start, cell.opponent), "game", Result(places) if places else None)


def _contradiction(players: dict[int, _Player], player: _Player, at: int) -> Text:
    cell, a = player.cells[at], player.start
    if (opponent := cell.opponent) == a:
        return say("in round {n}, player {a} is their own opponent.", n=at, a=a)
    if (other := players.get(opponent)) is None:
        return say("in round {n}, player {a} meets {b}, but there is no player {b}.", n=at, a=a, b=opponent)
    reply, b = other.cells.get(at, _Cell()), say("{player} (line {n})", player=other.start, n=other.line)
    if reply.opponent != a:
        c: Text = reply.opponent or say("nobody")
        return say("in round {n}, player {a} meets {b}, whose opponent is {c}.", n=at, a=a, b=b, c=c)
    if cell.colour == reply.colour != "-":
        return say("in round {n}, player {a} has the same colour as their opponent {b}.", n=at, a=a, b=b)
    if (x := cell.mark) + (y := reply.mark) not in (*_PLACES, "??"):
        return say(
            "in round {n}, player {a} has the result {x}, but their opponent {b} has {y}.",
            n=at,
            a=a,
            b=b,
            x=x,
            y=y,
        )
    return ""
