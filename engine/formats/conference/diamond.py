"""The shape of a Conference, and how a ranking is cut into it."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import islice, pairwise
from typing import Generic, NamedTuple, TypeVar

from engine.formats.snake import snake
from engine.messages import Text, say

SMALLEST_LEAGUE = 3
SMALLEST_FEEDER = 4

P = TypeVar("P")


class Arrangement(NamedTuple, Generic[P]):
    divisions: list[list[list[P]]]
    """The top division first; in each its leagues; in each the players in rank order."""
    feeder: list[P]
    refused: list[P]
    """Wanted in a division that had no place left for them."""


def _full(height: int) -> list[int]:
    """1; 1 2; 1 2 4 2; 1 2 4 8 4 2. The Feeder is the bottom point."""
    return [2**level for level in (*range(height + 1), *range(height - 1, 0, -1))]


def _lawful(widths: Sequence[int]) -> bool:
    steps = list(pairwise((*widths, 1)))
    widening = [below > above for above, below in steps if below != above]
    return all(max(step) <= 2 * min(step) for step in steps) and widening == sorted(widening, reverse=True)


def shape(leagues: int) -> tuple[int, ...]:
    """Leagues in each division, the top first. A further league widens the highest one that it can."""
    if not leagues:
        return ()
    height = 0
    while sum(_full(height + 1)) <= leagues:
        height += 1
    widths, goal = _full(height), _full(height + 1)
    for _ in range(leagues - sum(widths)):
        wider = (
            [*widths[:level], width + 1, *widths[level + 1 :]]
            for level, (width, limit) in enumerate(zip((*widths, 0), goal, strict=False))
            if width < limit
        )
        widths = next(filter(_lawful, wider))
    return tuple(widths)


def exchanges(widths: Sequence[int]) -> list[int]:
    """How many players each division swaps with the one below it, which for the last is the Feeder."""
    return [max(step) for step in pairwise((*widths, 1))]


def league_name(division: int, index: int, leagues: int) -> Text:
    """Division 1, Division 2B; after Z comes AA."""
    letters, rest = "", index + 1 if leagues > 1 else 0
    while rest:
        rest, letter = divmod(rest - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return say("Division {n}{letters}", n=division, letters=letters)


def arrange(
    ranking: Sequence[P], size: int, recent: Collection[P] = (), wishes: Mapping[P, int] | None = None
) -> Arrangement[P]:
    """Cut a ranking, best first, into leagues of exactly `size` and a Feeder.

    The recent go to the Feeder. A wish names a division, or the Feeder by any number past the lowest, and
    outweighs both rank and recency.
    """
    wishes = wishes or {}
    held = set(recent) - set(wishes)
    widths = _widest(len(ranking), size, len(held), Counter(wishes.values()))
    members: list[list[P]] = [[] for _ in widths]
    free, refused = [], []
    for player in ranking:
        wish = wishes.get(player)
        if wish is None:
            if player not in held:
                free.append(player)
        elif wish <= len(widths):
            if len(members[wish - 1]) < widths[wish - 1] * size:
                members[wish - 1].append(player)
            else:
                free.append(player)
                refused.append(player)
    queue = iter(free)
    rank = {player: place for place, player in enumerate(ranking)}
    for width, division in zip(widths, members, strict=True):
        division += islice(queue, width * size - len(division))
        division.sort(key=rank.__getitem__)
    placed = {player for division in members for player in division}
    divisions = [snake(division, width) for width, division in zip(widths, members, strict=True)]
    return Arrangement(divisions, [player for player in ranking if player not in placed], refused)


def _widest(players: int, size: int, held: int, wishes: Counter[int]) -> tuple[int, ...]:
    """The largest diamond that can be filled. Which wishes mean the Feeder depends on the diamond itself."""
    leagues = max(0, players - max(held, SMALLEST_FEEDER)) // size
    while True:
        widths = shape(leagues)
        bound = held + sum(times for wish, times in wishes.items() if wish > len(widths))
        if (filled := (players - bound) // size) >= leagues:
            return widths
        leagues = filled
