"""Who can sign up by themselves: the last round for entries, a role, and rating limits. Staff can add anybody."""

from engine.errors import Refusal
from engine.messages import Text, Value, say, sentences
from league.access.actors import Member
from league.ratings.following import list_of
from league.scope import Scope
from storage import answers, applicants, events
from storage.entrants import EntrantRow
from storage.ratings import rated_games, rating_steps


class SignUpFirst(Refusal):
    """They came by another way than Join, and only that asks the questions or asks staff."""

    event_id = 0


async def require_open(scope: Scope) -> None:
    if scope.event.stage:
        scope.stage.admit()
    if await scope.entries_closed():
        raise Refusal(
            "Sign-up for {event} has closed. Only staff can add anybody now.", event=scope.event.name
        )


def _limits(scope: Scope) -> Text:
    least, most = scope.settings.min_rating, scope.settings.max_rating
    if least and most:
        return say("It is for ratings from {a} to {b}.", a=least, b=most)
    if least:
        return say("It is for ratings of {n} and above.", n=least)
    return say("It is for ratings up to {n}.", n=most) if most else ""


def _role(scope: Scope) -> Text:
    role = scope.event.required_role_id
    return say("It is for members with the role {role}.", role=Value("role", role)) if role else ""


def terms(scope: Scope) -> Text:
    """For the card."""
    last = scope.settings.last_entry_round
    # With fixed places, sign-up closes at the start whatever is set.
    applies = scope.stage.can_be_missed or scope.plan.seasons
    closes: Text = ""
    if last is not None and applies and scope.has_rounds:
        closes = say("Sign-up closes when round {n} opens.", n=last + 1)
    approval = say("Staff approves each sign-up.") if scope.settings.approval else ""
    return sentences(_role(scope), _limits(scope), approval, closes)


async def _server_rating(scope: Scope) -> int | None:
    if (list_id := await list_of(scope)) is None:
        return None
    persons = await rated_games.of_accounts(scope.tx, list_id, [scope.user_id or 0])
    skills = await rating_steps.skills(scope.tx, list_id, set(persons.values()))
    return next((skill.figure for skill in skills.values()), None)


async def require_rating(scope: Scope, typed: int | None) -> None:
    """The rating that would seed them counts. Somebody who has none passes only an upper limit."""
    settings = scope.settings
    if not (limits := _limits(scope)):
        return
    only_server = not scope.has_rounds or (bool(settings.game) and settings.seed_by == "server")
    by_server = only_server or (not typed and settings.seed_by == "auto")
    rating = await _server_rating(scope) if by_server else typed
    if rating:
        own: Text = say("Yours is {n}.", n=rating)
        own = say("Yours on this server is {n}.", n=rating) if by_server else own
    else:
        own = say("You have none on this server.") if only_server else say("Give yours with /join rating.")
    if (rating or 0) < settings.min_rating or 0 < settings.max_rating < (rating or 0):
        raise Refusal(sentences(say("{event} has a rating limit.", event=scope.event.name), limits, own))


async def require_eligible(scope: Scope, me: EntrantRow | None, rating: int | None) -> None:
    """For the user, who is not in the event. Whoever has had a place comes back to it, whatever their rating."""
    role, actor = scope.event.required_role_id, scope.actor
    if role and not (isinstance(actor, Member) and role in actor.roles):
        raise Refusal(
            "{event} is for members with the role {role}. Ask staff how to get it.",
            event=scope.event.name,
            role=Value("role", role),
        )
    if me and await events.groups_of(scope.tx, me.id):
        return
    # Who can join a team is for its roster to say.
    if not scope.settings.teams:
        await require_open(scope)
    await require_rating(scope, me.rating if me and rating is None else rating)


def needs_approval(scope: Scope, me: EntrantRow | None) -> bool:
    return scope.settings.approval and (me is None or me.applicant)


async def awaiting_approval(scope: Scope) -> list[int]:
    """Those who could still be let in."""
    could = scope.takes_entries or (scope.settings.teams and scope.event.status == "live")
    return await applicants.pending(scope.tx, scope.event.id) if scope.settings.approval and could else []


async def require_signed_up(scope: Scope, me: EntrantRow | None) -> None:
    """Before the user comes in by accepting an invitation, founding a team, or asking for a game."""
    if me and me.signed_up:
        return
    if me and me.status == "pending":
        raise Refusal("Your sign-up waits for staff's approval. You will be notified.")
    await require_eligible(scope, me, None)
    given = {row.question for row in await answers.of_entrants(scope.tx, [me.id] if me else [])}
    if needs_approval(scope, me) or any(q.required and q.key not in given for q in scope.event.questions):
        raise sign_up_first(scope)


def sign_up_first(scope: Scope) -> SignUpFirst:
    refusal = SignUpFirst(say("Join {event} first, and then do this again.", event=scope.event.name))
    refusal.event_id = scope.event.id
    return refusal
