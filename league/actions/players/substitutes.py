"""Handing a place over to a substitute, or back."""

from engine.formats.base import players
from engine.messages import Text, say, sentences, who
from league.director import pacing
from league.director.entries import field
from league.director.matches import match_state
from league.director.rounds import opening
from league.scope import Scope
from league.wording import called
from storage import entrants, matches
from storage.entrants import ENTRANTS, PLACEMENTS, EntrantRow, PlacementRow
from storage.events import GroupRow
from storage.match_rows import MatchRow


async def holder_of(scope: Scope, row: EntrantRow) -> EntrantRow:
    """Who has their place now."""
    while row.replaced_by:
        (row,) = await entrants.among(scope.tx, scope.event.id, [row.replaced_by])
    return row


async def can_substitute(scope: Scope, old: EntrantRow, new: EntrantRow) -> bool:
    """Somebody without a place, the one whose place it was, or one who waits for the next draw of that group."""
    group = await scope.group_of(new.id)
    if new.id == old.id or group is None or (await holder_of(scope, new)).id == old.id:
        return new.id != old.id
    if group != await scope.group_of(old.id) or not field.has_open_places(scope, group):
        return False
    rounds = (row for row in await matches.rounds_of(scope.tx, group.id) if row.state != "closed")
    under_way = [match for row in rounds for match in await matches.of_round(scope.tx, group.id, row.number)]
    return not new.replaced_by and bool(under_way) and all(new.id not in match.seats for match in under_way)


async def hand_over(scope: Scope, old: EntrantRow, new: EntrantRow) -> Text:
    """The newcomer inherits what is still to come. Games that were played or reported keep their real player."""
    tx, group = scope.tx, await scope.group_of(old.id)
    old.status, old.replaced_by = old.status if old.status == "disqualified" else "replaced", new.id
    new.replaced_by, new.joined_stage, new.joined_round = None, old.joined_stage, old.joined_round
    await ENTRANTS.save(tx, old)
    text = scope.log(say("Staff replaced {old} with {new}.", old=who(old.id), new=who(new.id)))
    told = [new.id]
    if group is None:
        await field.enter(scope, [new], past_cap=True)
    else:
        new.status, new.checked_in = "active", True
        await ENTRANTS.save(tx, new)
        if not await entrants.placement(tx, group.id, new.id):
            # Coming in between two seasons, they hold no place in the one that is over.
            placed = PlacementRow(group_id=group.id, entrant_id=new.id)
            if group.phase == "finished":
                placed.ended_as, placed.placeless = "replaced", True
            await PLACEMENTS.add(tx, placed)
        for match in await _inherited(scope, group, old, new):
            if match.walkover:
                match_state.unsettle(match)
                opening.start_timer(scope, match)
            await match_state.reseat(scope, match, tuple(new.id if s == old.id else s for s in match.seats))
            if match.state == "open":
                text = sentences(
                    text,
                    say(
                        "{match} is now {who}.",
                        match=called(scope.rules(group), match),
                        who=players(match.seats),
                    ),
                )
            told += match.seats if match.state == "open" else ()
    scope.post("notice", text, dict.fromkeys((old.id, *told)), to=scope.channel_for(group) if group else 0)
    scope.stir()
    return text


async def _inherited(scope: Scope, group: GroupRow, old: EntrantRow, new: EntrantRow) -> list[MatchRow]:
    """Unreported games, and in a round that is still open, a bye or a walkover."""
    tx = scope.tx
    drafted = [
        match for match in await matches.in_state(tx, scope.event.id, "draft") if old.id in match.seats
    ]
    unclosed = {row.number for row in await matches.rounds_of(tx, group.id) if row.state == "open"}
    busy = {match.round for match in await matches.of_entrant(tx, group.id, new.id)}
    return [
        match
        for match in (*await matches.of_entrant(tx, group.id, old.id), *drafted)
        if not (match.begun or match.choosing or match.round in busy)
        and (
            match.state != "done"
            or (
                match.round in unclosed
                and (match.kind == "bye" or match.walkover)
                and not pacing.opens_at_once(scope)
            )
        )
    ]
