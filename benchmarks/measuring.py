"""What the benchmarks measure with, and the Markdown tables that they print."""

import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Figure:
    shown: str
    target: str
    met: bool


Figures = dict[str, Figure]


def milliseconds(seconds: float, most: int) -> Figure:
    return Figure(
        f"{seconds * 1000:.{1 if seconds > 0.001 else 2}f} ms", f"under {most} ms", seconds * 1000 < most
    )


def cpu_seconds(work: Callable[[], object], runs: int = 3) -> float:
    """The best of the runs."""
    times = []
    for _ in range(runs):
        began = time.process_time()
        work()
        times.append(time.process_time() - began)
    return min(times)


async def wall_seconds(work: Callable[[], Awaitable[object]]) -> float:
    began = time.perf_counter()
    await work()
    return time.perf_counter() - began


def percentile(times: Sequence[float], percent: int) -> float:
    """The first that comes after this share of them."""
    return sorted(times)[len(times) * percent // 100]


def megabytes(pid: int, field: str) -> float:
    """`VmRSS` is a process's memory now, and `VmHWM` its peak."""
    return int(Path(f"/proc/{pid}/status").read_text().partition(f"{field}:")[2].split()[0]) / 1024


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    print("|" + "---|" * len(cells))
