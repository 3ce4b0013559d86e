"""What all pages have in common."""

from typing import Any, NamedTuple

from engine.messages import Text, say, sentences, shown_name
from league.views.dates import STALLED
from league.views.paging import page_count
from league.views.public.outline import PublicGroup, PublicStage
from league.views.public.visit import Visit
from league.views.public.visitors import NotFound

VERSION = 1
"""Keys can be added within a version. None is removed, and none changes its meaning."""
ROWS = 250
_GONE = {"left": "out", "dropped": "out", "replaced": "out", "disqualified": "disqualified"}

Data = dict[str, Any]


class Part(NamedTuple):
    """One page of a long list."""

    page: int = 1
    pages: int = 1
    size: int = ROWS

    @property
    def rows(self) -> slice:
        return slice((self.page - 1) * self.size, self.page * self.size)


def part_of(rows: int, page: int, size: int = ROWS) -> Part:
    if page > (pages := page_count(rows, size)):
        raise NotFound
    return Part(page, pages, size)


class Page(NamedTuple):
    kind: str
    title: Text
    data: Data
    group: PublicGroup | None = None
    part: Part = Part()


def document(visit: Visit, page: Page) -> Data:
    event = visit.event
    return {
        "version": VERSION,
        "kind": page.kind,
        "event": {
            "name": event.name,
            "format": visit.format,
            "status": event.status,
            "teams": event.teams,
            "size": visit.card.playing if event.live else sum(not p.is_member for p in visit.people.values()),
            "now": _now(visit),
        },
        "page": page.part.page,
        "pages": page.part.pages,
        "group": page.group and group_of(page.group),
        **page.data,
    }


def _now(visit: Visit) -> Text:
    card = visit.card
    if not visit.event.live:
        return say("It is finished.") if visit.event.status == "finished" else say("It was cancelled.")
    if not visit.stages:
        return say("Sign-up is open, in Discord.") if card.joinable else say("It has not begun.")
    return sentences(_progress(visit), STALLED if visit.schedule.stalled else "")


def _progress(visit: Visit) -> Text:
    progress = visit.card.progress
    if not visit.stage(progress.stage):
        return say("The next stage has not begun.")
    if not progress.running:
        return visit.card.now
    if not visit.event.has_rounds:
        return say("Now: {where}.", where=progress.name)
    if progress.voided:
        return say("Round {n} is to be drawn again.", n=progress.round)
    return visit.card.now if progress.round else say("Round 1 has not opened yet.")


def path_of(group: PublicGroup) -> str:
    return f"stage/{group.row.stage}/group/{group.number}"


def group_of(group: PublicGroup) -> Data:
    row = group.row
    return {
        "stage": row.stage,
        "number": group.number,
        "name": row.name,
        "title": group.title,
        "division": row.division or None,
        "path": path_of(group),
    }


def player_of(visit: Visit, entrant: int | None) -> Data | None:
    """A player or a team. None is nobody."""
    return {"id": entrant, "name": shown_name(visit.names.get(entrant, ""))} if entrant else None


def gone_of(visit: Visit, entrant: int) -> str | None:
    person = visit.people.get(entrant)
    return _GONE.get(person.status) if person else None


def name_of_stage(visit: Visit, stage: PublicStage) -> Text:
    if stage.name or stage.groups[1:]:
        return stage.name or say("Groups")
    return say("Before the cut") if visit.stages[1:] else say("All rounds")
