"""A ladder: its board, a player's own place on it, whom they could challenge, and its latest matches."""

from dataclasses import dataclass

from engine.errors import Refusal
from engine.formats.ladder.format import HOW_IT_IS_WON
from engine.limits import MOST_OPTIONS
from engine.messages import Text, joined, say, sentences, who
from engine.model import Row
from engine.ratings import Skill
from league.director.ladder import challenges, rules
from league.ratings import following, telling
from league.scope import Scope
from league.views import event, judging, situation, standings
from league.views import matches as match_views
from league.views.event import EventView, Introduction
from league.views.judging import AtTheDesk
from league.views.matches import MatchView, OwnMatch
from league.views.situation import Situation
from league.views.standings import StandingsView
from storage import challenges as stored
from storage import entrants, ladder_matches, matches, servers
from storage.challenges import ChallengeRow
from storage.ratings import rating_lists

_ON_THE_BOARD, _OWN_LATEST, _LATEST = 15, 5, 100


@dataclass(frozen=True)
class LadderCard:
    event: EventView
    season: Text
    """Empty until it opens."""
    top: tuple[Row, ...]
    listed: int
    playing: int
    looking: int
    rules: list[Text]
    introduction: Introduction


@dataclass(frozen=True)
class Mine:
    event: EventView
    name: Text
    situation: Situation
    me: int
    active: bool
    free: bool
    """They can ask for a game."""
    barred: bool
    """Staff settles any match that they still have."""
    current: list[OwnMatch]
    challenges: list[ChallengeRow]
    """Those to them, their own, and their place in the queue."""
    row: Row | None
    listed: int
    listing: Text
    rating: Text
    latest: list[MatchView]
    changes: dict[int, int]
    """Of their own rating, by match."""
    paused: bool
    dms: bool
    desk: AtTheDesk


@dataclass(frozen=True)
class Opponents:
    event: EventView
    nearest: list[tuple[int, Skill]]


@dataclass(frozen=True)
class Latest:
    event: EventView
    open: list[MatchView]
    settled: list[MatchView]


async def _standings(scope: Scope) -> StandingsView | None:
    groups = await scope.groups()
    return await standings.of_group(scope, groups[0]) if groups else None


def _if_it_ended_now(found: StandingsView) -> Text:
    """Who would win, if that is not the leader."""
    if found.finished or not found.winners or found.winners[0] == found.table.rows[0].entrant:
        return ""
    return sentences(say("As things stand, {who} wins the season.", who=who(found.winners[0])), HOW_IT_IS_WON)


async def card(scope: Scope) -> LadderCard:
    tx, row, game = scope.tx, scope.event, scope.settings.game
    found = await _standings(scope)
    rows = found.table.rows if found else ()
    list_id = await following.list_of(scope)
    return LadderCard(
        event=event.of(scope),
        season=(await scope.progress()).name,
        top=rows[:_ON_THE_BOARD],
        listed=len(rows),
        playing=await entrants.headcount(tx, row.id),
        looking=sum(not each.to_id for each in await stored.still_open(tx, row.id)),
        rules=[
            telling.BEHIND if list_id and await rating_lists.backlog(tx, list_id) else "",
            _if_it_ended_now(found) if found else "",
            await event.about_teams(scope),
            say("It ranks by this server's ratings in {game}.", game=game) if game else "",
        ],
        introduction=await event.introduction(scope),
    )


async def mine(scope: Scope) -> Mine:
    tx, event_id, me = scope.tx, scope.event.id, await scope.entrant()
    table = found.table if (found := await _standings(scope)) else None
    person, ladder = await scope.person() or me, rules.of(scope)
    now = list(filter(None, [await ladder_matches.open_of(tx, event_id, me.id)]))
    if ladder.boards:
        now[:0] = [each for each in await match_views.own_boards(scope) if not each.result]
    latest = await ladder_matches.latest_of(tx, event_id, me.id, _OWN_LATEST)
    active = (
        me.status == "active"
        and me.role != "member"
        and scope.event.status == "live"
        and bool(scope.event.stage)
    )
    return Mine(
        event=event.of(scope),
        name=joined(", ", *dict.fromkeys((person.name, me.name))),
        situation=await situation.of(scope, me),
        me=me.id,
        active=active,
        free=active and not (me.short or now),
        barred="disqualified" in (me.status, person.status),
        current=[
            await match_views.seen_by(scope, match, await match_views.seat_in(scope, match, me))
            for match in now
        ],
        challenges=await stored.open_of(tx, me.id),
        row=next((row for row in table.rows if row.entrant == me.id), None) if table else None,
        listed=len(table.rows) if table else 0,
        listing=ladder.listing,
        rating=await telling.own_rating(scope, person.id),
        latest=[match_views.of(ladder, match) for match in latest],
        changes=await telling.own_changes(scope, person.id, latest),
        paused=me.paused,
        dms=(await servers.preference(tx, scope.event.guild_id, scope.user_id or 0)).dms,
        desk=await judging.own(scope, person),
    )


async def opponents(scope: Scope) -> Opponents:
    """Those who are free to take a challenge, the nearest in rating first."""
    tx, event_id, me = scope.tx, scope.event.id, await scope.me()
    rules.of(scope)
    scope.require_live()
    own, busy = me.id if me else 0, set(await ladder_matches.busy(tx, event_id))
    rows = [row for row in await entrants.signed_up(tx, event_id) if row.status == "active" and row.id != own]
    busy.update(await challenges.to_leave_alone(scope, own))
    ids = [row.id for row in rows if not (row.paused or row.short or row.id in busy)]
    known = await entrants.identities(tx, scope.event.guild_id, ids)
    skills = await rules.skills_now(scope, [own, *(each for each in ids if known[each][1])])
    figure = skills.pop(own).figure
    nearest = sorted(skills.items(), key=lambda each: abs(each[1].figure - figure))[: 2 * MOST_OPTIONS]
    enough = await challenges.waits(scope, [own, *(each for each, _ in nearest)])
    if not (nearest := [each for each in nearest if frozenset((own, each[0])) not in enough][:MOST_OPTIONS]):
        raise Refusal(
            sentences(
                say("Nobody is free to take a challenge."), say("Press Find a game, and I look for you.")
            )
        )
    return Opponents(event.of(scope), nearest)


async def suggest_opponents(scope: Scope) -> list[tuple[str, str]]:
    found = await opponents(scope)
    names = await entrants.directory(scope.tx, scope.event.id)
    return [(names[entrant], names[entrant]) for entrant, _ in found.nearest]


async def latest(scope: Scope) -> Latest:
    ladder, tx, event_id = rules.of(scope), scope.tx, scope.event.id
    still_open = [match for match in await matches.in_state(tx, event_id, "open") if not match.board]
    return Latest(
        event.of(scope),
        [match_views.of(ladder, match) for match in still_open],
        [match_views.of(ladder, match) for match in await ladder_matches.latest(tx, event_id, _LATEST)],
    )
