"""Doing in one channel all that the bot does in an event's, and taking it away again."""

import asyncio
import base64
import io
import secrets
from contextlib import suppress

import discord

from bot.api import errors
from bot.checkup import steps
from bot.checkup.findings import Finding, Show
from bot.checkup.steps import Unmet, step

Place = discord.TextChannel | discord.Thread

_SEARCHED = 50
_ONE_PIXEL = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNoAAAAggCBd81ytgAAAABJRU5ErkJggg=="
)


def _allow(permissions: str) -> str:
    return f"Allow the bot {permissions} in the channel's settings."


class Posting:
    def __init__(self, me: discord.ClientUser, place: Place, show: Show) -> None:
        self._me, self._place, self._show = me, place, show
        self._mark = f"Roundkeeper's check {secrets.token_hex(4)}"
        """Tells these posts from those of a running bot, which has the same account."""
        self._posts: list[discord.Message] = []
        self._thread: discord.Thread | None = None

    async def run(self) -> None:
        try:
            await self._try_everything()
        finally:
            await self._clean_up()

    async def _try_everything(self) -> None:
        show, in_thread = self._show, isinstance(self._place, discord.Thread)
        sending = "Send Messages in Threads" if in_thread else "Send Messages"
        await step(show, "Post", self._post, _allow(f"{sending} and Embed Links"))
        if not self._posts:
            show(Finding("note", "Edit, Attach, History, Pin and Thread were not tried: they need a post."))
            return
        await step(show, "Edit", self._edit, "See whether AutoMod or another bot removes the bot's posts.")
        await step(show, "Attach", self._attach, _allow("Attach Files"))
        if await step(show, "History", self._read_history, _allow("Read Message History")):
            await step(show, "Pin", self._pin, f"Pins are optional. {_allow('Pin Messages')}", "note")
        else:
            show(
                Finding(
                    "note", "Pin: not tried, since Discord's notice of it could not be found and deleted."
                )
            )
        if in_thread:
            show(Finding("note", "Thread: not tried in a thread. To try match threads, name a text channel."))
        else:
            needed = _allow("Create Private Threads and Send Messages in Threads")
            await step(show, "Thread", self._open_thread, f"Match threads are optional. {needed}", "note")

    async def _post(self) -> str:
        embed = discord.Embed(description="Whoever hosts the bot is trying it. This post goes in a moment.")
        self._posts.append(await self._place.send(self._mark, embed=embed, silent=True))
        if not self._posts[0].embeds:
            raise Unmet("Discord took the text, and left out the embed.")
        return "sent a message with an embed."

    async def _edit(self) -> str:
        await self._posts[0].edit(content=f"{self._mark}, edited")
        return "changed it."

    async def _attach(self) -> str:
        picture = discord.File(io.BytesIO(_ONE_PIXEL), "check.png")
        self._posts.append(await self._place.send(self._mark, file=picture, silent=True))
        return "sent a picture."

    async def _history(self) -> list[discord.Message]:
        return [each async for each in self._place.history(limit=_SEARCHED)]

    async def _read_history(self) -> str:
        # Without the permission, Discord answers with an empty list.
        if self._posts[0].id not in (each.id for each in await self._history()):
            raise Unmet("the bot cannot find its own post, so after a crash it could repeat one.")
        return "found the post again."

    async def _pin(self) -> str:
        await self._posts[0].pin()
        return "pinned the post."

    async def _open_thread(self) -> str:
        assert isinstance(self._place, discord.TextChannel)
        self._thread = await self._place.create_thread(name=self._mark, auto_archive_duration=60)
        self._posts.append(await self._thread.send(self._mark, silent=True))
        return "opened a private thread, and posted in it."

    async def _clean_up(self) -> None:
        """Each removal is tried, whatever became of the one before."""
        posts, left = {each.id: each for each in self._posts}, []
        # The history has Discord's notice of the pin, and any post whose answer was lost.
        with suppress(*errors.FAILED_REQUEST):
            async with asyncio.timeout(steps.PATIENCE / 3):
                posts |= {each.id: each for each in await self._history() if self._is_ours(each)}
        for post in posts.values():
            if not await self._remove(post):
                left.append(post.jump_url)
        thread, closed = self._thread, False
        if thread and not await self._remove(thread) and not (closed := await self._close(thread)):
            left.append(thread.jump_url)
        if left:
            self._show(Finding("FAIL", f"Clean up: delete these by hand: {' '.join(left)}"))
        elif closed:
            words = (
                "deleted the posts, and closed the empty private thread. Only a moderator can delete that."
            )
            self._show(Finding("ok", f"Clean up: {words}"))
        elif posts:
            self._show(Finding("ok", "Clean up: deleted all that the check made."))

    def _is_ours(self, line: discord.Message) -> bool:
        if line.author.id != self._me.id:
            return False
        if line.type is discord.MessageType.pins_add and line.reference:
            return line.reference.message_id in {each.id for each in self._posts}
        return line.content.startswith(self._mark)

    async def _remove(self, made: discord.Message | discord.Thread) -> bool:
        with suppress(*errors.FAILED_REQUEST):
            with suppress(discord.NotFound):
                await asyncio.wait_for(made.delete(), steps.PATIENCE / 3)
            return True
        return False

    async def _close(self, thread: discord.Thread) -> bool:
        """Deleting even one's own thread takes Manage Threads, which the invite links do not ask for."""
        with suppress(*errors.FAILED_REQUEST):
            await asyncio.wait_for(thread.edit(archived=True), steps.PATIENCE / 3)
            return True
        return False
