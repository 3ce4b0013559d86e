"""Marking the rounds that somebody will miss, and what a member's notice means for their team."""

from collections.abc import Collection

from engine.errors import Refusal
from engine.messages import Text, listed, plural, say, sentences, who
from league.access import membership
from league.actions.base import action
from league.actions.teams import rosters
from league.outbox.claims import while_same
from league.scope import Scope
from league.views import absences
from storage import matches, teams
from storage.entrants import ENTRANTS, EntrantRow


async def _follow_in_team(
    scope: Scope, person: EntrantRow, was_away: Collection[tuple[int, int]], notice: Text
) -> Text:
    """A team is away when the last of its members is, and back with the first. Returns what to tell them."""
    if not person.team_id:
        return ""
    team = await membership.team_by_id(scope, person.team_id)
    roster = await teams.roster(scope.tx, person.team_id)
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
        elif len(others) < scope.line_up_size and when not in team.away:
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


@action
async def set_away(scope: Scope, rounds: list[int], stage: int = 0, team_id: int = 0) -> Text:
    """Replace the list of coming rounds that the player, or that team, will miss. `stage` is the one that was shown."""
    me = await rosters.team_to_change(scope, team_id) if team_id else await absences.absentee(scope, 0)
    coming = {each.number: each for each in await absences.open_to(scope, me)}
    if any(number not in coming for number in rounds) or any(
        stage not in (0, c.stage) for c in coming.values()
    ):
        raise Refusal("That round has opened already, or does not exist. Use /away again.")
    away = tuple((coming[number].stage, number) for number in sorted(set(rounds)))
    offered = {(each.stage, each.number) for each in coming.values()}
    was_away, me.away = me.away, (*(each for each in me.away if each not in offered), *away)
    await ENTRANTS.save(scope.tx, me)
    if not away:
        scope.log(say("{who} will be away for no round.", who=who(me.id)))
        await _follow_in_team(scope, me, was_away, "")
        return say("You are down to play every round.")
    which = plural("round {numbers}", "rounds {numbers}", len(away), numbers=listed(n for _, n in away))
    text = scope.log(say("{who} will be away for {rounds}.", who=who(me.id), rounds=which))
    if me.role == "member":
        for_team = await _follow_in_team(scope, me, was_away, text)
        return sentences(say("You are away for {rounds}.", rounds=which), for_team)
    if me.role:
        scope.post("notice", text, [me.id], claim=while_same(ENTRANTS, me, "away"))
    group = await scope.group_of(me.id)
    group = group if group and group.stage == away[0][0] else None
    then = (scope.rules(group) if group else scope.plan.stage(away[0][0]).format).absence
    own = await matches.of_entrant(scope.tx, group.id, me.id) if group else ()
    if fixed := [m for m in own if m.state == "fixture" and m.kind == "game" and m.round in rounds]:
        then = say("Your opponents are told, so that you can play early.")
        then = say("Your opponents are told.") if scope.has_boards(fixed[0]) else then
    return sentences(text if me.role else say("You are away for {rounds}.", rounds=which), then)
