"""Snake seeding, for groups, leagues and tables."""

from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


def snake(seeds: Iterable[T], groups: int) -> list[list[T]]:
    """Deal there and back again, the best first, so that the groups are about equally strong."""
    dealt: list[list[T]] = [[] for _ in range(groups)]
    for at, seed in enumerate(seeds):
        lap, step = divmod(at, groups)
        dealt[-1 - step if lap % 2 else step].append(seed)
    return dealt
