"""The ways in which an open match can end. A set of them is a bit mask, since a VTES table has thousands."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import accumulate
from operator import or_
from typing import Literal, NamedTuple, TypeVar

from engine.model import Result

K = TypeVar("K", bound=Hashable)

Kind = Literal["win", "walkover", "draw", "loss", "forfeit", "absent"]
"""In VTES a win is a game win, and any other game that was played is a loss."""


class Outcome(NamedTuple):
    """An ending, as one seat has it."""

    kind: Kind
    halves: int = 0
    """VPs, doubled."""


class Ending(NamedTuple):
    result: Result
    """Without the scores of a duel, which can be anything."""
    outcomes: tuple[Outcome, ...]
    gains: tuple[int, ...]
    """What each seat adds to its total."""


def _masks(keys: Iterable[K]) -> dict[K, int]:
    masks: dict[K, int] = defaultdict(int)
    for index, key in enumerate(keys):
        masks[key] |= 1 << index
    return dict(masks)


class Endings:
    def __init__(self, endings: Sequence[Ending], effects: Sequence[Hashable] = ()) -> None:
        """`effects` tells endings apart for the tie-breaks. Without it, a seat's gain is all that matters to it."""
        self._endings = endings
        self.every = (1 << len(endings)) - 1
        seats = range(len(endings[0].gains))
        self.outcomes = [_masks(ending.outcomes[seat] for ending in endings) for seat in seats]
        ladders = [sorted(_masks(ending.gains[seat] for ending in endings).items()) for seat in seats]
        self._gains = [[gain for gain, _ in ladder] for ladder in ladders]
        self._rungs = [[mask for _, mask in ladder] for ladder in ladders]
        self._below = [list(accumulate(rungs, or_, initial=0)) for rungs in self._rungs]
        alike = list(_masks(effects).values())
        self._parts = [
            [rung & part for rung in rungs for part in alike if rung & part] or rungs for rungs in self._rungs
        ]
        self._spans: dict[tuple[int, int], tuple[int, int]] = {}
        self._splits: dict[tuple[int, int], list[int]] = {}

    def among(self, mask: int) -> list[Ending]:
        return [ending for index, ending in enumerate(self._endings) if mask >> index & 1]

    def span(self, seat: int, mask: int) -> tuple[int, int]:
        """The least and the most that the seat gains."""
        if (span := self._spans.get((seat, mask))) is None:
            gains = [g for g, rung in zip(self._gains[seat], self._rungs[seat], strict=True) if rung & mask]
            span = self._spans[seat, mask] = gains[0], gains[-1]
        return span

    def split(self, seat: int, mask: int) -> list[int]:
        """Into the sets within which nothing matters to the seat, from its least gain to its most."""
        if (parts := self._splits.get((seat, mask))) is None:
            parts = self._splits[seat, mask] = [part & mask for part in self._parts[seat] if part & mask]
        return parts

    def at_least(self, seat: int, gain: int) -> int:
        return self.every ^ self._below[seat][bisect_left(self._gains[seat], gain)]

    def at_most(self, seat: int, gain: int) -> int:
        return self._below[seat][bisect_right(self._gains[seat], gain)]


def most_at_once(masks: Iterable[int], within: int) -> int:
    """How many of these sets one ending can be in."""
    reached = [within]
    for mask in masks:
        further = reached[-1] & mask
        for n in range(len(reached) - 1, 0, -1):
            reached[n] |= reached[n - 1] & mask
        if further:
            reached.append(further)
    return len(reached) - 1
