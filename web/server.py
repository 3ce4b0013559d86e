"""The HTTP server: addresses, headers and errors."""

import asyncio
import gzip
import logging
import re
import socket
import time
import traceback
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime
from functools import lru_cache, partial
from pathlib import Path

from aiohttp import web

from engine.errors import Refusal
from league.views.public.visitors import NotFound
from league.workers.pool import Worker
from web import paths
from web.building import Built, warm_up
from web.cache import PageCache
from web.rendering import LIVE

log = logging.getLogger(__name__)

_PATIENCE = 60
_ALWAYS = {
    "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
    "Cache-Control": "private, no-cache",
    "Server": "Roundkeeper",
}
"""The address is the secret, so neither a link to the rules nor a search engine nor a proxy may pass it on."""


@lru_cache(maxsize=64)
def _log_once(fault: str, minute: int) -> None:
    """Every viewer meets it every two seconds."""
    log.error("A page could not be made. %s", fault)


def _plain(status: int, text: str, **headers: str) -> web.Response:
    return web.Response(status=status, text=f"{text}\n", headers=_ALWAYS | headers)


def _page(request: web.BaseRequest, path: str, built: Built) -> web.Response:
    headers = _ALWAYS | {"ETag": f'W/"{built.etag}"', "Vary": "Accept-Encoding"}
    if built.content_type == "text/html":
        framed = "" if paths.is_overlay(path) else "; frame-ancestors 'none'"
        headers["Content-Security-Policy"] = LIVE + framed
    else:
        headers["Access-Control-Allow-Origin"] = "*"
    if built.etag in request.headers.get("If-None-Match", ""):
        return web.Response(status=304, headers=headers)
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        body, headers["Content-Encoding"] = built.gzipped, "gzip"
    else:
        body = gzip.decompress(built.gzipped)
    return web.Response(body=body, content_type=built.content_type, charset="utf-8", headers=headers)


async def _answer(pages: PageCache, address: re.Pattern[str], request: web.BaseRequest) -> web.Response:
    if request.method not in ("GET", "HEAD"):
        return _plain(405, "The pages can only be read.", Allow="GET, HEAD")
    found = address.fullmatch(request.path)
    path = (found["path"] or found["data"] or "") if found else ""
    try:
        if not (found and paths.is_known(path)):
            raise NotFound
        built = await pages.page(found["address"], path)
    except NotFound:
        return _plain(404, "Not found")
    except Exception as error:
        _log_once(str(error) if isinstance(error, Refusal) else traceback.format_exc(), int(time.time() / 60))
        return _plain(
            503, "This page cannot be shown just now. Try again in a moment.", **{"Retry-After": "5"}
        )
    if found["slash"]:
        return _plain(308, "Moved", Location=f"../{request.path.split('/')[-2]}")
    return _page(request, path, built)


@asynccontextmanager
async def serving(pages: PageCache, listener: socket.socket, prefix: str = "") -> AsyncIterator[None]:
    """`prefix` is the path of the public address, which a proxy may or may not take off."""
    address = re.compile(
        rf"(?:{re.escape(prefix)})?/e/(?P<address>[0-9a-f]{{32}})"
        r"(?:(?P<data>\.json)|/(?P<path>[^/.].*?))?(?P<slash>/)?"
    )
    # An access log would list every address.
    server = web.Server(partial(_answer, pages, address), access_log=None)
    runner = web.ServerRunner(server, shutdown_timeout=1)
    await runner.setup()
    try:
        await web.SockSite(runner, listener, backlog=1024).start()
        yield
    finally:
        await runner.cleanup()


def _allow_many_viewers() -> None:
    """Each keeps a connection open, and the usual limit is 1,024 files."""
    with suppress(ImportError, ValueError):
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 65_536 if most == resource.RLIM_INFINITY else most
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(now, wanted), most))


def serve_until_stopped(database: Path, listener: socket.socket, prefix: str) -> None:
    async def serve() -> None:
        worker = Worker(_PATIENCE, 2)
        await worker.run(warm_up)
        async with serving(PageCache(database, partial(datetime.now, UTC), worker), listener, prefix):
            await asyncio.Event().wait()

    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    _allow_many_viewers()
    with suppress(KeyboardInterrupt):
        asyncio.run(serve())
