"""Word to whoever is out."""

from engine.messages import listed, say, who
from engine.plan import Top
from league.director import pacing
from league.scope import Scope
from league.wording import called
from storage import entrants, matches, posts
from storage.match_rows import MatchRow


async def tell_who_is_out(scope: Scope) -> None:
    """Whoever a result or a cut has just put out hears of it, unless it is the answer to their own tap."""
    tx, event = scope.tx, scope.event
    settled, cut = tx.touched("matches", "result"), tx.touched("rounds", "state")
    if event.status != "live" or not event.stage or not pacing.eliminates(scope) or not (settled or cut):
        return
    rows, me = await scope.groups(), await scope.person()
    for row, group in zip(rows, await scope.load(rows), strict=True):
        rules, playing = scope.rules(row), {each.id for each in group.entrants if each.active}
        for match in await matches.among(tx, event.id, settled):
            if match.group_id == row.id and not match.board and match.result and match.round < group.rounds:
                beaten = (seat for seat in match.seats if seat != match.match.winner)
                losers = [s for s in beaten if s in playing and rules.is_over_for(group, s)]
                await _tell_losers(scope, match, [s for s in losers if not (me and me.id == s)])
        if cut and group.round and isinstance(scope.stage.intake, Top):
            await _tell_those_cut(scope, rules.field(group))


async def _tell_losers(scope: Scope, match: MatchRow, losers: list[int]) -> None:
    if losers:
        text = say(
            "{match}: that puts {who} out.",
            match=called(scope.stage.format, match),
            who=listed(map(who, losers)),
        )
        await scope.post_about(match, "news", losers, text)


async def _tell_those_cut(scope: Scope, seated: set[int]) -> None:
    """Once. The post stops naming whoever gets a seat after all, and whoever loses theirs is told with the match."""
    stage = scope.event.stage
    out = [each.id for each in await entrants.field(scope.tx, scope.event.id) if each.id not in seated]
    if out and not await posts.exists(scope.tx, scope.event.id, "cut", stage, 0):
        text = say("You did not make the cut, so you are out. /me has your place.")
        scope.post("cut", text, out, about=(stage, 0))
