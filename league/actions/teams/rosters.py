"""Putting people in teams, whoever asks for it."""

from difflib import get_close_matches

from engine.errors import Refusal
from engine.limits import MAX_NAME
from engine.messages import say, who
from engine.text import clean, folded
from league.access import membership
from league.actions.base import typed_name
from league.director.entries import field
from league.scope import Scope
from storage import entrants, events, teams
from storage.entrants import ENTRANTS, EntrantRow

BARRED = ("dropped", "disqualified", "replaced")


async def team_to_change(scope: Scope, team_id: int) -> EntrantRow:
    """The team, for a change by its captain or by staff. What staff does can be undone."""
    scope.require_live()
    team = await membership.to_run(scope, team_id)
    if scope.is_staff and scope.tx.journal is None:
        scope.tx.journal = []
    return team


async def free_name(scope: Scope, typed: str, own_id: int = 0) -> str:
    name = typed_name(typed, MAX_NAME)
    for key, other in (await entrants.directory(scope.tx, scope.event.id)).items():
        if key != own_id and folded(other) == folded(name):
            (row,) = await entrants.among(scope.tx, scope.event.id, [key])
            raise Refusal(
                say("There is a team called {who} already. Choose another name.", who=who(key))
                if row.role == "team"
                else say("{who} is the name of a person here, so a team cannot have it too.", who=who(key))
            )
    return name


async def is_vacated(scope: Scope, team: EntrantRow) -> bool:
    """Everybody left it before it played, so its name is free."""
    used = await teams.roster(scope.tx, team.id) or await events.groups_of(scope.tx, team.id)
    return team.status == "left" and not used


async def create_teams(scope: Scope, *typed: str) -> list[EntrantRow]:
    """New teams, as yet without a member."""
    rows = {}
    known = {folded(team.name): team for team in await teams.with_role(scope.tx, scope.event.id, "team")}
    taken = await field.names_taken(scope)
    for name in (names := [typed_name(each, MAX_NAME) for each in typed]):
        if (team := known.get(folded(name))) and await is_vacated(scope, team):
            rows[name] = team
        elif folded(name) in taken:
            await free_name(scope, name)
    new = [name for name in names if name not in rows]
    rows |= zip(
        new, await field.add_entrants(scope, *((name, None, None) for name in new), team=True), strict=True
    )
    for team in rows.values():
        team.status, team.short, team.away = "forming", membership.require_teams(scope).least, ()
    await ENTRANTS.save(scope.tx, *rows.values())
    return [rows[name] for name in names]


def require_free(person: EntrantRow, team: EntrantRow) -> None:
    if person.team_id == team.id:
        raise Refusal("{who} is in {team} already.", who=who(person.id), team=who(team.id))
    if person.team_id:
        raise Refusal(
            "{who} is in {team}, and nobody can be in two teams. They have to leave it first, or be removed.",
            who=who(person.id),
            team=who(person.team_id),
        )
    require_welcome(person)


def require_welcome(person: EntrantRow) -> None:
    if person.status in BARRED:
        raise Refusal(
            "Staff has taken {who} out of the event. /player restore brings them back.", who=who(person.id)
        )


async def require_unlocked(scope: Scope, team: EntrantRow) -> None:
    if team.status == "disqualified":
        raise Refusal("{team} was disqualified, so only staff can change its roster.", team=who(team.id))
    if await membership.is_locked(scope, team):
        raise Refusal(
            "The roster of {team} is locked now that it plays. Only staff can change it.", team=who(team.id)
        )


async def require_room(scope: Scope, team: EntrantRow, newcomers: int = 1) -> list[EntrantRow]:
    """Returns its roster."""
    roster, most = await teams.roster(scope.tx, team.id), membership.require_teams(scope).most
    if len(roster) + newcomers > most:
        raise Refusal(
            "{team} would have {n} members, and a team has {most} at most.",
            team=team.name,
            n=len(roster) + newcomers,
            most=most,
        )
    return roster


async def require_open(scope: Scope, team: EntrantRow) -> None:
    """To somebody who comes without staff's help."""
    if not (team.signed_up or team.status == "forming"):
        raise Refusal("{team} is no longer playing, so nobody can join it.", team=who(team.id))
    if team.status == "forming" and not await scope.sign_up_is_open():
        raise Refusal("Play has begun without {team}, and no team can be added now.", team=who(team.id))
    await require_unlocked(scope, team)
    await require_room(scope, team)


async def put_in(scope: Scope, team: EntrantRow, *people: EntrantRow) -> None:
    """At the end of its line-up. The first of a new team is its captain, unless another is marked as that."""
    roster = await require_room(scope, team, len(people))
    for position, person in enumerate(people, max((each.position for each in roster), default=0) + 1):
        require_free(person, team)
        person.status, person.team_id, person.position = "active", team.id, position
    if not any(each.captain for each in (*roster, *people)):
        people[0].captain = True
    await ENTRANTS.save(scope.tx, *people)


async def bring_back(scope: Scope, team: EntrantRow, *, past_cap: bool) -> None:
    if not await teams.roster(scope.tx, team.id):
        raise Refusal("{team} has no member. Give it one with /player add first.", team=who(team.id))
    if team.short and not await events.groups_of(scope.tx, team.id):
        team.status = "forming"
        await ENTRANTS.save(scope.tx, team)
    else:
        await field.enter(scope, [team], past_cap=past_cap)


async def named_alike(scope: Scope, typed: str) -> int | None:
    """A team that may have been meant: its name holds this one, or differs by about one letter in four."""
    rows = await teams.with_role(scope.tx, scope.event.id, "team")
    known = {folded(row.name): row.id for row in rows if row.signed_up or row.status == "forming"}
    text = folded(clean(typed))
    alike = get_close_matches(text, known, 1, 0.75) or [name for name in known if text in name.split()]
    return known[alike[0]] if alike else None
