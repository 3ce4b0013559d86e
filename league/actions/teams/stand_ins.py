"""Somebody who plays for a team in one round."""

from dataclasses import replace

from engine.errors import Refusal
from engine.limits import MAX_ROUNDS
from engine.messages import Text, listed, say, sentences, who
from engine.teams.line_ups import Squad, StandIn
from league.access import membership
from league.actions.base import action
from league.actions.teams import rosters
from league.actions.teams.invitations import invitee, send
from league.director import pacing
from league.director.teams.boards import is_free_for
from league.director.timetable import coming_rounds
from league.outbox.claims import while_same
from league.scope import Scope
from league.views import lookup
from league.views.teams import in_words
from storage import boards, matches, teams
from storage.entrants import ENTRANTS, EntrantRow
from storage.match_rows import MatchRow
from storage.teams import INVITATIONS, InvitationRow


@action
async def nominate(
    scope: Scope, team_id: int, user_id: int, called: str, instead_of: str | None, number: int | None
) -> Text:
    """It holds at once if staff says so, or if they are the team's own substitute. Anybody else is asked."""
    if not scope.has_rounds:
        raise Refusal(
            "A ladder has no rounds to stand in for. Invite them to the team, and change its line-up."
        )
    team = await rosters.team_to_change(scope, team_id)
    if not (scope.settings.stand_ins or scope.is_staff):
        raise Refusal("In {event} only staff can bring in a stand-in.", event=scope.event.name)
    regular = await lookup.player(scope, instead_of) if instead_of else None
    if regular and regular.team_id != team.id:
        raise Refusal("{who} is not in {team}.", who=who(regular.id), team=who(team.id))
    person = await invitee(scope, user_id, called)
    row = InvitationRow(event_id=scope.event.id, team_id=team.id, person_id=person.id, kind="stand-in")
    row = replace(row, regular_id=regular.id if regular else None)
    rounds = await _rounds_open_to(scope, team, row.regular_id)
    wanted = next((each for each in rounds if number in (None, each[1])), None)
    if wanted is None:
        options = say("It could be round {n}.", n=listed((n for _, n in rounds[:8]), "or")) if rounds else ""
        raise Refusal(sentences(say("That place has been played, or has no such round to come."), options))
    row = replace(row, stage=wanted[0], round=wanted[1])
    if scope.is_staff or person.team_id == team.id:
        return await accept(scope, team, person, row)
    await _check(scope, team, person, row)
    if any(_is_same(each, row) for each in await teams.invitations_of(scope.tx, person.id)):
        raise Refusal("{who} has been asked for round {n} already.", who=who(person.id), n=row.round)
    await send(scope, row, [person.id])
    return sentences(in_words(row), say("You will be notified of the answer."))


def _is_same(one: InvitationRow, other: InvitationRow) -> bool:
    return (one.team_id, one.stage, one.round) == (other.team_id, other.stage, other.round)


async def accept(scope: Scope, team: EntrantRow, person: EntrantRow, row: InvitationRow) -> Text:
    if (row.stage, row.round) not in await _rounds_open_to(scope, team, row.regular_id):
        raise Refusal(
            "It is too late to stand in for round {n}: that place has been played or filled.", n=row.round
        )
    await _check(scope, team, person, row)
    person.status, row.accepted = "active", True
    await ENTRANTS.save(scope.tx, person)
    await (INVITATIONS.save if row.id else INVITATIONS.add)(scope.tx, row)
    rivals = (each for each in await teams.invitations_of(scope.tx, team.id) if _is_same(each, row))
    await INVITATIONS.remove(
        scope.tx,
        *(
            each
            for each in rivals
            if not each.accepted
            and (each.person_id == person.id or (row.regular_id and each.regular_id == row.regular_id))
        ),
    )
    me, captain = await scope.person(), await teams.to_tell(scope.tx, team.id)
    told = dict.fromkeys(filter(None, (person.id, *captain, row.regular_id)))
    text = scope.log(in_words(row))
    claim = while_same(INVITATIONS, row, "accepted")
    scope.post("notice", text, (each for each in told if not (me and me.id == each)), claim=claim)
    return text


async def _check(scope: Scope, team: EntrantRow, person: EntrantRow, row: InvitationRow) -> None:
    tx, size, name = scope.tx, membership.require_teams(scope), who(person.id)
    rosters.require_welcome(person)
    every = await teams.stand_ins(tx, row.event_id, row.stage, row.round)
    fielded = await boards.fielded(tx, row.event_id, row.stage, row.round)
    other = next((key for key, own in every.items() for each in own if each.person_id == person.id), None)
    if other == team.id:
        raise Refusal(
            "{who} stands in for {team} in round {n} already.", who=name, team=who(team.id), n=row.round
        )
    if person.team_id not in (None, team.id):
        raise Refusal(
            "{who} is in {team}, so cannot stand in for another.", who=name, team=who(person.team_id or 0)
        )
    for elsewhere in {other, fielded.get(person.id)} - {None, team.id}:
        raise Refusal(
            "{who} plays for {team} in round {n}, and nobody plays for two teams in one round.",
            who=name,
            team=who(elsewhere or 0),
            n=row.round,
        )
    roster, own = await teams.roster(tx, team.id), every[team.id]
    if row.regular_id and all(each.id != row.regular_id for each in roster):
        raise Refusal("{who} is no longer in {team}.", who=who(row.regular_id), team=who(team.id))
    if taken := [
        each for each in own if row.regular_id and row.regular_id in (each.regular_id, each.person_id)
    ]:
        raise Refusal(sentences(in_words(taken[0]), say("Take that back first, in /team.")))
    away = {each.id for each in roster if (row.stage, row.round) in each.away}
    squad = Squad(
        [each.id for each in roster], [StandIn(each.person_id, each.regular_id) for each in own], away
    )
    places = scope.line_up_size
    seated = fielded.get(person.id) == team.id if fielded and scope.stage.format.boards else None
    if person.id in squad.line_up(places) if seated is None else seated:
        raise Refusal("{who} plays for {team} in round {n} anyway.", who=name, team=who(team.id), n=row.round)
    with_them = squad._replace(stand_ins=[*squad.stand_ins, StandIn(person.id, row.regular_id)])
    has_board = seated is not None and fielded.get(row.regular_id or 0) == team.id
    if row.regular_id and not has_board and person.id not in with_them.line_up(places):
        raise Refusal(
            "{who} is a substitute in round {n}, so has no place to give. Name one who is to play.",
            who=who(row.regular_id),
            n=row.round,
        )
    if not row.regular_id and len(squad.in_order) >= max(places, size.least):
        raise Refusal(
            "{team} has no free place. Say whose they take, with the option instead_of.", team=who(team.id)
        )


async def _rounds_open_to(scope: Scope, team: EntrantRow, regular: int | None) -> list[tuple[int, int]]:
    """The stage and number of each round in which a place of the team is still to be played, the next first."""
    if team.status != "active":
        raise Refusal("{team} is not playing, so it has no use for a stand-in.", team=who(team.id))
    group, stage = await scope.group_of(team.id), scope.event.stage
    own = await matches.of_entrant(scope.tx, group.id, team.id) if group else []
    under_way = [match for match in own if match.state == "open"]
    found = [
        (stage, match.round) for match in under_way[::-1] if await _is_unplayed(scope, match, team, regular)
    ]
    if not (stage and pacing.eliminates(scope)):
        return found + [(each.stage, each.number) for each in await coming_rounds(scope, MAX_ROUNDS)]
    if group and not under_way:
        rules, loaded = scope.rules(group), await scope.load_one(group)
        found += (
            [] if rules.is_over_for(loaded, team.id) else [(stage, rules.next_round_for(loaded, team.id))]
        )
    return found


async def _is_unplayed(scope: Scope, match: MatchRow, team: EntrantRow, regular: int | None) -> bool:
    if not scope.has_boards(match):
        return not match.reports
    members = {each.id for each in await teams.roster(scope.tx, team.id)}
    members |= {
        e.person_id
        for e in (await teams.stand_ins(scope.tx, match.event_id, scope.event.stage, match.round))[team.id]
    }
    for board in await boards.of_match(scope.tx, match.id):
        seat = board.seats[board.teams.index(team.id)]
        if (seat == regular if regular else seat not in members) and is_free_for(board, team.id):
            return True
    return False
