"""The live check, from logging in to the channel.

It opens neither the gateway nor the database, so a bot that is running loses no event and no lock to it.
"""

import asyncio
from pathlib import Path

import discord

from bot.api import errors
from bot.checkup import portal, steps
from bot.checkup.findings import Finding, Show
from bot.checkup.posting import Place, Posting
from bot.client import Roundkeeper
from bot.environment import REJECTED
from bot.permissions import invite_link
from engine.errors import Refusal
from league.service import Service
from league.workers.pool import Workers
from storage.database import Database


class _Visitor(Roundkeeper):
    """The bot's own commands, on a service that is never started."""

    def __init__(self) -> None:
        super().__init__(Service(Database(Path()), Workers(), discord.utils.utcnow))

    async def setup_hook(self) -> None:
        await self.load_commands()


async def check(token: str, channel_id: int, server_id: int | None, show: Show) -> None:
    """Raises `Refusal` for a rejected token, and `Unreachable`."""
    async with _Visitor() as bot:
        await _log_in(bot, token)
        assert bot.user and bot.application
        show(Finding("ok", f"Log in: as {bot.user}."))
        for finding in portal.review(bot.application, verified=bot.user.public_flags.verified_bot):
            show(finding)

        async def sync() -> str:
            return f"{len(await bot.tree.sync())} are synced. Discord's app shows new ones after a reload."

        await steps.step(
            show, "Commands", sync, "Check that the token is of an application made for this bot."
        )
        try:
            async with asyncio.timeout(steps.PATIENCE):
                place = await _find(bot, channel_id, server_id)
        except steps.Unmet as unmet:
            show(Finding("FAIL", f"Channel: {unmet}"))
        except errors.FAILED_REQUEST as error:
            raise steps.unreachable(error) from None
        else:
            show(Finding("ok", f"Channel: #{place.name}."))
            await Posting(bot.user, place, show).run()


async def _log_in(bot: Roundkeeper, token: str) -> None:
    try:
        async with asyncio.timeout(steps.PATIENCE):
            await bot.login(token)
    except discord.LoginFailure:
        raise Refusal(REJECTED) from None
    except errors.FAILED_REQUEST as error:
        raise steps.unreachable(error) from None


async def _find(bot: Roundkeeper, channel_id: int, server_id: int | None) -> Place:
    """Raises `Unmet`."""
    try:
        place = await bot.fetch_channel(channel_id)
    except discord.NotFound:
        raise steps.Unmet(
            "Discord has none with that id. Right-click the channel, and choose Copy Link."
        ) from None
    except discord.Forbidden:
        raise steps.Unmet(await _why_hidden(bot, server_id)) from None
    except discord.InvalidData:
        place = None
    if not isinstance(place, discord.TextChannel | discord.Thread):
        raise steps.Unmet("no event can live there. Name a text channel, a thread or a forum post.")
    if isinstance(place, discord.Thread) and place.locked:
        raise steps.Unmet("that thread is locked. Unlock it, or name another.")
    return place


async def _why_hidden(bot: Roundkeeper, server_id: int | None) -> str:
    """Discord refuses a hidden channel and a stranger's in the same words."""
    invite = invite_link(bot.application_id or 0)
    if server_id is None:
        return (
            "the bot cannot see it. Allow it View Channel in the channel's settings, "
            f"or if it is not in that server yet, invite it with {invite}"
        )
    try:
        await bot.fetch_guild(server_id, with_counts=False)
    except (discord.NotFound, discord.Forbidden):
        return f"the bot is not in that server, even if its commands are. Invite it with {invite}"
    return "the bot is in the server, and cannot see it. Allow it View Channel in the channel's settings."
