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
    weight,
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


@weight(2)
async def remove(season):
    await as_staff(
        season, managing.remove, some_name(season), season.dice.choice(["dropped", "disqualified"]), ""
    )


@weight(3)
async def restore(season):
    await as_staff(season, managing.restore, some_name(season, out=True))


@weight(2)
async def replace(season):
    other = some_player(season, out=True) if season.dice.random() < 0.6 else member(200 + len(season.story))
    await as_staff(season, managing.replace, some_name(season), other.name, other.user_id)


@weight(1)
async def regret_a_substitute_too_late(season):
    if match := any_of(season, season.facts.open):
        other = member(200 + len(season.story))
        await do(season, STAFF, managing.replace, f"#{match.seats[0]}", other.name, other.user_id)
        season.facts = season.world.facts()
        if (match := season.facts.matches.get(match.id)) and (witness := await send_report(season, match)):
            await do(season, witness, results.confirm, match.id, match.version + 1)
        await season.world.settle()
        await say_yes(season, "rk:undo:1")


@weight(1)
async def add(season):
    name = member(season.dice.randrange(112, 116)).name
    if season.dice.random() < 0.7:
        await as_staff(season, managing.add, name, None, None)
    else:
        await as_staff(
            season, imports.import_roster, Roster((Listed(name, None, None), Listed("Guest", 1500, None)), ())
        )


@weight(1)
async def link_or_merge(season):
    facts = season.facts
    if row := any_of(season, (row for row in facts.entrants.values() if row.id not in facts.users)):
        actor = member(300 + len(season.story))
        if season.dice.random() < 0.4:
            await do(season, actor, identities.ask_for_link, row.id)
        else:
            await do(season, actor, signup.join, actor.name)
            await season.world.settle()
            await as_staff(
                season, identities.merge, row.name, season.dice.choice([actor.name, some_name(season)])
            )
            season.ledger.played.update((m.id, frozenset(m.seats)) for m in season.world.facts().games)


@weight(1)
async def edit_or_adjust(season):
    case, arguments = season.dice.choice(
        [
            (penalties.adjust, ("1.5", "Why not")),
            (penalties.adjust, ("-2", "Late")),
            (managing.edit, (f"Renamed {season.dice.randrange(3)}", None, 1800)),
            (divisions.move, (1,)),
            (managing.check_in, ()),
        ]
    )
    await as_staff(season, case, some_name(season), *arguments)


@weight(2)
async def penalise(season):
    """It moves one figure of one player, and those that compare the level."""
    facts, request = season.facts, season.world.request()
    views = [view for view in (await checks.tables(request)).values() if view.stage == facts.event.stage]
    view = any_of(season, views)
    if not view or not (row := any_of(season, view.table.rows)):
        return
    column, amount = season.dice.choice(view.table.columns), season.dice.choice(["-1", "-0.5", "2", "-20"])
    name = facts.entrants[row.entrant].name
    given = await as_staff(season, penalties.adjust, name, amount, "Slow play", str(column.name))
    if given and season.world.facts().raw["placements"] != facts.raw["placements"]:
        after = (await checks.tables(request))[view.group_id].table
        season.require(model.penalty_faults(view.table, after, row.entrant, column, Fraction(amount)))
        season.counts["penalties"] += 1


@weight(7)
async def seat_a_latecomer(season):
    """Mostly somebody who has no match, and who may have joined for it."""
    dice, world = season.dice, season.world
    for _ in range(dice.randrange(3) if season.facts.open and not model.unseated(season.facts) else 0):
        late = member(400 + len(season.story))
        await do(season, STAFF, managing.add, late.name, late.user_id, None)
        await world.settle()
    before = world.facts()
    free = [before.entrants[each].name for each in model.unseated(before)]
    name = any_of(season, free) or some_name(season)
    where = dice.choice(["", "", "", f"table {dice.randint(1, 3)}", some_name(season), *free[:4]])
    if await as_staff(season, latecomers.seat, name, where):
        after = world.facts()
        if after.essence() != before.essence():
            entrant = next(row.id for row in after.entrants.values() if row.name == name)
            season.require(model.seating_faults(before, after, entrant))
            season.counts["latecomers"] += 1


@weight(4)
async def correct(season):
    if match := any_of(season, (match for match in season.facts.games if match.state != "fixture")):
        absent = Places(dict.fromkeys(match.seats)) if season.dice.random() < 0.15 else None
        await rule(season, match, absent or await some_entry(season, match), as_staff)


@weight(2)
async def reset_a_branch(season):
    """The question is sometimes left standing, for an old button later."""
    done = (
        m for m in season.facts.games if m.result and season.facts.groups[m.group_id].format in ELIMINATING
    )
    if (match := any_of(season, done)) and season.dice.random() < 0.3:
        await press(season, STAFF, f"rk:reset:1:{match.id}")
    elif match:
        season.ledger.reported.clear()
        season.ledger.promised.clear()
        season.counts["branches reset"] += bool(await as_staff(season, brackets.reset, match.id, "yes"))


@weight(1)
async def seed(season):
    await as_staff(season, brackets.seed, some_name(season), season.dice.randrange(4))


@weight(2)
async def change_setting(season):
    known = (each for each in _SETTINGS if each[0] in (*season.facts.settings, "name"))
    await as_staff(season, configuring.change_setting, *any_of(season, known))


@weight(3)
async def change_dates(season):
    match, day = any_of(season, season.facts.open), season.world.now.date()
    holiday = [day + timedelta(days) for days in sorted(season.dice.sample(range(16), 2))]
    known = [map(type(day).fromisoformat, each) for each in season.facts.event.breaks]
    options = [
        (dates.postpone, None),
        (dates.postpone, soon(season, 3, 30, 200)),
        (dates.add_holiday, *map(str, holiday)),
        *[(dates.remove_holiday, *each) for each in known[:1]],
        *([(extensions.extend, f"#{match.id}", soon(season, 1, 200, 300))] if match else []),
    ]
    await as_staff(season, *season.dice.choice(options))


@weight(1)
async def extend_into_a_holiday(season):
    facts = season.facts
    if facts.dated and (match := any_of(season, facts.open)) and match.deadline:
        first = datetime.fromtimestamp(match.deadline, UTC) + timedelta(days=1)
        await do(
            season, STAFF, dates.add_holiday, f"{first:%Y-%m-%d}", f"{first + timedelta(days=4):%Y-%m-%d}"
        )
        await do(season, STAFF, extensions.extend, f"#{match.id}", f"{first:%Y-%m-%d %H:%M}")
        season.world.now = max(season.world.now, first - timedelta(days=1))
        await season.world.settle()
        season.facts = season.world.facts()
        season.world.now += timedelta(days=1)


@weight(5)
async def be_asked(season):
    """The question is often left standing, for an old button later."""
    world = season.world
    mark = (await world.request().read(lambda scope: scope.progress())).mark
    first = season.dice.choice(
        [f"next:1:{mark}", f"next:1:{mark}", "void:1", "undo:1", "undo:1", "anyway:1", "end:1:1", "draft"]
    )
    if first == "draft":
        season.by_hand = True
        await season.attempt(STAFF, world.draws._open(world.request(), draft=True))
        if season.dice.random() < 0.3:
            await as_staff(season, rounds.swap, some_name(season), some_name(season))
    elif season.dice.random() < (0.05 if first.startswith("end") else 0.5):
        await say_yes(season, f"rk:{first}")
    else:
        await press(season, STAFF, f"rk:{first}")
    season.pending = season.dice.randrange(2, 4)
