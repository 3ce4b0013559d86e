"""The port, and the process that serves it beside the bot."""

import asyncio
import errno
import logging
import multiprocessing
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from engine.errors import Refusal
from engine.messages import Text
from league.workers.pool import follow_parent

log = logging.getLogger(__name__)

_WATCH_SECONDS = 1


def listen(host: str, port: int, advice: Text = "") -> socket.socket:
    """Port 0 is any that is free. `advice` is for one that is taken. Raises `Refusal`."""
    host = host.strip("[]")
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise Refusal(
            "Cannot serve the pages on port {port} of {host}: {why}. {advice}",
            port=port,
            host=host,
            why=str(error.strerror).partition(" (while")[0],
            advice=advice if error.errno == errno.EADDRINUSE else "",
        ) from None


def local_url(listener: socket.socket) -> str:
    host, port, *_ = listener.getsockname()
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _serve(database: Path, listener: socket.socket, prefix: str) -> None:
    follow_parent()
    from web.server import serve_until_stopped

    serve_until_stopped(database, listener, prefix)


@asynccontextmanager
async def in_own_process(database: Path, listener: socket.socket, prefix: str) -> AsyncIterator[None]:
    """So that no crowd of viewers can slow the bot, or bring it down."""

    async def keep_running() -> None:
        while True:
            # Not a daemon, since it has workers of its own.
            process = multiprocessing.get_context("spawn").Process(
                target=_serve, args=(database, listener, prefix)
            )
            process.start()
            try:
                while process.is_alive():
                    await asyncio.sleep(_WATCH_SECONDS)
            finally:
                process.kill()
                process.join()
            log.warning("The pages' process ended with status %s, and is started again", process.exitcode)

    with listener:
        log.info("Serving the pages at %s", local_url(listener))
        keeper = asyncio.create_task(keep_running())
        try:
            yield
        finally:
            keeper.cancel()
            with suppress(asyncio.CancelledError):
                await keeper
