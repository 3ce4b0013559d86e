"""What follows from a deadline: how late a game can begin, and when a report stands."""

from datetime import datetime, timedelta

from engine.formats.base import players
from engine.messages import Text, say, when
from league.director.matches import match_state
from league.director.timetable import deadline_of, last_overdue
from league.outbox.claims import while_same
from league.scope import Scope
from league.wording import called
from storage import matches
from storage.match_rows import MATCHES, MatchRow

TIME_TO_PLAY = timedelta(hours=1)
"""A game begins at least this long before its deadline."""
_TIME_TO_ANSWER_NO_SHOW = timedelta(hours=1)


def is_unbacked_claim(match: MatchRow) -> bool:
    """Whether its report says that the others did not show, though no time was agreed."""
    if len(match.reports) != 1 or match.agreed_at or (report := match.reports[0]).result.played:
        return False
    return report.result.places[match.seats.index(report.by)] > 0


def can_arrange(match: MatchRow) -> bool:
    return not match.reports or (not match.disputed_by and is_unbacked_claim(match))


def stands_at(scope: Scope, match: MatchRow, deadline: datetime | None) -> datetime:
    """When silence confirms a report that is made now."""
    moment = scope.now + timedelta(minutes=scope.settings.confirm_minutes)
    if scope.dated and deadline and deadline > scope.now:
        moment = deadline if is_unbacked_claim(match) else min(moment, deadline)
    elif deadline and waits_for_deadline(scope, match):
        moment = max(moment, deadline)
    return max(moment, _earliest(scope, match))


def waits_for_deadline(scope: Scope, match: MatchRow) -> bool:
    """On a ladder too, unless the other has gone: until a no-show stands, the claimant gets no other match."""
    return is_unbacked_claim(match) and (scope.dated or not (scope.has_rounds or match.gone))


def _earliest(scope: Scope, match: MatchRow) -> datetime:
    """A no-show leaves time to answer, even past the deadline."""
    window = min(timedelta(minutes=scope.settings.confirm_minutes), _TIME_TO_ANSWER_NO_SHOW)
    return scope.now if match.reports[0].result.played else scope.now + window


async def give_time_to_report(scope: Scope, match: MatchRow) -> Text:
    """Whoever disputed a report was waiting for staff, and must not forfeit because it is withdrawn."""
    until = scope.now + timedelta(minutes=scope.settings.confirm_minutes)
    passed = match.round <= last_overdue(scope, await scope.progress())
    if not passed and not (scope.dated and match.deadline and match.deadline < until):
        return ""
    until = max(until, match.deadline or until)
    match.deadline, match.extended = until, True
    # A reminder that is overdue would take the place of these words.
    match.reminded = tuple(dict.fromkeys((*match.reminded, "unreported", "unscheduled")))
    return say("Report the result by {when}.", when=when(until))


def holds_up_round(scope: Scope, match: MatchRow) -> bool:
    """Whether it is a game that was played, and its round would have closed but for it."""
    overdue = scope.dated and not scope.event.wait and match.deadline and match.deadline <= scope.now
    return bool(overdue) and match.reports[0].result.played


async def follow(scope: Scope) -> None:
    tx, event = scope.tx, scope.event
    moved = tx.touched("matches", "deadline", "agreed_at")
    if (
        not scope.dated
        or event.status != "live"
        or not (moved or tx.touched("events", "next_at", "breaks", "settings"))
    ):
        return
    if tx.touched("events", "settings"):
        await _give_deadlines(scope)
    rows = (
        await matches.timed(tx, event.id)
        if tx.touched("events")
        else await matches.among(tx, event.id, list(moved))
    )
    for match in rows:
        if match.result or (deadline := await deadline_of(scope, match)) is None:
            continue
        match.offer(match.proposed_by, (each for each in match.offers if each <= deadline - TIME_TO_PLAY))
        if (
            not match.reports
            and match.agreed_at
            and match.agreed_at > max(scope.now, deadline - TIME_TO_PLAY)
        ):
            match.agreed_at = None
            text = say(
                "{match}, {who}, is now due by {when}, so its agreed time is off. Agree on another.",
                match=called(scope.stage.format, match),
                who=players(match.seats),
                when=when(deadline),
            )
            claim = while_same(MATCHES, match, "seats", "agreed_at", "deadline")
            await scope.post_about(match, "news", match.seats, scope.log(text), claim)
        if match.confirm_at and match.id in moved and is_unbacked_claim(match):
            match.confirm_at = stands_at(scope, match, deadline)
        elif match.confirm_at and deadline > scope.now:
            match.confirm_at = min(match.confirm_at, max(deadline, _earliest(scope, match)))
        if MATCHES.is_changed(match):
            await match_state.save(scope, match)


async def _give_deadlines(scope: Scope) -> None:
    """To matches that opened while the event went without dates, once that setting is undone."""
    rows = [match for match in await matches.in_state(scope.tx, scope.event.id, "open") if not match.deadline]
    for match in rows:
        match.deadline = scope.event.next_at
    await match_state.save(scope, *rows)
