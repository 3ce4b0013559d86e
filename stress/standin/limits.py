"""Discord's limits on single routes, and the headers in which it tells of them."""

import hashlib
import math
from dataclasses import dataclass
from typing import NamedTuple

from stress.clock import Clock
from stress.standin.wire import Json, made_at

_OLD = 3600


class Limit(NamedTuple):
    requests: int
    seconds: float
    whole_bot: bool = False
    """Otherwise it holds for each channel or server."""


OLD_EDIT, RENAME = "an edit of a message over an hour old", "a new name for a thread"

# Discord publishes none of these. They are the hata library's measurements of December 2025.
_MEASURED = {
    "POST /channels/*/messages": Limit(5, 5),
    OLD_EDIT: Limit(3, 6),
    # It may be for each server. This is the worse case.
    "POST /channels/*/threads": Limit(50, 300, whole_bot=True),
    "GET /guilds/*/members/*": Limit(5, 1),
}
# These are assumptions, as is the limit on every route that is not named.
_ASSUMED = {
    "PATCH /channels/*/messages/*": Limit(5, 5),
    "DELETE /channels/*/messages/*": Limit(5, 5),
    "GET /channels/*/messages": Limit(5, 5),
    "PUT /channels/*/messages/pins/*": Limit(5, 5),
    "DELETE /channels/*/messages/pins/*": Limit(5, 5),
    "PUT /channels/*/thread-members/*": Limit(10, 10),
    "PATCH /channels/*": Limit(10, 15),
    RENAME: Limit(2, 600),
}
_OTHERWISE = Limit(50, 1)
LIMITS = _MEASURED | _ASSUMED


class Verdict(NamedTuple):
    headers: dict[str, str]
    retry_after: float = 0
    """More than 0 if the request is refused."""


@dataclass
class _Window:
    ends: float
    left: int


def refusal(seconds: float, *, everywhere: bool) -> dict[str, str]:
    """The headers that only a 429 has."""
    scope = {"X-RateLimit-Scope": "global", "X-RateLimit-Global": "true"}
    return {"Retry-After": str(math.ceil(seconds))} | (scope if everywhere else {"X-RateLimit-Scope": "user"})


class Limits:
    """A window opens with its first request. It goes by the shared clock, so skipping time ends it."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._windows: dict[tuple[str, int], _Window] = {}

    def admit(self, route: str, ids: list[int], body: Json) -> Verdict:
        now, name, subject = self._clock.time(), route, ids[0] if ids else 0
        if route == "PATCH /channels/*/messages/*" and now - made_at(ids[1]) > _OLD:
            name = OLD_EDIT
        windows = [self._window(name, subject, now)]
        if route == "PATCH /channels/*" and "name" in body:
            # A limit within a limit: no header tells of it before it is hit.
            windows.append(self._window(RENAME, subject, now))
        wait = max((each.ends - now for each in windows if not each.left), default=0)
        for each in () if wait else windows:
            each.left -= 1
        headers = {
            "X-RateLimit-Limit": str(LIMITS.get(name, _OTHERWISE).requests),
            "X-RateLimit-Remaining": str(windows[0].left),
            "X-RateLimit-Reset": f"{windows[0].ends:.3f}",
            "X-RateLimit-Reset-After": str(_in_milliseconds(windows[0].ends - now)),
            "X-RateLimit-Bucket": hashlib.sha256(name.encode()).hexdigest()[:32],
        }
        return Verdict(headers, _in_milliseconds(wait))

    def next_opening(self, within: float) -> float:
        """Seconds until the first window that is used up ends, or 0 if none does so soon."""
        now = self._clock.time()
        waits = (each.ends - now for each in self._windows.values() if not each.left)
        return min((wait for wait in waits if 0 < wait <= within), default=0)

    def _window(self, name: str, subject: int, now: float) -> _Window:
        limit = LIMITS.get(name, _OTHERWISE)
        key = name, 0 if limit.whole_bot else subject
        if key not in self._windows or self._windows[key].ends <= now:
            self._windows[key] = _Window(now + limit.seconds, limit.requests)
        return self._windows[key]


def _in_milliseconds(seconds: float) -> float:
    return math.ceil(seconds * 1000) / 1000
