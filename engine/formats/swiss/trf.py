"""A Swiss as a FIDE Tournament Report File."""

import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from datetime import date

from engine.formats.swiss.settings import SwissSettings, SwissTiebreak
from engine.formats.swiss.tiebreaks import COLUMNS
from engine.formats.swiss.wallchart import Line, Wallchart
from engine.standings.penalties import Penalties
from engine.text import clean, number

TIEBREAK_CODES: dict[SwissTiebreak, str] = {
    "buchholz": "BH",
    "buchholz-cut1": "BH/C1",
    "sonneborn-berger": "SB",
    "direct-encounter": "DE",
    "wins": "WIN",
    # FIDE has no codes for these.
    "modified-median": "OTHER_MODIFIED_MEDIAN",
    "solkoff": "OTHER_SOLKOFF",
    "cumulative": "OTHER_CUMULATIVE",
    "opposition-cumulative": "OTHER_OPPOSITION_CUMULATIVE",
    "match-win": "OTHER_MATCH_WIN",
    "game-win": "OTHER_GAME_WIN",
    "opponents-game-win": "OTHER_OPPONENTS_GAME_WIN",
}
_CHESS = dict.fromkeys("1+U", 1.0) | dict.fromkeys("=H?", 0.5) | dict.fromkeys("0-Z", 0.0)
# Letters that Unicode does not take apart into a plain letter and an accent.
_LETTERS = str.maketrans("ŁłØøĐđıĦħ’–", "LlOoDdiHh'-") | str.maketrans(
    {"ß": "ss", "Æ": "AE", "æ": "ae", "Œ": "OE", "œ": "oe", "Þ": "Th", "þ": "th", "Ð": "D", "ð": "d"}
)


def write_trf(
    table: Wallchart,
    ranks: Mapping[int, int],
    names: Mapping[int, str],
    title: str,
    rounds: int,
    toss: str,
    settings: SwissSettings,
    days: Sequence[date],
) -> str:
    """Players are numbered as seeded.

    Readers disagree on whether a column is a byte or a character, so the player lines are ASCII. A name
    that this changes is given in full in a comment.
    """
    worth = {mark: units / table.unit for mark, units in table.worth.items()}
    worth["?"] = worth["="]
    totals = [sum(map(worth.__getitem__, line.marks)) for line in table.lines]
    dutch = settings.system == "fide" and settings.sides
    lines = [f"012 {clean(title)}", *_dates(days, table.rounds), f"062 {len(table.lines)}"]
    lines += ["092 Individual: Swiss-System", f"192 {'FIDE_DUTCH' if dutch else 'CUSTOM_SWISS'}"]
    lines.append("202 " + ",".join(TIEBREAK_CODES[name] for name in settings.tiebreak_order))
    lines += [f"XXR {rounds}", f"142 {rounds}", f"XXC {'white1' if toss == 'W' else 'black1'}", f"152 {toss}"]
    if not any("-" in line.marks for line in table.lines):
        worth["-"] = worth["Z"]
    # The format has one value for a forfeit and an absence.
    if worth["-"] != worth["Z"] or any(len(_amount(amount)) > 4 for amount in (*totals, *worth.values())):
        lines.append("### The event's points do not fit the columns, so these are 1, 0.5 and 0.")
        worth = _CHESS
    if worth != _CHESS:
        # The other symbols follow from these, and bbpPairings refuses some of them.
        marks = zip("WDL", "1=0", strict=True)
        lines.append("162  " + "    ".join(f"{symbol}{_amount(worth[mark]):>4}" for symbol, mark in marks))
    notes, penalties = [], Penalties(line.entrant for line in table.lines)
    columns = [COLUMNS[name] for name in settings.tiebreak_order] if penalties else []
    for start, line in enumerate(table.lines, 1):
        entrant = line.entrant
        name = clean(names.get(entrant.id, ""))
        plain = _ascii(name) or f"Player {start}"
        points = _amount(sum(map(worth.__getitem__, line.marks)))
        # Not XXZ, which gacrux applies to past rounds too.
        gone = "  0000 - Z" if not entrant.active and table.rounds < rounds else ""
        lines.append(
            f"001 {start:>4}      {plain:<33} {entrant.rating or '':>4}{'':28}{points:>4} "
            f"{ranks[entrant.id]:>4}{_rounds(line)}{gone}"
        )
        if name and name != plain:
            notes.append(f"### {start} is {name}")
        if entrant.adjustment:
            notes.append(f"### The rank of {start} includes an adjustment of {number(entrant.adjustment)}.")
        for column, amount in penalties.of(entrant.id, columns):
            notes.append(
                f"### The rank of {start} includes an adjustment of {number(amount)} to {column.name}."
            )
    notes += [f"### FIDE would still need {what}." for what in _lacking(table, rounds, days)]
    return "\n".join(lines + notes) + "\n"


def _dates(days: Sequence[date], played: int) -> Iterator[str]:
    if days:
        yield f"042 {days[0]:%Y/%m/%d}"
    if len(days) > played:
        yield f"052 {days[-1]:%Y/%m/%d}"
    if days and played:
        yield "132".ljust(89) + "".join(f"  {day:%y/%m/%d}" for day in days[:played])


def _lacking(table: Wallchart, rounds: int, days: Sequence[date]) -> Iterator[str]:
    """What a rating officer asks for, and the event does not know."""
    yield "the city (022), federation (032), chief arbiter (102) and time control (122)"
    yield "each player's name as Last, First, and their FIDE id, rating, federation, sex and birth date"
    if len(days) <= table.rounds:
        yield "the last day (052)" if days else "the dates (042, 052, 132)"
    if len(days) <= table.rounds < rounds:
        yield f"the rounds from {table.rounds + 1} on"
    for start, line in enumerate(table.lines, 1):
        for at, (mark, other) in enumerate(zip(line.marks, line.opponents, strict=True), 1):
            if mark == "?" and other >= start:
                yield f"the result of {start} against {other + 1} in round {at}"


def _amount(points: float) -> str:
    return f"{points:.2f}".removesuffix("0")


def _ascii(name: str) -> str:
    plain = unicodedata.normalize("NFKD", name.translate(_LETTERS)).encode("ascii", "ignore").decode()
    return " ".join(plain.split())[:33] if any(c.isalnum() for c in plain) else ""


def _rounds(line: Line) -> str:
    return "".join(
        f"  {other + 1:>4} {seat.lower()} {mark}" if other >= 0 else f"  0000 - {mark}"
        for mark, seat, other in zip(line.marks, line.seats, line.opponents, strict=True)
    )
