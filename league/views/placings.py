"""Where somebody has ended up, in a sentence."""

from engine.messages import Text, ordinal, say
from league.scope import Scope
from league.views import standings
from storage import events
from storage.entrants import EntrantRow


async def missed_cut(scope: Scope, me: EntrantRow) -> Text:
    earlier = [group for group in await events.groups_of(scope.tx, me.id) if group.stage < scope.event.stage]
    rows = (await standings.of_group(scope, earlier[-1])).table.rows if earlier else ()
    rank = next((row.rank for row in rows if row.entrant == me.id), None)
    if rank and (name := earlier[-1].name):
        return say(
            "You are out: you finished {place} of {n} in {group}.",
            place=ordinal(rank),
            n=len(rows),
            group=name,
        )
    if rank:
        return say(
            "You are out: you missed the cut, in {place} place of {n}.", place=ordinal(rank), n=len(rows)
        )
    return say("You are out: the cut was made without you.")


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
