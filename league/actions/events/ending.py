"""Ending an event before its time."""

from typing import Literal

from engine.messages import Text, listed, plural, say, sentences, some, who
from league.actions.base import at_stake, check_unmoved, confirm, staff_action
from league.director.matches import match_state, settling
from league.director.rounds import stages
from league.director.teams import boards
from league.scope import Scope
from league.views import standings
from storage import matches


@staff_action
async def end(scope: Scope, status: Literal["finished", "cancelled"], sure: str | None = None) -> Text:
    await check_unmoved(scope, sure)
    tx, event = scope.tx, scope.event
    unplayed = [
        *await matches.in_state(tx, event.id, "open"),
        *await matches.in_state(tx, event.id, "fixture"),
    ]
    standing = [match for match in unplayed if match.confirm_at]
    question = say("Finish {event} now?", event=event.name)
    if status == "cancelled":
        question = say("Cancel {event} now?", event=event.name)
    decided = {match.id for match in standing}
    n = len(
        {
            m.parent_id or m.id
            for m in unplayed
            if m.kind == "game" and m.id not in decided and not (m.state == "open" and scope.has_boards(m))
        }
    )
    lost = plural("That leaves {n} match without a result.", "That leaves {n} matches without a result.", n)
    stand = plural(
        "{n} report that is not confirmed will stand.",
        "{n} reports that are not confirmed will stand.",
        len(standing),
    )
    facts = at_stake(unplayed)
    await settling.let_stand(scope, *((match, match.reports[0].result) for match in standing))
    await boards.follow(scope)
    text = await stages.end_event(scope, status)
    crown = await _who_wins(scope) if status == "finished" and event.stage else ""
    # Asked last, so that it can say who wins. Until the yes, all this is rolled back.
    await confirm(
        scope, sure, sentences(question, lost if n else "", stand if standing else "", crown), *facts
    )
    rest = [*await matches.in_state(tx, event.id, "open"), *await matches.in_state(tx, event.id, "fixture")]
    await match_state.save(scope, *(match for match in rest if match.due_at or match.state == "open"))
    return sentences(text, say("Its standings stay readable, and /undo brings it back."))


async def _who_wins(scope: Scope) -> Text:
    tables = await standings.of_groups(scope, await scope.groups())
    won = [entrant for table in tables for entrant in table.winners]
    if not won:
        listless = say("Nobody wins it, since nobody is on the list.")
        return (
            say("Nobody wins, because what would decide it has no result.") if scope.has_rounds else listless
        )
    if not scope.has_rounds:
        return say("{who} wins {stage}.", who=who(won[0]), stage=tables[0].title)
    if tables[0].one_of_groups:
        return say("Nobody wins the event, because the playoffs have not been played.")
    if len(tables) > 1:
        return say("The leaders win their leagues: {who}.", who=some(list(map(who, won)), 5))
    first, *rest = tables[0].table.rows
    if level := [who(row.entrant) for row in rest if row.values == first.values and row.rank > 1]:
        return say(
            "{who} is level with {others} on everything, and wins by {what}.",
            who=who(first.entrant),
            others=some(level, 3),
            what=tables[0].table.last_resort,
        )
    return say("{who} leads, and wins.", who=listed(map(who, won)))
