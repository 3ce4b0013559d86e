"""A user's place in a team, and what that lets them do."""

from engine.errors import Refusal
from engine.messages import Text, say, sentences, who
from engine.teams.size import TeamSize
from engine.text import clean, folded
from league.director.teams.line_ups import fielded_in
from league.scope import Scope
from league.wording import called
from storage import boards, entrants, events, teams
from storage.entrants import EntrantRow
from storage.match_rows import MatchRow


class CaptainsCall(Refusal):
    """It is worth looking whether the captain is still in the server."""

    event_id = user_id = 0


def require_teams(scope: Scope) -> TeamSize:
    if size := scope.settings.teams:
        return size
    advice = (
        say("Give it teams with the setting team_size.") if scope.is_staff and not scope.event.stage else ""
    )
    raise Refusal(
        sentences(say("{event} has no teams: everybody plays alone.", event=scope.event.name), advice)
    )


async def team_by_id(scope: Scope, team_id: int) -> EntrantRow:
    require_teams(scope)
    for row in await entrants.among(scope.tx, scope.event.id, [team_id]):
        if row.role == "team":
            return row
    raise Refusal("That team no longer exists. Use /team again.")


async def team_called(scope: Scope, typed: str) -> EntrantRow | None:
    """By its whole name, since any other founds a team."""
    name = folded(clean(typed))
    return next(
        (t for t in await teams.with_role(scope.tx, scope.event.id, "team") if folded(t.name) == name), None
    )


async def leads(scope: Scope, team_id: int) -> bool:
    person = await scope.person()
    return bool(
        person and person.team_id == team_id and [person.id] == await teams.to_tell(scope.tx, team_id)
    )


async def for_the_captain(scope: Scope, team_id: int, text: Text) -> Refusal:
    """For a member of that team, it names the captain's account."""
    person, captain = await scope.person(), await teams.leader(scope.tx, team_id)
    if not (person and captain and person.team_id == team_id):
        return Refusal(text)
    refusal = CaptainsCall(text)
    refusal.event_id, refusal.user_id = (
        scope.event.id,
        (await entrants.members(scope.tx, captain.id))[0].user_id,
    )
    return refusal


async def to_run(scope: Scope, team_id: int = 0) -> EntrantRow:
    """A team that the user is the captain of, or for staff any. Without an id, their own."""
    require_teams(scope)
    person = await scope.person()
    if not (team_id := team_id or (person and person.team_id) or 0):
        raise Refusal(
            say("Choose the team too, with the option team.")
            if scope.is_staff
            else say("You have no team. Found one with /join and its option team.")
        )
    team = await team_by_id(scope, team_id)
    if not scope.is_staff and not await leads(scope, team.id):
        text = say("Only the captain of {team} can do that, or staff.", team=who(team.id))
        raise await for_the_captain(scope, team.id, text)
    return team


async def is_locked(scope: Scope, team: EntrantRow) -> bool:
    return scope.settings.lock_rosters and bool(await events.groups_of(scope.tx, team.id))


async def own_board(scope: Scope, match: MatchRow) -> MatchRow | None:
    """In a team match. A play-off comes before a board that is over."""
    person = await scope.person()
    own = [
        board for board in await boards.of_match(scope.tx, match.id) if person and person.id in board.seats
    ]
    return own[-1] if own else None


async def why_not_speak(scope: Scope, match: MatchRow, team: EntrantRow) -> Text:
    """Why the user cannot report or answer for their team in a match without boards. Nothing if they can."""
    tx, person, stage = scope.tx, await scope.person(), scope.event.stage
    assert person is not None
    if person.team_id != team.id:
        stand_ins = (await teams.stand_ins(tx, match.event_id, stage, match.round))[team.id]
        if all(each.person_id != person.id for each in stand_ins):
            return say("You stand in for {team} in another round only.", team=who(team.id))
    if (other := (await fielded_in(scope, match.round)).get(person.id, team.id)) != team.id:
        return say(
            "You have played for {team} in this round, so a team-mate answers for this match.",
            team=who(other),
        )
    captain = await teams.leader(tx, team.id) if scope.settings.captain_reports else None
    if captain and captain.id != person.id and (stage, match.round) not in captain.away:
        return say("Your captain, {who}, reports and answers for the team.", who=who(captain.id))
    return ""


async def as_played_by_user(scope: Scope, match: MatchRow) -> tuple[MatchRow, EntrantRow | None]:
    """The match or the board that they mean by this one, and who has their seat in it. Raises `Refusal`."""
    me = await scope.me()
    if scope.has_boards(match) and (board := await own_board(scope, match)):
        match = board
    elif scope.has_boards(match) and me and me.id in match.seats and not match.result:
        name = called(await scope.rules_of(match), match, first=False)
        if match.state == "fixture":
            raise Refusal(
                "The boards of {match} are set when it opens, so it cannot be played early.", match=name
            )
        raise Refusal(
            "You have no board in {match}, and each is reported by the two who play it.", match=name
        )
    if not match.board:
        plays = me and me.id in match.seats and not match.result
        if me and plays and (reason := await why_not_speak(scope, match, me)):
            raise await for_the_captain(scope, me.id, reason)
        return match, me
    person = await scope.person()
    if person and person.id in match.seats and not match.result:
        team = await team_by_id(scope, match.teams[match.seats.index(person.id)])
        if team.status == "disqualified":
            raise Refusal("{team} was disqualified, so staff settles this board.", team=who(team.id))
    return match, person
