"""A limit on commands for each user, far above what a person can type."""

import time
from collections import Counter

from engine.errors import Refusal
from engine.messages import say

PER_MINUTE = 300
_TOO_FAST = say("That is more than {n} commands in a minute. Wait a moment, then try again.", n=PER_MINUTE)


class Cooldown:
    def __init__(self) -> None:
        self._minute = 0
        self._used: Counter[int] = Counter()

    def admit(self, user_id: int) -> None:
        if (minute := int(time.monotonic() // 60)) != self._minute:
            self._minute, self._used = minute, Counter()
        self._used[user_id] += 1
        if self._used[user_id] > PER_MINUTE:
            raise Refusal(_TOO_FAST)
