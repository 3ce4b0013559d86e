"""Which page a path means. The paths follow an event's address, and are public."""

import re

from league.views.public.outline import PublicGroup
from league.views.public.visit import Visit
from league.views.public.visitors import NotFound
from web.documents import bracket, event, matches, people, standings
from web.documents.page import Page

_N = "[1-9][0-9]{0,14}"
_IN_GROUP = f"(?:stage/(?P<stage>{_N})/group/(?P<group>{_N})/)?"
_PAGE = re.compile(
    rf"(?P<front>)|(?:{_IN_GROUP}(?P<of_group>standings|crosstable|boards|bracket|round/{_N}"
    rf"|overlay(?:/standings|/matches|/bracket)?)|(?P<of_event>ratings|stage/{_N}|(?:players|teams)(?:/{_N})?))"
    rf"(?:/page/(?P<page>{_N}))?"
)
FEED = re.compile(rf"(?:(?P<list>players|teams)/(?P<id>{_N})/)?calendar\.ics")
_OF_GROUP = {
    "standings": standings.standings,
    "crosstable": standings.crosstable,
    "boards": standings.boards,
    "bracket": bracket.bracket,
}
_LISTS = {"players": people.players, "teams": people.teams, "ratings": people.ratings}


def is_known(path: str) -> bool:
    """Whether some event could have it."""
    return bool(_PAGE.fullmatch(path.removesuffix(".json")) or FEED.fullmatch(path))


def is_overlay(path: str) -> bool:
    return "overlay" in path.split("/")


def _group(visit: Visit, stage: str | None, number: str | None) -> PublicGroup | None:
    """If the path names none, the top group of the latest stage."""
    if not (stage and number):
        return visit.stages[-1].groups[0] if visit.stages else None
    found = visit.stage(int(stage))
    if found is None or int(number) > len(found.groups):
        raise NotFound
    return found.groups[int(number) - 1]


async def page_at(visit: Visit, path: str) -> Page:
    """Raises `NotFound`."""
    if not (parts := _PAGE.fullmatch(path)):
        raise NotFound
    page = await _page(visit, parts, number := int(parts["page"] or 1))
    if page.part.page != number:
        raise NotFound
    return page


async def _page(visit: Visit, parts: re.Match[str], page: int) -> Page:
    kind, _, which = (parts["of_group"] or parts["of_event"] or "").partition("/")
    if not kind:
        return await event.front(visit)
    if kind == "stage":
        return await event.stage(visit, page, int(which))
    if kind in _LISTS and which:
        return await people.one(visit, page, int(which), is_team=kind == "teams")
    if kind in _LISTS:
        return await _LISTS[kind](visit, page)
    group = _group(visit, parts["stage"], parts["group"])
    if kind == "overlay":
        return await event.overlay(visit, group, which)
    if group is None:
        raise NotFound
    if kind == "round":
        return await matches.one_round(visit, group, page, int(which))
    return await _OF_GROUP[kind](visit, group, page)
