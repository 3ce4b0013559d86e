"""Whoever joins a team during its match, or stands in for it, is added to the match's thread."""

from league.scope import Scope
from storage import entrants, matches, teams


async def follow(scope: Scope) -> None:
    tx, event = scope.tx, scope.event
    if not (scope.settings.teams and scope.settings.threads and event.stage):
        return
    people = tx.touched("entrants", "team_id")
    if invited := tx.touched("invitations", "accepted", "id"):
        people |= {each.person_id for each in await teams.invitations(tx, event.id) if each.id in invited}
    for person in await entrants.among(tx, event.id, people):
        if (team := await teams.played_for_by(tx, person)) is None:
            continue
        for match in await matches.unplayed_of(tx, event.id, [team.id]):
            if match.state == "open" and await scope.thread_of(match):
                scope.post(
                    "thread", "", [person.id], about=(match.id, person.id), to=await scope.channel_of(match)
                )
    await scope.flush()
