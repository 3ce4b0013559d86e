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
from tests.machine.moves.acting import MISHAPS, press
from tests.machine.moves.players import join, leave, report
from tests.machine.moves.straight import carry_on
from tests.machine.world import STAFF, World


@MISHAPS.weight(4)
async def time_passes(run):
    run.world.now += timedelta(hours=run.dice.choice([0.1, 1, 1, 24, 24, 168, 600]))


@MISHAPS.weight(2)
async def race_a_draw(run):
    """Somebody acts between the two transactions of the next draw."""
    world, other = run.world, run.dice.choice([join, leave, leave, report])

    async def meanwhile():
        before, run.facts = run.facts, world.facts()
        await other(run)
        run.facts = before
        run.counts["races"] += 1

    for _ in range(2):
        world.workers.meanwhile = None if run.counts["races"] > 5 else meanwhile
        await carry_on(run)
        await world.settle()
        if not world.workers.meanwhile:
            break
        world.workers.meanwhile, run.facts = None, world.facts()


@MISHAPS.weight(1)
async def press_at_once(run):
    """Two of staff press Next round together."""
    mark = (await run.world.request().read(lambda scope: scope.progress())).next_mark
    before = {(row.group_id, row.number) for row in run.facts.rounds.values()}
    await asyncio.gather(*(press(run, STAFF, f"rk:next:1:{mark}") for _ in range(2)))
    new = {number for _, number in run.world.facts().round_states.keys() - before}
    run.expect(len(new) <= 1 or run.world.facts().at_once, f"two presses opened rounds {new}")


@MISHAPS.weight(1)
async def outage(run):
    """Discord takes no post over a league date. Nobody forfeits a round that they were not shown."""
    world, facts = run.world, run.facts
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
            run.expect(empty_board, f"{match} was settled unseen")
    world.online = True


@MISHAPS.weight(1)
async def out_of_reach(run):
    """Nobody can reach the bot for a while. Coming back forfeits no match that was still in time, and confirms none."""
    world, since, before = run.world, run.world.now, run.facts
    world.now += timedelta(hours=run.dice.choice([0.1, 2, 30, 200]))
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
            run.require([f"{match} was settled in an outage"])


@MISHAPS.weight(0.5)
async def chores(run):
    await housekeeping.prune(run.world.service)


@MISHAPS.weight(1)
async def restart(run):
    await run.world.close()
    await run.world.open()


@MISHAPS.weight(0.5)
async def export_and_import(run):
    world = run.world
    data = (await world.request().read(export.of)).archive.model_dump_json().encode()
    check_archive(saved := read_archive(data))
    copy = World(world.path.with_name(f"copy-{len(run.story)}.db"), 0)
    copy.now = world.now
    await copy.open()
    try:
        await imports.import_event(copy.service, STAFF, imports.Upload(summary_of(saved), data))
        ours, theirs = await _rankings(world.request()), await _rankings(copy.request())
    finally:
        await copy.close()
    run.expect(ours == theirs, f"the import has {theirs} for {ours}")


async def _rankings(request):
    names = await request.read(lambda scope: entrants.directory(scope.tx, request.event_id))
    views = (await checks.tables(request)).values()
    return [
        [(names[row.entrant], row.rank, row.values, row.zone) for row in view.table.rows] for view in views
    ]
