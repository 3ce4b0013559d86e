"""A team, the list of all teams, and the teams that staff could form."""

from dataclasses import dataclass
from itertools import count

from engine.errors import Refusal
from engine.messages import Text, render, say, who
from engine.model import Entrant, Status
from engine.teams.forming import form_teams, strength
from engine.teams.size import TeamSize
from engine.text import digest, folded
from league.access import admission, membership
from league.director.entries import field, seeding
from league.director.teams import incomplete
from league.ratings import figures
from league.scope import Scope
from league.views import event, lookup
from league.views.event import EventView, for_staff
from league.wording import called, summary, title_of
from storage import boards, events, matches, teams
from storage.entrants import EntrantRow
from storage.match_rows import MatchRow
from storage.teams import InvitationRow

_MATCHES_SHOWN = 12


@dataclass(frozen=True)
class Person:
    id: int
    rating: int | None
    captain: bool
    away: list[int]
    """The rounds to come that they will miss."""


@dataclass(frozen=True)
class Invitation:
    id: int
    text: Text
    accepted: bool
    to_answer: bool
    """By the reader. Otherwise they can only take it back."""


@dataclass(frozen=True)
class Played:
    name: Text
    said: Text
    line_up: list[int]


@dataclass(frozen=True)
class TeamView:
    event: EventView
    id: int
    status: Status
    warning: Text
    size: TeamSize
    places: int
    """How many play in a match."""
    roster: list[Person]
    away: list[int]
    invitations: list[Invitation]
    played: list[Played]
    """The latest first."""
    own: bool
    may_run: bool
    may_remove: bool
    has_room: bool
    may_bring_stand_in: bool
    may_ask: bool
    locked: bool


@dataclass(frozen=True)
class Listed:
    id: int
    members: int
    status: Status
    has_room: bool


@dataclass(frozen=True)
class TeamsView:
    event: EventView
    size: TeamSize
    teams: list[Listed]
    without_team: list[int]
    invitations: list[Invitation]
    own: int | None
    may_join: bool
    may_found: bool
    may_form: bool


@dataclass(frozen=True)
class Forming:
    event: EventView
    teams: list[tuple[str, int | None, list[int]]]
    """Each one's name, rating and line-up."""
    left_over: list[int]
    asking: list[int]
    """They wait for a captain's answer, and so are not placed."""
    places: int
    """The rest of a line-up are substitutes."""

    @property
    def mark(self) -> str:
        return digest(self.teams)


def in_words(row: InvitationRow) -> Text:
    person, team = who(row.person_id), who(row.team_id)
    if row.kind == "asked":
        return say("{who} asks to join {team}.", who=person, team=team)
    if row.kind == "invited":
        return say("{team} invites {who} to join.", who=person, team=team)
    place = say("in place of {who}", who=who(row.regular_id)) if row.regular_id else say("in a free place")
    if row.accepted:
        return say(
            "{who} stands in for {team} in round {n}, {place}.",
            who=person,
            team=team,
            n=row.round,
            place=place,
        )
    return say(
        "{team} asks {who} to stand in for round {n}, {place}.",
        who=person,
        team=team,
        n=row.round,
        place=place,
    )


async def _is_to_come(scope: Scope, row: InvitationRow) -> bool:
    if not row.accepted or row.stage > scope.event.stage:
        return True
    group = await scope.group_of(row.team_id)
    if group is None or group.stage != row.stage or scope.event.status != "live":
        return False
    own = await matches.of_entrant(scope.tx, group.id, row.team_id)
    return not any(match.round >= row.round and match.state == "done" for match in own)


async def _invitations(scope: Scope, entrant_id: int, *, as_team: bool) -> list[Invitation]:
    return [
        Invitation(row.id, in_words(row), row.accepted, not row.accepted and as_team == (row.kind == "asked"))
        for row in await teams.invitations_of(scope.tx, entrant_id)
        if await _is_to_come(scope, row)
    ]


async def invitation(scope: Scope, invitation_id: int) -> Invitation:
    row, person = await teams.invitation(scope.tx, scope.event.id, invitation_id), await scope.person()
    if row is None:
        raise Refusal("That has been answered or taken back. See /team.")
    if as_team := not person or person.id != row.person_id:
        await membership.to_run(scope, row.team_id)
    return Invitation(
        row.id, in_words(row), row.accepted, not row.accepted and as_team == (row.kind == "asked")
    )


async def id_of(scope: Scope, typed: str) -> int:
    """A team by its name, or by that of a member."""
    membership.require_teams(scope)
    row = await lookup.player(scope, typed)
    if row.role != "team" and not row.team_id:
        raise Refusal("{who} has no team.", who=who(row.id))
    return row.team_id or row.id


async def name_of(scope: Scope, team_id: int) -> str:
    """For somebody who wants to join it."""
    team = await membership.team_by_id(scope, team_id)
    if not await teams.roster(scope.tx, team.id):
        raise Refusal("{team} has no member left. See /team.", team=who(team.id))
    return team.name


async def may_found(scope: Scope) -> None:
    """Raises `Refusal` before a form is filled in for nothing."""
    membership.require_teams(scope)
    scope.require_live()
    await admission.require_open(scope)
    await admission.require_signed_up(scope, await scope.person())


async def mine_or_all(scope: Scope, team_id: int = 0) -> TeamView | TeamsView:
    person = await scope.person()
    wanted = team_id or (person and person.team_id)
    return await one(scope, wanted) if wanted else await every(scope)


async def _has_room(scope: Scope, team: EntrantRow, members: int) -> bool:
    playing = team.signed_up or (team.status == "forming" and await scope.sign_up_is_open())
    return playing and members < scope.team_size and not await membership.is_locked(scope, team)


async def one(scope: Scope, team_id: int) -> TeamView:
    team, size = await membership.team_by_id(scope, team_id), membership.require_teams(scope)
    roster = await teams.roster(scope.tx, team.id)
    person = await scope.person()
    progress = await scope.progress()
    live, locked = scope.event.status == "live", await membership.is_locked(scope, team)
    may_run = live and (scope.is_staff or await membership.leads(scope, team.id))

    def to_come(row: EntrantRow) -> list[int]:
        return [
            number
            for stage, number in row.away
            if live and (stage, number) > (progress.stage, progress.round)
        ]

    warns = (
        live
        and team.short
        and (team.status == "active" or (team.status == "forming" and await scope.sign_up_is_open()))
    )
    return TeamView(
        event=event.of(scope),
        id=team.id,
        status=team.status,
        warning=incomplete.warning(scope, team) if warns else "",
        size=size,
        places=scope.line_up_size,
        roster=[Person(row.id, row.rating, row.captain, to_come(row)) for row in roster],
        away=to_come(team),
        invitations=await _invitations(scope, team.id, as_team=True),
        played=await _played(scope, team.id),
        own=bool(person and person.team_id == team.id),
        may_run=may_run,
        may_remove=may_run and (scope.is_staff or not (locked or team.status == "disqualified")),
        has_room=await _has_room(scope, team, len(roster)),
        may_bring_stand_in=may_run
        and scope.has_rounds
        and team.status == "active"
        and (scope.is_staff or scope.settings.stand_ins),
        may_ask=live and not (person and person.team_id) and await _has_room(scope, team, len(roster)),
        locked=locked,
    )


def _came(match: MatchRow, seat: int) -> bool:
    return bool(match.result and match.result.places[match.seats.index(seat)])


async def _played(scope: Scope, team_id: int) -> list[Played]:
    found = []
    for group in (await events.groups_of(scope.tx, team_id))[-2:]:
        rows = [m for m in await matches.of_entrant(scope.tx, group.id, team_id) if m.result][
            -_MATCHES_SHOWN:
        ]
        own = await boards.of_matches(scope.tx, (match.id for match in rows))
        stage = (await scope.progress(group.stage)).name if scope.plan.seasons else ""
        for match in rows:
            sides = [side for side in match.line_up or () if side[0] == team_id and _came(match, team_id)]
            seats = ((board, board.seats[board.teams.index(team_id)]) for board in own[match.id])
            people = [
                *(person for side in sides for person in side[1:]),
                *(p for b, p in seats if _came(b, p)),
            ]
            name = title_of(stage, called(scope.rules(group), match))
            found.append(
                Played(name, summary(match.match), [p for p in dict.fromkeys(people) if p != team_id])
            )
    return found[::-1][:_MATCHES_SHOWN]


async def to_run(scope: Scope, team_id: int) -> TeamView:
    scope.require_live()
    return await one(scope, (await membership.to_run(scope, team_id)).id)


async def every(scope: Scope) -> TeamsView:
    tx, size, person = scope.tx, membership.require_teams(scope), await scope.person()
    sizes, alone = await teams.sizes(tx, scope.event.id), await teams.without_team(tx, scope.event.id)
    rows = [row for row in await teams.with_role(tx, scope.event.id, "team") if row.id in sizes]
    free = scope.event.status == "live" and not (person and person.team_id)
    return TeamsView(
        event=event.of(scope),
        size=size,
        teams=[
            Listed(row.id, sizes[row.id], row.status, await _has_room(scope, row, sizes[row.id]))
            for row in rows
        ],
        without_team=[each.id for each in alone],
        invitations=await _invitations(scope, person.id, as_team=False) if person else [],
        own=person.team_id if person else None,
        may_join=free,
        may_found=free and await scope.sign_up_is_open(),
        may_form=scope.is_staff and scope.takes_entries and bool(alone),
    )


async def forming(scope: Scope) -> Forming:
    whole, size, playing = await for_staff(scope), membership.require_teams(scope), scope.stage.format.boards
    await may_found(scope)
    asking = {row.person_id for row in await teams.invitations(scope.tx, whole.id) if row.kind == "asked"}
    people = {row.id: row for row in await teams.without_team(scope.tx, whole.id) if row.id not in asking}
    ratings = {row.id: row.rating for row in people.values()}
    if seeding.would_use_list(scope, ratings.values()):
        ratings = {each: skill.figure for each, skill in (await figures.of_people(scope, people)).items()}
    made = form_teams(
        [Entrant(row.id, ratings.get(row.id), row.lot) for row in people.values()], size, playing
    )
    if not made:
        raise Refusal(
            "It takes {n} people to form a team, and {have} are free. /player add can put them in existing teams.",
            n=max(size.least, playing),
            have=len(people),
        )
    places = max(size.least, playing)
    taken, placed = await field.names_taken(scope), {person for team in made for person in team}
    numbered = (render(say("Team {n}", n=n), scope.language) for n in count(1))
    names = (name for name in numbered if folded(name) not in taken)
    return Forming(
        whole,
        [
            (next(names), strength([ratings.get(each) for each in team[:places]], places), team)
            for team in made
        ],
        [person for person in people if person not in placed],
        sorted(asking),
        places,
    )
