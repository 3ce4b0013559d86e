"""Finds players who have left the server, before they are paired.

Without a privileged intent Discord does not say when someone leaves, so each player is looked up. It allows
five look-ups a second in a server, so that goes on in the background, and whoever needs it waits only so long.
"""

import asyncio
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from time import monotonic
from typing import TYPE_CHECKING

import discord

from bot.api.buckets import LOOK_UP, Target
from bot.api.errors import TROUBLE
from bot.api.lanes import Lanes
from league.access.actors import System
from league.actions.players import signup
from league.files.roster.reader import placeholder
from league.service import Request
from league.views import event
from storage import entrants, events

if TYPE_CHECKING:
    from bot.client import Roundkeeper

_AHEAD, _LAST_MINUTES, _FRESH_FOR = timedelta(hours=1), timedelta(minutes=2), timedelta(minutes=1)
_RUSH = 10
"""With more draws than this at hand, look-ups would only be in the way of their posts."""
_PER_SECOND = 5
_PATIENCE, _PATIENCE_FOR_ALL = 3, 15
"""Seconds that a draw waits: for some look-ups, and at staff's word for all, if they can be done in that time."""
_TOO_MANY = 1000
"""Among more, a few seconds would find next to nobody, so no draw waits."""
_PATIENCE_FOR_ONE = 1.5
"""A form has to open within three seconds."""
_UNKNOWN_MEMBER = (10007, 10013)


@dataclass(eq=False)
class _Call:
    guild_id: int
    event_id: int
    began: datetime
    date: datetime | None
    """Of the draw that it is for."""
    started: float = field(default_factory=lambda: monotonic())
    users: list[tuple[int, str]] | None = None
    """Who is still to be looked up, once they have been listed."""
    awaited_since: float | None = None
    failed: bool = False
    holds_draw: bool = False
    over: asyncio.Future[None] = field(default_factory=lambda: asyncio.get_running_loop().create_future())

    @property
    def is_vast(self) -> bool:
        return len(self.users or ()) > _TOO_MANY


class RollCall:
    def __init__(self, bot: "Roundkeeper") -> None:
        self._bot, self._service = bot, bot.service
        self._lanes = Lanes(4, places=1)
        self._calls: dict[int, _Call] = {}
        """Each event's latest."""
        self._lines: dict[int, deque[_Call]] = {}
        """Each server's calls that are under way. They take turns."""

    async def before_draws(self) -> None:
        """Begin an hour before a draw, and once more in its last minutes, unless there is a rush."""
        now = self._service.now()
        async with self._service.database.read() as tx:
            coming = await events.opening_by(tx, now + _AHEAD)
        self._calls = {
            key: call
            for key, call in self._calls.items()
            if abs(now - call.began) < _AHEAD or not call.over.done()
        }
        wanted = [each for each in coming if self._is_wanted(*each, now)]
        rush = sum(date - now <= _LAST_MINUTES for _, _, date in wanted) > _RUSH
        for guild_id, event_id, date in wanted:
            if not rush or date - now > _LAST_MINUTES:
                self._begin(guild_id, event_id, date)

    def _is_wanted(self, guild_id: int, event_id: int, date: datetime, now: datetime) -> bool:
        if (guild := self._bot.get_guild(guild_id)) is None or guild.unavailable:
            return False
        if (last := self._calls.get(event_id)) is None:
            return True
        if not last.over.done() or abs(now - last.began) < _FRESH_FOR:
            return False
        if last.failed and date > now:
            return True
        return last.began < date - _LAST_MINUTES <= now or last.date not in (None, date)

    def holds(self, event_id: int) -> bool:
        """Whether an event that is due should wait a moment, because its call has only just begun."""
        call = self._calls.get(event_id)
        if not call or call.over.done() or monotonic() - call.started >= _PATIENCE or call.is_vast:
            return False
        call.holds_draw = True
        return True

    async def begin(self, request: Request) -> None:
        """For staff, who need not wait for it."""
        await request.read(event.for_staff)
        last = self._calls.get(request.event_id)
        if not last or (last.over.done() and abs(self._service.now() - last.began) >= _FRESH_FOR):
            self._begin(request.actor.guild_id, request.event_id, None)

    async def of_event(self, request: Request) -> None:
        """For staff's draw. Whoever is found only afterwards has left during the round."""
        await self.begin(request)
        call = self._calls[request.event_id]
        await self._list_users(call)
        if call.over.done() or call.is_vast:
            return
        call.awaited_since = call.awaited_since or monotonic()
        await asyncio.wait([call.over], timeout=call.awaited_since + _PATIENCE - monotonic())
        patience = call.awaited_since + _PATIENCE_FOR_ALL - monotonic()
        if len(call.users or ()) <= patience * _PER_SECOND:
            await asyncio.wait([call.over], timeout=patience)

    def _begin(self, guild_id: int, event_id: int, date: datetime | None) -> None:
        self._calls[event_id] = call = _Call(guild_id, event_id, self._service.now(), date)
        if guild_id not in self._lines:
            self._lines[guild_id] = deque()
            self._bot.spawn(self._serve(guild_id))
        self._lines[guild_id].append(call)

    async def _serve(self, guild_id: int) -> None:
        line = self._lines[guild_id]
        try:
            while line and not self._bot.stopping:
                call = next(filter(_is_awaited, line), line[0])
                # The rest are left to a later call, so that a Discord in trouble is not asked for each.
                call.failed = True
                with suppress(*TROUBLE):
                    await self._take_turn(call)
                    call.failed = False
                line.remove(call)
                if call.users and not call.failed:
                    line.append(call)
                else:
                    call.over.set_result(None)
                    if call.holds_draw:
                        self._bot.spawn(self._bot.advance())
        finally:
            for call in self._lines.pop(guild_id):
                call.over.set_result(None)

    async def _take_turn(self, call: _Call) -> None:
        await self._bot.buckets.room(Target(LOOK_UP, call.guild_id))
        if _is_awaited(call):
            await self._look_up(call)
            return
        async with self._lanes.one_for(call.guild_id):
            await self._look_up(call)

    async def _list_users(self, call: _Call) -> None:
        if call.users is None:
            async with self._service.database.read() as tx:
                users = await entrants.playing_users(tx, call.event_id)
            call.users = users if call.users is None else call.users

    async def _look_up(self, call: _Call) -> None:
        await self._list_users(call)
        if not call.users or (guild := self._bot.get_guild(call.guild_id)) is None:
            call.users = []
            return
        await self._find(guild, call.event_id, *call.users.pop())

    async def has_left(self, guild_id: int, event_id: int, user_id: int) -> bool:
        """For a captain whom their team waits for. If Discord does not say so in time, they have not."""
        if guild := self._bot.get_guild(guild_id):
            self._bot.track(asking := asyncio.create_task(self._find_if_possible(guild, event_id, user_id)))
            await asyncio.wait([asking], timeout=_PATIENCE_FOR_ONE)
            return asking.done() and asking.result()
        return False

    async def _find_if_possible(self, guild: discord.Guild, event_id: int, user_id: int) -> bool:
        with suppress(*TROUBLE):
            return not await self._find(guild, event_id, user_id, "")
        return False

    async def _find(self, guild: discord.Guild, event_id: int, user_id: int, name: str) -> bool:
        request = Request(self._service, System(guild.id), event_id)
        try:
            member = await guild.fetch_member(user_id)
        except discord.NotFound as error:
            if error.code not in _UNKNOWN_MEMBER:
                raise
            await signup.left_server(request, user_id)
            return False
        if name == placeholder(user_id):
            await signup.learn_name(request, user_id, member.display_name)
        return True


def _is_awaited(call: _Call) -> bool:
    return call.awaited_since is not None and monotonic() - call.awaited_since < _PATIENCE_FOR_ALL
