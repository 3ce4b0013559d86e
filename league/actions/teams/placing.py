"""What only staff does to rosters: placing people without asking them."""

from collections import defaultdict

from engine.errors import Refusal
from engine.messages import Text, plural, say, sentences, who
from engine.text import folded
from league.access import membership
from league.actions.base import CHANGED, Outdated, staff_action
from league.actions.players import answers
from league.actions.teams import rosters
from league.director.align import align
from league.director.entries import field
from league.files.roster.reader import Roster
from league.outbox.claims import while_same
from league.scope import Scope
from league.views import teams as team_views
from league.views.staff.imports import Sorted
from storage import boards, entrants, matches, teams
from storage.entrants import ACCOUNTS, ENTRANTS, EntrantRow


async def add(scope: Scope, person: EntrantRow, typed: str | None) -> Text:
    """To the team of this name, which is founded if there is none, or else without a team."""
    if typed is None:
        person.status = "active"
        await ENTRANTS.save(scope.tx, person)
        return scope.log(say("Staff added {who}, without a team.", who=who(person.id)))
    team = await membership.team_called(scope, typed)
    meant = await rosters.named_alike(scope, typed) if team is None else None
    if new := team is None or await rosters.is_vacated(scope, team):
        (team,) = await rosters.create_teams(scope, typed)
    assert team is not None
    await rosters.put_in(scope, team, person)
    text = say("Staff put {who} in {team}.", who=who(person.id), team=who(team.id))
    if new:
        text = say("Staff founded {team}, with {who} as its captain.", who=who(person.id), team=who(team.id))
    if await entrants.members(scope.tx, person.id):
        scope.post("notice", text, [person.id], claim=while_same(ENTRANTS, person, "team_id"))
    hint = say("If you meant {team}, /undo takes this back.", team=who(meant)) if meant else ""
    late = say("Play has begun, so it can only come in for another team, with /player replace.")
    return sentences(
        scope.log(text), late if (new or team.status == "forming") and not scope.takes_entries else "", hint
    )


async def replace_member(scope: Scope, old: EntrantRow, new: EntrantRow) -> Text:
    if not old.team_id:
        raise Refusal("{who} has no place to hand over.", who=who(old.id))
    team = await membership.team_by_id(scope, old.team_id)
    rosters.require_free(new, team)
    new.status, new.team_id, new.position, new.captain = "active", team.id, old.position, old.captain
    old.status, old.team_id, old.captain = "replaced", None, False
    await ENTRANTS.save(scope.tx, old, new)
    text = say(
        "Staff replaced {old} with {new} in {team}.", old=who(old.id), new=who(new.id), team=who(team.id)
    )
    scope.post("notice", text, [team.id, old.id])
    return scope.log(text)


async def merge(scope: Scope, keep: EntrantRow, other: EntrantRow) -> Text:
    """The other entry gives up its account, and goes. It must be one that has never played."""
    tx = scope.tx
    if "team" in (keep.role, other.role):
        raise Refusal("Teams cannot be merged. Remove the members of one in /team, and use /player add.")
    if (
        other.team_id
        or await matches.any_seated(tx, other.event_id, [other.id])
        or await boards.is_named(tx, other.event_id, other.id)
    ):
        raise Refusal(
            "{who} has a team or has played. Give the entry without either as other.", who=who(other.id)
        )
    accounts = [*await entrants.members(tx, keep.id), *await entrants.members(tx, other.id)]
    if accounts[1:]:
        raise Refusal("Each of them has an account, so they are two people. Use /player drop for one.")
    await ACCOUNTS.remove(tx, *accounts)
    await field.link(scope, *((keep.id, each.user_id) for each in accounts))
    await teams.INVITATIONS.remove(tx, *await teams.invitations_of(tx, other.id))
    keep.rating = keep.rating or other.rating
    keep.away = tuple(dict.fromkeys((*keep.away, *other.away)))
    await ENTRANTS.save(tx, keep)
    await scope.outdate_naming(keep.id)
    if other.status == "disqualified":
        await field.exit_event(scope, keep, "disqualified")
    scope.log(say("Staff merged a second entry into {who}.", who=who(keep.id)))
    await answers.absorb(scope, keep, other)
    await ENTRANTS.remove(tx, other)
    return sentences(*scope.logged)


@staff_action
async def form_teams(scope: Scope, shown: str) -> Text:
    view = await team_views.forming(scope)
    if view.mark != shown:
        raise Outdated(CHANGED)
    people = {row.id: row for row in await teams.without_team(scope.tx, scope.event.id)}
    linked = set((await entrants.accounts(scope.tx, scope.event.id)).values())
    made = await rosters.create_teams(scope, *(name for name, _, _ in view.teams))
    for team, (_, _, line_up) in zip(made, view.teams, strict=True):
        people[min(line_up, key=lambda each: (each not in linked, each))].captain = True
        await rosters.put_in(scope, team, *(people[each] for each in line_up))
    await align(scope)
    text = say("Staff has put you in a team. See it with /team, where its captain can give it a name.")
    scope.post("notice", text, (team.id for team in made))
    return scope.log(plural("Staff formed {n} team.", "Staff formed {n} teams.", len(made)))


async def import_people(
    scope: Scope, roster: Roster, found: Sorted
) -> tuple[list[EntrantRow], list[EntrantRow]]:
    """Each in their team, in the order of the list. Returns the people who are new, and the teams that are."""
    tx, coming = scope.tx, {*found.new, *found.placed}
    listed_people = [each for each in roster.players if each in coming]
    names: dict[str, str] = {}
    for name in filter(None, (each.team for each in listed_people)):
        names.setdefault(folded(name), name)
    if same := [each.name for each in listed_people if folded(each.name) in names]:
        raise Refusal("{name} is the name of a person and of a team. Rename one.", name=same[0])
    known = {folded(team.name): team for team in await teams.with_role(tx, scope.event.id, "team")}
    known = {
        key: team for key, team in known.items() if key in names and not await rosters.is_vacated(scope, team)
    }
    wanted = [name for key, name in names.items() if key not in known]
    if wanted and scope.event.stage:
        scope.stage.admit()
    new = await rosters.create_teams(scope, *wanted)
    known |= {folded(team.name): team for team in new}
    added = await field.add_entrants(
        scope, *((each.name, each.discord_id, each.rating) for each in found.new)
    )
    signed_up = {row.id: row for row in await entrants.among(tx, scope.event.id, found.placed.values())}
    rows = dict(zip(found.new, added, strict=True)) | {
        each: signed_up[key] for each, key in found.placed.items()
    }
    by_team: dict[str, list[EntrantRow]] = defaultdict(list)
    fresh = {folded(team.name) for team in new}
    for each in listed_people:
        row, key = rows[each], folded(each.team)
        row.rating = each.rating or row.rating
        row.status, row.captain = "active", each.captain and key in fresh
        by_team[key].append(row)
    await ENTRANTS.save(tx, *by_team.pop("", ()))
    for key, people in by_team.items():
        await rosters.put_in(scope, known[key], *people)
    if signed_up:
        scope.post("notice", say("Staff has put you in a team: see /team."), signed_up)
    await align(scope)
    return added, await entrants.among(tx, scope.event.id, (team.id for team in new))
