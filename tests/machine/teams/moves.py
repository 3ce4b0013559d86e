"""What captains, members and staff do to teams."""

from bot.screens import teams as screens
from engine.scoring.base import Places
from league.actions import brackets
from league.actions.events import configuring, imports
from league.actions.players import managing, signup
from league.actions.players.away import set_away
from league.actions.teams import captains, joining, stand_ins
from league.files.roster.reader import Listed, Roster
from league.views import teams as views
from tests.machine import moves
from tests.machine.facts import BRACKETS
from tests.machine.moves.acting import any_of, as_staff, do, press, rule
from tests.machine.world import STAFF, member

_SETTINGS = [
    ("lock_rosters", "yes"), ("lock_rosters", "no"), ("captain_reports", "yes"), ("captain_reports", "no"),
    ("stand_ins", "no"), ("team_size", "2-4"), ("team_size", "3-4"), ("team_size", "none"), ("boards", "3"),
    ("level_match", "play-off"), ("level_match", "board count"),
]  # fmt: skip


def _team(season):
    rows = season.facts.teams.values()
    playing = (
        any_of(season, (row for row in rows if row.status == "active"))
        if season.dice.random() < 0.7
        else None
    )
    return playing or any_of(season, rows)


def _person_in(season, team):
    return any_of(season, season.facts.roster(team.id)) or any_of(season, season.facts.people.values())


def _outsider(season):
    """Mostly somebody without a team."""
    facts = season.facts
    known = (
        user
        for person, user in facts.accounts.items()
        if not facts.people[person].team_id or season.dice.random() < 0.1
    )
    return member((season.dice.random() < 0.6 and any_of(season, known)) or 400 + len(season.story))


async def _run(season, team, case, *arguments, **options):
    """As its captain, and now and then as staff or as somebody who has no say."""
    facts, chance = season.facts, season.dice.random()

    async def act(request):
        return await case(request, team.id, *arguments, **options)

    act.__name__ = f"{case.__name__} {team.id} {arguments}"
    if chance < 0.2 or team.id not in facts.users:
        return await as_staff(season, act)
    if chance > 0.3:
        return await do(season, member(facts.users[team.id]), act)
    if (actor := _outsider(season)).user_id != facts.users[team.id] and await do(season, actor, act):
        season.require([f"{actor} ran {team}"])
    return None


async def _answer(season):
    """The latest invitation, by the one whom it asks."""
    facts = season.world.facts()
    if (
        waiting := [each for each in facts.invitations.values() if not each.accepted]
    ) and season.dice.random() < 0.8:
        last = waiting[-1]
        if user := facts.users.get(last.team_id if last.kind == "asked" else last.person_id):
            await press(season, member(user), f"rk:invitation:1:{last.id}:{int(season.dice.random() < 0.85)}")


async def found_or_ask(season):
    actor = _outsider(season)
    name = _team(season).name if season.dice.random() < 0.8 else f"Club {season.dice.randrange(3)}"
    await do(season, actor, signup.join, actor.name, None, name)
    await _answer(season)


async def invite(season):
    guest = _outsider(season)
    await _run(season, _team(season), joining.invite, guest.user_id, guest.name)
    await _answer(season)


async def stand_in(season):
    team, facts = _team(season), season.facts
    bench = facts.accounts.get(_person_in(season, team).id) if season.dice.random() < 0.25 else None
    guest = member(bench) if bench else _outsider(season)
    regular = _person_in(season, team).name if season.dice.random() < 0.75 else None
    number = season.dice.choice([None, None, max((g.round for g in facts.current), default=0) + 1])
    await _run(season, team, stand_ins.nominate, guest.user_id, guest.name, regular, number)
    await _answer(season)
    season.counts["stand-ins"] += len(season.world.facts().invitations) > len(facts.invitations)


async def take_back(season):
    if each := any_of(season, season.facts.invitations.values()):
        user = season.facts.users.get(season.dice.choice([each.team_id, each.person_id]))
        await press(season, member(user) if user else STAFF, f"rk:invitation:1:{each.id}:0")


async def change_team(season):
    team = _team(season)
    order = season.dice.sample(roster := season.facts.roster(team.id), len(roster))
    case, *arguments = season.dice.choice(
        [
            (captains.remove, _person_in(season, team).id),
            (captains.remove, _person_in(season, team).id),
            (captains.hand_over, _person_in(season, team).id),
            (captains.rename, f"Club {season.dice.randrange(3)}"),
            (captains.set_line_up, "\n".join(person.name for person in order)),
        ]
    )
    await _run(season, team, case, *arguments)


async def withdraw_or_return(season):
    facts = season.facts
    if gone := any_of(
        season, (t for t in facts.teams.values() if t.status == "left" and t.id in facts.users)
    ):
        await do(season, actor := member(facts.users[gone.id]), signup.join, actor.name)
    else:
        await _run(season, _team(season), captains.withdraw, sure=True)


async def team_away(season):
    async def away(request, team):
        return await set_away(request, [max((g.round for g in season.facts.current), default=0) + 1], 0, team)

    await _run(season, _team(season), away)


async def place_by_staff(season):
    guest, name = _outsider(season), _team(season).name if season.dice.random() < 0.8 else "Reserves"
    if season.dice.random() < 0.8:
        await as_staff(season, managing.add, guest.name, guest.user_id, None, name)
    else:
        listed = tuple(Listed(f"Guest {len(season.story)} {n}", 1500, None, name) for n in range(2))
        await as_staff(season, imports.import_roster, Roster(listed, ()))


async def form_teams(season):
    for n in range(season.dice.randrange(4)):
        await do(season, actor := member(600 + len(season.story) + n), signup.join, actor.name, 1000 + 90 * n)
    if shown := await press(season, STAFF, "rk:form-teams:1:0"):
        await press(season, STAFF, shown.buttons[-2].id)


async def replace_a_team(season):
    other = any_of(season, (team for team in season.facts.teams.values() if team.status != "active"))
    await as_staff(season, managing.replace, _team(season).name, (other or _team(season)).name, None)


async def rule_on_a_match(season):
    facts = season.facts
    if not (match := any_of(season, facts.top.games)):
        return
    if match.result and facts.groups[match.group_id].format in BRACKETS and season.dice.random() < 0.5:
        season.ledger.reported.clear()
        season.ledger.promised.clear()
        await as_staff(season, brackets.reset, match.id, "yes")
    elif len(match.seats) == 2:
        season.ledger.ruled.update(board.id for board in facts.boards_of(match))
        await rule(season, match, Places({match.seats[0]: 1, match.seats[1]: None}), as_staff)


async def change_setting(season):
    await as_staff(season, configuring.change_setting, *season.dice.choice(_SETTINGS))


async def look(season):
    """Whatever the state of a team, its screens can be made."""
    actor = member(any_of(season, season.facts.accounts.values()) or 1)
    season.remember(await season.world.look(actor, "teams", 0), actor)
    season.remember(await season.world.request(actor).show(screens.team, views.one, _team(season).id), actor)


async def carry_on(season):
    """Staff fills up the teams when the event cannot go on without that."""
    facts = season.facts
    stuck = facts.event.wait == "no-draw" or not facts.event.stage or not facts.open
    for team in facts.teams.values() if facts.live and stuck and season.dice.random() < 0.7 else ():
        for n in range(team.short if team.status in ("active", "forming") else 0):
            guest = member(10_000 + 10 * len(season.story) + n)
            await do(season, STAFF, managing.add, guest.name, guest.user_id, None, team.name)
    season.facts = season.world.facts()
    await moves.carry_on(season)


WEIGHTS = {
    found_or_ask: 4, invite: 3, stand_in: 6, take_back: 2, change_team: 4, withdraw_or_return: 2, team_away: 1,
    place_by_staff: 3, form_teams: 1, replace_a_team: 1, rule_on_a_match: 2, change_setting: 1, look: 2,
}  # fmt: skip
