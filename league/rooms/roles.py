"""Which roles an event has, and who should hold each."""

from collections import defaultdict

from engine.messages import Text, english, joined, say
from league.rooms.wishes import Wish, row_for
from league.scope import Scope
from league.views import standings
from storage import attendance, grants
from storage.resources import ResourceRow

AT_ONCE = 100
"""Holders of one role that are changed before the facts are read again."""


async def wishes(scope: Scope, rows: list[ResourceRow]) -> list[Wish]:
    event, on, live = scope.event, scope.settings, scope.event.status == "live"
    found = []
    if on.champion_role and event.status != "cancelled" and ((won := await _champions(scope)) or live):
        name = say("{event} champion", event=event.name)
        found.append(await _wish(scope, row_for(scope, rows, "champion"), name, won))
    if not live or not (on.player_role or on.division_roles):
        return found
    accounts = await attendance.accounts(scope.tx, event.id)
    for team, stand_ins in (await attendance.stand_ins(scope.tx, event.id)).items():
        accounts[team].update(user for _, user in stand_ins)
    if on.player_role:
        name, playing = say("{event} player", event=event.name), set[int]().union(*accounts.values())
        found.append(await _wish(scope, row_for(scope, rows, "players"), name, playing))
    if on.division_roles:
        for title, users in (await _divisions(scope, accounts)).items():
            row = row_for(scope, rows, "division", english(title))
            found.append(await _wish(scope, row, joined(" ", event.name, title), users))
    return found


async def _wish(scope: Scope, row: ResourceRow, name: Text, holders: set[int]) -> Wish:
    given = await grants.of_role(scope.tx, row.id)
    give, take = sorted(user for user in holders if not given.get(user)), sorted(given.keys() - holders)
    return Wish(row, name, give=tuple(give[:AT_ONCE]), take=tuple(take[:AT_ONCE]))


async def _divisions(scope: Scope, accounts: dict[int, set[int]]) -> dict[Text, set[int]]:
    """By name, so that the Feeder keeps its role when the number of divisions changes."""
    leagues, users = defaultdict(list), defaultdict[int, set[int]](set)
    for group in await scope.groups():
        if group.division:
            leagues[group.division].append(group.name)
    for entrant, number in (await attendance.divisions(scope.tx, scope.event.id, scope.event.stage)).items():
        users[number].update(accounts.get(entrant, ()))
    return {
        say("Division {n}", n=number) if names[1:] else names[0]: users[number]
        for number, names in leagues.items()
    }


async def _champions(scope: Scope) -> set[int]:
    """The users who won the event, or else its latest season that is over. In a Conference, Division 1."""
    event, groups = scope.event, await scope.groups()
    if event.status == "live":
        if not scope.plan.seasons and scope.has_rounds:
            return set()
        if groups and groups[0].phase != "finished":
            groups = await scope.groups(event.stage - 1) if event.stage > 1 else []
    if not groups or (table := await standings.of_group(scope, groups[0])).one_of_groups:
        return set()
    accounts = await attendance.accounts(scope.tx, event.id, playing=False)
    return {user for winner in table.winners for user in accounts[winner]}
