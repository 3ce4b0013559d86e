"""Getting into a team and out of it: founding, asking, inviting, answering and leaving."""

from engine.errors import Refusal
from engine.messages import Text, say, sentences, who
from engine.text import clean
from league.access import admission, membership
from league.actions.base import NeedsConfirmation, action
from league.actions.teams import rosters, stand_ins
from league.actions.teams.invitations import invitee, send
from league.director.align import align
from league.director.entries import field, inactivity
from league.outbox.claims import while_same
from league.scope import Scope
from league.views import situation
from storage import entrants, teams
from storage.entrants import ENTRANTS, EntrantRow
from storage.events import EVENTS
from storage.teams import INVITATIONS, InvitationRow


async def join(scope: Scope, person: EntrantRow, typed: str | None, *, founding: bool = False) -> Text:
    """Sign up alone, or for the team of this name. With `founding`, it has to be a new one."""
    if person.team_id:
        return await _join_again(scope, person, typed)
    was, person.status = person.status, "active"
    await ENTRANTS.save(scope.tx, person)
    if was != "active":
        scope.log(say("{who} joined.", who=who(person.id)))
    if typed is None and any(
        each.kind != "asked" for each in await teams.invitations_of(scope.tx, person.id)
    ):
        return sentences(say("You are signed up."), (await situation.of(scope, person)).text)
    if typed is None and await scope.sign_up_is_open():
        return say(
            "You are signed up, without a team. Found one, ask to join one, or wait for staff to place you."
        )
    if typed is None:
        return say("Play has begun, so no team can be added. You are signed up to join one, or to stand in.")
    team = None if founding else await membership.team_called(scope, typed)
    if team and not await rosters.is_vacated(scope, team):
        return await _ask(scope, person, team)
    if not await scope.sign_up_is_open():
        raise Refusal(
            "Play has begun, so “{name}” cannot be founded. /team lists those that play.",
            name=clean(typed)[:40],
        )
    meant = None if founding else await rosters.named_alike(scope, typed)
    hint = say("If you meant {team}, use /leave and then /join again.", team=who(meant)) if meant else ""
    (team,) = await rosters.create_teams(scope, typed)
    await rosters.put_in(scope, team, person)
    scope.log(say("{who} founded {team}.", who=who(person.id), team=who(team.id)))
    return sentences(say("You have founded {team}, and are its captain.", team=who(team.id)), hint)


async def require_possible(scope: Scope, typed: str) -> None:
    """Before a form is filled in for a team that can be neither joined nor founded."""
    team = await membership.team_called(scope, typed)
    if team and not await rosters.is_vacated(scope, team):
        await rosters.require_open(scope, team)
        return
    await admission.require_open(scope)
    await rosters.free_name(scope, typed, team.id if team else 0)


async def _join_again(scope: Scope, person: EntrantRow, typed: str | None) -> Text:
    team = await membership.team_by_id(scope, person.team_id or 0)
    if team.status == "disqualified":
        raise Refusal(
            "{team} was disqualified, and you with it. Ask staff to bring you back.", team=who(team.id)
        )
    if typed is not None and team != await membership.team_called(scope, typed):
        raise Refusal(
            "You are in {team}, and nobody can be in two teams. Use /leave first.", team=who(team.id)
        )
    if await inactivity.keep_in(scope, team):
        return scope.log(say("{who} brought {team} back.", who=who(person.id), team=who(team.id)))
    if not (stands := await situation.of(scope, team)).can_return:
        known = say("You are already in {team}.", team=who(team.id))
        raise Refusal(sentences(known, "" if stands.goes_on else stands.text))
    await rosters.bring_back(scope, team, past_cap=False)
    scope.log(say("{who} brought {team} back.", who=who(person.id), team=who(team.id)))
    await align(scope)
    again = await situation.of(scope, await membership.team_by_id(scope, team.id))
    return sentences(say("{team} is back.", team=who(team.id)), again.text)


async def _ask(scope: Scope, person: EntrantRow, team: EntrantRow) -> Text:
    await rosters.require_open(scope, team)
    own = [each for each in await teams.invitations_of(scope.tx, person.id) if each.kind != "stand-in"]
    for each in (each for each in own if each.team_id == team.id):
        if each.kind == "asked":
            raise Refusal(
                "You have asked to join {team} already. Its captain has yet to answer.", team=who(team.id)
            )
        return await _admit(scope, team, person)
    earlier = [each for each in own if each.kind == "asked"]
    await INVITATIONS.remove(scope.tx, *earlier)
    row = InvitationRow(event_id=scope.event.id, team_id=team.id, person_id=person.id, kind="asked")
    if not (captain := await teams.to_tell(scope.tx, team.id)):
        raise Refusal(
            "Nobody in {team} has an account here to answer you. Ask staff to add you.", team=who(team.id)
        )
    await send(scope, row, captain)
    return sentences(
        say("You have asked to join {team}. You will be notified of the answer.", team=who(team.id)),
        *(say("That takes back your request to {team}.", team=who(each.team_id)) for each in earlier),
    )


async def _admit(scope: Scope, team: EntrantRow, person: EntrantRow) -> Text:
    """Both have agreed."""
    if not scope.is_staff:
        await rosters.require_open(scope, team)
    await rosters.put_in(scope, team, person)
    text = scope.log(say("{who} has joined {team}.", who=who(person.id), team=who(team.id)))
    me, both = await scope.person(), (person.id, *await teams.to_tell(scope.tx, team.id))
    told = [each for each in both if not (me and me.id == each)]
    scope.post("notice", text, told, claim=while_same(EVENTS, scope.event, "stage"))
    return text


@action
async def invite(scope: Scope, team_id: int, user_id: int, name: str) -> Text:
    team = await rosters.team_to_change(scope, team_id)
    await rosters.require_open(scope, team)
    person = await invitee(scope, user_id, name)
    rosters.require_free(person, team)
    for each in await teams.invitations_of(scope.tx, person.id):
        if each.team_id == team.id and each.kind == "asked":
            return await _admit(scope, team, person)
        if each.team_id == team.id and each.kind == "invited":
            raise Refusal("{who} has been invited already, and has yet to answer.", who=who(person.id))
    row = InvitationRow(event_id=scope.event.id, team_id=team.id, person_id=person.id, kind="invited")
    await send(scope, row, [person.id])
    return say("{who} is invited, and is in {team} once they accept.", who=who(person.id), team=who(team.id))


@action
async def answer(scope: Scope, invitation_id: int, *, yes: bool) -> Text:
    """A no is also how either side takes it back."""
    scope.require_live()
    row, me = await teams.invitation(scope.tx, scope.event.id, invitation_id), await scope.person()
    if row is None or (yes and row.accepted):
        raise Refusal("That has been answered or taken back. See /team.")
    own, team = bool(me and me.id == row.person_id), await membership.team_by_id(scope, row.team_id)
    if yes and row.kind != "asked" and not own:
        raise Refusal("Only {who} can accept that.", who=who(row.person_id))
    if not own or (yes and row.kind == "asked"):
        await rosters.team_to_change(scope, team.id)
    (person,) = await entrants.among(scope.tx, scope.event.id, [row.person_id])
    if yes and own:
        await admission.require_signed_up(scope, person)
    if yes and row.kind == "stand-in":
        return await stand_ins.accept(scope, team, person, row)
    if yes:
        return await _admit(scope, team, person)
    await INVITATIONS.remove(scope.tx, row)
    text = scope.log(_refused(row))
    captains = await teams.to_tell(scope.tx, team.id)
    if row.accepted or own != (row.kind == "asked"):
        scope.post("notice", text, captains if own else [person.id])
    return text


def _refused(row: InvitationRow) -> Text:
    person, team = who(row.person_id), who(row.team_id)
    if row.kind == "stand-in":
        return say("{who} is not standing in for {team} in round {n}.", who=person, team=team, n=row.round)
    return say("{who} is not joining {team}.", who=person, team=team)


async def leave(scope: Scope, person: EntrantRow, *, sure: bool | None) -> Text:
    """A member leaves their team and the event. The team plays on. With None, they are asked only if it is for good."""
    if person.status != "active":
        raise Refusal("You are not playing in {event}.", event=scope.event.name)
    team = await membership.team_by_id(scope, person.team_id) if person.team_id else None
    if team and team.status == "disqualified":
        raise Refusal("{team} was disqualified, so you are out already.", team=who(team.id))
    locked = bool(team and await membership.is_locked(scope, team))
    mates = len(await teams.roster(scope.tx, team.id)) - 1 if team else 0
    name = who(team.id) if team else scope.event.name
    after: Text = ""
    if team and not mates and team.status not in (*rosters.BARRED, "left"):
        after = say("It is out without you, since it has no other member.")
    elif team and person.captain and mates:
        after = say("The next in its line-up takes over as captain.")
    after = sentences(after, say("The roster is locked, so only staff can put you back.") if locked else "")
    if sure is False or (sure is None and locked):
        raise NeedsConfirmation(sentences(say("Leave {name}? Your results stay.", name=name), after))
    scope.log(say("{who} left.", who=who(person.id)))
    await field.exit_event(scope, person, "left")
    return sentences(say("You have left {name}. Your results stay.", name=name), after)
