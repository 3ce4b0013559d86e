"""Ties in the last round of a Swiss: the range of each tie-break, given the range of each opponent's results."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from math import inf, lcm

from engine.formats.swiss.format import Swiss
from engine.formats.swiss.settings import BY_SCORES, SwissTiebreak
from engine.formats.swiss.tiebreaks import GAVE_UP, TieBreaks
from engine.formats.swiss.wallchart import MET, Wallchart
from engine.prospects.budget import Budget
from engine.prospects.endings import Kind
from engine.prospects.race import Future, Race
from engine.prospects.ties import Lead, Ties, decide

_MARKS: dict[Kind, str] = {"win": "1", "walkover": "+", "draw": "=", "loss": "0", "forfeit": "-"}
_LEAST_PERCENTAGE = 33
_MOST_OPEN = 3
"""With more open games than this, a player's lines are too many to list."""

Span = tuple[int, int]


def can_foresee(rules: Swiss) -> bool:
    """An ending does not say how many games or boards each won, and the bounds here go by the usual floor."""
    by_games = rules.boards or set(BY_SCORES).intersection(rules.settings.tiebreak_order)
    return not by_games and rules.settings.percentage_floor * 100 == _LEAST_PERCENTAGE


class SwissTies(Ties):
    def __init__(self, rules: Swiss, race: Race, entrant: int, budget: Budget) -> None:
        self._rules, self._race, self._me, self._budget = rules, race, entrant, budget
        table = self._table = Wallchart(race.group, rules.settings, rules.settings.late_entry_byes, None)
        self._breaks = TieBreaks(table)
        ids = [line.entrant.id for line in table.lines]
        self._lines = dict(zip(ids, table.lines, strict=True))
        self._opponents = {
            each: [ids[at] if at >= 0 else None for at in line.opponents]
            for each, line in self._lines.items()
        }
        self._last_resort = {each: (self._lines[each].entrant.lot, at) for at, each in enumerate(ids)}
        self._whole = lcm(*range(1, table.rounds + 1))
        self._listable = all(len(seats) <= _MOST_OPEN for seats in race.seats.values())
        self._tiebreaks = rules.settings.tiebreak_order
        self._endings: dict[tuple[int, ...], list[tuple[str, int]]] = {}
        self._worths: dict[tuple[SwissTiebreak | int, ...], Span] = {}
        self._rankings: dict[Future, list[int]] = {}
        self._mine: tuple[Future | None, dict[SwissTiebreak, Span]] = (None, {})

    def ahead(self, rival: int, future: Future) -> bool | None:
        # The ranges here know no penalties, so such a tie waits for `ranking`.
        penalised = self._lines[rival].entrant.penalties or self._lines[self._me].entrant.penalties
        return decide(self._leads(rival, future)) if self._listable and not penalised else None

    def hinge_on(self, rivals: Sequence[int], future: Future) -> Iterable[int]:
        met = [{o for o in self._opponents[each] if o is not None} for each in (self._me, *rivals)]
        # An opponent whom both have met counts much the same for both, so the others tell more.
        for theirs in met[1:]:
            yield from sorted(met[0] ^ theirs)
        yield from sorted(met[0])
        yield from self._lines

    def ranking(self, future: Future) -> list[int] | None:
        if future not in self._rankings:
            self._budget.spend(60 + 3 * len(self._race.group.matches) + 8 * len(self._lines))
            rows = self._rules.standings(self._race.played_out(future)).rows
            self._rankings[future] = [row.entrant for row in rows]
        return self._rankings[future]

    def _leads(self, rival: int, future: Future) -> Iterator[Lead]:
        ((mine, total),) = self._ends(self._me, future)
        level = [marks for marks, theirs in self._ends(rival, future) if theirs == total]
        if self._mine[0] is not future:
            self._mine = (future, {})
        known = self._mine[1]
        for name in self._tiebreaks if level else ():
            if name == "direct-encounter":
                yield -inf, inf
            if name not in known:
                known[name] = self._span(name, self._me, mine, future)
            spans = [self._span(name, rival, marks, future) for marks in level]
            yield (
                min(low for low, _ in spans) - known[name][1],
                max(high for _, high in spans) - known[name][0],
            )
        lead = 1 if self._last_resort[rival] < self._last_resort[self._me] else -1
        yield lead, lead

    def _ends(self, player: int, future: Future) -> list[tuple[str, int]]:
        """Each line of marks that they can end with, and its total."""
        seats = self._race.seats[player]
        key = (player, *[future[index] for index, _, _ in seats])
        if key not in self._endings:
            choices = [
                sorted({(_MARKS[e.outcomes[seat].kind], e.gains[seat]) for e in endings.among(future[index])})
                for index, seat, endings in seats
            ]
            pattern = self._lines[player].marks.replace("?", "{}")
            self._endings[key] = [
                (
                    pattern.format(*(mark for mark, _ in way)),
                    self._race.totals[player] + sum(g for _, g in way),
                )
                for way in product(*choices)
            ]
            self._budget.spend(5 + 2 * len(self._endings[key]))
        return self._endings[key]

    def _span(self, name: SwissTiebreak, player: int, marks: str, future: Future) -> Span:
        """The least and the most of a tie-break. Each one rises with what the opponents are worth."""
        table = self._table
        self._budget.spend(4 + len(marks))
        if name in ("wins", "cumulative"):
            own = self._breaks.wins_of(marks) if name == "wins" else self._breaks.cumulative_of(marks)
            return own, own
        score, fide = table.score(marks), name in ("buchholz", "buchholz-cut1", "sonneborn-berger")
        spans: list[Span] = []
        for mark, opponent in zip(marks, self._opponents[player], strict=True):
            if opponent is None or not (fide or mark in MET):
                low = high = table.draw * table.rounds if fide else 0
            else:
                low, high = self._worth(name, opponent, future)
            if fide and mark not in MET:
                low, high = min(score, low), min(score, high)
            if name == "sonneborn-berger":
                low, high = sorted((low * table.worth[mark], high * table.worth[mark]))
            spans.append((low, high))
        lows, highs = zip(*spans, strict=True)
        return self._figure(name, marks, score, lows), self._figure(name, marks, score, highs)

    def _figure(self, name: SwissTiebreak, marks: str, score: int, worths: Sequence[int]) -> int:
        if name == "modified-median":
            return sum(sorted(worths)[self._breaks.median_range(score)])
        if name == "buchholz-cut1":
            given_up = [worth for worth, mark in zip(worths, marks, strict=True) if mark in GAVE_UP]
            return sum(worths) - min(given_up or worths)
        if name == "match-win":
            return sum(worths) * self._whole // (sum(map(marks.count, MET)) or 1)
        return sum(worths)

    def _worth(self, name: SwissTiebreak, opponent: int, future: Future) -> Span:
        key = (name, opponent, *[future[index] for index, _, _ in self._race.seats[opponent]])
        if key not in self._worths:
            worths = [self._as_opponent(name, marks) for marks, _ in self._ends(opponent, future)]
            self._budget.spend(2 * len(worths))
            self._worths[key] = min(worths), max(worths)
        return self._worths[key]

    def _as_opponent(self, name: SwissTiebreak, marks: str) -> int:
        table = self._table
        if name in ("solkoff", "modified-median"):
            return self._breaks.us_score_of(marks)
        if name == "opposition-cumulative":
            return self._breaks.cumulative_of(marks)
        if name == "match-win":
            scale, offered = self._whole * (abs(table.win) or 1), (len(marks) - marks.count("Z")) * table.win
            return max(
                _LEAST_PERCENTAGE * scale, 100 * table.score(marks) * scale // offered if offered else 0
            )
        return self._breaks.fide_score_of(marks)
