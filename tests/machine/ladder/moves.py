"""What players, staff and time do to a ladder."""

from datetime import timedelta
from functools import partial
from itertools import permutations

from engine.errors import Refusal
from engine.scoring.base import Places
from league.actions import privacy, undo
from league.actions.events import configuring
from league.actions.ladder import challenges, seasons
from league.actions.matches import extensions, results
from league.actions.players import managing, signup
from league.director import outages
from tests.machine.ladder import checks
from tests.machine.moves import host
from tests.machine.moves.acting import Moves, do, some_entry
from tests.machine.world import STAFF
from tests.support import plain_ratings

MOVES = Moves({host.restart: 1, host.chores: 1})
CHOICES = {
    "game": ["", "Chess"],
    "unreported": ["forfeit", "forfeit", "draw", "hold"],
    "best_of": [1, 1, 3],
    "daily_limit": [1, 3],
    "inactive_days": [2, 28],
    "season_days": [0, 0, 5],
    "results_feed": [False, True],
    "cap": [0, 0, 5],
}


@MOVES.weight(14)
async def find_game(run):
    user = run.somebody()
    await do(run, user, challenges.find_game, user.name)


@MOVES.weight(10)
async def challenge(run):
    user = run.somebody()
    await do(run, user, challenges.challenge, user.name, run.name())


@MOVES.weight(16)
async def meet(run):
    """Two who are free challenge each other. Chance alone makes too few matches."""
    busy = {seat for match in run.facts.matches.values() if match.state == "open" for seat in match.seats}
    playing = (row for row in run.facts.entrants.values() if row.status == "active" and not row.short)
    free = [row for row in playing if not row.team_id and row.id not in busy]
    for one, other in permutations(run.dice.sample(free, 2) if free[1:] else (), 2):
        user = run.player_of(one.id)
        await do(run, user, challenges.challenge, user.name, other.name)


@MOVES.weight(10)
async def answer(run):
    for key, *parties in checks.rows(
        run.world, "SELECT id, by_id, to_id FROM challenges WHERE state = 'open' AND to_id"
    ):
        by = run.player_of(parties[run.dice.random() < 0.9])
        await do(run, by, partial(challenges.answer, yes=run.dice.random() < 0.7), key)


@MOVES.weight(1)
async def pause(run):
    await do(run, run.somebody(), partial(challenges.pause, paused=run.dice.random() < 0.3))


@MOVES.weight(22)
async def play(run):
    if match := run.some_match("open"):
        entry = (
            await some_entry(run, match) if run.dice.random() < 0.9 else Places(dict.fromkeys(match.seats))
        )
        for seat in run.dice.sample(match.seats, run.dice.choice([1, 2, 2, 2])):
            await do(run, run.player_of(seat), results.report, match.id, entry)


@MOVES.weight(3)
async def dispute(run):
    if match := run.some_match("open"):
        case = run.dice.choice([results.dispute, results.withdraw])
        await do(run, run.player_of(run.dice.choice(match.seats)), case, match.id, match.version)


@MOVES.weight(6)
async def rule(run):
    if match := run.some_match("open", "done"):
        await do(run, STAFF, results.set_result, match.id, await some_entry(run, match))


@MOVES.weight(1)
async def extend(run):
    if match := run.some_match("open"):
        await do(run, STAFF, extensions.extend, f"#{match.id}", None, 600)


@MOVES.weight(5)
async def take_back(run):
    try:
        preview = await undo.preview(run.world.request())
    except Refusal:
        return
    await do(run, STAFF, undo.undo, preview.audit_id, preview.mark)


@MOVES.weight(4)
async def come_or_go(run):
    user = run.somebody()
    if run.dice.random() < 0.4:
        await do(run, user, signup.leave)
    elif run.format == "ladder":
        await do(run, user, signup.join, user.name)
    else:
        await do(
            run,
            STAFF,
            managing.add,
            user.name,
            user.user_id,
            None,
            f"Team {run.dice.choice(run.users) // 2}",
        )


@MOVES.weight(2)
async def remove_or_restore(run):
    if run.dice.random() < 0.3:
        await do(run, STAFF, managing.remove, run.name(), run.dice.choice(["dropped", "disqualified"]), "")
    for row in run.facts.entrants.values():
        if row.status in ("dropped", "disqualified") and run.dice.random() < 0.5:
            await do(run, STAFF, managing.restore, row.name)


@MOVES.weight(1)
async def forget(run):
    before = sorted(
        skill for own in plain_ratings.stored(run.world.connection).values() for skill in own.values()
    )
    await privacy.forget(run.world.service, run.somebody())
    await run.world.settle()
    after = sorted(
        skill for own in plain_ratings.stored(run.world.connection).values() for skill in own.values()
    )
    run.expect(before == after, "/privacy has moved a rating")


@MOVES.weight(2)
async def end_season(run):
    if run.dice.random() < 0.5:
        await do(run, STAFF, seasons.end_on, f"{run.world.now + timedelta(days=2):%Y-%m-%d %H:%M}")
    else:
        await _confirmed(run, "end-season")
        # Games of one second have no order of play, and nobody has one in each of two seasons within it.
        run.world.now += timedelta(seconds=1)


async def finish(run):
    await _confirmed(run, "end", 1)


async def _confirmed(run, *button):
    question = await run.world.look(STAFF, *button)
    await run.attempt(STAFF, run.world.press(STAFF, question.buttons[0].id))


@MOVES.weight(2)
async def change_setting(run):
    name = run.dice.choice(list(CHOICES))
    await do(run, STAFF, configuring.change_setting, name, str(run.dice.choice(CHOICES[name])) or "none")


@MOVES.weight(6)
async def old_button(run):
    if run.buttons:
        actor, custom_id, _ = run.dice.choice(run.buttons)
        run.story.append(f"  {actor.name}: {custom_id}")
        await run.attempt(actor, run.world.press(actor, custom_id))


@MOVES.weight(12)
async def time_passes(run):
    run.world.now += timedelta(minutes=run.dice.choice([1, 4, 4, 45, 180, 1500, 3000]))


@MOVES.weight(1)
async def out_of_reach(run):
    since = run.world.now
    run.world.now += timedelta(hours=run.dice.choice([0.1, 2, 60]))
    await outages.make_up_for(run.world.service, STAFF.guild_id, since)
