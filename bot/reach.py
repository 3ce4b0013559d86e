"""Which servers can reach the bot. The events of one that cannot stand still, and then get their time back."""

import logging
from contextlib import suppress
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

import discord

from league.director import outages
from storage.database import NotSaved
from storage.outages import Heartbeat, last_heartbeat, servers_at_play

if TYPE_CHECKING:
    from bot.client import Roundkeeper

log = logging.getLogger(__name__)

BLIP = timedelta(minutes=2)
"""A shorter outage, such as a reconnection or a restart, moves nothing."""
_STEADY = timedelta(seconds=30)
"""A shard that drops again sooner is still in the same outage."""
_BEAT_EVERY = timedelta(seconds=30)


class Reach:
    def __init__(self, bot: "Roundkeeper") -> None:
        self._bot, self._service = bot, bot.service
        self._connected: set[int] = set()
        """Shards. discord.py stays ready while they are away."""
        self._away: dict[int, datetime] = {}
        """Since when each server could not reach the bot, until that has been made up for."""
        self._drops: dict[int, tuple[datetime, datetime | None]] = {}
        """When each shard's latest outage began, and when it ended."""
        self._api_works = True
        self._expects_beats = self._catching_up = False
        self._beat_at: datetime | None = None
        self._stored: Heartbeat | None = None
        bot.add_listener(self._shard_is_back, "on_shard_connect")
        bot.add_listener(self._shard_is_back, "on_shard_resumed")
        bot.add_listener(self._shard_is_away, "on_shard_disconnect")
        bot.add_listener(self._server_is_away, "on_guild_unavailable")

    async def _shard_is_back(self, shard_id: int) -> None:
        self._connected.add(shard_id)
        if drop := self._drops.get(shard_id):
            self._drops[shard_id] = drop[0], self._service.now()

    async def _shard_is_away(self, shard_id: int) -> None:
        self._connected.discard(shard_id)
        now = self._service.now()
        since, back_at = self._drops.get(shard_id, (now, now))
        since = now if back_at and now - back_at > _STEADY else since
        self._drops[shard_id] = since, None
        own = (guild.id for guild in self._bot.guilds if guild.shard_id == shard_id)
        self._away = dict.fromkeys(own, since) | self._away

    def api_is_away(self, since: datetime) -> None:
        self._api_works = False
        self._away = dict.fromkeys((guild.id for guild in self._bot.guilds), since) | self._away

    def api_is_back(self) -> None:
        self._api_works = True

    async def _server_is_away(self, guild: discord.Guild) -> None:
        self._away.setdefault(guild.id, self._service.now())

    @property
    def every_shard(self) -> bool:
        return self._bot.is_ready() and self._connected >= self._bot.shards.keys()

    def has_arrived(self, guild_id: int) -> bool:
        """Whether its channels and the bot's permissions are known, or else that it has removed the bot."""
        guild = self._bot.get_guild(guild_id)
        return not guild.unavailable if guild else self._bot.is_ready()

    def _is_open(self, guild_id: int) -> bool:
        shard_id = (guild_id >> 22) % (self._bot.shard_count or 1)
        return self._api_works and shard_id in self._connected and self.has_arrived(guild_id)

    def holds(self, guild_id: int) -> bool:
        """Whether the server's events have to stand still."""
        return self._has_missed_beats or guild_id in self._away or not self._is_open(guild_id)

    def expect_beats(self) -> None:
        """From now on, time without a `beat` is time in which the process did not run."""
        self._expects_beats = True

    @property
    def _has_missed_beats(self) -> bool:
        return self._expects_beats and (not self._beat_at or self._service.now() - self._beat_at >= BLIP)

    async def beat(self) -> None:
        """Note that the process runs. After a start or a suspend, every server has been away since the last beat."""
        if self._has_missed_beats:
            await self._wake()
        self._beat_at = now = self._service.now()
        last = self._stored
        if last is None or last.away != self._away or abs(now - last.at) >= _BEAT_EVERY:
            self._stored = Heartbeat(now, dict(self._away))
            # On a full disk the one before stays, which errs on the players' side.
            with suppress(NotSaved):
                await outages.note_heartbeat(self._service, self._stored)

    async def _wake(self) -> None:
        async with self._service.database.read() as tx:
            last = Heartbeat(self._beat_at, {}) if self._beat_at else await last_heartbeat(tx)
            at_play = await servers_at_play(tx)
        if not self._has_missed_beats:
            return
        last = last or Heartbeat(self._service.now(), {})
        for guild_id in at_play:
            since = last.away.get(guild_id, last.at)
            self._away[guild_id] = min(since, self._away.get(guild_id, since))

    async def catch_up(self) -> None:
        """Make up for the outage of every server that is back."""
        if self._catching_up:
            return
        self._catching_up = True
        try:
            for guild_id in list(self._away):
                with suppress(NotSaved):
                    await self.catch_up_with(guild_id)
        finally:
            self._catching_up = False

    async def catch_up_with(self, guild_id: int) -> None:
        """Also before each command, which must not find a deadline passed that is about to move."""
        if self._has_missed_beats:
            await self.beat()
        if (since := self._away.get(guild_id)) is None or not self._is_open(guild_id) or self._bot.stopping:
            return
        if self._service.now() - since >= BLIP:
            try:
                await outages.make_up_for(self._service, guild_id, since)
            except NotSaved:
                raise
            except Exception:
                # Otherwise its events would stand still for good.
                log.exception("The outage of server %d could not be made up for", guild_id)
        if self._is_open(guild_id):
            self._away.pop(guild_id, None)
