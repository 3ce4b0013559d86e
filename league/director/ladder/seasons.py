"""A ladder's seasons. One begins the moment that the last ends, and takes over the matches that are open."""

from datetime import UTC, datetime, timedelta

from engine.messages import say
from engine.model import Draw
from league.director.ladder import rules
from league.director.matches import match_state
from league.director.rounds import opening, stages
from league.scope import Scope
from storage import boards, entrants, ladder_matches, matches
from storage.entrants import PLACEMENTS, PlacementRow
from storage.events import GROUPS
from storage.match_rows import ROUNDS


async def begin_if_due(scope: Scope) -> None:
    event = scope.event
    due = event.request or (event.next_at <= scope.now if event.next_at else not event.stage)
    if event.status == "live" and due and (event.request or not event.wait):
        await begin_next(scope)


async def begin_next(scope: Scope) -> None:
    tx, event = scope.tx, scope.event
    planned = event.next_at if event.next_at and event.next_at <= scope.now else scope.now
    if event.stage:
        await _close(scope)
    job = await stages.layout_job(scope)
    await stages.start(scope, job, job.run())
    (group,) = await scope.groups()
    group.round, group.phase = 1, "playing"
    await GROUPS.save(tx, group)
    season = opening.new_round(scope, group.id, 1, 0, Draw(()))
    season.state = "open"
    await ROUNDS.add(tx, season)
    carried = [match for match in await matches.in_state(tx, event.id, "open") if not match.board]
    carried += [
        board for own in (await boards.of_matches(tx, (m.id for m in carried))).values() for board in own
    ]
    for match in carried:
        match.group_id = group.id
    await match_state.save(scope, *carried, posted=False)
    await place_everybody(scope)
    event.request = event.wait = ""
    end = end_after(scope, planned)
    event.next_at = end_after(scope, scope.now) if end and end <= scope.now else end


async def place_everybody(scope: Scope) -> None:
    """Those who have gone too, while they have a match in this season."""
    (group,) = await scope.groups()
    late = await ladder_matches.unplaced(scope.tx, scope.event.id, group.id)
    await PLACEMENTS.add(scope.tx, *(PlacementRow(group_id=group.id, entrant_id=each) for each in late))


def end_after(scope: Scope, start: datetime) -> datetime | None:
    """On the event's own clock, so that seasons keep their time of day."""
    days = rules.of(scope).settings.season_days
    return (start.astimezone(scope.zone) + timedelta(days=days)).astimezone(UTC) if days else None


async def _close(scope: Scope) -> None:
    (group,), stage = await scope.groups(), scope.event.stage
    group.phase = "finished"
    await GROUPS.save(scope.tx, group)
    await close_round(scope)
    await entrants.note_ending(scope.tx, scope.event.id, stage)
    scope.log(say("{stage} ended.", stage=(await scope.progress()).name))
    scope.post("finish", about=(stage, 0))


async def close_round(scope: Scope) -> None:
    """Its time is the one as of which the season's standings have the ratings."""
    for row in await matches.rounds_in(scope.tx, scope.event.id, "open"):
        row.state, row.closed_at, row.listed_days = (
            "closed",
            scope.now,
            rules.of(scope).settings.inactive_days,
        )
        await ROUNDS.save(scope.tx, row)
