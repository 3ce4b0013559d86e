"""What a member's notice of being away means for their team."""

from collections.abc import Collection

from engine.messages import Text, listed, plural, say, sentences, who
from league.claims import while_same
from league.scope import Scope
from league.views import absences, membership
from storage import teams
from storage.entrants import ENTRANTS, EntrantRow


async def follow(
    scope: Scope, person: EntrantRow, was_away: Collection[tuple[int, int]], notice: Text
) -> Text:
    """A team is away when the last of its members is, and back with the first. Returns what to tell them."""
    if not person.team_id:
        return ""
    team, roster = (
        await membership.team_by_id(scope, person.team_id),
        await teams.roster(scope.tx, person.team_id),
    )
    short, empty = list[int](), list[int]()
    for when in sorted({*was_away} ^ {*person.away}):
        stand_ins = (await teams.stand_ins(scope.tx, scope.event.id, *when))[team.id]
        others = {each.id for each in roster if when not in each.away} | {
            each.person_id for each in stand_ins
        }
        others -= {person.id, *(each.regular_id for each in stand_ins)}
        if when not in person.away:
            team.away = tuple(each for each in team.away if others or each != when)
        elif not others:
            team.away, empty = tuple(sorted({*team.away, when})), [*empty, when[1]]
        elif len(others) < scope.places and when not in team.away:
            short.append(when[1])
    await ENTRANTS.save(scope.tx, team)
    all_away = plural(
        "Nobody is left for round {which}, so {team} is marked as away.",
        "Nobody is left for rounds {which}, so {team} is marked as away.",
        len(empty),
        which=listed(empty),
        team=who(team.id),
    )
    lacking = plural(
        "{team} is short for round {which}, and still plays.",
        "{team} is short for rounds {which}, and still plays.",
        len(short),
        which=listed(short),
        team=who(team.id),
    )
    advice = (
        say("In /team, its captain can name a stand-in, or mark the whole team as away.")
        if scope.settings.stand_ins
        else say("In /team, its captain can mark the whole team as away.")
    )
    then = sentences(scope.log(all_away) if empty else "", sentences(lacking, advice) if short else "")
    if notice and (told := [each for each in await teams.to_tell(scope.tx, team.id) if each != person.id]):
        scope.post(
            "notice", sentences(notice, then), told, claim=while_same(ENTRANTS, person, "away", "team_id")
        )
    return then or absences.OF_A_MEMBER
