"""Delivers the outbox: each post once, in order within its channel, and no channel waits for another."""

import asyncio
import logging
from contextlib import suppress
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

import aiohttp
import discord

from bot import permissions
from bot.delivery.message import Message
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

_AT_ONCE = {"send": 40, "edit": 3, "thread": 3}
"""Channels served at once. In a rush, nearly all of the rate limit goes to new posts."""
_UNKNOWN_MESSAGE, _DMS_TOO_FAST, _THREAD_ARCHIVED, _THREAD_CAP = 10008, 40003, 50083, 160006
_FAULTY = say("one post could not be made")
_REST = timedelta(minutes=1)


class Sender:
    def __init__(self, bot: "Roundkeeper") -> None:
        self._bot = bot
        self._service = bot.service
        self._lanes = {work: asyncio.Semaphore(size) for work, size in _AT_ONCE.items()}
        self._threads = Threads(bot)
        self._looking = self._look_again = False
        self._unsaved_at: datetime | None = None
        self.busy: dict[Queue, bool] = {}
        """Queues being served, and whether more has arrived for them meanwhile."""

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
                    waiting = await queues.queues_waiting(tx, self._service.now())
                    denied = await queues.denied_channels(tx)
                for guild_id, channel_id in denied:
                    have = permissions.in_channel(self._bot.get_guild(guild_id), channel_id)
                    if have is not None and not permissions.lacking(have, pictures=False):
                        with suppress(NotSaved):
                            await delivery.resume_denied(self._service, guild_id, channel_id)
                            self._look_again = True
                for queue in waiting:
                    if queue not in self.busy:
                        self._bot.spawn(self._serve(queue))
                    self.busy[queue] = True
        finally:
            self._looking = False

    async def _serve(self, queue: Queue) -> None:
        try:
            async with self._lanes[queue[1]]:
                await self._drain(queue)
        except NotSaved as error:
            self._unsaved_at = self._service.now()
            log.error("Posts wait until the database can be written: %s", error)
        finally:
            del self.busy[queue]

    async def _drain(self, queue: Queue) -> None:
        while not self._bot.stopping and not self._resting:
            self.busy[queue] = False
            async with self._service.database.read() as tx:
                post = await queues.next_in(tx, queue)
            if post and queues.is_due(post.retry_at, self._service.now()):
                await self._attempt(post)
                if await self._passes_work_on(post, queue):
                    self._bot.spawn(self.look())
            elif not self.busy[queue]:
                break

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
        try:
            await self._deliver(post)
        except discord.HTTPException as error:
            if (
                error.status in (401, 429)
                or error.status >= 500
                or error.code in (_DMS_TOO_FAST, _THREAD_ARCHIVED)
            ):
                await self._later(
                    post, say("Discord answered {n}", n=error.status), suspect=error.status == 500
                )
            else:
                await self._refused(post, error)
        except discord.RateLimited as error:
            await delivery.retry_later(self._service, post, error.retry_after)
        except (aiohttp.ClientError, OSError) as error:
            await self._later(post, say("Discord could not be reached ({why})", why=type(error).__name__))
        except NotSaved:
            raise
        except Exception:
            log.exception("Post %d could not be made", post.id)
            await delivery.park(self._service, post, "faulty", _FAULTY, self._fallback(post))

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
        elif post.kind != "thread":
            await Message(self._bot, post, have).deliver()
        elif guild and guild.unavailable:
            await self._later(post, say("its server is unavailable"))
        else:
            await self._threads.open(post)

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
                if error.code == _THREAD_CAP
                else say("Discord refused")
            )
            await delivery.without_threads(service, post, why)
        elif error.code == _UNKNOWN_MESSAGE:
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
