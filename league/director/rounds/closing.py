"""Closing rounds: what becomes of each match that is still open."""

from collections import defaultdict
from datetime import timedelta

from engine.messages import plural, say, sentences
from engine.model import Result
from league.director.matches import match_state, settling
from league.director.teams import boards
from league.outbox.post_sizes import matches_per_page
from league.round_names import round_called
from league.scope import Scope
from storage import entrants, matches, posts
from storage.events import GROUPS, GroupRow
from storage.match_rows import ROUNDS, MatchRow

_LATE = timedelta(hours=1)


def verdict(
    scope: Scope,
    group: GroupRow,
    match: MatchRow,
    gone: set[int],
    *,
    forced: bool,
    unseen: bool = False,
    dead: bool = False,
) -> Result | None:
    """What closing the round makes of an open match, or None if it has to wait. Nothing waits for a `dead` board."""
    if match.disputed_by or (match.extended and match.deadline and match.deadline > scope.now):
        return None
    if match.reports:
        answerable = match.confirm_at and match.confirm_at > scope.now
        return None if answerable and not forced else match.reports[0].result
    if forfeit := match_state.walkover(match, gone):
        return forfeit
    if unseen and not forced:
        return None
    if (promised := match_state.walkover(match, gone.union(match.conceded))) and any(promised.places):
        return promised
    by_policy = scope.rules(group).by_policy(match.match, scope.settings.unreported, gone)
    return by_policy or (Result((0, 0)) if dead else None)


async def unseen_matches(scope: Scope, rows: list[MatchRow]) -> set[int]:
    """Those whose post has never reached Discord. Nobody forfeits a match that they were not shown."""
    hidden = set()
    for group_id, number, part, per_post in await posts.unseen(scope.tx, scope.event.id):
        size = per_post or matches_per_page(scope)
        hidden |= {(group_id, number, n) for n in range(part * size + 1, (part + 1) * size + 1)}
    return {m.id for m in rows if (m.group_id, m.round, m.listed_at) in hidden}


async def close_rounds(scope: Scope, groups: list[GroupRow], up_to: int) -> list[MatchRow]:
    """Settle what can be settled in open rounds up to a number. Returns the matches that still wait."""
    rounds = await matches.rounds_in(scope.tx, scope.event.id, "open")
    if all(row.number > up_to for row in rounds):
        return []
    by_id, gone = {group.id: group for group in groups}, await entrants.inactive(scope.tx, scope.event.id)
    settled: list[MatchRow] = []
    standing: list[tuple[MatchRow, Result]] = []
    waiting: dict[tuple[int, int], list[MatchRow]] = defaultdict(list)
    still_open = await matches.in_state(scope.tx, scope.event.id, "open")
    due = scope.played(match for match in still_open if match.round <= up_to)
    unseen, forced = await unseen_matches(scope, due) if scope.dated else set(), bool(scope.event.request)
    dead = await boards.dead(scope, due)
    for match in due:
        result = verdict(
            scope,
            by_id[match.group_id],
            match,
            gone,
            forced=forced,
            unseen=match.id in unseen,
            dead=match.id in dead,
        )
        if result is None:
            waiting[match.group_id, match.round].append(match)
        elif match.reports:
            standing.append((match, result))
        else:
            match_state.settle(scope, match, result)
            match.by_policy = result.played
            settled.append(match)
    await match_state.save(scope, *settled)
    await settling.let_stand(scope, *standing)
    if await boards.follow(scope):
        # A match that has ended level now waits for its play-off.
        known = {match.id for match in still_open}
        for match in await matches.in_state(scope.tx, scope.event.id, "open"):
            if match.id not in known and match.round <= up_to:
                waiting[match.group_id, match.round].append(match)
    closed = [row for row in rounds if row.number <= up_to and (row.group_id, row.number) not in waiting]
    for row in closed:
        row.state, row.closed_at = "closed", scope.now
    await ROUNDS.save(scope.tx, *closed)
    late = all(not g.wait for g in groups) and any(
        m.deadline and scope.now - m.deadline > _LATE for m in settled
    )
    playing = {row.group_id for row in rounds if row.state == "open"}
    for group in groups:
        if group.phase == "playing" and group.id not in playing:
            group.phase, group.wait = "ready", ""
    await GROUPS.save(scope.tx, *groups)
    await posts.outdate_rounds(scope.tx, scope.event.id, [row.id for row in closed])
    for number in sorted({row.number for row in closed} - {number for _, number in waiting}):
        scope.log(say("{round} closed.", round=await round_called(scope, number)))
    if settled:
        text = plural(
            "The policy settled {n} unreported match.",
            "The policy settled {n} unreported matches.",
            len(settled),
        )
        scope.log(text)
        if late:
            advice = say("If any was played, correct it with /result set.")
            scope.post("staff", sentences(say("I was offline at the deadline."), text, advice))
    return [match for each in waiting.values() for match in each]
