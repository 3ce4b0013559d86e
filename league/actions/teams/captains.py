"""What a captain does with their team, and staff with any."""

import re
from itertools import pairwise

from engine.errors import Refusal
from engine.messages import Text, listed, say, sentences, who
from engine.text import clean, folded
from league.actions.base import NeedsConfirmation, action
from league.actions.teams import rosters
from league.director.entries import field
from league.outbox.claims import while_same
from league.scope import Scope
from storage import matches, teams
from storage.entrants import ENTRANTS, EntrantRow

_NUMBERED = re.compile(r"([0-9]{1,3})[.):]? *(.+)")


async def _member(scope: Scope, team: EntrantRow, person_id: int) -> tuple[EntrantRow, list[EntrantRow]]:
    """With the whole roster."""
    roster = await teams.roster(scope.tx, team.id)
    for person in roster:
        if person.id == person_id:
            return person, roster
    raise Refusal("They are no longer in {team}. Use /team again.", team=who(team.id))


@action
async def rename(scope: Scope, team_id: int, typed: str) -> Text:
    team = await rosters.team_to_change(scope, team_id)
    was, team.name = team.name, await rosters.free_name(scope, typed, team.id)
    if was == team.name:
        raise Refusal("That is its name already.")
    await ENTRANTS.save(scope.tx, team)
    await scope.outdate_naming(team.id)
    return scope.log(say("{was} is now called {team}.", was=was, team=who(team.id)))


@action
async def hand_over(scope: Scope, team_id: int, person_id: int) -> Text:
    team = await rosters.team_to_change(scope, team_id)
    person, roster = await _member(scope, team, person_id)
    if person.captain:
        raise Refusal("{who} is the captain already.", who=who(person.id))
    for each in roster:
        each.captain = each is person
    await ENTRANTS.save(scope.tx, *roster)
    text = scope.log(say("{who} is now the captain of {team}.", who=who(person.id), team=who(team.id)))
    scope.post("notice", text, [person.id], claim=while_same(ENTRANTS, person, "captain", "team_id"))
    return text


@action
async def remove(scope: Scope, team_id: int, person_id: int) -> Text:
    """They stay signed up, without a team."""
    team = await rosters.team_to_change(scope, team_id)
    if not scope.is_staff:
        await rosters.require_unlocked(scope, team)
    person, _ = await _member(scope, team, person_id)
    person.team_id, person.captain = None, False
    await ENTRANTS.save(scope.tx, person)
    text = scope.log(say("{who} was removed from {team}.", who=who(person.id), team=who(team.id)))
    scope.post("notice", text, [person.id], claim=while_same(ENTRANTS, person, "team_id"))
    return text


def _in_typed_order(team: EntrantRow, roster: list[EntrantRow], typed: str) -> list[EntrantRow]:
    """By the numbers if every line has one, which are easier to change on a phone. Whoever is left out comes last."""
    by_name, found = {folded(each.name): each for each in roster}, list[tuple[int | None, EntrantRow]]()
    for line in filter(None, map(clean, typed.splitlines())):
        numbered = None if folded(line) in by_name else _NUMBERED.fullmatch(line)
        name = numbered[2] if numbered else line
        if (person := by_name.get(folded(name))) is None:
            raise Refusal(
                "“{name}” is not in {team}, so cannot be in its line-up. Keep one member on each line.",
                name=name[:40],
                team=who(team.id),
            )
        if any(person is other for _, other in found):
            raise Refusal("{who} is in the line-up twice.", who=who(person.id))
        found.append((int(numbered[1]) if numbered else None, person))
    if all(number is not None for number, _ in found):
        found.sort(key=lambda each: each[0] or 0)
        for (number, one), (following, other) in pairwise(found):
            if number == following:
                raise Refusal(
                    "{a} and {b} both have the number {n}.", a=who(one.id), b=who(other.id), n=number or 0
                )
    named = [person for _, person in found]
    return [*named, *(person for person in roster if person not in named)]


@action
async def set_line_up(scope: Scope, team_id: int, typed: str) -> Text:
    team = await rosters.team_to_change(scope, team_id)
    roster = await teams.roster(scope.tx, team.id)
    if (order := _in_typed_order(team, roster, typed)) == roster:
        raise Refusal("That is the line-up already. Change the numbers to change the order.")
    for position, person in enumerate(order, 1):
        person.position = position
    await ENTRANTS.save(scope.tx, *order)
    names = listed(who(person.id) for person in order)
    text = scope.log(say("The line-up of {team} is now {who}.", team=who(team.id), who=names))
    seated = any(
        scope.has_boards(m) and m.state == "open"
        for m in await matches.unplayed_of(scope.tx, team.event_id, [team.id])
    )
    later = say("It holds from the next match. To change a board of this one, name a stand-in.")
    return sentences(text, later if seated else "")


@action
async def withdraw(scope: Scope, team_id: int, *, sure: bool) -> Text:
    team = await rosters.team_to_change(scope, team_id)
    if not (team.signed_up or team.status == "forming"):
        raise Refusal("{team} is not playing.", team=who(team.id))
    if not sure:
        own = await matches.unplayed_of(scope.tx, team.event_id, [team.id])
        lost = any(match.state == "open" and not match.reports for match in own)
        raise NeedsConfirmation(
            sentences(
                say(
                    "Take {team} out of {event}? Its results stay.", team=who(team.id), event=scope.event.name
                ),
                say("It forfeits what is not reported of its open match.") if lost else "",
            )
        )
    await field.exit_event(scope, team, "left")
    text = scope.log(say("{team} has withdrawn.", team=who(team.id)))
    scope.post("notice", text, [team.id], claim=while_same(ENTRANTS, team, "status"))
    return text
