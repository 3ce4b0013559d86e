"""The event's front page, a stage with its groups, and the overlay."""

from datetime import datetime

from engine.messages import Text, say
from league.views.public.outline import PublicGroup, PublicStage
from league.views.public.visit import Visit
from league.views.public.visitors import NotFound
from web.documents.bracket import bracket_of, has_bracket
from web.documents.matches import round_of
from web.documents.page import Data, Page, Part, group_of, name_of_stage, part_of, path_of, player_of
from web.documents.standings import table_of
from web.words import has_id

_LEADERS, _MATCHES, _SIGNED_UP, _DATES = 10, 12, 60, 8
_GROUPS, _IN_A_GROUP = 64, 12
_ON_A_SCREEN, _MATCHES_ON_A_SCREEN = 16, 250


def name_of_groups(stage: PublicStage) -> Text:
    return say("Leagues") if stage.groups[0].row.division else say("Groups")


async def way_into(visit: Visit, stage: PublicStage) -> str:
    """The path of the page that shows it best."""
    if stage.groups[1:]:
        return f"stage/{stage.number}"
    page = "bracket" if await has_bracket(visit, stage.groups[0]) else "standings"
    return f"{path_of(stage.groups[0])}/{page}"


async def _champions(visit: Visit, group: PublicGroup) -> list[Data | None]:
    return [player_of(visit, each) for each in await visit.champions(group)]


async def _groups(visit: Visit, stage: PublicStage, part: Part) -> list[Data]:
    return [
        group_of(group)
        | {
            "champions": await _champions(visit, group),
            "round": await visit.current_round(group) or None,
            "standings": table_of(visit, await visit.standings(group), slice(_IN_A_GROUP)),
        }
        for group in stage.groups[part.rows]
    ]


def _dates(visit: Visit) -> list[Data]:
    openings = list(visit.schedule.openings.items())[:_DATES]
    return [{"stage": stage, "round": number, "opens_at": at} for (stage, number), at in openings]


def end_of(visit: Visit) -> datetime | None:
    """Of the stage that the dates are for, where it is known."""
    schedule = visit.schedule
    known = visit.event.live and schedule.pace == "dates" and not (schedule.stalled or schedule.goes_on)
    return schedule.ends_at if known else None


async def _playing_now(visit: Visit, group: PublicGroup, most: int) -> Data | None:
    if (found := await visit.playing_now(group, most)) is None:
        return None
    view, whole = found
    data = round_of(visit, group, view) | {"whole": whole}
    of_several = len({match.round for match in view.matches}) > 1
    return data | {"name": say("Matches")} if of_several else data


async def _leading(visit: Visit) -> PublicStage | None:
    """The latest, unless the event was ended in a season that nobody played."""
    if visit.event.live or not (has_seasons(visit) and visit.stages[1:]):
        return visit.stages[-1] if visit.stages else None
    top = await visit.standings(visit.stages[-1].groups[0])
    return visit.stages[-1 if any(match.result for match in top.group.matches) else -2]


def has_seasons(visit: Visit) -> bool:
    return visit.event.seasons or not visit.event.has_rounds


async def front(visit: Visit) -> Page:
    card, latest = visit.card, await _leading(visit)
    about = card.introduction
    alone = latest.groups[0] if latest and not latest.groups[1:] else None
    entered = [p for p in visit.people.values() if not p.is_member and p.status == "active"]
    ended = visit.event.status == "finished" and latest in visit.stages[-1:]
    data = {
        "format_name": card.format,
        "description": about.description,
        "rules_link": None if has_id(about.rules_link) else about.rules_link or None,
        "rules": visit.rules,
        "cap": card.cap or None,
        "waiting": card.waiting,
        "champions": await _champions(visit, latest.groups[0]) if latest and ended else [],
        "dates": _dates(visit),
        "end": {"name": visit.schedule.end_name, "at": at} if (at := end_of(visit)) else None,
        "seasons": has_seasons(visit),
        "stages": [
            {
                "number": stage.number,
                "name": name_of_stage(visit, stage),
                "path": await way_into(visit, stage),
                "finished": stage.finished,
                "groups": len(stage.groups),
                "champions": await _champions(visit, stage.groups[0]),
            }
            for stage in visit.stages
        ],
        "signed_up": [] if latest else [player_of(visit, each.id) for each in entered[:_SIGNED_UP]],
        "groups": await _groups(visit, latest, Part(size=_GROUPS)) if latest and not alone else [],
        "standings": table_of(visit, await visit.standings(alone), slice(_LEADERS)) if alone else None,
        "round": await _playing_now(visit, alone, _MATCHES) if alone else None,
    }
    return Page("event", "", data, alone)


async def stage(visit: Visit, page: int, number: int) -> Page:
    if (found := visit.stage(number)) is None:
        raise NotFound
    part, name = part_of(len(found.groups), page, _GROUPS), name_of_stage(visit, found)
    data = {"stage": {"number": number, "name": name}, "groups": await _groups(visit, found, part)}
    return Page("stage", name, data, part=part)


async def overlay(visit: Visit, group: PublicGroup | None, shown: str) -> Page:
    """It has a page before there is anything to show, so that a stream can be set up ahead."""
    data: Data = {"shows": shown or "all", "standings": None, "round": None, "bracket": None}
    if group and shown in ("", "standings"):
        data["standings"] = table_of(visit, await visit.standings(group), slice(_ON_A_SCREEN))
    if group and shown in ("", "matches"):
        data["round"] = await _playing_now(visit, group, _MATCHES_ON_A_SCREEN)
    if group and shown == "bracket":
        data["bracket"] = await bracket_of(visit, group)
    return Page("overlay", say("Overlay"), data, group)
