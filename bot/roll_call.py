"""Finds players who have left the server, before they are paired.

Without a privileged intent Discord does not say when someone leaves, so each player is looked up in the
hour before a draw, at a pace that leaves most of the rate limit to posts.
"""

import asyncio
from contextlib import suppress
from datetime import datetime, timedelta

import aiohttp
import discord

from league.actions import signup
from league.actors import System
from league.files.roster import placeholder
from league.service import Request, Service
from league.views import staff
from storage import entrants, events

_AHEAD = timedelta(hours=1)
_PER_SECOND, _BURST = 10, 100
_PATIENCE, _STAFFS_PATIENCE = 1.5, 4
_UNKNOWN_MEMBER = (10007, 10013)


class RollCall:
    def __init__(self, client: discord.Client, service: Service) -> None:
        self._client = client
        self._service = service
        self._allowance = float(_BURST)
        self._counted_at = 0.0
        self._calls: dict[int, tuple[datetime, list[tuple[int, str]]]] = {}
        """For each event: when its roll call began, and who is still to be looked up."""

    async def before_draws(self) -> None:
        async with self._service.database.read() as tx:
            coming = await events.drawing_by(tx, self._service.now() + _AHEAD)
        await self._call(coming, _AHEAD, _PATIENCE)

    async def of_event(self, request: Request) -> None:
        await request.read(staff.header)
        await self._call([(request.actor.guild_id, request.event_id)], timedelta(minutes=1), _STAFFS_PATIENCE)

    async def _call(self, wanted: list[tuple[int, int]], fresh_for: timedelta, patience: float) -> None:
        now = self._service.now()
        self._allowance = min(_BURST, self._allowance + abs(now.timestamp() - self._counted_at) * _PER_SECOND)
        self._counted_at = now.timestamp()
        self._calls = {key: call for key, call in self._calls.items() if abs(now - call[0]) < _AHEAD}
        # Whoever is missed now is found before a later draw; a slow Discord must not delay this one.
        with suppress(TimeoutError, aiohttp.ClientError, OSError, discord.HTTPException, discord.RateLimited):
            async with asyncio.timeout(patience):
                for guild_id, event_id in wanted:
                    if self._allowance < 1:
                        break
                    began, rest = self._calls.get(event_id, (now - _AHEAD, []))
                    if not rest and now - began >= fresh_for:
                        async with self._service.database.read() as tx:
                            self._calls[event_id] = began, rest = (
                                now,
                                await entrants.playing_users(tx, event_id),
                            )
                    await self._look_up(guild_id, event_id, rest)

    async def _look_up(self, guild_id: int, event_id: int, users: list[tuple[int, str]]) -> None:
        guild, request = self._client.get_guild(guild_id), Request(self._service, System(guild_id), event_id)
        while users and guild and self._allowance >= 1:
            self._allowance -= 1
            user_id, name = users.pop()
            try:
                member = await guild.fetch_member(user_id)
                if name == placeholder(user_id):
                    await signup.learn_name(request, user_id, member.display_name)
            except (asyncio.CancelledError, discord.RateLimited):
                users.append((user_id, name))
                raise
            except discord.NotFound as error:
                if error.code in _UNKNOWN_MEMBER:
                    await signup.left_server(request, user_id)
