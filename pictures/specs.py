"""What a picture shows. Specs are hashable, to key a cache, and picklable, to reach the worker."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, is_dataclass, replace
from typing import Any, TypeVar

from engine.messages import literal, render, say, spell

T = TypeVar("T")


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
    progress: str = ""
    """How far they got, where words say it and not figures."""


@dataclass(frozen=True)
class Standings:
    title: str
    subtitle: str
    columns: tuple[str, ...]
    """The headings of the values. The first column is stressed."""
    rows: tuple[StandingsRow, ...]
    who: str = "Player"
    """The heading of the names."""


@dataclass(frozen=True)
class Crosstable:
    """One block of a table. `names` and `totals` belong to its rows."""

    title: str
    subtitle: str
    names: tuple[str, ...]
    cells: tuple[tuple[str, ...], ...]
    totals: tuple[str, ...]
    first_row: int = 1
    first_column: int = 1
    marked: int = -1
    """The index of the reader's row."""
    who: str = "Player"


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
    marked: int = -1
    """The index of the reader's seat."""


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
    marked: int = -1
    """0 or 1, if the reader is in it."""


@dataclass(frozen=True)
class Bracket:
    title: str
    subtitle: str
    headings: tuple[str, ...]
    rounds: tuple[tuple[BracketTie, ...], ...]
    """Each has half the ties of the one before."""
    third: BracketTie | None = None

    def known(self) -> list[tuple[str, list[BracketTie]]]:
        """Each heading with those of its ties that have a player."""
        rounds = (*zip(self.headings, self.rounds, strict=False), (render(say("Third place")), (self.third,)))
        return [(heading, [tie for tie in ties if tie and any(tie.names)]) for heading, ties in rounds]


@dataclass(frozen=True)
class CardSeat:
    name: str = ""
    score: str = ""
    won: bool = False
    marked: bool = False
    hint: str = ""
    """Without a name: where the player will come from."""
    drops: bool = False
    """The hint names a match, whose loser comes here."""


@dataclass(frozen=True)
class Card:
    """A match, at its place in a band."""

    label: str
    seats: tuple[CardSeat, CardSeat]
    over: bool
    column: int
    row: float
    onward: float | None
    """The row in the next column that its winner goes to."""


@dataclass(frozen=True)
class Band:
    """Some rounds of one side of a double elimination."""

    title: str
    headings: tuple[str, ...]
    cards: tuple[Card, ...]
    legend: str = ""
    """What the mark before a hint means."""


@dataclass(frozen=True)
class DoubleBracket:
    title: str
    subtitle: str
    bands: tuple[Band, ...]


@dataclass(frozen=True)
class Chart:
    """A rating over time."""

    title: str
    subtitle: str
    figures: tuple[int, ...]
    levels: tuple[int, ...]
    """Those that have a line, from the lowest."""
    days: tuple[str, ...]
    """Of the first game, and of the last if that is another."""


@dataclass(frozen=True)
class Listing:
    """Lines of text, for the PDF only."""

    title: str
    subtitle: str
    lines: tuple[str, ...]


Picture = Standings | Crosstable | Diamond | Tables | Bracket | DoubleBracket | Chart


def with_names(spec: T, names: Mapping[int, str]) -> T:
    """A copy of nested specs and tuples, with a name for each entrant's token."""
    named: Any = spec
    if isinstance(spec, str):
        named = spell(literal(spec), names) if "⟦" in spec else spec
    elif isinstance(spec, tuple):
        named = tuple(with_names(item, names) for item in spec)
    elif is_dataclass(spec) and not isinstance(spec, type):
        named = replace(spec, **{f.name: with_names(getattr(spec, f.name), names) for f in fields(spec)})
    result: T = named
    return result
