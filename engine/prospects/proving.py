"""Asks the search the questions that a player would ask, and keeps the answers that are proven."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import reduce
from itertools import combinations, product
from operator import or_

from engine.points import exact
from engine.prospects.budget import Budget
from engine.prospects.claims import ANY, Claim, Condition, Own, Prospects
from engine.prospects.endings import Kind, Outcome
from engine.prospects.goals import Target
from engine.prospects.race import Future, Race, Split
from engine.prospects.search import Search

_DUEL: dict[Own, tuple[Kind, ...]] = {
    Own("win"): ("win", "walkover"),
    Own("played win"): ("win",),
    Own("draw"): ("draw",),
    Own("loss"): ("loss", "forfeit"),
    Own("played loss"): ("loss",),
}
_RIVALS = {
    "no win": ("draw", "loss", "forfeit"),
    "loss": ("loss", "forfeit"),
    "no game win": ("loss", "forfeit"),
}
_BEST_FIRST = (Own("game win"), Own("win"), Own("draw"), Own("loss"), ANY)
_MOST_THREATS = 10
_MOST_ALTERNATIVES = 3

_Narrowing = tuple[Condition, int, int]
"""With its game, and the endings of it that meet it."""


class Prover:
    def __init__(self, race: Race, search: Search, entrant: int, budget: Budget, at_tables: bool) -> None:
        self._race, self._search, self._budget, self._at_tables = race, search, budget, at_tables
        self._game = self._next_game(entrant)
        self._outcomes: dict[Outcome, int] = {}
        if self._game is not None:
            game = race.games[self._game]
            self._outcomes = game.endings.outcomes[game.seats[entrant]]
        self._results = self._own_results()

    def prospects(self, targets: Sequence[Target]) -> Prospects:
        claims = [
            c for target in targets for secured in (True, False) for c in self._outright(target, secured)
        ]
        complete = self._search.exact
        for target in targets:
            settled = {claim.own for claim in claims if claim.goal == target.goal}
            if Own("played win") in settled:
                settled.add(Own("win"))
            if ANY not in settled:
                open_results = (own for own in _BEST_FIRST if own in self._results and own not in settled)
                if own := next(open_results, None):
                    claims += self._with_help(target, own)
        match = None if self._game is None else self._race.games[self._game].match
        return Prospects(tuple(claims), match, complete)

    def _next_game(self, entrant: int) -> int | None:
        """This round's, or else the earliest that is open."""
        games, now = self._race.games, self._race.group.round
        indexes = [index for index, _, _ in self._race.seats[entrant]]
        current = (at for at in indexes if (match := games[at].match) and match.round == now)
        return next(current, indexes[0] if indexes else None)

    def _own_results(self) -> dict[Own, list[Outcome]]:
        """Each result that can be put in words, and the outcomes that it covers."""
        outcomes = list(self._outcomes)
        if not outcomes:
            return {ANY: []}
        if not self._at_tables:
            results = {own: [o for o in outcomes if o.kind in kinds] for own, kinds in _DUEL.items()}
        else:
            results = {Own("game win"): [o for o in outcomes if o.kind == "win"]}
            played = [o for o in outcomes if o.kind in ("win", "loss")]
            for halves in sorted({o.halves for o in played}):
                vp = exact(Fraction(halves, 2))
                results[Own("vp or more", vp)] = [o for o in played if o.halves >= halves]
                results[Own("vp or less", vp)] = [o for o in outcomes if o.halves <= halves]
        return {own: covered for own, covered in results.items() if covered}

    def _given(self, outcomes: Sequence[Outcome]) -> Future:
        if self._game is None:
            return self._race.open
        return Split(self._game, [reduce(or_, map(self._outcomes.__getitem__, outcomes))]).of(
            self._race.open
        )[0]

    def _outright(self, target: Target, secured: bool) -> list[Claim]:
        def proves(outcomes: Sequence[Outcome]) -> bool:
            self._budget.allow(3)
            return self._search.proves(target, secured, self._given(outcomes))

        if self._game is None:
            return [Claim(target.goal, secured)] if proves(()) else []
        proven = {outcome for outcome in self._outcomes if proves([outcome])}
        if len(proven) == len(self._outcomes):
            return [Claim(target.goal, secured)]
        return [
            Claim(target.goal, secured, own) for own, each in self._results.items() if proven.issuperset(each)
        ]

    def _with_help(self, target: Target, own: Own) -> list[Claim]:
        """The rivals of whom any one's slip is enough, or else two who both have to slip."""
        start = self._given(self._results[own])
        threats = self._search.threats(target, start)
        slips = [found for rival in threats if (found := list(self._slips(rival)))][:_MOST_THREATS]

        def enough(*narrowings: _Narrowing) -> bool:
            future = list(start)
            for _, index, mask in narrowings:
                future[index] &= mask
            # Two in one match can both lose only by a double forfeit, which is nothing to hope for.
            absurd = len({index for _, index, _ in narrowings}) < len(narrowings) and not self._at_tables
            if self._budget.left <= 0 or (absurd and not self._is_draw(narrowings, future)):
                return False
            self._budget.allow(4)
            return self._search.proves(target, True, tuple(future))

        def claim(*narrowings: _Narrowing) -> Claim:
            return Claim(target.goal, True, own, tuple(condition for condition, _, _ in narrowings))

        claims: list[Claim] = []
        for ways in slips:
            if len(claims) < _MOST_ALTERNATIVES and (way := next(filter(enough, ways), None)):
                claims.append(claim(way))
        if claims:
            return claims
        pairs = (pair for one, other in combinations(slips, 2) for pair in product(one, other))
        return next(([claim(*pair)] for pair in pairs if enough(*pair)), [])

    def _is_draw(self, narrowings: Sequence[_Narrowing], future: Sequence[int]) -> bool:
        _, index, _ = narrowings[0]
        return any(ending.result.played for ending in self._race.games[index].endings.among(future[index]))

    def _slips(self, rival: int) -> Iterator[_Narrowing]:
        """The mildest first."""
        index = self._next_game(rival)
        if index is None or index == self._game:
            return
        match, seats, endings = self._race.games[index]
        assert match is not None
        outcomes = endings.outcomes[seats[rival]]
        conditions = [Condition(rival, match, "no game win" if self._at_tables else "no win")]
        if Outcome("draw") in outcomes:
            conditions.append(Condition(rival, match, "loss"))
        for condition in conditions:
            masks = (mask for outcome, mask in outcomes.items() if outcome.kind in _RIVALS[condition.kind])
            yield condition, index, reduce(or_, masks)
