"""Telling Discord of the slash commands."""

import hashlib
import json
import logging
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

import discord

from bot.api import errors
from engine import catalogues
from storage import servers

if TYPE_CHECKING:
    from bot.client import Roundkeeper

log = logging.getLogger(__name__)

_TRIED_AGAIN_AFTER = timedelta(minutes=30)
"""The hourly chores ask, so a try comes every hour. A whole hour here could make it every second one."""


def remedy(error: discord.HTTPException | discord.RateLimited) -> str:
    if (
        isinstance(error, discord.RateLimited)
        or error.status == 429
        or error.code == errors.TOO_MANY_COMMANDS_TODAY
    ):
        return "Discord limits how often they change. Wait, and let no other program use this token."
    if error.status == 400:
        return "Discord does not take them as they are. Update Roundkeeper, or report this line."
    return "In the developer portal, check that Installation has Guild Install with applications.commands."


class CommandSync:
    def __init__(self, bot: "Roundkeeper") -> None:
        self._bot, self._service = bot, bot.service
        self._refused_at: datetime | None = None

    async def sync(self) -> None:
        """Only after a change: Discord limits how often commands are created. A refusal is logged."""
        bot, service = self._bot, self._service
        if service.shards and 0 not in service.shards.ids:
            return
        commands = (command.to_dict(bot.tree) for command in bot.tree.get_commands())
        tree = [bot.application_id, *commands, catalogues.marks()]
        digest = hashlib.sha256(json.dumps(tree, sort_keys=True).encode()).hexdigest()
        async with service.database.read() as tx:
            if await servers.fact(tx, "commands") == digest:
                return
        try:
            await bot.tree.sync()
        except discord.DiscordServerError:
            raise
        except (discord.HTTPException, discord.RateLimited) as error:
            self._refused_at = service.now()
            log.error(
                "Discord refused to sync the slash commands (%s). %s Events, buttons and any commands from "
                "before keep working, and I try again every hour.",
                " ".join(str(error).split()),
                remedy(error),
            )
            return
        async with service.database.write() as tx:
            await servers.set_fact(tx, "commands", digest)
        self._refused_at = None
        log.info("Synced the slash commands")

    async def try_again(self) -> None:
        if self._refused_at and abs(self._service.now() - self._refused_at) >= _TRIED_AGAIN_AFTER:
            await self.sync()
