"""A match has one live post at most, while somebody must act. Once it has a result, the post goes or tells it."""

from collections import defaultdict

from engine.messages import joined
from league.director.ladder import challenges
from league.outbox.post_sizes import matches_per_page
from league.scope import Scope
from storage import matches, posts
from storage.match_rows import MatchRow
from storage.posts import LIVE, POSTS, PostRow


async def follow(scope: Scope, new: list[PostRow]) -> None:
    """`new` are the posts of this transaction."""
    tx, event = scope.tx, scope.event
    ids: set[int] | None = None
    if not tx.touched("events", "status", "staff_channel_id", "channel_id"):
        ids = tx.touched(
            "matches", "result", "state", "reports", "disputed_by", "proposed_at", "choosing", "seats", "id"
        )
        ids |= {post.subject for post in new if post.kind in LIVE}
        ids |= {
            post.subject for post in await posts.among(tx, tx.touched("posts", "removed")) if post.subject
        }
        if not ids:
            return
    own: dict[int, list[PostRow]] = defaultdict(list)
    disputes: list[PostRow] = []
    for post in await posts.of_matches(tx, event.id, ids):
        (disputes if post.kind == "dispute" else own[post.subject]).append(post)
    settled = tx.touched("matches", "result") if scope.settings.results_feed else set()
    rows = {match.id: match for match in await matches.among(tx, event.id, [*own, *settled])}
    shown = {key for key, each in own.items() if _keep_one(scope, rows.get(key), each)}
    await POSTS.save(tx, *(post for each in own.values() for post in each))
    waiting = await matches.awaiting_answer(tx, event.id, ids) if event.status == "live" else []
    for match in waiting:
        if match.id not in shown:
            await _call(scope, match)
    if not scope.has_rounds and event.status == "live":
        await _announce_open(scope, ids, shown.union(match.id for match in waiting))
    await _call_staff(scope, [match for match in waiting if match.disputed_by], disputes)
    await _feed(scope, [rows[key] for key in sorted(settled - shown) if key in rows and rows[key].result])


def _keep_one(scope: Scope, match: MatchRow | None, own: list[PostRow]) -> bool:
    """Returns whether one is left."""
    kept = None
    if match and match.result:
        # A report's post is where players have seen the result.
        lines = [post for post in own if post.kind == "result"]
        lines = lines or [post for post in own if post.kind == "report" and scope.settings.results_feed]
        if kept := next(reversed(lines), None):
            kept.kind, kept.text, kept.mentions, kept.rests_on = "result", "", (), ""
    elif match and match.state in ("open", "fixture") and scope.event.status == "live":
        asks = bool(match.reports or match.offers or match.choosing)
        live = [post for post in own if post.kind in LIVE]
        kept = live[-1] if live and (asks or live[-1].kind in ("news", "choice")) else None
    for post in reversed(own):
        if post is kept:
            continue
        if kept and kept.kind in LIVE and not (post.tried_at or kept.tried_at):
            # It was overtaken before anybody heard of it. What it said of the past is still worth saying.
            kept.mentions = tuple(dict.fromkeys((*kept.mentions, *post.mentions)))
            kept.text = joined("\n", *dict.fromkeys(("" if post.rests_on else post.text, kept.text)))
        post.remove()
    return kept is not None


async def _call(scope: Scope, match: MatchRow) -> None:
    """For a match that needs an answer and has lost its post, as after an undo or an import."""
    if choice := (await scope.rules_of(match)).choice(match.match):
        await scope.post_about(match, "choice", [choice.entrant])
    elif match.reports:
        spoken = {report.by for report in match.reports}
        await scope.post_about(match, "report", (seat for seat in match.seats if seat not in spoken))
    else:
        await scope.post_about(match, "proposal", (seat for seat in match.seats if seat != match.proposed_by))


async def _announce_open(scope: Scope, ids: set[int] | None, shown: set[int]) -> None:
    """On a ladder no round lists a match, so one that is open again, or has moved, gets its own post back."""
    anew = scope.tx.touched("matches", "state", "id")
    if ids is not None and not anew:
        return
    for match in await matches.in_state(scope.tx, scope.event.id, "open"):
        if not (match.board or match.id in shown) and (ids is None or match.id in anew):
            await challenges.announce_match(scope, match)


async def _call_staff(scope: Scope, disputed: list[MatchRow], told: list[PostRow]) -> None:
    """Where staff has a channel, or the match a thread, the live post does not reach them."""
    desk = scope.event.staff_channel_id or scope.event.channel_id
    for post in told:
        if post.channel_id != desk or all(match.id != post.subject for match in disputed):
            post.remove()
    await POSTS.save(scope.tx, *told)
    for match in disputed:
        apart = scope.event.staff_channel_id or await scope.thread_of(match)
        if apart and all(post.subject != match.id or post.removed for post in told):
            scope.post("dispute", about=(match.id, 0))


async def _feed(scope: Scope, settled: list[MatchRow]) -> None:
    """Results that a deadline gives all at once share a post."""
    if len(settled) == 1:
        await scope.post_about(settled[0], "result", ())
        return
    by_round: dict[tuple[int, int], list[MatchRow]] = defaultdict(list)
    for match in settled:
        by_round[match.group_id, match.round].append(match)
    for about, own in by_round.items():
        for start in range(0, len(own), matches_per_page(scope)):
            part = [match.id for match in own[start : start + matches_per_page(scope)]]
            scope.post("feed", about=about, to=await scope.channel_of(own[0]), covers=part)
