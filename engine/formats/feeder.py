"""The Feeder: a single league that anyone can enter at any time. From the Conference design of OMFB."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from engine.formats.base import left_out, present
from engine.limits import MAX_ENTRANTS
from engine.model import Call, Column, Draw, Group, Pairing, Row, Standings
from engine.scoring.duel import Duel, DuelSettings, records
from engine.text import count, who

DEFAULT_ROUNDS = 8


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


def bye_reason(entrant: int, field: Sequence[int], byes: Mapping[int, int], played: Mapping[int, int]) -> str:
    fewest = [other for other in field if byes[other] == byes[entrant]]
    level = sum(played[other] == played[entrant] for other in fewest)
    whom = f"with the fewest byes ({byes[entrant]})" if byes[entrant] else "without one"
    if len(fewest) == 1:
        return f"You have the bye: you are the only player {whom}."
    opening = f"You have the bye: of the {len(fewest)} players {whom}"
    if level == 1:
        return f"{opening} you have played the most matches ({played[entrant]})."
    return (
        f"{opening}, {level} have played the most matches ({played[entrant]}), and you rank lowest of them."
    )


def _pairing(lower: int, higher: int, passed: int, meetings: int) -> Pairing:
    history = f"had met least often ({count(meetings, 'time')})" if meetings else "had not met"
    skipped = f" That passed over {count(passed, 'player')} met more often." if passed else ""
    rule = "The Feeder pairs from the bottom up."
    return Pairing(
        (higher, lower),
        reasons=(
            f"{rule} {who(lower)} was the lowest unpaired player, and you were the first above them "
            f"whom they {history}.{skipped}",
            f"{rule} You were the lowest unpaired player, and {who(higher)} was the first above you "
            f"whom you {history}.{skipped}",
        ),
    )


class Feeder(Duel[DuelSettings]):
    name = "feeder"
    title = "Feeder league"
    settings_model = DuelSettings
    most = MAX_ENTRANTS

    def rounds_for(self, players: int, asked: int | None) -> int:
        return asked or DEFAULT_ROUNDS

    def standings(self, group: Group) -> Standings:
        tally = records(group)
        values = {
            e.id: (tally[e.id].points(self.settings) + e.adjustment, tally[e.id].made) for e in group.entrants
        }
        ranking = sorted(
            group.entrants, key=lambda e: (e.disqualified, -values[e.id][0], -values[e.id][1], e.id)
        )
        columns = [Column("Pts", "points")]
        if label := self.settings.score:
            columns.append(Column(label[:5], f"{label} made"))
        rows = (
            Row(e.id, rank, values[e.id][: len(columns)], str(tally[e.id]), tally[e.id].form[-5:])
            for rank, e in enumerate(ranking, 1)
        )
        return Standings(tuple(columns), tuple(rows), "the earlier sign-up")

    def draw(self, group: Group, call: Call) -> Draw:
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

    def check(self, group: Group, pairings: Sequence[Pairing]) -> list[str]:
        faults = super().check(group, pairings)
        byes, played, met = self._history(group)
        seated = {seat for pairing in pairings if pairing.kind != "absent" for seat in pairing.seats}
        ranking = [row.entrant for row in self.standings(group).rows if row.entrant in seated]
        for pairing in pairings:
            if pairing.kind == "bye" and pairing.seats[0] in ranking:
                if (due := choose_bye(ranking, byes, played)) != pairing.seats[0]:
                    faults.append(f"The bye is due to {who(due)}, not {who(pairing.seats[0])}.")
                ranking.remove(pairing.seats[0])
        by_rule = {frozenset(pair[:2]) for pair in pair_upwards(ranking, met)}
        for first, second in (pairing.seats for pairing in pairings if pairing.kind == "game"):
            if frozenset((first, second)) not in by_rule:
                again = f" They have met {count(met[first][second], 'time')}." if met[first][second] else ""
                faults.append(
                    f"Pairing from the bottom up does not give {who(first)} and {who(second)}.{again}"
                )
        return faults

    @staticmethod
    def _history(group: Group) -> tuple[dict[int, int], dict[int, int], dict[int, Counter[int]]]:
        tally = records(group).items()
        return (
            {entrant: record.byes for entrant, record in tally},
            {entrant: len(record.opponents) for entrant, record in tally},
            {entrant: Counter(record.opponents) for entrant, record in tally},
        )
