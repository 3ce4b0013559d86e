"""Who plays for each team in a match that is open. Once it has been played, that is kept."""

from collections import defaultdict
from collections.abc import Sequence

from engine.teams.line_ups import Squad, StandIn
from league.scope import Scope
from storage import boards, entrants, teams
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
        sides = [
            (team, *squad.line_up(size.least))
            for team, squad in zip(match.seats, found[match.id], strict=True)
        ]
        if match.line_up and not scope.has_rounds:
            sides = await _with_leavers(scope, match.line_up, sides)
        match.line_up = tuple(sides)
    for match in rows:
        if (
            match.kind != "game"
            or match.walkover
            or not (match.state == "open" or match.reports or match.result)
        ):
            match.line_up = None
    await MATCHES.save(scope.tx, *rows)


async def _with_leavers(
    scope: Scope, earlier: Sequence[tuple[int, ...]], sides: list[tuple[int, ...]]
) -> list[tuple[int, ...]]:
    """A ladder's match is played soon, so whoever goes without a substitute may be escaping a loss."""
    gone = {each for side in earlier for each in side}.difference(*sides)
    known = {row.id for row in await entrants.among(scope.tx, scope.event.id, gone)}
    left = {team: [each for each in people if each in known] for team, *people in earlier}
    return [(*side, *left.get(side[0], ()))[: scope.line_up_size + 1] for side in sides]


def _is_due(match: MatchRow) -> bool:
    if match.kind != "game" or match.walkover:
        return False
    if match.reports or match.result:
        return {side[0] for side in match.line_up or ()} != set(match.seats)
    return match.state == "open"
