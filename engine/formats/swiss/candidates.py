"""The boards worth weighing in a bracket so large that weighing all of them would take seconds."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence

_NEAR = 3
_NEAR_TROUBLED = 8


def candidates(
    opponent: Sequence[int],
    top: Sequence[bool],
    colours: Sequence[str],
    claims: Sequence[int],
    troubled: Sequence[bool],
) -> list[tuple[int, int]]:
    """Boards near the natural ones, and those of one pairing with the best colours there are.

    Each argument has an item for each player: the natural opponent, the half, the due colour, the strength
    of the claim to it, and whether the natural board has a conflict.
    """
    boards = {*_nearby(opponent, colours, claims, troubled), *_best_colours(opponent, top, colours, claims)}
    return sorted({(a, b) if a < b else (b, a) for a, b in boards if a != b})


def _around(lane: Sequence[int], place: int, reach: int) -> Sequence[int]:
    return lane[max(0, place - reach) : place + reach + 1]


def _nearby(
    opponent: Sequence[int], colours: Sequence[str], claims: Sequence[int], troubled: Sequence[bool]
) -> Iterator[tuple[int, int]]:
    everybody = range(len(opponent))
    lanes: dict[tuple[str, bool], list[int]] = defaultdict(list)
    by_claim: dict[tuple[str, int], list[int]] = defaultdict(list)
    for player in everybody:
        lanes[colours[player], troubled[player]].append(player)
        by_claim[colours[player], claims[player]].append(player)
    # The weakest claims are those that should take a wrong colour.
    weakest = {colour: by_claim[colour, claim] for colour, claim in sorted(by_claim, reverse=True)}
    for a, natural in enumerate(opponent):
        reaches: list[tuple[Sequence[int], int]] = [(everybody, _NEAR)]
        for (colour, in_trouble), lane in lanes.items():
            if colour != colours[a] or not colour:
                reaches.append((lane, _NEAR_TROUBLED if in_trouble and troubled[a] else 1))
        if troubled[a]:
            reaches.append((weakest[colours[a]], 1))
        for near, reach in reaches:
            yield from ((a, b) for b in _around(near, bisect_left(near, natural), reach))


def _best_colours(
    opponent: Sequence[int], top: Sequence[bool], colours: Sequence[str], claims: Sequence[int]
) -> Iterator[tuple[int, int]]:
    """Give White to the half most due it, and pair the halves in order, with room to dodge rematches."""
    sign = {"W": -1, "": 0, "B": 1}
    pull = [sign[colour] * (claim + 1) for colour, claim in zip(colours, claims, strict=True)]
    order = sorted(range(len(opponent)), key=lambda player: (pull[player], -pull[opponent[player]]))
    white = set(order[: len(order) // 2])
    for has_white in (True, False):
        upper = [a for a in range(len(top)) if top[a] and (a in white) == has_white]
        lower = [opponent[a] for a in range(len(top)) if top[a] and (opponent[a] in white) != has_white]
        for place, a in enumerate(upper):
            yield from ((a, b) for b in _around(lower, place, 2))
