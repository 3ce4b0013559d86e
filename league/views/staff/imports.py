"""Who on a roster is new to the event, and what the roster changes for those who are not."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from engine.errors import Refusal
from engine.messages import say, sentences, who
from engine.questions import SignUpQuestion
from engine.text import folded
from league.files.reading.rows import at_rows
from league.files.roster.reader import Listed, Roster
from league.scope import Scope
from league.views.event import EventView, for_staff
from storage import answers, entrants, teams
from storage.entrants import EntrantRow

Answers = dict[int, dict[int, str]]
"""By entrant, and then by the question's key."""


@dataclass(frozen=True)
class Sorted:
    event: EventView
    new: list[Listed]
    known: list[Listed]
    """Already in the event, and left as they are."""
    placed: dict[Listed, int]
    """Already in the event without a team, and now given one. With their ids."""
    answers: Answers
    """Those that differ from what is stored, of people who are in the event already."""
    replaced: list[tuple[int, SignUpQuestion]]
    """Whose answer to what gives way to one of those."""
    lacking: Counter[SignUpQuestion]
    """For each required question, how many on the list will have no answer."""


async def sort_roster(scope: Scope, roster: Roster) -> Sorted:
    found = Sorted(await for_staff(scope), [], [], {}, {}, [], Counter())
    scope.require_live()
    if not set(roster.answered) <= set(scope.event.questions):
        raise Refusal("The questions have changed since the file was read. Use /event import again.")
    called = {team.id: folded(team.name) for team in await teams.with_role(scope.tx, scope.event.id, "team")}
    people = {row.id: row for row in await teams.with_role(scope.tx, scope.event.id, "member")}
    stored: Answers = defaultdict(dict)
    for row in await answers.of_event(scope.tx, scope.event.id):
        stored[row.entrant_id][row.question] = row.text
    identities = await _identify(scope, roster, called, stored)
    questions = {question.key: question for question in scope.event.questions}
    for player in roster.players:
        known = identities.get(player)
        had, given = stored[known] if known else {}, dict(player.answers)
        found.lacking.update(q for key, q in questions.items() if q.required and key not in had | given)
        if known is None:
            found.new.append(player)
            continue
        if changed := {key: text for key, text in given.items() if had.get(key) != text}:
            found.answers[known] = changed
            found.replaced.extend((known, questions[key]) for key in changed if key in had)
        if player.team and known in people and _lacks_team(people[known], player.team, called):
            found.placed[player] = known
        elif not changed:
            found.known.append(player)
    if len(set(found.placed.values())) < len(found.placed):
        raise Refusal("One person is on that list twice, by name and by account. Remove one row.")
    if not (found.new or found.placed or found.answers):
        raise Refusal("Everyone on that list is already in {event}.", event=scope.event.name)
    return found


async def _identify(
    scope: Scope, roster: Roster, team_names: Mapping[int, str], stored: Answers
) -> dict[Listed, int]:
    """Those who are in the event already: by their account, their name or their VEKN id."""
    users = await entrants.accounts(scope.tx, scope.event.id)
    directory = await entrants.directory(scope.tx, scope.event.id)
    names = {folded(name): key for key, name in directory.items() if key not in team_names}
    linked, found = set(users.values()), {}
    for player in roster.players:
        namesake = names.get(folded(player.name))
        same = namesake is not None and not (player.discord_id and namesake in linked)
        if known := users.get(player.discord_id or 0) or (namesake if same else None):
            found[player] = known
    for question in (each for each in roster.answered if each.kind == "vekn-id"):
        _by_vekn_id(roster, question.key, found, linked, stored)
    rows: dict[int, list[Listed]] = defaultdict(list)
    for player, known in found.items():
        rows[known].append(player)
    for known, same_person in rows.items():
        if same_person[1:] and any(each.answers for each in same_person):
            fault = say("these are all {who}. Keep one.", who=who(known))
            raise Refusal(at_rows(sorted(each.row for each in same_person), fault))
    return found


def _by_vekn_id(
    roster: Roster, key: int, found: dict[Listed, int], linked: set[int], stored: Answers
) -> None:
    """Adds to `found`. Raises `Refusal` if two people would have one id."""
    listed = {player: number for player in roster.players if (number := dict(player.answers).get(key))}
    # Whoever is given another id lets go of theirs, so that a list can mend two that were swapped.
    renumbered = {found[player] for player in listed if player in found}
    holders = {
        own[key]: entrant for entrant, own in stored.items() if key in own and entrant not in renumbered
    }
    for player, number in listed.items():
        if (holder := holders.get(number)) is None:
            continue
        if player in found or (player.discord_id and holder in linked):
            fault = say("{name} is given the VEKN id that {who} has.", name=player.name, who=who(holder))
            raise Refusal(at_rows([player.row], sentences(fault, say("Mend the one that is wrong."))))
        found[player] = holder


def _lacks_team(person: EntrantRow, listed_in: str, called: dict[int, str]) -> bool:
    """Raises `Refusal` if they are in another."""
    if person.team_id and called[person.team_id] != folded(listed_in):
        raise Refusal(
            "{who} is in {team}, and is listed in {other}. Nobody can be in two teams: remove them in /team first.",
            who=who(person.id),
            team=who(person.team_id),
            other=listed_in,
        )
    return not person.team_id and person.status == "active"
