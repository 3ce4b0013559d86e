"""What staff does to players."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from fractions import Fraction
from typing import Literal

from engine.errors import Refusal
from engine.limits import MAX_NAME
from engine.points import read_points
from engine.text import clean, count, number, who
from league.actions import results, signup
from league.director import field as membership
from league.director import matches as match_rows
from league.scope import Actor, Scope
from league.service import Service
from league.views import lookup as finding
from league.wording import players, typed_name, user
from storage import entrants, matches
from storage.entrants import ENTRANTS, MEMBERS, EntrantRow, MemberRow

MOST_ADJUSTED = 1000


@asynccontextmanager
async def _editing(
    service: Service, actor: Actor, event_id: int, typed: str
) -> AsyncIterator[tuple[Scope, EntrantRow]]:
    async with service.write(actor, event_id, staff=True) as scope:
        yield scope, await finding.player(scope, typed)


def _logged(scope: Scope, text: str, reason: str = "") -> str:
    text += f" Reason: {clean(reason)[:200]}" if clean(reason) else ""
    scope.log(text)
    return text


async def _newcomer(scope: Scope, name: str | None, user_id: int | None, rating: int | None) -> EntrantRow:
    if name is None:
        raise Refusal("Choose a member, or give a name for someone without a Discord account.")
    taken, name = await membership.names_taken(scope), typed_name(name, MAX_NAME)
    if user_id is None and name.casefold() in taken:
        raise Refusal(f"{name} is already in {scope.event.name}. Use /player restore if they were dropped.")
    return membership.new_entrant(scope, name, user_id, rating, taken)


async def add(
    service: Service, actor: Actor, event_id: int, name: str | None, user_id: int | None, rating: int | None
) -> str:
    async with service.write(actor, event_id, staff=True) as scope:
        scope.require_live()
        if user_id and (known := await entrants.of_user(scope.tx, event_id, user_id)):
            raise Refusal(
                f"{who(known.id)} is already in {scope.event.name}. Use /player restore if they are out."
            )
        row = await _newcomer(scope, name, user_id, rating)
        await membership.enter(scope, [row], past_cap=True)
        return _logged(scope, f"Staff added {who(row.id)}.")


async def edit(
    service: Service,
    actor: Actor,
    event_id: int,
    typed: str,
    name: str | None,
    user_id: int | None,
    rating: int | None,
) -> str:
    """Rename a player, set their rating, or link a name to an account."""
    async with _editing(service, actor, event_id, typed) as (scope, row):
        changes = []
        if user_id is not None:
            if other := await entrants.of_user(scope.tx, event_id, user_id):
                raise Refusal(f"That member is already in {scope.event.name}, as {who(other.id)}.")
            row.user_id = user_id
            changes.append(f"Staff linked {who(row.id)} to an account.")
        if name is not None:
            name = typed_name(name, MAX_NAME)
            if name.casefold() in await membership.names_taken(scope) - {row.name.casefold()}:
                raise Refusal(f"Another player is called {name}.")
            row.name = name
            changes.append(f"Staff renamed {who(row.id)}.")
        if rating is not None:
            membership.check_rating(rating)
            row.rating = rating or None
            changes.append(f"Staff set the rating of {who(row.id)} to {rating or 'none'}.")
        if not changes:
            raise Refusal("Give a new name, a rating, or a member to link.")
        await ENTRANTS.save(scope.tx, row)
        await scope.outdate_naming(row.id)
        return _logged(scope, " ".join(changes)) + (f" They play as {user(user_id)}." if user_id else "")


async def remove(
    service: Service,
    actor: Actor,
    event_id: int,
    typed: str,
    status: Literal["dropped", "disqualified"],
    reason: str,
) -> str:
    async with _editing(service, actor, event_id, typed) as (scope, row):
        if status == "dropped":
            scope.require_live()
        if row.status in (status, "disqualified") or (row.replaced_by and status == "dropped"):
            raise Refusal(f"{who(row.id)} is already {row.status}.")
        await membership.exit_event(scope, row, status)
        await scope.outdate("finish", scope.event.stage)
        return _logged(scope, f"Staff {status} {who(row.id)}.", reason)


async def restore(service: Service, actor: Actor, event_id: int, typed: str) -> str:
    async with _editing(service, actor, event_id, typed) as (scope, row):
        if row.status == "active":
            raise Refusal(f"{who(row.id)} is playing already.")
        if row.replaced_by:
            raise Refusal(f"A substitute has {who(row.id)}'s place. Use /undo to take that back.")
        await membership.enter(scope, [row], past_cap=True)
        if group := await scope.group_of(row.id):
            await membership.note_disqualification(scope, group, row)
        await scope.outdate("finish", scope.event.stage)
        return _logged(scope, f"Staff restored {who(row.id)}.")


async def check_in(service: Service, actor: Actor, event_id: int, typed: str) -> str:
    async with _editing(service, actor, event_id, typed) as (scope, row):
        await signup.mark_present(scope, row)
        return scope.logged[-1]


async def adjust(service: Service, actor: Actor, event_id: int, typed: str, points: str, reason: str) -> str:
    async with _editing(service, actor, event_id, typed) as (scope, row):
        amount, group = read_points(points), await scope.group_of(row.id)
        if not amount or not -MOST_ADJUSTED <= amount <= MOST_ADJUSTED or not clean(reason):
            raise Refusal(f"Give a reason, and up to {MOST_ADJUSTED} points to add or take, such as 2 or -1.")
        member = await entrants.member(scope.tx, group.id, row.id) if group else None
        if group is None or member is None:
            raise Refusal(f"{who(row.id)} is not in the current standings, so has no points to adjust.")
        member.adjustment = str(Fraction(member.adjustment) + amount)
        await MEMBERS.save(scope.tx, member)
        await results.outdate_standings(scope, group.id, group.stage, group.round - 1)
        action = (
            f"gave {who(row.id)} {count(amount, 'point')}"
            if amount > 0
            else f"took {number(-amount)} from the points of {who(row.id)}"
        )
        text = _logged(scope, f"Staff {action}.", reason)
        scope.post("notice", text=text, mentions=[row.id], channel_id=scope.channel_for(group))
        return text


async def replace(
    service: Service, actor: Actor, event_id: int, typed: str, name: str | None, user_id: int | None
) -> str:
    """The substitute inherits the open fixtures. Games that were played or reported keep their real player."""
    async with _editing(service, actor, event_id, typed) as (scope, old):
        scope.require_live()
        tx, group = scope.tx, await scope.group_of(old.id)
        if old.replaced_by or old.status == "waiting":
            raise Refusal(f"{who(old.id)} has no place to hand over.")
        new = await entrants.of_user(tx, event_id, user_id) if user_id else None
        if new and (
            new.id == old.id or new.status in ("replaced", "disqualified") or await scope.group_of(new.id)
        ):
            raise Refusal(f"{who(new.id)} already has a place in this stage, so cannot be a substitute.")
        new = new or await _newcomer(scope, name, user_id, None)
        new.status, new.checked_in = "active", True
        new.joined_stage, new.joined_round = old.joined_stage, old.joined_round
        await (ENTRANTS.save if new.id else ENTRANTS.add)(tx, new)
        old.status, old.replaced_by = old.status if old.status == "disqualified" else "replaced", new.id
        await ENTRANTS.save(tx, old)
        text = _logged(scope, f"Staff replaced {who(old.id)} with {who(new.id)}.")
        told = [new.id]
        if group:
            await MEMBERS.add(tx, MemberRow(group_id=group.id, entrant_id=new.id))
            drafted = [
                match for match in await matches.in_state(tx, event_id, "draft") if old.id in match.seats
            ]
            for match in (*await matches.of_entrant(tx, group.id, old.id), *drafted):
                if match.state != "done" and not match.reports and not match.choosing:
                    match_rows.reseat(
                        match, tuple(new.id if seat == old.id else seat for seat in match.seats)
                    )
                    await match_rows.save(scope, match)
                    if match.state == "open":
                        told, text = (
                            list(match.seats),
                            f"{text} Round {match.round} is now {players(match.seats)}.",
                        )
            await membership.mend(scope, group, "drop")
        scope.post("notice", text=text, mentions=told, channel_id=scope.channel_for(group) if group else None)
        await scope.outdate("card")
        return text


async def move(service: Service, actor: Actor, event_id: int, typed: str, division: int) -> str:
    async with _editing(service, actor, event_id, typed) as (scope, row):
        scope.require_live()
        if not scope.format.has_divisions:
            raise Refusal("Only a Conference has divisions to move between.")
        if row.status != "active":
            raise Refusal(f"{who(row.id)} is not playing. Use /player restore first.")
        row.division = division
        await ENTRANTS.save(scope.tx, row)
        return _logged(scope, f"Staff placed {who(row.id)} in division {division} for the next season.")
