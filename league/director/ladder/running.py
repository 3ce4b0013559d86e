"""A ladder's step of the tick, and its part in aligning."""

from datetime import datetime, timedelta

from engine.messages import joined, say, sentences, some
from league.director.ladder import challenges, rules, seasons
from league.director.matches import match_state, settling
from league.director.rounds import closing
from league.director.teams import boards
from league.scope import Scope
from league.wording import called, outcome, the_match
from storage import challenges as stored
from storage import entrants, ladder_matches, matches, posts

TO_READ = timedelta(hours=1)
"""No round opens to sweep a ladder's notices away, so they go after this."""
_AFTER_AGREED_TIME = timedelta(hours=3)


async def follow(scope: Scope) -> None:
    tx, event = scope.tx, scope.event
    if event.status != "live" and event.id in tx.touched("events", "status"):
        await seasons.close_round(scope)
    # An undo can bring somebody back, or take away the season that they joined.
    moved = tx.touched("entrants", "status") or tx.touched("events", "stage")
    if moved and event.stage and event.status == "live":
        await seasons.place_everybody(scope)
    await challenges.follow(scope)


async def advance(scope: Scope) -> datetime | None:
    """Returns when it next has something to do, apart from its season's end and what its matches wait for."""
    tx, event = scope.tx, scope.event
    await seasons.begin_if_due(scope)
    if not event.stage:
        return None
    await _close_overdue(scope)
    await challenges.lapse(scope)
    moments = [
        await challenges.pair_the_queue(scope),
        *(row.ends_at for row in await stored.still_open(tx, event.id)),
    ]
    await scope.flush()
    if oldest := await posts.sweep_ladder(tx, event.id, scope.now - TO_READ, scope.now):
        moments.append(oldest + TO_READ)
    listed_for = timedelta(days=rules.of(scope).settings.inactive_days)
    if next_to_go := await ladder_matches.first_settled_after(tx, event.id, scope.now - listed_for):
        moments.append(next_to_go + listed_for)
    await scope.outdate("card")
    return min(filter(None, moments), default=None)


async def _close_overdue(scope: Scope) -> None:
    """Its players can have no other match while it is open."""
    still_open = scope.played(await matches.in_state(scope.tx, scope.event.id, "open"))
    overdue = [m for m in still_open if m.deadline and m.deadline <= scope.now and not m.reports]
    if not overdue:
        return
    (group,), gone, held = await scope.groups(), await entrants.inactive(scope.tx, scope.event.id), []
    for match in overdue:
        if match.agreed_at and match.agreed_at + _AFTER_AGREED_TIME > scope.now:
            match.deadline = match.agreed_at + _AFTER_AGREED_TIME
            await match_state.save(scope, match)
        elif result := closing.verdict(scope, group, match, gone, forced=True):
            await settling.let_stand(scope, (match, result))
            match.by_policy = result.played
            await match_state.save(scope, match)
            name, said = called(scope.stage.format, match), outcome(match.seats, result)
            text = sentences(say("{match} had no result in time.", match=name), joined("", said, "."))
            await scope.post_about(
                match, "news", (seat for seat in match.seats if seat not in gone), scope.log(text)
            )
        elif "overdue" not in match.reminded:
            match.reminded += ("overdue",)
            await match_state.save(scope, match, posted=False)
            held.append(the_match(match.seats))
    await boards.follow(scope)
    if held:
        scope.post(
            "staff", say("No result came in time for {who}. Settle it from the panel.", who=some(held, 8))
        )
