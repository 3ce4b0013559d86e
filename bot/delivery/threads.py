"""Opening a match's thread with its players and staff in it, and archiving or renaming a thread."""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

import discord

from bot import permissions
from bot.api.buckets import OPEN_THREAD, Target
from bot.rendering.markup import plain
from bot.rendering.message import identify, names_of
from bot.screens import live
from engine.languages import speaking
from engine.messages import say
from league.access.actors import Public
from league.outbox import delivery
from league.service import Request
from league.views import lookup
from league.views import posts as post_views
from league.views.posts import AboutMatch, PostView
from storage.posts import PostRow

if TYPE_CHECKING:
    from bot.client import Roundkeeper

CLOCK_SLACK = timedelta(hours=1)
_STAFF_KNOWN_FOR = timedelta(minutes=10)


async def set_archived(bot: "Roundkeeper", post: PostRow, *, archived: bool) -> None:
    """Nothing in an archived thread can be edited or deleted. Only the others are in the cache."""
    thread = bot.get_channel(post.channel_id) or await bot.fetch_channel(post.channel_id)
    if isinstance(thread, discord.Thread) and thread.archived != archived:
        await thread.edit(archived=archived)


async def take_names_off(bot: "Roundkeeper", post: PostRow, view: PostView) -> None:
    """The new title names nobody, because Discord repeats it in a line that cannot be deleted."""
    name = plain(live.nameless_title(view), {}, 100)
    # If the thread is locked or gone, the attempt on its post says so.
    with suppress(discord.Forbidden, discord.NotFound):
        thread = bot.get_channel(post.channel_id) or await bot.fetch_channel(post.channel_id)
        if isinstance(thread, discord.Thread) and thread.name != name:
            await thread.edit(name=name, archived=False)


class Threads:
    def __init__(self, bot: "Roundkeeper") -> None:
        self._bot, self._service = bot, bot.service
        self._staff: dict[int, tuple[datetime, set[int]]] = {}
        """For each event, who was last found to be staff. A round opens many threads."""

    async def open(self, post: PostRow) -> None:
        parent = self._bot.get_channel(post.channel_id)
        parent = parent.parent if isinstance(parent, discord.Thread) else parent
        if not isinstance(parent, discord.TextChannel):
            await delivery.without_threads(self._service, post, say("they need a text channel to be in"))
            return
        if not parent.permissions_for(parent.guild.me) >= permissions.FOR_THREADS:
            why = say("I lack Create Private Threads or Send Messages in Threads")
            await delivery.without_threads(self._service, post, why)
            return
        request = Request(self._service, Public(post.guild_id), post.event_id)
        view = await request.read(post_views.of, post)
        if (title := live.thread_title(view)) is None:
            await delivery.delivered(self._service, post, None, post.wanted)
            return
        if post.part:
            await self._add_newcomer(post, view)
            return
        who = await identify(self._service, post.guild_id, title)
        with speaking(view.event.language):
            name = plain(title.title, names_of(who), 100)
        since = post.tried_at and post.tried_at - CLOCK_SLACK
        made = (
            t
            for t in parent.threads
            if since and t.name == name and discord.utils.snowflake_time(t.id) > since
        )
        if (thread := next(made, None)) is None:
            await self._bot.buckets.room(Target(OPEN_THREAD, parent.id))
            await delivery.note_attempt(self._service, post)
            thread = await parent.create_thread(name=name, auto_archive_duration=10080)
        players = {user for _, users in who.values() for user in users}
        for user in sorted(players | await self._staff_of(request, parent.guild, view.staff_role_id)):
            # Somebody who has left the server, or cannot see the channel.
            with suppress(discord.NotFound, discord.Forbidden):
                await thread.add_user(discord.Object(user))
        await delivery.move_to_thread(self._service, post, thread.id, tuple(title.mentions))

    async def _add_newcomer(self, post: PostRow, view: PostView) -> None:
        """To the thread that their team's match has already."""
        thread_id = view.subject.thread_id if isinstance(view.subject, AboutMatch) else None
        if thread_id:
            for _, users in (await lookup.identities(self._service, post.guild_id, post.mentions)).values():
                for user in users:
                    with suppress(discord.NotFound, discord.Forbidden):
                        await set_archived(self._bot, replace(post, channel_id=thread_id), archived=False)
                        await self._bot.http.add_user_to_thread(thread_id, user)
        await delivery.delivered(self._service, post, None, post.wanted)

    async def _staff_of(self, request: Request, guild: discord.Guild, role_id: int | None) -> set[int]:
        """A role's members cannot be listed without a privileged intent, so these are those who have acted as staff."""
        now = self._service.now()
        self._staff = {
            key: each for key, each in self._staff.items() if abs(now - each[0]) < _STAFF_KNOWN_FOR
        }
        if request.event_id not in self._staff:
            found = set()
            for user in await request.read(post_views.known_staff):
                with suppress(discord.NotFound):
                    member = await guild.fetch_member(user)
                    if member.guild_permissions.manage_guild or member.get_role(role_id or 0):
                        found.add(user)
            self._staff[request.event_id] = now, found
        return self._staff[request.event_id][1]
