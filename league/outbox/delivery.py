"""The record of each post's delivery."""

import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta

from engine.messages import Text, channel, say, sentences
from league.access.actors import System
from league.director import dates
from league.outbox.claims import while_same
from league.scope import Scope
from league.service import Request, Service, conclude
from storage import events, matches, posts, queues, resources, servers
from storage.posts import POSTS, PostRow, Problem
from storage.resources import RESOURCES, ResourceRow

MOST_ATTEMPTS = 60
"""With the waits of `retry_later`, about half a day."""


@asynccontextmanager
async def _record(service: Service, post: PostRow) -> AsyncIterator[Scope]:
    """Save the fields of `post` that the block changes, and no others."""
    async with service.background, Request(service, System(post.guild_id), post.event_id).write() as scope:
        yield scope
        await POSTS.save(scope.tx, post)


async def note_attempt(service: Service, post: PostRow) -> None:
    """Committed before sending, so that after a crash the channel's history is searched first."""
    async with _record(service, post) as scope:
        post.tried_at = scope.now


async def delivered(
    service: Service,
    post: PostRow,
    message_id: int | None,
    version: int,
    digest: str = "",
    *,
    more: bool = False,
) -> None:
    """With `more`, something is left to do, which the queue of edits takes on."""
    first = post.kind == "round" and message_id and not post.shown
    post.message_id, post.shown, post.attempts, post.retry_at = message_id, version, 0, None
    post.digest = digest
    if first:
        # If it is late, a whole round moves.
        async with service.background:
            await Request(service, System(post.guild_id), post.event_id).change(_first_shown, post, more)
        return
    async with _record(service, post) as scope:
        await _shown(scope, post, more)


async def _shown(scope: Scope, post: PostRow, more: bool) -> None:
    if more:
        await posts.outdate_one(scope.tx, post.id)
    if post.kind != "match" and (
        thread := await resources.thread_with_id(scope.tx, post.event_id, post.channel_id)
    ):
        # Posting has opened the thread again, and its first post is what closes it.
        await scope.outdate("match", thread.subject)


async def _first_shown(scope: Scope, post: PostRow, more: bool) -> None:
    await _shown(scope, post, more)
    await POSTS.save(scope.tx, post)
    await dates.extend_late_post(scope, post.subject, post.part)


async def deleted(service: Service, post: PostRow) -> None:
    post.problem = "retired"
    await delivered(service, post, None, post.wanted)


async def resume_denied(service: Service, guild_id: int, channel_id: int) -> None:
    """The permissions are back, so what waited for them goes out."""
    async with service.background, service.database.write() as tx:
        parked = await queues.denied_in(tx, channel_id)
        for post in parked:
            post.problem, post.detail = "", ""
        await POSTS.save(tx, *parked)
        for event_id in {post.event_id for post in parked}:
            if event := await events.get(tx, guild_id, event_id):
                await conclude(Scope(tx, event, System(guild_id), service.now()))


async def move_to_thread(service: Service, post: PostRow, thread_id: int, seats: tuple[int, ...]) -> None:
    """`seats` are those whom its title names."""
    async with _record(service, post) as scope:
        post.channel_id, post.tried_at, post.attempts, post.retry_at = thread_id, None, 0, None
        post.kind, post.mentions = "match", seats
        thread = ResourceRow(
            event_id=post.event_id, kind="thread", subject=post.subject, discord_id=thread_id
        )
        await RESOURCES.add(scope.tx, thread)


async def is_in_thread(service: Service, post: PostRow) -> bool:
    async with service.database.read() as tx:
        return bool(await resources.thread_with_id(tx, post.event_id, post.channel_id))


async def leave_thread(service: Service, post: PostRow) -> None:
    """Send a post to its group's channel, since the match's thread is gone or closed."""
    async with _record(service, post) as scope:
        thread = await resources.thread_with_id(scope.tx, post.event_id, post.channel_id)
        post.channel_id, post.tried_at = scope.event.channel_id, None
        if thread and (match := await matches.get(scope.tx, post.event_id, thread.subject)):
            post.channel_id = scope.channel_for(await scope.group(match.group_id))


async def dms_closed(service: Service, post: PostRow) -> None:
    """The reminder goes to the channel instead, and so do later ones."""
    async with _record(service, post) as scope:
        post.problem = "retired"
        preference = await servers.preference(scope.tx, post.guild_id, post.channel_id)
        if preference.dms:
            preference.dms = False
            await servers.PREFERENCES.save(scope.tx, preference)
        scope.post("reminder", post.text, post.mentions)


async def without_threads(service: Service, post: PostRow, why: Text) -> None:
    """Give up this round's threads. Everything also works from the round's post."""
    async with _record(service, post) as scope:
        rest = [
            p for p in await queues.pending_in(scope.tx, post.event_id, post.channel_id) if p.kind == "thread"
        ]
        for each in rest:
            each.problem = "retired"
        await POSTS.save(scope.tx, *rest)
        text = say(
            "I could not open match threads: {why}. Players can do everything from the round's post.", why=why
        )
        if not scope.has_rounds:
            text = say("I could not open match threads: {why}. Players can do everything from /me.", why=why)
        if all(earlier.text != text for earlier in await posts.of_kind(scope.tx, post.event_id, "staff")):
            scope.post("staff", text)


async def retry_later(service: Service, post: PostRow, limited_for: float | None = None) -> None:
    """A wait for a rate limit is no failure, so it does not make the next wait longer."""
    async with _record(service, post) as scope:
        if limited_for is None:
            post.attempts += 1
        elif post.kind != "thread":
            # An earlier request of the same attempt may have taken effect.
            post.attempts = max(post.attempts, 1)
        wait = 2**post.attempts if limited_for is None else math.ceil(limited_for) + 1
        post.retry_at = scope.now + timedelta(seconds=min(wait, 900))


async def park(
    service: Service, post: PostRow, problem: Problem, why: Text, fallback_channel: int | None
) -> None:
    """Stop trying, and tell staff once. A channel that refuses one post would refuse those behind it too."""
    async with _record(service, post) as scope:
        tx, event = scope.tx, scope.event
        told = any(each.detail == why for each in await posts.undelivered(tx, event.id))
        left_behind = post.message_id and post.channel_id not in (
            event.channel_id,
            *dict(event.channels).values(),
        )
        if left_behind or (problem == "deleted" and not await _still_needed(scope, post)):
            post.problem = "retired"
            return
        post.problem, post.detail, post.attempts, post.retry_at = problem, why, 0, None
        behind = (
            await queues.pending_in(tx, event.id, post.channel_id)
            if problem in ("channel", "permission")
            else []
        )
        for each in behind:
            each.problem, each.detail = problem, why
        await POSTS.save(tx, *behind)
        if event.staff_channel_id not in (None, post.channel_id):
            fallback_channel = event.staff_channel_id
        if fallback_channel and not told and post.kind != "broken":
            place = channel(post.channel_id)
            advice = say("Press Repair: I post there if I can, and otherwise move the event here.")
            advice = (
                say("Mend that, then press Repair.") if fallback_channel == event.staff_channel_id else advice
            )
            text = sentences(
                say("I cannot post in {channel}: {why}. Nothing is lost.", channel=place, why=why), advice
            )
            if problem == "deleted":
                text = say("A post in {channel} was deleted. Press Repair to post it again.", channel=place)
            scope.post("broken", text, to=fallback_channel, claim=while_same(POSTS, post, "problem"))


async def _still_needed(scope: Scope, post: PostRow) -> bool:
    if scope.event.status != "live" or post.undone or post.removed:
        return False
    row = await matches.round_by_id(scope.tx, post.event_id, post.subject) if post.kind == "round" else None
    return post.kind == "card" or (row is not None and row.state == "open")
