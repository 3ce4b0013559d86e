"""Deleting a user's identity, and a server's data."""

from collections.abc import Collection
from datetime import timedelta

from engine.errors import Refusal
from engine.text import count
from league.director import field as membership
from league.scope import Actor, Scope
from league.service import Service, conclude
from storage import audit, entrants, events, posts, servers
from storage.entrants import ENTRANTS
from storage.servers import PREFERENCES

KEPT_AFTER_REMOVAL = timedelta(days=30)


async def forget(service: Service, actor: Actor) -> str:
    """Unlink and rename the user in this server. Their matches stay, so opponents' results stay right."""
    user_id = actor.user_id or 0
    async with service.database.write() as tx:
        entries = {row.event_id: row for row in await entrants.in_server(tx, actor.guild_id, user_id)}
        preference = await servers.preference(tx, actor.guild_id, user_id)
        await PREFERENCES.remove(tx, preference)
        found = bool(entries or preference.id)
        for event in await events.of_server(tx, actor.guild_id):
            scope = Scope(tx, event, Actor(actor.guild_id), service.now())
            if event.id in entries or await audit.mentions_user(tx, event.id, user_id):
                found = True
                await audit.forget_user(tx, event.id, user_id)
            if event.organiser_id == user_id:
                event.organiser_id = None
            if row := entries.get(event.id):
                if row.signed_up and event.status == "live":
                    await membership.exit_event(scope, row, "left")
                row.name = membership.distinct("Deleted player", await membership.names_taken(scope))
                row.user_id, row.rating, row.away = None, None, ()
                await ENTRANTS.save(tx, row)
                await posts.drop_direct_messages(tx, event.id, user_id)
                await scope.outdate_naming(row.id)
                scope.log("A player deleted their data.")
            await conclude(scope)
        if not found:
            raise Refusal("Nothing about you is stored for this server.")
    return f"Your name and account are gone from {count(len(entries), 'event')} here, and so are your preferences."


async def note_servers(service: Service, present: Collection[int], *, complete: bool) -> None:
    """With `complete`, every other server with data has removed the bot."""
    async with service.database.write() as tx:
        await servers.note_presence(tx, present)
        for guild_id in await servers.known(tx) - set(present) if complete else ():
            await servers.note_departure(tx, guild_id, service.now())


async def note_removal(service: Service, guild_id: int) -> None:
    async with service.database.write() as tx:
        await servers.note_departure(tx, guild_id, service.now())


async def erase_departed(service: Service) -> None:
    async with service.database.read() as tx:
        expired = await servers.left_before(tx, service.now() - KEPT_AFTER_REMOVAL)
    for guild_id in expired:
        async with service.background, service.database.write() as tx:
            await servers.erase(tx, guild_id)
