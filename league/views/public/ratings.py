"""The list of the game that an event is rated in."""

from typing import NamedTuple

from league.publishing import ratings_shown
from league.scope import Scope
from league.views.ratings.lists import VisibleList
from league.views.ratings.pages import Line, Ranking
from storage.ratings import rating_lists, rating_pages


class Ratings(NamedTuple):
    game: str
    size: int
    lines: list[Line]
    behind: bool


async def part(scope: Scope, first: int, most: int) -> Ratings:
    """From all of the server's events. `first` counts from 0."""
    tx, event, title = scope.tx, scope.event, ratings_shown(scope)
    assert title
    list_id = await rating_lists.fed_by(tx, event.id) or 0
    seen = {each.id: each for each in await rating_pages.events_of(tx, event.guild_id)}
    ranking = await Ranking.of(tx, VisibleList(list_id, title, event.id, own_list=False, seen=seen))
    lines = await ranking.lines(tx, ranking.persons[first:][:most], None)
    return Ratings(title, len(ranking.persons), lines, bool(await rating_lists.backlog(tx, list_id)))
