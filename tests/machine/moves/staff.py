"""What staff does beside the straight path."""

from datetime import UTC, datetime, timedelta
from fractions import Fraction

from engine.scoring.base import Places
from league.actions import brackets, latecomers, rounds
from league.actions.events import configuring, dates, imports
from league.actions.matches import extensions, results
from league.actions.players import divisions, identities, managing, penalties, signup
from league.files.roster.reader import Listed, Roster
from tests.machine import checks, model
from tests.machine.facts import ELIMINATING
from tests.machine.moves.acting import (
    MISHAPS,
    any_of,
    as_staff,
    do,
    press,
    rule,
    send_report,
    some_entry,
    some_name,
    some_player,
    soon,
)
from tests.machine.moves.straight import say_yes
from tests.machine.world import STAFF, member

_SETTINGS = [
    ("win_points", "3"), ("loss_points", "-1"), ("draw_points", "0.5"), ("score", "Goals"), ("score", "none"),
    ("pace", "dates"), ("pace", "results"), ("pace", "staff"), ("drafts", "yes"), ("drafts", "no"), ("cap", "6"),
    ("cap", "0"), ("rounds", "2"), ("rounds", "3"), ("rounds", "4"), ("cut", "2"), ("cut", "4"), ("name", "Renamed"),
    ("unreported", "draw"), ("unreported", "hold"), ("third_place", "yes"), ("rhythm", "every 3 days"),
    ("check_in", "off"), ("check_in", "round"), ("round_minutes", "30"), ("place_points", "4, 2, -1"),
    ("best_of", "3"), ("best_of", "1"), ("best_of", "5", 2), ("final_reset", "no"), ("final_reset", "yes"),
    ("show_up_minutes", "10"), ("show_up_minutes", "0"), ("cut_format", "double-elimination"), ("advance", "1"),
]  # fmt: skip


@MISHAPS.weight(2)
async def remove(run):
    await as_staff(run, managing.remove, some_name(run), run.dice.choice(["dropped", "disqualified"]), "")


@MISHAPS.weight(3)
async def restore(run):
    await as_staff(run, managing.restore, some_name(run, out=True))


@MISHAPS.weight(2)
async def replace(run):
    other = some_player(run, out=True) if run.dice.random() < 0.6 else member(200 + len(run.story))
    await as_staff(run, managing.replace, some_name(run), other.name, other.user_id)


@MISHAPS.weight(1)
async def regret_a_substitute_too_late(run):
    if match := any_of(run, run.facts.open):
        other = member(200 + len(run.story))
        await do(run, STAFF, managing.replace, f"#{match.seats[0]}", other.name, other.user_id)
        run.facts = run.world.facts()
        if (match := run.facts.matches.get(match.id)) and (witness := await send_report(run, match)):
            await do(run, witness, results.confirm, match.id, match.version + 1)
        await run.world.settle()
        await say_yes(run, "rk:undo:1")


@MISHAPS.weight(1)
async def add(run):
    name = member(run.dice.randrange(112, 116)).name
    if run.dice.random() < 0.7:
        await as_staff(run, managing.add, name, None, None)
    else:
        await as_staff(
            run, imports.import_roster, Roster((Listed(name, None, None), Listed("Guest", 1500, None)), ())
        )


@MISHAPS.weight(1)
async def link_or_merge(run):
    facts = run.facts
    if row := any_of(run, (row for row in facts.entrants.values() if row.id not in facts.users)):
        actor = member(300 + len(run.story))
        if run.dice.random() < 0.4:
            await do(run, actor, identities.ask_for_link, row.id)
        else:
            await do(run, actor, signup.join, actor.name)
            await run.world.settle()
            await as_staff(run, identities.merge, row.name, run.dice.choice([actor.name, some_name(run)]))
            run.ledger.played.update((m.id, frozenset(m.seats)) for m in run.world.facts().games)


@MISHAPS.weight(1)
async def edit_or_adjust(run):
    case, arguments = run.dice.choice(
        [
            (penalties.adjust, ("1.5", "Why not")),
            (penalties.adjust, ("-2", "Late")),
            (managing.edit, (f"Renamed {run.dice.randrange(3)}", None, 1800)),
            (divisions.move, (1,)),
            (managing.check_in, ()),
        ]
    )
    await as_staff(run, case, some_name(run), *arguments)


@MISHAPS.weight(2)
async def penalise(run):
    """It moves one figure of one player, and those that compare the level."""
    facts, request = run.facts, run.world.request()
    views = [view for view in (await checks.tables(request)).values() if view.stage == facts.event.stage]
    view = any_of(run, views)
    if not view or not (row := any_of(run, view.table.rows)):
        return
    column, amount = run.dice.choice(view.table.columns), run.dice.choice(["-1", "-0.5", "2", "-20"])
    name = facts.entrants[row.entrant].name
    given = await as_staff(run, penalties.adjust, name, amount, "Slow play", str(column.name))
    if given and run.world.facts().raw["placements"] != facts.raw["placements"]:
        after = (await checks.tables(request))[view.group_id].table
        run.require(model.penalty_faults(view.table, after, row.entrant, column, Fraction(amount)))
        run.counts["penalties"] += 1


@MISHAPS.weight(7)
async def seat_a_latecomer(run):
    """Mostly somebody who has no match, and who may have joined for it."""
    dice, world = run.dice, run.world
    for _ in range(dice.randrange(3) if run.facts.open and not model.unseated(run.facts) else 0):
        late = member(400 + len(run.story))
        await do(run, STAFF, managing.add, late.name, late.user_id, None)
        await world.settle()
    before = world.facts()
    free = [before.entrants[each].name for each in model.unseated(before)]
    name = any_of(run, free) or some_name(run)
    where = dice.choice(["", "", "", f"table {dice.randint(1, 3)}", some_name(run), *free[:4]])
    if await as_staff(run, latecomers.seat, name, where):
        after = world.facts()
        if after.essence() != before.essence():
            entrant = next(row.id for row in after.entrants.values() if row.name == name)
            run.require(model.seating_faults(before, after, entrant))
            run.counts["latecomers"] += 1


@MISHAPS.weight(4)
async def correct(run):
    if match := any_of(run, (match for match in run.facts.games if match.state != "fixture")):
        absent = Places(dict.fromkeys(match.seats)) if run.dice.random() < 0.15 else None
        await rule(run, match, absent or await some_entry(run, match), as_staff)


@MISHAPS.weight(2)
async def reset_a_branch(run):
    """The question is sometimes left standing, for an old button later."""
    done = (m for m in run.facts.games if m.result and run.facts.groups[m.group_id].format in ELIMINATING)
    if (match := any_of(run, done)) and run.dice.random() < 0.3:
        await press(run, STAFF, f"rk:reset:1:{match.id}")
    elif match:
        run.ledger.reported.clear()
        run.ledger.promised.clear()
        run.counts["branches reset"] += bool(await as_staff(run, brackets.reset, match.id, "yes"))


@MISHAPS.weight(1)
async def seed(run):
    await as_staff(run, brackets.seed, some_name(run), run.dice.randrange(4))


@MISHAPS.weight(2)
async def change_setting(run):
    known = (each for each in _SETTINGS if each[0] in (*run.facts.settings, "name"))
    await as_staff(run, configuring.change_setting, *any_of(run, known))


@MISHAPS.weight(3)
async def change_dates(run):
    match, day = any_of(run, run.facts.open), run.world.now.date()
    holiday = [day + timedelta(days) for days in sorted(run.dice.sample(range(16), 2))]
    known = [map(type(day).fromisoformat, each) for each in run.facts.event.breaks]
    options = [
        (dates.postpone, None),
        (dates.postpone, soon(run, 3, 30, 200)),
        (dates.add_holiday, *map(str, holiday)),
        *[(dates.remove_holiday, *each) for each in known[:1]],
        *([(extensions.extend, f"#{match.id}", soon(run, 1, 200, 300))] if match else []),
    ]
    await as_staff(run, *run.dice.choice(options))


@MISHAPS.weight(1)
async def extend_into_a_holiday(run):
    facts = run.facts
    if facts.dated and (match := any_of(run, facts.open)) and match.deadline:
        first = datetime.fromtimestamp(match.deadline, UTC) + timedelta(days=1)
        await do(run, STAFF, dates.add_holiday, f"{first:%Y-%m-%d}", f"{first + timedelta(days=4):%Y-%m-%d}")
        await do(run, STAFF, extensions.extend, f"#{match.id}", f"{first:%Y-%m-%d %H:%M}")
        run.world.now = max(run.world.now, first - timedelta(days=1))
        await run.world.settle()
        run.facts = run.world.facts()
        run.world.now += timedelta(days=1)


@MISHAPS.weight(5)
async def be_asked(run):
    """The question is often left standing, for an old button later."""
    world = run.world
    mark = (await world.request().read(lambda scope: scope.progress())).mark
    first = run.dice.choice(
        [f"next:1:{mark}", f"next:1:{mark}", "void:1", "undo:1", "undo:1", "anyway:1", "end:1:1", "draft"]
    )
    if first == "draft":
        run.by_hand = True
        await run.attempt(STAFF, world.draws._open(world.request(), draft=True))
        if run.dice.random() < 0.3:
            await as_staff(run, rounds.swap, some_name(run), some_name(run))
    elif run.dice.random() < (0.05 if first.startswith("end") else 0.5):
        await say_yes(run, f"rk:{first}")
    else:
        await press(run, STAFF, f"rk:{first}")
    run.pending = run.dice.randrange(2, 4)
