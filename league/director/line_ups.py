"""Who plays for each team in a match that is open. Once it has been played, that is kept."""

from collections import defaultdict

from engine.teams.line_ups import Squad, StandIn
from league.scope import Scope
from storage import boards, teams
from storage.entrants import EntrantRow
from storage.match_rows import MATCHES, MatchRow
from storage.teams import InvitationRow


async def fielded_in(scope: Scope, number: int) -> dict[int, int]:
    """The team for which each person plays in a round. A ladder has none, and lets anybody change teams."""
    return (
        await boards.fielded(scope.tx, scope.event.id, scope.event.stage, number) if scope.has_rounds else {}
    )


async def squads(scope: Scope, rows: list[MatchRow]) -> dict[int, list[Squad]]:
    """For each of these matches of the present stage, that of each seat."""
    tx, event, found = scope.tx, scope.event, {}
    rosters, by_round = await teams.rosters(tx, {seat for m in rows for seat in m.seats}), defaultdict(list)
    for match in rows:
        by_round[match.round].append(match)
    for number, own in by_round.items():
        stand_ins = await teams.stand_ins(tx, event.id, event.stage, number)
        fielded = await fielded_in(scope, number)

        for match in own:
            found[match.id] = [
                Squad(
                    [person.id for person in rosters[team]],
                    [StandIn(each.person_id, each.regular_id) for each in stand_ins[team]],
                    {person.id for person in rosters[team] if (event.stage, number) in person.away},
                    {
                        each
                        for each in _people(rosters[team], stand_ins[team])
                        if fielded.get(each, team) != team
                    },
                )
                for team in match.seats
            ]
    return found


def _people(roster: list[EntrantRow], stand_ins: list[InvitationRow]) -> list[int]:
    return [*(person.id for person in roster), *(each.person_id for each in stand_ins)]


async def follow(scope: Scope, rows: list[MatchRow]) -> None:
    """For matches without boards."""
    size, due = scope.settings.teams, [match for match in rows if _is_due(match)]
    assert size is not None
    found = await squads(scope, due)
    for match in due:
        sides = zip(match.seats, found[match.id], strict=True)
        match.line_up = tuple((team, *squad.line_up(size.least)) for team, squad in sides)
    for match in rows:
        if (
            match.kind != "game"
            or match.walkover
            or not (match.state == "open" or match.reports or match.result)
        ):
            match.line_up = None
    await MATCHES.save(scope.tx, *rows)


def _is_due(match: MatchRow) -> bool:
    if match.kind != "game" or match.walkover:
        return False
    if match.reports or match.result:
        return {side[0] for side in match.line_up or ()} != set(match.seats)
    return match.state == "open"
