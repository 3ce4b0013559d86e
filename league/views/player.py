"""Where one player stands: `/me` and `/why`."""

from dataclasses import dataclass
from datetime import datetime

from engine.errors import Refusal
from engine.messages import Text, who
from engine.model import Column, Match, Row, Standings
from league.director.timetable import coming_rounds
from league.scope import Scope
from league.views import event, lookup, standings
from league.views import matches as match_views
from league.views.event import EventView
from league.views.matches import MatchView, OwnMatch
from storage import events, matches, servers


@dataclass(frozen=True)
class Rank:
    """A player's line in one group's standings."""

    title: Text
    size: int
    column: Column
    row: Row | None
    """None if they are not in it, or it is hidden."""
    hidden: bool
    begun: bool


@dataclass(frozen=True)
class Status:
    event: EventView
    name: str
    status: str
    current: OwnMatch | None
    others: list[MatchView]
    opens_at: dict[int, datetime | None]
    """By the number of each coming round."""
    ranks: list[Rank]
    """The latest stage first."""
    away: list[int]
    must_check_in: bool
    dms: bool


@dataclass(frozen=True)
class Why:
    event: EventView
    entrant: int
    own: bool
    match: Match | None
    reason: Text
    standings: Standings | None


def _rank(found: standings.StandingsView, me: int) -> Rank:
    rows, begun = found.table.rows, any(match.result for match in found.group.matches)
    row = None if found.hidden else next((row for row in rows if row.entrant == me), None)
    return Rank(found.title, len(rows), found.table.columns[0], row, found.hidden, begun)


async def status(scope: Scope) -> Status:
    tx, me, progress = scope.tx, await scope.entrant(), await scope.progress()
    path = await events.groups_of(tx, me.id)
    places = [await standings.of_group(scope, group) for group in reversed(path[-10:])]
    ids = [match.id for found in places[:1] for match in found.group.matches if me.id in match.seats]
    own = sorted(await matches.among(tx, scope.event.id, ids), key=lambda match: match.round)
    now = [
        m
        for m in own
        if path[-1].stage == progress.stage and (m.state == "open" or m.round == progress.round)
    ]
    fixtures = any(match.state == "fixture" for match in own)
    return Status(
        event.of(scope),
        me.name,
        me.status,
        await match_views.seen_by(scope, now[-1], me.id) if now else None,
        [match_views.of(places[0].rules, match) for match in own if match not in now[-1:]],
        {each.number: each.opens_at for each in (await coming_rounds(scope, len(own)) if fixtures else ())},
        [_rank(found, me.id) for found in places],
        [number for stage, number in me.away if (stage, number) > (progress.stage, progress.round)],
        scope.event.checking_in and not me.checked_in and me.signed_up,
        (await servers.preference(tx, scope.event.guild_id, scope.user_id or 0)).dms,
    )


async def why(scope: Scope, player: str | None = None, number: int | None = None) -> Why:
    entrant, me = await lookup.player(scope, player) if player else await scope.entrant(), await scope.me()
    groups = await events.groups_of(scope.tx, entrant.id)
    if not groups:
        raise Refusal("Nothing has been drawn for {who} yet.", who=who(entrant.id))
    own = await matches.of_entrant(scope.tx, groups[-1].id, entrant.id)
    asked = next((m for m in reversed(own) if (m.round == number if number else m.state != "fixture")), None)
    if number and not asked:
        raise Refusal("{who} has no match in round {n}.", who=who(entrant.id), n=number)
    reason = dict(zip(asked.seats, asked.reasons, strict=False)).get(entrant.id, "") if asked else ""
    found = await standings.of_group(scope, groups[-1])
    table = found.table if not found.hidden or scope.is_staff else None
    return Why(event.of(scope), entrant.id, me == entrant, asked.match if asked else None, reason, table)
