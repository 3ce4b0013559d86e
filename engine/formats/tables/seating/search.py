"""Finds the best seating for the rounds to come. Importing this loads numba: do it where the work happens.

The search anneals again and again, by several profiles, until it meets the lower bounds or has used its
steps. It counts steps, not seconds, so a seed gives the same seating on any machine.
"""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import cycle
from typing import NamedTuple

import numpy as np

from engine.formats.tables.seating import points_search
from engine.formats.tables.seating.annealing import Array, anneal
from engine.formats.tables.seating.criteria import DEVIATIONS, MEETINGS, ORDERS, VPS, Figures, Rules
from engine.formats.tables.seating.room import SeatSearch
from engine.formats.tables.seating.rotas import Rota, Round, in_order

STAGES = 40
"""Temperatures in one run."""
MOST_STEPS = 8_000_000


class Profile(NamedTuple):
    """One way to cool a seating."""

    weights: tuple[float, ...]
    """For each place in the order of the criteria; 1 is one repeat, or the least step of a deviation."""
    hot: float
    cold: float
    steps: int
    """For each seat to be filled."""


# Close weights let the walk cross between good seatings, and find the optimum far sooner where the criteria
# hardly conflict. Steep ones are for where an earlier criterion must be bought with many misses of later ones.
_STEEP = Profile(tuple(4.0 ** (8 - place) for place in range(9)), 3000, 0.15, 3000)
_ROOMY = Profile((4, 4, 4, 4, 1, 1, 3, 1, 0.5), 0.4, 0.08, 600)
_VPS_FIRST = (
    _ROOMY,
    Profile((6, 20, 30, 4, 1, 1, 2.5, 0.7, 0.7), 1.5, 0.15, 3000),
    Profile((10, 60, 25, 6, 1, 1, 2.5, 1, 0.5), 3, 0.12, 3000),
    _STEEP,
)
_MEETINGS_FIRST = (
    _ROOMY,
    Profile((6, 20, 6, 2, 1, 1, 2.5, 0.7, 0.7), 1.5, 0.15, 3000),
    Profile((20, 60, 16, 6, 1, 1, 2.5, 1, 0.5), 5, 0.12, 3000),
    _STEEP,
)
_PODS = (
    Profile((4, 2, 1), 0.8, 0.1, 600),
    Profile((4, 1.5, 0.3), 1.6, 0.04, 3000),
    Profile((100, 10, 1), 60, 0.15, 3000),
)
# Between players with unequal games a deviation moves in steps far smaller than 1.
_UNEVEN = Profile((1e9, 1e8, 1e6, 1e3, 100, 30, 10, 3, 0.01), 1e5, 0.002, 3000)
_UNEVEN_MEETINGS_FIRST = Profile((1e8, 1e7, 1e6, 1e5, 100, 30, 10, 3, 0.01), 5e5, 0.002, 3000)
_UNEVEN_PODS = Profile((1e4, 1e3, 1), 5e3, 0.1, 3000)


@dataclass(frozen=True, slots=True)
class Found:
    rounds: tuple[Round, ...]
    """Those that were to come."""
    optimal: bool
    """Proven: no seating of these players after the played rounds is better."""
    figures: Figures
    """As the search counted them, which leaves out the pairs of those who play no more."""


def plan(played: Sequence[Round], rotas: Sequence[Rota], rules: Rules, seed: int) -> Found:
    """Seat the coming rounds all together, after the played ones, by the best of the rotas."""
    rng = random.Random(seed)
    plans = []
    for rota in rotas:
        start = [in_order(rng.sample(field, len(field)), rules.size) for field in rota]
        plans.append(_search(SeatSearch(played, start, rules), rules, _budget(rota) // len(rotas), rng))
        # Before any play, the bounds are the same whoever takes which turn.
        if plans[-1].optimal and not played:
            return plans[-1]
    best = min(plans, key=lambda found: rules.rank(found.figures))
    return best if len(rotas) == 1 else replace(best, optimal=False)


def _budget(rota: Rota) -> int:
    """Few seats have few seatings. In a large field a step is slower, as its pairs outgrow the CPU's cache."""
    seats = sum(map(len, rota))
    return max(min(6000 * seats**2, MOST_STEPS * 1500 // (1500 + len(rota[0]))), 60 * seats)


def _profiles(rules: Rules) -> tuple[Sequence[Profile], Profile]:
    """Those to take in turn, and the one that keeps closest to the strict order."""
    if not rules.preying:
        return _PODS, _UNEVEN_PODS
    if rules.order.index(VPS) < rules.order.index(MEETINGS):
        return _VPS_FIRST, _UNEVEN
    return _MEETINGS_FIRST, _UNEVEN_MEETINGS_FIRST


def _search(state: SeatSearch, rules: Rules, budget: int, rng: random.Random) -> Found:
    room, goal = state.room, state.goal()
    seats = room.player.size - room.first_free
    games = 1 / room.per_game
    profiles, strict = _profiles(rules)
    if games.min() < games.max():
        profiles = (profiles[0], strict, profiles[-1], strict, profiles[1])

    def run(profile: Profile, temperatures: Array, steps: int) -> None:
        weights = np.zeros(9)
        weights[list(rules.order)] = profile.weights
        weights[list(DEVIATIONS)] *= games.max() ** 2 / 2
        if not state.reached(goal):
            anneal(room, weights, temperatures, steps // STAGES + 1, goal, rng.getrandbits(63))

    left = budget * 7 // 8
    for profile in cycle(profiles):
        if left <= 0 or state.reached(goal):
            break
        steps = min(profile.steps * seats, left)
        run(profile, np.geomspace(profile.hot, profile.cold, STAGES), steps)
        left -= steps
    # The best seating may have been passed while the later criteria were still loose.
    state.return_to_best()
    run(strict, np.geomspace(4, strict.cold, STAGES), min(budget // 8, strict.steps * seats))
    return Found(state.best(), state.reached(goal), state.figures())


def warm_up() -> None:
    """Compile the searches, or load them from the cache, so that no round has to wait for that."""
    plan((), [[range(25)] * 3], ORDERS["vekn"], 0)
    points_search.search(dict.fromkeys(range(3), 0), [((0, 1, 2),)], 3, 0)
