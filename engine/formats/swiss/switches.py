"""Pairing one bracket: top half against bottom half, then the switches that rematches and colours ask for."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations

from engine.formats.swiss.candidates import candidates
from engine.formats.swiss.colours import Due
from engine.formats.swiss.matching import Edge, cheapest
from engine.formats.swiss.policies import USUAL_LIMIT, Policy
from engine.formats.swiss.score_groups import ScoreGroup, rematch_cost
from engine.formats.swiss.wallchart import Player

EXHAUSTIVE = 150
"""Up to this many players in a bracket, every possible board is weighed."""


@dataclass(frozen=True, slots=True)
class Conflict:
    """What is wrong with a natural board."""

    players: tuple[Player, Player]
    rematch: bool
    denied: Due | None
    """The wish of the one who would get the wrong colour."""
    limit: float


@dataclass(frozen=True, slots=True)
class Switch:
    """How a board departs from the natural pairing."""

    size: int
    interchange: bool
    unrated: bool
    """It is free because a player who was moved has no rating."""
    conflict: Conflict | None
    """Of those on the two natural boards, the one that allows most."""

    @property
    def allowed(self) -> bool:
        return self.size <= (self.conflict.limit if self.conflict else 0)


class Natural:
    """A bracket's natural pairing, and the cost of each departure from it. Players go by their index."""

    def __init__(self, bracket: ScoreGroup, policy: Policy) -> None:
        self.policy = policy
        self.players = players = bracket.floaters + bracket.residents
        self.index = {player: index for index, player in enumerate(players)}
        self.opponent, self._top = _natural(players, len(bracket.floaters))
        scores = {score: index for index, score in enumerate({player.score for player in players})}
        self._levels = [scores[player.score] for player in players]
        self._measures = [index if policy.in_ranks else p.rating for index, p in enumerate(players)]
        self._dues = dues = [policy.due(player) for player in players]
        strengths = sorted({policy.strength(wish) for wish in dues})
        places = {strength: place for place, strength in enumerate(strengths)}
        self._places = [places[policy.strength(wish)] for wish in dues]
        self._harms = [policy.harm(wish, place) for wish, place in zip(dues, self._places, strict=True)]
        self._conflicts = [self._conflict(*sorted(board)) for board in enumerate(self.opponent)]
        self._limits = [conflict.limit if conflict else 0 for conflict in self._conflicts]

    def best(self) -> list[tuple[int, int]]:
        """The boards, each with its higher ranked player first."""
        size = len(self.players)
        if not any(self._conflicts):
            return [(a, b) for a, b in enumerate(self.opponent) if a < b]
        if size > EXHAUSTIVE:
            colours = [wish.colour for wish in self._dues]
            troubled = [conflict is not None for conflict in self._conflicts]
            likely = candidates(self.opponent, self._top, colours, self._places, troubled)
            if pairs := self._without_rematches(likely):
                return pairs
        if pairs := self._without_rematches(list(combinations(range(size), 2))):
            return pairs
        return cheapest(size, self._edges(combinations(range(size), 2), past_limits=True)) or []

    def switch(self, a: int, b: int) -> Switch | None:
        if self.opponent[a] == b:
            return None
        conflicts = [conflict for conflict in (self._conflicts[a], self._conflicts[b]) if conflict]
        size = self._size(a, b)
        unrated = any(None in (self._measures[x], self._measures[y]) for x, y in self._swaps(a, b))
        # Only a rematch can explain a switch past the limits.
        conflict = max(conflicts, key=lambda c: (size <= c.limit, c.rematch, c.limit), default=None)
        return Switch(size, self._top[a] == self._top[b], unrated, conflict)

    def _without_rematches(self, boards: list[tuple[int, int]]) -> list[tuple[int, int]] | None:
        fresh = [(a, b) for a, b in boards if self.players[b].id not in self.players[a].met]
        size = len(self.players)
        return cheapest(size, self._edges(fresh)) or cheapest(size, self._edges(fresh, past_limits=True))

    def _denied(self, a: int, b: int) -> int | None:
        """Who would get the wrong colour, where a is the higher ranked."""
        if not self._dues[a].colour or self._dues[a].colour != self._dues[b].colour:
            return None
        return b if self._places[a] >= self._places[b] else a

    def _conflict(self, a: int, b: int) -> Conflict | None:
        pair, denied = (self.players[a], self.players[b]), self._denied(a, b)
        wish = None if denied is None else self._dues[denied]
        limit = self.policy.limit(wish) if wish else 0
        if pair[1].id in pair[0].met:
            return Conflict(pair, True, wish, max(limit, self.policy.rematch_limit))
        return Conflict(pair, False, wish, limit) if wish else None

    def _swaps(self, a: int, b: int) -> tuple[tuple[int, int], ...]:
        """The two swaps that give this board. One across scores counts only for want of another."""
        one, other, levels = (a, self.opponent[b]), (b, self.opponent[a]), self._levels
        level = levels[a] == levels[one[1]]
        if level == (levels[b] == levels[other[1]]):
            return one, other
        return (one,) if level else (other,)

    def _size(self, a: int, b: int) -> int:
        measures, sizes = self._measures, []
        for x, y in self._swaps(a, b):
            first, second = measures[x], measures[y]
            sizes.append(0 if first is None or second is None else abs(first - second))
        return min(sizes)

    def _edges(self, boards: Iterable[tuple[int, int]], past_limits: bool = False) -> list[Edge]:
        """Costs, in order: rematches, switches past the limits, colours, switches, and boards moved."""
        edges: list[Edge] = []
        opponent, limits, top, in_ranks = self.opponent, self._limits, self._top, self.policy.in_ranks
        for a, b in boards:
            moved = opponent[a] != b
            size = self._size(a, b) if moved else 0
            past = size if size > limits[a] and size > limits[b] and not in_ranks else 0
            if past and not past_limits:
                continue
            across = top[a] == top[b]
            if in_ranks:
                switch = (size, int(across), 0)
            else:
                large = 2 * size + across if across or size > USUAL_LIMIT else 0
                switch = (large, 0 if large else size, min(abs(a - opponent[b]), abs(b - opponent[a])))
            denied = self._denied(a, b)
            harm = (0, 0, 0) if denied is None else self._harms[denied]
            again = rematch_cost(self.players[a], self.players[b]) if past_limits else (0, 0)
            edges.append((a, b, (*again, past, *harm, *switch, moved)))
        return edges


def _natural(players: list[Player], floaters: int) -> tuple[list[int], list[bool]]:
    """Each player's natural opponent, and who is in the top half.

    A floater takes the highest resident available, who remains one of the top half.
    """
    free = list(range(floaters, len(players)))
    boards = []
    for floater in range(floaters):
        resident = next((b for b in free if players[b].id not in players[floater].met), free[0])
        free.remove(resident)
        boards.append((resident, floater))
    boards += zip(free, free[len(free) // 2 :], strict=False)
    opponent, top = [0] * len(players), [False] * len(players)
    for a, b in boards:
        opponent[a], opponent[b], top[a] = b, a, True
    return opponent, top
