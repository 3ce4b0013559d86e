"""Standings, tables and brackets as picture specs. Names are still tokens."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby, product

from engine.model import Match, Row, Tie
from engine.text import number, who
from league.scope import Scope
from league.views.standings import StandingsView
from pictures import specs
from storage.events import GroupRow

_CROSS_ROWS, _CROSS_COLUMNS = 24, 12
_BRACKET_TIES, _BRACKET_ROUNDS = 8, 4


def standings(
    scope: Scope, found: StandingsView, rows: Sequence[Row], me: int | None = None
) -> specs.Standings:
    progress = f"Round {found.row.round} of {found.group.rounds}"
    return specs.Standings(
        scope.event.name,
        " · ".join(filter(None, (found.title, progress))),
        tuple(column.short for column in found.table.columns[:7]),
        tuple(
            specs.StandingsRow(
                str(row.rank),
                who(row.entrant),
                tuple(map(number, row.values[:7])),
                row.form,
                row.zone,
                row.entrant == me,
            )
            for row in rows
        ),
    )


def cross_results(scope: Scope, found: StandingsView) -> dict[tuple[int, int], list[str]]:
    """What each entrant made against each other one: the score, or else the points."""
    rules, cells = scope.rules(found.row), defaultdict(list)
    for match in found.group.matches:
        if match.result and len(match.seats) == 2:
            scores, points = match.result.scores, rules.points(match)
            for seat in (0, 1):
                made = (
                    f"{number(scores[seat])}–{number(scores[1 - seat])}" if scores else number(points[seat])
                )
                cells[match.seats[seat], match.seats[1 - seat]].append(made)
    return cells


def crosstables(scope: Scope, found: StandingsView) -> list[specs.Crosstable]:
    rows, cells = found.table.rows, cross_results(scope, found)
    blocks = []
    for top, left in product(range(0, len(rows), _CROSS_ROWS), range(0, len(rows), _CROSS_COLUMNS)):
        down, across = rows[top : top + _CROSS_ROWS], rows[left : left + _CROSS_COLUMNS]
        blocks.append(
            specs.Crosstable(
                scope.event.name,
                found.title or "Crosstable",
                tuple(who(row.entrant) for row in down),
                tuple(tuple(" ".join(cells.get((a.entrant, b.entrant), ())) for b in across) for a in down),
                tuple(number(row.values[0]) for row in down),
                top + 1,
                left + 1,
            )
        )
    return blocks


def diamond(scope: Scope, season: str, groups: list[GroupRow], mine: str = "") -> specs.Diamond:
    divisions = (
        tuple(group.name for group in each) for _, each in groupby(groups, lambda group: group.division)
    )
    return specs.Diamond(scope.event.name, season, tuple(divisions), mine)


def tables(scope: Scope, title: str, games: Sequence[tuple[int, Match]]) -> specs.Tables:
    seated = (
        specs.RoundTable(match.label or f"Table {n}", tuple(map(who, match.seats))) for n, match in games
    )
    return specs.Tables(scope.event.name, title, tuple(seated), scope.format.has_prey)


def _tie(tie: Tie) -> specs.BracketTie:
    first, second = (who(seat) if seat else "" for seat in tie.seats)
    made = [number(score) for score in tie.scores] or ["", ""]
    return specs.BracketTie(
        (first, second), (made[0], made[1]), tie.seats.index(tie.winner) if tie.winner else -1
    )


def brackets(
    scope: Scope, title: str, rounds: tuple[tuple[Tie, ...], ...], start: int = 0
) -> list[specs.Bracket]:
    """The bracket from one round on, in pieces that fit a phone."""
    if not rounds:
        return []
    third = rounds[-1][1] if len(rounds[-1]) > 1 else None
    rounds = (*rounds[:-1], rounds[-1][:1])
    pieces = []
    for first in range(start, len(rounds), _BRACKET_ROUNDS):
        shown = rounds[first : first + _BRACKET_ROUNDS]
        headings = tuple(
            {1: "Final", 2: "Semi-finals", 4: "Quarter-finals"}.get(len(r), f"Last {2 * len(r)}")
            for r in shown
        )
        for top in range(0, len(shown[0]), _BRACKET_TIES):
            ties = tuple(
                tuple(map(_tie, r[top >> step : (top + _BRACKET_TIES) >> step]))
                for step, r in enumerate(shown)
            )
            with_final = first + _BRACKET_ROUNDS >= len(rounds)
            pieces.append(
                specs.Bracket(
                    scope.event.name, title, headings, ties, _tie(third) if third and with_final else None
                )
            )
    return pieces
