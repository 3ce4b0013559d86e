"""A simulated Discord server with the real bot, database and worker in it."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime
from pathlib import Path
from random import Random
from typing import Any

import discord
from simcord import ChannelHandle, Env, GuildHandle, MemberActor
from simcord.backend import serializers

from bot.client import Roundkeeper
from bot.environment import LOOPBACK
from bot.permissions import INVITED
from engine.languages import ENGLISH, Language, closest
from engine.messages import Text, render, say
from league import publishing
from league.service import Service
from league.workers.pool import Workers
from storage.database import Database
from web import listening
from web.cache import PageCache
from web.server import serving

_MEMBERS_MAY = discord.Permissions(
    view_channel=True, use_application_commands=True, read_message_history=True, send_messages=True
)


def locale_of(language: Language) -> str:
    """As Discord names it."""
    return next((each.value for each in discord.Locale if closest(each.value) == language), "en-US")


class _QuickEnv(Env):
    async def _settle_internal(self, **options: Any) -> None:
        # By default it looks for finished work every 50 ms, which holds commands to 19 a second.
        options.update(idle=0.001, timeout=self.settle_timeout)
        await super()._settle_internal(**options)


class Simulation:
    def __init__(self, path: Path, workers: Workers, seed: int, language: Language = ENGLISH) -> None:
        """`language` is the server's, and that of every member who has none in `locales`."""
        self.language = language
        self.locales: dict[int, str] = {}
        self._path, self._workers, self._dice = path, workers, Random(seed)
        self.bot = self._new_bot()
        self.env: Env = _QuickEnv(self.bot, approved_intents=discord.Intents(guilds=True), settle_timeout=300)
        self._emit = self.env.backend.emit
        self.env.backend.emit = self._with_locales  # type: ignore[method-assign]

    def _with_locales(self, event: str, payload: Any) -> None:
        """simcord says en-US in every interaction."""
        if event == "INTERACTION_CREATE":
            user = int(payload.get("member", payload)["user"]["id"])
            payload["locale"] = self.locales.get(user, locale_of(self.language))
            if "guild_id" in payload:
                payload["guild_locale"] = self.env.backend.get_guild(
                    int(payload["guild_id"])
                ).preferred_locale
        self._emit(event, payload)

    def words(self, text: Text) -> str:
        return render(text, self.language)

    def _new_bot(self) -> Roundkeeper:
        self.service = Service(Database(self._path), self._workers, lambda: self.env.now(), self._dice)
        return Roundkeeper(self.service, shard_count=1)

    @asynccontextmanager
    async def running(self) -> AsyncIterator["Simulation"]:
        logging.getLogger("discord.client").setLevel(logging.ERROR)
        await self.service.database.open()
        try:
            self.env.backend.bot_user.name = "Roundkeeper"
            await self.env.start()
            try:
                self.guild, self.channel, self.organiser = await self.add_server(
                    self.words(say("Games Club"))
                )
                yield self
            finally:
                await self._stop_bot()
                await self.env.shutdown()
        finally:
            await self.service.database.close()

    async def add_server(self, name: str) -> tuple[GuildHandle, ChannelHandle, MemberActor]:
        """A server with a channel and an organiser, where the bot has what its invite link asks for."""
        guild = self.env.create_guild(name, preferred_locale=locale_of(self.language))
        channel = guild.create_text_channel(self.words(say("league")))
        admins = guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
        organiser = guild.add_member(self.env.create_user(self.words(say("Organiser"))), roles=[admins])
        await self.allow(INVITED, guild)
        return guild, channel, organiser

    async def allow(self, permissions: discord.Permissions, guild: GuildHandle | None = None) -> None:
        """Set what the bot's own role may do."""
        backend, guild_id = self.env.backend, (guild or self.guild).id
        for role in backend.get_guild(guild_id).roles.values():
            if role.managed or role.id == guild_id:
                role.permissions = (permissions if role.managed else _MEMBERS_MAY).value
                update = {"guild_id": str(guild_id), "role": serializers.role_payload(role)}
                backend.emit("GUILD_ROLE_UPDATE", update)
        await self.env.settle()

    def member(self, name: str) -> MemberActor:
        return self.guild.add_member(self.env.create_user(name))

    async def pulse(self) -> None:
        await self.bot.pulse()
        await self.bot.idle()
        await self.env.settle()

    async def jump_to(self, moment: datetime) -> None:
        """Move the clock, and do what the scheduler would."""
        await self.env.advance_time(max(0.0, (moment - self.env.now()).total_seconds()))
        await self.pulse()

    async def _stop_bot(self) -> None:
        """Unlike the real one, it first sends everything that waits."""
        await self.bot.idle()
        await self.bot.wind_down(patience=0)

    async def restart(self) -> None:
        """A new bot on the same database, with nothing left in memory."""
        await self._stop_bot()
        await self.service.database.close()
        self.bot = self._new_bot()
        await self.service.database.open()
        await self.env.restart_bot(self.bot)

    @asynccontextmanager
    async def with_pages(self) -> AsyncIterator[str]:
        """Serve them on a free port of loopback, by the simulated clock. Yields their address."""
        with listening.listen(LOOPBACK, 0) as listener:
            await publishing.set_site(self.service.database, url := listening.local_url(listener))
            async with serving(PageCache(self._path, self.env.now, self._workers.reading), listener):
                yield url
