"""Why a draw came out as it did, from the reasons that it stored, and why a player ranks where they do."""

from engine.errors import Refusal
from engine.model import Standings
from engine.text import count, number, ordinal, who
from league.scope import Scope
from league.views import lookup as finding
from league.views import standings
from league.wording import bold, summary
from storage import events, matches


async def explain(scope: Scope, player: str | None, round_number: int | None) -> list[str]:
    entrant = await finding.player(scope, player) if player else await scope.entrant()
    groups = await events.groups_of(scope.tx, entrant.id)
    if not groups:
        raise Refusal(f"Nothing has been drawn for {who(entrant.id)} yet.")
    group, own = groups[-1], await matches.of_entrant(scope.tx, groups[-1].id, entrant.id)
    asked = [m for m in own if (m.round == round_number if round_number else m.state != "fixture")]
    if round_number and not asked:
        raise Refusal(f"{who(entrant.id)} has no match in round {round_number}.")
    me = await scope.me()
    lines = [] if me and me.id == entrant.id else [f"As told to {who(entrant.id)}:"]
    for match in asked[-1:]:
        reasons = dict(zip(match.seats, match.reasons, strict=False))
        lines += [
            bold(f"Round {match.round}: {summary(match.match)}"),
            reasons.get(entrant.id) or "No reason was stored.",
        ]
    if not asked:
        lines.append("You have not been in a draw yet.")
    found = await standings.of_group(scope, group)
    if (not found.hidden or scope.actor.is_staff(scope.event)) and (
        rank := why_ranked(found.table, entrant.id)
    ):
        lines += ["", rank]
    return lines


def why_ranked(table: Standings, entrant_id: int) -> str:
    index = next((i for i, row in enumerate(table.rows) if row.entrant == entrant_id), None)
    if index is None:
        return ""
    mine = table.rows[index]
    opening = f"You are {ordinal(mine.rank)} of {count(len(table.rows), 'player')}"
    if not index:
        return f"{opening}."
    above = table.rows[index - 1]
    if above.rank == mine.rank:
        return f"{opening}, a place that you share with {who(above.entrant)}."
    for position, (column, theirs, own) in enumerate(
        zip(table.columns, above.values, mine.values, strict=True)
    ):
        if theirs < own:
            return f"{opening}: the disqualified come last."
        if theirs > own:
            level = f"is level on {table.columns[0].name} but " if position else ""
            lead = f"{column.name}: {number(theirs)} to {number(own)}"
            return f"{opening}. {who(above.entrant)} {level}is ahead on {lead}."
    return f"{opening}. {who(above.entrant)} is level with you on everything, and is ahead by {table.last_resort}."
