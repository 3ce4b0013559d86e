"""What staff does to players."""

from typing import Literal

from engine.errors import Refusal
from engine.limits import MAX_NAME
from engine.messages import Text, joined, say, sentences, user, who
from engine.text import clean, folded
from league.access import membership
from league.access.judges import require_impartial
from league.actions.base import judge_action, staff_action, typed_name, with_reason
from league.actions.players import approvals, identities
from league.actions.players.check_in import mark_present
from league.actions.players.substitutes import can_substitute, hand_over, holder_of
from league.actions.teams import placing, rosters
from league.director import pacing
from league.director.align import align
from league.director.entries import field
from league.director.teams import incomplete
from league.outbox.claims import while_same
from league.scope import Scope
from league.views import lookup
from storage import entrants, matches, teams
from storage.entrants import ENTRANTS, EntrantRow


def _known(scope: Scope, name: Text) -> Refusal:
    return Refusal(
        "{who} is already in {event}. Use /player restore if they are out.", who=name, event=scope.event.name
    )


async def _newcomer(scope: Scope, name: str | None, user_id: int | None, rating: int | None) -> EntrantRow:
    if name is None:
        raise Refusal("Choose a member, or give a name for someone without a Discord account.")
    name = typed_name(name, MAX_NAME)
    if user_id is None and folded(name) in await field.names_taken(scope):
        raise _known(scope, name)
    if listed_as := await field.namesake(scope, name):
        raise Refusal(
            "{who} is on the list already, without an account. Link them with /player edit or, for somebody else, "
            "give another name too.",
            who=who(listed_as),
        )
    return (await field.add_entrants(scope, (name, user_id, rating)))[0]


async def _person(scope: Scope, name: str | None, user_id: int | None, rating: int | None) -> EntrantRow:
    """For a team: somebody who has signed up, or else a newcomer."""
    known = await entrants.of_user(scope.tx, scope.event.id, user_id) if user_id else None
    if name and not user_id:
        people = await teams.with_role(scope.tx, scope.event.id, "member")
        known = next((each for each in people if folded(each.name) == folded(clean(name))), None)
    if known is None:
        return await _newcomer(scope, name, user_id, rating)
    field.check_rating(rating)
    known.rating = known.rating if rating is None else rating or None
    return known


@staff_action
async def add(
    scope: Scope, name: str | None, user_id: int | None, rating: int | None, team: str | None = None
) -> Text:
    scope.require_live()
    if team is not None:
        membership.require_teams(scope)
    if scope.settings.teams:
        person = await _person(scope, name, user_id, rating)
        if team is None and person.status == "pending":
            return await approvals.let_one_in(scope, person.id, past_cap=True)
        if team is None and person.status != "left":
            raise _known(scope, who(person.id))
        return await placing.add(scope, person, team)
    if user_id and (known := await entrants.of_user(scope.tx, scope.event.id, user_id)):
        if known.status == "pending":
            return await approvals.let_one_in(scope, known.id, past_cap=True)
        raise _known(scope, who(known.id))
    row = await _newcomer(scope, name, user_id, rating)
    await _require_late_entries(scope)
    await field.enter(scope, [row], past_cap=True)
    return scope.log(say("Staff added {who}.", who=who(row.id)))


async def _require_late_entries(scope: Scope) -> None:
    try:
        if scope.event.stage:
            scope.stage.admit()
    except Refusal as refusal:
        if scope.event.stage > 1 or (await scope.progress()).round > 1:
            raise
        way_in = say("If staff opened round 1 and nothing has been played, /undo takes the start back.")
        raise Refusal(sentences(refusal.message, way_in)) from None


@staff_action
async def edit(scope: Scope, typed: str, name: str | None, user_id: int | None, rating: int | None) -> Text:
    """Rename a player, set their rating, or link a name to an account."""
    row = await lookup.player(scope, typed)
    if row.role == "team" and user_id is not None:
        raise Refusal(
            "{team} is a team, and has no account. Put a member in it with /player add.", team=who(row.id)
        )
    if row.role == "team" and rating is not None:
        raise Refusal("The rating of a team follows from those of its members, so change theirs.")
    if user_id is not None:
        await identities.link(scope, row, user_id)
    if name is not None:
        name = typed_name(name, MAX_NAME)
        if folded(name) in await field.names_taken(scope) - {folded(row.name)}:
            if row.role:
                raise Refusal("A team or a member is called {name} already.", name=name)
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
    await align(scope)
    unused = rating and (not scope.has_rounds or await entrants.listed(scope.tx, scope.event.id, 1))
    note = (
        say("It has no effect, since {event} goes by this server's ratings.", event=scope.event.name)
        if unused
        else ""
    )
    return sentences(*scope.logged, note, say("They play as {user}.", user=user(user_id)) if user_id else "")


@judge_action
async def remove(scope: Scope, typed: str, status: Literal["dropped", "disqualified"], reason: str) -> Text:
    """To disqualify is a penalty, so judges can."""
    if status == "dropped":
        scope.require_staff()
    row = await lookup.player(scope, typed)
    await require_impartial(scope, [row.id])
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
    was_in, team_id = row.signed_up, row.team_id
    await field.exit_event(scope, row, status)
    if was_in and (await entrants.identities(scope.tx, scope.event.guild_id, [row.id]))[row.id][1]:
        scope.post("notice", text, [row.id], claim=while_same(ENTRANTS, row, "status"))
    await align(scope)
    if (
        team_id
        and scope.event.status == "live"
        and (team := await membership.team_by_id(scope, team_id)).short
    ):
        return joined(
            "\n",
            *scope.logged,
            incomplete.warning(scope, team) if team.status in ("active", "forming") else "",
        )
    return joined("\n", *scope.logged) if row.role else sentences(*scope.logged)


@staff_action
async def restore(scope: Scope, typed: str) -> Text:
    row = await lookup.player(scope, typed)
    if row.status == "pending":
        scope.require_live()
        return await approvals.let_one_in(scope, row.id, past_cap=True)
    if row.status == "active" and row.role == "member" and not row.team_id:
        raise Refusal("{who} is signed up, without a team. /player add puts them in one.", who=who(row.id))
    if row.status == "active":
        raise Refusal("{who} is playing already.", who=who(row.id))
    if row.role == "member":
        scope.require_live()
        row.status = "active"
        await ENTRANTS.save(scope.tx, row)
        text = scope.log(say("Staff restored {who}.", who=who(row.id)))
        return sentences(text, say("They have no team: /player add puts them in one."))
    if row.status == "forming" and row.short:
        raise Refusal(incomplete.warning(scope, row))
    if row.replaced_by:
        scope.require_live()
        group = await scope.group_of(row.id)
        if group and not field.has_open_places(scope, group):
            return await hand_over(scope, await holder_of(scope, row), row)
    substitute, row.replaced_by = row.replaced_by, None
    await (
        rosters.bring_back(scope, row, past_cap=True)
        if row.role
        else field.enter(scope, [row], past_cap=True)
    )
    scope.log(say("Staff restored {who}.", who=who(row.id)))
    await align(scope)
    note: Text = ""
    if await _is_over_for(scope, row):
        group = await scope.group_of(row.id)
        note = say("They have no match in this stage.")
        if group and await matches.of_entrant(scope.tx, group.id, row.id):
            note = say("They have no match left: a forfeit stands until you change it with /result set.")
    elif substitute:
        note = say(
            "{who} plays on too, and keeps any match that is open. /player replace hands that back.",
            who=who(substitute),
        )
    return sentences(*scope.logged, note)


async def _is_over_for(scope: Scope, row: EntrantRow) -> bool:
    """Only a bracket puts anybody out, so other groups' matches are not loaded to ask."""
    if not scope.event.stage or not pacing.eliminates(scope):
        return False
    group = await scope.group_of(row.id)
    return group is None or scope.rules(group).is_over_for(await scope.load_one(group), row.id)


@staff_action
async def check_in(scope: Scope, typed: str) -> Text:
    row = await lookup.player(scope, typed)
    return await mark_present(scope, await teams.played_for_by(scope.tx, row) or row)


@staff_action
async def replace(scope: Scope, typed: str, name: str | None, user_id: int | None) -> Text:
    scope.require_live()
    tx, old = scope.tx, await lookup.player(scope, typed)
    if old.replaced_by or old.status in ("waiting", "forming", "pending"):
        raise Refusal("{who} has no place to hand over.", who=who(old.id))
    if old.role == "member":
        return await placing.replace_member(scope, old, await _person(scope, name, user_id, None))
    if not scope.has_rounds:
        raise Refusal("A place on a ladder is one's own, so it cannot be handed over. Anybody can join.")
    new = await entrants.of_user(tx, scope.event.id, user_id) if user_id else None
    if old.role:
        new = await _other_team(scope, None if user_id else name)
    elif not user_id and name and (listed_as := await field.namesake(scope, clean(name))):
        (new,) = await entrants.among(tx, scope.event.id, [listed_as])
    if new and new.status == "disqualified":
        raise Refusal("{who} is disqualified, so cannot be a substitute.", who=who(new.id))
    if new and not await can_substitute(scope, old, new):
        raise Refusal("{who} already has a place in this stage, so cannot be a substitute.", who=who(new.id))
    return await hand_over(scope, old, new or await _newcomer(scope, name, user_id, None))


async def _other_team(scope: Scope, name: str | None) -> EntrantRow:
    if (team := await membership.team_called(scope, name or "")) is None:
        raise Refusal("Only a team can replace a team. Found it with /player add, and give it here as name.")
    if team.short:
        raise Refusal("{team} is incomplete, so cannot be a substitute.", team=who(team.id))
    return team
