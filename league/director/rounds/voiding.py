"""Taking back a round, or a branch of a bracket."""

from engine.errors import Refusal
from engine.messages import say, sentences
from league.director import pacing
from league.director.matches import match_state
from league.director.pacing import eliminates
from league.director.rounds import check_in, drawing, opening
from league.director.teams import boards
from league.scope import Scope
from storage import boards as stored_boards
from storage import matches
from storage.events import GROUPS, GroupRow
from storage.match_rows import MATCHES, MatchRow, RoundRow


async def voidable(scope: Scope) -> tuple[list[GroupRow], list[RoundRow]]:
    """The latest drawn round. Where matches open one by one, the earliest that is open, and all after it."""
    scope.require_rounds()
    progress, groups = await scope.progress(), await scope.groups()
    # A bracket can be taken back round by round.
    back = eliminates(scope)
    drawn = [
        g for g in groups if pacing.is_drawn(scope, g) and (g.opened == progress.round or (back and g.opened))
    ]
    if not progress.round or not progress.running or not drawn:
        fixed = any(not pacing.is_drawn(scope, group) for group in groups)
        hint = say("Fixtures are never redrawn: use /result set for those.") if fixed else ""
        raise Refusal(sentences(say("There is no drawn round to void."), hint))
    found = []
    for group in drawn:
        rows = [row for row in await matches.rounds_of(scope.tx, group.id) if row.state != "draft"]
        first = next((row for row in rows if row.state == "open" and pacing.opens_at_once(scope)), rows[-1])
        found += rows[rows.index(first) :]
    return drawn, found


async def void(scope: Scope, groups: list[GroupRow], rounds: list[RoundRow], own: list[MatchRow]) -> None:
    event = scope.event
    for match in own:
        await match_state.outdate_posts(scope, match)
    await check_in.recall(scope, {seat for match in own if match.kind != "absent" for seat in match.seats})
    await drawing.discard(scope, [*rounds, *await matches.rounds_in(scope.tx, event.id, "draft")])
    # Discarding has cleared its wait, and a save writes only what differs from the row as it was read.
    for group in [await scope.group(each.id) for each in groups]:
        group.round, group.phase, group.wait = rounds[0].number, "void", "voided"
        await GROUPS.save(scope.tx, group)
    event.request, event.next_at = "", event.next_at if scope.dated else None


async def reset_branch(scope: Scope, match: MatchRow, later: list[MatchRow]) -> None:
    """Have a match played again, without those that its result had seated."""
    for each in later:
        await match_state.outdate_posts(scope, each)
    await MATCHES.remove(scope.tx, *later)
    await boards.remove(scope, await stored_boards.of_match(scope.tx, match.id))
    match_state.unsettle(match)
    match_state.start_over(match)
    match.here, match.opened_at = (), scope.now
    match.deadline, match.extended = scope.event.next_at if scope.dated else None, False
    opening.start_timer(scope, match)
    await match_state.save(scope, match)
    # Whoever has gone since is looked at again.
    scope.tx.touch("matches", ["seats"], match.id)
    scope.stir()
