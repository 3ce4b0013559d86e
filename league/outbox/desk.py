"""Each open call for a judge has one post, and so do all the sign-ups that wait for approval."""

from league.admission import awaiting_approval
from league.authority import is_judge, is_party_to
from league.scope import Scope
from storage import judging, matches, posts
from storage.judging import CALLS, CallRow
from storage.match_rows import MatchRow
from storage.posts import POSTS, PostKind

Wanted = set[tuple[int, int]]
"""The subject and the channel of each post."""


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
    if anew or (came_or_went and settings.approval):
        waiting = await awaiting_approval(scope)
        desk = scope.event.staff_channel_id or scope.event.channel_id
        await _keep_posts(scope, "applicants", {(0, desk)} if waiting else set())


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
