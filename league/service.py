"""What the use cases run on, and the transaction that each of them opens."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable
from contextlib import asynccontextmanager, nullcontext, suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from random import Random, SystemRandom
from typing import Any, Concatenate, Generic, Literal, NamedTuple, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from engine.errors import Refusal
from engine.messages import sentences
from league import publishing
from league.access.actors import Actor, Member, System
from league.access.visibility import is_in_sight
from league.outbox.following import follow_posts
from league.ratings import following as ratings
from league.ratings.telling import tell_players
from league.rooms import following as rooms
from league.scope import Scope
from league.workers import transactions
from league.workers.pool import Worker, Workers
from storage import audit, events
from storage.audit import AUDIT, AuditRow
from storage.database import Database
from storage.file.shards import Shards
from storage.transaction import OverBudget, Tx

P = ParamSpec("P")
T = TypeVar("T")
V = TypeVar("V")
Step = Callable[[Scope], Awaitable[T]]

LARGE_FIELD, LARGE_HISTORY = 300, 1500
"""With more entrants or matches than this, an event is worked on in other processes."""
_FEW_ROWS = 500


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
        self.failed: dict[tuple[Literal["event", "ratings"], int], datetime] = {}
        """When an event last failed to advance, or a rating list to be replayed: it rests before the next try."""
        self._lanes: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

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
        return self.lane("rounds", event_id)

    def lane(self, *key: Hashable) -> asyncio.Lock:
        """Held so that one event or server takes only one of the few workers or connections that all share."""
        return self._lanes.setdefault(key, asyncio.Lock())


async def is_large(tx: Tx, event_id: int) -> bool:
    return await events.is_large(tx, event_id, LARGE_FIELD, LARGE_HISTORY)


class _Rehearsed(Exception):
    pass


class Request(NamedTuple):
    """Who is asking, and about which event. What it is given to run, and the answer, have to pickle."""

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
        """For a large event it is run in a worker, unless it needs few rows, as that of a form does."""
        step = bound(view, *arguments, **options)
        async with self.reading() as scope:
            if not await is_large(scope.tx, self.event_id):
                return await step(scope)
        with suppress(OverBudget):
            async with self.service.lane("read", self.event_id), self.reading() as scope:
                scope.tx.budget = _FEW_ROWS
                return await step(scope)
        return await self.read_in(self.service.workers.reading, step)

    async def show(
        self,
        screen: Callable[[V], T],
        view: Callable[Concatenate[Scope, P], Awaitable[V]],
        *arguments: P.args,
        **options: P.kwargs,
    ) -> T:
        """For a view that can be large itself: only what `screen` makes of it leaves the worker."""
        return await self.read(shown, screen, bound(view, *arguments, **options))

    async def read_in(self, worker: Worker, view: Step[T]) -> T:
        """For an actor who has been let in already."""
        service, actor, event_id = self
        # An event's posts do not queue behind its players.
        async with service.lane(worker, event_id, isinstance(actor, Member)):
            return await transactions.read(
                service.database, worker, service.now(), _view, actor, event_id, view
            )

    async def draw(self, heavy: bool, job: Callable[..., T], *arguments: object) -> T:
        worker = self.service.workers.draws(heavy)
        async with self.service.lane(worker, self.actor.guild_id):
            return await worker.run(job, *arguments)

    @asynccontextmanager
    async def write(self) -> AsyncIterator[Scope]:
        """For a change of a few rows that cannot be undone, such as the record of a delivery."""
        assert isinstance(self.actor, Member | System), "the public only reads"
        async with self.service.database.write() as tx:
            scope = await self._enter(tx)
            yield scope
            await conclude(scope)

    async def change(
        self,
        step: Callable[..., Awaitable[T]],
        *arguments: object,
        staff: bool = False,
        continues: int | None = None,
        large: bool = False,
    ) -> "Changed[T]":
        """Commit what `step` does to the scope: the state, the audit row and the posts together.

        What `staff` does can be undone. `continues` is the audit row of an action that this carries on.
        `large` is for a step that would make a small event large.
        """
        service, actor, event_id = self
        assert isinstance(actor, Member | System), "the public only reads"
        changed: Changed[T] | None = None
        async with service.database.write() as tx:
            scope = await self._enter(tx)
            if not (large or await is_large(tx, event_id)):
                changed = await _apply(scope, staff, continues, step, *arguments)
        if changed is None:
            async with service.lane("write", event_id):
                work = (actor, event_id, staff, continues, step, *arguments)
                changed = await transactions.write(
                    service.database, service.workers.writing, service.now, _change, *work
                )
        service.stirred |= isinstance(actor, Member) and changed.stirs
        return changed

    async def rehearse(self, step: Step[T], *, staff: bool = True, large: bool = False) -> T:
        """What an action would answer, found by doing it and rolling back."""
        try:
            await self.change(_roll_back, step, staff=staff, large=large)
        except _Rehearsed as rehearsed:
            answer: T = rehearsed.args[0]
        return answer

    async def _enter(self, tx: Tx) -> Scope:
        scope = await _scope(tx, self.service.now(), self.actor, self.event_id)
        if not await is_in_sight(tx, scope.event, self.actor):
            raise Refusal("That event is in a channel that you cannot see. Ask its staff for access.")
        return scope


@dataclass(frozen=True)
class Changed(Generic[T]):
    answer: T
    audit_id: int | None
    stirs: bool
    """The event is now due, or a replay of its ratings is."""


def bound(
    step: Callable[Concatenate[Scope, P], Awaitable[T]], *arguments: P.args, **options: P.kwargs
) -> Step[T]:
    """With all but its scope. Unlike a lambda, this pickles."""
    return partial(_call, step, arguments, options)


async def _call(step: Callable[..., Awaitable[T]], arguments: Any, options: Any, scope: Scope) -> T:
    return await step(scope, *arguments, **options)


async def shown(scope: Scope, screen: Callable[[V], T], view: Step[V]) -> T:
    return screen(await view(scope))


async def _roll_back(scope: Scope, step: Step[T]) -> None:
    raise _Rehearsed(await step(scope))


async def _scope(tx: Tx, now: datetime, actor: Actor, event_id: int) -> Scope:
    if (event := await events.get(tx, actor.guild_id, event_id)) is None:
        raise Refusal("That event is not in this server. Use /help to see the events here.")
    return Scope(tx, event, actor, now)


async def _view(tx: Tx, now: datetime, actor: Actor, event_id: int, view: Step[T]) -> T:
    return await view(await _scope(tx, now, actor, event_id))


async def _change(tx: Tx, now: datetime, actor: Actor, event_id: int, *work: Any) -> Changed[Any]:
    return await _apply(await _scope(tx, now, actor, event_id), *work)


async def _apply(
    scope: Scope, staff: bool, continues: int | None, step: Callable[..., Awaitable[T]], *arguments: object
) -> Changed[T]:
    if staff and isinstance(scope.actor, Member):
        scope.require_staff()
        scope.tx.journal = []
    answer = await step(scope, *arguments)
    await conclude(scope, continues)
    return Changed(answer, scope.audit_id, scope.event.wake_at == scope.now or scope.left_to_replay)


async def conclude(scope: Scope, continues: int | None = None) -> None:
    tx = scope.tx
    await ratings.follow(scope)
    await tell_players(scope)
    await scope.flush()
    journal, tx.journal = tx.journal, None
    await rooms.follow(scope)
    await follow_posts(scope)
    await publishing.follow(scope)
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
    if journal is not None:
        await audit.drop_old_journals(tx, scope.event.id)
