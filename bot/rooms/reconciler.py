"""Finds the events whose rooms, roles or date may be out of step, and gives each its passes."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime, timedelta
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from bot.api import errors
from bot.api.lanes import Lanes
from bot.rooms.one_pass import Pass
from bot.rooms.pauses import Pauses
from engine.languages import speaking
from league.access.actors import System
from league.actions import privacy
from league.rooms import blueprint as blueprints
from league.rooms import records
from league.rooms.blueprint import Blueprint
from league.service import Request
from storage import upkeep
from storage.rows import seconds

if TYPE_CHECKING:
    from bot.client import Roundkeeper

log = logging.getLogger(__name__)

_LONGEST_WAIT = timedelta(minutes=15)
_SLOW_READ, _PAUSE_PER_READ = 0.05, 4
"""A large event's blueprint takes a worker that its posts need too, so a pause of some times its cost follows."""


class _Interrupted(Exception):
    """The bot is stopping, or the server has gone out of reach, so that its cache cannot be trusted."""


class _Setback(NamedTuple):
    at: datetime
    wait: timedelta


class Reconciler:
    def __init__(self, bot: "Roundkeeper") -> None:
        self._bot, self._service = bot, bot.service
        self._lanes = Lanes(4, places=1)
        self._reading = Lanes(2, places=1)
        self._changed: set[int] = set()
        """Servers in which something has changed that the database knows nothing of."""
        self._mended: set[int] = set()
        """Those in which the change may have ended a refusal."""
        self._owed: dict[int, int] = {}
        """Their events, each with its server, until it has had a pass."""
        self._busy: set[int] = set()
        self._pauses: dict[int, Pauses] = {}
        self._setbacks: dict[int, _Setback] = {}

    def server_changed(self, guild_id: int, *, may_mend: bool = True) -> None:
        """Its channels, its roles or the bot's permissions. The next look takes it up."""
        self._changed.add(guild_id)
        if may_mend:
            self._mended.add(guild_id)

    async def look(self) -> None:
        changed, mended, self._changed, self._mended = self._changed, self._mended, set(), set()
        async with self._service.database.read() as tx:
            due = await upkeep.due(tx, self._service.now())
            if changed:
                for guild_id, event_id in await upkeep.in_servers(tx, changed):
                    self._owed[event_id] = guild_id
                    if guild_id in mended and event_id in self._pauses:
                        self._pauses[event_id].forget_refusals()
        # A server that has removed the bot counts as changed when it is back.
        self._owed = {event: guild for event, guild in self._owed.items() if self._bot.get_guild(guild)}
        for event_id, guild_id in ({event: guild for guild, event in due} | self._owed).items():
            if event_id not in self._busy and self._is_open(guild_id) and not self._is_set_back(event_id):
                self._busy.add(event_id)
                self._bot.spawn(self._serve(Request(self._service, System(guild_id), event_id)))

    def _is_open(self, guild_id: int) -> bool:
        guild = self._bot.get_guild(guild_id)
        return bool(guild and guild.me) and not self._bot.stopping and not self._bot.reach.holds(guild_id)

    def _is_set_back(self, event_id: int) -> bool:
        setback = self._setbacks.get(event_id)
        return setback is not None and abs(self._service.now() - setback.at) < setback.wait

    @asynccontextmanager
    async def _turn(self, guild_id: int) -> AsyncIterator[None]:
        async with self._lanes.one_for(guild_id):
            if not self._is_open(guild_id):
                raise _Interrupted
            yield

    async def _serve(self, request: Request) -> None:
        event_id = request.event_id
        try:
            while await self._pass(request):
                pass
            self._setbacks.pop(event_id, None)
        except _Interrupted:
            self._owed[event_id] = request.actor.guild_id
        except Exception as error:
            last = self._setbacks.get(event_id)
            wait = min(2 * last.wait, _LONGEST_WAIT) if last else timedelta(seconds=2)
            self._setbacks[event_id] = _Setback(self._service.now(), wait)
            self._owed[event_id] = request.actor.guild_id
            if isinstance(error, errors.TROUBLE):
                log.warning("The rooms and roles of event %d wait: %r", event_id, error)
            else:
                log.exception("The rooms and roles of event %d failed, and will be tried again", event_id)
        finally:
            self._busy.discard(event_id)

    async def _pass(self, request: Request) -> bool:
        """Whether another has to follow."""
        service, guild_id, event_id = self._service, request.actor.guild_id, request.event_id
        pauses = self._pauses.setdefault(event_id, Pauses())
        pauses.expire(service.now())
        self._owed.pop(event_id, None)
        try:
            if not self._is_open(guild_id) or (guild := self._bot.get_guild(guild_id)) is None:
                raise _Interrupted
            async with self._reading.one_for(guild_id):
                began = time.monotonic()
                blueprint = await request.read(blueprints.of)
                cost = time.monotonic() - began
            work = Pass(service, self._bot.http, guild, partial(self._turn, guild_id), blueprint, pauses)
            with speaking(blueprint.language):
                await work.run()
        finally:
            if not pauses:
                del self._pauses[event_id]
        await self._record(request, blueprint, work)
        if cost > _SLOW_READ:
            await asyncio.sleep(min(cost * _PAUSE_PER_READ, 2))
        async with service.database.read() as tx:
            outdated = (await upkeep.standing(tx, event_id) or (0,))[0] != blueprint.version
        return work.again or outdated or event_id in self._owed

    async def _record(self, request: Request, blueprint: Blueprint, work: Pass) -> None:
        """A pass that has found nothing new writes nothing."""
        found, until = work.obstacles.keys(), work.wake_at and seconds(work.wake_at)
        news = bool(found - blueprint.obstacles) if work.again else found != blueprint.obstacles
        if news or (not work.again and until != blueprint.due_at):
            await records.end_pass(
                request, None if work.again else blueprint.version, work.wake_at, work.obstacles
            )
            await privacy.clear_traces(self._service)
        if news:
            await self._bot.sender.look()
