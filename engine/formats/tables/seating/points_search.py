"""Finds one round's tables among players on similar points. Importing this loads numba.

Seatings are compared strictly in order: repeat meetings, the points at short tables, the sum of the tables'
spreads, and repeated seats. The search starts from the players sorted by points, which nothing beats on the second
and third, and anneals until it has matched that without a repeat meeting, or has used its steps.
"""

import random
from collections.abc import Mapping, Sequence
from itertools import cycle, islice
from math import gcd
from typing import NamedTuple

import numpy as np

from engine.formats.tables.seating.annealing import Array
from engine.formats.tables.seating.compiling import GOLDEN, LUCK, UPHILL, compiled, inlined, mixed, whole
from engine.formats.tables.seating.rotas import Round, split
from engine.scoring.pods import LARGEST_POD

STAGES = 40
"""Temperatures in one run."""
MOST_STEPS = 4_000_000
_STEPS_A_PLAYER = 2_500
"""In one run."""
_PROFILES = ((3, 1, 0.15), (1, 1, 0.3), (24, 8, 6), (0.4, 0.2, 0.15), (1, 1, 3))
"""For a run: what a repeat meeting weighs, what a point at a short table does, and the first temperature.
The first and the last are in spans from the lowest points to the highest."""


class Hall(NamedTuple):
    """A round being searched. Players are numbered by points, the most first."""

    player: Array
    """For each slot. The slots are every seat, table by table."""
    slot: Array
    """For each player."""
    first: Array
    size: Array
    """For each slot: its table's first slot, and its size."""
    points: Array
    met: Array
    """By player and other player."""
    had: Array
    """By player and seat."""
    figures: Array
    best: Array
    best_figures: Array


class Found(NamedTuple):
    tables: Round
    as_sorted: bool
    """Nobody meets again, and the points are as close as sorting makes them: no tables are better."""


@inlined
def _change(hall: Hall, slot: int, newcomer: int) -> tuple[int, int]:
    """In the repeat meetings and the spread of a table, if the newcomer takes this slot."""
    leaver, repeats, low, high = hall.player[slot], 0, 2**62, 0
    for at in range(hall.first[slot], hall.first[slot] + hall.size[slot]):
        if at != slot:
            other = hall.player[at]
            repeats += whole(hall.met[newcomer, other]) - whole(hall.met[leaver, other])
            low, high = min(low, hall.points[other]), max(high, hall.points[other])
    old, new = hall.points[leaver], hall.points[newcomer]
    return repeats, max(high, new) - min(low, new) - max(high, old) + min(low, old)


@inlined
def _ahead(figures: Array, other: Array) -> bool:
    for criterion in range(4):
        if figures[criterion] != other[criterion]:
            return bool(figures[criterion] < other[criterion])
    return False


@compiled
def anneal(hall: Hall, weights: Array, temperatures: Array, steps: int, goal: Array, seed: int) -> None:
    """Take `steps` at each temperature, noting the best seating, until that reaches the goal.

    If seats have a weight, no step may cost anything on an earlier criterion.
    """
    state, players = np.uint64(seed), hall.player.size
    for stage in range(temperatures.size):
        for _ in range(steps):
            # One draw is cut up into the player, the partner, how far off they may be and the luck.
            state += GOLDEN
            bits = mixed(state)
            a = ((bits >> 40) & 0xFFFFFF) * players >> 24
            reach = min(8 << 2 * ((bits >> 12) & 3), players - 1)
            b = a + 1 + (((bits >> 16) & 0xFFFFFF) * reach >> 24)
            b -= players * (b >= players)
            one, two = hall.slot[a], hall.slot[b]
            repeats = short = spread = 0
            if hall.first[one] != hall.first[two]:
                here, there = _change(hall, one, b), _change(hall, two, a)
                repeats, spread = here[0] + there[0], here[1] + there[1]
                short = (hall.size[two] - hall.size[one]) * (hall.points[b] - hall.points[a])
            of_a, of_b = one - hall.first[one], two - hall.first[two]
            seats = hall.had[a, of_b] + hall.had[b, of_a] - hall.had[a, of_a] - hall.had[b, of_b]
            price = repeats * weights[0] + short * weights[1] + spread * weights[2]
            if weights[3]:
                graver = repeats or short or spread
                price = graver * np.inf if graver else seats * weights[3]
            if price > temperatures[stage] * UPHILL[bits & (LUCK - 1)]:
                continue
            hall.player[one], hall.player[two], hall.slot[a], hall.slot[b] = b, a, two, one
            hall.figures[0] += repeats
            hall.figures[1] += short
            hall.figures[2] += spread
            hall.figures[3] += seats
            if _ahead(hall.figures, hall.best_figures):
                for slot in range(players):
                    hall.best[slot] = hall.player[slot]
                for criterion in range(4):
                    hall.best_figures[criterion] = hall.figures[criterion]
                if not _ahead(goal, hall.figures):
                    return


def _hall(ranking: Sequence[int], points: Mapping[int, int], played: Sequence[Round], size: int) -> Hall:
    """As sorted. The points at short tables and the spread are counted from there, and so start at 0."""
    index, sizes = {player: n for n, player in enumerate(ranking)}, split(len(ranking), size)
    # One row more, for all those who do not play now.
    met = np.zeros((len(index) + 1,) * 2, np.uint8)
    had = np.zeros((len(index) + 1, LARGEST_POD), np.int64)
    earlier = [[index.get(player, -1) for player in table] for tables in played for table in tables]
    for length in set(map(len, earlier)):
        alike = np.array([table for table in earlier if len(table) == length])
        np.add.at(met, (alike[:, :, None], alike[:, None, :]), 1)
        np.add.at(had, (alike, np.arange(length)), 1)
    above = [points[player] - points[ranking[-1]] for player in ranking]
    everybody, first = np.arange(len(index)), np.repeat(np.cumsum(sizes) - sizes, sizes)
    repeats = sum(int(met[slot, first[slot] : slot].sum()) for slot in range(len(index)))
    figures = np.array([repeats, 0, 0, had[everybody, everybody - first].sum()], np.int64)
    return Hall(
        player=everybody.copy(),
        slot=everybody.copy(),
        first=first,
        size=np.repeat(sizes, sizes),
        points=np.array(above, np.int64) // (gcd(*above) or 1),
        met=met,
        had=had,
        figures=figures,
        best=everybody,
        best_figures=figures.copy(),
    )


def _return_to_best(hall: Hall) -> None:
    hall.player[:], hall.slot[:], hall.figures[:] = hall.best, np.argsort(hall.best), hall.best_figures


def search(points: Mapping[int, int], played: Sequence[Round], size: int, seed: int) -> Found:
    """Seat those who have `points`. Full tables come first, and of them those with the most points."""
    rng = random.Random(seed)
    ranking = sorted(rng.sample(sorted(points), len(points)), key=lambda player: -points[player])
    hall = _hall(ranking, points, played, size)
    players, span = len(ranking), max(int(hall.points[0]), 1)
    cold = max(0.1, span / players / 20)

    def run(weights: tuple[float, ...], hot: float, cold: float, steps: int, seats: int) -> None:
        goal = np.array([*(hall.best_figures[:3] if weights[3] else (0, 0, 0)), seats], np.int64)
        if hall.best_figures.tolist() > goal.tolist():
            temperatures = np.geomspace(max(hot, cold), cold, STAGES)
            anneal(
                hall, np.array(weights, float), temperatures, steps // STAGES + 1, goal, rng.getrandbits(63)
            )

    steps = min(_STEPS_A_PLAYER * players, MOST_STEPS // 2)
    for repeat, short, hot in islice(cycle(_PROFILES), min(MOST_STEPS // steps, 2 * players)):
        run((repeat * span, short, 1, 0), hot * span, cold, steps, 2**62)
    _return_to_best(hall)
    run((0, 0, 0, 1), 0.6, 0.08, steps // 2, 0)

    waiting = (ranking[number] for number in hall.best.tolist())
    tables = [tuple(islice(waiting, seats)) for seats in split(players, size)]
    tables.sort(key=lambda table: (-len(table), -sum(points[player] for player in table)))
    return Found(tuple(tables), not hall.best_figures[:3].any())
