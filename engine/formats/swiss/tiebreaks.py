"""The tie-breaks. Each gives an integer for every line of the wallchart, and the divisor of them all."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import accumulate
from math import lcm
from operator import mul

from engine.formats.swiss.settings import SwissTiebreak
from engine.formats.swiss.wallchart import MET, Wallchart
from engine.messages import say
from engine.model import AMONG_THE_LEVEL, Column
from engine.points import Points
from engine.scoring.boards import GAME_POINTS, TEAM_SONNEBORN_BERGER

Figures = tuple[list[int], int]

_WORDED: dict[SwissTiebreak, Column] = {
    "modified-median": Column(
        say("Med"), say("Modified Median"), say("Median"), title=say("Modified Median")
    ),
    "solkoff": Column(say("Solk"), say("Solkoff"), say("Solkoff")),
    "cumulative": Column(say("Cum"), say("Cumulative"), say("Cumulative")),
    "opposition-cumulative": Column(
        say("OCum"), say("Opposition's Cumulative"), say("Opponents' Cumulative")
    ),
    "buchholz": Column(say("BH"), say("Buchholz"), say("Buchholz")),
    "buchholz-cut1": Column(say("BH-C1"), say("Buchholz cut 1"), say("Cut Buchholz")),
    "sonneborn-berger": Column(
        say("SB"), say("Sonneborn-Berger"), say("Sonneborn"), title=say("Sonneborn-Berger")
    ),
    "direct-encounter": Column(
        say("DE"), say("direct encounter"), say("Head to head"), fixed=AMONG_THE_LEVEL
    ),
    "wins": Column(say("Wins"), say("wins"), say("Wins")),
    "match-win": Column(
        say("OMW%"),
        say("opponents' match-win percentage"),
        say("Opponents %"),
        title=say("Opponents' win percentage"),
    ),
    "game-win": Column(
        say("GW%"), say("game-win percentage"), say("Games %"), title=say("Game-win percentage")
    ),
    "opponents-game-win": Column(
        say("OGW%"),
        say("opponents' game-win percentage"),
        say("Opponents' games %"),
        title=say("Opponents' game-win percentage"),
    ),
    "game-points": GAME_POINTS,
    "team-sonneborn-berger": TEAM_SONNEBORN_BERGER,
}
COLUMNS = {name: column if column.fixed else replace(column, key=name) for name, column in _WORDED.items()}
UNEARNED = "+U"
"""The marks whose points Cumulative takes off."""
GAVE_UP = "-HZ"
"""The rounds that FIDE calls voluntarily unplayed."""
GAME_WIN, GAME_DRAW = 3, 1


class TieBreaks:
    def __init__(self, table: Wallchart) -> None:
        self._table = table
        self.winning = "1+U" if table.bye == table.win else "1+"
        self._us_worth = table.worth | dict.fromkeys("+-UHZ", table.draw)
        self.median_drops = 2 if table.rounds >= 9 else 1
        self.twice_even = table.rounds * (table.win + table.loss)
        # With a 0 added to a list of figures, index -1 gives nothing for a round without a meeting.
        self.met = [
            [o if mark in MET else -1 for mark, o in zip(line.marks, line.opponents, strict=True)]
            # In a round robin a forfeit counts as a game.
            if ("+" in line.marks or "-" in line.marks) and not table.round_robin
            else line.opponents
            for line in table.lines
        ]

    def figures(self, name: SwissTiebreak, earlier: Sequence[Sequence[Points]]) -> Figures:
        """`earlier` holds the columns that decide before this one."""
        unit = self._table.unit
        ways: dict[SwissTiebreak, Callable[[], Figures]] = {
            "modified-median": lambda: (self._modified_median(), unit),
            "solkoff": lambda: (list(map(sum, self.us_opponents)), unit),
            "cumulative": lambda: (self.cumulative, unit),
            "opposition-cumulative": lambda: (list(map(sum, self.of_opponents(self.cumulative))), unit),
            "buchholz": lambda: (list(map(sum, self.fide_opponents)), unit),
            "buchholz-cut1": lambda: (self._buchholz_cut1(), unit),
            "sonneborn-berger": lambda: (self._sonneborn_berger(), unit * unit),
            "direct-encounter": lambda: (self._direct_encounter(earlier), 1),
            "wins": lambda: (self._table.by_marks(self.wins_of), 1),
            "match-win": lambda: self._opponents_mean(self.percentages),
            "game-win": lambda: self.game_percentages,
            "opponents-game-win": lambda: self._opponents_mean(self.game_percentages),
            "game-points": lambda: (list(map(sum, self._table.half_points)), 2),
            "team-sonneborn-berger": lambda: (self._team_sonneborn_berger(), 2 * unit),
        }
        return ways[name]()

    def of_opponents(self, figures: list[int]) -> list[list[int]]:
        figure = [*figures, 0].__getitem__
        return [list(map(figure, met)) for met in self.met]

    def wins_of(self, marks: str) -> int:
        return _count(marks, self.winning)

    # US Chess

    def us_score_of(self, marks: str) -> int:
        """As an opponent, whose unplayed rounds count as draws."""
        return sum(map(self._us_worth.__getitem__, marks))

    @cached_property
    def us_opponents(self) -> list[list[int]]:
        """One's own unplayed round counts as an opponent on nothing."""
        return self.of_opponents(self._table.by_marks(self.us_score_of))

    def median_range(self, own: int) -> slice:
        """Which of the opponents' scores, lowest first, count for a player on this score."""
        drop = self.median_drops
        return slice(drop * (2 * own >= self.twice_even), -drop if 2 * own <= self.twice_even else None)

    def _modified_median(self) -> list[int]:
        ranges = {own: self.median_range(own) for own in set(self._table.scores)}
        return [
            sum(sorted(scores)[ranges[own]])
            for own, scores in zip(self._table.scores, self.us_opponents, strict=True)
        ]

    def cumulative_of(self, marks: str) -> int:
        worth = self._table.worth.__getitem__
        return sum(accumulate(map(worth, marks))) - sum(worth(mark) * marks.count(mark) for mark in UNEARNED)

    @cached_property
    def cumulative(self) -> list[int]:
        return self._table.by_marks(self.cumulative_of)

    # FIDE

    def fide_score_of(self, marks: str) -> int:
        """As an opponent, whose rounds missed at the end count as draws."""
        return self._table.score(marks) + self._table.draw * marks.count("Z", len(marks.rstrip(GAVE_UP)))

    @cached_property
    def fide_opponents(self) -> list[list[int]]:
        """One's own unplayed round counts as an opponent on one's own score.

        That is no more than the opponent of a forfeit has, or than draws throughout would give.
        """
        table = self._table
        if table.round_robin:
            return self.of_opponents(table.scores)
        adjusted = table.by_marks(self.fide_score_of)
        ceilings = [*adjusted, table.draw * table.rounds]
        opponents = self.of_opponents(adjusted)
        for line, own, met, scores in zip(table.lines, table.scores, self.met, opponents, strict=True):
            if -1 in met:
                for at, other in enumerate(met):
                    if other < 0:
                        scores[at] = min(own, ceilings[line.opponents[at]])
        return opponents

    def cuttable(self, index: int) -> Sequence[int]:
        """The rounds whose lowest is cut. One that the player gave up is cut before any other."""
        met = self.met[index]
        if -1 not in met:
            return range(len(met))
        if self._table.round_robin:
            return [at for at, other in enumerate(met) if other >= 0]
        return [at for at, mark in enumerate(self._table.lines[index].marks) if mark in GAVE_UP] or range(
            len(met)
        )

    def _buchholz_cut1(self) -> list[int]:
        return [
            sum(scores) - min(map(scores.__getitem__, self.cuttable(index)), default=0)
            for index, scores in enumerate(self.fide_opponents)
        ]

    def _sonneborn_berger(self) -> list[int]:
        worth = self._table.worth.__getitem__
        return [
            sum(map(mul, scores, map(worth, line.marks)))
            for line, scores in zip(self._table.lines, self.fide_opponents, strict=True)
        ]

    def _team_sonneborn_berger(self) -> list[int]:
        """FIDE's EMGSB."""
        rounds = zip(self.fide_opponents, self._table.half_points, strict=True)
        return [sum(map(mul, scores, made)) for scores, made in rounds]

    def _direct_encounter(self, earlier: Sequence[Sequence[Points]]) -> list[int]:
        """How many of those level with a player are put below them by the games among them."""
        level: dict[tuple[Points, ...], list[int]] = {}
        for index, key in enumerate(zip(*earlier, strict=True)):
            level.setdefault(key, []).append(index)
        figures = [0] * len(self.met)
        ties = [tied for tied in level.values() if len(tied) > 1]
        while ties:
            tiers = self._part(ties.pop())
            if len(tiers) > 1:
                below = 0
                for tier in reversed(tiers):
                    for index in tier:
                        figures[index] += below
                    below += len(tier)
                ties += [tier for tier in tiers if len(tier) > 1]
        return figures

    def _part(self, tied: list[int]) -> list[list[int]]:
        """Tiers, best first. Unless all have met, a lead counts only if no missing game could close it."""
        table, members = self._table, set(tied)
        if all(members.isdisjoint(self.met[index]) for index in tied):
            return [tied]
        # Repeated meetings count by their mean, which this scale keeps whole.
        scale = lcm(*range(1, table.rounds + 1))
        made, missing = dict.fromkeys(tied, 0), dict.fromkeys(tied, len(tied) - 1)
        for index in tied:
            met, marks = self.met[index], table.lines[index].marks
            for other in members.intersection(met):
                games = [table.worth[m] for m, o in zip(marks, met, strict=True) if o == other and m != "?"]
                if games:
                    made[index] += sum(games) * scale // len(games)
                    missing[index] -= 1
        if not any(missing.values()):
            return [[i for i in tied if made[i] == sum_] for sum_ in sorted(set(made.values()), reverse=True)]
        rest, tiers = sorted(tied, key=made.__getitem__), []
        while len(rest) > 1 and all(
            made[rest[-1]] > made[i] + missing[i] * table.win * scale for i in rest[:-1]
        ):
            tiers.append([rest.pop()])
        return [*tiers, rest]

    # Card games

    @cached_property
    def percentages(self) -> Figures:
        """Each player's share of the points on offer in their own rounds."""
        table = self._table
        rounds = [table.rounds - _count(line.marks, "Z?") for line in table.lines]
        return self._shares(table.scores, [n * table.win for n in rounds])

    @cached_property
    def game_percentages(self) -> Figures:
        games = self._table.games
        made = [GAME_WIN * won + GAME_DRAW * drawn for won, drawn, _ in games]
        return self._shares(made, [GAME_WIN * sum(each) for each in games])

    def _shares(self, made: list[int], possible: list[int]) -> Figures:
        floor = self._table.floor
        scale = lcm(floor.denominator, *{abs(n) or 1 for n in possible})
        least = int(100 * floor * scale)
        return [
            max(least, 100 * a * scale // b if b else 0) for a, b in zip(made, possible, strict=True)
        ], scale

    def _opponents_mean(self, figures: Figures) -> Figures:
        percentages, scale = figures
        games = [len(met) - met.count(-1) for met in self.met]
        spread = lcm(*{n or 1 for n in games})
        totals = map(sum, self.of_opponents(percentages))
        return [total * spread // (n or 1) for total, n in zip(totals, games, strict=True)], scale * spread


def _count(marks: str, wanted: str) -> int:
    return sum(map(marks.count, wanted))
