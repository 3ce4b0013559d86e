"""Where a player stands, in a sentence or two. Every reply that says what comes next for them asks here."""

from dataclasses import dataclass
from typing import Literal

from engine.messages import Text, listed, ordinal, plural, say, sentences, when, who
from engine.model import Group
from engine.plan import Top
from league.access import membership
from league.director import pacing
from league.director.entries import inactivity
from league.director.matches import absences
from league.director.matches.deadlines import can_arrange
from league.director.rounds import check_in
from league.director.teams import incomplete
from league.director.timetable import coming_rounds
from league.scope import Scope
from league.views import standings
from league.views.placings import missed_cut, place_of
from league.wording import called
from storage import challenges, entrants, ladder_matches, matches, teams
from storage.entrants import EntrantRow
from storage.events import GroupRow
from storage.match_rows import MatchRow

State = Literal["playing", "waiting", "through", "out", "finished"]

TURNED_DOWN = say("Staff has not approved your sign-up. Ask them if you think that is a mistake.")
_GONE = {
    "left": say("You are no longer playing."),
    "dropped": say("You were dropped."),
    "disqualified": say("You were disqualified."),
    "replaced": say("You were replaced."),
}


_TEAM_GONE = {
    "left": say("Your team is no longer playing."),
    "dropped": say("Your team was dropped."),
    "disqualified": say("Your team was disqualified."),
    "replaced": say("Your team was replaced."),
    "forming": say("Your team is not playing."),
}


@dataclass(frozen=True)
class Situation:
    state: State
    text: Text
    can_return: bool = False
    """They have left, and joining again would give them something to play."""

    @property
    def goes_on(self) -> bool:
        return self.state not in ("out", "finished")


async def of(scope: Scope, me: EntrantRow) -> Situation:
    event = scope.event
    me = await teams.played_for_by(scope.tx, me) or me if me.role == "member" else me
    if event.status == "cancelled":
        return Situation("finished", say("{event} is cancelled.", event=event.name))
    if event.status == "finished":
        return Situation("finished", await _ending(scope, me))
    if me.applicant and me.status != "left" and not me.signed_up:
        return _applying(scope, me)
    if me.role == "member":
        return await _without_team(scope, me)
    if me.status == "forming":
        return await _forming(scope, me)
    if me.status == "waiting":
        return await _queueing(scope, me)
    found = await _in_the_event(scope, me)
    if me.status == "active":
        return found
    can_return = me.status == "left" and found.goes_on and await _has_room(scope, me)
    back = say("/join brings you back.")
    if 0 < scope.settings.cap <= await entrants.headcount(scope.tx, event.id):
        back = say("The event is full, so /join puts you on the waiting list.")
    if me.role and can_return and not await membership.leads(scope, me.id):
        return Situation("out", sentences(_gone(me), say("Its captain can bring it back with /join.")))
    return Situation("out", sentences(_gone(me), back if can_return else ""), can_return)


def _gone(me: EntrantRow) -> Text:
    return (_TEAM_GONE if me.role == "team" else _GONE).get(me.status, "")


def _applying(scope: Scope, me: EntrantRow) -> Situation:
    if me.status != "pending":
        return Situation("out", TURNED_DOWN if me.status == "dropped" else _gone(me))
    if scope.takes_entries or me.role:
        return Situation("waiting", say("Your sign-up waits for staff's approval. You will be notified."))
    return Situation("out", say("Your sign-up was not approved in time."))


async def _forming(scope: Scope, team: EntrantRow) -> Situation:
    if await scope.sign_up_is_open():
        return Situation("waiting", incomplete.warning(scope, team))
    return Situation("out", say("Your team is not playing: it was not complete while sign-up was open."))


async def _without_team(scope: Scope, me: EntrantRow) -> Situation:
    own = await teams.invitations_of(scope.tx, me.id)
    if asking := [who(each.team_id) for each in own if each.kind != "asked" and not each.accepted]:
        return Situation(
            "waiting", say("An invitation from {teams} waits for you: see /team.", teams=listed(asking))
        )
    if me.status != "active":
        back = me.status == "left"
        return Situation("out", say("You are not signed up. /join does that.") if back else _gone(me), back)
    progress = await scope.progress()
    for each in own:
        if each.kind == "asked":
            return Situation(
                "waiting", say("You are waiting for the captain of {team}.", team=who(each.team_id))
            )
        if (each.stage, each.round) > (progress.stage, progress.round):
            text = say("You stand in for {team} in round {n}.", team=who(each.team_id), n=each.round)
            return Situation("waiting", text)
    return Situation("waiting", say("You have no team. Find one with /team, or wait for an invitation."))


async def _has_room(scope: Scope, me: EntrantRow) -> bool:
    return await scope.sign_up_is_open() or bool(await scope.group_of(me.id))


async def _queueing(scope: Scope, me: EntrantRow) -> Situation:
    if not await _has_room(scope, me):
        return Situation("out", say("You were on the waiting list, and no place came free in time."))
    place = ordinal(1 + [row.id for row in await entrants.waiting(scope.tx, me.event_id)].index(me.id))
    return Situation(
        "waiting",
        say("You are {place} on the waiting list, and will be told if a place comes free.", place=place),
    )


async def _in_the_event(scope: Scope, me: EntrantRow) -> Situation:
    """As if they were playing."""
    if not scope.has_rounds:
        return await _on_ladder(scope, me)
    progress, group = await scope.progress(), await scope.group_of(me.id)
    if not progress.stage:
        return Situation(
            "waiting", sentences(say("You are waiting for the start."), await _next_round(scope, None))
        )
    if not progress.running:
        return await _between_stages(scope, me, group)
    if group is None:
        if isinstance(scope.stage.intake, Top):
            return Situation("out", await missed_cut(scope, me))
        return Situation("waiting", say("You are waiting for the next season."))
    own = await matches.of_entrant(scope.tx, group.id, me.id)
    if unsettled := [match for match in own if match.state == "open"]:
        if me.role:
            return await _in_team_match(scope, unsettled[-1], me)
        return _in_match(scope, unsettled[-1], me.id)
    unsure = await absences.revocable(scope, group) if any(match.walkover for match in own) else []
    if forfeit := next((match for match in unsure if me.id in match.seats), None):
        text = say(
            "{match} is forfeited, unless {who} comes back before the round closes.",
            match=called(scope.rules(group), forfeit),
            who=listed((who(seat) for seat in forfeit.seats if seat != me.id), "or"),
        )
        return Situation("waiting", text)
    if pacing.eliminates(scope):
        return await _in_bracket(scope, me, group, own)
    return await _between_matches(scope, me, group, own)


async def _on_ladder(scope: Scope, me: EntrantRow) -> Situation:
    event = scope.event
    if not event.stage and event.next_at:
        return Situation("waiting", say("The ladder opens {when}.", when=when(event.next_at)))
    if match := await ladder_matches.open_of(scope.tx, event.id, me.id):
        return await _in_team_match(scope, match, me) if me.role else _in_match(scope, match, me.id)
    if me.short:
        return Situation("waiting", incomplete.warning(scope, me))
    own = await challenges.open_of(scope.tx, me.id)
    if any(row.to_id == me.id for row in own):
        return Situation("waiting", say("A challenge waits for your answer."))
    if any(row.to_id is None for row in own):
        return Situation("waiting", say("You are looking for a game."))
    if own:
        return Situation("waiting", say("You are waiting for an answer to your challenge."))
    return Situation("waiting", say("You are free to play: press Find a game, or use /challenge."))


async def _between_matches(scope: Scope, me: EntrantRow, group: GroupRow, own: list[MatchRow]) -> Situation:
    progress, drawn = await scope.progress(), scope.rules(group).is_drawn
    if not drawn:
        ahead = [match for match in own if match.state == "fixture" and match.kind == "game"]
        if early := next((m for m in ahead if m.reports or (m.offers and m.proposed_by != me.id)), None):
            return _in_match(scope, early, me.id)
        if agreed := min(
            (m.agreed_at for m in ahead if m.agreed_at and m.agreed_at > scope.now), default=None
        ):
            return Situation(
                "waiting", say("You are waiting for your next match, {when}.", when=when(agreed))
            )
        if ahead and ahead[0].round > progress.round + 1:
            return Situation(
                "waiting", say("You are waiting for round {n}, which has your next match.", n=ahead[0].round)
            )
        if not ahead:
            return await _played_out(scope, own)
    elif group.opened >= progress.rounds:
        return await _played_out(scope, own)
    number = progress.round + (group.opened == progress.round or group.wait == "date")
    if number > progress.rounds:
        return await _played_out(scope, own)
    if drawn and me.id in await incomplete.in_round(scope, number):
        return Situation("waiting", incomplete.warning(scope, me))
    if drawn and (progress.stage, number) in me.away:
        later = (n for n in range(number, progress.rounds + 1) if (progress.stage, n) not in me.away)
        if (back := next(later, None)) is None:
            return Situation("waiting", say("You are away for the rest of the rounds."))
        return Situation("waiting", say("You are waiting for round {n}, after your time away.", n=back))
    return Situation(
        "waiting", sentences(say("You are waiting for round {n}.", n=number), await _next_round(scope, group))
    )


async def _in_team_match(scope: Scope, match: MatchRow, team: EntrantRow) -> Situation:
    playing = say("Your team is playing.")
    if not scope.has_boards(match):
        own = team == await scope.me() and not await membership.why_not_speak(scope, match, team)
        return _in_match(scope, match, team.id) if own else Situation("playing", playing)
    board, person = await membership.own_board(scope, match), await scope.person()
    if board and person and not board.result:
        return _in_match(scope, board, person.id)
    return Situation(
        "playing", sentences(playing, say("Your board is over.") if board else say("You have no board."))
    )


def _in_match(scope: Scope, match: MatchRow, me: int) -> Situation:
    spoken, choice = {report.by for report in match.reports}, scope.stage.format.choice(match.match)
    if choice and choice.entrant != me:
        return Situation("waiting", say("You are waiting for the seats to be chosen."))
    if choice:
        return Situation("playing", say("It is your turn to choose a seat."))
    if match.disputed_by:
        return Situation("waiting", say("You are waiting for staff to settle your match."))
    if me in spoken:
        others = listed((who(seat) for seat in match.seats if seat != me), "or")
        if scope.seats_teams(match):
            return Situation(
                "waiting", say("You are waiting for {who} to confirm your team's report.", who=others)
            )
        return Situation("waiting", say("You are waiting for {who} to confirm your report.", who=others))
    if spoken:
        return Situation("playing", say("A report waits for your answer."))
    if match.show_up_at and me not in match.here:
        return Situation("playing", say("You are playing: press I'm here now."))
    if match.offers and match.proposed_by != me and can_arrange(match):
        return Situation("playing", say("A proposal waits for your answer."))
    return Situation("playing", say("You are playing."))


async def _next_round(scope: Scope, group: GroupRow | None) -> Text:
    """When it opens, or what it waits for."""
    event, progress = scope.event, await scope.progress()
    if event.wait or (group and (group.stopped or group.wait in ("draft", "next"))):
        return say("It opens when staff says so.")
    held = [group] if group and group.division else await scope.groups() if group else []
    if any(each.wait == "results" and pacing.is_drawn(scope, each) for each in held):
        return say("It is late, because a result is missing. Staff has been told.")
    if event.next_at and event.next_at > scope.now:
        opens = say("It opens {when}.", when=when(event.next_at, "F" if scope.dated else "R"))
        at = check_in.opens_at(scope) if check_in.is_pending(scope, progress) else None
        return sentences(
            opens, say("Check-in opens {when}.", when=when(at, "f")) if at and at > scope.now else ""
        )
    if event.next_at or event.request:
        return (
            say("It opens when staff has seen the draw.")
            if scope.settings.drafts
            else say("It is being drawn.")
        )
    follows = scope.settings.pace == "results" and progress.running and not event.checking_in
    if follows and (n := sum(not m.board for m in await matches.in_state(scope.tx, event.id, "open"))):
        return plural(
            "It follows once {n} more match has a result.",
            "It follows once {n} more matches have a result.",
            n,
        )
    return say("It opens when staff says so.")


async def _played_out(scope: Scope, own: list[MatchRow]) -> Situation:
    following = scope.plan.after(scope.event.stage)
    if following and isinstance(following.intake, Top):
        done = (
            say("You have no match left before the cut.")
            if own
            else say("The last round is drawn, so you get no match before the cut, unless staff seats you.")
        )
        return Situation("waiting", sentences(done, say("It is made when the last round has closed.")))
    if following:
        return (
            Situation("waiting", say("You have no match left this season. You play again in the next."))
            if own
            else Situation("waiting", say("You play from the next season."))
        )
    done = (
        say("You have no match left.")
        if own
        else say("The last round is drawn, so you get no match, unless staff seats you.")
    )
    return Situation(
        "waiting", sentences(done, say("The standings become final when the last round has closed."))
    )


async def _between_stages(scope: Scope, me: EntrantRow, group: GroupRow | None) -> Situation:
    following = scope.plan.after(scope.event.stage)
    if following is None or isinstance(following.intake, Top):
        return Situation(
            "waiting", sentences(say("You are waiting for the cut."), await _next_round(scope, None))
        )
    if me.status == "active" and await inactivity.threatens(scope, me):
        return Situation("waiting", inactivity.WARNING)
    rows = (await standings.of_group(scope, group)).table.rows if group else ()
    zones = {
        "up": say("You ended the season in a promotion place."),
        "down": say("You ended the season in a relegation place."),
    }
    zone = next((zones.get(row.zone, "") for row in rows if row.entrant == me.id), "")
    return Situation(
        "waiting",
        sentences(zone, say("You are waiting for the next season."), await _next_round(scope, None)),
    )


async def _in_bracket(scope: Scope, me: EntrantRow, row: GroupRow, own: list[MatchRow]) -> Situation:
    rules, group = scope.rules(row), await scope.load_one(row)
    last = own[-1] if own else None
    won = last is not None and (last.match.winner == me.id or _came_first(last, me.id))
    if last and last.round == group.rounds and last.kind != "absent":
        return Situation(
            "finished",
            sentences(await place_of(scope, me), say("That is final once the last round has closed.")),
        )
    if rules.is_over_for(group, me.id):
        if last and last.match.winner == me.id and not _played_on(group, me.id, last.round):
            return Situation(
                "through", say("You are through, and as things stand nobody is left for you to play.")
            )
        if (places := rules.places_left(group, me.id)) is None:
            return Situation("out", await missed_cut(scope, me))
        best, worst = map(ordinal, places)
        text: Text = say("You are out, in {place} place.", place=best)
        if best != worst:
            text = say("You are out, in {best} to {worst} place.", best=best, worst=worst)
        return Situation("out", text)
    if last is None and not row.opened:
        qualified = any(each.entrant == me.id for each in rules.standings(group).rows)
        text = say("You are through to the {stage}.", stage=(await scope.progress()).name)
        if qualified and isinstance(scope.stage.intake, Top):
            return Situation("through", sentences(text, await _next_round(scope, row)))
        return Situation(
            "waiting", sentences(say("You are waiting for the draw."), await _next_round(scope, row))
        )
    text = rules.way_on(group, me.id)
    number, at_once = rules.next_round_for(group, me.id), pacing.opens_at_once(scope)
    if (at_once or number <= row.opened) and not (scope.event.wait or row.stopped):
        then: Text = say("You will be notified when your next match is ready.")
    elif number > row.opened + 1:
        opens = {each.number: each.opens_at for each in await coming_rounds(scope, number)}.get(number)
        then = say("It is in round {n}.", n=number)
        then = say("It is in round {n}, from {when}.", n=number, when=when(opens)) if opens else then
    else:
        then = await _next_round(scope, row)
    return Situation("through" if won or not last else "waiting", sentences(text, then))


def _played_on(group: Group, entrant: int, number: int) -> bool:
    """Whether somebody else had their place for a later match."""
    holders = group.holders
    return any(holders.get(seat) == entrant for m in group.matches if m.round > number for seat in m.seats)


def _came_first(match: MatchRow, entrant: int) -> bool:
    """Alone, or level with others."""
    return bool(match.result and match.result.places[match.seats.index(entrant)] == 1)


async def _ending(scope: Scope, me: EntrantRow) -> Text:
    place = "" if me.status == "disqualified" else await place_of(scope, me)
    return sentences(say("{event} is finished.", event=scope.event.name), _gone(me), place)
