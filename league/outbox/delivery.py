"""The record of each post's delivery, and the repair of those that could not be delivered."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta

from engine.errors import Refusal
from engine.text import count
from league.director import opening
from league.scope import Actor, Scope
from league.service import Service
from league.wording import channel
from storage import events, matches, posts, servers
from storage.matches import MATCHES
from storage.posts import POSTS, PostRow

DELETED = "it was deleted"
FAULTY = "one post could not be made"
HOW_TO_REPAIR = "Press Repair: I post there if I can, and otherwise move the event here."
MOST_ATTEMPTS = 60
"""With the waits of `retry_later`, about half a day."""


@asynccontextmanager
async def _record(service: Service, post: PostRow) -> AsyncIterator[Scope]:
    """Save the fields of `post` that the block changes, and no others."""
    async with service.background, service.write(Actor(post.guild_id), post.event_id) as scope:
        yield scope
        await POSTS.save(scope.tx, post)


async def note_attempt(service: Service, post: PostRow) -> None:
    """Committed before sending, so that after a crash the channel's history is searched first."""
    async with _record(service, post) as scope:
        post.tried_at = scope.now


async def delivered(service: Service, post: PostRow, message_id: int | None, version: int) -> None:
    async with _record(service, post):
        post.message_id, post.shown, post.attempts, post.retry_at = message_id, version, 0, None


async def move_to_thread(service: Service, post: PostRow, thread_id: int) -> None:
    async with _record(service, post) as scope:
        post.channel_id, post.tried_at, post.attempts, post.retry_at = thread_id, None, 0, None
        post.text = posts.IN_THREAD
        if match := await matches.get(scope.tx, post.event_id, post.subject):
            match.thread_id = thread_id
            await MATCHES.save(scope.tx, match)


async def is_in_thread(service: Service, post: PostRow) -> bool:
    async with service.database.read() as tx:
        return await posts.is_thread(tx, post.event_id, post.channel_id)


async def leave_thread(service: Service, post: PostRow) -> None:
    """Send a post to its group's channel, since the match's thread is gone or closed."""
    async with _record(service, post) as scope:
        match = await matches.in_thread(scope.tx, post.event_id, post.channel_id)
        post.channel_id, post.tried_at = scope.event.channel_id, None
        if match:
            post.channel_id = scope.channel_for(await scope.group(match.group_id))


async def dms_closed(service: Service, post: PostRow) -> None:
    """The reminder goes to the channel instead, and so do later ones."""
    async with _record(service, post) as scope:
        post.problem = posts.RETIRED
        preference = await servers.preference(scope.tx, post.guild_id, post.channel_id)
        if preference.dms:
            preference.dms = False
            await servers.PREFERENCES.save(scope.tx, preference)
        scope.post("reminder", text=post.text, mentions=post.mentions)


async def without_threads(service: Service, post: PostRow, why: str) -> None:
    """Give up this round's threads. Everything also works from the round's post."""
    async with _record(service, post) as scope:
        rest = [
            p for p in await posts.pending_in(scope.tx, post.event_id, post.channel_id) if p.kind == "thread"
        ]
        for each in rest:
            each.problem = posts.RETIRED
        await POSTS.save(scope.tx, *rest)
        text = f"I could not open match threads: {why}. Players can do everything from the round's post."
        if all(earlier.text != text for earlier in await posts.of_kind(scope.tx, post.event_id, "staff")):
            scope.post("staff", text=text)


async def retry_later(service: Service, post: PostRow, at_least: float = 0) -> None:
    async with _record(service, post) as scope:
        post.attempts += 1
        post.retry_at = scope.now + timedelta(seconds=min(max(2**post.attempts, at_least + 1), 900))


async def park(service: Service, post: PostRow, problem: str, fallback_channel: int | None) -> None:
    """Stop trying, and tell staff once. A channel that refuses one post would refuse those behind it too."""
    async with _record(service, post) as scope:
        tx, event = scope.tx, scope.event
        told = any(each.problem == problem for each in await posts.undelivered(tx, event.id))
        if problem == DELETED and not await _still_needed(scope, post):
            post.problem = posts.RETIRED
            return
        post.problem, post.attempts, post.retry_at = problem, 0, None
        behind = [] if problem in (DELETED, FAULTY) else await posts.pending_in(tx, event.id, post.channel_id)
        for each in behind:
            each.problem = problem
        await POSTS.save(tx, *behind)
        if fallback_channel and not told and post.kind != "broken":
            text = f"I cannot post in {channel(post.channel_id)}: {problem}. Nothing is lost. {HOW_TO_REPAIR}"
            if problem == DELETED:
                text = f"A post in {channel(post.channel_id)} was deleted. Press Repair to post it again."
            scope.post("broken", text=text, channel_id=fallback_channel)


async def _still_needed(scope: Scope, post: PostRow) -> bool:
    if scope.event.status != "live" or post.undone:
        return False
    row = await matches.round_by_id(scope.tx, post.event_id, post.subject) if post.kind == "round" else None
    return post.kind == "card" or (row is not None and row.state == "open")


async def report_deletion(service: Service, guild_id: int, deleted: int, usable: list[int]) -> None:
    """Tell the staff of each live event that used a deleted channel or role."""
    async with service.database.read() as tx:
        live = [event for event in await events.of_server(tx, guild_id) if event.status == "live"]
    for event in live if usable else ():
        if deleted == event.staff_role_id:
            text = "The staff role was deleted, so only Manage Server is staff now. Name another with /event staff."
        elif deleted in (event.channel_id, *dict(event.channels).values()):
            text = "A channel of this event was deleted. Nothing is lost. Press Repair to carry on here."
        else:
            continue
        async with service.write(Actor(guild_id), event.id) as scope:
            scope.log(text)
            scope.post(
                "broken", text=text, channel_id=event.channel_id if event.channel_id in usable else usable[0]
            )


async def repair(service: Service, actor: Actor, event_id: int, usable: set[int], role_exists: bool) -> str:
    """Send what is parked. What belongs in a channel that cannot be used comes to the user's channel."""
    async with service.write(actor, event_id) as scope:
        tx, event, done = scope.tx, scope.event, []
        actor.require_staff(event)
        if event.staff_role_id and not role_exists:
            event.staff_role_id = None
            done.append("The deleted staff role is cleared; name a new one with /event staff.")
        moved = [group for group in await scope.groups() if scope.channel_for(group) not in usable]
        done += [
            f"Division {n} now posts with the rest." for n, place in event.channels if place not in usable
        ]
        event.channels = tuple(each for each in event.channels if each[1] in usable)
        if event.channel_id not in usable:
            event.channel_id = actor.channel_id
            scope.post("card")
            done.append(f"The event now posts in {channel(actor.channel_id)}.")
        reposted = set()
        for group in moved:
            if (row := await matches.round_of(tx, group.id, group.round)) and row.state == "open":
                opening.post_round(scope, group, row, await matches.of_round(tx, group.id, row.number), set())
                reposted.add(row.id)
        parked = await posts.undelivered(tx, event_id)
        for post in parked:
            _requeue(post, usable, event.channel_id, reposted)
        await POSTS.save(tx, *parked)
        if again := len(reposted) + sum(not post.problem for post in parked):
            done.append(f"I am sending {count(again, 'post')} again.")
        if not done:
            raise Refusal("Nothing needs repair.")
        scope.log(" ".join(done))
        return " ".join(done)


def _requeue(post: PostRow, usable: set[int], home: int, reposted: set[int]) -> None:
    lost_channel = post.channel_id not in usable
    replaced = post.kind == "card" or (post.kind == "round" and post.subject in reposted)
    if post.kind == "broken" or (lost_channel and (post.message_id or replaced)):
        post.problem, post.attempts = posts.RETIRED, 0
        return
    if lost_channel or post.problem == DELETED:
        # A new key, or Discord could take the new message for a repeat of the old one.
        post.message_id, post.tried_at, post.key = None, None, posts.new_key()
        post.channel_id = home if lost_channel else post.channel_id
    post.problem, post.attempts, post.retry_at = "", 0, None
