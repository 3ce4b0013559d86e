"""A Swiss as a FIDE Tournament Report File."""

import unicodedata
from collections.abc import Mapping

from engine.formats.swiss.crosstable import Crosstable, Line
from engine.text import clean, number

_CHESS = dict.fromkeys("1+U", 1.0) | dict.fromkeys("=H?", 0.5) | dict.fromkeys("0-Z", 0.0)
# Letters that Unicode does not take apart into a plain letter and an accent.
_LETTERS = str.maketrans("ŁłØøĐđıĦħ’–", "LlOoDdiHh'-") | str.maketrans(
    {"ß": "ss", "Æ": "AE", "æ": "ae", "Œ": "OE", "œ": "oe", "Þ": "Th", "þ": "th", "Ð": "D", "ð": "d"}
)


def write_trf(
    table: Crosstable, ranks: Mapping[int, int], names: Mapping[int, str], title: str, rounds: int, toss: str
) -> str:
    """Players are numbered as seeded.

    Readers disagree on whether a column is a byte or a character, so the player lines are ASCII. A name
    that this changes is given in full in a comment.
    """
    worth = {mark: units / table.unit for mark, units in table.worth.items()}
    worth["?"] = worth["="]
    totals = [sum(map(worth.__getitem__, line.marks)) for line in table.lines]
    lines = [f"012 {clean(title)}", f"062 {len(table.lines)}", "092 Individual: Swiss-System"]
    lines += [f"XXR {rounds}", f"142 {rounds}", f"XXC {'white1' if toss == 'W' else 'black1'}", f"152 {toss}"]
    if any(len(_amount(amount)) > 4 for amount in (*totals, *worth.values())):
        lines.append("### The event's points do not fit the columns, so these are 1, 0.5 and 0.")
        worth = _CHESS
    if worth != _CHESS:
        marks = zip("WDLAPX", "1=0ZU?", strict=True)
        lines.append("162  " + "    ".join(f"{symbol}{_amount(worth[mark]):>4}" for symbol, mark in marks))
    notes = []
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
    return "\n".join(lines + notes) + "\n"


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
