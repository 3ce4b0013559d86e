"""The ladder's own rules, and the ratings that it ranks by."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from engine import ratings
from engine.errors import Refusal
from engine.formats.ladder.format import Ladder
from engine.model import Group
from engine.ratings import NEWCOMER, Skill
from league.ratings import figures
from league.scope import Scope
from storage import boards, ladder_matches, matches, teams
from storage.events import GroupRow
from storage.ratings.rating_steps import END_OF_TIME
from storage.rows import seconds


def of(scope: Scope) -> Ladder:
    """Raises `Refusal` for any other event."""
    if not isinstance(rules := scope.stage.format, Ladder):
        raise Refusal("{event} is no ladder: its matches are drawn. See /me.", event=scope.event.name)
    return rules


async def with_ratings(scope: Scope, row: GroupRow, group: Group) -> Group:
    """Whoever has played lately gets their rating. A season that is over has them as they were at its end."""
    tx, event_id = scope.tx, scope.event.id
    season = await matches.round_of(tx, row.id, 1)
    end = season.closed_at if season else None
    since = (end or scope.now) - timedelta(
        days=(season and season.listed_days) or of(scope).settings.inactive_days
    )
    latest = await ladder_matches.last_played(tx, event_id, row.id, since)
    people = await _line_ups(scope, latest) if scope.settings.teams else {each: [each] for each in latest}
    later = await ladder_matches.of_later_seasons(tx, event_id, row.id, end) if end else ()
    skills = await _skills(scope, people, seconds(end) + 1 if end else END_OF_TIME, later)
    return replace(
        group,
        entrants=tuple(
            replace(e, rating=skills[e.id].figure if e.id in skills else None) for e in group.entrants
        ),
        provisional=frozenset(entrant for entrant, skill in skills.items() if skill.provisional),
        of_teams=bool(scope.settings.teams),
    )


async def skills_now(scope: Scope, entrant_ids: Iterable[int]) -> dict[int, Skill]:
    """For finding an opponent, so a team has that of those who would play."""
    if not scope.settings.teams:
        return await _skills(scope, {each: [each] for each in entrant_ids})
    rosters = await teams.rosters(scope.tx, ids := list(entrant_ids))
    return await _skills(
        scope, {team: [each.id for each in rosters[team][: scope.line_up_size]] for team in ids}
    )


async def _skills(
    scope: Scope, people: Mapping[int, list[int]], before: int = END_OF_TIME, apart_from: Sequence[int] = ()
) -> dict[int, Skill]:
    known = await figures.of_people(
        scope, {each for own in people.values() for each in own}, before, apart_from
    )
    return {key: ratings.of_team([known.get(each, NEWCOMER) for each in own]) for key, own in people.items()}


async def _line_ups(scope: Scope, latest: Mapping[int, int]) -> dict[int, list[int]]:
    """Who played for each team in that match."""
    rows = {row.id: row for row in await matches.among(scope.tx, scope.event.id, list(latest.values()))}
    games = await boards.of_matches(scope.tx, rows)
    found = {}
    for team, match_id in latest.items():
        on_boards = (board.seats[board.teams.index(team)] for board in games[match_id])
        lined_up = (each for own, *people in rows[match_id].line_up or () if own == team for each in people)
        found[team] = [each for each in (*on_boards, *lined_up) if each != team]
    return found


def ladder_deadline(scope: Scope) -> datetime | None:
    """For a match that opens now, where no round gives it one."""
    rules = scope.stage.format
    return scope.now + timedelta(hours=rules.settings.match_hours) if isinstance(rules, Ladder) else None
