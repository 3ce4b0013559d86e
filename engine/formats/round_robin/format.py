"""A league in which everybody meets everybody, with every fixture known from the start."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from random import Random

from engine.diagrams import Crosstable
from engine.errors import Refusal
from engine.formats.base import Format
from engine.formats.round_robin.fixtures import round_count
from engine.formats.round_robin.settings import OF_BOARDS, LeagueSettings, LeagueTiebreak
from engine.formats.round_robin.timetable import Timetable
from engine.limits import MAX_ROUND_ROBIN, MAX_ROUNDS
from engine.messages import Text, plural, say, who
from engine.model import (
    AMONG_THE_LEVEL,
    BY_LOT,
    Column,
    Entrant,
    Group,
    GroupLayout,
    Layout,
    Match,
    Row,
    Standings,
)
from engine.points import Points, exact
from engine.scoring.best_of import duel
from engine.scoring.boards import TEAM_SONNEBORN_BERGER, TEAM_SONNEBORN_BERGER_RULE, sonneborn_term
from engine.scoring.duel import Duel
from engine.scoring.records import Record, records
from engine.standings.penalties import Penalties
from engine.standings.workings import Explanation, Term, Working, adjusted, level_with

_HEAD_TO_HEAD = Column(say("H2H"), say("head-to-head points"), say("Head to head"), fixed=AMONG_THE_LEVEL)
_WINS = Column(say("Wins"), say("wins"), say("Wins"), key="wins")


class RoundRobin(Format[LeagueSettings, Duel]):
    name = "round-robin"
    pacing = "fixtures"
    scored_by = staticmethod(duel)
    most = MAX_ROUND_ROBIN

    @property
    def sides(self) -> tuple[str, ...]:
        return self.settings.sides

    def rounds_for(self, players: int) -> int:
        return round_count(max(players, self.fewest), self.settings.legs)

    def warning(self, players: int) -> Text:
        if (rounds := self.rounds_for(players)) > MAX_ROUNDS:
            return say(
                "That makes {n:,} rounds, and the limit is {most}. Play fewer legs.",
                n=rounds,
                most=MAX_ROUNDS,
            )
        return ""

    def lay_out(self, entrants: Sequence[int], seed: int) -> Layout:
        self.need(len(entrants))
        timetable = Timetable(self.settings, len(entrants), seed)
        group = GroupLayout(
            self.name, tuple(entrants), fixtures=timetable.deal(entrants, Random(f"places {seed}"))
        )
        return Layout(len(group.fixtures), (group,), notes=timetable.notes)

    def admit(self) -> None:
        raise Refusal("The fixtures are drawn, so nobody can join. Staff can bring in a substitute.")

    def diagram(self, group: Group) -> Crosstable:
        made = defaultdict(list)
        for match in group.matches:
            if match.result:
                scores, points = self.scoring.scores(match), self.points(match)
                made[match.seats].append(scores or points[:1])
                made[match.seats[::-1]].append(scores[::-1] or points[1:])
        return Crosstable(dict(made))

    def points(self, match: Match) -> tuple[Points, ...]:
        return super().points(match) if match.result else (0,) * len(match.seats)

    def standings(self, group: Group) -> Standings:
        return self.tally(group)[0]

    def rates(self, group: Group) -> dict[int, tuple[Points, ...]]:
        table, tally = self.tally(group)
        return {row.entrant: tally[row.entrant].rates(row.values[0]) for row in table.rows}

    def tally(self, group: Group) -> tuple[Standings, dict[int, Record]]:
        """The standings, and the records behind them."""
        games = self._counted(group)
        tally = records(group, games, self.scoring)
        penalties = Penalties(group.entrants)
        columns = [self.scoring.points_column]
        values = {e.id: [exact(self.scoring.total(tally[e.id]) + e.adjustment)] for e in group.entrants}
        figures: Mapping[int, Points]
        for tiebreak in self.tiebreaks:
            if tiebreak == "head to head":
                columns.append(_HEAD_TO_HEAD)
                figures = self._head_to_head(group, games, values)
            elif tiebreak == "wins":
                columns.append(_WINS)
                figures = {entrant: record.wins for entrant, record in tally.items()}
            elif tiebreak == "team sonneborn berger":
                columns.append(TEAM_SONNEBORN_BERGER)
                terms = self._sonneborn_berger(group, games)
                figures = {entrant: exact(sum(term.value for term in terms[entrant])) for entrant in tally}
            elif tiebreak in ("score made", "game points"):
                columns.append(self.scoring.score_column)
                figures = {entrant: record.made for entrant, record in tally.items()}
            else:
                columns.append(self.scoring.difference_column)
                figures = {entrant: record.made - record.conceded for entrant, record in tally.items()}
            for entrant, figure in penalties.applied(columns[-1], figures).items():
                values[entrant].append(figure)
        self.scoring.penalise(tally, penalties, columns)
        ranking = sorted(
            group.entrants, key=lambda e: (not e.disqualified, values[e.id], -e.lot, -e.id), reverse=True
        )
        rows = (
            Row(e.id, rank, tuple(values[e.id]), tally[e.id].summary, tally[e.id].recent)
            for rank, e in enumerate(ranking, 1)
        )
        return Standings(tuple(columns), tuple(rows), BY_LOT), tally

    @property
    def tiebreaks(self) -> list[LeagueTiebreak]:
        """Those that need a score are skipped if the event keeps none, and those of teams without boards."""
        return [
            name
            for name in self.settings.tiebreaks
            if (self.boards if name in OF_BOARDS else self.scoring.label or name in ("head to head", "wins"))
        ]

    def _sonneborn_berger(self, group: Group, games: Sequence[Match]) -> dict[int, list[Term]]:
        """In a round robin a forfeit counts as a match."""
        tally = records(group, games)
        terms: dict[int, list[Term]] = {entrant: [] for entrant in tally}
        for match in games:
            scores = self.scoring.scores(match) or (0, 0)
            for entrant, other, made in zip(match.seats, match.seats[::-1], scores, strict=True):
                terms[entrant].append(sonneborn_term(who(other), self.scoring.total(tally[other]), made))
        return terms

    def explain(self, group: Group, table: Standings, entrant: int) -> Explanation:
        games = [match for match in self._counted(group) if entrant in match.seats]
        label = self.scoring.label
        record = records(group, games, self.scoring)[entrant]
        workings = [adjusted(self.scoring.working(record, say("A bye is worth nothing.")), group, entrant)]
        for column, tiebreak in enumerate(self.tiebreaks, 1):
            if tiebreak == "head to head":
                terms = self._against(level_with(group, table, entrant, column), games, entrant)
                rule = say("The points from matches against those who are level in everything above this.")
            elif tiebreak == "wins":
                terms = (
                    (Term(record.wins, plural("{n} win", "{n} wins", record.wins)),) if record.wins else ()
                )
                rule = say("Matches won, those by forfeit included.")
            elif tiebreak == "team sonneborn berger":
                terms = tuple(self._sonneborn_berger(group, self._counted(group))[entrant])
                rule = TEAM_SONNEBORN_BERGER_RULE
            elif tiebreak in ("score made", "game points"):
                workings.append(self.scoring.score_working(games, entrant))
                continue
            else:
                terms = (Term(record.made, say("made")), Term(-record.conceded, say("conceded")))
                rule = say("The score made ({score}) less the score conceded.", score=label)
            workings.append(Working(rule, terms))
        void = say(
            "Matches against somebody who dropped out after playing under half of theirs do not count."
        )
        return Explanation(tuple(workings), (void,) if self.settings.void_drops else ())

    def _against(self, others: set[int], games: Sequence[Match], entrant: int) -> tuple[Term, ...]:
        return tuple(
            Term(self.points(match)[1 - seat], say("against {who}", who=who(other)))
            for match in games
            for seat, other in enumerate(match.seats)
            if other in others
        )

    def short_of_half(self, group: Group) -> dict[Entrant, int]:
        """Under `void_drops`: those who have played under half of their fixtures, and how many more it would take."""
        if not self.settings.void_drops:
            return {}
        due = Counter(seat for match in group.matches if match.kind == "game" for seat in match.seats)
        played = Counter(seat for m in group.matches if m.result and m.result.played for seat in m.seats)
        holders = (e for e in group.entrants if not (e.replaced or e.replaced_by))
        return {e: games for e in holders if (games := (due[e.id] + 1) // 2 - played[e.id]) > 0}

    def _counted(self, group: Group) -> list[Match]:
        """The games with a result, less those of a drop whose results are void."""
        games = [match for match in group.matches if match.result is not None]
        if all(e.active for e in group.entrants):
            return games
        void = {e.id for e in self.short_of_half(group) if not e.active}
        return [match for match in games if void.isdisjoint(match.seats)] if void else games

    def _head_to_head(
        self, group: Group, games: Sequence[Match], values: dict[int, list[Points]]
    ) -> dict[int, Points]:
        """Points from the games among those who are level so far."""
        level = {e.id: (e.disqualified, *values[e.id]) for e in group.entrants}
        earned: dict[int, Points] = dict.fromkeys(level, 0)
        for match in games:
            if level[match.seats[0]] == level[match.seats[1]]:
                for seat, points in zip(match.seats, self.points(match), strict=True):
                    earned[seat] += points
        return earned
