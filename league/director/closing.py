"""Closing rounds, stages and events."""

from collections import defaultdict
from datetime import timedelta
from typing import Literal

from engine.model import Result
from engine.text import count
from league.actions import results
from league.director import matches as match_rows
from league.scope import Scope
from storage import entrants, matches, posts
from storage.entrants import MEMBERS
from storage.events import STAGES, GroupRow, StageRow
from storage.matches import ROUNDS, MatchRow

CHAMPIONS_PER_POST = 20
_LATE = timedelta(hours=1)


def verdict(scope: Scope, group: GroupRow, match: MatchRow, gone: set[int], *, forced: bool) -> Result | None:
    """What closing the round makes of an open match, or None if it has to wait."""
    if match.disputed_by or (match.extended and match.deadline and match.deadline > scope.now):
        return None
    if match.reports:
        claim = match.reports[0].result
        answerable = not claim.played and match.confirm_at and match.confirm_at > scope.now
        return None if answerable and not forced else claim
    return match_rows.walkover(match, gone) or scope.rules(group).unreported(
        match.match, scope.settings.unreported
    )


async def close_rounds(scope: Scope, groups: list[GroupRow], up_to: int) -> list[MatchRow]:
    """Settle what can be settled in open rounds up to a number. Returns the matches that still wait."""
    rounds = [row for row in await matches.rounds_in(scope.tx, scope.event.id, "open") if row.number <= up_to]
    if not rounds:
        return []
    by_id, gone = {group.id: group for group in groups}, await entrants.inactive(scope.tx, scope.event.id)
    settled: list[MatchRow] = []
    waiting: dict[tuple[int, int], list[MatchRow]] = defaultdict(list)
    for match in await matches.in_state(scope.tx, scope.event.id, "open"):
        if match.round > up_to:
            continue
        result = verdict(scope, by_id[match.group_id], match, gone, forced=bool(scope.event.forced))
        if result is None:
            waiting[match.group_id, match.round].append(match)
        elif match.reports:
            await results.confirmed(scope, match, result)
        else:
            match_rows.settle(scope, match, result)
            settled.append(match)
    await match_rows.save(scope, *settled)
    closed = [row for row in rounds if (row.group_id, row.number) not in waiting]
    for row in closed:
        row.state, row.closed_at = "closed", scope.now
    await ROUNDS.save(scope.tx, *closed)
    await posts.outdate_rounds(scope.tx, scope.event.id, [row.id for row in closed])
    for number in sorted({row.number for row in closed}):
        scope.log(f"Round {number} closed.")
    if settled:
        unreported = count(len(settled), "unreported match", "unreported matches")
        scope.log(f"The policy settled {unreported}.")
        if not scope.event.held and any(m.deadline and scope.now - m.deadline > _LATE for m in settled):
            text = f"I was offline at the deadline, and have now settled {unreported} by the policy."
            scope.post("staff", text=f"{text} If any was played, correct it with /result set.")
    return [match for each in waiting.values() for match in each]


async def finish_stage(scope: Scope, stage: StageRow, groups: list[GroupRow]) -> None:
    event = scope.event
    stage.finished = True
    await STAGES.save(scope.tx, stage)
    withdrawn = await entrants.inactive_members(scope.tx, event.id, stage.number)
    people = await entrants.among(scope.tx, event.id, (member.entrant_id for member in withdrawn))
    status = {row.id: row.status for row in people}
    for member in withdrawn:
        member.ended_as = status[member.entrant_id]
    await MEMBERS.save(scope.tx, *withdrawn)
    rest = scope.format.rest_after(stage.number)
    if rest is None:
        await end_event(scope, "finished", groups)
        return
    scope.log(f"{stage.name or 'The first stage'} ended.")
    if rest:
        opening = None
        if scope.dated:
            opening = scope.calendar.deadline(max(scope.now, event.next_at or scope.now))
            for _ in range(rest - 1):
                opening = scope.calendar.after(opening)
        event.next_at, event.forced = opening, ""
    _announce_finish(scope, groups)
    await scope.outdate("card")


async def end_event(scope: Scope, status: Literal["finished", "cancelled"], groups: list[GroupRow]) -> None:
    event = scope.event
    event.status, event.next_at, event.wake_at, event.timer_at = status, None, None, None
    event.forced, event.checking_in, event.held = "", False, ""
    scope.log(f"{event.name} is {status}.")
    if status == "finished" and groups:
        _announce_finish(scope, groups)
    else:
        scope.post("notice", text=f"{event.name} is {status}.")
    await scope.outdate("card")


def _announce_finish(scope: Scope, groups: list[GroupRow]) -> None:
    for part in range(-(-len(groups) // CHAMPIONS_PER_POST)):
        scope.post("finish", scope.event.stage, part=part)
