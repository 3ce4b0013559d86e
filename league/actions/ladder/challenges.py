"""How players make a match on a ladder: by a challenge, or through the queue."""

from datetime import timedelta

from engine.errors import Refusal
from engine.formats.base import players
from engine.formats.ladder import limits
from engine.messages import Text, say, sentences, when, who
from league.access import membership
from league.actions.base import action
from league.actions.players import signup
from league.director.align import align
from league.director.ladder import challenges, rules, seasons
from league.scope import Scope
from league.views import lookup, situation
from storage import challenges as stored
from storage import entrants, ladder_matches, teams
from storage.challenges import CHALLENGES, ChallengeRow
from storage.entrants import ENTRANTS, EntrantRow


async def _own_side(scope: Scope) -> EntrantRow:
    """The user, or the team that they may speak for."""
    rules.of(scope)
    scope.require_live()
    me = await scope.entrant()
    if me.status != "active" or me.role == "member":
        raise Refusal((await situation.of(scope, me)).text)
    if me.role and scope.settings.captain_reports and not await membership.leads(scope, me.id):
        text = say("Only the captain of {team} arranges its matches.", team=who(me.id))
        raise await membership.for_the_captain(scope, me.id, text)
    return me


async def _ready(scope: Scope, name: str) -> EntrantRow:
    """Whoever asks for a game joins by that, unless it takes a team."""
    rules.of(scope)
    await seasons.begin_if_due(scope)
    known = await signup.own_entry(scope)
    if not scope.event.stage:
        opens = say("It opens {when}.", when=when(scope.event.next_at)) if scope.event.next_at else ""
        raise Refusal(sentences(say("{event} has not opened yet.", event=scope.event.name), opens))
    if not scope.settings.teams and (known is None or known.status == "left"):
        await signup.enter_unasked(scope, known, name)
    await _require_free(scope, me := await _own_side(scope), own=True)
    return me


async def _require_free(scope: Scope, row: EntrantRow, *, own: bool) -> None:
    if row.short:
        raise Refusal("{team} is incomplete, so it cannot play.", team=who(row.id))
    if match := await ladder_matches.open_of(scope.tx, scope.event.id, row.id):
        if own:
            raise Refusal(
                "{match}, {who}, comes first: you can have one match at a time. See /me.",
                match=match.label,
                who=players(match.seats),
            )
        raise Refusal("{who} is in a match. Try again once it has a result.", who=who(row.id))


async def _opponent(scope: Scope, me: EntrantRow, typed: str | int) -> EntrantRow:
    found = await entrants.among(scope.tx, scope.event.id, [typed]) if isinstance(typed, int) else []
    other = found[0] if found else await lookup.player(scope, str(typed))
    other = await teams.played_for_by(scope.tx, other) or other
    if other.id == me.id:
        raise Refusal("You cannot challenge yourself.")
    if other.role == "member":
        raise Refusal("{who} has no team to challenge.", who=who(other.id))
    if other.status != "active":
        raise Refusal("{who} is not playing in {event}.", who=who(other.id), event=scope.event.name)
    if not (await entrants.identities(scope.tx, scope.event.guild_id, [other.id]))[other.id][1]:
        raise Refusal("{who} has no Discord account here, so could not answer.", who=who(other.id))
    await _require_free(scope, other, own=False)
    return other


async def _require_new_game(scope: Scope, one: int, other: int) -> None:
    for moment in (await challenges.waits(scope, [one, other])).values():
        raise Refusal(
            "You and {who} have played each other as often as the ladder allows for now. "
            "You can again {when}, and can play anybody else until then.",
            who=who(other),
            when=when(moment, "R"),
        )


async def _require_welcome(scope: Scope, me: EntrantRow, other: EntrantRow) -> None:
    made, name = await stored.made_by(scope.tx, me.id), who(other.id)
    if waiting := next((row for row in made if row.state == "open"), None):
        raise Refusal(
            "Your challenge to {who} waits for an answer, and you can have one at a time. Take it back in /me.",
            who=who(waiting.to_id or 0),
        )
    if other.paused:
        raise Refusal("{who} takes no challenges at the moment.", who=name)
    if again := (await challenges.to_leave_alone(scope, me.id)).get(other.id):
        raise Refusal(
            "Your last challenge to {who} came to nothing, so you can ask again {when}. They can still challenge you.",
            who=name,
            when=when(again, "R"),
        )
    if (
        again := limits.may_ask_anybody([row.made_at for row in made if row.state != "accepted"])
    ) and again > scope.now:
        raise Refusal(
            "You have made many challenges that came to nothing. Make the next {when}, or press Find a game.",
            when=when(again, "R"),
        )
    if (
        sum(row.to_id == other.id for row in await stored.open_of(scope.tx, other.id))
        >= limits.MOST_UNANSWERED
    ):
        raise Refusal("{who} has {n} challenges to answer already.", who=name, n=limits.MOST_UNANSWERED)


@action
async def challenge(scope: Scope, name: str, player: str | int) -> Text:
    """To challenge one's challenger is to accept."""
    me = await _ready(scope, name)
    await challenges.lapse(scope)
    other = await _opponent(scope, me, player)
    await _require_new_game(scope, me.id, other.id)
    if theirs := [row for row in await stored.open_of(scope.tx, me.id) if row.by_id == other.id]:
        return await _accept(scope, theirs[0], me)
    await _require_welcome(scope, me, other)
    ends = scope.now + timedelta(hours=rules.of(scope).settings.challenge_hours)
    row = ChallengeRow(event_id=scope.event.id, by_id=me.id, to_id=other.id, made_at=scope.now, ends_at=ends)
    await CHALLENGES.add(scope.tx, row)
    challenges.announce(scope, row)
    scope.log(say("{a} challenged {b}.", a=who(me.id), b=who(other.id)))
    scope.stir()
    return say(
        "You have challenged {who}, and will be notified of the answer. It lapses {when}.",
        who=who(other.id),
        when=when(ends, "R"),
    )


async def _accept(scope: Scope, row: ChallengeRow, me: EntrantRow) -> Text:
    await challenges.end(scope, row, "accepted")
    reasons = (say("You challenged {who}.", who=who(me.id)), say("{who} challenged you.", who=who(row.by_id)))
    return challenges.is_on(await challenges.open_match(scope, (row.by_id, me.id), reasons))


@action
async def answer(scope: Scope, challenge_id: int, *, yes: bool) -> Text:
    """A no from the challenger takes it back."""
    row, me = await stored.get(scope.tx, scope.event.id, challenge_id), await scope.me()
    if row is None or row.state != "open" or row.ends_at <= scope.now:
        raise Refusal("That challenge no longer stands. See /me.")
    if me is None or me.id not in (row.by_id, row.to_id):
        raise Refusal("That challenge is to {who}. Press Find a game to play.", who=who(row.to_id or 0))
    me = await _own_side(scope)
    if yes and me.id == row.by_id:
        raise Refusal("That is your own challenge: {who} answers it.", who=who(row.to_id or 0))
    if yes:
        await _require_new_game(scope, me.id, row.by_id)
        return await _accept(scope, row, me)
    if me.id == row.by_id:
        await challenges.end(scope, row, "withdrawn")
        scope.log(say("{a} took back a challenge to {b}.", a=who(me.id), b=who(row.to_id or 0)))
        return say("You have taken back your challenge.")
    await _decline(scope, row)
    return say("You have declined. That costs nothing.")


async def _decline(scope: Scope, row: ChallengeRow) -> None:
    await challenges.end(scope, row, "declined")
    text = say("{b} declined the challenge of {a}.", a=who(row.by_id), b=who(row.to_id or 0))
    scope.post("notice", scope.log(text), [row.by_id])
    scope.stir()


@action
async def find_game(scope: Scope, name: str) -> Text:
    """Pressing it again starts the time anew, and keeps the place."""
    me, tx = await _ready(scope, name), scope.tx
    ends = scope.now + timedelta(minutes=rules.of(scope).settings.queue_minutes)
    own = next((row for row in await stored.open_of(tx, me.id) if not row.to_id), None)
    row = own or ChallengeRow(
        event_id=scope.event.id, by_id=me.id, to_id=None, made_at=scope.now, ends_at=ends
    )
    row.ends_at = ends
    await (CHALLENGES.save if own else CHALLENGES.add)(tx, row)
    await challenges.pair_the_queue(scope)
    await align(scope)
    scope.stir()
    if match := await ladder_matches.open_of(tx, scope.event.id, me.id):
        return challenges.is_on(match)
    return say("You will be notified when I find an opponent.")


@action
async def stop_looking(scope: Scope) -> Text:
    me = await _own_side(scope)
    if not (own := [row for row in await stored.open_of(scope.tx, me.id) if not row.to_id]):
        raise Refusal(sentences(say("You are not looking for a game."), (await situation.of(scope, me)).text))
    await challenges.end(scope, own[0], "withdrawn")
    return say("You have stopped looking for a game.")


@action
async def pause(scope: Scope, *, paused: bool) -> Text:
    me = await _own_side(scope)
    me.paused = paused
    await ENTRANTS.save(scope.tx, me)
    for row in await stored.open_of(scope.tx, me.id):
        if paused and row.to_id == me.id:
            await _decline(scope, row)
    if paused:
        return say("Nobody can challenge you now. You can still challenge others, and find a game.")
    return say("You can be challenged again.")
