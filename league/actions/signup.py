"""What players do about their own entry: join, leave, check in, and be away."""

from dataclasses import dataclass
from datetime import datetime
from itertools import islice

from engine.errors import Refusal
from engine.limits import MAX_ROUNDS
from engine.text import clean, listed, ordinal, who
from league.director import field as membership
from league.scope import Actor, Scope
from league.service import Service
from league.wording import when
from storage import entrants, matches
from storage.entrants import ENTRANTS, EntrantRow


async def join(service: Service, actor: Actor, event_id: int, rating: int | None = None) -> str:
    async with service.write(actor, event_id) as scope:
        scope.require_live()
        name, me = scope.event.name, await scope.me()
        if me and me.status in ("dropped", "disqualified", "replaced"):
            raise Refusal(f"You were {me.status} in {name}. Ask staff to bring you back.")
        if me and rating is not None and rating != me.rating:
            if await scope.group_of(me.id):
                raise Refusal("Play has begun, so only staff can change your rating.")
            membership.check_rating(rating)
            me.rating = rating or None
            await ENTRANTS.save(scope.tx, me)
            scope.log(f"{who(me.id)} set their rating to {rating}.")
            if me.status != "left":
                return f"Your rating is now {rating}."
        if me and me.status != "left":
            raise Refusal(
                f"You are already {'in' if me.status == 'active' else 'on the waiting list of'} {name}."
            )
        if me is None:
            taken = await membership.names_taken(scope)
            me = membership.new_entrant(scope, clean(actor.name) or "Player", actor.user_id, rating, taken)
        await membership.enter(scope, [me])
        scope.log(f"{who(me.id)} joined.")
        return await _welcome(scope, me)


async def _welcome(scope: Scope, me: EntrantRow) -> str:
    event = scope.event
    if me.status == "waiting":
        place = ordinal(await entrants.headcount(scope.tx, event.id, "waiting"))
        return f"{event.name} is full. You are {place} on the waiting list, and will be told if a place comes free."
    stage = await scope.stage()
    if stage and not stage.finished and event.round >= stage.rounds:
        more = scope.format.rest_after(stage.number)
        return f"You are in {event.name}. " + (
            "You play from the next season." if more else "Its last round is drawn."
        )
    return f"You are in {event.name}, pending until the next draw" + (
        f", {when(event.next_at)}." if event.next_at else ". You will be notified."
    )


async def leave(service: Service, actor: Actor, event_id: int) -> str:
    async with service.write(actor, event_id) as scope:
        scope.require_live()
        me = await scope.entrant()
        if not me.signed_up:
            raise Refusal(f"You are not playing in {scope.event.name}.")
        await membership.exit_event(scope, me, "left")
        scope.log(f"{who(me.id)} left.")
        return f"You have left {scope.event.name}. Your results stay, and /join brings you back."


async def left_server(service: Service, guild_id: int, event_id: int, user_id: int) -> None:
    async with service.write(Actor(guild_id), event_id) as scope:
        row = await entrants.of_user(scope.tx, event_id, user_id)
        if row and row.status == "active" and scope.event.status == "live":
            await membership.exit_event(scope, row, "left")
            scope.log(f"{who(row.id)} is no longer in the server.")


async def learn_name(service: Service, actor: Actor, event_id: int) -> None:
    """For someone whom a roster gave by their id alone."""
    async with service.write(actor, event_id) as scope:
        if me := await scope.me():
            me.name = membership.distinct(clean(actor.name) or me.name, await membership.names_taken(scope))
            await ENTRANTS.save(scope.tx, me)
            await scope.outdate_naming(me.id)


async def mark_present(scope: Scope, row: EntrantRow) -> None:
    if not scope.event.checking_in:
        raise Refusal("Check-in is not open. If you missed it, use /join or wait for the next one.")
    if not row.signed_up:
        raise Refusal(f"{who(row.id)} is not playing in {scope.event.name}.")
    if row.checked_in:
        raise Refusal(f"{who(row.id)} is already checked in.")
    row.checked_in = True
    await ENTRANTS.save(scope.tx, row)
    await scope.outdate("check-in", *membership.check_in_subject(scope))
    scope.log(f"{who(row.id)} checked in.")


async def check_in(service: Service, actor: Actor, event_id: int) -> str:
    async with service.write(actor, event_id) as scope:
        scope.require_live()
        await mark_present(scope, await scope.entrant())
        return "You are checked in."


@dataclass(frozen=True)
class Coming:
    """A round that has not opened."""

    stage: int
    number: int
    opens_at: datetime | None


async def coming_rounds(scope: Scope, most: int = 25) -> list[Coming]:
    event, stage = scope.event, await scope.stage()
    if event.status != "live":
        return []
    if stage and not stage.finished:
        number, first, last = stage.number, event.round + 1, stage.rounds
    else:
        playing = max(await entrants.headcount(scope.tx, event.id), scope.format.fewest)
        number, first = event.stage + 1, 1
        last = min(scope.format.rounds_for(playing, scope.settings.rounds or None), MAX_ROUNDS)
    numbers = range(first, last + 1)[:most]
    dates: list[datetime | None] = [event.next_at]
    if scope.dated and event.next_at:
        dates = list(islice(scope.calendar.onwards(event.next_at), len(numbers)))
    return [Coming(number, n, dates[i] if i < len(dates) else None) for i, n in enumerate(numbers)]


async def set_away(service: Service, actor: Actor, event_id: int, rounds: list[int]) -> str:
    """Replace the list of coming rounds that the player will miss."""
    async with service.write(actor, event_id) as scope:
        scope.require_live()
        me, coming = await scope.entrant(), {each.number: each for each in await coming_rounds(scope)}
        if any(number not in coming for number in rounds):
            raise Refusal("That round has opened already, or does not exist. Use /away again.")
        away = tuple((coming[number].stage, number) for number in sorted(set(rounds)))
        new, me.away = [each for each in away if each not in me.away], away
        await ENTRANTS.save(scope.tx, me)
        words = f"{'round' if len(away) == 1 else 'rounds'} {listed(str(n) for _, n in away)}"
        scope.log(f"{who(me.id)} will be away for {words if away else 'no round'}.")
        if not away:
            return "You are down to play every round."
        group = await scope.group_of(me.id)
        if group and scope.rules(group).has_fixtures:
            for match in await matches.of_entrant(scope.tx, group.id, me.id):
                if (group.stage, match.round) in new and match.kind == "game" and not match.result:
                    text = (
                        f"{who(me.id)} will be away for round {match.round}. You can play that match early."
                    )
                    await scope.post_about(match, "notice", set(match.seats) - {me.id}, text)
            return f"You are away for {words}. Your opponents are told, so that you can play early."
        if not (scope.rules(group) if group and group.division == 0 else scope.format).takes_rounds:
            return f"You are away for {words}. If you have a fixed opponent then, they will be told."
        return f"You are away for {words}, and will not be paired then."
