"""Deleting a user's identity, and a server's data."""

from collections.abc import Collection
from datetime import timedelta

from engine.errors import Refusal
from engine.messages import Text, plural, say
from league.actors import Member, System
from league.director import field
from league.scope import Scope
from league.service import Service, conclude
from storage import audit, entrants, events, posts, servers
from storage.entrants import ENTRANTS, MEMBERS
from storage.servers import PREFERENCES

KEPT_AFTER_REMOVAL = timedelta(days=30)


async def forget(service: Service, actor: Member) -> Text:
    """Unlink and rename the user in this server. Their matches stay, so opponents' results stay right."""
    user_id = actor.user_id
    async with service.database.write() as tx:
        own = {row.event_id: row for row in await entrants.in_server(tx, actor.guild_id, user_id)}
        preference = await servers.preference(tx, actor.guild_id, user_id)
        await PREFERENCES.remove(tx, preference)
        found = bool(own or preference.id)
        for event in await events.of_server(tx, actor.guild_id):
            scope = Scope(tx, event, System(actor.guild_id), service.now())
            if event.id in own or await audit.mentions_user(tx, event.id, user_id):
                found = True
                await audit.forget_user(tx, event.id, user_id)
            if event.organiser_id == user_id:
                event.organiser_id = None
            if row := own.get(event.id):
                if row.signed_up and event.status == "live":
                    await field.exit_event(scope, row, "left")
                row.name = field.distinct("Deleted player", await field.names_taken(scope))
                row.rating, row.away = None, ()
                await MEMBERS.remove(tx, *await entrants.members(tx, row.id))
                await ENTRANTS.save(tx, row)
                await posts.drop_direct_messages(tx, event.id, user_id)
                await scope.outdate_naming(row.id)
                scope.log(say("A player deleted their data."))
            await conclude(scope)
        if not found:
            raise Refusal("Nothing about you is stored for this server.")
    return plural(
        "Your name and account are gone from {n} event here, and so are your preferences.",
        "Your name and account are gone from {n} events here, and so are your preferences.",
        len(own),
    )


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
