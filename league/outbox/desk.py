"""Each open call for a judge has one post, and so do all the sign-ups that wait for approval."""

from engine.messages import say
from league.access.admission import awaiting_approval
from league.access.judges import is_judge, is_party_to
from league.outbox.claims import while_same
from league.scope import Scope
from storage import applicants, entrants, judging, matches, posts
from storage.events import EVENTS
from storage.judging import CALLS, CallRow
from storage.match_rows import MatchRow
from storage.posts import POSTS, PostKind

Wanted = set[tuple[int, int]]
"""The subject and the channel of each post."""
_UNAPPROVED, _NO_PLACE = (0, 1), (0, 2)


async def follow(scope: Scope) -> None:
    tx, settings = scope.tx, scope.settings
    anew = tx.touched(
        "events", "name", "settings", "status", "stage", "channel_id", "channels", "staff_channel_id"
    )
    came_or_went = tx.touched("entrants", "status", "id")
    moved = came_or_went or tx.touched("calls") or tx.touched("matches", "id", "state", "seats", "result")
    if tx.touched("events", "questions", "required_role_id"):
        await scope.outdate("card")
    if anew or (settings.judge_calls and moved):
        await _keep_posts(scope, "call", await _calls(scope))
    if tx.touched("events", "stage") or tx.touched("groups", "round", "id"):
        await _tell_who_is_too_late(scope)
    if anew or (came_or_went and settings.approval):
        waiting = await awaiting_approval(scope)
        desk = scope.event.staff_channel_id or scope.event.channel_id
        await _keep_posts(scope, "applicants", {(0, desk)} if waiting else set())


async def _tell_who_is_too_late(scope: Scope) -> None:
    """Each was promised word."""
    tx, event, settings = scope.tx, scope.event, scope.settings
    claim = while_same(EVENTS, event, "stage", "settings")
    if settings.approval and tx.touched("events", "stage") and not (settings.teams or scope.takes_entries):
        text = say("Play has gone on without your sign-up being approved, and nobody can be added now.")
        late = await applicants.pending(tx, event.id) if event.status == "live" else []
        if late and not await posts.exists(tx, event.id, "notice", *_UNAPPROVED, still=True):
            scope.post("notice", text, late, about=_UNAPPROVED, claim=claim)
    just_closed = settings.cap and await scope.entries_closed()
    if just_closed and (await scope.progress()).round - 1 == settings.last_entry_round:
        late = [row.id for row in await entrants.waiting(tx, event.id)]
        if late and not await posts.exists(tx, event.id, "notice", *_NO_PLACE, still=True):
            text = say("Sign-up has closed, so the waiting list no longer moves up.")
            scope.post("notice", text, late, about=_NO_PLACE, claim=claim)
    await scope.flush()


def _is_over(scope: Scope, call: CallRow, match: MatchRow, *, ruled: bool) -> bool:
    """A result that the players give leaves a call that nobody has answered: it may be about something else."""
    if scope.event.status != "live" or not scope.settings.judge_calls:
        return True
    if call.by_id not in match.seats or match.state not in ("open", "done"):
        return True
    settled = match.result and match.id in scope.tx.touched("matches", "result")
    return bool(settled and (call.judge_id or ruled))


async def _calls(scope: Scope) -> Wanted:
    """Those that are over are closed here, where no undo records it."""
    calls = await judging.calls(scope.tx, scope.event.id)
    rows = {m.id: m for m in await matches.among(scope.tx, scope.event.id, [each.match_id for each in calls])}
    over = []
    for call in calls:
        match = rows[call.match_id]
        ruled = is_judge(scope) and not await is_party_to(scope, match.seats)
        over += [call] if _is_over(scope, call, match, ruled=ruled) else []
    await CALLS.remove(scope.tx, *over)
    return {(each.id, await scope.channel_of(rows[each.match_id])) for each in calls if each not in over}


async def _keep_posts(scope: Scope, kind: PostKind, wanted: Wanted) -> None:
    standing = await posts.standing(scope.tx, scope.event.id, kind)
    for post in standing:
        if (post.subject, post.channel_id) in wanted:
            post.wanted += 1
        else:
            post.remove()
    await POSTS.save(scope.tx, *standing)
    for subject, place in sorted(wanted - {(post.subject, post.channel_id) for post in standing}):
        scope.post(kind, about=(subject, 0), to=place)
    await scope.flush()
