"""Making one post's message what the post now is: sent, edited or deleted, and pinned or not."""

from contextlib import suppress
from typing import TYPE_CHECKING

import discord

from bot.api import errors, uploads
from bot.delivery import threads
from bot.delivery.threads import CLOCK_SLACK
from bot.rendering.message import Outgoing, identify, render
from bot.rendering.screen import Screen
from bot.screens import posts as post_screens
from engine.languages import speaking
from engine.text import digest
from league.access.actors import Public
from league.outbox import delivery
from league.service import Request
from league.views import posts as post_views
from league.views.posts import PostView
from storage.posts import PostRow

if TYPE_CHECKING:
    from bot.client import Roundkeeper

_NOTICES_SEARCHED = 20


class Delivery:
    def __init__(self, bot: "Roundkeeper", post: PostRow, have: discord.Permissions | None) -> None:
        """`have` are the bot's permissions in the channel, if that is known."""
        self._bot, self._service, self._post, self._have = bot, bot.service, post, have
        self._channel = bot.get_partial_messageable(post.channel_id, guild_id=post.guild_id)

    async def deliver(self) -> None:
        guild_id, now = self._post.guild_id, self._service.now()
        pictures = (self._have is None or self._have.attach_files) and self._bot.uploads.work_in(
            guild_id, now
        )
        try:
            await self._deliver(pictures=pictures)
        except discord.HTTPException as error:
            if not pictures or not uploads.is_refusal(error):
                raise
            self._bot.uploads.note_refusal(guild_id, now)
            await self._deliver(pictures=False)

    async def _deliver(self, *, pictures: bool) -> None:
        post, service, version = self._post, self._service, self._post.wanted
        target: discord.abc.Messageable = self._channel
        if post.kind == "dm":
            target = await self._bot.create_dm(discord.Object(post.channel_id))
        request = Request(service, Public(post.guild_id), post.event_id)
        view, screen = await request.show(post_screens.with_screen, post_views.of, post)
        if post.message_id is None and post.tried_at and (found := await self._find(target)):
            await delivery.delivered(service, post, found, 1, more=True)
            return
        with speaking(view.event.language):
            await self._show(target, view, screen, version, pictures=pictures)

    async def _show(
        self,
        target: discord.abc.Messageable,
        view: PostView,
        screen: Screen | None,
        version: int,
        *,
        pictures: bool,
    ) -> None:
        post, service = self._post, self._service
        if view.nameless and post.kind == "match":
            await threads.take_names_off(self._bot, post, view)
        if screen is None:
            await self._delete(view)
            return
        message = await self._render(view, screen)
        shows = digest(message.shows, pictures)
        wanted = pictures and (post.message_id is None or shows != post.digest)
        if wanted and message.picture and (png := await self._bot.pictures.png(message.picture)):
            message.attach(png)
        if post.message_id is None:
            post.laid_out |= message.laid_out
            await delivery.note_attempt(service, post)
            sent = await target.send(**message.for_sending(), nonce=post.key)
            # After an earlier attempt the nonce may have returned that older message, so it is edited.
            more = bool(post.attempts) or view.closes_thread or (view.pinned and self._may_pin)
            await delivery.delivered(
                service, post, sent.id, version, "" if post.attempts else shows, more=more
            )
            return
        if shows != post.digest:
            await self._edit(view, message)
        await self._pin(view.pinned)
        if view.closes_thread:
            await threads.set_archived(self._bot, post, archived=True)
        await delivery.delivered(service, post, post.message_id, version, shows)

    async def _edit(self, view: PostView, message: Outgoing) -> None:
        post = self._post
        if view.in_thread:
            await threads.set_archived(self._bot, post, archived=False)
        if message.laid_out and not post.laid_out:
            post.laid_out = True
            await delivery.note_attempt(self._service, post)
        await self._channel.get_partial_message(post.message_id or 0).edit(**message.for_editing())

    async def _delete(self, view: PostView) -> None:
        post = self._post
        if post.message_id:
            if view.in_thread:
                await threads.set_archived(self._bot, post, archived=False)
            with suppress(discord.NotFound):
                await self._channel.get_partial_message(post.message_id).delete()
        if post.message_id or post.removed:
            await delivery.deleted(self._service, post)
        else:
            await delivery.delivered(self._service, post, None, post.wanted)

    @property
    def _may_pin(self) -> bool:
        return self._have is not None and self._have.pin_messages

    async def _pin(self, wanted: bool) -> None:
        post = self._post
        # An attempt that failed may have got as far as the pin.
        unsure = bool(post.attempts) and post.kind in ("card", "round")
        if (wanted == post.pinned and not unsure) or not self._may_pin:
            return
        message = self._channel.get_partial_message(post.message_id or 0)
        try:
            await (message.pin() if wanted else message.unpin())
            post.pinned = wanted
            if wanted:
                await self._delete_notice_of_pin()
        except discord.HTTPException as error:
            # Neither a full list of pins nor a refusal is a reason to hold the post back.
            if error.code != errors.TOO_MANY_PINS and error.status not in (400, 403, 404):
                raise

    async def _delete_notice_of_pin(self) -> None:
        """Discord announces each pin with a line of its own."""
        async for line in self._channel.history(limit=_NOTICES_SEARCHED):
            about = line.reference.message_id if line.reference else None
            ours = about == self._post.message_id and line.author == self._bot.user
            if ours and line.type is discord.MessageType.pins_add:
                await line.delete()

    async def _render(self, view: PostView, screen: Screen) -> Outgoing:
        post = self._post
        guild, staff = self._bot.get_guild(post.guild_id), None
        wanted = (view.judge_role_id if screen.calls_judges else None, view.staff_role_id)
        roles = (guild.get_role(each) for each in wanted if guild and each)
        if role := next(
            (each for each in roles if each and each.mentionable and not each.is_default()), None
        ):
            staff = discord.Object(role.id, type=discord.Role)
        elif view.organiser_id:
            staff = discord.Object(view.organiser_id)
        who = await identify(self._service, post.guild_id, screen)
        return render(screen, who, key=post.key, staff=staff, laid_out=post.laid_out)

    async def _find(self, target: discord.abc.Messageable) -> int | None:
        """The message of an attempt whose answer never came. History has no nonces, so look for the key."""
        post, since = self._post, None
        async for message in target.history(limit=10_000):
            # Discord's own times bound the search too, in case this machine's clock ran ahead.
            since = since or min(post.tried_at or message.created_at, message.created_at) - CLOCK_SLACK
            if message.created_at < since:
                break
            rows = (row for row in message.components if isinstance(row, discord.ActionRow))
            ours = self._bot.user and message.author.id == self._bot.user.id
            if ours and any(
                (child.custom_id or "").endswith(f"#{post.key}") for row in rows for child in row.children
            ):
                return message.id
        return None
