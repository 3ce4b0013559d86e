"""Delivers the outbox: each post once, in order within its channel, and no channel waits for another."""

import asyncio
import logging
from contextlib import suppress
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

import aiohttp
import discord

from bot import permissions
from bot.markup import plain
from bot.rendering import Outgoing, identify, names_of, render
from bot.screens import posts as post_screens
from engine.messages import Text, say
from engine.text import digest
from league.actors import Public
from league.outbox import delivery
from league.service import Request
from league.views import posts as post_views
from league.views.posts import PostView
from storage import posts
from storage.database import NotSaved
from storage.posts import PostRow, Queue

if TYPE_CHECKING:
    from bot.client import Roundkeeper

log = logging.getLogger(__name__)

_AT_ONCE = {"send": 40, "edit": 3, "thread": 3}
"""Channels served at once. In a rush, nearly all of the rate limit goes to new posts."""
_CLOCK_SLACK = timedelta(hours=1)
_UNKNOWN_MESSAGE, _THREAD_CAP = 10008, 160006
_FAULTY = say("one post could not be made")
_REST = timedelta(minutes=1)


class Sender:
    def __init__(self, bot: "Roundkeeper") -> None:
        self._bot = bot
        self._service = bot.service
        self._lanes = {work: asyncio.Semaphore(size) for work, size in _AT_ONCE.items()}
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
                    waiting = await posts.queues_waiting(tx, self._service.now())
                    denied = await posts.denied_channels(tx)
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
                post = await posts.next_in(tx, queue)
            if post and posts.is_due(post.retry_at, self._service.now()):
                await self._attempt(post)
                if await self._passes_work_on(post, queue):
                    self._bot.spawn(self.look())
            elif not self.busy[queue]:
                break

    async def _passes_work_on(self, post: PostRow, queue: Queue) -> bool:
        """Whether the attempt may have left something for another queue."""
        if post.channel_id != queue[0] or post.problem or queue[1] == "thread":
            return True
        if queue[1] != "send":
            return False
        async with self._service.database.read() as tx:
            stored = await posts.get(tx, post.id)
        return bool(stored and stored.message_id and stored.shown < stored.wanted)

    async def _attempt(self, post: PostRow) -> None:
        try:
            await self._deliver(post)
        except discord.HTTPException as error:
            if error.status in (401, 429) or error.status >= 500 or error.code == 40003:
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
        service, version, guild = self._service, post.wanted, self._bot.get_guild(post.guild_id)
        have = permissions.in_channel(guild, post.channel_id)
        # Asking Discord would only add to the refusals for which it bans an address.
        if have is not None and (missing := permissions.lacking(have, pictures=False)):
            await delivery.park(
                service, post, "permission", say("I lack {what}", what=missing), self._fallback(post)
            )
            return
        target: discord.abc.Messageable = self._bot.get_partial_messageable(
            post.channel_id, guild_id=post.guild_id
        )
        if post.kind == "dm":
            target = await self._bot.create_dm(discord.Object(post.channel_id))
        elif post.kind == "thread":
            if guild and guild.unavailable:
                await self._later(post, say("its server is unavailable"))
            else:
                await self._open_thread(post, have)
            return
        if post.message_id is None and post.tried_at and (found := await self._find(target, post)):
            await delivery.delivered(service, post, found, 1)
            return
        message = await self._message(post)
        pictures = have is None or have.attach_files
        shows = digest(message.shows, pictures) if message else post.digest
        if message and post.message_id and shows != post.digest:
            await self._attach_picture(message, wanted=pictures)
            partial = self._bot.get_partial_messageable(post.channel_id).get_partial_message(post.message_id)
            await partial.edit(**message.for_editing())
        elif message and not post.message_id:
            await self._attach_picture(message, wanted=pictures)
            await delivery.note_attempt(service, post)
            sent = await target.send(**message.for_sending(), nonce=post.key)
            # After an earlier attempt the nonce may have returned that older message, so it is edited.
            await delivery.delivered(
                service, post, sent.id, *((1, "") if post.attempts else (version, shows))
            )
            return
        await delivery.delivered(service, post, post.message_id, version, shows)

    async def _attach_picture(self, message: Outgoing, *, wanted: bool) -> None:
        if wanted and message.picture and (png := await self._bot.pictures.png(message.picture)):
            message.attach(png)

    async def _view(self, post: PostRow) -> PostView:
        return await Request(self._service, Public(post.guild_id), post.event_id).read(post_views.of, post)

    async def _message(self, post: PostRow) -> Outgoing | None:
        screen = post_screens.screen_for(view := await self._view(post))
        if screen is None:
            return None
        guild, staff = self._bot.get_guild(post.guild_id), None
        role = guild.get_role(view.staff_role_id or 0) if guild else None
        if role and role.mentionable and not role.is_default():
            staff = discord.Object(role.id, type=discord.Role)
        elif view.organiser_id:
            staff = discord.Object(view.organiser_id)
        return render(screen, await identify(self._service, post.guild_id, screen), key=post.key, staff=staff)

    async def _find(self, target: discord.abc.Messageable, post: PostRow) -> int | None:
        """The message of an attempt whose answer never came. History has no nonces, so look for the key."""
        since = None
        async for message in target.history(limit=10_000):
            # Discord's own times bound the search too, in case this machine's clock ran ahead.
            since = since or min(post.tried_at or message.created_at, message.created_at) - _CLOCK_SLACK
            if message.created_at < since:
                break
            rows = (row for row in message.components if isinstance(row, discord.ActionRow))
            ours = self._bot.user and message.author.id == self._bot.user.id
            if ours and any(
                (child.custom_id or "").endswith(f"#{post.key}") for row in rows for child in row.children
            ):
                return message.id
        return None

    async def _open_thread(self, post: PostRow, have: discord.Permissions | None) -> None:
        parent = self._bot.get_channel(post.channel_id)
        if not have or not have >= permissions.FOR_THREADS or not isinstance(parent, discord.TextChannel):
            await delivery.without_threads(
                self._service, post, say("I lack Create Private Threads or Send Messages in Threads")
            )
            return
        title = post_screens.thread_title(await self._view(post))
        if title is None:
            await delivery.delivered(self._service, post, None, post.wanted)
            return
        who = await identify(self._service, post.guild_id, title)
        name = plain(title.title, names_of(who), 100)
        since = post.tried_at and post.tried_at - _CLOCK_SLACK
        made = (
            t
            for t in parent.threads
            if since and t.name == name and discord.utils.snowflake_time(t.id) > since
        )
        if (thread := next(made, None)) is None:
            await delivery.note_attempt(self._service, post)
            thread = await parent.create_thread(name=name, auto_archive_duration=10080)
        await delivery.move_to_thread(self._service, post, thread.id)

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
            gone = error.status == 404 or (guild is not None and guild.get_channel(post.channel_id) is None)
            problem = say("the channel is gone") if gone else say("Discord denies me access")
            await delivery.park(service, post, "channel", problem, self._fallback(post, elsewhere=True))
        else:
            log.error("Discord refused post %d: %s", post.id, error)
            await delivery.park(service, post, "faulty", _FAULTY, self._fallback(post))

    def _fallback(self, post: PostRow, *, elsewhere: bool = False) -> int | None:
        """Where staff can still be told."""
        usable = permissions.usable_channels(self._bot.get_guild(post.guild_id))
        if post.channel_id in usable and not elsewhere:
            return post.channel_id
        return next((each for each in usable if each != post.channel_id), None)
