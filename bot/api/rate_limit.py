"""The pace of the bot's requests to Discord."""

import asyncio
import time

_PER_SECOND, _BURST = 47, 2


class RateLimit:
    """Keeps requests under Discord's 50 a second.

    discord.py waits only once it has been refused, and 10,000 refusals in ten minutes ban the address.
    """

    def __init__(self, share: float = 1) -> None:
        """The limit is the whole bot's, so a process with some of its shards takes that `share` of it."""
        self._gap = 1 / (_PER_SECOND * share)
        self._next = 0.0
        self._queue = asyncio.Lock()

    async def wait(self) -> None:
        async with self._queue:
            await asyncio.sleep(self._next - time.monotonic())
            self._next = max(self._next, time.monotonic() - _BURST / _PER_SECOND) + self._gap
