"""When an event or a division moves, what is current follows it: the card, the open rounds and the live posts."""

from league.director.ladder import challenges
from league.director.rounds import opening
from league.scope import Scope
from storage import challenges as stored
from storage import matches, posts, resources
from storage.posts import LIVE, POSTS


async def follow(scope: Scope) -> None:
    """What is there from an earlier stay is not posted again."""
    tx, event = scope.tx, scope.event
    if event.status != "live":
        return
    if event.channel_id not in await posts.channels_with(tx, event.id, "card", 0):
        scope.post("card")
    if not scope.has_rounds:
        await _move_ladder(scope)
    groups = {group.id: group for group in await scope.groups()}
    for row in await matches.rounds_in(tx, event.id, "open"):
        group = groups[row.group_id]
        if scope.channel_for(group) not in await posts.channels_with(tx, event.id, "round", row.id):
            opening.post_round(scope, group, row, await matches.of_round(tx, group.id, row.number), set())
    live = [post for post in await posts.of_matches(tx, event.id, None) if post.kind in LIVE]
    rows = {match.id: match for match in await matches.among(tx, event.id, [post.subject for post in live])}
    for post in live:
        match = rows.get(post.subject)
        in_thread = await resources.thread_with_id(tx, event.id, post.channel_id)
        if match and not in_thread and post.channel_id != await scope.channel_of(match):
            # `live.follow` then asks for any answer anew.
            post.remove()
    await POSTS.save(tx, *live)


async def _move_ladder(scope: Scope) -> None:
    """It has one board, and its challenges are beside that."""
    tx, event = scope.tx, scope.event
    own = [*await posts.of_kind(tx, event.id, "card"), *await posts.of_kind(tx, event.id, "challenge")]
    behind = [post for post in own if post.channel_id != event.channel_id and not post.removed]
    asked = {post.subject for post in behind if post.kind == "challenge"}
    for post in behind:
        post.remove()
    await POSTS.save(tx, *behind)
    for row in await stored.still_open(tx, event.id):
        if row.id in asked:
            challenges.announce(scope, row)
