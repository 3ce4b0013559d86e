"""A limit on commands for each user, far above what a person can type."""

import time
from collections import Counter

from engine.errors import Refusal

PER_MINUTE = 300


class Cooldown:
    def __init__(self) -> None:
        self._minute = 0
        self._used: Counter[int] = Counter()

    def admit(self, user_id: int) -> None:
        if (minute := int(time.monotonic() // 60)) != self._minute:
            self._minute, self._used = minute, Counter()
        self._used[user_id] += 1
        if self._used[user_id] > PER_MINUTE:
            raise Refusal(
                f"That is more than {PER_MINUTE} commands in a minute. Wait a moment, then try again."
            )
