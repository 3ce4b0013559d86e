"""What time, races, outages and restarts do."""

import asyncio
from datetime import UTC, datetime, timedelta

from league import housekeeping
from league.actions.events import imports
from league.director import outages
from league.files.archive.coherence import check_archive
from league.files.archive.model import read_archive, summary_of
from league.views import export
from storage import entrants
from tests.machine import checks
from tests.machine.moves.acting import (
    press,
    weight,
)
from tests.machine.moves.players import join, leave, report
from tests.machine.moves.straight import carry_on
from tests.machine.world import STAFF, World


@weight(4)
async def time_passes(season):
    season.world.now += timedelta(hours=season.dice.choice([0.1, 1, 1, 24, 24, 168, 600]))


@weight(2)
async def race_a_draw(season):
    """Somebody acts between the two transactions of the next draw."""
    world, other = season.world, season.dice.choice([join, leave, leave, report])

    async def meanwhile():
        before, season.facts = season.facts, world.facts()
        await other(season)
        season.facts = before
        season.counts["races"] += 1

    for _ in range(2):
        world.workers.meanwhile = None if season.counts["races"] > 5 else meanwhile
        await carry_on(season)
        await world.settle()
        if not world.workers.meanwhile:
            break
        world.workers.meanwhile, season.facts = None, world.facts()


@weight(1)
async def press_at_once(season):
    """Two of staff press Next round together."""
    mark = (await season.world.request().read(lambda scope: scope.progress())).next_mark
    before = {(row.group_id, row.number) for row in season.facts.rounds.values()}
    await asyncio.gather(*(press(season, STAFF, f"rk:next:1:{mark}") for _ in range(2)))
    new = {number for _, number in season.world.facts().round_states.keys() - before}
    season.require([f"two presses opened rounds {new}"] * (len(new) > 1 and not season.world.facts().at_once))


@weight(1)
async def outage(season):
    """Discord takes no post over a league date. Nobody forfeits a round that they were not shown."""
    world, facts = season.world, season.facts
    if not facts.dated or not facts.event.next_at or not facts.live:
        return
    world.online = False
    for _ in range(2):
        world.now = max(world.now, datetime.fromtimestamp(world.facts().event.next_at or 0, UTC))
        await world.settle()
    for match in world.facts().games:
        unseen = match.id not in facts.matches or facts.matches[match.id].state in ("fixture", "draft")
        if unseen and match.result and not match.reports and world.facts().active.issuperset(match.seats):
            empty_board = set(match.seats) & set(match.teams)
            season.require([f"{match} was settled unseen"] * (not empty_board))
    world.online = True


@weight(1)
async def out_of_reach(season):
    """Nobody can reach the bot for a while. Coming back forfeits no match that was still in time, and confirms none."""
    world, since, before = season.world, season.world.now, season.facts
    world.now += timedelta(hours=season.dice.choice([0.1, 2, 30, 200]))
    await outages.make_up_for(world.service, STAFF.guild_id, since)
    await world.settle()
    for match in world.facts().games:
        was = before.matches.get(match.id)
        in_time = (
            was
            and was.state == "open"
            and all(at > since.timestamp() for at in (was.deadline, was.confirm_at) if at)
        )
        if in_time and match.result and before.active.issuperset(match.seats):
            season.require([f"{match} was settled in an outage"])


@weight(0.5)
async def chores(season):
    await housekeeping.prune(season.world.service)


@weight(1)
async def restart(season):
    await season.world.close()
    await season.world.open()


@weight(0.5)
async def export_and_import(season):
    world = season.world
    data = (await world.request().read(export.of)).archive.model_dump_json().encode()
    check_archive(saved := read_archive(data))
    copy = World(world.path.with_name(f"copy-{len(season.story)}.db"), 0)
    copy.now = world.now
    await copy.open()
    try:
        await imports.import_event(copy.service, STAFF, imports.Upload(summary_of(saved), data))
        ours, theirs = await _rankings(world.request()), await _rankings(copy.request())
    finally:
        await copy.close()
    season.require([f"the import has {theirs} for {ours}"] * (ours != theirs))


async def _rankings(request):
    names = await request.read(lambda scope: entrants.directory(scope.tx, request.event_id))
    views = (await checks.tables(request)).values()
    return [
        [(names[row.entrant], row.rank, row.values, row.zone) for row in view.table.rows] for view in views
    ]
