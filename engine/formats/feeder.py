"""The Feeder: a single league that anyone can enter at any time. From the Conference design of OMFB."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from engine.formats.attendance import left_out, present
from engine.formats.base import Format
from engine.limits import MAX_ENTRANTS
from engine.messages import Text, plural, say, sentences, who
from engine.model import Draw, DrawRequest, Group, Pairing, Row, Standings
from engine.scoring.best_of import duel
from engine.scoring.duel import Duel, DuelSettings
from engine.scoring.records import records
from engine.settings.base import RoundsSettings
from engine.standings.penalties import Penalties
from engine.standings.workings import Explanation, adjusted

DEFAULT_ROUNDS = 8
_RULE = say("The Feeder pairs from the bottom up.")


class FeederSettings(DuelSettings, RoundsSettings):
    pass


def choose_bye(ranking: Sequence[int], byes: Mapping[int, int], played: Mapping[int, int]) -> int:
    """Of those with the fewest byes, those with the most matches played; of them the lowest ranked."""
    return min(reversed(ranking), key=lambda entrant: (byes[entrant], -played[entrant]))


def pair_upwards(ranking: Sequence[int], met: Mapping[int, Counter[int]]) -> Iterator[tuple[int, int, int]]:
    """The lowest unpaired entrant takes the first one above it among those it has met least often.

    This is greedy on purpose: newcomers meet the weakest first, and the leaders may meet again.
    Yields the lower entrant, the higher, and how many unpaired entrants were passed over.
    """
    unpaired = list(ranking)
    while len(unpaired) > 1:
        lowest = unpaired.pop()
        best = len(unpaired) - 1
        for index in reversed(range(len(unpaired))):
            if met[lowest][unpaired[index]] < met[lowest][unpaired[best]]:
                best = index
            if not met[lowest][unpaired[best]]:
                break
        passed = len(unpaired) - 1 - best
        yield lowest, unpaired.pop(best), passed


def bye_reason(
    entrant: int, field: Sequence[int], byes: Mapping[int, int], played: Mapping[int, int]
) -> Text:
    fewest = [other for other in field if byes[other] == byes[entrant]]
    level = sum(played[other] == played[entrant] for other in fewest)
    if len(fewest) == 1 and byes[entrant]:
        return say("You have the bye: you are the only player with the fewest byes ({n}).", n=byes[entrant])
    if len(fewest) == 1:
        return say("You have the bye: you are the only player without one.")
    whom = say("the {n} players without one", n=len(fewest))
    if byes[entrant]:
        whom = say("the {n} players with the fewest byes ({byes})", n=len(fewest), byes=byes[entrant])
    if level == 1:
        return say(
            "You have the bye: of {whom} you have played the most matches ({n}).",
            whom=whom,
            n=played[entrant],
        )
    return say(
        "You have the bye: of {whom}, {level} have played the most matches ({n}), and you rank lowest of them.",
        whom=whom,
        level=level,
        n=played[entrant],
    )


def _pairing(lower: int, higher: int, passed: int, meetings: int) -> Pairing:
    if meetings:
        times = plural("{n} time", "{n} times", meetings)
        above = say(
            "{other} was the lowest unpaired player, and you were the first above them "
            "whom they had met least often ({times}).",
            other=who(lower),
            times=times,
        )
        below = say(
            "You were the lowest unpaired player, and {other} was the first above you "
            "whom you had met least often ({times}).",
            other=who(higher),
            times=times,
        )
    else:
        above = say(
            "{other} was the lowest unpaired player, and you were the first above them whom they had not met.",
            other=who(lower),
        )
        below = say(
            "You were the lowest unpaired player, and {other} was the first above you whom you had not met.",
            other=who(higher),
        )
    skipped = plural(
        "That passed over {n} player met more often.", "That passed over {n} players met more often.", passed
    )
    reasons = (sentences(_RULE, reason, skipped if passed else "") for reason in (above, below))
    return Pairing((higher, lower), reasons=tuple(reasons))


class Feeder(Format[FeederSettings, Duel]):
    name = "feeder"
    scored_by = staticmethod(duel)
    most = MAX_ENTRANTS

    def rounds_for(self, players: int) -> int:
        return self.settings.rounds or DEFAULT_ROUNDS

    def standings(self, group: Group) -> Standings:
        tally, columns = records(group, scoring=self.scoring), [self.scoring.points_column]
        if self.scoring.label:
            columns.append(self.scoring.score_column)
        self.scoring.penalise(tally, Penalties(group.entrants), columns)
        values = {
            e.id: (self.scoring.total(tally[e.id]) + e.adjustment, tally[e.id].made) for e in group.entrants
        }
        # The sort is stable, and a Conference lays its Feeder out by strength.
        by_layout = group.division and group.by_layout
        order = group.entrants if by_layout else sorted(group.entrants, key=lambda e: e.id)
        ranking = sorted(order, key=lambda e: (e.disqualified, -values[e.id][0], -values[e.id][1]))
        rows = (
            Row(e.id, rank, values[e.id][: len(columns)], tally[e.id].summary, tally[e.id].recent)
            for rank, e in enumerate(ranking, 1)
        )
        last = say("the place at the season's start") if by_layout else say("the earlier sign-up")
        return Standings(tuple(columns), tuple(rows), last)

    def explain(self, group: Group, table: Standings, entrant: int) -> Explanation:
        points = self.scoring.working(records(group)[entrant], self.scoring.bye_rule)
        workings = [adjusted(points, group, entrant)]
        if self.scoring.label:
            workings.append(self.scoring.score_working(group.matches, entrant))
        return Explanation(tuple(workings))

    def draw(self, group: Group, call: DrawRequest) -> Draw:
        playing = {entrant.id for entrant in present(group, call)}
        # Under a Conference the Feeder keeps the shared dates however few are in it.
        if not group.division:
            self.need(len(playing))
        ranking = [row.entrant for row in self.standings(group).rows if row.entrant in playing]
        byes, played, met = self._history(group)
        rest = left_out(group, call)
        if len(ranking) % 2:
            bye = choose_bye(ranking, byes, played)
            rest.insert(0, Pairing((bye,), "bye", (bye_reason(bye, ranking, byes, played),)))
            ranking.remove(bye)
        games = [
            _pairing(low, high, passed, met[low][high]) for low, high, passed in pair_upwards(ranking, met)
        ]
        return Draw((*reversed(games), *rest))

    def check(self, group: Group, pairings: Sequence[Pairing]) -> list[Text]:
        faults = super().check(group, pairings)
        byes, played, met = self._history(group)
        seated = {seat for pairing in pairings if pairing.kind != "absent" for seat in pairing.seats}
        ranking = [row.entrant for row in self.standings(group).rows if row.entrant in seated]
        for pairing in pairings:
            if pairing.kind == "bye" and pairing.seats[0] in ranking:
                if (due := choose_bye(ranking, byes, played)) != pairing.seats[0]:
                    faults.append(say("The bye is due to {a}, not {b}.", a=who(due), b=who(pairing.seats[0])))
                ranking.remove(pairing.seats[0])
        by_rule = {frozenset(pair[:2]) for pair in pair_upwards(ranking, met)}
        for first, second in (pairing.seats for pairing in pairings if pairing.kind == "game"):
            if frozenset((first, second)) not in by_rule:
                fault = say(
                    "Pairing from the bottom up does not give {a} and {b}.", a=who(first), b=who(second)
                )
                again = plural("They have met {n} time.", "They have met {n} times.", met[first][second])
                faults.append(sentences(fault, again if met[first][second] else ""))
        return faults

    @staticmethod
    def _history(group: Group) -> tuple[dict[int, int], dict[int, int], dict[int, Counter[int]]]:
        tally = records(group).items()
        return (
            {entrant: record.byes for entrant, record in tally},
            {entrant: len(record.opponents) for entrant, record in tally},
            {entrant: Counter(record.opponents) for entrant, record in tally},
        )
