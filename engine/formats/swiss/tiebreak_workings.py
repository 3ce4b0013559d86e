"""A Swiss's points and tie-breaks in words, with one player's sums. The figures are those of `tiebreaks`."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import accumulate

from engine.formats.swiss.settings import SwissTiebreak
from engine.formats.swiss.tiebreaks import COLUMNS, GAME_DRAW, GAME_WIN, UNEARNED, Figures, TieBreaks
from engine.formats.swiss.wallchart import Wallchart
from engine.messages import Text, listed, plural, say, sentences, who
from engine.model import Group, Standings
from engine.points import Points, exact
from engine.scoring.boards import GAME_POINTS_RULE, TEAM_SONNEBORN_BERGER_RULE, sonneborn_term
from engine.scoring.duel import Duel
from engine.scoring.records import Record
from engine.standings.penalties import Penalties
from engine.standings.workings import Explanation, Term, Working, adjusted, counted, level_with

_UNPLAYED = {
    "+": say("win by forfeit"),
    "-": say("forfeit"),
    "U": say("bye"),
    "H": say("half-point bye"),
    "Z": say("round missed"),
}
_OF_POINTS = say("The average of the opponents' percentages of the points that they could have made.")
_OF_GAMES = say("The average of the opponents' game-win percentages.")
_US_CHESS: tuple[SwissTiebreak, ...] = ("modified-median", "solkoff")
_FIDE: tuple[SwissTiebreak, ...] = ("buchholz-cut1", "buchholz", "sonneborn-berger", "team-sonneborn-berger")


def explain_standings(
    group: Group,
    table: Standings,
    entrant: int,
    scoring: Duel,
    names: Sequence[SwissTiebreak],
    wallcharts: tuple[Wallchart, Wallchart],
) -> Explanation:
    """`wallcharts` are the one for the points, and the settled one for the tie-breaks."""
    latest, settled = wallcharts
    sums = _Sums(settled, entrant)
    marks = latest.lines[sums.index].marks
    wins, forfeit_wins, draws, losses, forfeits, byes, half_byes = map(marks.count, "1+=0-UH")
    record = Record(wins + forfeit_wins, draws, losses, forfeits, byes, half_byes)
    byes_rule = scoring.bye_rule
    if not scoring.settings.boards and any("H" in line.marks for line in latest.lines):
        byes_rule = say("A bye counts as a win, and a half-point bye as a draw.")
    workings = [adjusted(scoring.working(record, byes_rule), group, entrant)]
    for column, name in enumerate(names, 1):
        if name == "direct-encounter":
            workings.append(_direct_encounter(group, table, entrant, column))
        else:
            workings.append((_Sums(latest, entrant) if name == "game-points" else sums).working(name))
    return Explanation(tuple(workings), _notes(group, names, latest.rounds > settled.rounds))


def _notes(group: Group, names: Sequence[SwissTiebreak], under_way: bool) -> tuple[Text, ...]:
    notes = []
    if which := [COLUMNS[name].heading for name in names if name in _US_CHESS]:
        notes.append(
            say(
                "In {which}, an opponent's bye, forfeit or missed round counts as a draw, and one's own counts 0.",
                which=listed(which),
            )
        )
    if which := [COLUMNS[name].heading for name in names if name in _FIDE]:
        notes.append(
            say(
                "In {which}, the rounds that an opponent missed at the end count as draws. One's own unplayed "
                "round counts as an opponent on one's own points, but on no more than the opponent of a forfeit "
                "has or, without an opponent, than a draw in every round would give.",
                which=listed(which),
            )
        )
    if Penalties(group.entrants):
        notes.append(say("What staff added or took counts in its own column, and in no other."))
    elif any(entrant.adjustment for entrant in group.entrants):
        notes.append(say("The tie-breaks leave out what staff added or took."))
    if under_way and "game-points" in names:
        notes.append(
            say("Apart from game points, the latest round counts for the tie-breaks once it is complete.")
        )
    elif under_way:
        notes.append(say("The latest round counts for the tie-breaks once all its games have a result."))
    return tuple(notes)


def _direct_encounter(group: Group, table: Standings, entrant: int, column: int) -> Working:
    level = level_with(group, table, entrant, column)
    figures = {row.entrant: row.values[column] for row in table.rows}
    rule = say(
        "One for each player, of those still level, whom the games among them put below. "
        "Unless all have met, a lead counts only if the missing games could not close it."
    )
    below = (other for other, figure in figures.items() if other in level and figure < figures[entrant])
    return Working(rule, tuple(Term(1, who(other)) for other in below))


class _Sums:
    def __init__(self, table: Wallchart, entrant: int) -> None:
        self._table, self._breaks = table, TieBreaks(table)
        self.index = next(n for n, line in enumerate(table.lines) if line.entrant.id == entrant)
        self._marks, self._met = table.lines[self.index].marks, self._breaks.met[self.index]

    def working(self, name: SwissTiebreak) -> Working:
        opponents = say("The opponents' points added up.")
        ways: dict[SwissTiebreak, Callable[[], Working]] = {
            "modified-median": self._modified_median,
            "solkoff": lambda: Working(opponents, self._by_round(self._breaks.us_opponents)),
            "cumulative": self._cumulative,
            "opposition-cumulative": self._opposition_cumulative,
            "buchholz": lambda: Working(opponents, self._by_round(self._breaks.fide_opponents)),
            "buchholz-cut1": self._buchholz_cut1,
            "sonneborn-berger": self._sonneborn_berger,
            "wins": self._wins,
            "match-win": lambda: self._opponents_mean(self._breaks.percentages, _OF_POINTS),
            "game-win": self._game_win,
            "opponents-game-win": lambda: self._opponents_mean(self._breaks.game_percentages, _OF_GAMES),
            "game-points": self._game_points,
            "team-sonneborn-berger": self._team_sonneborn_berger,
        }
        return ways[name]()

    def _by_round(self, figures: list[list[int]]) -> tuple[Term, ...]:
        lines = self._table.lines
        return tuple(
            Term(self._table.points(figure), who(lines[other].entrant.id) if other >= 0 else _UNPLAYED[mark])
            for figure, other, mark in zip(figures[self.index], self._met, self._marks, strict=True)
        )

    def _modified_median(self) -> Working:
        table, terms = self._table, self._by_round(self._breaks.us_opponents)
        rising = sorted(range(len(terms)), key=lambda at: terms[at].value)
        kept = rising[self._breaks.median_range(table.scores[self.index])]
        rule = plural(
            "The opponents' points added up, without the lowest for a player above an even score ({even}), "
            "the highest for one below it, and both for one on it.",
            "The opponents' points added up, without the {n} lowest for a player above an even score ({even}), "
            "the {n} highest for one below it, and both for one on it.",
            self._breaks.median_drops,
            even=exact(Fraction(self._breaks.twice_even, 2 * table.unit)),
        )
        return _without(rule, terms, set(rising).difference(kept))

    def _buchholz_cut1(self) -> Working:
        terms = self._by_round(self._breaks.fide_opponents)
        rule = say(
            "The opponents' points added up, without the lowest. "
            "One's own forfeit, half-point bye or missed round is dropped before any other."
        )
        lowest = sorted(self._breaks.cuttable(self.index), key=lambda at: terms[at].value)[:1]
        return _without(rule, terms, set(lowest))

    def _cumulative(self) -> Working:
        table, marks = self._table, self._marks
        running = enumerate(accumulate(table.worth[mark] for mark in marks), 1)
        rule = say(
            "The running total of points after each round, added up, so early wins weigh more. "
            "The points of a bye or a win by forfeit are taken off once."
        )
        totals = (
            Term(table.points(total), say("after round {n}", n=table.numbers[n - 1])) for n, total in running
        )
        unearned = (Term(-table.points(table.worth[m]), _UNPLAYED[m]) for m in marks if m in UNEARNED)
        return Working(rule, (*totals, *unearned))

    def _opposition_cumulative(self) -> Working:
        rule = say(
            "The opponents' Cumulative added up: their running totals after each round, less their byes and "
            "wins by forfeit. One's own unplayed round counts 0."
        )
        return Working(rule, self._by_round(self._breaks.of_opponents(self._breaks.cumulative)))

    def _sonneborn_berger(self) -> Working:
        rule = say("Each opponent's points times the points made against them, added up.")
        return Working(rule, self._weighed([self._table.points(self._table.worth[m]) for m in self._marks]))

    def _team_sonneborn_berger(self) -> Working:
        return Working(TEAM_SONNEBORN_BERGER_RULE, self._weighed(self._made))

    def _weighed(self, made: Sequence[Points]) -> tuple[Term, ...]:
        rounds = zip(self._by_round(self._breaks.fide_opponents), made, strict=True)
        return tuple(sonneborn_term(source, theirs, own) for (theirs, source), own in rounds)

    @property
    def _made(self) -> list[Points]:
        return [exact(Fraction(halves, 2)) for halves in self._table.half_points[self.index]]

    def _game_points(self) -> Working:
        byes = say("A bye counts as a draw on every board.")
        rounds = zip(self._made, self._table.numbers, strict=True)
        terms = (Term(made, say("round {n}", n=number)) for made, number in rounds)
        return Working(sentences(GAME_POINTS_RULE, byes), counted(terms))

    def _wins(self) -> Working:
        sources = {"1": say("played"), "+": say("by forfeit"), "U": say("by a bye")}
        terms = (Term(self._marks.count(mark), sources[mark]) for mark in self._breaks.winning)
        rule = say("Rounds won, with byes and wins by forfeit.")
        return Working(
            rule if "U" in self._breaks.winning else say("Rounds won, with wins by forfeit."), counted(terms)
        )

    def _game_win(self) -> Working:
        won, drawn, lost = self._table.games[self.index]
        percentages, scale = self._breaks.game_percentages
        rule = say(
            "The share of the points on offer in one's games, at {win} for a win and {draw} for a draw, "
            "but at least {least}%. A bye counts as a win in straight games.",
            win=GAME_WIN,
            draw=GAME_DRAW,
            least=exact(100 * self._table.floor),
        )
        games = say("games: {won} won, {drawn} drawn, {lost} lost", won=won, drawn=drawn, lost=lost)
        return Working(rule, (Term(exact(Fraction(percentages[self.index], scale)), games),))

    def _opponents_mean(self, figures: Figures, what: Text) -> Working:
        percentages, scale = figures
        terms = tuple(
            Term(exact(Fraction(percentages[other], scale)), who(self._table.lines[other].entrant.id))
            for other in self._met
            if other >= 0
        )
        rule = sentences(
            what,
            say(
                "None counts as less than {n}. A bye or a forfeit is no opponent.",
                n=exact(100 * self._table.floor),
            ),
        )
        return Working(rule, terms, divisor=len(terms) or 1)


def _without(rule: Text, terms: tuple[Term, ...], dropped: set[int]) -> Working:
    kept = tuple(term for at, term in enumerate(terms) if at not in dropped)
    return Working(rule, kept, tuple(terms[at] for at in sorted(dropped)))
