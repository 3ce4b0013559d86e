"""Standings, tables and brackets as picture specs. Names are still tokens."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from math import ceil

from engine.diagrams import Crosstable, DoubleTree, Seating, Tie, Tree
from engine.messages import Text, joined, render, say, who
from engine.model import Row
from engine.points import Points
from league.views.standings import Leagues, StandingsView
from pictures import double_bracket, phone, specs

_PRINTED_ROWS, _PRINTED_COLUMNS = 24, 12
_PRINTED_ROUNDS, _PRINTED_PIECES = 4, 5


def _name(entrant: int | None) -> str:
    return render(who(entrant)) if entrant else ""


def standings(
    found: StandingsView, rows: Sequence[Row], me: int | None = None, *, printed: bool = False
) -> specs.Standings:
    """Where words say how far each player got, only paper has the figures too."""
    progress = (
        say("Round {n} of {all}", n=found.group.round, all=found.group.rounds)
        if found.event.has_rounds
        else ""
    )
    figures = 7 if printed or not any(row.progress for row in rows) else 0
    lines = (
        specs.StandingsRow(
            str(r.rank),
            _name(r.entrant),
            tuple(render(value) + "?" * (r.unsure and not n) for n, value in enumerate(r.values[:figures])),
            "" if r.progress and not printed else r.form,
            r.zone,
            r.entrant == me,
            render(r.progress),
        )
        for r in rows
    )
    columns = tuple(render(column.short) for column in found.table.columns[:figures])
    return specs.Standings(
        found.event.name, render(joined(" · ", found.title, progress)), columns, tuple(lines), _who(found)
    )


def final_standings(found: StandingsView) -> specs.Picture:
    """As many from the top as a phone shows."""
    rows = found.table.rows
    top = standings(found, rows[: phone.STANDINGS_ROWS])
    if len(top.rows) == len(rows):
        return top
    part = say("The first {n} of {all:,}", n=len(top.rows), all=len(rows))
    return replace(top, subtitle=render(joined(" · ", found.title, part)))


def _cell(meetings: Sequence[tuple[Points, ...]]) -> str:
    return " ".join("–".join(map(render, made)) for made in meetings)


def _added_up(meetings: Sequence[tuple[Points, ...]]) -> Sequence[tuple[Points, ...]]:
    """Scores with scores, and the points of games without a score with each other."""
    if len(meetings) <= phone.CROSSTABLE_LEGS:
        return meetings
    alike = ([made for made in meetings if len(made) == size] for size in (2, 1))
    return [tuple(map(sum, zip(*each, strict=True))) for each in alike if each]


def adds_up_legs(diagram: Crosstable) -> bool:
    return any(len(meetings) > phone.CROSSTABLE_LEGS for meetings in diagram.made.values())


def crosstables(found: StandingsView, diagram: Crosstable, me: int | None = None) -> list[specs.Crosstable]:
    """In blocks that fit a phone, row by row."""
    cells = {pair: _cell(_added_up(meetings)) for pair, meetings in diagram.made.items()}
    longest = max((len(leg) for cell in cells.values() for leg in cell.split()), default=0)
    subtitle = joined(
        " · ", found.title or say("Crosstable"), say("Legs added up") if adds_up_legs(diagram) else ""
    )
    return _blocks(found, subtitle, cells, (phone.CROSSTABLE_ROWS, phone.crosstable_columns(longest)), me)


def printed_crosstables(found: StandingsView, diagram: Crosstable) -> list[specs.Crosstable]:
    cells = {pair: _cell(meetings) for pair, meetings in diagram.made.items()}
    return _blocks(found, found.title or say("Crosstable"), cells, (_PRINTED_ROWS, _PRINTED_COLUMNS), None)


def _blocks(
    found: StandingsView,
    subtitle: Text,
    made: dict[tuple[int, ...], str],
    most: tuple[int, int],
    me: int | None,
) -> list[specs.Crosstable]:
    rows, blocks = found.table.rows, []
    high, wide = (_evenly(len(rows), each) for each in most)
    for top, left in product(range(0, len(rows), high), range(0, len(rows), wide)):
        down, across = rows[top : top + high], rows[left : left + wide]
        names = tuple(_name(row.entrant) for row in down)
        totals = tuple(render(row.values[0]) for row in down)
        cells = tuple(tuple(made.get((a.entrant, b.entrant), "") for b in across) for a in down)
        mine = _index(me, [row.entrant for row in down])
        blocks.append(
            specs.Crosstable(
                found.event.name, render(subtitle), names, cells, totals, top + 1, left + 1, mine, _who(found)
            )
        )
    return blocks


def _who(found: StandingsView) -> str:
    return render(say("Team") if found.event.teams else say("Player"))


def _evenly(count: int, most: int) -> int:
    """The size of the fewest pieces, so that the last is no sliver."""
    return ceil(count / ceil(count / most)) if count else 1


def _index(me: int | None, entrants: Sequence[int | None]) -> int:
    return entrants.index(me) if me is not None and me in entrants else -1


def diamond(leagues: Leagues) -> specs.Diamond:
    divisions = tuple(tuple(map(render, names)) for names in leagues.divisions)
    return specs.Diamond(leagues.event.name, render(leagues.season), divisions, render(leagues.mine))


def tables(event: str, title: Text, seating: Seating, me: int | None = None) -> specs.Tables:
    seated = (
        specs.RoundTable(render(label), tuple(map(_name, seats)), _index(me, seats))
        for label, seats in seating.tables
    )
    return specs.Tables(event, render(title), tuple(seated), seating.ring)


def round_tables(event: str, title: Text, seating: Seating, me: int | None = None) -> specs.Picture | None:
    """Every table if a phone shows them all; or else the reader's own, if they have one."""
    seated = seating.tables
    if seated and len(seated) > phone.tables(max(len(seats) for _, seats in seated)):
        seated = tuple((label, seats) for label, seats in seated if me in seats)
    return tables(event, title, replace(seating, tables=seated), me) if seated else None


def _tie(tie: Tie, me: int | None) -> specs.BracketTie:
    made = [render(score) for score in tie.scores] or ["", ""]
    names = _name(tie.seats[0]), _name(tie.seats[1])
    return specs.BracketTie(names, (made[0], made[1]), _index(tie.winner, tie.seats), _index(me, tie.seats))


def _pieces(
    event: str, title: Text, tree: Tree, first: int, depth: int, me: int | None
) -> list[specs.Bracket]:
    """So many rounds from the first one given, from the top of the sheet down."""
    last, ties = first + depth, 2 ** (depth - 1)
    shown, headings = tree.rounds[first:last], tuple(map(render, tree.headings[first:last]))
    third = _tie(tree.third_place, me) if tree.third_place and last >= len(tree.rounds) else None
    tops, pieces = range(0, len(shown[0]), ties), []
    for n, top in enumerate(tops, 1):
        rounds = (
            tuple(_tie(tie, me) for tie in each[top >> step : (top + ties) >> step])
            for step, each in enumerate(shown)
        )
        part = say("Part {n} of {all}", n=n, all=len(tops)) if len(tops) > 1 else ""
        pieces.append(
            specs.Bracket(event, render(joined(" · ", title, part)), headings, tuple(rounds), third)
        )
    return pieces


def brackets(
    event: str, title: Text, tree: Tree, start: int = 0, me: int | None = None
) -> list[specs.Bracket]:
    """From one round on, in pieces that fit a phone. They overlap, so that one shows where each winner goes next."""
    last = max(0, len(tree.rounds) - phone.BRACKET_ROUNDS)
    starts = (*range(start, last, phone.BRACKET_ROUNDS - 1), last)
    return [
        piece for first in starts for piece in _pieces(event, title, tree, first, phone.BRACKET_ROUNDS, me)
    ]


def printed_brackets(event: str, title: Text, tree: Tree) -> Sequence[specs.Picture]:
    """All of a bracket of up to 64, and the later part of a larger one."""
    if isinstance(tree, DoubleTree):
        return double_bracket.printed(event, title, tree)
    starts = range(0, len(tree.rounds), _PRINTED_ROUNDS)
    pieces = [each for first in starts for each in _pieces(event, title, tree, first, _PRINTED_ROUNDS, None)]
    return pieces[-_PRINTED_PIECES:]


def own_piece(pieces: Sequence[specs.Bracket]) -> int | None:
    """The index of the last one that the reader is in."""
    marked = (
        n for n, piece in enumerate(pieces) if any(t.marked >= 0 for ties in piece.rounds for t in ties)
    )
    return max(marked, default=None)


def current_piece(pieces: Sequence[specs.Bracket]) -> int:
    """The index of the first one with a match to be played, or else of the final's."""
    playing = (
        n
        for n, piece in enumerate(pieces)
        if any(all(t.names) and t.winner < 0 for ties in piece.rounds for t in ties)
    )
    return next(playing, len(pieces) - 1)


def round_bracket(
    event: str, title: Text, tree: Tree, number: int, me: int | None = None
) -> specs.Picture | None:
    """From this round on, if a phone shows all that; or else the reader's part, if they have one."""
    if isinstance(tree, DoubleTree):
        return double_bracket.for_round(event, title, tree, number, me)
    pieces = brackets(event, title, tree, max(number - 1, 0), me)
    if len(pieces) == 1:
        return pieces[0]
    if me is None:
        return None
    # Somebody who went out before this round sees where they did.
    pieces = pieces if own_piece(pieces) is not None else brackets(event, title, tree, me=me)
    own = own_piece(pieces)
    return None if own is None else pieces[own]
