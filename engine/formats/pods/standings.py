"""The ranking of pods: points, outright wins and the opponents' win rate, and how each comes about."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from fractions import Fraction
from itertools import chain

from engine.messages import Text, ordinal, say, sentences, who
from engine.model import BY_LOT, POINTS, Column, Group, Match, Result, Row, Standings
from engine.points import Points, Scale, exact
from engine.scoring.pods import BYE, PodScoring
from engine.standings.penalties import Penalties
from engine.standings.workings import Explanation, Term, Working, adjusted

_WINS = Column(say("Wins"), say("outright wins"), say("Wins"), key="wins")
_WIN_RATE = Column(
    say("OW%"),
    say("opponents' win rate"),
    say("Opponents %"),
    title=say("Opponents' win rate"),
    key="win-rate",
)


class PodStandings:
    def __init__(self, group: Group, scoring: PodScoring) -> None:
        self._group, self._scoring, self._settings = group, scoring, scoring.settings
        self._counted = [
            m for m in group.matches if m.result is not None or (m.kind == "bye" and m.round <= group.round)
        ]
        self._tables: dict[Result, list[tuple[int, ...]]] = defaultdict(list)
        """Few results differ, so each is judged once."""
        for match in self._counted:
            self._tables[match.result or BYE].append(match.seats)

    def _totals(
        self, worth: Mapping[Result, tuple[Points, ...]], start: Mapping[int, Points]
    ) -> dict[int, Points]:
        scale = Scale(chain(start.values(), *worth.values()))
        totals = {player: scale.whole(own) for player, own in start.items()}
        for result, tables in self._tables.items():
            for seat, award in enumerate(map(scale.whole, worth[result])):
                for seats in tables if award else ():
                    totals[seats[seat]] += award
        return {player: scale.points(total) for player, total in totals.items()}

    def points(self) -> dict[int, Points]:
        earned = {result: self._scoring.earned(result) for result in self._tables}
        return self._totals(earned, {e.id: e.adjustment for e in self._group.entrants})

    def _wins(self) -> Counter[int]:
        return Counter(winner for m in self._counted if m.result and (winner := m.winner) is not None)

    def _win_rates(self) -> dict[int, Points]:
        """In percent, and never below the floor."""
        success = {result: self._scoring.success(result) for result in self._tables}
        won = self._totals(success, {e.id: 0 for e in self._group.entrants})
        games = Counter(player for match in self._counted for player in match.seats)
        floor = self._settings.percentage_floor
        return {player: exact(100 * max(Fraction(won[player], games[player] or 1), floor)) for player in won}

    def _opponents_win_rates(self) -> dict[int, Points]:
        rates, floor = self._win_rates(), 100 * self._settings.percentage_floor
        scale, full = Scale((floor, *rates.values())), self._settings.table_size - 1
        whole = {player: scale.whole(rate) for player, rate in rates.items()}
        totals, opponents = dict.fromkeys(rates, 0), dict.fromkeys(rates, 0)
        for came in (match.came for match in self._counted):
            table = sum(map(whole.__getitem__, came))
            for player in came:
                totals[player] += table - whole[player] if came[1:] else full * scale.whole(floor)
                opponents[player] += len(came) - 1 or full
        return {p: exact(Fraction(scale.points(totals[p]), opponents[p] or 1)) for p in rates}

    def table(self) -> Standings:
        figures: dict[Column, Mapping[int, Points]] = {POINTS: self.points()}
        if self._settings.wins_break_ties:
            figures[_WINS] = self._wins()
        if self._settings.win_rate_breaks_ties:
            figures[_WIN_RATE] = self._opponents_win_rates()
        penalties = Penalties(self._group.entrants)
        figures = {column: penalties.applied(column, own) for column, own in figures.items()}
        values = {e.id: tuple(own.get(e.id, 0) for own in figures.values()) for e in self._group.entrants}
        scale = Scale(chain(*values.values()))
        ranking = sorted(
            self._group.entrants,
            key=lambda e: (e.disqualified, [-scale.whole(value) for value in values[e.id]], e.lot, e.id),
        )
        rows = (Row(e.id, rank, values[e.id]) for rank, e in enumerate(ranking, 1))
        return Standings(tuple(figures), tuple(rows), BY_LOT)

    def explain(self, table: Standings, entrant: int) -> Explanation:
        own = [(match, match.seats.index(entrant)) for match in self._counted if entrant in match.seats]
        earned = tuple(Term(self._scoring.points(match)[seat], _outcome(match, seat)) for match, seat in own)
        won = (match for match, _ in own if match.result and match.winner == entrant)
        workings = {
            POINTS: adjusted(Working(self._scoring.rule, earned), self._group, entrant),
            _WINS: Working(
                say("Tables won alone. A shared first place or a bye does not count."),
                tuple(Term(1, say("round {n}", n=match.round)) for match in won),
            ),
        }
        if _WIN_RATE in table.columns:
            workings[_WIN_RATE] = self._explain_win_rate(entrant)
        return Explanation(tuple(workings[column] for column in table.columns))

    def _explain_win_rate(self, entrant: int) -> Working:
        rates, floor = self._win_rates(), exact(100 * self._settings.percentage_floor)
        full, terms = self._settings.table_size - 1, list[Term]()
        for match in self._counted:
            if (came := match.came) == [entrant]:
                terms += [Term(floor, say("no opponent in round {n}", n=match.round))] * full
            elif entrant in came:
                terms += [Term(rates[other], who(other)) for other in came if other != entrant]
        rule = sentences(
            say("The average win rate of the opponents, each as often as they were met."),
            self._scoring.win_rate_rule,
            say(
                "It counts as {floor} at least, and a bye as {n} opponents at that rate.", floor=floor, n=full
            ),
            "" if terms else say("Without a game or a bye, the average is 0."),
        )
        return Working(rule, tuple(terms), divisor=len(terms) or 1)


def _outcome(match: Match, seat: int) -> Text:
    if match.result is None:
        return say("bye in round {n}", n=match.round)
    if not (place := match.result.places[seat]):
        return say("absent in round {n}", n=match.round)
    said = say("{place} in round {n}", place=ordinal(place), n=match.round)
    if match.result.places.count(place) > 1:
        said = say("joint {place} in round {n}", place=ordinal(place), n=match.round)
    if match.result.scores:
        return say("{outcome}, with {score:,}", outcome=said, score=int(match.result.scores[seat]))
    return said
