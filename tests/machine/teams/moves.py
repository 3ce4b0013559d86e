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
from tests.machine.moves.acting import Moves, any_of, as_staff, do, press, rule
from tests.machine.world import STAFF, member

MOVES = Moves()
_SETTINGS = [
    ("lock_rosters", "yes"), ("lock_rosters", "no"), ("captain_reports", "yes"), ("captain_reports", "no"),
    ("stand_ins", "no"), ("team_size", "2-4"), ("team_size", "3-4"), ("team_size", "none"), ("boards", "3"),
    ("level_match", "play-off"), ("level_match", "board count"),
]  # fmt: skip


def _team(run):
    rows = run.facts.teams.values()
    playing = (
        any_of(run, (row for row in rows if row.status == "active")) if run.dice.random() < 0.7 else None
    )
    return playing or any_of(run, rows)


def _person_in(run, team):
    return any_of(run, run.facts.roster(team.id)) or any_of(run, run.facts.people.values())


def _outsider(run):
    """Mostly somebody without a team."""
    facts = run.facts
    known = (
        user
        for person, user in facts.accounts.items()
        if not facts.people[person].team_id or run.dice.random() < 0.1
    )
    return member((run.dice.random() < 0.6 and any_of(run, known)) or 400 + len(run.story))


async def _for_team(run, team, case, *arguments, **options):
    """As its captain, and now and then as staff or as somebody who has no say."""
    facts, chance = run.facts, run.dice.random()

    async def act(request):
        return await case(request, team.id, *arguments, **options)

    act.__name__ = f"{case.__name__} {team.id} {arguments}"
    if chance < 0.2 or team.id not in facts.users:
        return await as_staff(run, act)
    if chance > 0.3:
        return await do(run, member(facts.users[team.id]), act)
    if (actor := _outsider(run)).user_id != facts.users[team.id] and await do(run, actor, act):
        run.require([f"{actor} ran {team}"])
    return None


async def _answer(run):
    """The latest invitation, by the one whom it asks."""
    facts = run.world.facts()
    if (
        waiting := [each for each in facts.invitations.values() if not each.accepted]
    ) and run.dice.random() < 0.8:
        last = waiting[-1]
        if user := facts.users.get(last.team_id if last.kind == "asked" else last.person_id):
            await press(run, member(user), f"rk:invitation:1:{last.id}:{int(run.dice.random() < 0.85)}")


@MOVES.weight(4)
async def found_or_ask(run):
    actor = _outsider(run)
    name = _team(run).name if run.dice.random() < 0.8 else f"Club {run.dice.randrange(3)}"
    await do(run, actor, signup.join, actor.name, None, name)
    await _answer(run)


@MOVES.weight(3)
async def invite(run):
    guest = _outsider(run)
    await _for_team(run, _team(run), joining.invite, guest.user_id, guest.name)
    await _answer(run)


@MOVES.weight(6)
async def stand_in(run):
    team, facts = _team(run), run.facts
    bench = facts.accounts.get(_person_in(run, team).id) if run.dice.random() < 0.25 else None
    guest = member(bench) if bench else _outsider(run)
    regular = _person_in(run, team).name if run.dice.random() < 0.75 else None
    number = run.dice.choice([None, None, max((g.round for g in facts.current), default=0) + 1])
    await _for_team(run, team, stand_ins.nominate, guest.user_id, guest.name, regular, number)
    await _answer(run)
    run.counts["stand-ins"] += len(run.world.facts().invitations) > len(facts.invitations)


@MOVES.weight(2)
async def take_back(run):
    if each := any_of(run, run.facts.invitations.values()):
        user = run.facts.users.get(run.dice.choice([each.team_id, each.person_id]))
        await press(run, member(user) if user else STAFF, f"rk:invitation:1:{each.id}:0")


@MOVES.weight(4)
async def change_team(run):
    team = _team(run)
    order = run.dice.sample(roster := run.facts.roster(team.id), len(roster))
    case, *arguments = run.dice.choice(
        [
            (captains.remove, _person_in(run, team).id),
            (captains.remove, _person_in(run, team).id),
            (captains.hand_over, _person_in(run, team).id),
            (captains.rename, f"Club {run.dice.randrange(3)}"),
            (captains.set_line_up, "\n".join(person.name for person in order)),
        ]
    )
    await _for_team(run, team, case, *arguments)


@MOVES.weight(2)
async def withdraw_or_return(run):
    facts = run.facts
    if gone := any_of(run, (t for t in facts.teams.values() if t.status == "left" and t.id in facts.users)):
        await do(run, actor := member(facts.users[gone.id]), signup.join, actor.name)
    else:
        await _for_team(run, _team(run), captains.withdraw, sure=True)


@MOVES.weight(1)
async def team_away(run):
    async def away(request, team):
        return await set_away(request, [max((g.round for g in run.facts.current), default=0) + 1], 0, team)

    await _for_team(run, _team(run), away)


@MOVES.weight(3)
async def place_by_staff(run):
    guest, name = _outsider(run), _team(run).name if run.dice.random() < 0.8 else "Reserves"
    if run.dice.random() < 0.8:
        await as_staff(run, managing.add, guest.name, guest.user_id, None, name)
    else:
        listed = tuple(Listed(f"Guest {len(run.story)} {n}", 1500, None, name) for n in range(2))
        await as_staff(run, imports.import_roster, Roster(listed, ()))


@MOVES.weight(1)
async def form_teams(run):
    for n in range(run.dice.randrange(4)):
        await do(run, actor := member(600 + len(run.story) + n), signup.join, actor.name, 1000 + 90 * n)
    if shown := await press(run, STAFF, "rk:form-teams:1:0"):
        await press(run, STAFF, shown.buttons[-2].id)


@MOVES.weight(1)
async def replace_a_team(run):
    other = any_of(run, (team for team in run.facts.teams.values() if team.status != "active"))
    await as_staff(run, managing.replace, _team(run).name, (other or _team(run)).name, None)


@MOVES.weight(2)
async def rule_on_a_match(run):
    facts = run.facts
    if not (match := any_of(run, facts.top.games)):
        return
    if match.result and facts.groups[match.group_id].format in BRACKETS and run.dice.random() < 0.5:
        run.ledger.reported.clear()
        run.ledger.promised.clear()
        await as_staff(run, brackets.reset, match.id, "yes")
    elif len(match.seats) == 2:
        run.ledger.ruled.update(board.id for board in facts.boards_of(match))
        await rule(run, match, Places({match.seats[0]: 1, match.seats[1]: None}), as_staff)


@MOVES.weight(1)
async def change_setting(run):
    await as_staff(run, configuring.change_setting, *run.dice.choice(_SETTINGS))


@MOVES.weight(2)
async def look(run):
    """Whatever the state of a team, its screens can be made."""
    actor = member(any_of(run, run.facts.accounts.values()) or 1)
    run.remember(await run.world.look(actor, "teams", 0), actor)
    run.remember(await run.world.request(actor).show(screens.team, views.one, _team(run).id), actor)


async def carry_on(run):
    """Staff fills up the teams when the event cannot go on without that."""
    facts = run.facts
    stuck = facts.event.wait == "no-draw" or not facts.event.stage or not facts.open
    for team in facts.teams.values() if facts.live and stuck and run.dice.random() < 0.7 else ():
        for n in range(team.short if team.status in ("active", "forming") else 0):
            guest = member(10_000 + 10 * len(run.story) + n)
            await do(run, STAFF, managing.add, guest.name, guest.user_id, None, team.name)
    run.facts = run.world.facts()
    await moves.carry_on(run)
