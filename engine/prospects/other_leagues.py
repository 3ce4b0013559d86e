"""Where a division's leagues compete for the places left over: by points per match, then score per match."""

from collections.abc import Sequence

from engine.formats.round_robin.format import RoundRobin
from engine.model import Group
from engine.prospects.budget import Budget
from engine.prospects.duels import duel_race
from engine.prospects.race import Future
from engine.prospects.voids import voided

Rates = tuple[float, float, int, int]
"""Lower goes first."""


class _League:
    def __init__(self, rules: RoundRobin, group: Group, budget: Budget) -> None:
        self._rules, self._budget = rules, budget
        self._cost = 30 + len(group.matches) + 4 * len(group.entrants)
        budget.spend(2 * self._cost)
        table, self._records = rules.tally(group)
        void = voided(rules, group)
        self._foreseeable = void is not None
        self.race = duel_race(rules, group, table, void or ())
        self._entrants = {e.id: e for e in group.entrants}
        self._holders = {e.id for e in group.entrants if not e.replaced and not e.disqualified}

    def rates(self, entrant: int, total: int) -> tuple[Rates, Rates]:
        """The best and the worst with which they can end on this total."""
        record, left = self._records[entrant], len(self.race.seats[entrant])
        matches = record.matches + left or 1
        points, made = -total / (self.race.unit * matches), -float(record.made / matches)
        most = float("-inf") if left and self._rules.settings.score else made
        lot = self._entrants[entrant].lot
        return (points, most, lot, entrant), (points, made, lot, entrant)

    def can(self, place: int, ahead: bool, mine: tuple[Rates, Rates]) -> bool | None:
        """Whether whoever ends in this place, counted from 0, can go ahead of the player, or else behind.

        None if it cannot be told, as when it turns on scores to come.
        """
        if place >= len(self._holders):
            return not ahead
        if not self._foreseeable:
            return None
        race, futures = self.race, [self.race.open]
        while futures:
            self._budget.check()
            self._budget.spend(15 + 5 * len(self._entrants) + len(race.games))
            future = futures.pop()
            spans = {each: race.span(each, future) for each in self._entrants}
            low, high = (
                sorted((spans[each][end] for each in self._holders), reverse=True)[place] for end in (0, 1)
            )
            near = [each for each, (least, most) in spans.items() if least <= high and most >= low]
            able = [each for each in near if each in self._holders]
            best = min(self.rates(each, min(spans[each][1], high))[0] for each in able)
            worst = max(self.rates(each, max(spans[each][0], low))[1] for each in able)
            if worst < mine[0] or best > mine[1]:
                if (worst < mine[0]) == ahead:
                    return True
            elif split := race.split(near, future):
                futures += split.of(future)[:: 1 if ahead else -1]
            elif self._rules.settings.score:
                return None
            elif (self._settled(place, low, future) < mine[0]) == ahead:
                return True
        return False

    def _settled(self, place: int, total: int, future: Future) -> Rates:
        self._budget.spend(self._cost)
        rows = self._rules.standings(self.race.played_out(future)).rows
        return self.rates([row.entrant for row in rows if row.entrant in self._holders][place], total)[0]


class OtherLeagues:
    """Their matches have no bearing on one another, so each league is searched alone."""

    def __init__(
        self, rules: RoundRobin, own: Group, others: Sequence[Group], entrant: int, budget: Budget
    ) -> None:
        self._rules, self._groups, self._me, self._budget = rules, (own, *others), entrant, budget
        self._leagues: dict[int, _League] = {}
        self._answers: dict[tuple[int, int, bool, int], bool | None] = {}

    @property
    def exact(self) -> bool:
        return None not in self._answers.values()

    def can(self, place: int, spare: int, ahead: bool, total: int) -> bool:
        """Whether those in this place can take all the spare places, or else leave one. Raises `OutOfSteps`."""
        others = [at for at, group in enumerate(self._groups) if at and holders(group) > place]
        wanted, mine = spare if ahead else len(others) - spare + 1, self._league(0).rates(self._me, total)
        for asked, at in enumerate(others):
            if not 0 < wanted <= len(others) - asked:
                break
            if (key := (at, place, ahead, total)) not in self._answers:
                self._answers[key] = self._league(at).can(place, ahead, mine)
            wanted -= self._answers[key] is not False
        return wanted <= 0

    def _league(self, at: int) -> _League:
        if at not in self._leagues:
            self._budget.check()
            self._leagues[at] = _League(self._rules, self._groups[at], self._budget)
        return self._leagues[at]


def holders(group: Group) -> int:
    """Someone who was replaced holds no place."""
    return sum(not entrant.replaced for entrant in group.entrants)
