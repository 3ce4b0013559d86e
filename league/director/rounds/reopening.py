"""A finished event goes on, because a match of its bracket has to be played."""

from dataclasses import replace

from engine.errors import Refusal
from engine.limits import MAX_LIVE_EVENTS
from engine.messages import say
from engine.text import folded
from league.director.pacing import eliminates
from league.scope import Scope
from storage import entrants, events
from storage.events import GROUPS
from storage.match_rows import MatchRow


async def rounds_due(scope: Scope, match: MatchRow) -> int:
    """How many rounds the results would call for, if a finished bracket were still on. Otherwise 0."""
    if scope.event.status != "finished" or not eliminates(scope):
        return 0
    row = await scope.group(match.group_id)
    group = await scope.load_one(row)
    return scope.rules(row).rounds_now(replace(group, finished=False))


async def reopen(scope: Scope) -> None:
    """Its post of the winner is withdrawn, and a new one follows at its new end."""
    tx, event = scope.tx, scope.event
    live = [name for _, name, status in await events.directory(tx, event.guild_id) if status == "live"]
    if len(live) >= MAX_LIVE_EVENTS:
        raise Refusal(
            "This would reopen {event}, and a server can run {n} events at once.",
            event=event.name,
            n=len(live),
        )
    if folded(event.name) in map(folded, live):
        raise Refusal(
            "This would reopen {event}, and another of that name is running. Rename one with /event settings.",
            event=event.name,
        )
    event.status, event.wait = "live", ""
    event.next_at = scope.calendar.deadline(scope.now) if scope.dated else None
    groups = await scope.groups()
    for group in groups:
        group.phase = "ready" if group.phase == "finished" else group.phase
    await GROUPS.save(tx, *groups)
    await entrants.forget_ending(tx, [group.id for group in groups])
    text = say("{event} is open again: it has a match to play.", event=event.name)
    scope.post("notice", scope.log(text))
    await scope.outdate("card")
    scope.stir()
