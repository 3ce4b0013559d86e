"""What happens next in an event. The scheduler and `/round next` both come through `advance`.

A draw is worked out between two transactions. It is committed only if the second one asks for the very
same job, so a drop or a correction that lands meanwhile leads to a new draw.
"""

from datetime import datetime, timedelta
from typing import Any

from engine.errors import TooFew
from engine.text import count, who
from league.actions import results
from league.director import check_in, closing, opening, reminders
from league.director import matches as match_rows
from league.director.jobs import DrawJob, LayoutJob
from league.scope import Actor, Scope
from league.service import Service
from league.wording import outcome, players, some, when
from storage import matches
from storage.events import GroupRow, StageRow
from storage.matches import MatchRow

Job = LayoutJob | DrawJob

_ATTEMPTS = 6
_PREVIEW_LEAD = timedelta(days=1)


async def advance(service: Service, actor: Actor, event_id: int, continues: int | None = None) -> list[str]:
    """Do all that is due, and say what was done. The caller holds the event's turn."""
    done: list[str] = []
    job: Job | None = None
    answer: Any = None
    for _ in range(_ATTEMPTS):
        async with (
            service.step(actor, begins=job is None),
            service.write(actor, event_id, staff=True, continues=continues) as scope,
        ):
            await _serve_matches(scope)
            while wanted := await _next_job(scope):
                if isinstance(wanted, DrawJob) and not wanted.drawn:
                    await opening.store_round(scope, wanted, [])
                elif wanted != job:
                    break
                elif isinstance(wanted, DrawJob):
                    await opening.store_round(scope, wanted, answer)
                else:
                    await opening.start_stage(scope, answer)
                job = None
            await _set_alarm(scope, working=wanted is not None)
        done += scope.logged
        if (job := wanted) is None:
            break
        worker = service.workers.draws(job.heavy)
        answer = await (worker.run(job.draw) if isinstance(job, DrawJob) else worker.run(job.lay_out))
    return done


async def _serve_matches(scope: Scope) -> None:
    """Confirm by silence, remind, and call time."""
    event = scope.event
    due = await matches.due(scope.tx, event.id, scope.now)
    silent = [match for match in due if match.confirm_at and match.confirm_at <= scope.now]
    if rest := [match for match in due if not (match.confirm_at and match.confirm_at <= scope.now)]:
        await reminders.remind(scope, rest)
        await match_rows.save(scope, *rest, posted=False)
    for match in silent:
        result = match.reports[0].result
        scope.log(f"Round {match.round} stands undisputed: {outcome(match.seats, result)}.")
        await results.confirmed(scope, match, result)
    if event.timer_at and event.timer_at <= scope.now:
        event.timer_at = None
        if playing := [m for m in await matches.in_state(scope.tx, event.id, "open") if not m.reports]:
            size = match_rows.matches_per_post(scope)
            for part in (playing[start : start + size] for start in range(0, len(playing), size)):
                lines = (f"#{match.number} {players(match.seats)}" for match in part)
                text = "\n".join([f"Time is up in round {event.round}. Still playing:", *lines])
                scope.post("reminder", text=text, mentions=(seat for match in part for seat in match.seats))


async def _next_job(scope: Scope) -> Job | None:
    """Take every step that needs no worker, and return the first that does."""
    event = scope.event
    if event.status != "live" or event.paused:
        return None
    if drafts := await matches.rounds_in(scope.tx, event.id, "draft"):
        if event.next_at and event.next_at <= scope.now and event.held != "draft":
            event.held = "draft"
            scope.post(
                "staff",
                text=f"Round {drafts[0].number} is due, and its draft waits for you: see /round draft.",
            )
        return None
    stage, groups = await scope.stage(), await scope.groups()
    running = stage is not None and not stage.finished
    # Staff's word first goes to a group that is behind, as after a voided round.
    redo = bool(event.forced) and any(g.round < event.round for g in await _idle(scope, groups))
    if stage and running and not scope.dated:
        await _follow_results(scope, stage, groups)
    if check_in.is_pending(scope, stage) and not redo and not any(group.paused for group in groups):
        opens = check_in.opens_at(scope)
        if event.forced or (opens and opens <= scope.now):
            await check_in.begin(scope)
    due = not redo and (bool(event.forced) or (event.next_at is not None and event.next_at <= scope.now))
    if stage is None or stage.finished:
        if due:
            return await _next_stage(scope)
        if (preview := _preview_at(scope, stage)) and preview <= scope.now and event.next_at:
            event.held = "preview"
            scope.post(
                "preview", text=f"The season starts {when(event.next_at)}. You can still move someone."
            )
        return None

    waiting = await closing.close_rounds(scope, groups, event.round if due else event.round - 1)
    idle = await _idle(scope, groups)
    behind = [group for group in idle if group.round < event.round]
    if due and len(behind) < len(idle) and event.round < stage.rounds:
        return await opening.draw_job(scope, idle, event.round + 1)
    if behind and (redo or _time_to_catch_up(scope, groups)):
        return await opening.draw_job(scope, behind, event.round)
    if due and event.round >= stage.rounds and not waiting and not any(group.paused for group in groups):
        await closing.finish_stage(scope, stage, groups)
        return await _next_job(scope)
    _note_hold(scope, waiting)
    return None


def _preview_at(scope: Scope, stage: StageRow | None) -> datetime | None:
    """When to show staff the coming season's leagues, if that is still to do."""
    event = scope.event
    wanted = scope.format.has_divisions and (stage is None or stage.finished) and event.held != "preview"
    return event.next_at - _PREVIEW_LEAD if wanted and event.next_at else None


async def _next_stage(scope: Scope) -> LayoutJob | None:
    if scope.event.stage == 0:
        if (here := await check_in.too_few(scope)) is not None:
            await opening.put_off(scope, TooFew(f"Only {count(here, 'player')} checked in."))
            return None
        await check_in.leave_out_absentees(scope)
    return await opening.layout_job(scope)


async def _idle(scope: Scope, groups: list[GroupRow]) -> list[GroupRow]:
    """Groups that could open a round. Fixtures do not depend on results, so a late one holds nobody up."""
    busy = {row.group_id for row in await matches.rounds_in(scope.tx, scope.event.id, "open")}
    return [g for g in groups if not g.paused and (g.id not in busy or scope.rules(g).has_fixtures)]


def _time_to_catch_up(scope: Scope, groups: list[GroupRow]) -> bool:
    """A drawn group that was held up joins the others' round only if a fair part of it is left."""
    event = scope.event
    if not scope.dated or event.next_at is None or all(group.round < event.round for group in groups):
        return True
    return scope.calendar.deadline(scope.now) <= event.next_at


async def _follow_results(scope: Scope, stage: StageRow, groups: list[GroupRow]) -> None:
    event = scope.event
    if not event.round or event.forced or any(group.paused for group in groups):
        return
    if await matches.any_awaited(scope.tx, event.id):
        # An undo or a returning player can open a match again during the review.
        event.held = "" if event.held == "complete" else event.held
        event.next_at = event.next_at if event.checking_in else None
        return
    if event.next_at:
        return
    following = f"Round {event.round + 1} opens"
    if event.round >= stage.rounds:
        goes_on = scope.format.rest_after(stage.number) == 0
        following = "The next stage opens" if goes_on else "The standings become final"
    complete = f"All results of round {event.round} are in." if stage.rounds > 1 else "All results are in."
    if scope.settings.pace == "results":
        event.next_at = scope.now + timedelta(minutes=scope.settings.review_minutes)
        if event.next_at > scope.now and not check_in.is_pending(scope, stage):
            scope.post(
                "notice",
                text=f"{complete} {following} {when(event.next_at, 'R')}.",
            )
    elif event.held != "complete":
        event.held = "complete"
        scope.post("staff", text=f"{complete} {following} when you use /round next.")


def _note_hold(scope: Scope, waiting: list[MatchRow]) -> None:
    event = scope.event
    if not waiting:
        event.held = event.held if event.held == "complete" else ""
        return
    key = f"round {max(match.round for match in waiting)}"
    if event.held != key:
        event.held = key
        names = some([" vs ".join(map(who, match.seats[:2])) for match in waiting], 8)
        text = f"{key.capitalize()} cannot close yet: it waits for {names}. See /event panel."
        scope.log(text)
        scope.post("staff", text=text)


async def _set_alarm(scope: Scope, *, working: bool) -> None:
    event, stage = scope.event, await scope.stage()
    moments = [event.next_at, event.timer_at, _preview_at(scope, stage)]
    if check_in.is_pending(scope, stage):
        moments.append(check_in.opens_at(scope))
    coming = [moment for moment in moments if moment and moment > scope.now and event.status == "live"]
    event.wake_at = scope.now if working else min(coming, default=None)
