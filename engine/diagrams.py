"""What a format can show beside its standings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from engine.messages import Text
from engine.points import Points

Side = Literal["winners", "losers", "final"]


@dataclass(frozen=True, slots=True)
class Tie:
    """One match of a bracket. A seat is None while it is unknown or empty."""

    seats: tuple[int | None, int | None]
    winner: int | None = None
    scores: tuple[Points, ...] = ()


class Feed(NamedTuple):
    """The match that a seat's player comes from."""

    key: str
    beaten: bool
    """As its loser."""


@dataclass(frozen=True, slots=True, kw_only=True)
class LinkedTie(Tie):
    """A tie that says where its players come from."""

    key: str
    round: int
    side: Side
    label: Text
    short: Text
    """The label, for where there is little room and the side is known."""
    feeds: tuple[Feed | None, Feed | None]
    """None for a seat that a seed starts in."""
    vacant: tuple[bool, bool]
    """A double forfeit has left nobody for the seat."""
    over: bool

    @property
    def playable(self) -> bool:
        return None not in self.seats and not self.over

    @property
    def winners_of(self) -> list[str]:
        """The keys of the matches whose winners come here."""
        return [feed.key for feed in self.feeds if feed and not feed.beaten]


@dataclass(frozen=True)
class Tree:
    """A bracket, with the rounds to come."""

    headings: tuple[Text, ...]
    rounds: tuple[tuple[LinkedTie, ...], ...]
    third_place: LinkedTie | None


@dataclass(frozen=True)
class DoubleTree(Tree):
    """The rounds of the winners' side, those of the losers' side, the grand final and any reset, without byes."""

    @property
    def ties(self) -> list[LinkedTie]:
        return [tie for ties in self.rounds for tie in ties]

    @cached_property
    def by_key(self) -> dict[str, LinkedTie]:
        return {tie.key: tie for tie in self.ties}

    def path(self, player: int | None) -> list[LinkedTie]:
        """Their matches, in the order of play."""
        return [tie for tie in self.ties if player is not None and player in tie.seats]


@dataclass(frozen=True)
class Crosstable:
    made: Mapping[tuple[int, ...], Sequence[tuple[Points, ...]]]
    """By player and opponent, for each meeting: the two scores, or else the player's points."""


@dataclass(frozen=True)
class Seating:
    tables: tuple[tuple[Text, tuple[int, ...]], ...]
    ring: bool
    """Each seat points at the next."""
