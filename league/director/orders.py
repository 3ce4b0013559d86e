"""What staff can have the director do out of turn."""

from collections.abc import Container
from datetime import datetime, timedelta

from engine.errors import Refusal, TooFew
from engine.formats.base import players
from engine.messages import Text, plural, say, sentences, some, when, who
from engine.model import Progress
from league.admission import awaiting_approval
from league.director import boards, check_in, closing, drawing, incomplete, opening, show_up
from league.director import matches as match_rows
from league.director.align import align
from league.scope import Scope
from league.wording import the_match
from storage import boards as stored_boards
from storage import entrants, matches
from storage.events import GROUPS, EventRow, GroupRow
from storage.match_rows import MATCHES, MatchRow, RoundRow

_SHOWN_IN_TIME = timedelta(hours=1)
_SAME_SITTING = timedelta(hours=12)
"""After a delay up to this, those who have checked in need not do so again."""


class Stuck(Refusal):
    """The draw waits for results, and staff could have it made without them."""


async def ask_for_round(scope: Scope, *, draft: bool) -> Text:
    """Returns any question that staff must have answered for this to stand. Raises `Refusal`."""
    event, progress, groups = scope.event, await scope.progress(), await scope.groups()
    if not event.stage:
        try:
            scope.stage.format.need(await entrants.headcount(scope.tx, event.id))
        except TooFew as refusal:
            raise TooFew(sentences(refusal.message, await _not_ready(scope))) from None
    question: Text = ""
    ready = [*(group for group in groups if group.stopped), *await opening.idle(scope, groups)]
    if not any(group.opened < progress.round for group in ready):
        question = _draft_question(scope, progress) if draft else ""
        if not check_in.is_pending(scope, progress):
            to_close = await _closing_question(scope, progress, groups, draft=draft)
            question = sentences(question or to_close, await _check_in_question(scope))
            if not_ready := await _not_ready(scope):
                question = sentences(not_ready, say("Start without them?"), question)
    for group in groups:
        group.wait = "" if group.stopped else group.wait
    await GROUPS.save(scope.tx, *groups)
    event.wait, event.hitch, event.request = "", "", "draft" if draft else "open"
    return question


async def _not_ready(scope: Scope) -> Text:
    """Who would miss the start."""
    waiting = [] if scope.event.stage else await awaiting_approval(scope)
    unapproved = say("Still waiting for approval: {who}.", who=some(list(map(who, waiting))))
    return sentences(await incomplete.not_ready(scope), unapproved if waiting else "")


async def _check_in_question(scope: Scope) -> Text:
    event, present = scope.event, await entrants.present(scope.tx, scope.event.id)
    if event.checking_in and check_in.each_round(scope):
        stage, after = await check_in.subject(scope)
        expected = present | (await entrants.absences(scope.tx, event.id))[stage, after + 1]
        missing = [
            who(each.id) for each in await entrants.field(scope.tx, event.id) if each.id not in expected
        ]
        # In a league, some always stay away. It is worth a question ahead of the date, or if they are the most.
        if missing and (scope.dated or len(missing) > len(present)):
            return say("Not checked in: {who}. Draw the round without them?", who=some(missing, 20))
    absent = [who(row.id) for row in await check_in.absentees(scope)]
    if not absent or len(present) < scope.plan.fewest:
        return ""
    if not absent[1:]:
        return say("{who} has not checked in. Start now, and take them out of the event?", who=absent[0])
    return say(
        "{n} players have not checked in: {who}. Start now, and take them out of the event?",
        n=len(absent),
        who=some(absent, 20),
    )


async def _stuck(scope: Scope, groups: list[GroupRow], still_open: list[MatchRow]) -> list[MatchRow]:
    by_id, gone = {group.id: group for group in groups}, await entrants.inactive(scope.tx, scope.event.id)
    played = scope.played(still_open)
    dead = await boards.dead(scope, played)
    return [
        m
        for m in played
        if closing.verdict(scope, by_id[m.group_id], m, gone, forced=True, dead=m.id in dead) is None
    ]


async def set_aside(scope: Scope) -> Text:
    """Let the next draw go ahead without the results that hold it up. Returns the question for staff."""
    progress, groups = await scope.progress(), await scope.groups()
    free = {g.id for g in groups if opening.can_pair_anyway(scope, g) and g.round < progress.rounds}
    stuck = await _stuck(scope, groups, await matches.in_state(scope.tx, scope.event.id, "open"))
    rows = [match for match in stuck if match.group_id in free and not match.set_aside]
    if not rows:
        raise Refusal("No draw waits for a result now. See /event panel.")
    for match in rows:
        match.set_aside = True
    await match_rows.save(scope, *rows, posted=False)
    await boards.follow(scope)
    names = some([players(match.seats) for match in rows], 4)
    scope.log(say("Staff had the next round paired without the result of {who}.", who=names))
    return say(
        "Pair the next round without the result of {who}? That counts as a draw for the pairing only. "
        "It stays open, and the standings take its real result.",
        who=names,
    )


def _draft_question(scope: Scope, progress: Progress) -> Text:
    """Asking for a draft must not do anything else in public unasked."""
    if all(each.pacing == "fixtures" for each in (scope.stage.format, *scope.stage.other_formats)):
        raise Refusal("A round robin has no draw to draft. See its fixtures with /pairings.")
    if progress.in_last_round:
        raise Refusal("This stage has no round left to draft. End it with /round next.")
    if check_in.is_pending(scope, progress):
        raise Refusal("Check-in comes before the draw. Open it with /round next, then ask for the draft.")
    if progress.running or scope.stage.can_be_missed:
        return ""
    return say("A draft begins the stage now, with the players who are in. Go on?")


async def _closing_question(scope: Scope, progress: Progress, rows: list[GroupRow], *, draft: bool) -> Text:
    groups = {group.id: group for group in rows}
    still_open = scope.played(await matches.in_state(scope.tx, scope.event.id, "open"))
    unsettled = await _stuck(scope, rows, still_open)
    stuck = [match for match in unsettled if progress.in_last_round or not match.set_aside]
    blocked = {match.group_id for match in stuck if opening.is_drawn(scope, groups[match.group_id])}
    together = draft or opening.go_together(rows)
    if stuck and (progress.in_last_round or blocked == set(groups) or (together and blocked)):
        names = some([the_match(match.seats) for match in stuck if match.round == stuck[0].round], 4)
        text = say(
            "{round} still waits for {who}. Settle that with /result set first.",
            round=await scope.round_called(stuck[0].round),
            who=names,
        )
        free = not progress.in_last_round and all(opening.can_pair_anyway(scope, groups[g]) for g in blocked)
        raise (Stuck if free else Refusal)(text)
    carried = {match.id for match in unsettled if match.set_aside}
    closed = [match for match in still_open if match.id not in carried]
    if not closed:
        return ""
    reported = sum(bool(match.reports) for match in closed)
    hidden = await closing.unseen_matches(scope, closed)
    arranged = [players(m.seats) for m in closed if not m.reports and m.agreed_at and m.agreed_at > scope.now]
    return sentences(
        plural(
            "Round {r} has {n} open match.", "Round {r} has {n} open matches.", len(closed), r=progress.round
        )
        if not scope.stage.format.boards
        else plural(
            "Round {r} has {n} open board.", "Round {r} has {n} open boards.", len(closed), r=progress.round
        ),
        say("Undisputed reports will stand.") if reported else "",
        scope.stage.format.policy(scope.settings.unreported) if reported < len(closed) else "",
        say("A later time is agreed for {who}.", who=some(arranged, 4)) if arranged else "",
        say("Its post has not reached the players.") if hidden else "",
        say("Close it now?"),
    )


async def pass_dead_end(scope: Scope, group: GroupRow, *, rematch: bool) -> None:
    """Draw with rematches, or end the stage with the rounds that were played."""
    group.wait, group.rematches = "", rematch
    scope.event.wait, scope.event.request = "", "open"
    if not rematch:
        group.round, group.phase = group.opened, "ready"
        await opening.set_rounds(scope, group.round)
    await GROUPS.save(scope.tx, group)
    await scope.outdate("dead-end", group.id)


async def voidable(scope: Scope) -> tuple[list[GroupRow], list[RoundRow]]:
    """The latest drawn round. Where matches open one by one, the earliest that is open, and all after it."""
    scope.require_rounds()
    progress, groups = await scope.progress(), await scope.groups()
    # A bracket can be taken back round by round.
    back = scope.stage.format.pacing == "when ready"
    drawn = [
        g
        for g in groups
        if opening.is_drawn(scope, g) and (g.opened == progress.round or (back and g.opened))
    ]
    if not progress.round or not progress.running or not drawn:
        fixed = any(not opening.is_drawn(scope, group) for group in groups)
        hint = say("Fixtures are never redrawn: use /result set for those.") if fixed else ""
        raise Refusal(sentences(say("There is no drawn round to void."), hint))
    found = []
    for group in drawn:
        rows = [row for row in await matches.rounds_of(scope.tx, group.id) if row.state != "draft"]
        first = next((row for row in rows if row.state == "open" and opening.opens_at_once(scope)), rows[-1])
        found += rows[rows.index(first) :]
    return drawn, found


async def void(scope: Scope, groups: list[GroupRow], rounds: list[RoundRow], own: list[MatchRow]) -> None:
    event = scope.event
    for match in own:
        await match_rows.outdate_posts(scope, match)
    await check_in.recall(scope, {seat for match in own if match.kind != "absent" for seat in match.seats})
    await drawing.discard(scope, [*rounds, *await matches.rounds_in(scope.tx, event.id, "draft")])
    # Discarding has cleared its wait, and a save writes only what differs from the row as it was read.
    for group in [await scope.group(each.id) for each in groups]:
        group.round, group.phase, group.wait = rounds[0].number, "void", "voided"
        await GROUPS.save(scope.tx, group)
    event.request, event.next_at = "", event.next_at if scope.dated else None


async def reset_branch(scope: Scope, match: MatchRow, later: list[MatchRow]) -> None:
    """Have a match played again, without those that its result had seated."""
    for each in later:
        await match_rows.outdate_posts(scope, each)
    await MATCHES.remove(scope.tx, *later)
    await boards.remove(scope, await stored_boards.of_match(scope.tx, match.id))
    match_rows.unsettle(match)
    match_rows.start_over(match)
    match.here, match.opened_at = (), scope.now
    match.deadline, match.extended = scope.event.next_at if scope.dated else None, False
    opening.start_timer(scope, match)
    await match_rows.save(scope, match)
    # Whoever has gone since is looked at again.
    scope.tx.touch("matches", ["seats"], match.id)
    scope.stir()


async def set_date(scope: Scope, moment: datetime | None, *, resume: bool = False) -> None:
    """Set the date of the next round, and with it the deadline of the open one."""
    event, progress = scope.event, await scope.progress()
    event.next_at, event.request, event.wait = moment, "", "" if resume else event.wait
    if moment is None or moment - scope.now > _SAME_SITTING:
        await check_in.cancel(scope)
    current = [
        m
        for m in await matches.in_state(scope.tx, event.id, "open")
        if scope.has_rounds and (m.round == progress.round or not m.deadline)
    ]
    for match in current:
        if scope.dated and moment and not (match.extended and match.deadline and match.deadline > moment):
            match.deadline, match.extended = moment, False
            match_rows.remind_again(match, "unreported")
        elif not scope.dated:
            match.deadline = None
    await match_rows.save(scope, *current, posted=False)
    scope.stir()


async def give_time(scope: Scope, round_id: int, part: int) -> None:
    """The matches on a post that has reached Discord late get as long as those of a round that opens late."""
    row = await matches.round_by_id(scope.tx, scope.event.id, round_id)
    if row is None or row.state != "open" or not scope.dated or scope.event.status != "live":
        return
    deadline, size = scope.fair_deadline, scope.post_size(row)
    late = await matches.short_of_time(
        scope.tx, row, part * size + 1, size, scope.now - _SHOWN_IN_TIME, deadline
    )
    if not late:
        return
    for match in late:
        match.deadline, match.extended = deadline, True
        match_rows.remind_again(match, "unreported")
    await match_rows.save(scope, *late)
    scope.log(say("Round {n} was posted late, so it has until {when}.", n=row.number, when=when(deadline)))
    if len(await scope.groups()) == 1 and row.number == (await scope.progress()).round:
        await set_date(scope, deadline)
    await align(scope)


async def after_undo(scope: Scope, was: EventRow, reached: Progress, *, reopened: bool) -> None:
    """Undoing must not set off what was just taken back, nor close a round on a date that has passed meanwhile."""
    event = scope.event
    for group_id, number in await matches.without_round(scope.tx, event.id):
        await opening.restore_round(scope, await scope.group(group_id), number)
    moved = ((await scope.progress()).mark, event.status) != (reached.mark, was.status)
    overdue = event.next_at is not None and event.next_at <= scope.now
    # A bracket whose matches open one by one simply waits for the result that was taken back.
    awaited = opening.opens_at_once(scope) and await matches.any_open(scope.tx, event.id)
    awaited |= bool(event.stage) and not scope.has_rounds
    if (moved and not scope.dated and not awaited) or (
        overdue and (moved or reopened or event.next_at != was.next_at)
    ):
        event.wait = "undone"
    await show_up.give_time_again(scope)
    if not scope.has_rounds:
        await _give_time_again(scope)
    if scope.dated and event.next_at and not overdue:
        await _bring_up_to_date(scope, event.next_at)
    if scope.dated and await _has_lost_its_time(scope):
        event.wait = "undone"
    await align(scope)


async def _give_time_again(scope: Scope) -> None:
    """To a ladder's matches that are open again after their deadline."""
    for match in await matches.among(scope.tx, scope.event.id, list(scope.tx.touched("matches"))):
        if match.state == "open" and match.deadline and match.deadline <= scope.now:
            match.deadline = opening.ladder_deadline(scope)
            await match_rows.save(scope, match)


async def _has_lost_its_time(scope: Scope) -> bool:
    """Whether an unreported match is back at a deadline that has passed, as when its extension is undone."""
    rows = await matches.among(scope.tx, scope.event.id, list(scope.tx.touched("matches", "extended")))
    return any(m.state == "open" and not m.reports and m.deadline and m.deadline <= scope.now for m in rows)


async def _bring_up_to_date(scope: Scope, date: datetime) -> None:
    """A match that is open again, or no longer extended, has missed any move of its round's date."""
    number, changed = (await scope.progress()).round, scope.tx.touched("matches", "state", "deadline")
    behind = [
        m
        for m in await matches.among(scope.tx, scope.event.id, list(changed))
        if m.state == "open" and m.round == number and not m.extended and m.deadline and m.deadline < date
    ]
    for match in behind:
        match.deadline = date
    await match_rows.save(scope, *behind)


async def forgive(scope: Scope, back: set[int], went_at: datetime, restored: Container[int]) -> None:
    """Their going has been undone, so it costs them no match. What an earlier going cost them stands."""
    for match in await matches.unplayed_of(scope.tx, scope.event.id, back):
        if match.settled_at > went_at if match.settled_at else match.id not in restored:
            match.conceded = tuple(seat for seat in match.conceded if seat not in back)
            await match_rows.save(scope, match, posted=False)
