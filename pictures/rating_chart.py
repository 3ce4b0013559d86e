"""A player's rating over time, as a picture spec."""

from math import ceil, floor

from engine.messages import day, joined, plural, render, who
from league.views.ratings.pages import PlayerPage
from pictures import specs

_MOST_POINTS, _MOST_BANDS = 120, 5
_GRIDS = (10, 25, 50, 100, 250, 500, 1000, 2500)


def of(view: PlayerPage) -> specs.Chart:
    """Games are evenly spaced: those of one evening would otherwise be one spot."""
    figures, last = [figure for _, figure in view.history], len(view.history) - 1
    if len(figures) > _MOST_POINTS:
        figures = [figures[round(n * last / (_MOST_POINTS - 1))] for n in range(_MOST_POINTS)]
    low, high = min(figures) - 1, max(figures) + 1
    step = next(each for each in _GRIDS if ceil(high / each) - floor(low / each) <= _MOST_BANDS)
    days = (render(day(moment.date())) for moment, _ in (view.history[0], view.history[-1]))
    return specs.Chart(
        render(who(view.line.entrant)),
        render(joined(" · ", view.game.title, plural("after {n} game", "after each of {n} games", last + 1))),
        tuple(figures),
        tuple(range(floor(low / step) * step, ceil(high / step) * step + 1, step)),
        tuple(dict.fromkeys(days)),
    )
