"""How long the bot's event loop stands still, as its own process sees it."""

import asyncio
import time
from pathlib import Path

_EVERY, _WORTH_NOTING = 0.005, 0.01


async def watch(file: Path) -> None:
    with file.open("a", buffering=1) as notes:
        while True:
            before = time.perf_counter()
            await asyncio.sleep(_EVERY)
            if (gap := time.perf_counter() - before) > _WORTH_NOTING:
                print(gap, file=notes)


def noted(file: Path) -> list[float]:
    """In seconds, the earliest first. Each is an upper bound: it includes the watcher's own sleep."""
    return list(map(float, file.read_text().split())) if file.exists() else []
