"""The links around a page: its tabs, and the stages, groups and rounds beside it."""

from typing import NamedTuple

from engine.messages import Text, say
from league.views.public.outline import PublicGroup
from league.views.public.visit import Visit
from web.documents.bracket import has_bracket
from web.documents.event import name_of_groups, way_into
from web.documents.matches import name_of_round
from web.documents.page import Page, name_of_stage, path_of
from web.documents.people import name_of_people
from web.documents.standings import has_crosstable

_BESIDE = 7


class Link(NamedTuple):
    label: Text
    path: str
    current: bool = False


class Navigation(NamedTuple):
    tabs: list[Link]
    stages: list[Link]
    rounds: list[Link]


async def pages_of(visit: Visit, group: PublicGroup) -> dict[str, Link]:
    """By their kind."""
    at = path_of(group)
    current = await visit.current_round(group) if visit.event.has_rounds else 1
    offered = {
        "bracket": (say("Bracket"), "bracket", await has_bracket(visit, group)),
        "standings": (say("Standings"), "standings", True),
        "round": (say("Rounds") if visit.event.has_rounds else say("Matches"), f"round/{current}", current),
        "crosstable": (say("Crosstable"), "crosstable", await has_crosstable(visit, group)),
        "boards": (say("Boards"), "boards", group.rules.boards),
    }
    return {kind: Link(label, f"{at}/{path}") for kind, (label, path, has) in offered.items() if has}


def _near(current: int, last: int) -> list[int]:
    """With the first and the last, so that every one is a few steps away."""
    return [n for n in range(1, last + 1) if abs(n - current) <= _BESIDE or n in (1, last)]


async def around(visit: Visit, page: Page) -> Navigation:
    number = page.group.row.stage if page.group else page.data.get("stage", {}).get("number", 0)
    stage = visit.stage(number) or (visit.stages[-1] if visit.stages else None)
    group = page.group or (stage.groups[0] if stage and not stage.groups[1:] else None)
    tabs = {"event": Link(say("Overview"), "")}
    if stage and stage.groups[1:]:
        tabs["stage"] = Link(name_of_groups(stage), f"stage/{stage.number}")
    tabs |= await pages_of(visit, group) if group else {}
    tabs |= {"teams": Link(say("Teams"), "teams")} if visit.event.teams else {}
    tabs["players"] = Link(name_of_people(visit), "players")
    tabs |= {"ratings": Link(say("Ratings"), "ratings")} if visit.has_ratings else {}
    stages, rounds = [], []
    if number and visit.stages[1:] and page.kind != "event":
        near = _near(number, visit.stages[-1].number)
        stages = [
            Link(name_of_stage(visit, each), await way_into(visit, each), each.number == number)
            for each in visit.stages
            if each.number in near
        ]
    if group and page.kind == "round" and visit.event.has_rounds:
        current = page.data["round"]["number"]
        rounds = [
            Link(name_of_round(visit, group, n), f"{path_of(group)}/round/{n}", n == current)
            for n in _near(current, await visit.last_round(group))
        ]
    return Navigation(
        [link._replace(current=kind == page.kind) for kind, link in tabs.items()], stages, rounds
    )
