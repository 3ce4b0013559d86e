"""What a format can show beside its standings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from engine.messages import Text
from engine.points import Points


@dataclass(frozen=True, slots=True)
class Tie:
    """One match of a bracket. A seat is None while it is unknown or empty."""

    seats: tuple[int | None, int | None]
    winner: int | None = None
    scores: tuple[Points, ...] = ()


@dataclass(frozen=True)
class Tree:
    """A bracket, with the rounds to come."""

    headings: tuple[Text, ...]
    rounds: tuple[tuple[Tie, ...], ...]
    third_place: Tie | None


@dataclass(frozen=True)
class Crosstable:
    made: Mapping[tuple[int, ...], Sequence[tuple[Points, ...]]]
    """By player and opponent, for each meeting: the two scores, or else the player's points."""


@dataclass(frozen=True)
class Seating:
    tables: tuple[tuple[Text, tuple[int, ...]], ...]
    ring: bool
    """Each seat points at the next."""
