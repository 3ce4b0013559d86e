"""Where somebody has ended up, in a sentence."""

from engine.messages import Text, ordinal, say, sentences
from engine.model import Row
from league.scope import Scope
from league.views import standings
from league.views.standings import StandingsView
from storage import events
from storage.entrants import EntrantRow


async def missed_cut(scope: Scope, me: EntrantRow) -> Text:
    earlier = [group for group in await events.groups_of(scope.tx, me.id) if group.stage < scope.event.stage]
    found = await standings.of_group(scope, earlier[-1]) if earlier else None
    if not found or not (row := found.row_of(me.id)):
        return say("You are out: the cut was made without you.")
    place, n = ordinal(row.rank), len(found.table.rows)
    out = say("You are out: you missed the cut, in {place} place of {n}.", place=place, n=n)
    if found.name:
        out = say("You are out: you finished {place} of {n} in {group}.", place=place, n=n, group=found.name)
    too_late = say(
        "That place would go on, but the cut stays as it is: a match that would change has been played."
    )
    return sentences(out, too_late if await _is_above_a_qualifier(scope, found, row) else "")


async def _is_above_a_qualifier(scope: Scope, found: StandingsView, row: Row) -> bool:
    qualifiers = (await events.stage(scope.tx, scope.event.id, scope.event.stage)).qualifiers or ()
    stayed = any(each.id == row.entrant and each.active for each in found.group.entrants)
    below = (each.entrant for each in found.table.rows if each.rank > row.rank)
    return stayed and row.entrant not in qualifiers and not set(qualifiers).isdisjoint(below)


async def place_of(scope: Scope, me: EntrantRow) -> Text:
    """In the last group that ranks them."""
    for group in reversed((await events.groups_of(scope.tx, me.id))[-2:]):
        found = await standings.of_group(scope, group)
        if row := found.row_of(me.id):
            latest, place, n = group.stage == scope.event.stage, ordinal(row.rank), len(found.table.rows)
            if not scope.has_rounds:
                won = say("🏆 You won {what}!", what=found.title) if me.id in found.winners else ""
                return won or say(
                    "You finished {place} of {n} in {league}.", place=place, n=n, league=found.title
                )
            if latest and me.id in found.winners and not found.one_of_groups:
                return say("🏆 You won {what}!", what=found.name if group.division else scope.event.name)
            if group.division or found.one_of_groups:
                return say("You finished {place} of {n} in {league}.", place=place, n=n, league=found.title)
            if not latest and me.status != "active":
                return say("You were {place} of {n} before the cut.", place=place, n=n)
            if not latest:
                return say("You missed the cut, in {place} place of {n}.", place=place, n=n)
            return (
                say("You finished in {place} place.", place=place)
                if group.stage > 1
                else say("You finished {place} of {n}.", place=place, n=n)
            )
    return ""
