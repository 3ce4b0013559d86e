"""Beginning and ending a stage, and ending the event."""

from collections import defaultdict
from typing import Literal

from engine.errors import Refusal, TooFew
from engine.messages import Text, joined, listed, say, some, who
from engine.model import Layout, Progress
from engine.plan import SoFar
from league.director.entries import field, inactivity, seeding
from league.director.matches import match_state
from league.director.rounds import drawing
from league.director.rounds.jobs import LayoutJob
from league.director.teams import incomplete
from league.scope import Scope
from storage import entrants, matches
from storage.entrants import ENTRANTS, PLACEMENTS, PlacementRow
from storage.events import GROUPS, STAGES, GroupRow, StageRow

CHAMPIONS_PER_POST = 20
_MOVES_PER_POST = 30


async def layout_job(scope: Scope) -> LayoutJob:
    event, rows = scope.event, await scope.groups()
    groups = await scope.load(rows, as_of_now=True) if rows else []
    so_far = SoFar(await seeding.field(scope), event.stage, tuple(groups))
    settings, plan = await scope.as_fitted()
    return LayoutJob(plan, settings, so_far, scope.seed("stage", event.stage + 1))


async def start(scope: Scope, job: LayoutJob, layout: Layout | Refusal) -> None:
    if isinstance(layout, Refusal):
        await _drop_inactive(scope, layout.inactive if isinstance(layout, TooFew) else ())
        await drawing.put_off(scope, layout)
        return
    tx, event = scope.tx, scope.event
    if not event.stage:
        await seeding.fix(scope)
    follows, event.stage, event.settings = bool(event.stage), event.stage + 1, job.settings
    scope.reload_settings()
    await STAGES.add(
        tx, StageRow(event_id=event.id, number=event.stage, name=layout.name, rounds=layout.rounds)
    )
    groups = [
        GroupRow(
            event_id=event.id,
            stage=event.stage,
            name=g.name,
            format=g.format,
            division=g.division,
            up=g.up,
            down=g.down,
        )
        for g in layout.groups
    ]
    await GROUPS.add(tx, *groups)
    planned = list(zip(groups, layout.groups, strict=True))
    await PLACEMENTS.add(
        tx, *(PlacementRow(group_id=g.id, entrant_id=e) for g, p in planned for e in p.entrants)
    )
    for first in range(0, len(planned), 50):
        await match_state.add_fixtures(scope, [(g, p.fixtures) for g, p in planned[first : first + 50]])
    moved = await entrants.to_be_moved(tx, event.id)
    for row in moved:
        row.division = None
    await ENTRANTS.save(tx, *moved)
    await field.place_latecomers(scope, {entrant.id for entrant in job.so_far.entrants})
    scope.log(say("{stage} began.", stage=layout.name or event.name))
    _announce(scope, layout, follows)
    await _drop_inactive(scope, layout.inactive)
    await field.fill_places(scope, checked_in_only=event.checking_in)
    if scope.settings.teams and scope.has_rounds and (scope.plan.seasons or not follows):
        await incomplete.tell_who_is_left_out(scope)
    await scope.outdate("card")


def _announce(scope: Scope, layout: Layout, follows: bool) -> None:
    if scope.has_rounds and (layout.name or layout.notes or layout.groups[1:]):
        scope.post("stage", joined("\n", *layout.notes), about=(scope.event.stage, 0))
    league_of = {entrant: group.name for group in layout.groups for entrant in group.entrants}
    warning = "" if follows else scope.stage.warning(len(league_of))
    if warning and not (scope.stage.intake.takes_seeds and warning in layout.notes):
        scope.post("staff", warning)
    for direction in ("up", "down"):
        movers = [entrant for entrant, zone in layout.moves if zone == direction]
        for first in range(0, len(movers), _MOVES_PER_POST):
            batch, by_league = movers[first : first + _MOVES_PER_POST], defaultdict[Text, list[Text]](list)
            for entrant in batch:
                by_league[league_of[entrant]].append(who(entrant))
            lines = (
                say("Promoted to {league}: {who}", league=name, who=listed(names))
                if direction == "up"
                else say("Relegated to {league}: {who}", league=name, who=listed(names))
                for name, names in by_league.items()
            )
            scope.post("notice", joined("\n", *lines), batch, lasting=True)


async def _drop_inactive(scope: Scope, ids: tuple[int, ...]) -> None:
    if rows := await entrants.among(scope.tx, scope.event.id, ids):
        for row in rows:
            row.status = "left"
        await ENTRANTS.save(scope.tx, *rows)
        scope.log(say("Left out as inactive: {who}.", who=some(list(map(who, ids)))))
        text = say(
            "You forfeited your last matches, so you are left out of the new season. Use /join to come back."
        )
        scope.post("notice", text, ids)


async def finish(scope: Scope, progress: Progress, groups: list[GroupRow]) -> None:
    event, following = scope.event, scope.plan.after(progress.stage)
    for group in groups:
        group.phase, group.wait = "finished", ""
    await GROUPS.save(scope.tx, *groups)
    await entrants.note_ending(scope.tx, event.id, progress.stage)
    if following is None:
        await end_event(scope, "finished")
        return
    scope.log(say("{stage} ended.", stage=progress.name) if progress.name else say("The first stage ended."))
    if following.rest:
        start_at = scope.calendar.deadline(max(scope.now, event.next_at or scope.now))
        for _ in range(following.rest - 1):
            start_at = scope.calendar.after(start_at)
        event.next_at, event.request = start_at if scope.dated else None, ""
    await _announce_finish(scope)
    if idle := await inactivity.among(scope, groups):
        scope.post("notice", inactivity.WARNING, idle)


async def end_event(scope: Scope, status: Literal["finished", "cancelled"]) -> Text:
    event = scope.event
    await drawing.discard(scope, await matches.rounds_in(scope.tx, event.id, "draft"))
    event.status = status
    event.next_at = None
    event.wake_at = None
    event.request = event.hitch = ""
    event.checking_in = False
    text = say("{event} is finished.", event=event.name)
    if status == "finished" and event.stage:
        await _announce_finish(scope)
    else:
        text = text if status == "finished" else say("{event} is cancelled.", event=event.name)
        scope.post("notice", text, lasting=True)
        await scope.outdate("card")
    return scope.log(text)


async def _announce_finish(scope: Scope) -> None:
    for part in range(-(-len(await scope.groups()) // CHAMPIONS_PER_POST)):
        scope.post("finish", about=(scope.event.stage, part))
    await scope.outdate("card")
