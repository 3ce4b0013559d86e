"""What staff does to players."""

from fractions import Fraction
from typing import Literal

from engine.errors import Refusal
from engine.formats.base import players
from engine.limits import MAX_NAME
from engine.messages import Text, plural, say, sentences, user, who
from engine.points import read_points
from engine.text import clean
from league.actions import signup
from league.actions.base import staff_action, typed_name, with_reason
from league.director import field
from league.director import matches as match_rows
from league.scope import Scope
from league.views import lookup
from storage import entrants, matches
from storage.entrants import ENTRANTS, MEMBERS, PLACEMENTS, EntrantRow, PlacementRow

MOST_ADJUSTED = 1000


def _known(scope: Scope, name: Text) -> Refusal:
    return Refusal(
        "{who} is already in {event}. Use /player restore if they are out.", who=name, event=scope.event.name
    )


async def _newcomer(scope: Scope, name: str | None, user_id: int | None, rating: int | None) -> EntrantRow:
    if name is None:
        raise Refusal("Choose a member, or give a name for someone without a Discord account.")
    name = typed_name(name, MAX_NAME)
    if user_id is None and name.casefold() in await field.names_taken(scope):
        raise _known(scope, name)
    return (await field.add_entrants(scope, (name, user_id, rating)))[0]


@staff_action
async def add(scope: Scope, name: str | None, user_id: int | None, rating: int | None) -> Text:
    scope.require_live()
    if user_id and (known := await entrants.of_user(scope.tx, scope.event.id, user_id)):
        raise _known(scope, who(known.id))
    row = await _newcomer(scope, name, user_id, rating)
    await field.enter(scope, [row], past_cap=True)
    return scope.log(say("Staff added {who}.", who=who(row.id)))


@staff_action
async def edit(scope: Scope, typed: str, name: str | None, user_id: int | None, rating: int | None) -> Text:
    """Rename a player, set their rating, or link a name to an account."""
    row = await lookup.player(scope, typed)
    if user_id is not None:
        if other := await entrants.of_user(scope.tx, scope.event.id, user_id):
            raise Refusal(
                "That member is already in {event}, as {who}.", event=scope.event.name, who=who(other.id)
            )
        await MEMBERS.remove(scope.tx, *await entrants.members(scope.tx, row.id))
        await field.link(scope, (row.id, user_id))
        scope.log(say("Staff linked {who} to an account.", who=who(row.id)))
    if name is not None:
        name = typed_name(name, MAX_NAME)
        if name.casefold() in await field.names_taken(scope) - {row.name.casefold()}:
            raise Refusal("Another player is called {name}.", name=name)
        row.name = name
        scope.log(say("Staff renamed {who}.", who=who(row.id)))
    if rating is not None:
        field.check_rating(rating)
        row.rating = rating or None
        scope.log(say("Staff set the rating of {who} to {n}.", who=who(row.id), n=rating or say("none")))
    if not scope.logged:
        raise Refusal("Give a new name, a rating, or a member to link.")
    await ENTRANTS.save(scope.tx, row)
    await scope.outdate_naming(row.id)
    return sentences(*scope.logged, say("They play as {user}.", user=user(user_id)) if user_id else "")


@staff_action
async def remove(scope: Scope, typed: str, status: Literal["dropped", "disqualified"], reason: str) -> Text:
    row = await lookup.player(scope, typed)
    if row.status == "disqualified":
        raise Refusal("{who} is already disqualified.", who=who(row.id))
    text = say("Staff disqualified {who}.", who=who(row.id))
    if status == "dropped":
        scope.require_live()
        if row.status == "dropped":
            raise Refusal("{who} is already dropped.", who=who(row.id))
        if row.replaced_by:
            raise Refusal("{who} is already replaced.", who=who(row.id))
        text = say("Staff dropped {who}.", who=who(row.id))
    scope.log(with_reason(text, reason))
    await field.exit_event(scope, row, status)
    await scope.outdate("finish", scope.event.stage)
    return sentences(*scope.logged)


@staff_action
async def restore(scope: Scope, typed: str) -> Text:
    row = await lookup.player(scope, typed)
    if row.status == "active":
        raise Refusal("{who} is playing already.", who=who(row.id))
    if row.replaced_by:
        raise Refusal("A substitute has {who}'s place. Use /undo to take that back.", who=who(row.id))
    await field.enter(scope, [row], past_cap=True)
    if group := await scope.group_of(row.id):
        await field.note_disqualification(scope, group, row)
    await scope.outdate("finish", scope.event.stage)
    over = say("They have no match left: a forfeit stands until you change it with /result set.")
    text = scope.log(say("Staff restored {who}.", who=who(row.id)))
    return sentences(text, over) if await field.is_over_for(scope, row) else text


@staff_action
async def check_in(scope: Scope, typed: str) -> Text:
    return await signup.mark_present(scope, await lookup.player(scope, typed))


@staff_action
async def adjust(scope: Scope, typed: str, points: str, reason: str) -> Text:
    row, amount = await lookup.player(scope, typed), read_points(points)
    if not amount or not -MOST_ADJUSTED <= amount <= MOST_ADJUSTED or not clean(reason):
        raise Refusal("Give a reason, and up to {n} points to add or take, such as 2 or -1.", n=MOST_ADJUSTED)
    group = await scope.group_of(row.id)
    placed = await entrants.placement(scope.tx, group.id, row.id) if group else None
    if group is None or placed is None:
        raise Refusal("{who} is not in the current standings, so has no points to adjust.", who=who(row.id))
    placed.adjustment = str(Fraction(placed.adjustment) + amount)
    await PLACEMENTS.save(scope.tx, placed)
    await scope.outdate_standings(group, group.opened - 1)
    text = plural("Staff gave {who} {n} point.", "Staff gave {who} {n} points.", amount, who=who(row.id))
    if amount < 0:
        text = say("Staff took {n} from the points of {who}.", n=-amount, who=who(row.id))
    scope.post("notice", with_reason(text, reason), [row.id], to=scope.channel_for(group))
    return scope.log(with_reason(text, reason))


@staff_action
async def replace(scope: Scope, typed: str, name: str | None, user_id: int | None) -> Text:
    """The substitute inherits the open fixtures. Games that were played or reported keep their real player."""
    scope.require_live()
    tx, old = scope.tx, await lookup.player(scope, typed)
    if old.replaced_by or old.status == "waiting":
        raise Refusal("{who} has no place to hand over.", who=who(old.id))
    new = await entrants.of_user(tx, scope.event.id, user_id) if user_id else None
    if new and (
        new.id == old.id or new.status in ("replaced", "disqualified") or await scope.group_of(new.id)
    ):
        raise Refusal("{who} already has a place in this stage, so cannot be a substitute.", who=who(new.id))
    new = new or await _newcomer(scope, name, user_id, None)
    new.status, new.checked_in = "active", True
    new.joined_stage, new.joined_round = old.joined_stage, old.joined_round
    old.status, old.replaced_by = old.status if old.status == "disqualified" else "replaced", new.id
    await ENTRANTS.save(tx, new, old)
    text = scope.log(say("Staff replaced {old} with {new}.", old=who(old.id), new=who(new.id)))
    told, group = [new.id], await scope.group_of(old.id)
    if group:
        await PLACEMENTS.add(tx, PlacementRow(group_id=group.id, entrant_id=new.id))
        drafted = [
            match for match in await matches.in_state(tx, scope.event.id, "draft") if old.id in match.seats
        ]
        for match in (*await matches.of_entrant(tx, group.id, old.id), *drafted):
            if match.state != "done" and not match.reports and not match.choosing:
                await match_rows.reseat(
                    scope, match, tuple(new.id if s == old.id else s for s in match.seats)
                )
                if match.state == "open":
                    told = list(match.seats)
                    text = sentences(text, say("Round {n} is now {who}.", n=match.round, who=players(told)))
    scope.post("notice", text, told, to=scope.channel_for(group) if group else 0)
    await scope.outdate("card")
    return text


@staff_action
async def move(scope: Scope, typed: str, division: int) -> Text:
    scope.require_live()
    scope.stage.intake.require_divisions()
    row = await lookup.player(scope, typed)
    if row.status != "active":
        raise Refusal("{who} is not playing. Use /player restore first.", who=who(row.id))
    row.division = division
    await ENTRANTS.save(scope.tx, row)
    return scope.log(
        say("Staff placed {who} in division {n} for the next season.", who=who(row.id), n=division)
    )
