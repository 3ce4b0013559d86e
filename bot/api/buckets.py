"""Discord's limit on each route, as its headers tell it.

discord.py keeps these too, in a way that an outbox cannot use. It holds back the answer to the request that
empties a bucket until the bucket is full again. Told to wait 30 s at most, it refuses every request to a
bucket that resets later than that, however many are left.
"""

import re
from asyncio import sleep
from collections.abc import Mapping
from dataclasses import dataclass
from time import monotonic
from typing import NamedTuple

import discord

from bot.api.lanes import step_aside

LONGEST_WAIT = 30
"""Seconds. A longer one raises `RateLimited`, so that the post waits in the database."""

SEND = "POST /channels/*/messages"
EDIT = "PATCH /channels/*/messages/*"
OPEN_THREAD = "POST /channels/*/threads"
LOOK_UP = "GET /guilds/*/members/*"
_EVERY_ROUTE = ""
_ID = re.compile(r"(?<=/)[0-9]+")


class Target(NamedTuple):
    route: str
    subject: int = 0
    """The channel or server for which the limit holds. It is 0 for the whole bot."""

    @classmethod
    def of(cls, method: str, path: str) -> "Target":
        path = re.sub(r"^/api/v[0-9]+", "", path)
        first = _ID.search(path)
        return cls(f"{method} {_ID.sub('*', path)}", int(first[0]) if first else 0)


@dataclass
class _Bucket:
    left: int
    resets_at: float


class Buckets:
    def __init__(self) -> None:
        self._known: dict[Target, _Bucket] = {}
        self._tidy_at = 256

    @property
    def all_refused(self) -> bool:
        """Discord has said that it takes no request at all for now."""
        return self._wait_for(Target(_EVERY_ROUTE)) > 0

    async def room(self, target: Target) -> None:
        """Wait until a request would be taken. Raises `RateLimited`."""
        while wait := max(map(self._wait_for, (target, Target(target.route), Target(_EVERY_ROUTE)))):
            if wait > LONGEST_WAIT:
                raise discord.RateLimited(wait)
            if not self.all_refused:
                step_aside()
            await sleep(wait)

    async def take(self, target: Target) -> None:
        await self.room(target)
        if bucket := self._known.get(target):
            bucket.left -= 1

    def hear(self, target: Target, status: int, headers: Mapping[str, str]) -> None:
        """Raises `ValueError` for a header that is not a number."""
        now = monotonic()
        if left := headers.get("X-RateLimit-Remaining"):
            bucket = _Bucket(int(left), now + float(headers.get("X-RateLimit-Reset-After", 0)))
            if (known := self._known.get(target)) and known.resets_at > now:
                # Requests that are still on their way are not in Discord's count.
                bucket.left = min(bucket.left, known.left)
            self._known[target] = bucket
        if status == 429:
            self._refused(target, headers, _Bucket(0, now + float(headers.get("Retry-After", 0))))
        if len(self._known) > self._tidy_at:
            self._known = {key: each for key, each in self._known.items() if each.resets_at > now}
            self._tidy_at = 256 + 2 * len(self._known)

    def _refused(self, target: Target, headers: Mapping[str, str], spent: _Bucket) -> None:
        # Without Via it is from Cloudflare, which has banned the address for a while.
        if "X-RateLimit-Global" in headers or "Via" not in headers:
            self._known[Target(_EVERY_ROUTE)] = spent
            return
        step_aside()
        if target.route == OPEN_THREAD:
            # Other channels have used the limit up, so it is the whole bot's. Each would be refused in turn.
            self._known[Target(target.route)] = spent

    def _wait_for(self, target: Target) -> float:
        bucket = self._known.get(target)
        return max(bucket.resets_at - monotonic(), 0) if bucket and bucket.left <= 0 else 0
