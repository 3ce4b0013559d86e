"""What a picture shows. Specs are hashable, to key a cache, and picklable, to reach the worker."""

from dataclasses import dataclass
from typing import assert_never

from engine.text import count

MAX_ALT_TEXT = 1_024


@dataclass(frozen=True)
class StandingsRow:
    rank: str
    name: str
    values: tuple[str, ...]
    form: str = ""
    """Up to five of W, D, L and B (a bye), the oldest first."""
    zone: str = ""
    """Empty, "up" or "down"."""
    marked: bool = False


@dataclass(frozen=True)
class Standings:
    title: str
    subtitle: str
    columns: tuple[str, ...]
    """The headings of the values. The first column is stressed."""
    rows: tuple[StandingsRow, ...]


@dataclass(frozen=True)
class Crosstable:
    """One block, of at most 24 rows and 12 columns, of a table. `names` and `totals` belong to its rows."""

    title: str
    subtitle: str
    names: tuple[str, ...]
    cells: tuple[tuple[str, ...], ...]
    totals: tuple[str, ...]
    first_row: int = 1
    first_column: int = 1


@dataclass(frozen=True)
class Diamond:
    title: str
    subtitle: str
    divisions: tuple[tuple[str, ...], ...]
    """The names of the leagues, by division from the top."""
    mine: str = ""


@dataclass(frozen=True)
class RoundTable:
    label: str
    names: tuple[str, ...]


@dataclass(frozen=True)
class Tables:
    title: str
    subtitle: str
    tables: tuple[RoundTable, ...]
    arrows: bool
    """From predator to prey: from each seat to the next."""


@dataclass(frozen=True)
class BracketTie:
    names: tuple[str, str]
    scores: tuple[str, str] = ("", "")
    winner: int = -1
    """0 or 1, once it is decided."""


@dataclass(frozen=True)
class Bracket:
    title: str
    subtitle: str
    headings: tuple[str, ...]
    rounds: tuple[tuple[BracketTie, ...], ...]
    """Each has half the ties of the one before."""
    third: BracketTie | None = None


@dataclass(frozen=True)
class Listing:
    """Lines of text, for the PDF only."""

    title: str
    subtitle: str
    lines: tuple[str, ...]


Picture = Standings | Crosstable | Diamond | Tables | Bracket


def alt_text(picture: Picture) -> str:
    """The picture in words: as many whole facts as Discord allows, the most important first."""
    kind, facts = _facts(picture)
    text = f"{kind}: {', '.join(filter(None, (picture.title, picture.subtitle)))}"[: MAX_ALT_TEXT // 2] + "."
    for index, fact in enumerate(facts):
        left = len(facts) - index
        reserved = len(f" And {left - 1} more.") if left > 1 else 0
        if len(text) + len(fact) + 2 + reserved > MAX_ALT_TEXT:
            return f"{text} And {left} more."
        text += f" {fact}."
    return text


def _facts(picture: Picture) -> tuple[str, list[str]]:
    match picture:
        case Standings():
            zones = {"up": ", going up", "down": ", going down"}
            return "Standings", [
                f"{row.rank} {row.name}"
                + "".join(
                    f", {column} {value}"
                    for column, value in zip(picture.columns[:1], row.values, strict=False)
                )
                + zones.get(row.zone, "")
                for row in picture.rows
            ]
        case Crosstable():
            rows = enumerate(zip(picture.names, picture.totals, strict=False), picture.first_row)
            return "Crosstable", [f"{number} {name}, total {total}" for number, (name, total) in rows]
        case Diamond():
            divisions = list(enumerate(picture.divisions, 1))
            mine = [
                f"Your league is {picture.mine}, in division {n}"
                for n, row in divisions
                if picture.mine in row
            ]
            return "Divisions", mine + [
                f"Division {n}: {', '.join(row) if len(row) <= 4 else count(len(row), 'league')}"
                for n, row in divisions
            ]
        case Tables():
            kind = "Tables, where each seat preys on the next" if picture.arrows else "Tables"
            return kind, [f"{table.label}: {', '.join(table.names)}" for table in picture.tables]
        case Bracket():
            rounds = list(zip(picture.headings, picture.rounds, strict=False))
            if picture.third:
                rounds.append(("Third place", (picture.third,)))
            return "Bracket", [
                f"{heading}: {_tie(tie)}" for heading, ties in rounds for tie in ties if any(tie.names)
            ]
        case _:
            assert_never(picture)


def _tie(tie: BracketTie) -> str:
    if not all(tie.names):
        return f"{''.join(tie.names)} {'waits for an opponent' if tie.winner < 0 else 'goes through'}"
    if tie.winner < 0:
        return " against ".join(tie.names)
    won, lost = tie.winner, 1 - tie.winner
    score = f" {tie.scores[won]}–{tie.scores[lost]}" if all(tie.scores) else ""
    return f"{tie.names[won]} beat {tie.names[lost]}{score}"
