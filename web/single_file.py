"""event.html: an event's pages, one below the other, in a file that needs nothing else."""

from collections import defaultdict
from collections.abc import AsyncIterator
from typing import Any

from league.views.export import Export
from league.views.public.visit import Visit
from pictures import printing
from web import navigation, paths
from web.documents.page import Page, document, path_of
from web.rendering import fill

_ROOM = 12_000
"""Names. They come to 2 or 3 MB, which a phone still opens."""
_TURNS = {"bracket": 1, "standings": 1, "boards": 2, "crosstable": 3}


async def _paths(visit: Visit) -> dict[str, int]:
    """In the file's order, each with its turn to be left out if the file has to be cut: the highest goes first."""
    found = {"": 0}
    for stage in visit.stages[::-1]:
        if stage.groups[1:] and stage is not visit.stages[-1]:
            found[f"stage/{stage.number}"] = 2
        for group in stage.groups:
            links = await navigation.pages_of(visit, group)
            found |= {link.path: _TURNS[kind] for kind, link in links.items() if kind in _TURNS}
    found["teams" if visit.event.teams else "players"] = 2
    found |= {"ratings": 2} if visit.has_ratings else {}
    for group in (group for stage in visit.stages[::-1] for group in stage.groups):
        found |= {f"{path_of(group)}/round/{n + 1}": 4 for n in range(await visit.last_round(group))}
    return found


def _weight(value: Any) -> int:
    if isinstance(value, dict):
        return ("id" in value) + sum(map(_weight, value.values()))
    return sum(map(_weight, value)) if isinstance(value, list) else 0


def _anchor(path: str) -> str:
    return path.replace("/", "-") or "top"


async def _parts(visit: Visit, first: str) -> AsyncIterator[tuple[str, Page]]:
    yield first, (page := await paths.page_at(visit, first))
    for path in (f"{first}/page/{n}" for n in range(2, page.part.pages + 1)):
        yield path, await paths.page_at(visit, path)


async def event_html(visit: Visit) -> bytes:
    turns, room = await _paths(visit), _ROOM
    sections: dict[str, list[dict[str, Any]]] = defaultdict(list)
    every_part = (
        (first, part) for first in sorted(turns, key=turns.__getitem__) async for part in _parts(visit, first)
    )
    async for first, (path, page) in every_part:
        if (room := room - _weight(page.data) - 1) < 0 and path:
            break
        sections[first].append({"id": _anchor(path), "title": page.title, "doc": document(visit, page)})

    def href(target: str) -> str | None:
        return f"#{_anchor(target)}" if target in sections else None

    front, *rest = (part for first in turns for part in sections.get(first, ()))
    given = {"doc": front["doc"], "sections": rest, "cut_short": room < 0, "saved_at": visit.now}
    return fill("single_file.html", visit, href, is_served=False, **given)


async def export_with_page(whole: Export, visit: Visit, *, for_upload: bool = True) -> printing.Prepared:
    return printing.prepare(whole, await event_html(visit), for_upload=for_upload)
