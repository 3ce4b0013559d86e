"""event.html: an event's pages, one below the other, in a file that needs nothing else."""

from collections.abc import AsyncIterator
from typing import Any

from league.views.public.visit import Visit
from league.views.whole import Whole
from pictures import printing
from web import navigation, paths
from web.documents.page import document, path_of
from web.rendering import fill

_ROOM = 12_000
"""Rows, seats and cells. They come to about 2 MB, which a phone still opens."""


async def _paths(visit: Visit) -> AsyncIterator[str]:
    """What matters most comes first, in case the file has to be cut."""
    yield ""
    for stage in visit.stages[::-1]:
        if stage.groups[1:] and stage is not visit.stages[-1]:
            yield f"stage/{stage.number}"
        for group in stage.groups:
            for kind, link in (await navigation.pages_of(visit, group)).items():
                if kind != "round":
                    yield link.path
    yield "teams" if visit.event.teams else "players"
    if visit.has_ratings:
        yield "ratings"
    for group in (group for stage in visit.stages[::-1] for group in stage.groups):
        for number in range(1, await visit.last_round(group) + 1):
            yield f"{path_of(group)}/round/{number}"


def _weight(value: Any) -> int:
    if isinstance(value, dict):
        return ("id" in value) + sum(map(_weight, value.values()))
    return sum(map(_weight, value)) if isinstance(value, list) else 0


def _anchor(path: str) -> str:
    return path.replace("/", "-") or "top"


async def event_html(visit: Visit) -> bytes:
    sections: dict[str, dict[str, Any]] = {}
    room = _ROOM
    async for first in _paths(visit):
        path: str | None = first
        while path is not None and room > 0:
            page = await paths.page_at(visit, path)
            sections[path] = {"id": _anchor(path), "title": page.title, "doc": document(visit, page)}
            room -= _weight(page.data) + 1
            path = f"{first}/page/{page.part.page + 1}" if page.part.page < page.part.pages else None
        if path is not None:
            break

    def href(target: str) -> str | None:
        return f"#{_anchor(target)}" if target in sections else None

    front, *rest = sections.values()
    given = {"doc": front["doc"], "sections": rest, "cut_short": path is not None, "saved_at": visit.now}
    return fill("single_file.html", visit, href, is_served=False, **given)


async def export_with_page(whole: Whole, visit: Visit, *, for_upload: bool = True) -> printing.Prepared:
    return printing.prepare(whole, await event_html(visit), for_upload=for_upload)
