"""Posts follow the facts. Before each commit, those that show something which it changes are marked for editing."""

from datetime import timedelta

from league.director.ladder.running import TO_READ
from league.director.rounds import check_in
from league.outbox import bulletins, desk, eliminations, live, moves, newcomers
from league.scope import Scope
from storage import events, journal, matches, posts
from storage.posts import POSTS, PostKind, PostRow

_SPOKEN_OF = (
    "events",
    "groups",
    "rounds",
    "matches",
    "entrants",
    "posts",
    "invitations",
    "challenges",
    "obstacles",
)
_TIME_TO_READ = timedelta(minutes=1)
"""What closing a round has caused is not swept away by the opening of the next."""
_TIME_TO_READ_RULING = timedelta(days=1)
"""In a league, whose players are not at hand."""
_SHOW_THE_RULES: tuple[PostKind, ...] = ("card", "check-in", "stage", "round", "finish")


async def follow_posts(scope: Scope) -> None:
    tx = scope.tx
    spoken_of = [f"{name}:{row}" for name in _SPOKEN_OF for row in tx.touched(name)]
    if spoken_of:
        for post in await posts.resting_on(tx, spoken_of):
            table, row = post.rests_on.split(":")
            if not await journal.holds(tx, table, int(row), post.basis):
                await lapse(scope, post)
    await newcomers.follow(scope)
    await desk.follow(scope)
    if (
        scope.posted
        or tx.touched("matches")
        or tx.touched("events", "status", "checking_in", "channel_id", "channels", "staff_channel_id")
        or tx.touched("posts", "removed")
    ):
        await _tidy(scope)
    await _outdate(scope)
    await _outdate_standings(scope)


async def _outdate(scope: Scope) -> None:
    tx, event = scope.tx, scope.event
    if event.id in tx.touched("events", "settings", "name", "status", "breaks", "next_at", "checking_in"):
        await scope.outdate_current()
        await scope.outdate("finish", event.stage)
    elif tx.touched("events", "channel_id", "channels"):
        await scope.outdate_current()
    if event.id in tx.touched("events", "settings", "name") or tx.touched("stages", "rounds"):
        for kind in _SHOW_THE_RULES:
            await scope.outdate(kind)
    if event.id in tx.touched("events", "settings"):
        # They say how many games a match has.
        await posts.outdate_unsettled(tx, event.id)
    if tx.touched("entrants", "status", "id", "team_id", "rating") or tx.touched(
        "groups", "round", "phase", "wait"
    ):
        await scope.outdate("card")
        await scope.outdate("finish", event.stage)
    if tx.touched("events", "wait") or tx.touched("challenges", "id"):
        await scope.outdate("card")
    if tx.touched("events", "checking_in"):
        await scope.outdate("check-in")
    elif tx.touched("events", "next_at") or tx.touched("entrants", "status", "checked_in", "id"):
        await check_in.outdate(scope)
    if tx.touched("events", "stage"):
        await scope.outdate("finish", event.stage - 1)
    if moved := tx.touched("matches", "result", "state", "seats", "deadline", "id"):
        await posts.outdate_own(tx, event.id, moved)
        if not scope.has_rounds:
            for post in await posts.passing(tx, event.id, "rated"):
                await posts.outdate_one(tx, post.id)
    if tx.touched("matches", "seats") or tx.touched("rounds", "id"):
        await scope.outdate("cut", event.stage)


async def _outdate_standings(scope: Scope) -> None:
    tx, event = scope.tx, scope.event
    settled = tx.touched("matches", "result")
    since = dict(await matches.earliest_among(tx, event.id, settled)) if settled else {}
    placed = tx.touched("placements", "adjustment", "penalties", "ended_as", "id")
    changed = tx.touched("entrants", "status")
    if placed or changed:
        since |= dict.fromkeys(await events.groups_ranking(tx, event.id, placed, changed), 0)
    for group_id, number in since.items():
        group = await scope.group(group_id)
        if number < group.opened:
            await posts.outdate_standings(tx, event.id, group_id, number)
        if group.phase == "finished" or event.status != "live":
            await scope.outdate("finish", group.stage)


async def _tidy(scope: Scope) -> None:
    """Remove what has been overtaken, and post what is missing."""
    tx, event = scope.tx, scope.event
    if tx.touched("events", "checking_in") and event.checking_in:
        about = await check_in.subject(scope)
        if not await posts.exists(tx, event.id, "check-in", *about, still=True):
            scope.post("check-in", about=about)
    elif tx.touched("events", "checking_in"):
        await posts.remove_passing(tx, event.id, "check-in")
    await eliminations.tell_who_is_out(scope)
    await scope.flush()
    if tx.touched("events", "channel_id", "channels"):
        await moves.follow(scope)
    await scope.flush()
    read_by = scope.now - (_TIME_TO_READ_RULING if scope.dated else _TIME_TO_READ)
    if any(post.kind == "finish" for post in scope.posted) or tx.touched("events", "status"):
        await posts.sweep(tx, event.id, scope.now, read_by)
    elif any(post.kind == "round" and not post.part for post in scope.posted):
        await posts.sweep(tx, event.id, scope.now - _TIME_TO_READ, read_by)
    await bulletins.follow(scope, scope.posted)
    await live.follow(scope, scope.posted)
    if not scope.has_rounds and event.status == "live" and any(post.passing for post in scope.posted):
        event.wake_at = min(filter(None, (event.wake_at, scope.now + TO_READ)))
    await scope.flush()


async def lapse(scope: Scope, post: PostRow) -> None:
    """A notice that is no longer true is removed. One that has not gone out is never sent."""
    post.rests_on = ""
    if not post.lapses_until or post.lapses_until > scope.now:
        post.kind, post.text, post.part = "lapsed", "", 0
        post.remove()
    await POSTS.save(scope.tx, post)
