"""How much of one kind of work is in hand at once, and which server's turn is next."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass


@dataclass
class _Held:
    release: Callable[[], None] | None
    gate: asyncio.Semaphore


_held: ContextVar[_Held | None] = ContextVar("lane", default=None)


class Lanes:
    """Servers take turns, so one with many channels waits for itself and holds up no other."""

    def __init__(self, size: int, places: int) -> None:
        """`places` is how many of its requests may stand in line for the global limit: its share in a rush."""
        self._free = size
        self._gate = asyncio.Semaphore(places)
        self._waiting: dict[int, deque[asyncio.Future[None]]] = {}

    @asynccontextmanager
    async def one_for(self, guild_id: int) -> AsyncIterator[None]:
        await self._take(guild_id)
        token = _held.set(_Held(self._pass_on, self._gate))
        try:
            yield
        finally:
            step_aside()
            _held.reset(token)

    async def _take(self, guild_id: int) -> None:
        if self._free:
            self._free -= 1
            return
        turn = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(guild_id, deque()).append(turn)
        try:
            await turn
        except asyncio.CancelledError:
            if not turn.cancelled():
                self._pass_on()
            raise

    def _pass_on(self) -> None:
        while self._waiting:
            guild_id = next(iter(self._waiting))
            line = self._waiting.pop(guild_id)
            turn = line.popleft()
            if line:
                self._waiting[guild_id] = line
            if not turn.done():
                turn.set_result(None)
                return
        self._free += 1


def step_aside() -> None:
    """Give up this task's lane, if it has one, because it is about to wait for something that only it needs."""
    if (held := _held.get()) and held.release:
        release, held.release = held.release, None
        release()


def place_in_line() -> AbstractAsyncContextManager[object]:
    """Work outside the lanes has a user waiting for it, and goes straight to the line."""
    return held.gate if (held := _held.get()) else nullcontext()
