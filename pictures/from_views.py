"""Standings, tables and brackets as picture specs. Names are still tokens."""

from collections.abc import Sequence
from itertools import product

from engine.diagrams import Crosstable, Seating, Tie, Tree
from engine.messages import Text, joined, render, say, who
from engine.model import Row
from engine.text import number
from league.views.standings import Leagues, StandingsView
from pictures import specs

_CROSS_ROWS, _CROSS_COLUMNS = 24, 12
_BRACKET_TIES, _BRACKET_ROUNDS = 8, 4


def _name(entrant: int | None) -> str:
    return render(who(entrant)) if entrant else ""


def standings(found: StandingsView, rows: Sequence[Row], me: int | None = None) -> specs.Standings:
    progress = say("Round {n} of {all}", n=found.group.round, all=found.group.rounds)
    lines = (
        specs.StandingsRow(
            str(r.rank), _name(r.entrant), tuple(map(number, r.values[:7])), r.form, r.zone, r.entrant == me
        )
        for r in rows
    )
    columns = tuple(render(column.short) for column in found.table.columns[:7])
    return specs.Standings(
        found.event.name, render(joined(" · ", found.title, progress)), columns, tuple(lines)
    )


def crosstables(found: StandingsView, diagram: Crosstable) -> list[specs.Crosstable]:
    def cell(a: Row, b: Row) -> str:
        return " ".join("–".join(map(number, made)) for made in diagram.made.get((a.entrant, b.entrant), ()))

    rows, subtitle, blocks = found.table.rows, render(found.title or say("Crosstable")), []
    for top, left in product(range(0, len(rows), _CROSS_ROWS), range(0, len(rows), _CROSS_COLUMNS)):
        down, across = rows[top : top + _CROSS_ROWS], rows[left : left + _CROSS_COLUMNS]
        names = tuple(_name(row.entrant) for row in down)
        totals = tuple(number(row.values[0]) for row in down)
        cells = tuple(tuple(cell(a, b) for b in across) for a in down)
        blocks.append(specs.Crosstable(found.event.name, subtitle, names, cells, totals, top + 1, left + 1))
    return blocks


def diamond(leagues: Leagues) -> specs.Diamond:
    divisions = tuple(tuple(map(render, names)) for names in leagues.divisions)
    return specs.Diamond(leagues.event.name, render(leagues.season), divisions, render(leagues.mine))


def tables(event: str, title: Text, seating: Seating) -> specs.Tables:
    seated = (specs.RoundTable(render(label), tuple(map(_name, seats))) for label, seats in seating.tables)
    return specs.Tables(event, render(title), tuple(seated), seating.ring)


def _tie(tie: Tie) -> specs.BracketTie:
    made = [number(score) for score in tie.scores] or ["", ""]
    winner = tie.seats.index(tie.winner) if tie.winner else -1
    return specs.BracketTie((_name(tie.seats[0]), _name(tie.seats[1])), (made[0], made[1]), winner)


def brackets(event: str, title: Text, tree: Tree, start: int = 0) -> list[specs.Bracket]:
    """The bracket from one round on, in pieces that fit a phone."""
    pieces = []
    for first in range(start, len(tree.rounds), _BRACKET_ROUNDS):
        last = first + _BRACKET_ROUNDS
        shown, headings = tree.rounds[first:last], tuple(map(render, tree.headings[first:last]))
        third = _tie(tree.third_place) if tree.third_place and last >= len(tree.rounds) else None
        for top in range(0, len(shown[0]), _BRACKET_TIES):
            ties = (
                tuple(map(_tie, r[top >> step : (top + _BRACKET_TIES) >> step]))
                for step, r in enumerate(shown)
            )
            pieces.append(specs.Bracket(event, render(title), headings, tuple(ties), third))
    return pieces
