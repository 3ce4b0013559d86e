"""Deleting a user's identity."""

import asyncio
import secrets
from contextlib import suppress
from datetime import datetime

from engine.messages import DELETED, Text, plural, say, sentences
from league.access.actors import Member, System
from league.actions.players import identities
from league.actions.teams.invitations import bar_mark
from league.director.align import align
from league.director.entries import field
from league.scope import Scope
from league.service import Service, conclude, is_large
from league.workers import transactions
from storage import answers, audit, entrants, events, grants, judging, posts, servers
from storage.answers import ANSWERS
from storage.database import NotSaved
from storage.entrants import ACCOUNTS, ENTRANTS, EntrantRow
from storage.judging import CALLS, SANCTIONS
from storage.ratings import rating_steps
from storage.servers import PREFERENCES
from storage.transaction import Tx

_FEW_EVENTS = 30
_TRIES = 20
_TRACES = "deletion that the log may still hold"


async def forget(service: Service, actor: Member) -> Text:
    """Unlink and rename the user in this server. Their matches stay, so opponents' results stay right."""
    async with service.database.read() as tx:
        known = [event_id for event_id, _, _ in await events.directory(tx, actor.guild_id)]
        large = len(known) > _FEW_EVENTS or any([await is_large(tx, each) for each in known])
    text = await transactions.write(
        service.database, service.workers.writing if large else None, service.now, _forget, actor
    )
    service.stirred = True
    with suppress(NotSaved):
        await clear_traces(service)
    return text


async def note_traces(tx: Tx) -> None:
    """This transaction deletes something personal, which `clear_traces` has to get out of the log."""
    await servers.set_fact(tx, _TRACES, secrets.token_hex(8))


async def clear_traces(service: Service) -> None:
    """Empty the write-ahead log, if a name was deleted. Should readers hold it, a later call will."""
    for _ in range(_TRIES):
        async with service.database.read() as tx:
            if not (deletion := await servers.fact(tx, _TRACES)):
                return
        if await service.database.empty_log():
            async with service.database.write() as tx:
                if await servers.fact(tx, _TRACES) == deletion:
                    await servers.set_fact(tx, _TRACES, "")
            return
        await asyncio.sleep(0.5)


async def _forget(tx: Tx, now: datetime, actor: Member) -> Text:
    user_id = actor.user_id
    own = {row.event_id: row for row in await entrants.in_server(tx, actor.guild_id, user_id)}
    preference = await servers.preference(tx, actor.guild_id, user_id)
    await PREFERENCES.remove(tx, preference)
    found = bool(own or preference.id)
    roles: Text = ""
    await rating_steps.unlist(tx, actor.guild_id, ids := [row.id for row in own.values()])
    for event in await events.of_server(tx, actor.guild_id):
        scope = Scope(tx, event, System(actor.guild_id), now)
        row = own.get(event.id)
        if row or await audit.mentions_user(tx, event.id, user_id):
            found, name = True, field.distinct(DELETED, await field.names_taken(scope))
            await audit.forget_user(tx, event.id, user_id, row.id if row else None, name)
            await identities.drop_requests(scope, user_id)
            if row:
                await _forget_entrant(scope, row, name, user_id, min(ids))
        else:
            # An account that staff has unlinked or removed can still be in what they could undo.
            found |= await audit.forget_user(tx, event.id, user_id, None, DELETED)
        for call in await judging.calls(tx, event.id):
            call.judge_id = None if call.judge_id == user_id else call.judge_id
            await CALLS.save(tx, call)
        if await grants.any_of_user(tx, event.id, user_id):
            roles = say("I keep your account's id only until I have taken off the roles that I gave you.")
        if event.organiser_id == user_id:
            event.organiser_id = None
        await conclude(scope)
    # Even if nothing was found: the log can hold an entry that staff has undone.
    await note_traces(tx)
    if not own:
        return roles or (
            say("What I had stored about you here is gone.")
            if found
            else say("Nothing about you is stored for this server.")
        )
    gone = plural(
        "Your name and account are gone from {n} event here, and so are your preferences.",
        "Your name and account are gone from {n} events here, and so are your preferences.",
        len(own),
    )
    return sentences(gone, roles)


async def _forget_entrant(scope: Scope, row: EntrantRow, name: str, user_id: int, first: int) -> None:
    tx = scope.tx
    if any(
        team.status == "disqualified" for team in await entrants.among(tx, row.event_id, [row.team_id or 0])
    ):
        row.status = "disqualified"
    if (row.signed_up or row.status == "pending") and scope.event.status == "live":
        await field.exit_event(scope, row, "left")
        await align(scope)
        # Aligning takes a member off their roster.
        (row,) = await entrants.among(tx, row.event_id, [row.id])
    elif row.status not in ("left", "active", "waiting") and scope.event.status == "live":
        row.barred = bar_mark(scope, user_id)
    row.name, row.rating, row.away, row.same_as = name, None, (), first
    row.listed = row.listed and 0
    await ANSWERS.remove(tx, *await answers.of_entrants(tx, [row.id]))
    await SANCTIONS.remove(tx, *await judging.sanctions_of(tx, [row.id]))
    await ACCOUNTS.remove(tx, *await entrants.members(tx, row.id))
    await ENTRANTS.save(tx, row)
    if row.role:
        await align(scope)
    await posts.drop_direct_messages(tx, scope.event.id, user_id)
    await scope.outdate_naming(row.id)
    scope.log(say("A player deleted their data."))
