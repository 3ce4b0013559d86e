"""discord.py repeats a request after a 500, 502 or 504. Discord may have acted on it, and a channel has no nonce."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import aiohttp

_may_have_acted: ContextVar[bool | None] = ContextVar("may have acted", default=None)


class NotRepeated(aiohttp.ClientError):
    """The request failed, and may have taken effect."""


@contextmanager
def single_try() -> Iterator[None]:
    """Around one request. It is repeated only after a 429, and otherwise raises `NotRepeated`."""
    token = _may_have_acted.set(False)
    try:
        yield
    finally:
        _may_have_acted.reset(token)


def enforce(trace: aiohttp.TraceConfig) -> None:
    async def before(*_: object) -> None:
        if _may_have_acted.get():
            raise NotRepeated
        if _may_have_acted.get() is not None:
            _may_have_acted.set(True)

    async def after(_session: object, _context: object, ended: aiohttp.TraceRequestEndParams) -> None:
        if _may_have_acted.get() and ended.response.status == 429:
            _may_have_acted.set(False)

    trace.on_request_start.insert(0, before)
    trace.on_request_end.append(after)
