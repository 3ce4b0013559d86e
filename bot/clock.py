"""The time, held against Discord's after the machine's clock has jumped."""

import asyncio
import logging
import time
from collections.abc import Callable
from datetime import datetime, timedelta

log = logging.getLogger(__name__)

_TOLERANCE = 60
"""Seconds by which the machine's clock may be out, or jump, and still be believed."""


class CheckedClock:
    """The machine's time, unless Discord says otherwise.

    A clock that ran ahead for a moment would forfeit every open match, and set the next dates by that error.
    So a jump counts only once Discord has confirmed it, as it does after a suspend.
    """

    def __init__(self, machine: Callable[[], datetime]) -> None:
        self._machine = machine
        self._lead = machine().timestamp() - time.monotonic()
        self._error = 0.0
        self._jumped_at = 0.0
        self.doubted = asyncio.Event()
        """Set from a jump until Discord has been heard."""

    def now(self) -> datetime:
        shown = self._machine()
        lead = shown.timestamp() - time.monotonic()
        if abs(lead - self._lead) > _TOLERANCE:
            self._error += lead - self._lead
            self._jumped_at = time.monotonic()
            self.doubted.set()
        self._lead = lead
        return shown - timedelta(seconds=self._error)

    def hear(self, told: datetime, asked_at: float) -> None:
        """Discord's time, from the answer to a request that began at `asked_at` on the monotonic clock."""
        error = (self.now() - told).total_seconds() + self._error
        if asked_at < self._jumped_at or time.monotonic() - asked_at > _TOLERANCE / 2:
            return
        if abs(error) <= _TOLERANCE:
            self._error = 0
        elif self.doubted.is_set() or abs(error - self._error) > _TOLERANCE:
            self._error = error
            log.warning("This machine's clock is out by %+d s, so I go by Discord's. Please set it.", error)
        self.doubted.clear()
