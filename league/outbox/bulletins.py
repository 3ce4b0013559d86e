"""Posts with a line for each of several matches: reminders, and rulings. A line goes when it no longer holds."""

from engine.limits import MAX_NAME
from engine.messages import ENTRANT, Series, Text, english, sentences
from league.scope import Scope
from storage import matches, posts
from storage.posts import LIVE, POSTS, PostRow

_ROOM = 1500
"""Characters for the lines of one post of rulings, with the longest names. That leaves room for its mentions."""
_REMINDED_OF = ("result", "state", "seats", "reports", "agreed_at", "deadline", "gone", "id")


def _lines(post: PostRow) -> tuple[list[Text], dict[int, Text]]:
    """Its heading, if it has one, and the line for each match."""
    text = post.text
    items = text.items if isinstance(text, Series) and text.joint == "\n" else (text,)
    head = len(items) - len(post.covers)
    return list(items[:head]), dict(zip(post.covers, items[head:], strict=True))


def _write(post: PostRow, head: list[Text], lines: dict[int, Text]) -> None:
    post.text, post.covers = Series("\n", (*head, *lines.values())), tuple(lines)
    post.wanted += 1
    if not lines:
        post.remove()


async def follow(scope: Scope, new: list[PostRow]) -> None:
    """`new` are the posts of this transaction."""
    tx, fresh = scope.tx, {post.id for post in new}
    ended = bool(tx.touched("events", "status"))
    reminded = {match for post in new if post.kind == "reminder" for match in post.covers}
    called_anew = {post.subject for post in new if post.kind in LIVE}
    overtaken = {
        "reminder": tx.touched("matches", *_REMINDED_OF) | reminded | called_anew,
        "ruling": tx.touched("matches", "result", "seats", "id"),
    }
    if not (ended or any(overtaken.values()) or any(post.covers for post in new)):
        return
    standing = await posts.bulletins(tx, scope.event.id)
    for post in standing:
        if ended and post.kind == "reminder":
            struck = set(post.covers)
        elif post.id in fresh:
            struck = await _overtaken_at_once(scope, post, called_anew)
        else:
            struck = overtaken[post.kind].intersection(post.covers)
        if struck:
            await _strike(scope, post, struck)
    _roll([post for post in standing if post.kind == "ruling" and not post.removed], fresh)
    # A reminder takes the place of older news of its matches, unless that says who wins if they go unplayed.
    own = await posts.of_matches(tx, scope.event.id, reminded - called_anew) if reminded else []
    news = [post for post in own if post.kind in LIVE and "conceded" not in post.basis]
    for post in news:
        post.remove()
    await POSTS.save(tx, *standing, *news)


async def _overtaken_at_once(scope: Scope, post: PostRow, called_anew: set[int]) -> set[int]:
    """The lines of a new post that something later in the same transaction has made untrue."""
    rows = await matches.among(scope.tx, post.event_id, post.covers)
    if post.kind == "ruling":
        holds = {match.id for match in rows if match.state == "done"}
    else:
        holds = {match.id for match in rows if match.state != "done"} - called_anew
    return set(post.covers) - holds


async def _strike(scope: Scope, post: PostRow, struck: set[int]) -> None:
    head, lines = _lines(post)
    _write(post, head, {match: line for match, line in lines.items() if match not in struck})
    rest = await matches.among(scope.tx, post.event_id, post.covers)
    post.mentions = tuple(each for each in post.mentions if any(each in match.seats for match in rest))


def _roll(rulings: list[PostRow], fresh: set[int]) -> None:
    """The newest post of rulings takes over the lines of the one before, while they fit, and notifies its own."""
    latest: dict[int, PostRow] = {}
    for post in rulings:
        earlier = latest.get(post.channel_id)
        latest[post.channel_id] = post
        if earlier is None or post.id not in fresh:
            continue
        before, own = _lines(earlier)[1], _lines(post)[1]
        lines = before | {match: sentences(before.get(match, ""), line) for match, line in own.items()}
        if sum(map(_room, lines.values())) > _ROOM:
            continue
        if not earlier.tried_at:
            post.mentions = tuple(dict.fromkeys((*earlier.mentions, *post.mentions)))
        _write(post, [], lines)
        earlier.remove()


def _room(line: Text) -> int:
    words = english(line)
    return len(words) + MAX_NAME * len(ENTRANT.findall(words))
