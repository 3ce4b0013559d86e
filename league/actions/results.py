"""Reporting, confirming, disputing and correcting a result."""

from collections.abc import Sequence
from datetime import timedelta

from engine.errors import Refusal
from engine.model import Result
from engine.points import Points
from engine.text import clean, who
from league.director import field as membership
from league.director import matches as match_rows
from league.scope import Actor, Scope
from league.service import Service
from league.wording import outcome, players, when
from storage import matches, posts
from storage.matches import MatchRow, Report

Values = Sequence[Points | None]

_TIME_TO_ANSWER_NO_SHOW = timedelta(hours=1)


async def own_match(scope: Scope, match_id: int) -> tuple[MatchRow, int]:
    """A match that the user plays in and that has no result, and their entrant id."""
    scope.require_live()
    match, me = await scope.match(match_id), await scope.me()
    if me is None or me.id not in match.seats or match.kind != "game":
        raise Refusal("That is not your match. Use /me to see yours.")
    if match.result:
        row = await matches.round_of(scope.tx, match.group_id, match.round)
        state = (
            f"Round {match.round} closed {when(row.closed_at)}"
            if row and row.closed_at
            else "This is settled"
        )
        raise Refusal(
            f"{state}: {outcome(match.seats, match.result)}. If that is wrong, ask staff to use /result set."
        )
    if me.status == "disqualified":
        raise Refusal("You were disqualified, so staff settles this match.")
    return match, me.id


async def unsettled(scope: Scope) -> list[MatchRow]:
    """The user's matches that have no result: those that are open, then fixtures to come."""
    scope.require_live()
    me = await scope.entrant()
    group = await scope.group_of(me.id)
    own = await matches.of_entrant(scope.tx, group.id, me.id) if group else []
    games = [match for match in own if match.kind == "game"]
    if waiting := [match for match in games if not match.result]:
        return waiting
    if games and (last := games[-1]).result:
        raise Refusal(
            f"You have no match to report. Round {last.round}: {outcome(last.seats, last.result)}. "
            "If that is wrong, ask staff to use /result set."
        )
    raise Refusal("You have no match to report yet. You will be notified when one is drawn.")


async def to_report(scope: Scope, number: int | None, posted: int) -> list[MatchRow]:
    """The match that a player means: of the round asked for or posted, or else the open one. Several if unclear."""
    me = await scope.entrant()
    group = await scope.group_of(me.id)
    if posted:
        row = await matches.round_by_id(scope.tx, scope.event.id, posted)
        if row is None:
            raise Refusal("That round no longer exists. Use /me to see your current match.")
        if row.state == "closed":
            group = await scope.group(row.group_id)
        number = row.number
    if number is None:
        waiting = await unsettled(scope)
        return [match for match in waiting if match.state == "open"] or waiting
    own = await matches.of_entrant(scope.tx, group.id, me.id) if group else []
    if games := [match for match in own if match.round == number and match.kind == "game"]:
        return games
    raise Refusal(f"You have no match in round {number}. Use /me to see yours.")


async def _scored(scope: Scope, match: MatchRow, values: Values, override: bool = False) -> Result:
    if len(values) != len(match.seats):
        raise Refusal("This match has changed. Open the form again.")
    return scope.rules(await scope.group(match.group_id)).score(match.match, values, override)


async def report(
    service: Service, actor: Actor, event_id: int, match_id: int, values: dict[int, Points | None]
) -> str:
    """`values` are by entrant, so a form that was opened before a change of seats cannot be misread."""
    async with service.write(actor, event_id) as scope:
        match, me = await own_match(scope, match_id)
        if match.choosing:
            raise Refusal("The seats are still being chosen. Report when the game has been played.")
        result = await _scored(scope, match, _in_seat_order(match, values))
        if not result.played and match.agreed_at and match.agreed_at > scope.now:
            raise Refusal(f"You agreed to play {when(match.agreed_at)}. Claim a no-show after that.")
        if not result.played and match.state == "fixture" and not match.agreed_at:
            raise Refusal(
                f"Round {match.round} has not opened and no time was agreed, so nobody is a no-show yet."
            )
        return await _take(scope, match, Report(me, result))


def _in_seat_order(match: MatchRow, values: dict[int, Points | None]) -> Values:
    if set(values) != set(match.seats):
        raise Refusal("The players of this match have changed. Open the form again.")
    return [values[seat] for seat in match.seats]


async def _take(scope: Scope, match: MatchRow, new: Report) -> str:
    said = outcome(match.seats, new.result)
    if new in match.reports:
        raise Refusal(f"You have already reported that: {said}.")
    others = [each for each in match.reports if each.by != new.by]
    match.reports = (*others, new)
    objector_silent = match.disputed_by is not None and all(r.by != match.disputed_by for r in match.reports)
    if others and all(each.result == new.result for each in others) and not objector_silent:
        scope.log(f"{who(new.by)} confirmed round {match.round}: {said}.")
        await confirmed(scope, match, new.result)
        return f"Confirmed: {said}."
    scope.log(f"{who(new.by)} reported round {match.round}: {said}.")
    if others or match.disputed_by:
        await _disputed(scope, match, match.disputed_by or new.by)
        return f"Your report is kept: {said}. It is not agreed, so staff will settle the match."
    window = timedelta(minutes=scope.settings.confirm_minutes)
    match.confirm_at = scope.now + window
    if match.deadline and match.deadline > scope.now:
        match.confirm_at = min(match.confirm_at, match.deadline)
    if not new.result.played:
        match.confirm_at = max(match.confirm_at, scope.now + min(window, _TIME_TO_ANSWER_NO_SHOW))
    match.version += 1
    # A reminder straight after the report's own notification would only be noise.
    match_rows.remind_again(match, "unconfirmed")
    if match.confirm_at - scope.now < window / 2:
        match.reminded += ("unconfirmed",)
    await match_rows.save(scope, match)
    await scope.post_about(match, "report", (seat for seat in match.seats if seat != new.by))
    return f"Reported: {said}. It stands {when(match.confirm_at, 'R')} unless it is disputed."


async def _disputed(scope: Scope, match: MatchRow, by: int) -> None:
    first = match.disputed_by is None
    match.disputed_by, match.confirm_at = by, None
    match.version += first
    await match_rows.save(scope, match)
    if first:
        await scope.post_about(match, "report", match.seats)
        if match.thread_id:
            scope.post("staff", text=f"Round {match.round}, {players(match.seats)}, is disputed.")


async def confirmed(scope: Scope, match: MatchRow, result: Result) -> None:
    match_rows.settle(scope, match, result)
    await match_rows.save(scope, match)
    if any(result.places):
        absent = [seat for seat, place in zip(match.seats, result.places, strict=True) if not place]
        await membership.drop_no_shows(scope, absent, match.group_id)


async def _answerable(scope: Scope, match_id: int, version: int) -> tuple[MatchRow, int]:
    match, me = await own_match(scope, match_id)
    if match.disputed_by:
        raise Refusal("This match is disputed, and staff will settle it. Use /report to give your version.")
    if match.version != version or not match.reports:
        raise Refusal("That report has changed. Use /me to see the current one.")
    if match.reports[0].by == me:
        raise Refusal("That is your own report: another player answers it. Use /report to change it.")
    return match, me


async def confirm(service: Service, actor: Actor, event_id: int, match_id: int, version: int) -> str:
    async with service.write(actor, event_id) as scope:
        match, me = await _answerable(scope, match_id, version)
        return await _take(scope, match, Report(me, match.reports[0].result))


async def dispute(service: Service, actor: Actor, event_id: int, match_id: int, version: int) -> str:
    async with service.write(actor, event_id) as scope:
        match, me = await _answerable(scope, match_id, version)
        scope.log(f"{who(me)} disputed round {match.round}, {players(match.seats)}.")
        await _disputed(scope, match, me)
        return "Disputed. Staff will settle it: report what happened, so that they see both versions."


async def set_result(
    service: Service,
    actor: Actor,
    event_id: int,
    match_id: int,
    values: dict[int, Points | None],
    reason: str = "",
) -> str:
    """Staff's word, in any round. With a reason, even a result that the game cannot produce."""
    async with service.write(actor, event_id, staff=True) as scope:
        match, reason = await scope.match(match_id), clean(reason)[:200]
        if match.kind != "game":
            raise Refusal("A bye has no result to set. Use /player adjust to change someone's points.")
        result = await _scored(scope, match, _in_seat_order(match, values), override=bool(reason))
        said = outcome(match.seats, result)
        if result == match.result:
            raise Refusal(f"That is already the result: {said}.")
        was = f" It was: {outcome(match.seats, match.result)}." if match.result else ""
        text = f"Staff set round {match.round}: {said}.{was}" + (f" Reason: {reason}" if reason else "")
        scope.log(text)
        await confirmed(scope, match, result)
        group = await scope.group(match.group_id)
        if group.stage == scope.event.stage and match.round < group.round:
            await membership.mend(scope, group, "correction")
        if was:
            await outdate_standings(scope, group.id, group.stage, match.round)
        await scope.post_about(match, "notice", match.seats, text)
        return text


async def outdate_standings(scope: Scope, group_id: int, stage: int, since: int) -> None:
    """Edit the posts that show a group's standings from after a round."""
    for row in await matches.rounds_of(scope.tx, group_id):
        if row.number > since:
            await scope.outdate("round", row.id, await posts.last_part(scope.tx, scope.event.id, row.id))
    await scope.outdate("finish", stage)


async def choose_seat(
    service: Service, actor: Actor, event_id: int, match_id: int, version: int, option: int
) -> str:
    """Staff may choose for a player, so that nobody can hold up a final."""
    async with service.write(actor, event_id) as scope:
        scope.require_live()
        match, me = await scope.match(match_id), await scope.me()
        rules = scope.rules(await scope.group(match.group_id))
        choice = rules.choice(match.match)
        if choice is None or match.version != version or not 0 <= option < len(choice.options):
            raise Refusal("That seat has been chosen already.")
        if not (me and me.id == choice.entrant) and not actor.is_staff(scope.event):
            raise Refusal(f"It is {who(choice.entrant)}'s turn to choose.")
        reasons = dict(zip(match.seats, match.reasons, strict=False))
        chosen = rules.choose(match.match, option, scope.seed("seats", scope.event.stage))
        match.seats, match.choosing = chosen.seats, chosen.choosing
        match.reasons = tuple(reasons.get(seat, "") for seat in match.seats)
        match.version += 1
        await match_rows.save(scope, match)
        following = rules.choice(match.match)
        await scope.post_about(match, "choice", [following.entrant] if following else match.seats)
        text = f"{who(choice.entrant)} chose a seat: {choice.options[option]}."
        scope.log(text)
        return text
