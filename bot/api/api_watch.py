"""Whether Discord's API works. The gateway can be up while no command can be answered."""

import asyncio
from datetime import datetime
from typing import TYPE_CHECKING

import aiohttp
import discord

if TYPE_CHECKING:
    from bot.client import Roundkeeper

_ASK_EVERY = 5


class ApiWatch:
    def __init__(self, bot: "Roundkeeper") -> None:
        self._bot = bot
        self._doubted_at: datetime | None = None
        self._doubted = asyncio.Event()

    def doubt(self) -> None:
        """A request has failed. That may be one channel's trouble, so it only sets off a question."""
        self._doubted_at = self._doubted_at or self._bot.service.now()
        self._doubted.set()

    async def run(self) -> None:
        while await self._doubted.wait():
            self._doubted.clear()
            if await self._answers():
                self._doubted_at = None
                self._bot.reach.api_is_back()
            else:
                self._bot.reach.api_is_away(self._doubted_at or self._bot.service.now())
                self._doubted.set()
            await asyncio.sleep(_ASK_EVERY)

    async def _answers(self) -> bool:
        try:
            await self._bot.application_info()
        except discord.HTTPException as error:
            # A 429 that discord.py passes on is a ban of the address, which stops answers to commands too.
            return error.status < 500 and error.status != 429
        except (aiohttp.ClientError, OSError, discord.RateLimited):
            return False
        return True
