"""Who is paired from the queue: the nearest ratings, further apart as they wait, and not the last opponent."""

from collections.abc import Container, Iterator, Sequence
from itertools import combinations
from math import ceil
from typing import NamedTuple

AT_ONCE, EACH_MINUTE = 200, 100
"""Rating points that two can be apart."""
REMATCH_AFTER = 180
"""Seconds that both wait before they get the opponent whom one of them has just had."""


class Seeker(NamedTuple):
    id: int
    rating: int
    waited: int
    """Seconds."""
    last_opponent: int | None = None


class Paired(NamedTuple):
    pairs: list[tuple[Seeker, Seeker]]
    again_in: int | None
    """Seconds until two of the rest would fit."""


def _wait_for(one: Seeker, other: Seeker) -> int:
    widening = ceil((abs(one.rating - other.rating) - AT_ONCE) * 60 / EACH_MINUTE) - max(
        one.waited, other.waited
    )
    rematch = REMATCH_AFTER - min(one.waited, other.waited) if _have_just_met(one, other) else 0
    return max(widening, rematch, 0)


def _have_just_met(one: Seeker, other: Seeker) -> bool:
    return one.last_opponent == other.id or other.last_opponent == one.id


def _candidates(
    seekers: Sequence[Seeker], barred: Container[frozenset[int]]
) -> Iterator[tuple[Seeker, Seeker]]:
    return (pair for pair in combinations(seekers, 2) if frozenset(each.id for each in pair) not in barred)


def pair_queue(seekers: Sequence[Seeker], barred: Container[frozenset[int]] = ()) -> Paired:
    """`seekers` are in the order in which they came, and `barred` are the pairs that have played enough."""
    fitting = [pair for pair in _candidates(seekers, barred) if not _wait_for(*pair)]
    fitting.sort(key=lambda pair: (_have_just_met(*pair), abs(pair[0].rating - pair[1].rating)))
    pairs, taken = [], set[Seeker]()
    for pair in fitting:
        if taken.isdisjoint(pair):
            pairs.append(pair)
            taken.update(pair)
    rest = [each for each in seekers if each not in taken]
    return Paired(pairs, min((_wait_for(*pair) for pair in _candidates(rest, barred)), default=None))
