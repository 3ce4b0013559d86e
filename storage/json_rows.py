"""Many rows as one JSON text. SQLite hands that over several times faster, and an unchanged one is not read twice."""

import json
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, TypeVar

T = TypeVar("T")

_WORTH_KEEPING = range(4_000, 1_000_000)
"""Lengths. Shorter texts would only push out the longer ones, and the longest would take too much memory."""


def reader(build: Callable[..., T]) -> Callable[[str], tuple[T, ...]]:
    """Reads JSON arrays joined by commas. Each holds a key to sort by, and then the arguments of `build`."""

    def read(text: str) -> tuple[T, ...]:
        rows: Iterable[list[Any]] = sorted(json.loads(f"[{text}]"))
        return tuple([build(*row[1:]) for row in rows])

    remembered = lru_cache(maxsize=48)(read)
    return lambda text: remembered(text) if len(text) in _WORTH_KEEPING else read(text)
