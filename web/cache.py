"""Pages as they were last built. However many people watch one, it is built once for each change."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from weakref import WeakValueDictionary

from league.views.public.visitors import NotFound, revision_at
from league.workers.pool import Worker
from web.building import Built, build

TRUSTED = 0.2
"""Seconds for which the database is not asked again whether an event has changed, or is still public."""
_GRACE = 2.0
"""Seconds for which a page is still served after it was last right, while the next is being built."""
_OLDEST = 60.0
"""Time alone changes some pages."""
_MOST_BYTES, _BYTES_EACH, _MOST_ADDRESSES = 64 * 2**20, 1000, 10_000

Key = tuple[str, str]


@dataclass
class _Copy:
    built: Built | None
    """None if there is no such page."""
    revision: int
    built_at: float
    right_at: float

    @property
    def size(self) -> int:
        return _BYTES_EACH + (len(self.built.gzipped) if self.built else 0)


class PageCache:
    def __init__(self, database: Path, clock: Callable[[], datetime], worker: Worker) -> None:
        self._database, self._clock, self._worker = database, clock, worker
        self._revisions: dict[str, tuple[int, float]] = {}
        self._copies: OrderedDict[Key, _Copy] = OrderedDict()
        self._bytes = 0
        self._building: dict[Key, asyncio.Task[_Copy]] = {}
        self._lanes: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def page(self, address: str, path: str) -> Built:
        """Raises `NotFound`."""
        key, revision, now = (address, path), await self._revision(address), time.monotonic()
        copy = self._copies.get(key)
        if copy and copy.revision == revision and now - copy.built_at < _OLDEST:
            copy.right_at = now
            self._copies.move_to_end(key)
        elif not (copy and key in self._building and now - copy.right_at < _GRACE):
            if key not in self._building:
                self._building[key] = asyncio.create_task(self._build(key))
            # A visitor who leaves must not take the build away from the others.
            copy = await asyncio.shield(self._building[key])
        if copy.built is None:
            raise NotFound
        return copy.built

    async def _revision(self, address: str) -> int:
        known, now = self._revisions.get(address), time.monotonic()
        if known is None or now - known[1] >= TRUSTED:
            if len(self._revisions) >= _MOST_ADDRESSES:
                self._revisions.clear()
            known = self._revisions[address] = await revision_at(self._database, address), now
        return known[0]

    async def _build(self, key: Key) -> _Copy:
        try:
            # One event takes only one of the workers.
            async with self._lanes.setdefault(key[0], asyncio.Lock()):
                revision, began = await self._revision(key[0]), time.monotonic()
                try:
                    built = await self._worker.run(build, self._database, *key, self._clock())
                except NotFound:
                    built = None
        finally:
            del self._building[key]
        self._keep(key, copy := _Copy(built, revision, began, began))
        return copy

    def _keep(self, key: Key, copy: _Copy) -> None:
        earlier = self._copies.pop(key, None)
        self._copies[key] = copy
        self._bytes += copy.size - (earlier.size if earlier else 0)
        while self._bytes > _MOST_BYTES:
            self._bytes -= self._copies.popitem(last=False)[1].size
