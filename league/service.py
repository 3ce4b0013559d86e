"""What the use cases run on, and the transaction that each of them opens."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, nullcontext, suppress
from datetime import datetime
from random import Random, SystemRandom
from typing import Concatenate, NamedTuple, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from engine.errors import Refusal
from engine.messages import sentences
from league.actors import Actor, Member, System
from league.outbox.following import follow_posts
from league.scope import Scope, is_in_sight
from league.workers import Workers
from storage import audit, events
from storage.audit import AUDIT, AuditRow
from storage.database import Database
from storage.shards import Shards
from storage.transaction import Tx

P = ParamSpec("P")
T = TypeVar("T")


class Service:
    def __init__(
        self,
        database: Database,
        workers: Workers,
        clock: Callable[[], datetime],
        dice: Random | None = None,
        shards: Shards | None = None,
    ) -> None:
        self.shards = shards
        """None if this process has every server."""
        self.dice = dice or SystemRandom()
        """The source of each event's seed."""
        self.database = database
        self.workers = workers
        self._clock = clock
        self.background = asyncio.Semaphore(2)
        """Held around writes that nobody waits for, so that a user's never queues behind many of them."""
        self._beginning = asyncio.Lock()
        self.stirred = False
        """A user has made an event due, so a tick need not wait for the scheduler."""
        self.failed: dict[int, datetime] = {}
        """When an event last failed to advance: it rests before the next try."""
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def now(self) -> datetime:
        return self._clock().replace(microsecond=0)

    @asynccontextmanager
    async def step(self, actor: Actor, *, begins: bool) -> AsyncIterator[None]:
        """Held around a step of a round. Of many rounds that are due, one at a time `begins`.

        So those in hand are stored and posted while the rest are still being drawn.
        """
        if isinstance(actor, Member):
            yield
            return
        async with self._beginning if begins else nullcontext(), self.background:
            yield

    def turn(self, event_id: int) -> asyncio.Lock:
        """Held while an event's rounds are advanced."""
        return self._turns.setdefault(event_id, asyncio.Lock())


class _Rehearsed(Exception):
    pass


class Request(NamedTuple):
    """Who is asking, and about which event."""

    service: Service
    actor: Actor
    event_id: int

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Scope]:
        async with self.service.database.read() as tx:
            yield await self._enter(tx)

    async def read(
        self, view: Callable[Concatenate[Scope, P], Awaitable[T]], *arguments: P.args, **options: P.kwargs
    ) -> T:
        async with self.reading() as scope:
            return await view(scope, *arguments, **options)

    @asynccontextmanager
    async def write(self, *, staff: bool = False, continues: int | None = None) -> AsyncIterator[Scope]:
        """Commit the state, the audit row and the posts together.

        What staff does can be undone. `continues` is the audit row of an action that this carries on.
        """
        assert isinstance(self.actor, Member | System), "the public only reads"
        async with self.service.database.write() as tx:
            scope = await self._enter(tx)
            if staff and isinstance(self.actor, Member):
                scope.require_staff()
                tx.journal = []
            yield scope
            await conclude(scope, continues)
        self.service.stirred |= isinstance(self.actor, Member) and scope.event.wake_at == scope.now

    async def rehearse(self, change: Callable[[Scope], Awaitable[T]]) -> T:
        """What a staff action would answer, found by doing it and rolling back."""
        with suppress(_Rehearsed):
            async with self.write(staff=True) as scope:
                answer = await change(scope)
                raise _Rehearsed
        return answer

    async def _enter(self, tx: Tx) -> Scope:
        event = await events.get(tx, self.actor.guild_id, self.event_id)
        if event is None:
            raise Refusal("That event is not in this server. Use /help to see the events here.")
        if not await is_in_sight(tx, event, self.actor):
            raise Refusal("That event is in a channel that you cannot see. Ask its staff for access.")
        return Scope(tx, event, self.actor, self.service.now())


async def conclude(scope: Scope, continues: int | None = None) -> None:
    tx = scope.tx
    await scope.flush()
    journal, tx.journal = tx.journal, None
    await follow_posts(scope)
    entry = await audit.get(tx, scope.event.id, continues) if continues else None
    if entry is None and not scope.logged:
        return
    if entry and entry != await audit.last_undoable(tx, scope.event.id):
        # Another action came in between. This one ends later, so it is the first to be undone.
        await AUDIT.remove(tx, entry)
        entry.id, entry.at = 0, scope.now
    entry = entry or AuditRow(event_id=scope.event.id, at=scope.now, user_id=scope.user_id, text="")
    entry.text = sentences(entry.text, *scope.logged)
    if journal is not None:
        entry.record(journal)
    await (AUDIT.save if entry.id else AUDIT.add)(tx, entry)
    scope.audit_id = entry.id
