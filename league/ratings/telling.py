"""What a result does to its players' ratings, in words."""

from collections import defaultdict
from collections.abc import Sequence

from engine.messages import Text, joined, say, sentences, some, who
from engine.model import Result
from engine.ratings import NEWCOMER, in_words, rate
from league.ratings import figures, following
from league.scope import Scope
from league.wording import called, summary
from storage import matches, posts
from storage.match_rows import MatchRow
from storage.posts import POSTS
from storage.ratings import rated_games, rating_lists, rating_pages, rating_steps
from storage.ratings.rating_steps import Step

BEHIND = say("The ratings are being worked out again after a change, and will be right in a moment.")
_NAMED, _RESULTS_KEPT = 10, 4
_MOST_TOLD = 32
"""Two teams of the largest size."""


def signed(change: int) -> str:
    return f"{change:+}".replace("-", "−") if change else "±0"


def moved_to(step: Step) -> Text:
    return joined(" ", step.figure, f"({signed(step.change)})")


def of_steps(steps: Sequence[Step]) -> Text:
    each = [joined(" ", who(step.entrant_id), moved_to(step)) for step in steps]
    return say("Ratings: {each}.", each=some(each, _NAMED)) if each else ""


async def changes(scope: Scope, match: MatchRow) -> Text:
    """For whoever has just settled or corrected it. Their own comes first."""
    await following.follow(scope)
    if (list_id := await following.list_of(scope)) is None:
        return ""
    if await rating_lists.backlog(scope.tx, list_id):
        return BEHIND
    steps = await rating_steps.of_matches(scope.tx, list_id, match.event_id, [match.id])
    me = await scope.person()
    return of_steps(sorted(steps, key=lambda step: not (me and step.entrant_id == me.id)))


async def at_stake(scope: Scope, match: MatchRow, result: Result) -> Text:
    """For whoever reports it, and may not be there when it is settled."""
    sides, places = rated_games.sides_of(match.seats, result.places, match.line_up)
    list_id, me = await following.list_of(scope), await scope.person()
    playing = [each for side in sides for each in side]
    if not (list_id and me and me.id in playing) or await rating_lists.backlog(scope.tx, list_id):
        return ""
    skills = await figures.of_people(scope, playing)
    was, now = skills.get(me.id, NEWCOMER), rate(skills, sides, places)[me.id]
    return say(
        "That would take your rating to {figure} ({change}).",
        figure=now.figure,
        change=signed(now.figure - was.figure),
    )


async def own_rating(scope: Scope, entrant_id: int) -> Text:
    """For /me: as it is now, and what their latest game in this event did to it."""
    if (list_id := await following.list_of(scope)) is None:
        return ""
    if await rating_lists.backlog(scope.tx, list_id):
        return BEHIND
    person = (await rated_games.persons(scope.tx, list_id, [entrant_id]))[entrant_id]
    if (skill := (await rating_steps.skills(scope.tx, list_id, [person])).get(person)) is None:
        return ""
    step = await rating_pages.latest_in(scope.tx, list_id, person, scope.event.id)
    return sentences(
        say("Your rating on this server: {figure}.", figure=in_words(skill.figure, skill.provisional)),
        say("Your latest game here: {change}.", change=signed(step.change)) if step else "",
    )


async def own_changes(scope: Scope, entrant_id: int, rows: Sequence[MatchRow]) -> dict[int, int]:
    """By match."""
    list_id = await following.list_of(scope)
    if list_id is None or await rating_lists.backlog(scope.tx, list_id):
        return {}
    steps = await rating_steps.of_matches(scope.tx, list_id, scope.event.id, (row.id for row in rows))
    return {step.match_id: step.change for step in steps if step.entrant_id == entrant_id}


async def tell_players(scope: Scope) -> None:
    """Of new and corrected results: by DM to those who want them, and on a ladder in the channel to the rest."""
    tx, event = scope.tx, scope.event
    changed = tx.touched("matches", "result")
    if not changed or tx.staged or (list_id := await following.list_of(scope)) is None:
        return
    me = await scope.person()
    behind = await rating_lists.backlog(tx, list_id)
    steps = defaultdict(list)
    if not behind:
        for step in await rating_steps.of_matches(tx, list_id, event.id, changed):
            steps[step.match_id].append(step)
    new = tx.touched("matches", "settled_at")
    ruled = {each for post in scope.posted for each in post.covers}
    for match in (each for each in await matches.among(tx, event.id, changed) if each.result):
        texts = {s.entrant_id: say("Your rating: {n}.", n=moved_to(s)) for s in steps[match.id]}
        if not (texts or behind or match.id in new or scope.has_boards(match)):
            texts = dict.fromkeys(match.seats, say("It does not count for your rating."))
        texts.pop(me.id if me else 0, None)
        head = _head(scope, match)
        reached = await scope.direct_messages({key: sentences(head, text) for key, text in texts.items()})
        if not scope.has_rounds and event.status == "live" and (steps[match.id] or match.id not in ruled):
            concerned = texts or [seat for seat in match.seats if not (me and seat == me.id)]
            if told := [each for each in concerned if each not in reached]:
                await _post(scope, match, told)


def _head(scope: Scope, match: MatchRow) -> Text:
    return say("{match}: {said}.", match=called(scope.stage.format, match), said=summary(match.match))


async def _post(scope: Scope, match: MatchRow, told: list[int]) -> None:
    """One post has the latest few. It replaces the one before, since an edit notifies nobody."""
    await scope.flush()
    covers: tuple[int, ...] = ()
    for post in await posts.passing(scope.tx, match.event_id, "rated"):
        covers = post.covers
        if not post.tried_at:
            told = [*post.mentions, *told]
        post.remove()
        await POSTS.save(scope.tx, post)
    scope.post(
        "rated", "", list(dict.fromkeys(told))[-_MOST_TOLD:], covers=(*covers, match.id)[-_RESULTS_KEPT:]
    )


async def posted(scope: Scope, match_ids: Sequence[int]) -> list[Text]:
    """What that post says of those that still have a result."""
    list_id = await following.list_of(scope)
    rows = await matches.among(scope.tx, scope.event.id, match_ids)
    behind = await rating_lists.backlog(scope.tx, list_id or 0)
    steps = [] if behind else await rating_steps.of_matches(scope.tx, list_id or 0, scope.event.id, match_ids)
    return [
        sentences(_head(scope, match), of_steps([step for step in steps if step.match_id == match.id]))
        for match in sorted(rows, key=lambda match: match_ids.index(match.id))
        if match.result
    ]
