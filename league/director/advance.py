"""What happens next in an event. The scheduler and `/round next` both come through `advance`.

A draw is worked out between two transactions. It is committed only if the second one asks for the same
job, so a drop or a correction that lands meanwhile leads to a new draw. A late entry waits for the next round.
"""

from datetime import datetime, timedelta
from typing import Any, NamedTuple

from engine.errors import Refusal, TooFew
from engine.messages import Text, plural, say, sentences, when
from engine.model import Layout, Progress
from league.director import dates, pacing
from league.director.align import align
from league.director.entries import field, seeding
from league.director.ladder import running as ladder
from league.director.matches import match_state, reminders, settling, show_up
from league.director.rounds import check_in, closing, drawing, holds, opening, stages
from league.director.rounds.jobs import DrawJob, LayoutJob
from league.director.teams import incomplete
from league.director.timetable import last_overdue
from league.outbox.claims import while_same
from league.ratings.catching_up import catch_up
from league.round_names import round_called
from league.scope import Scope
from league.service import LARGE_HISTORY, Request
from league.wording import called, is_named, outcome
from league.workers.parcel import Parcel
from storage import entrants, matches
from storage.events import EVENTS, GROUPS, GroupRow
from storage.match_rows import ROUNDS

Job = LayoutJob | DrawJob

_ATTEMPTS = 6
_PREVIEW_LEAD = timedelta(days=1)


class _Wanted(NamedTuple):
    job: Parcel[Job]
    heavy: bool
    seeded_by: int | None
    """A rating list that it goes by, and that is behind."""


async def advance(request: Request, continues: int | None = None) -> list[Text]:
    """Do all that is due, and say what was done. The caller holds the event's turn."""
    done: list[Text] = []
    drawn: tuple[Parcel[Job], Parcel[Any]] | tuple[()] = ()
    fixtures = 0
    for _ in range(_ATTEMPTS):
        async with request.service.step(request.actor, begins=not drawn):
            changed = await request.change(
                _step, *drawn, staff=True, continues=continues, large=fixtures > LARGE_HISTORY
            )
        logged, wanted = changed.answer
        done, continues = done + logged, continues and (changed.audit_id or continues)
        if wanted is None:
            return done
        if wanted.seeded_by:
            await catch_up(request.service, wanted.seeded_by)
            continue
        answer, fixtures = await request.draw(wanted.heavy, _run, wanted.job)
        drawn = wanted.job, answer
    return [*done, say("The draw is not done, because what it goes by keeps changing. I keep trying.")]


def _run(job: Parcel[Job]) -> tuple[Parcel[Any], int]:
    """The answer, and how many fixtures it has."""
    answer = job.value.run()
    groups = answer.groups if isinstance(answer, Layout) else ()
    return Parcel.of(answer), sum(len(pairings) for group in groups for pairings in group.fixtures)


async def _step(scope: Scope, *drawn: Parcel[Any]) -> tuple[list[Text], _Wanted | None]:
    """`drawn` is the job that the step before asked for, and its answer."""
    job: Job | None = drawn[0].value if drawn else None
    answer: Any = drawn[1].value if drawn else None
    await _serve_matches(scope)
    if not scope.has_rounds:
        return await _step_ladder(scope), None
    while wanted := await _next_job(scope):
        if isinstance(wanted, DrawJob) and not wanted.drawn:
            await drawing.store_round(scope, wanted, [])
        elif (
            job is None
            or await seeding.awaited(scope)
            or not (job == wanted if _failed(answer) else job.stands_for(wanted))
        ):
            break
        elif isinstance(job, DrawJob):
            await drawing.store_round(scope, job, answer)
        else:
            await stages.start(scope, job, answer)
        job = None
    await _set_alarm(scope, working=wanted is not None)
    if wanted is None:
        return scope.logged, None
    return scope.logged, _Wanted(Parcel.of(wanted), wanted.heavy, await seeding.awaited(scope))


async def _step_ladder(scope: Scope) -> list[Text]:
    event = scope.event
    await align(scope)
    moment = await ladder.advance(scope) if event.status == "live" else None
    await align(scope)
    event.wake_at = min((each for each in (moment, event.next_at) if each and each > scope.now), default=None)
    return scope.logged


def _failed(answer: object) -> bool:
    """A late entry may be just what the draw lacked."""
    return any(isinstance(each, Refusal) for each in (answer if isinstance(answer, list) else [answer]))


async def _serve_matches(scope: Scope) -> None:
    """Remind, call time, forfeit who has not shown up, and confirm by silence."""
    due = await matches.due(scope.tx, scope.event.id, scope.now)
    silent = [match for match in due if match.confirm_at and match.confirm_at <= scope.now]
    if rest := [match for match in due if not (match.confirm_at and match.confirm_at <= scope.now)]:
        timed_out = [m for m in rest if any(at and at <= scope.now for at in (m.timer_at, m.proposed_at))]
        for match in timed_out:
            match.keep_offers(each for each in match.offers if each > scope.now)
        await reminders.remind(scope, rest)
        await reminders.call_time(scope, rest)
        reminders.call_staff(scope, rest)
        await match_state.save(scope, *rest, posted=False)
        for match in timed_out:
            await match_state.outdate_posts(scope, match)
    if expired := [match for match in rest if match.show_up_at and match.show_up_at <= scope.now]:
        for match, forfeit in await show_up.close(
            scope, expired, await closing.unseen_matches(scope, expired)
        ):
            await settling.let_stand(scope, (match, forfeit))
            await show_up.announce(scope, match)
    for match in silent:
        result = match.reports[0].result
        name = called(scope.stage.format, match)
        scope.log(
            say("{match} stands undisputed: {outcome}.", match=name, outcome=outcome(match.seats, result))
        )
        await settling.let_stand(scope, (match, result))


async def _next_job(scope: Scope) -> Job | None:
    """Take every step that needs no worker, and return the first that does."""
    event = scope.event
    if event.status != "live":
        return None
    await align(scope)
    if event.wait or await _keeps_holiday(scope):
        return None
    if drafts := await matches.rounds_in(scope.tx, event.id, "draft"):
        if event.next_at and event.next_at <= scope.now:
            name = await round_called(scope, drafts[0].number)
            text = say("{round} is due, and its draft waits for you: see /round draft.", round=name)
            await scope.post_once("draft", text, claim=while_same(ROUNDS, drafts[0], "state"))
        return None
    progress, groups = await scope.progress(), await scope.groups()
    stopped = any(group.stopped for group in groups)
    await incomplete.warn(scope, progress)
    # Staff's word first goes to a group that is behind, as after a voided round.
    redo = bool(event.request) and any(
        group.opened < progress.round for group in await opening.idle(scope, groups)
    )
    if progress.running and progress.round and not (scope.dated or event.request or stopped):
        await _follow_results(scope, progress, groups)
    if check_in.is_pending(scope, progress) and not redo and not stopped:
        opens = check_in.opens_at(scope)
        if event.request or (opens and opens <= scope.now):
            await check_in.begin(scope)
    due = not redo and (bool(event.request) or (event.next_at is not None and event.next_at <= scope.now))
    if not progress.running:
        return await _next_stage(scope, progress, due)

    overdue = last_overdue(scope, progress)
    waiting = await closing.close_rounds(scope, groups, progress.round if due else overdue)
    if (due or overdue) and await align(scope):
        return await _next_job(scope)
    idle = await opening.idle(scope, groups)
    behind = [group for group in idle if group.opened < progress.round]
    if due and len(behind) < len(idle) and not progress.in_last_round:
        return await drawing.draw_job(scope, idle, progress.round + 1)
    if behind and (redo or len(behind) == len(groups) or _time_to_catch_up(scope)):
        return await drawing.draw_job(scope, behind, progress.round)
    if due and progress.in_last_round and not waiting and not stopped:
        await stages.finish(scope, progress, groups)
        return await _next_job(scope)
    # Without dates, the end is due once only matches that were set aside are open.
    ending = due or not (scope.dated or await matches.any_awaited(scope.tx, event.id, set_aside_too=False))
    await holds.note_hold(scope, groups, waiting, last=ending and progress.in_last_round)
    await holds.note_lost_round(scope, behind, progress.round)
    return None


async def _keeps_holiday(scope: Scope) -> bool:
    """No round closes or opens in a holiday, unless staff asks. A date that is overdue moves to after it."""
    event = scope.event
    if not scope.dated or event.request or not scope.calendar.in_break(scope.now):
        return False
    if event.next_at and event.next_at <= scope.now:
        await dates.set_date(scope, moment := scope.calendar.after(scope.now))
        text = say("No round opens or closes during the holiday. The next date is {when}.", when=when(moment))
        told = (each.id for each in await entrants.field(scope.tx, event.id))
        scope.post("notice", scope.log(text), told, claim=scope.date_claim)
    await holds.release(scope)
    return True


def _preview_at(scope: Scope, progress: Progress) -> datetime | None:
    """When to show staff the coming season's leagues."""
    start = scope.event.next_at
    return start - _PREVIEW_LEAD if start and scope.plan.seasons and not progress.running else None


async def _next_stage(scope: Scope, progress: Progress, due: bool) -> LayoutJob | None:
    if not due:
        if (preview := _preview_at(scope, progress)) and preview <= scope.now:
            text = say(
                "The season starts {when}. You can still move someone.", when=when(preview + _PREVIEW_LEAD)
            )
            await scope.post_once("preview", text, 0, while_same(EVENTS, scope.event, "next_at", "status"))
        return None
    if scope.plan.after(progress.stage) is None:
        # A setting was changed during the break.
        await stages.end_event(scope, "finished")
        return None
    if not progress.stage:
        if (here := await check_in.leave_out_absentees(scope)) is not None:
            await drawing.put_off(
                scope, TooFew(plural("Only {n} player checked in.", "Only {n} players checked in.", here))
            )
            return None
        await field.fill_places(scope)
    elif scope.plan.seasons:
        await incomplete.leave_out_of_season(scope)
    return await stages.layout_job(scope)


def _time_to_catch_up(scope: Scope) -> bool:
    """A drawn group that was held up joins the others' round only if a fair part of it is left."""
    next_at = scope.event.next_at
    return not scope.dated or next_at is None or scope.fair_deadline <= next_at


async def _follow_results(scope: Scope, progress: Progress, groups: list[GroupRow]) -> None:
    event = scope.event
    if pacing.opens_at_once(scope):
        awaited = await matches.any_open(scope.tx, event.id)
    else:
        awaited = await matches.any_awaited(scope.tx, event.id, set_aside_too=progress.in_last_round)
    if awaited:
        # An undo or a returning player can open a match again during the review.
        await holds.set_wait(scope, "next", groups, set())
        event.next_at = event.next_at if event.checking_in else None
    elif event.next_at:
        return
    elif scope.settings.pace == "results":
        event.next_at = scope.now + timedelta(minutes=scope.settings.review_minutes)
        if event.next_at > scope.now and not check_in.is_pending(scope, progress):
            text = await _all_in(scope, progress, when(event.next_at, "R"))
            scope.post("notice", text, claim=scope.date_claim)
    elif await holds.set_wait(scope, "next", groups, {group.id for group in groups}):
        text = await _all_in(scope, progress, say("when you use /round next"))
        scope.post("staff", text, claim=while_same(GROUPS, groups[0], "wait"))


async def _all_in(scope: Scope, progress: Progress, moment: Text) -> Text:
    following, named = scope.plan.after(progress.stage), is_named(scope.stage.format)
    if not progress.in_last_round:
        then = say("Round {n} opens {when}.", n=progress.round + 1, when=moment)
        then = say("The next round opens {when}.", when=moment) if named else then
    elif following and not following.rest:
        then = say("The next stage opens {when}.", when=moment)
    else:
        then = say("The standings become final {when}.", when=moment)
    if await matches.any_open(scope.tx, scope.event.id):
        return sentences(say("No more results are awaited."), then)
    complete = say("All results of round {n} are in.", n=progress.round)
    return sentences(complete if progress.rounds > 1 and not named else say("All results are in."), then)


async def _set_alarm(scope: Scope, *, working: bool) -> None:
    event, progress = scope.event, await scope.progress()
    moments = [event.next_at, _preview_at(scope, progress), incomplete.warn_at(scope, progress)]
    if check_in.is_pending(scope, progress):
        moments.append(check_in.opens_at(scope))
    if scope.dated and scope.calendar.in_break(scope.now):
        moments.append(scope.calendar.after(scope.now))
    coming = [moment for moment in moments if moment and moment > scope.now and event.status == "live"]
    event.wake_at = scope.now if working else min(coming, default=None)
