"""Expected rematches on the losers' side of a double elimination, when every match is a coin toss.

Run as `python -m benchmarks.rematches`. With `--search`, it finds the best masks for each size instead.
"""

import sys
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from unittest.mock import patch

from benchmarks.measuring import heading, row
from engine.formats.elimination import sheet
from engine.formats.elimination.losers_routes import masks
from engine.formats.elimination.sheet import Box, LoserOf, WinnerOf, depth, double_games, without_byes
from engine.limits import MAX_FIELD

ROUNDS = range(3, depth(MAX_FIELD) + 1)
FIELDS = range(3, 257)
TARGETS = {3: 0.625, 4: 0.750, 5: 0.734, 6: 0.703, 7: 0.709, 8: 0.705, 9: 0.703, 10: 0.702}
PEER = {
    3: (0, 1, 0),
    4: (0, 1, 1, 0),
    5: (0, 7, 2, 0, 0),
    6: (0, 15, 4, 3, 0, 0),
    7: (0, 31, 8, 1, 1, 1, 0),
}
"""The default orders of brackets-manager 1.11.1, each of which is a mask. Past 128 it keeps the natural order."""


def games_with(players: int, chosen: Sequence[int]) -> tuple[Box, ...]:
    """Our sheet with other masks."""
    with patch.object(sheet, "masks", return_value=chosen):
        return without_byes(sheet.double_sheet.__wrapped__(players))


def peer_games(players: int) -> tuple[Box, ...]:
    return games_with(players, PEER.get(depth(players), (0,) * depth(players)))


def expected(games: Sequence[Box]) -> Fraction:
    """For each winners' match and each later one that its winner may lose: the chance of that, and that both
    then win all their matches until their paths join."""
    leads_to = {source: box for box in games for source in box.sources if box.side != "final"}

    def path(source: WinnerOf | LoserOf) -> Iterator[str]:
        while box := leads_to.get(source):
            yield box.key
            source = WinnerOf(box.key)

    after_losing = {box.key: list(path(LoserOf(box.key))) for box in games if box.side == "winners"}
    total = Fraction()
    for key, first in after_losing.items():
        for tosses, later in enumerate(path(WinnerOf(key)), 1):
            apart = set(first) ^ set(after_losing[later])
            total += Fraction(1, 2 ** (tosses + len(apart)))
    return total


@cache
def _share(rounds: int, early: int, late: int, apart: int) -> float:
    """Of a full sheet's figure, the part from those who met in one round when the winner loses in another.

    All such pairs drop equally far apart: their paths join after `apart` halvings of the losers' side.
    """
    catching_up = 2 * (late - early) - (early == 1)
    joining = 2 * (2 * apart - 1) if apart else 0
    return 2.0 ** (rounds - early - (late - early) - catching_up - joining)


def search(rounds: int) -> tuple[float, tuple[int, ...]]:
    """The lowest figure of any masks on a full sheet, and masks that reach it. Powers of two add up exactly."""
    best = float("inf"), (0,)

    def extend(chosen: tuple[int, ...], figure: float) -> None:
        nonlocal best
        if figure >= best[0]:
            return
        if (late := len(chosen) + 1) > rounds:
            best = figure, chosen
            return
        # Masks that are equally far from each earlier one differ only by a mirroring of the sheet.
        distinct: dict[tuple[int, ...], int] = {}
        for mask in range(2 ** (rounds - late)):
            apart = (((other >> (late - early)) ^ mask).bit_length() for early, other in enumerate(chosen, 1))
            distinct.setdefault(tuple(apart), mask)
        for distances, mask in distinct.items():
            added = sum(_share(rounds, early, late, each) for early, each in enumerate(distances, 1))
            extend((*chosen, mask), figure + added)

    extend((0,), 0)
    return best


def print_search() -> int:
    heading("Players", "Best masks", "Their figure", "Ours")
    missed = False
    for rounds in ROUNDS:
        found = search(rounds)[1]
        best, ours = expected(games_with(2**rounds, found)), expected(double_games(2**rounds))
        missed |= ours > best
        row(f"{2**rounds:,}", " ".join(map(str, found)), f"{float(best):.3f}", f"{float(ours):.3f}")
    return int(missed)


def main() -> int:
    heading("Players", "Masks", "Ours", "brackets-manager", "Target")
    missed = False
    for rounds in ROUNDS:
        ours, theirs = (float(expected(games(2**rounds))) for games in (double_games, peer_games))
        met = round(ours, 3) <= TARGETS[rounds] and ours <= theirs
        missed |= not met
        verdict = f"{TARGETS[rounds]:.3f}, {'met' if met else 'MISSED'}"
        row(f"{2**rounds:,}", " ".join(map(str, masks(rounds))), f"{ours:.3f}", f"{theirs:.3f}", verdict)
    figures = [(expected(double_games(n)), expected(peer_games(n))) for n in FIELDS]
    worse, most = sum(ours > theirs for ours, theirs in figures), float(max(figures)[0])
    print(
        f"\nOf the {len(FIELDS)} fields of 3 to {FIELDS[-1]}, byes included, {worse} are worse than brackets-manager's."
    )
    print(f"Our highest figure among them is {most:.3f}.")
    return int(missed or worse > 0)


if __name__ == "__main__":
    sys.exit(print_search() if "--search" in sys.argv[1:] else main())
