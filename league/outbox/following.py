"""Posts follow the facts. Before each commit, those that show something which it changes are marked for editing."""

from engine.formats.base import players
from engine.messages import say
from league.director import check_in
from league.scope import Scope
from storage import events, journal, matches, posts
from storage.posts import POSTS, PostKind, PostRow

_SPOKEN_OF = ("events", "groups", "rounds", "matches", "entrants", "posts")
_SHOW_THE_RULES: tuple[PostKind, ...] = ("card", "check-in", "stage", "round", "finish")


async def follow_posts(scope: Scope) -> None:
    tx, event = scope.tx, scope.event
    spoken_of = [f"{name}:{row}" for name in _SPOKEN_OF for row in tx.touched(name)]
    for post in await posts.resting_on(tx, spoken_of) if spoken_of else ():
        table, row = post.rests_on.split(":")
        if not await journal.holds(tx, table, int(row), post.basis):
            await lapse(scope, post)
    if event.id in tx.touched("events", "settings", "name", "status", "breaks", "next_at", "checking_in"):
        await scope.outdate_current()
        await scope.outdate("finish", event.stage)
    if event.id in tx.touched("events", "settings", "name") or tx.touched("stages", "rounds"):
        for kind in _SHOW_THE_RULES:
            await scope.outdate(kind)
    if tx.touched("entrants", "status", "id") or tx.touched("groups", "round", "phase"):
        await scope.outdate("card")
        await scope.outdate("finish", event.stage)
    if tx.touched("events", "checking_in"):
        await scope.outdate("check-in")
    elif tx.touched("events", "next_at") or tx.touched("entrants", "status", "checked_in", "id"):
        await check_in.outdate(scope)
    if tx.touched("events", "stage"):
        await scope.outdate("finish", event.stage - 1)
    if moved := tx.touched("matches", "result", "state", "seats", "deadline", "id"):
        await posts.outdate_own(tx, event.id, moved)
    settled = tx.touched("matches", "result")
    since = dict(await matches.earliest_among(tx, event.id, settled)) if settled else {}
    placed = tx.touched("placements", "adjustment", "ended_as", "id")
    changed = tx.touched("entrants", "status")
    if placed or changed:
        since |= dict.fromkeys(await events.groups_ranking(tx, event.id, placed, changed), 0)
    for group_id, number in since.items():
        group = await scope.group(group_id)
        if number < group.opened:
            await posts.outdate_standings(tx, event.id, group_id, number)
        if group.phase == "finished" or event.status != "live":
            await scope.outdate("finish", group.stage)


async def lapse(scope: Scope, post: PostRow) -> None:
    """A notice that is no longer true says so. One that has not gone out is never sent."""
    table, row = post.rests_on.split(":")
    post.rests_on = ""
    if not post.lapses_until or post.lapses_until > scope.now:
        text = say("This notice is out of date.")
        if post.kind not in ("notice", "link"):
            text = say("Out of date: {what}", what=post.text)
        elif table == "matches" and (match := await matches.get(scope.tx, post.event_id, int(row))):
            text = say(
                "Round {n}, {who}: this notice is out of date.", n=match.round, who=players(match.seats)
            )
        post.kind, post.text, post.part, post.wanted = "lapsed", text, 0, post.wanted + 1
    await POSTS.save(scope.tx, post)
