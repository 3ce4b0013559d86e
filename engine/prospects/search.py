"""Looks for results that give a goal, or deny it. A claim is made only when it is proven that there are none.

It is a branch and bound. Call a rival *passed* when they end on the side of the player that is being looked for.
Totals are negated when that side is behind, so that passing always means more.
"""

from collections.abc import Mapping
from typing import NamedTuple

from engine.prospects.budget import Budget, OutOfSteps
from engine.prospects.claims import Goal
from engine.prospects.endings import most_at_once
from engine.prospects.goals import Target
from engine.prospects.other_leagues import OtherLeagues
from engine.prospects.race import Future, Race
from engine.prospects.ties import Ties

_Rivals = Mapping[int, bool | None]
"""Those who may pass or not, and whether a tie lets them."""


class _Count(NamedTuple):
    passed: int
    rivals: _Rivals
    reachable: int
    """So many can be made to pass."""
    most: int
    """No more can."""


class Search:
    def __init__(
        self, race: Race, ties: Ties, leagues: OtherLeagues | None, entrant: int, budget: Budget
    ) -> None:
        self._race, self._ties, self._leagues, self._me, self._budget = race, ties, leagues, entrant, budget
        self._exact = not race.undrawn
        self._outsets: dict[tuple[Goal, int], _Count] = {}

    @property
    def exact(self) -> bool:
        """False once a question has been left open."""
        return self._exact and (self._leagues is None or self._leagues.exact)

    def proves(self, target: Target, secured: bool, future: Future) -> bool:
        """Whether the goal is met in all of these futures, or else in none."""
        try:
            return not self._finds(target, 1 if secured else -1, future)
        except OutOfSteps:
            self._exact = False
            return False

    def threats(self, target: Target, future: Future) -> list[int]:
        """The rivals who may end ahead of the player or not, the highest first."""
        rivals = self._count(1, future, 0, self._outset(target, 1).rivals).rivals
        return sorted(rivals, key=lambda rival: -self._race.totals[rival])

    def _outset(self, target: Target, sign: int) -> _Count:
        """Most of a large field is out of the race whatever happens, and is looked at only this once."""
        if (target.goal, sign) not in self._outsets:
            field = target.rivals + target.leavers if sign > 0 else target.rivals
            self._outsets[target.goal, sign] = self._count(sign, self._race.open, 0, dict.fromkeys(field))
        return self._outsets[target.goal, sign]

    def _finds(self, target: Target, sign: int, start: Future) -> bool:
        race, ahead, outset = self._race, sign > 0, self._outset(target, sign)
        # With a spare place at stake, it takes one rival more unless the other leagues play along.
        fewer = target.places if ahead else len(target.rivals) - target.places + (not target.spare)
        if outset.most < fewer:
            return False
        stack = [(start, outset.passed, outset.rivals)]
        while stack:
            future, passed, rivals = stack.pop()
            if future is not start:
                self._budget.check()
            count = self._count(sign, future, passed, rivals)
            needed = fewer + bool(target.spare)
            if count.reachable >= needed:
                return True
            if count.most < fewer:
                continue
            if own := race.split([self._me], future):
                stack += ((each, count.passed, count.rivals) for each in own.of(future)[::-sign])
                continue
            if target.spare and self._leagues:
                needed -= self._leagues.can(
                    target.places, target.spare, ahead, race.span(self._me, future)[0]
                )
            if count.reachable < needed <= count.most:
                count = self._with_ties(sign, future, count)
            if count.reachable >= needed:
                return True
            if count.most < needed:
                continue
            undecided = list(count.rivals)
            if split := race.split(undecided, future):
                stack += ((each, count.passed, count.rivals) for each in split.of(future)[::sign])
            elif split := race.split(self._ties.hinge_on(undecided, future), future):
                stack += ((each, count.passed, count.rivals) for each in split.of(future)[::-sign])
            elif count.passed + self._passing_at_last(sign, future, undecided) >= needed:
                return True
        return False

    def _with_ties(self, sign: int, future: Future, count: _Count) -> _Count:
        """Tie-breaks are slow to work out, so they are asked only where the totals do not settle it."""
        self._budget.check()
        mine, _ = self._span(self._me, sign, future)
        rivals = dict(count.rivals)
        for rival, known in count.rivals.items():
            low, high = self._span(rival, sign, future)
            if (
                known is None
                and low <= mine <= high
                and (ahead := self._ties.ahead(rival, future)) is not None
            ):
                rivals[rival] = ahead == (sign > 0)
        self._budget.spend(2 * len(rivals))
        return count if rivals == count.rivals else self._count(sign, future, count.passed, rivals)

    def _passing_at_last(self, sign: int, future: Future, level: list[int]) -> int:
        """Of those who are level when no game is left to try. If nothing tells, all of them may pass."""
        if (ranking := self._ties.ranking(future)) is None:
            self._exact = False
            return len(level)
        above = ranking[: ranking.index(self._me)]
        return sum((rival in above) == (sign > 0) for rival in level)

    def _span(self, entrant: int, sign: int, future: Future) -> tuple[int, int]:
        """Rounds that have yet to be drawn are taken to go wholly as is being looked for."""
        low, high = self._race.span(entrant, future)
        if undrawn := self._race.undrawn.get(entrant):
            gain = undrawn[(sign > 0) != (entrant == self._me)]
            low, high = low + gain, high + gain
        return (low, high) if sign > 0 else (-high, -low)

    def _count(self, sign: int, future: Future, passed: int, rivals: _Rivals) -> _Count:
        race = self._race
        low, high = self._span(self._me, sign, future)
        undecided, gaps, steps = {}, {}, 12 + len(future) // 16
        for rival, on_a_tie in rivals.items():
            steps += 1 + len(race.seats[rival])
            least, most = self._span(rival, sign, future)
            # How far their worst falls short of passing for certain, and how far their best is from failing.
            short, room = high + (not on_a_tie) - least, most - low - (on_a_tie is False)
            if short <= 0:
                passed += 1
            elif room >= 0:
                undecided[rival], gaps[rival] = on_a_tie, (short, room)
                steps += 3 + 2 * len(race.seats[rival])
        self._budget.spend(steps)

        # Rivals in one game cannot all do well in it. Each is counted with one game, and the games add up.
        reachable = most = passed
        while gaps:
            rival, index, shared = next(iter(gaps)), None, 0
            for at, seat, endings in race.seats[rival]:
                together = len(gaps.keys() & race.games[at].seats)
                if together > shared and len(endings.split(seat, future[at])) > 1:
                    index, shared = at, together
            if index is None:
                del gaps[rival]
                most += 1
                continue
            (_, seats, endings), surely, maybe = race.games[index], [], []
            for player, seat in seats.items():
                if player in gaps:
                    (short, room), (least, best) = gaps.pop(player), endings.span(seat, future[index])
                    if sign > 0:
                        surely.append(endings.at_least(seat, least + short))
                        maybe.append(endings.at_least(seat, best - room))
                    else:
                        surely.append(endings.at_most(seat, best - short))
                        maybe.append(endings.at_most(seat, least + room))
            reachable += most_at_once(surely, future[index])
            most += most_at_once(maybe, future[index])
        return _Count(passed, undecided, reachable, most)
