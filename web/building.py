"""Making one answer from the database. It runs in a worker, so that no page keeps another waiting."""

import asyncio
import gzip
import hashlib
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from engine.languages import ENGLISH, speaking
from league.views.public.visit import Visit
from league.views.public.visitors import visiting
from web import feeds, paths, rendering


class Built(NamedTuple):
    content_type: str
    gzipped: bytes
    etag: str


async def _content(visit: Visit, path: str) -> tuple[str, bytes]:
    if feed := paths.FEED.fullmatch(path):
        entrant = int(feed["id"]) if feed["id"] else None
        return "text/calendar", await feeds.calendar(visit, entrant, is_team=feed["list"] == "teams")
    if path.endswith(".json"):
        page = await paths.page_at(visit, path.removesuffix(".json"))
        return "application/json", rendering.as_json(visit, page)
    return "text/html", await rendering.as_html(visit, path)


def warm_up() -> None:
    """So that the first visitor does not wait for a worker to start, import all this and compile the templates."""
    rendering.warm_up()


def build(database: Path, address: str, path: str, now: datetime) -> Built:
    """Raises `NotFound`."""

    async def read() -> tuple[str, bytes]:
        async with visiting(database, address, now) as visit:
            # Programs read the JSON, so it is the same in every language.
            with speaking(ENGLISH if path.endswith(".json") else visit.event.language):
                return await _content(visit, path)

    content_type, body = asyncio.run(read())
    return Built(content_type, gzip.compress(body, 5, mtime=0), hashlib.sha256(body).hexdigest()[:24])
