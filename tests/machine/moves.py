"""What players, staff and time do to an event. Each move takes the season."""

import asyncio
from datetime import UTC, datetime, timedelta

from bot.screen import Screen
from engine.scoring.base import Places, Scores
from league.actions import (
    dates,
    events,
    identities,
    imports,
    players,
    privacy,
    results,
    rounds,
    signup,
)
from league.files.archive import read_archive
from league.files.coherence import check_archive
from league.files.roster import Listed, Roster
from league.views import matches, whole
from storage import entrants
from tests.machine import checks
from tests.machine.world import STAFF, World, member, words

_WEIGHTS = {}
_QUESTIONS = {
    "close": ("next",),
    "anyway": ("anyway",),
    "void": ("void",),
    "end": ("end",),
    "undo-it": ("undo",),
    "publish": ("draft", 0),
}
"""For each kind of yes, the button that asks its question anew."""
_SETTINGS = [
    ("win_points", "3"), ("loss_points", "-1"), ("draw_points", "0.5"), ("score", "Goals"), ("score", "none"),
    ("pace", "dates"), ("pace", "results"), ("pace", "staff"), ("drafts", "yes"), ("drafts", "no"), ("cap", "6"),
    ("cap", "0"), ("rounds", "2"), ("rounds", "3"), ("rounds", "4"), ("cut", "2"), ("cut", "4"), ("name", "Renamed"),
    ("unreported", "draw"), ("unreported", "hold"), ("third_place", "yes"), ("rhythm", "every 3 days"),
    ("check_in", "off"), ("check_in", "round"), ("round_minutes", "30"), ("place_points", "4, 2, -1"),
]  # fmt: skip


def weight(share):
    def note(move):
        _WEIGHTS[move] = share
        return move

    return note


def mishap(dice):
    return dice.choices(list(_WEIGHTS), list(_WEIGHTS.values()))[0]


def _any(season, options):
    return season.dice.choice(options) if (options := list(options)) else None


def _name(season, *, out=False):
    everybody = season.facts.entrants.values()
    return (
        _any(season, (row for row in everybody if out == (row.status != "active"))) or _any(season, everybody)
    ).name


def _player(season, *, out=False):
    facts = season.facts
    fitting = (user for entrant, user in facts.users.items() if out != (entrant in facts.active))
    return member(_any(season, fitting) or season.dice.randrange(100, 116))


def _soon(season, *hours):
    return f"{season.world.now + timedelta(hours=season.dice.choice(hours)):%Y-%m-%d %H:%M}"


async def _do(season, actor, case, *arguments):
    season.story.append(f"  {actor.name}: {getattr(case, '__name__', '')} {arguments}")
    return await season.attempt(actor, case(season.world.request(actor), *arguments))


async def _staff(season, case, *arguments):
    """Now and then it is regretted at once, and the undo has to bring everything back."""
    before = season.world.facts()
    answer = await _do(season, STAFF, case, *arguments)
    if not answer:
        season.require(["a refusal changed something"] * (season.world.facts().raw != before.raw))
    elif season.dice.random() < 0.2 and season.world.facts().essence() != before.essence():
        await _regret(season, before)
    return answer


async def _regret(season, before):
    question = await season.world.look(STAFF, "undo")
    season.require([f"it cannot be undone at once: {words(question)}"] * (not isinstance(question, Screen)))
    await _press(season, STAFF, question.buttons[0].id)
    was, now = before.essence(), season.world.facts().essence()
    season.require(f"undo left {now[key]} for {was[key]}" for key in was if was[key] != now[key])
    season.counts["undone"] += 1


async def _press(season, actor, custom_id):
    season.story.append(f"  {actor.name}: {custom_id}")
    name, ledger, facts = custom_id.split(":")[1], season.ledger, season.facts
    season.by_hand |= name in ("next", "close", "anyway", "publish", "redraw", "dead-end", "undo-it")
    if name in ("undo-it", "void"):
        ledger.reported.clear()
        ledger.promised.clear()
    if name in ("withdraw", "accept", "propose"):
        ledger.reported.pop(int(custom_id.split(":")[3]), None)
    if name in ("result", "confirm") and (match := facts.matches.get(int(custom_id.split(":")[3]))):
        ledger.played.add((match.id, frozenset(match.seats)))
    return await season.attempt(actor, season.world.press(actor, custom_id))


async def _entry(season, match):
    view, _ = await season.world.request().read(matches.with_names, match.id)
    order = season.dice.sample(match.seats, len(match.seats))
    if view.form.ask != "scores":
        level = view.form.draws and season.dice.random() < 0.15
        return Places({seat: 1 if level else place for place, seat in enumerate(order, 1)})
    return Scores({seat: len(order) * (seat == order[0]) for seat in order})


async def _report(season, match, entry=None):
    """Returns the player who is to answer."""
    facts = season.facts
    actors = [member(facts.users[seat]) for seat in match.seats if seat in facts.users]
    season.dice.shuffle(actors)
    if actors and await _do(
        season, actors[0], results.report, match.id, entry or await _entry(season, match)
    ):
        season.ledger.played.add((match.id, frozenset(match.seats)))
        season.ledger.reported[match.id] = set(match.seats)
        return actors[-1]
    return None


async def _rule(season, match, entry, how=_do):
    season.ledger.played.add((match.id, frozenset(match.seats)))
    season.ledger.ruled.add(match.id)
    staff = (STAFF,) if how is _do else ()
    await how(season, *staff, results.set_result, match.id, entry, "Ruled")


# The straight path


async def carry_on(season):
    """Players play, and an organiser does what the panel and the posts ask for."""
    world, facts = season.world, season.facts
    world.online = True
    if not facts.live:
        return
    if facts.event.checking_in:
        for entrant, user in facts.users.items():
            if (
                entrant in facts.active
                and not facts.entrants[entrant].checked_in
                and season.dice.random() < 0.93
            ):
                await _do(season, member(user), signup.check_in)
    if facts.open:
        for match in facts.open:
            for step in range(match.choosing):
                await _do(season, STAFF, results.choose_seat, match.id, match.version + step, 0)
            other = not match.reports and season.dice.random() < 0.3 and await _report(season, match)
            if not (
                other
                and await _do(season, other, results.confirm, match.id, match.version + match.choosing + 1)
            ):
                await _rule(season, match, await _entry(season, match))
        return
    screen, event = await checks.panel(world), facts.event
    offered = {button.id.split(":")[1]: button.id for button in screen.buttons}
    stuck = [group for group in facts.current if group.wait == "dead-end"]
    if "end" in offered and season.dice.random() < 0.3:
        await _yes(season, offered["end"])
    elif "end" in offered or (not event.stage and len(facts.active) < 5):
        await restore(season)
        await _yes(season, offered.get("next") or offered["draft"])
    elif stuck:
        await _press(
            season, STAFF, f"rk:dead-end:1:{stuck[0].id}:{stuck[0].round + (stuck[0].phase != 'void')}:1"
        )
    elif (
        "draft" in offered
        or event.wait
        or not event.wake_at
        or any(g.wait == "voided" for g in facts.current)
    ):
        await _yes(season, offered.get("draft") or offered["next"])
    else:
        world.now = datetime.fromtimestamp(max(event.wake_at, event.next_at or 0), UTC)
        if event.next_at and facts.settings["check_in"] != "off":
            world.now = datetime.fromtimestamp(event.wake_at, UTC)


async def _yes(season, custom_id):
    """Press a button, and then the yes of each question that follows."""
    for _ in range(3):
        shown = await _press(season, STAFF, custom_id)
        yeses = (
            [b.id for b in shown.buttons if b.id.split(":")[1] in _QUESTIONS]
            if isinstance(shown, Screen)
            else []
        )
        if not yeses:
            return
        custom_id = yeses[0]


# Players


@weight(4)
async def join(season):
    actor = _player(season, out=True)
    await _do(season, actor, signup.join, actor.name)


@weight(3)
async def leave(season):
    await _do(season, _player(season), signup.leave)


@weight(2)
async def leave_and_come_back(season):
    await _do(season, actor := _player(season), signup.leave)
    season.require(season.ledger.breaches(season.world.facts()))
    await season.world.settle()
    await _do(season, actor, signup.join, actor.name)


@weight(2)
async def away(season):
    facts = season.facts
    marked = (member(user) for entrant, user in facts.users.items() if facts.entrants[entrant].away)
    coming = max((group.round for group in facts.current), default=0) + 1
    actor = _any(season, marked) if season.dice.random() < 0.5 else None
    await _do(season, actor or _player(season), signup.set_away, [] if actor else [coming])


@weight(4)
async def report(season):
    if match := _any(
        season, (m for m in season.facts.games if not m.result and (m.state == "open" or m.id % 3 == 0))
    ):
        other, answer = (
            await _report(season, match),
            season.dice.choice([None, results.confirm, results.dispute]),
        )
        if other and answer:
            await _do(season, other, answer, match.id, match.version + 1)


@weight(1)
async def claim_no_show(season):
    if match := _any(season, (match for match in season.facts.open if len(match.seats) == 2)):
        await _report(season, match, Places({match.seats[0]: 1, match.seats[1]: None}))


@weight(1)
async def withdraw(season):
    facts = season.facts
    if (match := _any(season, (m for m in facts.open if m.reports))) and (
        user := facts.users.get(_any(season, match.seats))
    ):
        await _press(season, member(user), f"rk:withdraw:1:{match.id}:{match.version}")


@weight(3)
async def arrange(season):
    facts = season.facts
    if match := _any(season, (m for m in facts.games if not m.result and facts.users.keys() >= set(m.seats))):
        at = int(season.world.now.timestamp()) + 3600 * season.dice.choice([2, 50, 100, 140])
        for seat, name in zip(match.seats, ("propose", "accept"), strict=False):
            await _press(season, member(facts.users[seat]), f"rk:{name}:1:{match.id}:{at}")
        if season.dice.random() < 0.3:
            await _staff(season, dates.postpone, _soon(season, 30, 50, 200))


@weight(0.4)
async def forget_me(season):
    actor, facts = _player(season, out=season.dice.random() < 0.7), season.facts
    barred = any(
        facts.entrants[e].status == "disqualified" for e, user in facts.users.items() if user == actor.user_id
    )
    await season.attempt(actor, privacy.forget(season.world.service, actor))
    if barred and await _do(season, actor, signup.join, actor.name):
        season.require(["a disqualified player is back"])


@weight(6)
async def press_an_old_button(season, late=False):
    """A yes that goes through must have been given to the question that would be asked now."""
    yeses = [
        each for each in season.buttons if each[1].split(":")[1] in _QUESTIONS and each[1].count(":") > 2
    ]
    pool = yeses[-1:] if late else season.buttons[-season.dice.choice([10, 60]) :]
    if not pool:
        return
    actor, custom_id, then = season.dice.choice(pool)
    _, name, _, *rest = custom_id.split(":")
    world, asks = season.world, (actor, custom_id, then) in yeses and len(rest) > (name == "end")
    if name == "end" and asks and season.dice.random() < 0.8:
        return
    asked = asks and name != "close" and await world.look(STAFF, *_QUESTIONS[name], *rest[: name == "end"])
    await _press(season, actor, custom_id)
    after = world.facts()
    if after.essence() != season.facts.essence():
        season.counts["old buttons that acted"] += 1
        if asked and _gist(asked) != _gist(then):
            season.require([f"a yes to “{words(then)}” was taken for “{words(asked)}”"])
        if name == "close" and asks:
            were_open = [m.id for m in season.facts.open if not m.set_aside]
            told = f"has {len(were_open)} open match" in words(then)
            season.require(
                [f"a yes to “{words(then)}” closed {were_open}"]
                * (bool(were_open) and not told and not season.facts.event.checking_in)
            )


async def answer_late(season):
    await press_an_old_button(season, late=True)


def _gist(shown):
    lines = [
        line
        for line in words(shown).splitlines()
        if ":R⟧" not in line and "Nothing was published" not in line
    ]
    return (
        "".join(lines).replace("This has changed since you were asked, so nothing was done yet.", "").strip()
    )


# Staff


@weight(2)
async def remove(season):
    await _staff(season, players.remove, _name(season), season.dice.choice(["dropped", "disqualified"]), "")


@weight(3)
async def restore(season):
    await _staff(season, players.restore, _name(season, out=True))


@weight(2)
async def replace(season):
    other = _player(season, out=True) if season.dice.random() < 0.6 else member(200 + len(season.story))
    await _staff(season, players.replace, _name(season), other.name, other.user_id)


@weight(1)
async def regret_a_substitute_too_late(season):
    if match := _any(season, season.facts.open):
        other = member(200 + len(season.story))
        await _do(season, STAFF, players.replace, f"#{match.seats[0]}", other.name, other.user_id)
        season.facts = season.world.facts()
        if (match := season.facts.matches.get(match.id)) and (witness := await _report(season, match)):
            await _do(season, witness, results.confirm, match.id, match.version + 1)
        await season.world.settle()
        await _yes(season, "rk:undo:1")


@weight(1)
async def add(season):
    name = member(season.dice.randrange(112, 116)).name
    if season.dice.random() < 0.7:
        await _staff(season, players.add, name, None, None)
    else:
        await _staff(
            season, imports.import_roster, Roster((Listed(name, None, None), Listed("Guest", 1500, None)), ())
        )


@weight(1)
async def link_or_merge(season):
    facts = season.facts
    if row := _any(season, (row for row in facts.entrants.values() if row.id not in facts.users)):
        actor = member(300 + len(season.story))
        if season.dice.random() < 0.4:
            await _do(season, actor, identities.ask_for_link, row.id)
        else:
            await _do(season, actor, signup.join, actor.name)
            await season.world.settle()
            await _staff(season, identities.merge, row.name, season.dice.choice([actor.name, _name(season)]))
            season.ledger.played.update((m.id, frozenset(m.seats)) for m in season.world.facts().games)


@weight(1)
async def edit_or_adjust(season):
    case, arguments = season.dice.choice(
        [
            (players.adjust, ("1.5", "Why not")),
            (players.adjust, ("-2", "Late")),
            (players.edit, (f"Renamed {season.dice.randrange(3)}", None, 1800)),
            (players.move, (1,)),
            (players.check_in, ()),
        ]
    )
    await _staff(season, case, _name(season), *arguments)


@weight(4)
async def correct(season):
    if match := _any(season, (match for match in season.facts.games if match.state != "fixture")):
        absent = Places(dict.fromkeys(match.seats)) if season.dice.random() < 0.15 else None
        await _rule(season, match, absent or await _entry(season, match), _staff)


@weight(2)
async def change_setting(season):
    known = (each for each in _SETTINGS if each[0] in (*season.facts.settings, "name"))
    await _staff(season, events.change_setting, *_any(season, known))


@weight(3)
async def change_dates(season):
    match, day = _any(season, season.facts.open), season.world.now.date()
    holiday = [day + timedelta(days) for days in sorted(season.dice.sample(range(16), 2))]
    known = [map(type(day).fromisoformat, each) for each in season.facts.event.breaks]
    options = [
        (dates.postpone, None),
        (dates.postpone, _soon(season, 3, 30, 200)),
        (dates.add_break, *map(str, holiday)),
        *[(dates.remove_break, *each) for each in known[:1]],
        *([(dates.extend, f"#{match.id}", _soon(season, 1, 200, 300))] if match else []),
    ]
    await _staff(season, *season.dice.choice(options))


@weight(1)
async def extend_into_a_holiday(season):
    facts = season.facts
    if facts.dated and (match := _any(season, facts.open)) and match.deadline:
        first = datetime.fromtimestamp(match.deadline, UTC) + timedelta(days=1)
        await _do(
            season, STAFF, dates.add_break, f"{first:%Y-%m-%d}", f"{first + timedelta(days=4):%Y-%m-%d}"
        )
        await _do(season, STAFF, dates.extend, f"#{match.id}", f"{first:%Y-%m-%d %H:%M}")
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
            await _staff(season, rounds.swap, _name(season), _name(season))
    elif season.dice.random() < (0.05 if first.startswith("end") else 0.5):
        await _yes(season, f"rk:{first}")
    else:
        await _press(season, STAFF, f"rk:{first}")
    season.pending = season.dice.randrange(2, 4)


# Time, and the host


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
    mark = (await season.world.request().read(lambda scope: scope.progress())).mark
    before = {(row.group_id, row.number) for row in season.facts.rounds.values()}
    await asyncio.gather(*(_press(season, STAFF, f"rk:next:1:{mark}") for _ in range(2)))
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
            season.require([f"{match} was settled unseen"])
    world.online = True


@weight(1)
async def restart(season):
    await season.world.close()
    await season.world.open()


@weight(0.5)
async def export_and_import(season):
    world = season.world
    saved = read_archive((await world.request().read(whole.of)).archive.model_dump_json().encode())
    check_archive(saved)
    copy = World(world.path.with_name(f"copy-{len(season.story)}.db"), 0)
    copy.now = world.now
    await copy.open()
    try:
        await imports.import_event(copy.service, STAFF, saved)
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
