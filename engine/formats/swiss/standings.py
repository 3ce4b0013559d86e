"""The ranking of a Swiss: points, then the tie-breaks."""

from collections.abc import Sequence
from fractions import Fraction

from engine.formats.swiss.settings import SwissTiebreak
from engine.formats.swiss.tiebreaks import COLUMNS, TieBreaks
from engine.formats.swiss.wallchart import Wallchart
from engine.messages import Text
from engine.model import BY_LOT, Column, Row, Standings
from engine.points import Points, exact
from engine.scoring.records import record_of
from engine.standings.penalties import Penalties

_FORM = str.maketrans("1+=0-UH", "WWDLLBB", "Z?")


def standings(
    table: Wallchart, tiebreaks: Sequence[SwissTiebreak], settled: Wallchart, first: Column
) -> Standings:
    """The tie-breaks come from `settled`, which has the same lines, and leaves out a round that is under way.

    Game points are counted with the points, whose column is `first`.
    """
    lines, breaks = table.lines, TieBreaks(settled)
    points = [score + table.adjustment(line) for line, score in zip(lines, table.scores, strict=True)]
    # The first column only sorts: it puts the disqualified last, and keeps them out of direct encounters.
    columns: list[Sequence[Points]] = [[-line.entrant.disqualified for line in lines], points]
    shown = [_divided(points, table.unit)]
    penalties = Penalties(line.entrant for line in lines)
    figures: Sequence[Points]
    for name in tiebreaks:
        figures, divisor = (TieBreaks(table) if name == "game-points" else breaks).figures(name, columns)
        if amounts := penalties.on(COLUMNS[name]):
            figures = [
                own + amounts.get(line.entrant.id, 0) * divisor
                for line, own in zip(lines, figures, strict=True)
            ]
        columns.append(figures)
        shown.append(_divided(figures, divisor))
    keys = list(zip(*columns, [-line.entrant.lot for line in lines], strict=True))
    values = list(zip(*shown, strict=True))
    records = table.by_marks(_record_and_form)
    rows = [
        Row(lines[index].entrant.id, rank, values[index], *records[index])
        for rank, index in enumerate(sorted(range(len(lines)), key=keys.__getitem__, reverse=True), 1)
    ]
    return Standings((first, *(COLUMNS[name] for name in tiebreaks)), tuple(rows), BY_LOT)


def _record_and_form(marks: str) -> tuple[Text, str]:
    form = marks.translate(_FORM)
    return record_of(*map(form.count, "WDLB")), form[-5:]


def _divided(figures: Sequence[Points], divisor: int) -> list[Points]:
    # Few figures differ, and making a fraction is slow.
    quotients = {figure: exact(Fraction(figure, divisor)) for figure in set(figures)}
    return [quotients[figure] for figure in figures]
