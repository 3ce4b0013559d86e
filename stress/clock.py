"""One clock for the stand-in and the bot's process, shared through a file."""

import asyncio
import mmap
import struct
import time
from datetime import UTC, datetime
from pathlib import Path

_AHEAD = struct.Struct("dd")
"""The time that was skipped, and the error of the bot's machine."""


class Clock:
    """Real time, plus the time that was skipped. The bot's machine can also be wrong."""

    def __init__(self) -> None:
        self._skipped = self._error = 0.0
        self._files: set[Path] = set()

    def time(self) -> float:
        """The true time, which is Discord's."""
        return time.time() + self._skipped

    def skip(self, seconds: float) -> None:
        """Let time pass for everybody."""
        self._skipped += max(seconds, 0)
        self._publish()

    def set_error(self, seconds: float) -> None:
        """Put the bot's machine ahead of the true time, or behind it."""
        self._error = seconds
        self._publish()

    def share(self, file: Path) -> None:
        file.touch()
        self._files.add(file)
        self._publish()

    def _publish(self) -> None:
        for file in self._files:
            with file.open("r+b") as shared:
                shared.write(_AHEAD.pack(self._skipped, self._error))


class SharedClock:
    """The bot's end of a `Clock`."""

    def __init__(self, file: Path) -> None:
        with file.open("rb") as shared:
            self._memory = mmap.mmap(shared.fileno(), _AHEAD.size, access=mmap.ACCESS_READ)

    def now(self) -> datetime:
        return datetime.fromtimestamp(time.time() + sum(_AHEAD.unpack(self._memory[:])), UTC)

    def monotonic(self) -> float:
        skipped: float = _AHEAD.unpack(self._memory[:])[0]
        return time.monotonic() + skipped

    async def sleep(self, seconds: float) -> None:
        """Time that is skipped counts."""
        end = self.monotonic() + seconds
        while (left := end - self.monotonic()) > 0:
            await asyncio.sleep(min(left, 0.02))
