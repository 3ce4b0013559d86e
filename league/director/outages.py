"""Giving back the time in which nobody could report, confirm or check in."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from engine.formats.base import players
from engine.messages import Text, say, sentences, when
from league.actors import System
from league.director import matches as match_rows
from league.director import orders
from league.director.align import align
from league.scope import Scope, while_same
from league.service import Request, Service
from storage import entrants, matches, outages
from storage.matches import MATCHES, MatchRow
from storage.outages import Heartbeat

_LEAST_IN_A_LEAGUE, _LEAST_IN_A_SITTING = timedelta(hours=1), timedelta(minutes=10)
_MOST = timedelta(days=1)


@dataclass(frozen=True)
class _Outage:
    since: datetime
    until: datetime
    least: timedelta
    """Time enough to hear that the bot is back, and to answer."""

    def cut_short(self, moment: datetime | None) -> bool:
        """Whether that moment fell in it, or too soon after it."""
        reach = min(self.until - self.since, self.least / 2)
        return moment is not None and self.since < moment < self.until + reach

    def made_up_by(self, most: timedelta) -> datetime:
        """As long again as it lasted, within bounds, to the next whole minute."""
        moment = self.until + max(min(self.until - self.since, most), self.least)
        return moment + timedelta(seconds=-moment.second % 60)

    @property
    def apology(self) -> Text:
        since, until = when(self.since, "f"), when(self.until, "f")
        return say("I could not be reached from {a} to {b}, so there is more time.", a=since, b=until)


async def note_heartbeat(service: Service, beat: Heartbeat) -> None:
    async with service.database.write() as tx:
        await outages.set_heartbeat(tx, beat)


async def make_up_for(service: Service, guild_id: int, since: datetime) -> None:
    """For a server that has not reached the bot from then until now. What has been moved is not moved again."""
    async with service.database.read() as tx:
        affected = await outages.events_due_between(tx, guild_id, since, service.now() + _LEAST_IN_A_LEAGUE)
    for event_id in affected:
        await Request(service, System(guild_id), event_id).change(_make_up, since)


async def _make_up(scope: Scope, since: datetime) -> None:
    outage = _Outage(since, scope.now, _LEAST_IN_A_LEAGUE if scope.dated else _LEAST_IN_A_SITTING)
    told = await _move_date(scope, outage)
    await _move_matches(scope, outage, told=told)
    await align(scope)


async def _move_date(scope: Scope, outage: _Outage) -> bool:
    """Returns whether it moved. A date on which nobody stands to lose anything stays, and its round opens late."""
    event = scope.event
    if not outage.cut_short(event.next_at) or event.request or event.wait:
        return False
    still_open = await matches.in_state(scope.tx, event.id, "open") if scope.dated else []
    playing = any(not match.disputed_by and outage.cut_short(match.deadline) for match in still_open)
    if not playing and not event.checking_in:
        return False
    moment = outage.made_up_by(_MOST if playing else timedelta(minutes=scope.settings.check_in_minutes))
    if scope.dated and scope.calendar.in_break(moment):
        moment = scope.calendar.after(moment)
    await orders.set_date(scope, moment)
    text = sentences(
        outage.apology,
        say("Results are now due {when}.", when=when(moment)) if playing else "",
        say("Check-in now ends {when}.", when=when(moment)) if event.checking_in else "",
    )
    told = (each.id for each in await entrants.field(scope.tx, event.id))
    scope.post("notice", scope.log(text), told, claim=scope.date_claim)
    return True


async def _move_matches(scope: Scope, outage: _Outage, *, told: bool) -> None:
    """With `told`, everybody has just been notified, and it is enough that a report's post shows its new time."""
    tx, event = scope.tx, scope.event
    moment = outage.made_up_by(_MOST if scope.dated else timedelta(minutes=scope.settings.confirm_minutes))
    moved = False
    for match in [
        *await matches.in_state(tx, event.id, "open"),
        *(each for each in await matches.timed(tx, event.id) if each.state == "fixture"),
    ]:
        # Any other deadline is the event's date.
        own = (match.extended or not scope.dated) and outage.cut_short(match.deadline)
        if match.disputed_by or not (own or outage.cut_short(match.confirm_at)):
            continue
        if own:
            match.deadline = moment
        if outage.cut_short(match.confirm_at):
            closes = (
                match.deadline if scope.dated and match.deadline and match.deadline > scope.now else moment
            )
            match.confirm_at = min(moment, closes)
        await match_rows.save(scope, match)
        if own or not told:
            await _tell(scope, outage, match)
        moved = True
    if moved and not told:
        scope.log(outage.apology)


async def _tell(scope: Scope, outage: _Outage, match: MatchRow) -> None:
    if match.reports:
        silent = (seat for seat in match.seats if all(report.by != seat for report in match.reports))
        await scope.post_about(match, "report", silent, outage.apology)
    elif match.deadline:
        more = say("{who} now has until {when}.", who=players(match.seats), when=when(match.deadline))
        claim = while_same(MATCHES, match, "seats", "deadline", "gone", until=match.deadline)
        await scope.post_about(match, "news", match.seats, sentences(outage.apology, more), claim)
