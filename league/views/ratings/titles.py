"""What somebody has won: events, seasons and leagues. Like standings, titles are derived."""

from datetime import datetime

from engine.messages import Text, joined
from league.access.actors import Public
from league.scope import Scope
from league.service import Service, is_large
from league.views import standings
from league.workers import transactions
from storage import entrants, events, teams
from storage.events import GroupRow
from storage.transaction import Tx

_FEW_EVENTS = 3


async def of(service: Service, guild_id: int, entries: list[tuple[int, int]]) -> list[Text]:
    """For these events, each with their entrant in it."""
    async with service.database.read() as tx:
        if len(entries) <= _FEW_EVENTS and not any([await is_large(tx, event_id) for event_id, _ in entries]):
            return await _won(tx, service.now(), guild_id, entries)
    async with service.lane("titles", guild_id):
        return await transactions.read(
            service.database, service.workers.reading, service.now(), _won, guild_id, entries
        )


async def _won(tx: Tx, now: datetime, guild_id: int, entries: list[tuple[int, int]]) -> list[Text]:
    found = []
    for event_id, entrant_id in entries:
        event = await events.get(tx, guild_id, event_id)
        for row in await entrants.among(tx, event_id, [entrant_id]):
            assert event is not None
            stood_in = (each.team_id for each in await teams.invitations_of(tx, row.id) if each.accepted)
            for side in dict.fromkeys((row.team_id or row.id, *stood_in)):
                found += await _won_in(Scope(tx, event, Public(guild_id), now), side)
    return found


async def _won_in(scope: Scope, entrant_id: int) -> list[Text]:
    event, found = scope.event, []
    for group in reversed(await events.groups_of(scope.tx, entrant_id)):
        if await gives_title(scope, group):
            table = await standings.of_group(scope, group)
            if entrant_id in table.winners:
                found.append(joined(", ", event.name, table.title if _is_season(scope, group) else ""))
    return found


def _is_season(scope: Scope, group: GroupRow) -> bool:
    return bool(group.division) or not scope.has_rounds


async def gives_title(scope: Scope, group: GroupRow) -> bool:
    """Whether it is over, and whoever has won it is a champion."""
    last = scope.event.status == "finished" and group.stage == scope.event.stage
    over = last or (_is_season(scope, group) and group.phase == "finished")
    return over and not await scope.is_one_of_groups(group)
