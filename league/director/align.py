"""Bringing an event in line with its facts. Every action and every undo ends here, and every tick begins here."""

from league.director.entries import approvals, seeding
from league.director.ladder import running as ladder
from league.director.matches import absences, deadlines, show_up
from league.director.rounds import drafts, seats
from league.director.teams import boards, rosters
from league.scope import Scope


async def align(scope: Scope) -> bool:
    """Returns whether a match or a round changed. Raises `Refusal` if a match that was played would have to."""
    await scope.flush()
    await approvals.follow(scope)
    await rosters.follow(scope)
    await seeding.follow(scope)
    changed = await _follow_players(scope)
    while await seats.follow(scope):
        changed = True
        await scope.flush()
        if not await _follow_players(scope):
            break
    if not scope.has_rounds:
        await ladder.follow(scope)
    await drafts.follow(scope)
    await deadlines.follow(scope)
    await show_up.follow(scope)
    return changed


async def _follow_players(scope: Scope) -> bool:
    """Boards and walkovers each bring the other about. Returns whether a result changed."""
    changed = False
    while await boards.follow(scope) | await absences.follow(scope):
        changed = True
        if not scope.stage.format.boards:
            break
    return changed
