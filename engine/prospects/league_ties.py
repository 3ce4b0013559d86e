"""Ties in a round robin or a Feeder. A kept score can be anything, so only what holds for every margin counts."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from math import inf

from engine.formats.feeder import Feeder
from engine.formats.round_robin.format import RoundRobin
from engine.formats.round_robin.settings import LeagueTiebreak
from engine.model import Standings
from engine.points import Points
from engine.prospects.budget import Budget
from engine.prospects.endings import Kind
from engine.prospects.race import Future, Race
from engine.prospects.ties import Lead, Ties, decide
from engine.scoring.records import Record, records
from engine.standings.penalties import Penalties

_NARROWEST = 1e-9
"""Scores can be fractions, so all that is known of a winning margin is that it is above 0."""
_NOTHING: Lead = (0, 0)
_MARGIN: dict[Kind, Lead] = {"win": (_NARROWEST, inf), "loss": (-inf, -_NARROWEST)}
_ADDED: dict[LeagueTiebreak, dict[Kind, Lead]] = {
    "wins": {"win": (1, 1), "walkover": (1, 1)},
    "score made": {"win": (_NARROWEST, inf), "draw": (0, inf), "loss": (0, inf)},
    "score difference": _MARGIN,
}


class LeagueTies(Ties):
    def __init__(
        self,
        rules: RoundRobin | Feeder,
        race: Race,
        table: Standings,
        void: Collection[int],
        entrant: int,
        budget: Budget,
    ) -> None:
        group = race.group
        self._rules, self._race, self._me, self._budget = rules, race, entrant, budget
        self._scored = bool(rules.settings.score)
        self._counted = [m for m in group.matches if m.result and not any(s in void for s in m.seats)]
        self._records = records(group, self._counted)
        self._ranked = [e.id for e in group.entrants if not e.disqualified]
        self._tiebreaks: list[LeagueTiebreak] = ["score made"]
        order = list(group.entrants)
        if isinstance(rules, RoundRobin):
            self._tiebreaks = rules.tiebreaks
            order.sort(key=lambda e: (e.lot, e.id))
        elif not (group.division and group.by_layout):
            order.sort(key=lambda e: e.id)
        penalties = Penalties(group.entrants)
        # A Feeder that keeps no score has no second column.
        self._penalties = dict(zip(self._tiebreaks, map(penalties.on, table.columns[1:]), strict=False))
        self._last_resort = {e.id: at for at, e in enumerate(order)}
        self._earned: dict[int, dict[int, int]] = {}
        self._latest: tuple[Future | None, dict[int, bool]] = None, {}

    def ahead(self, rival: int, future: Future) -> bool | None:
        return decide(self._leads(rival, future))

    def hinge_on(self, rivals: Sequence[int], future: Future) -> Iterable[int]:
        return self._level(future) if "head to head" in self._tiebreaks else ()

    def _leads(self, rival: int, future: Future) -> Iterator[Lead]:
        for at, tiebreak in enumerate(self._tiebreaks):
            if tiebreak == "head to head":
                yield self._head_to_head(rival, future, self._tiebreaks[:at])
            else:
                yield self._lead(tiebreak, rival, future)
        lead = self._last_resort[self._me] - self._last_resort[rival]
        yield lead, lead

    def _lead(self, tiebreak: LeagueTiebreak, rival: int, future: Future) -> Lead:
        """On a tie-break that adds up match by match."""
        race, me = self._race, self._me
        least: Points | float = _figure(tiebreak, self._records[rival]) - _figure(tiebreak, self._records[me])
        if amounts := self._penalties.get(tiebreak):
            least += amounts.get(rival, 0) - amounts.get(me, 0)
        most = least
        if tiebreak != "wins" and not self._scored:
            return least, most
        if race.undrawn:
            return -inf, inf
        for player, other in ((rival, me), (me, rival)):
            for index, seat, endings in race.seats[player]:
                self._budget.spend(3)
                mutual = other in race.games[index].seats
                # Their own match gives one margin, which is counted from the rival's side.
                margin = mutual and tiebreak != "wins"
                if margin and player == me:
                    continue
                added = _MARGIN if margin else _ADDED[tiebreak]
                ways = [
                    added.get(outcome.kind, _NOTHING)
                    for outcome, mask in endings.outcomes[seat].items()
                    if mask & future[index]
                ]
                low, high = min(way[0] for way in ways), max(way[1] for way in ways)
                least, most = (least + low, most + high) if player == rival else (least - high, most - low)
        return least, most

    def _level(self, future: Future) -> dict[int, bool]:
        """Who can end on the player's points, and whether they must."""
        if self._latest[0] is not future:
            self._budget.spend(len(self._ranked) + len(future))
            mine, _ = self._race.span(self._me, future)
            spans = ((each, *self._race.span(each, future)) for each in self._ranked)
            self._latest = future, {each: low == high for each, low, high in spans if low <= mine <= high}
        return self._latest[1]

    def _head_to_head(self, rival: int, future: Future, earlier: Sequence[LeagueTiebreak]) -> Lead:
        me = self._me
        theirs, mine = self._against(rival, future), self._against(me, future)
        least, most = theirs[me][0] - mine[rival][1], theirs[me][1] - mine[rival][0]
        for third, surely in self._level(future).items():
            if third in (me, rival):
                continue
            self._budget.spend(2)
            leads = [self._lead(tiebreak, third, future) for tiebreak in earlier]
            if all(low <= 0 <= high for low, high in leads):
                low, high = theirs[third][0] - mine[third][1], theirs[third][1] - mine[third][0]
                if not surely or any(lead != _NOTHING for lead in leads):
                    low, high = min(low, 0), max(high, 0)
                least, most = least + low, most + high
        return least, most

    def _against(self, player: int, future: Future) -> dict[int, tuple[int, int]]:
        """The least and the most that they end with from each opponent."""
        race = self._race
        if player not in self._earned:
            self._budget.spend(len(self._counted) // 16 + 2 * len(self._ranked))
            earned = self._earned[player] = defaultdict(int)
            for match in self._counted:
                if player in match.seats:
                    seat = match.seats.index(player)
                    earned[match.seats[1 - seat]] += int(self._rules.points(match)[seat] * race.unit)
        self._budget.spend(3 + 2 * len(race.seats[player]) + len(self._ranked) // 8)
        spans = defaultdict(
            lambda: (0, 0), {other: (had, had) for other, had in self._earned[player].items()}
        )
        for index, seat, endings in race.seats[player]:
            (other,) = race.games[index].seats.keys() - {player}
            low, high = endings.span(seat, future[index])
            spans[other] = spans[other][0] + low, spans[other][1] + high
        return spans


def _figure(tiebreak: LeagueTiebreak, record: Record) -> Points:
    if tiebreak == "wins":
        return record.wins
    return record.made if tiebreak == "score made" else record.made - record.conceded
