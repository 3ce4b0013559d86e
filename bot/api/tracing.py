"""What happens around each of the bot's requests to Discord.

Nothing may cancel a request, except at shutdown. If one is cancelled while discord.py sleeps on a global 429,
every later request waits for ever.
"""

import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from types import SimpleNamespace

import aiohttp
from discord.http import Ratelimit

from bot.api import single_try
from bot.api.api_watch import ApiWatch
from bot.api.buckets import Target
from bot.api.lanes import place_in_line
from bot.api.rate_limit import RateLimit
from bot.client import Roundkeeper
from bot.clock import CheckedClock


class _NeverWaits(Ratelimit):
    """In place of discord.py's buckets: see `bot.api.buckets`."""

    async def acquire(self) -> None:
        pass

    async def __aexit__(self, *_: object) -> None:
        pass


def watch(bot: Roundkeeper, clock: CheckedClock, api: ApiWatch) -> None:
    """Pace every request, discord.py's own retries too, keep to `single_try`, and take the time from every answer."""
    pace, trace = RateLimit(bot.service.shards.share if bot.service.shards else 1), aiohttp.TraceConfig()

    async def before(_: object, request: SimpleNamespace, sent: aiohttp.TraceRequestStartParams) -> None:
        # Answers to interactions go without the bot's token, and do not count towards its limit.
        request.target = Target.of(sent.method, sent.url.path) if "Authorization" in sent.headers else None
        if request.target:
            await bot.buckets.take(request.target)
            async with place_in_line():
                await pace.wait()
        clock.now()
        request.began = time.monotonic()

    async def after(_: object, request: SimpleNamespace, ended: aiohttp.TraceRequestEndParams) -> None:
        headers, status = ended.response.headers, ended.response.status
        if status >= 500 or (status == 429 and "Via" not in headers):
            api.doubt()
        with suppress(ValueError, TypeError):
            clock.hear(parsedate_to_datetime(headers.get("Date", "")), request.began)
        if request.target:
            with suppress(ValueError):
                bot.buckets.hear(request.target, status, headers)

    async def failed(*_: object) -> None:
        api.doubt()

    trace.on_request_start.append(before)
    trace.on_request_exception.append(failed)
    trace.on_request_end.append(after)
    single_try.enforce(trace)
    bot.http.http_trace = trace
    bot.http.get_ratelimit = lambda key: _NeverWaits(None)  # type: ignore[method-assign]
