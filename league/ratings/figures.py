"""The ratings of an event's entrants."""

from collections.abc import Iterable, Sequence

from engine.ratings import Skill
from engine.teams.forming import strength
from league.ratings.following import list_of
from league.scope import Scope
from storage import teams
from storage.ratings import rated_games, rating_steps
from storage.ratings.rating_steps import END_OF_TIME


async def of_people(
    scope: Scope, entrant_ids: Iterable[int], before: int = END_OF_TIME, apart_from: Sequence[int] = ()
) -> dict[int, Skill]:
    """Of those who have one, or had before that second."""
    if (list_id := await list_of(scope)) is None:
        return {}
    persons = await rated_games.persons(scope.tx, list_id, entrant_ids)
    skills = await rating_steps.skills(scope.tx, list_id, set(persons.values()), before, apart_from)
    return {entrant: skills[person] for entrant, person in persons.items() if person in skills}


async def of_field(scope: Scope, entrant_ids: Sequence[int]) -> dict[int, int]:
    """Of those players or teams that have one. A team's comes from its members', as a typed one does."""
    if not scope.settings.teams:
        return {entrant: skill.figure for entrant, skill in (await of_people(scope, entrant_ids)).items()}
    rosters = await teams.rosters(scope.tx, entrant_ids)
    skills = await of_people(scope, (person.id for roster in rosters.values() for person in roster))
    own = {team: [skills[p.id].figure for p in roster if p.id in skills] for team, roster in rosters.items()}
    return {team: figure for team, each in own.items() if (figure := strength(each, scope.line_up_size))}
