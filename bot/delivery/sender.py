"""Delivers the outbox: each post once, in order within its channel, and no channel waits for another."""

import asyncio
import logging
from contextlib import suppress
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

import aiohttp
import discord

from bot import permissions
from bot.api import buckets, errors
from bot.api.lanes import Lanes
from bot.delivery.message import Delivery
from bot.delivery.threads import Threads
from engine.messages import Text, say
from league.outbox import delivery
from storage import queues
from storage.database import NotSaved
from storage.posts import PostRow
from storage.queues import Queue

if TYPE_CHECKING:
    from bot.client import Roundkeeper

log = logging.getLogger(__name__)

_LANES = {"send": (40, 40), "edit": (10, 3), "thread": (5, 1)}
"""Posts in hand at once, and their places in line. In a rush, nearly all of the rate limit goes to new posts."""
_ROUTES = {"send": buckets.SEND, "edit": buckets.EDIT, "thread": buckets.OPEN_THREAD}
_LONG_BACKLOG, _PAUSE_PER_POST = 500, 0.00005
"""A look reads every pending post, so with many it is followed by a pause of some twenty times its cost."""
_STALLED_AFTER = timedelta(minutes=2)
_FAULTY = say("one post could not be made")
_REST = timedelta(minutes=1)


class Sender:
    def __init__(self, bot: "Roundkeeper") -> None:
        self._bot = bot
        self._service = bot.service
        self._lanes = {work: Lanes(*sizes) for work, sizes in _LANES.items()}
        self._threads = Threads(bot)
        self._looking = self._look_again = False
        self._unsaved_at: datetime | None = None
        self._in_hand = 0
        self._trying_since: datetime | None = None
        """From when posts have been tried without any getting through."""
        self.busy: dict[Queue, bool] = {}
        """Queues being served, and whether more has arrived for them meanwhile."""

    @property
    def stalled(self) -> bool:
        """Whether posts wait and none gets through. One that is parked, or waits for its limit, is dealt with."""
        return self._trying_since is not None and self._service.now() - self._trying_since > _STALLED_AFTER

    @property
    def _resting(self) -> bool:
        """While the disk is full, an edit that cannot be recorded would be made again at every pulse."""
        since = self._unsaved_at
        return bool(self._service.database.failing and since and abs(self._service.now() - since) < _REST)

    async def look(self) -> None:
        """Start serving every queue that has something waiting."""
        self._look_again = True
        if self._looking or self._resting:
            return
        self._looking = True
        try:
            while self._look_again:
                self._look_again = False
                async with self._service.database.read() as tx:
                    backlog = await queues.backlog(tx, self._service.now())
                    denied = await queues.denied_channels(tx)
                for guild_id, channel_id in denied:
                    have = permissions.in_channel(self._bot.get_guild(guild_id), channel_id)
                    if have is not None and not permissions.lacking(have, pictures=False):
                        with suppress(NotSaved):
                            await delivery.resume_denied(self._service, guild_id, channel_id)
                            self._look_again = True
                for queue, guild_id in backlog.due.items():
                    if not self._bot.reach.has_arrived(guild_id):
                        continue
                    if queue not in self.busy:
                        self._bot.spawn(self._serve(queue, guild_id))
                    self.busy[queue] = True
                if not backlog.posts and not self._in_hand:
                    self._trying_since = None
                elif backlog.posts > _LONG_BACKLOG:
                    await asyncio.sleep(backlog.posts * _PAUSE_PER_POST)
        finally:
            self._looking = False

    async def _serve(self, queue: Queue, guild_id: int) -> None:
        try:
            await self._drain(queue, guild_id)
        except NotSaved as error:
            self._unsaved_at = self._service.now()
            log.error("Posts wait until the database can be written: %s", error)
        finally:
            del self.busy[queue]

    async def _drain(self, queue: Queue, guild_id: int) -> None:
        (channel_id, work), last = queue, 0
        while True:
            # Before the post is read, so that it goes out as it is by then. Its attempt records a long wait.
            with suppress(discord.RateLimited):
                await self._bot.buckets.room(buckets.Target(_ROUTES[work], channel_id))
            async with self._lanes[work].one_for(guild_id):
                if (post := await self._next_in(queue, last)) is None:
                    return
                await self._attempt(post)
            # Edits go round, or a card that keeps changing would take all of its channel's limit.
            last = post.id if work == "edit" else 0
            if await self._passes_work_on(post, queue):
                self._bot.spawn(self.look())
            if await self._next_in(queue, last) is None:
                return

    async def _next_in(self, queue: Queue, after: int) -> PostRow | None:
        while not self._bot.stopping and not self._resting:
            self.busy[queue] = False
            async with self._service.database.read() as tx:
                post = await queues.next_in(tx, queue, after)
            if post and queues.is_due(post.retry_at, self._service.now()):
                # Without its server's permissions, a pin would be left out and a thread given up.
                return post if self._bot.reach.has_arrived(post.guild_id) else None
            if not self.busy[queue]:
                break
        return None

    async def _passes_work_on(self, post: PostRow, queue: Queue) -> bool:
        """Whether the attempt may have left something for another queue."""
        if post.channel_id != queue[0] or (post.problem and not post.removed) or queue[1] == "thread":
            return True
        if queue[1] != "send":
            return False
        edits: Queue = (queue[0], "edit")
        async with self._service.database.read() as tx:
            return not self.busy.get(edits) and bool(await queues.next_in(tx, edits))

    async def _attempt(self, post: PostRow) -> None:
        self._trying_since = self._trying_since or self._service.now()
        self._in_hand += 1
        try:
            dealt_with = await self._try(post)
        finally:
            self._in_hand -= 1
        if dealt_with:
            self._trying_since = self._service.now() if self._in_hand else None

    async def _try(self, post: PostRow) -> bool:
        """False if Discord is in trouble."""
        try:
            await self._deliver(post)
        except discord.HTTPException as error:
            if errors.is_temporary(error) or error.code in (errors.DMS_TOO_FAST, errors.THREAD_ARCHIVED):
                await self._later(
                    post, say("Discord answered {n}", n=error.status), suspect=error.status == 500
                )
                return False
            await self._refused(post, error)
        except discord.RateLimited as error:
            await delivery.retry_later(self._service, post, error.retry_after)
            return not self._bot.buckets.all_refused
        except (aiohttp.ClientError, OSError) as error:
            await self._later(post, say("Discord could not be reached ({why})", why=type(error).__name__))
            return False
        except NotSaved:
            raise
        except Exception:
            log.exception("Post %d could not be made", post.id)
            await delivery.park(self._service, post, "faulty", _FAULTY, self._fallback(post))
        return True

    async def _deliver(self, post: PostRow) -> None:
        guild = self._bot.get_guild(post.guild_id)
        have = permissions.in_channel(guild, post.channel_id)
        in_thread = bool(guild and guild.get_thread(post.channel_id))
        if post.removed and not (post.message_id or post.tried_at):
            await delivery.deleted(self._service, post)
        elif have is not None and (missing := permissions.lacking(have, pictures=False, thread=in_thread)):
            # Asking Discord would only add to the refusals for which it bans an address.
            why = say("I lack {what}", what=missing)
            await delivery.park(self._service, post, "permission", why, self._fallback(post))
        elif post.kind == "thread":
            await self._threads.open(post)
        else:
            await Delivery(self._bot, post, have).deliver()

    async def _later(self, post: PostRow, why: Text, *, suspect: bool = False) -> None:
        """An outage is waited out, however long. A `suspect` post may itself be the cause, and is parked at last."""
        log.warning("Post %d waits: %s", post.id, why)
        if not suspect or post.attempts < delivery.MOST_ATTEMPTS:
            await delivery.retry_later(self._service, post)
        else:
            await delivery.park(self._service, post, "channel", why, self._fallback(post))

    async def _refused(self, post: PostRow, error: discord.HTTPException) -> None:
        """Discord will say the same next time, so this is never tried again by itself."""
        service, guild = self._service, self._bot.get_guild(post.guild_id)
        in_thread = await delivery.is_in_thread(service, post)
        if post.kind == "dm":
            await delivery.dms_closed(service, post)
        elif in_thread and (post.message_id or post.kind == "match"):
            await delivery.delivered(service, post, post.message_id, post.wanted)
        elif in_thread:
            await delivery.leave_thread(service, post)
        elif post.kind == "thread":
            why = (
                say("the server has too many open threads")
                if error.code == errors.TOO_MANY_THREADS
                else say("Discord refused")
            )
            await delivery.without_threads(service, post, why)
        elif error.code == errors.UNKNOWN_MESSAGE:
            await delivery.park(service, post, "deleted", say("it was deleted"), self._fallback(post))
        elif error.status in (403, 404):
            gone = error.status == 404 or (
                guild is not None and guild.get_channel_or_thread(post.channel_id) is None
            )
            problem = say("the channel is gone") if gone else say("Discord denies me access")
            await delivery.park(service, post, "channel", problem, self._fallback(post, elsewhere=True))
        else:
            log.error("Discord refused post %d: %s", post.id, error)
            await delivery.park(service, post, "faulty", _FAULTY, self._fallback(post))

    def _fallback(self, post: PostRow, *, elsewhere: bool = False) -> int | None:
        """Where staff can still be told."""
        guild = self._bot.get_guild(post.guild_id)
        have = permissions.in_channel(guild, post.channel_id)
        if have is not None and not permissions.lacking(have, pictures=False) and not elsewhere:
            return post.channel_id
        return next((each for each in permissions.usable_channels(guild) if each != post.channel_id), None)
