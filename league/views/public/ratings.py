"""The list of the game that an event is rated in."""

from bisect import bisect_left
from typing import NamedTuple

from engine.ratings import Skill
from league.publishing import ratings_shown
from league.scope import Scope
from storage import rating_lists, rating_pages, rating_steps


class Rated(NamedTuple):
    rank: int
    name: str
    skill: Skill
    games: int


class Ratings(NamedTuple):
    game: str
    size: int
    lines: list[Rated]
    behind: bool


async def part(scope: Scope, first: int, most: int) -> Ratings:
    """Equal figures share a rank. `first` counts from 0."""
    assert ratings_shown(scope)
    tx, list_id = scope.tx, await rating_lists.fed_by(scope.tx, scope.event.id) or 0
    seen = [each.id for each in await rating_pages.events_of(tx, scope.event.guild_id)]
    ranking = await rating_pages.ranking(tx, list_id, None)
    persons, falling = [person for person, _ in ranking[first:][:most]], [-figure for _, figure in ranking]
    known = await rating_pages.known_as(tx, list_id, persons, seen)
    skills = await rating_steps.skills(tx, list_id, persons)
    played = await rating_pages.games(tx, list_id, persons, seen)
    lines = [
        Rated(bisect_left(falling, -skills[p].figure) + 1, known[p][1], skills[p], played[p])
        for p in persons
        if p in known
    ]
    return Ratings(scope.settings.game, len(ranking), lines, bool(await rating_lists.backlog(tx, list_id)))
