"""Agreeing on a time to play, and a player's own preferences."""

from datetime import datetime
from zoneinfo import ZoneInfo

from engine.errors import Refusal
from engine.text import who
from league.actions.results import own_match
from league.actions.signup import coming_rounds
from league.director import matches as match_rows
from league.scope import Actor, Scope
from league.service import Service
from league.time.reading import find_zone, read_times
from league.wording import when
from storage import servers
from storage.matches import MatchRow
from storage.servers import PREFERENCES, PreferenceRow


async def preferences(service: Service, actor: Actor) -> PreferenceRow:
    async with service.database.read() as tx:
        return await servers.preference(tx, actor.guild_id, actor.user_id or 0)


async def set_preferences(
    service: Service, actor: Actor, *, zone: str = "", dms: bool | None = None
) -> PreferenceRow:
    async with service.database.write() as tx:
        row = await servers.preference(tx, actor.guild_id, actor.user_id or 0)
        row.time_zone = find_zone(zone).key if zone else row.time_zone
        row.dms = row.dms if dms is None else dms
        await (PREFERENCES.save if row.id else PREFERENCES.add)(tx, row)
        return row


async def deadline_of(scope: Scope, match: MatchRow) -> datetime | None:
    """Also for a fixture whose round has not opened."""
    if match.state != "fixture" or match.extended or not scope.dated:
        return match.deadline
    opens = {each.number: each.opens_at for each in await coming_rounds(scope, match.round)}.get(match.round)
    return opens and scope.calendar.deadline(opens)


async def readings(
    service: Service, actor: Actor, event_id: int, match_id: int, typed: str, zone: str = ""
) -> tuple[list[datetime], ZoneInfo]:
    """Every time before the deadline that the text can mean, in the player's zone, which is remembered."""
    async with service.read(actor, event_id) as scope:
        match, _ = await own_match(scope, match_id)
        deadline = await deadline_of(scope, match)
    own = await (set_preferences(service, actor, zone=zone) if zone else preferences(service, actor))
    if not own.time_zone:
        raise Refusal("Give your time zone too, such as Paris or America/New_York.")
    return read_times(typed, ZoneInfo(own.time_zone), service.now(), deadline), ZoneInfo(own.time_zone)


async def _check(scope: Scope, match: MatchRow, moment: datetime) -> None:
    deadline = await deadline_of(scope, match)
    if match.reports:
        raise Refusal("This match has been reported, so there is no time to arrange.")
    if moment <= scope.now:
        raise Refusal(f"{when(moment)} has passed. Propose another time.")
    if deadline and moment > deadline:
        raise Refusal(f"That is after the deadline, {when(deadline)}. Propose an earlier time.")


async def propose(service: Service, actor: Actor, event_id: int, match_id: int, moment: datetime) -> str:
    async with service.write(actor, event_id) as scope:
        match, me = await own_match(scope, match_id)
        await _check(scope, match, moment)
        if moment in (match.proposed_at, match.agreed_at):
            raise Refusal(f"{when(moment)} has been proposed already.")
        match.proposed_by, match.proposed_at = me, moment
        match.version += 1
        await match_rows.save(scope, match)
        await scope.post_about(match, "proposal", (seat for seat in match.seats if seat != me))
        scope.log(f"{who(me)} proposed {when(moment, 'f')} for round {match.round}.")
        return f"You proposed {when(moment)}. You will be notified when it is accepted."


async def accept(service: Service, actor: Actor, event_id: int, match_id: int, moment: datetime) -> str:
    async with service.write(actor, event_id) as scope:
        match, me = await own_match(scope, match_id)
        if match.agreed_at == moment:
            raise Refusal(f"{when(moment)} is agreed already.")
        if match.proposed_at != moment:
            raise Refusal("That proposal has been replaced. Use /me to see the current one.")
        if match.proposed_by == me:
            raise Refusal("That is your own proposal: another player accepts it.")
        await _check(scope, match, moment)
        match.agreed_at, match.proposed_at, match.proposed_by = moment, None, None
        match_rows.remind_again(match, "starting")
        await match_rows.save(scope, match)
        text = f"{who(me)} accepted {when(moment)} for round {match.round}."
        await scope.post_about(match, "notice", (seat for seat in match.seats if seat != me), text)
        scope.log(text)
        return f"Agreed: you play {when(moment)}."
