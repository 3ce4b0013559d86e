"""Agreeing on a time to play, and a player's own preferences."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from engine.errors import Refusal
from engine.messages import Text, listed, say, when, who
from engine.text import clean
from league.actions.base import action
from league.director.matches import match_state
from league.director.matches.deadlines import TIME_TO_PLAY, can_arrange
from league.director.timetable import deadline_of
from league.outbox.claims import while_same
from league.scope import Scope
from league.service import Request, Service
from league.time.reading import read_times
from league.time.zones import find_zone
from league.views.matches import own_match
from league.wording import called
from storage import servers
from storage.match_rows import MATCHES, MatchRow
from storage.servers import PREFERENCES

_IN_GOOD_TIME = timedelta(days=1)


async def set_preferences(
    service: Service, guild_id: int, user_id: int, zone: str = "", dms: bool | None = None
) -> None:
    if service.shards and not service.shards.holds(guild_id):
        # Discord gives every press in a direct message to shard 0, whichever server it is about.
        raise Refusal(
            "I cannot change that from here, so your reminders are as they were. "
            "Use /me in the event's server, and press Stop DMs there."
        )
    async with service.database.write() as tx:
        row = await servers.preference(tx, guild_id, user_id)
        row.time_zone = find_zone(zone).key if zone else row.time_zone
        row.dms = row.dms if dms is None else dms
        await (PREFERENCES.save if row.id else PREFERENCES.add)(tx, row)


async def own_zone(scope: Scope, match_id: int) -> str:
    """For a player who is about to propose a time for this match."""
    await own_match(scope, match_id)
    return (await servers.preference(scope.tx, scope.event.guild_id, scope.user_id or 0)).time_zone


async def readings(
    request: Request, match_id: int, typed: Sequence[str], zone: str = ""
) -> list[list[datetime]]:
    """For each text, every time before the deadline that it can mean, in the player's zone, which is remembered."""
    async with request.reading() as scope:
        known = await own_zone(scope, match_id)
        deadline = await deadline_of(scope, await scope.match(match_id))
    if zone:
        await set_preferences(request.service, scope.event.guild_id, scope.user_id or 0, zone)
    elif not known:
        raise Refusal("Give your time zone too, such as Paris or America/New_York.")
    local = find_zone(zone) if zone else ZoneInfo(known)
    found = [
        [
            each.astimezone(local)
            for each in read_times(text, local, scope.now, deadline, language=scope.language)
        ]
        for text in typed
    ]
    for text, times in zip(typed, found, strict=True):
        if len(typed) > 1 and len(times) > 1:
            raise Refusal(
                "“{typed}” could be {times}. Write it like {example}.",
                typed=clean(text)[:40],
                times=listed(map(when, times[:4]), "or"),
                example=f"{times[-1]:%Y-%m-%d %H:%M}",
            )
    return found


async def _check(scope: Scope, match: MatchRow, moment: datetime) -> None:
    deadline = await deadline_of(scope, match)
    if not can_arrange(match):
        raise Refusal("This match has been reported, so there is no time to arrange.")
    if moment <= scope.now:
        raise Refusal("{when} has passed. Propose another time.", when=when(moment))
    if deadline and moment > deadline:
        raise Refusal("That is after the deadline, {when}. Propose an earlier time.", when=when(deadline))
    if deadline and scope.dated and moment > deadline - TIME_TO_PLAY:
        raise Refusal(
            "That leaves no time to play before the deadline, {when}. Begin at least an hour before it.",
            when=when(deadline),
        )


@action
async def propose(scope: Scope, match_id: int, *offered: datetime) -> Text:
    """They take the place of any that were offered before."""
    (match, me) = await own_match(scope, match_id)
    moments = tuple(sorted({at.astimezone(UTC) for at in offered}))
    for moment in moments:
        await _check(scope, match, moment)
    times = listed(map(when, moments), "or")
    if moments in (match.offers, (match.agreed_at,)):
        raise Refusal("{when} has been proposed already.", when=times)
    match.offer(me, moments)
    deadline = await deadline_of(scope, match)
    if (
        match.reports
        and match.reports[0].by != me
        and not (deadline and deadline - scope.now < _IN_GOOD_TIME)
    ):
        # Who offers a time has not stayed away.
        match_state.clear_reports(match)
    # A pending report keeps its buttons, which carry the version.
    match.version += not match.reports
    await match_state.save(scope, match)
    await scope.post_about(match, "proposal", (seat for seat in match.seats if seat != me))
    name = called(await scope.rules_of(match), match, first=False)
    brief = listed((when(at, "f") for at in moments), "or")
    scope.log(say("{who} proposed {when} for {match}.", who=who(me), when=brief, match=name))
    return say("You proposed {when}. You will be notified of the answer.", when=times)


@action
async def accept(scope: Scope, match_id: int, moment: datetime) -> Text:
    match, me = await own_match(scope, match_id)
    if match.agreed_at == moment:
        raise Refusal("{when} is agreed already.", when=when(moment))
    if moment not in match.offers:
        raise Refusal("That time is no longer on offer. Use /me to see what is.")
    if match.proposed_by == me and scope.seats_teams(match):
        raise Refusal("That is your own team's proposal: another team accepts it.")
    if match.proposed_by == me:
        raise Refusal("That is your own proposal: another player accepts it.")
    await _check(scope, match, moment)
    match.agreed_at = moment
    match.offer(None, ())
    if match.reports:
        # With a time to meet, nobody is a no-show yet.
        match_state.clear_reports(match)
    match_state.remind_again(match, "starting")
    await match_state.save(scope, match)
    name = called(await scope.rules_of(match), match, first=False)
    text = say("{who} accepted {when} for {match}.", who=who(me), when=when(moment), match=name)
    await scope.post_about(
        match,
        "news",
        (seat for seat in match.seats if seat != me),
        scope.log(text),
        while_same(MATCHES, match, "seats", "agreed_at", until=moment),
    )
    return say("Agreed: you play {when}.", when=when(moment))
