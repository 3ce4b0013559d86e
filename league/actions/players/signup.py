"""What players do about their own place in an event: join it, and leave it."""

from engine.errors import Refusal
from engine.messages import Text, say, sentences, when, who
from engine.text import clean
from league.access import admission, membership
from league.actions.base import NeedsConfirmation, action
from league.actions.players import answers
from league.actions.players.answers import Typed
from league.actions.teams import joining
from league.actions.teams.invitations import bar_mark
from league.director import pacing
from league.director.align import align
from league.director.entries import field, inactivity
from league.files.roster.reader import placeholder
from league.scope import Scope
from league.views import answers as answer_views
from league.views import seeding, situation
from league.views.answers import Form
from storage import applicants, entrants, matches
from storage.entrants import ENTRANTS, EntrantRow

_BARRED = {
    "dropped": say("You were dropped."),
    "disqualified": say("You were disqualified."),
    "replaced": say("You were replaced."),
}
_NO_TYPED_RATING = say("A ladder takes no typed rating: it goes by its results.")


class Namesake(Refusal):
    """Somebody of their name is in the event without an account."""

    entrant = 0


async def own_entry(scope: Scope) -> EntrantRow | None:
    """Raises `Refusal` if staff has removed them, even if they have deleted their data since."""
    scope.require_live()
    me = await scope.person()
    for row in (
        [me] if me else await entrants.marked(scope.tx, scope.event.id, bar_mark(scope, scope.user_id or 0))
    ):
        if row.status in _BARRED:
            advice = (
                say("/player restore brings you back.")
                if scope.is_staff
                else say("Ask staff to bring you back.")
            )
            turned_down = row.applicant and row.status == "dropped"
            raise Refusal(situation.TURNED_DOWN if turned_down else sentences(_BARRED[row.status], advice))
    return me


async def _may_join(
    scope: Scope, name: str, rating: int | None, team: str | None, *, another: bool
) -> EntrantRow | None:
    me = await own_entry(scope)
    if team is not None:
        membership.require_teams(scope)
    if not me and not another and (listed_as := await field.namesake(scope, clean(name))):
        question = Namesake(
            say(
                "{who} is on the list of {event} already, without an account. Is that you?",
                who=who(listed_as),
                event=scope.event.name,
            )
        )
        question.entrant = listed_as
        raise question
    field.check_rating(rating if scope.has_rounds else None)
    if me is None or me.status == "left":
        await admission.require_eligible(scope, me, rating)
    return me


async def form_to_join(
    scope: Scope, name: str, rating: int | None, team: str | None, *, another: bool
) -> Form | None:
    """None if there is nothing to ask. Raises `Refusal` before a form is filled in for nothing."""
    if not scope.event.questions:
        return None
    me = await _may_join(scope, name, rating, team, another=another)
    if me and me.status != "left":
        return None
    if team is not None and not admission.needs_approval(scope, me):
        await joining.require_possible(scope, team)
    return await answer_views.to_join(scope, me)


async def _answered(
    scope: Scope, me: EntrantRow | None, name: str, rating: int | None, typed: Typed | None
) -> EntrantRow:
    questions = await answer_views.open_to(scope, me) if scope.event.questions else ()
    me = me or await _newcomer(scope, name, rating)
    if typed:
        await answers.take(scope, me, questions, typed, own=True)
    elif await answer_views.missing(scope, me):
        raise admission.sign_up_first(scope)
    return me


async def _apply(scope: Scope, me: EntrantRow, team: str | None) -> Text:
    me.status, me.queued = "pending", await applicants.last_in_line(scope.tx, me.event_id) + 1
    await ENTRANTS.save(scope.tx, me)
    scope.log(say("{who} asked to join.", who=who(me.id)))
    return sentences(
        say(
            "You have asked to join {event}. You will be notified of staff's answer.", event=scope.event.name
        ),
        say(
            "Teams come after that, so “{team}” is not kept: use /join with it again then.",
            team=clean(team)[:40],
        )
        if team
        else say("After that you can found a team, or join one.")
        if me.role
        else "",
    )


@action
async def join(
    scope: Scope,
    name: str,
    rating: int | None = None,
    team: str | None = None,
    *,
    another: bool = False,
    founding: bool = False,
    typed: Typed | None = None,
) -> Text:
    """With `another`, they have said that the namesake on the list is somebody else."""
    me = await _may_join(scope, name, rating, team, another=another)
    if not scope.has_rounds and rating is not None and me and me.signed_up and team is None:
        raise Refusal(_NO_TYPED_RATING)
    unused, rating = ("", rating) if scope.has_rounds or rating is None else (_NO_TYPED_RATING, None)
    if me and rating is not None and rating != me.rating:
        if await scope.group_of(me.team_id or me.id):
            raise Refusal("Play has begun, so only staff can change your rating.")
        await admission.require_rating(scope, rating)
        me.rating = rating or None
        await ENTRANTS.save(scope.tx, me)
        scope.log(say("{who} set their rating to {n}.", who=who(me.id), n=rating))
        if me.status != "left" and team is None:
            return sentences(say("Your rating is now {n}.", n=rating), await seeding.in_words(scope, 0))
    if me and me.status == "pending":
        raise Refusal(sentences(say("You have signed up already."), (await situation.of(scope, me)).text))
    if not (me and me.signed_up):
        me = await _answered(scope, me, name, rating, typed)
        if admission.needs_approval(scope, me):
            return await _apply(scope, me, team)
    elif typed:
        raise Refusal("You have signed up already, so nothing was changed. Your answers are in /me.")
    if scope.settings.teams:
        return sentences(await joining.join(scope, me, team, founding=founding), unused)
    if me.status == "active" and await inactivity.keep_in(scope, me):
        scope.log(say("{who} joined.", who=who(me.id)))
        return await _welcome(scope, me)
    if me.status == "active":
        stands = await situation.of(scope, me)
        known = say("You are already in {event}.", event=scope.event.name)
        raise Refusal(
            known
            if stands.goes_on
            else sentences(say("There is no match left for you to join."), stands.text)
        )
    if me.status == "waiting":
        raise Refusal(sentences(say("You have signed up already."), (await situation.of(scope, me)).text))
    await field.enter(scope, [me])
    scope.log(say("{who} joined.", who=who(me.id)))
    await align(scope)
    scale = await seeding.in_words(scope, scope.event.stage) if rating else ""
    return sentences(await _welcome(scope, me), unused, scale)


async def enter_unasked(scope: Scope, me: EntrantRow | None, name: str) -> None:
    """For somebody who asks for a game on a ladder that they are not on."""
    if not me and await field.namesake(scope, clean(name)):
        raise Refusal("Somebody of your name is on the list, without an account. Use /join first.")
    await admission.require_signed_up(scope, me)
    await field.enter(scope, [me := me or await _newcomer(scope, name, None)])
    if me.status != "active":
        raise Refusal("{event} is full. /join puts you on the waiting list.", event=scope.event.name)
    scope.log(say("{who} joined.", who=who(me.id)))


async def _newcomer(scope: Scope, name: str, rating: int | None) -> EntrantRow:
    return (await field.add_entrants(scope, (clean(name) or "Player", scope.user_id, rating)))[0]


async def _welcome(scope: Scope, me: EntrantRow) -> Text:
    name, next_at, stands = scope.event.name, scope.event.next_at, await situation.of(scope, me)
    if me.status == "waiting":
        return sentences(say("{event} is full.", event=name), stands.text)
    if not stands.goes_on:
        return sentences(
            say("You have no match left in {event}: results and forfeits stand.", event=name), stands.text
        )
    if not scope.has_rounds:
        return sentences(say("You are in {event}.", event=name), stands.text)
    group, progress = await scope.group_of(me.id), await scope.progress()
    own = await matches.of_entrant(scope.tx, group.id, me.id) if group else []
    if any(match.state == "open" for match in own):
        return say("You are in {event} again. Use /me to see your match.", event=name)
    if progress.stage and (own or not progress.running or progress.in_last_round or pacing.eliminates(scope)):
        return sentences(say("You are in {event}.", event=name), stands.text)
    if next_at:
        return say("You are in {event}, pending until the next draw, {when}.", event=name, when=when(next_at))
    return say("You are in {event}, pending until the next draw. You will be notified.", event=name)


@action
async def leave(scope: Scope, *, sure: bool | None = True) -> Text:
    """If not `sure`, they are asked first. With None, only before they leave a locked roster."""
    scope.require_live()
    me, name = await scope.person() or await scope.entrant(), scope.event.name
    if me.status == "pending":
        await field.exit_event(scope, me, "left")
        scope.log(say("{who} took their sign-up back.", who=who(me.id)))
        return say("You have taken your sign-up for {event} back.", event=name)
    if me.role:
        return await joining.leave(scope, me, sure=sure)
    if not me.signed_up:
        raise Refusal("You are not playing in {event}.", event=name)
    forfeit = say("You forfeit your open match, unless a result is reported.")
    if sure is False:
        question = say("Leave {event}? Your results stay.", event=name)
        raise NeedsConfirmation(sentences(question, forfeit if await _owes_a_report(scope, me) else ""))
    scope.log(say("{who} left.", who=who(me.id)))
    await field.exit_event(scope, me, "left")
    await align(scope)
    warning = (forfeit, say("If it was played, /report it now.")) if await _owes_a_report(scope, me) else ()
    return sentences(await _farewell(scope, me), *warning)


async def _owes_a_report(scope: Scope, me: EntrantRow) -> bool:
    group = await scope.group_of(me.id)
    own = await matches.of_entrant(scope.tx, group.id, me.id) if group else []
    return any(match.state == "open" and not match.reports for match in own)


async def has_match_to_report(scope: Scope) -> bool:
    me = await scope.person()
    return bool(me and not me.role and await _owes_a_report(scope, me))


async def _farewell(scope: Scope, me: EntrantRow) -> Text:
    name = scope.event.name
    if not (await situation.of(scope, me)).can_return:
        return say("You have left {event}. Your results stay.", event=name)
    if pacing.eliminates(scope) and await scope.group_of(me.id):
        until = say("/join brings you back until the round of your next match has closed.")
        if pacing.opens_at_once(scope):
            until = say("/join brings you back until your match is forfeited.")
        return sentences(say("You have left {event}. Your results stay.", event=name), until)
    if scope.settings.cap:
        return say(
            "You have left {event}. Your results stay, and /join brings you back if there is room.",
            event=name,
        )
    return say("You have left {event}. Your results stay, and /join brings you back.", event=name)


@action
async def left_server(scope: Scope, user_id: int) -> None:
    row = await entrants.of_user(scope.tx, scope.event.id, user_id)
    if row and row.status == "active" and scope.event.status == "live":
        scope.log(say("{who} is no longer in the server.", who=who(row.id)))
        await field.exit_event(scope, row, "left")


@action
async def learn_name(scope: Scope, user_id: int, name: str) -> None:
    """For someone whom a roster gave by their id alone, unless staff has named them since."""
    row = await entrants.of_user(scope.tx, scope.event.id, user_id)
    if row and row.name == placeholder(user_id):
        row.name = field.distinct(clean(name) or row.name, await field.names_taken(scope))
        await ENTRANTS.save(scope.tx, row)
        await scope.outdate_naming(row.id)
