"""Lays a seating out in the arrays that the compiled search works on, and reads it back."""

from collections.abc import Sequence
from itertools import chain, islice
from math import sqrt

import numpy as np

from engine.formats.tables.seating.annealing import EMPTY, Array, Room, reseat
from engine.formats.tables.seating.bounds import lower_bounds, plain_bounds
from engine.formats.tables.seating.criteria import (
    DEVIATIONS,
    MEETINGS,
    SAME_SEAT,
    TOLERANCE,
    Figures,
    Rules,
    position,
)
from engine.formats.tables.seating.rotas import Round
from engine.scoring.pods import LARGEST_POD

_SEATS = range(LARGEST_POD)
_POSITIONS = np.array(
    [[[position(max(size, 1), a, b) for b in _SEATS] for a in _SEATS] for size in range(LARGEST_POD + 1)],
    np.uint8,
)


def _slots(rounds: Sequence[Round]) -> list[int]:
    return list(chain.from_iterable(chain.from_iterable(rounds)))


def _spans(lengths: Sequence[int]) -> tuple[Array, Array]:
    """For each slot, where its stretch starts and how long it is."""
    return np.repeat(np.cumsum(lengths) - lengths, lengths), np.repeat(lengths, lengths)


class SeatSearch:
    """Played rounds, which are frozen, and coming rounds, whose players can change places."""

    def __init__(self, played: Sequence[Round], coming: Sequence[Round], rules: Rules) -> None:
        rounds = [*played, *coming]
        frozen, free = _slots(played), _slots(coming)
        self._rounds, self._coming, self._rules = rounds, coming, rules
        self._players = list(dict.fromkeys(free + frozen))
        index = {player: number for number, player in enumerate(self._players)}
        slots = np.array([index[player] for player in frozen + free], np.int64)
        games, playing = np.bincount(slots).astype(np.int64), len(set(free))
        by_table = _spans([len(table) for tables in rounds for table in tables])
        by_round = _spans([sum(map(len, tables)) for tables in rounds])
        self.room = room = Room(
            player=np.full(slots.size, EMPTY, np.uint32),
            layout=np.column_stack((*by_table, *by_round)).astype(np.uint32),
            first_free=len(frozen),
            rounds=len(rounds),
            positions=_POSITIONS,
            met=np.zeros((playing, playing), np.uint8),
            reunions=np.zeros(playing, np.int64),
            pairs=np.zeros((playing, playing, 8), np.uint8),
            seats=np.zeros((games.size, LARGEST_POD), np.uint8),
            per_game=1 / games,
            totals=np.zeros((2, games.size), np.int64),
            sums=np.zeros((2, 2), np.int64),
            repeat_cost=np.diff(rules.repeat_costs(SAME_SEAT, len(rounds))).astype(float),
            meeting_cost=np.diff(rules.repeat_costs(MEETINGS, len(rounds))).astype(float),
            figures=np.zeros(9),
            order=np.array(rules.order, np.int64),
            moves=np.zeros((LARGEST_POD, 2), np.int64),
            trail=np.zeros(len(free), np.int64),
            best=slots,
            best_figures=np.zeros(9),
        )
        self._seat(0, len(frozen))
        self._incurred = room.figures.copy()
        self.return_to_best()
        room.best_figures[:] = room.figures

    def _seat(self, start: int, stop: int) -> None:
        reseat(self.room, np.column_stack((np.arange(start, stop), self.room.best[start:stop])), stop - start)

    def return_to_best(self) -> None:
        self._seat(self.room.first_free, self.room.best.size)

    def goal(self) -> Array:
        """The figures that would prove a seating optimal, in the room's terms."""
        bounds = lower_bounds(self._rounds, self._rules)
        if any(self._incurred[c] > bounds[c] for c in self._rules.order if c not in DEVIATIONS):
            # The played rounds already miss a bound that the later ones lean on.
            bounds = plain_bounds(self._rounds, self._rules)
        goal: Array = np.maximum(bounds, self._incurred)
        for criterion in DEVIATIONS:
            goal[criterion] = bounds[criterion] ** 2 * len(self._players)
        return goal

    def reached(self, goal: Array) -> bool:
        return bool((self.room.best_figures <= goal + TOLERANCE)[self.room.order].all())

    def figures(self) -> Figures:
        """The best seating's criteria, but for the repeats of pairs in which somebody plays no more."""
        return tuple(
            sqrt(figure / len(self._players)) * (figure > TOLERANCE) if criterion in DEVIATIONS else figure
            for criterion, figure in enumerate(np.abs(self.room.best_figures).tolist())
        )

    def best(self) -> tuple[Round, ...]:
        """The coming rounds at their best."""
        waiting = (self._players[number] for number in self.room.best[self.room.first_free :].tolist())
        return tuple(tuple(tuple(islice(waiting, len(table))) for table in tables) for tables in self._coming)
