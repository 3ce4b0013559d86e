"""Reporting, confirming, disputing and correcting a result."""

from dataclasses import replace
from datetime import datetime, timedelta

from engine.errors import Refusal
from engine.formats.base import players
from engine.messages import Text, listed, say, sentences, when, who
from engine.model import Report, Result
from engine.scoring.base import Entry
from engine.text import clean
from league.access.judges import is_judge, is_party_to
from league.actions.base import NeedsConfirmation, action, judge_action, with_reason
from league.director import pacing
from league.director.align import align
from league.director.matches import deadlines, match_state, settling
from league.director.rounds import reopening
from league.director.teams import boards as director_boards
from league.director.timetable import deadline_of
from league.outbox.claims import TIMELESS, while_same
from league.ratings import telling
from league.scope import Scope
from league.views import situation
from league.views.matches import own_match, settable
from league.wording import called, outcome
from storage import boards
from storage.match_rows import MATCHES, MatchRow


@action
async def report(scope: Scope, match_id: int, entry: Entry, *, sure: bool = True) -> Text:
    """Without `sure`, a claim that the others did not show is asked about first."""
    match, me = await own_match(scope, match_id)
    if match.choosing:
        raise Refusal("The seats are still being chosen. Report when the game has been played.")
    rules = await scope.rules_of(match)
    result = rules.result(match.match, entry)
    rules.check_report(match.match, result, match.gone)
    if not result.played and match.agreed_at and match.agreed_at > scope.now:
        raise Refusal("You agreed to play {when}. Claim a no-show after that.", when=when(match.agreed_at))
    if not result.played and match.state == "fixture" and not match.agreed_at:
        raise Refusal(
            "Round {n} has not opened and no time was agreed, so nobody is a no-show yet.", n=match.round
        )
    if not result.played and result.places[match.seats.index(me)]:
        await _check_claim(scope, match, Report(me, result), sure=sure)
    earlier = [each.result for each in match.reports if each.by == me and scope.seats_teams(match)]
    was = (
        say("That replaces your team's report: {said}.", said=outcome(match.seats, each)) for each in earlier
    )
    return sentences(await _take(scope, match, Report(me, result)), *was)


async def _check_claim(scope: Scope, match: MatchRow, claim: Report, *, sure: bool) -> None:
    if match.show_up_at:
        other = next(seat for seat in match.seats if seat != claim.by)
        text = say("{who} has until {when} to show up.", who=who(other), when=when(match.show_up_at, "t"))
        raise Refusal(
            sentences(
                say("{who} has pressed I'm here.", who=who(other)) if other in match.here else text,
                say("If they do not, you win by forfeit.")
                if claim.by in match.here
                else say("Press I'm here yourself, in /me."),
            )
        )
    if not match.agreed_at and match.proposed_by and match.proposed_by != claim.by:
        if not match.offers:
            raise Refusal(
                "{who} proposed a time, and had no answer. Propose another, with /me.",
                who=who(match.proposed_by),
            )
        raise Refusal(
            "{who} proposed {when}, and has had no answer. Accept that or propose another time, with /me.",
            who=who(match.proposed_by),
            when=listed(map(when, match.offers), "or"),
        )
    if not match.agreed_at and claim.by in match.conceded:
        raise Refusal("You were out during this match, so you can claim a no-show only after an agreed time.")
    if not sure:
        others = listed(who(seat) for seat in match.seats if seat != claim.by)
        waits = deadlines.waits_for_deadline(scope, replace(match, reports=(claim,)))
        raise NeedsConfirmation(
            sentences(
                say(
                    "Report that {who} did not show? Unless they dispute it, you win by forfeit.", who=others
                ),
                say("No time was agreed, so it stands only at the deadline.") if waits else "",
            )
        )


async def _take(scope: Scope, match: MatchRow, new: Report) -> Text:
    said, name = outcome(match.seats, new.result), called(await scope.rules_of(match), match, first=False)
    if new in match.reports:
        raise Refusal("You have already reported that: {said}.", said=said)
    others = [each for each in match.reports if each.by != new.by]
    match.reports, match.show_up_at = (*others, new), None
    if not deadlines.can_arrange(match):
        match.keep_offers(())
    objector_silent = match.disputed_by is not None and all(r.by != match.disputed_by for r in match.reports)
    if others and all(each.result == new.result for each in others) and not objector_silent:
        scope.log(say("{who} confirmed {match}: {said}.", who=who(new.by), match=name, said=said))
        await settling.let_stand(scope, (match, new.result))
        follows = await _what_follows(scope)
        return sentences(say("Confirmed: {said}.", said=said), await telling.changes(scope, match), follows)
    scope.log(say("{who} reported {match}: {said}.", who=who(new.by), match=name, said=said))
    if others or match.disputed_by:
        await _disputed(scope, match, match.disputed_by or new.by)
        return say(
            "Your report is kept: {said}. It is not agreed, so staff will settle the match.", said=said
        )
    stands = await _await_answer(scope, match)
    text = say("Reported: {said}. It stands {when} unless it is disputed.", said=said, when=when(stands, "R"))
    return sentences(text, await telling.at_stake(scope, match, new.result))


async def _what_follows(scope: Scope) -> Text:
    """In a bracket, a result decides whether one goes on."""
    if not pacing.eliminates(scope):
        return ""
    await align(scope)
    stands = await situation.of(scope, await scope.entrant())
    if stands.state == "playing" and not scope.stage.format.boards:
        return say("Your next match is ready: see /me.")
    return stands.text


async def _await_answer(scope: Scope, match: MatchRow) -> datetime:
    match.confirm_at = deadlines.stands_at(scope, match, await deadline_of(scope, match))
    match.version += 1
    # A reminder straight after the report's own notification would only be noise.
    match_state.remind_again(match, "unconfirmed")
    if match.confirm_at - scope.now < timedelta(minutes=scope.settings.confirm_minutes) / 2:
        match.reminded += ("unconfirmed",)
    await match_state.save(scope, match)
    await scope.post_about(match, "report", (seat for seat in match.seats if seat != match.reports[0].by))
    return match.confirm_at


@action
async def withdraw(scope: Scope, match_id: int, version: int) -> Text:
    """Take back one's own report or dispute, for as long as the match has no result."""
    match, me = await own_match(scope, match_id)
    others = tuple(each for each in match.reports if each.by != me)
    if others == match.reports and match.disputed_by != me:
        raise Refusal("You have no report of this match to withdraw.")
    if match.version != version:
        raise Refusal("That report has changed. Use /me to see the current one.")
    match.reports, names = others, players(match.seats)
    text = scope.log(
        say(
            "{who} withdrew what they said of {match}, {players}.",
            who=who(me),
            match=called(await scope.rules_of(match), match, first=False),
            players=names,
        )
    )
    objects = match.disputed_by not in (None, me, *(each.by for each in others))
    if len({each.result for each in others}) > 1 or (others and objects):
        match.disputed_by = others[-1].by if match.disputed_by == me else match.disputed_by
        await match_state.save(scope, match)
        return say("Withdrawn. The match is still disputed.")
    more_time = await deadlines.give_time_to_report(scope, match) if objects and not others else ""
    match.disputed_by = match.confirm_at = None
    if len(others) > 1 or (others and deadlines.holds_up_round(scope, match)):
        await settling.let_stand(scope, (match, others[0].result))
    elif others:
        await _await_answer(scope, match)
    else:
        match.version += 1
        match_state.clear_reports(match)
        await match_state.save(scope, match)
        told = (seat for seat in match.seats if seat != me)
        claim = while_same(MATCHES, match, "seats", "deadline") if more_time else TIMELESS
        await scope.post_about(match, "news", told, sentences(text, more_time), claim)
    scope.stir()
    return (
        say("Withdrawn. What the others reported counts.")
        if others
        else sentences(say("Withdrawn. The match has no report now."), more_time)
    )


async def _disputed(scope: Scope, match: MatchRow, by: int) -> None:
    first = match.disputed_by is None
    match.disputed_by, match.confirm_at = by, None
    match.version += first
    await match_state.save(scope, match)
    if first:
        await scope.post_about(match, "report", (seat for seat in match.seats if seat != by))


async def _answerable(scope: Scope, match_id: int, version: int) -> tuple[MatchRow, int]:
    match, me = await own_match(scope, match_id)
    if match.disputed_by:
        raise Refusal("This match is disputed, and staff will settle it. Use /report to give your version.")
    if match.version != version or not match.reports:
        raise Refusal("That report has changed. Use /me to see the current one.")
    if match.reports[0].by == me and scope.seats_teams(match):
        raise Refusal("That is your own team's report: another team answers it. Use /report to change it.")
    if match.reports[0].by == me:
        raise Refusal("That is your own report: another player answers it. Use /report to change it.")
    return match, me


@action
async def confirm(scope: Scope, match_id: int, version: int) -> Text:
    match, me = await _answerable(scope, match_id, version)
    return await _take(scope, match, Report(me, match.reports[0].result))


@action
async def dispute(scope: Scope, match_id: int, version: int) -> Text:
    match, me = await _answerable(scope, match_id, version)
    name = called(await scope.rules_of(match), match, first=False)
    scope.log(
        say("{who} disputed {match}, {players}.", who=who(me), match=name, players=players(match.seats))
    )
    await _disputed(scope, match, me)
    return say("Disputed. Staff will settle it: report what happened, so that they see both versions.")


@judge_action
async def set_result(scope: Scope, match_id: int, entry: Entry, reason: str = "") -> Text:
    """Staff's word, in any round. With a reason, even a result that the game cannot produce."""
    match = await settable(scope, match_id)
    rules = await scope.rules_of(match)
    result = rules.result(match.match, entry, override=bool(clean(reason)))
    said = outcome(match.seats, result)
    games = (await boards.of_match(scope.tx, match.id))[: rules.boards]
    same = result == match.result or (
        games and all(each.result == _for_board(match, each, result) for each in games)
    )
    if same and not (match.walkover or match.by_policy):
        raise Refusal("That is already the result: {said}.", said=said)
    was = say("It was: {said}.", said=outcome(match.seats, match.result)) if match.result else ""
    text = scope.log(
        with_reason(
            sentences(
                say("Staff set {match}: {said}.", match=called(rules, match, first=False), said=said), was
            ),
            reason,
        )
    )
    # Who has played, and had staff enter it, needs no notice.
    overruled = match.disputed_by or any(each.result != result for each in match.reports)
    surprising = bool(was or overruled or clean(reason) or not all(result.places))
    rounds = await reopening.rounds_due(scope, match)
    await settling.let_stand(
        scope, *[(each, _for_board(match, each, result)) for each in games] or [(match, result)]
    )
    await director_boards.follow(scope)
    match = await scope.match(match.id)
    if await reopening.rounds_due(scope, match) > rounds:
        await reopening.reopen(scope)
    if surprising:
        await scope.post_about(match, "news", match.seats, text)
    await align(scope)
    off = say("{event} is cancelled, so this only changes its record.", event=scope.event.name)
    rated = await telling.changes(scope, match)
    cut = [post.text for post in (*scope.posted, *scope.queued) if post.kind == "qualifiers"]
    return sentences(*scope.logged, *cut, rated, off if scope.event.status == "cancelled" else "")


def _for_board(match: MatchRow, board: MatchRow, forfeit: Result) -> Result:
    return Result(tuple(forfeit.places[match.seats.index(team)] for team in board.teams))


async def _may_choose_for_others(scope: Scope, match: MatchRow) -> bool:
    return scope.is_staff or (is_judge(scope) and not await is_party_to(scope, match.seats))


@action
async def choose_seat(scope: Scope, match_id: int, version: int, option: int) -> Text:
    """Staff or a judge may choose for a player, so that nobody can hold up a final."""
    scope.require_live()
    match, me = await scope.match(match_id), await scope.me()
    rules = await scope.rules_of(match)
    choice = rules.choice(match.match)
    if choice is None or match.version != version or not 0 <= option < len(choice.options):
        raise Refusal("That seat has been chosen already.")
    if not (me and me.id == choice.entrant) and not await _may_choose_for_others(scope, match):
        raise Refusal("It is {who}'s turn to choose.", who=who(choice.entrant))
    reasons = dict(zip(match.seats, match.reasons, strict=False))
    chosen = rules.choose(match.match, option, scope.seed("seats", scope.event.stage))
    match.seats, match.choosing = chosen.seats, chosen.choosing
    match.reasons = tuple(reasons.get(seat, "") for seat in match.seats)
    match.version += 1
    await match_state.save(scope, match)
    following = rules.choice(match.match)
    await scope.post_about(match, "choice", [following.entrant] if following else match.seats)
    return scope.log(say("{who} chose a seat: {seat}.", who=who(choice.entrant), seat=choice.options[option]))
