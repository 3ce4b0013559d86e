"""Staff's request for the next round, and what it asks first."""

from engine.errors import Refusal, TooFew
from engine.formats.base import players
from engine.messages import Text, plural, say, sentences, some, who
from engine.model import Progress
from league.access.admission import awaiting_approval
from league.director import pacing
from league.director.matches import match_state
from league.director.rounds import check_in, closing, opening
from league.director.teams import boards, incomplete
from league.round_names import round_called
from league.scope import Scope
from league.wording import the_match
from storage import entrants, matches
from storage.events import GROUPS, GroupRow
from storage.match_rows import MatchRow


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
    free = {g.id for g in groups if pacing.can_pair_anyway(scope, g) and g.round < progress.rounds}
    stuck = await _stuck(scope, groups, await matches.in_state(scope.tx, scope.event.id, "open"))
    rows = [match for match in stuck if match.group_id in free and not match.set_aside]
    if not rows:
        raise Refusal("No draw waits for a result now. See /event panel.")
    for match in rows:
        match.set_aside = True
    await match_state.save(scope, *rows, posted=False)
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
    if not any(each.is_drawn for each in (scope.stage.format, *scope.stage.other_formats)):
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
    blocked = {match.group_id for match in stuck if pacing.is_drawn(scope, groups[match.group_id])}
    together = draft or pacing.go_together(rows)
    if stuck and (progress.in_last_round or blocked == set(groups) or (together and blocked)):
        names = some([the_match(match.seats) for match in stuck if match.round == stuck[0].round], 4)
        text = say(
            "{round} still waits for {who}. Settle that with /result set first.",
            round=await round_called(scope, stuck[0].round),
            who=names,
        )
        free = not progress.in_last_round and all(pacing.can_pair_anyway(scope, groups[g]) for g in blocked)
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
