"""Deleting a user's identity."""

from engine.errors import Refusal
from engine.messages import Text, plural, say, sentences
from league.actions import identities, signup
from league.actors import Member, System
from league.director import field
from league.director.align import align
from league.scope import Scope
from league.service import Service, conclude
from storage import audit, entrants, events, posts, servers
from storage.entrants import ENTRANTS, MEMBERS, EntrantRow
from storage.servers import PREFERENCES


async def forget(service: Service, actor: Member) -> Text:
    """Unlink and rename the user in this server. Their matches stay, so opponents' results stay right."""
    user_id = actor.user_id
    async with service.database.write() as tx:
        own = {row.event_id: row for row in await entrants.in_server(tx, actor.guild_id, user_id)}
        preference = await servers.preference(tx, actor.guild_id, user_id)
        await PREFERENCES.remove(tx, preference)
        found, threads = bool(own or preference.id), False
        for event in await events.of_server(tx, actor.guild_id):
            scope = Scope(tx, event, System(actor.guild_id), service.now())
            row = own.get(event.id)
            if row or await audit.mentions_user(tx, event.id, user_id):
                found, name = True, field.distinct("Deleted player", await field.names_taken(scope))
                await audit.forget_user(tx, event.id, user_id, row.id if row else None, name)
                await identities.drop_requests(scope, user_id)
                if row:
                    threads |= scope.settings.threads
                    await _forget_entrant(scope, row, name, user_id)
            else:
                # An account that staff has unlinked or removed can still be in what they could undo.
                await audit.forget_user(tx, event.id, user_id, None, "Deleted player")
            if event.organiser_id == user_id:
                event.organiser_id = None
            await conclude(scope)
        if not found:
            raise Refusal("Nothing about you is stored for this server.")
    gone = plural(
        "Your name and account are gone from {n} event here, and so are your preferences.",
        "Your name and account are gone from {n} events here, and so are your preferences.",
        len(own),
    )
    return sentences(
        gone, say("The title of a match's thread keeps your name. Ask staff to delete it.") if threads else ""
    )


async def _forget_entrant(scope: Scope, row: EntrantRow, name: str, user_id: int) -> None:
    tx = scope.tx
    if row.signed_up and scope.event.status == "live":
        await field.exit_event(scope, row, "left")
        await align(scope)
    elif row.status not in ("left", "active", "waiting") and scope.event.status == "live":
        row.barred = signup.bar_mark(scope, user_id)
    row.name, row.rating, row.away = name, None, ()
    await MEMBERS.remove(tx, *await entrants.members(tx, row.id))
    await ENTRANTS.save(tx, row)
    await posts.drop_direct_messages(tx, scope.event.id, user_id)
    await scope.outdate_naming(row.id)
    scope.log(say("A player deleted their data."))
