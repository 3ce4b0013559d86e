"""What players do beside the straight path, and anybody with an old button."""

from datetime import timedelta

from engine.scoring.base import Places
from league.actions import privacy
from league.actions.events import dates
from league.actions.matches import match_times, results
from league.actions.players import signup
from league.actions.players.away import set_away
from tests.machine.moves.acting import (
    MISHAPS,
    QUESTIONS,
    any_of,
    as_staff,
    do,
    press,
    send_report,
    some_player,
    soon,
)
from tests.machine.world import STAFF, member, words

_ABOUT_ONE = ("end", "reset")
"""The questions whose first argument says what they ask about."""


@MISHAPS.weight(4)
async def join(run):
    actor = some_player(run, out=True)
    await do(run, actor, signup.join, actor.name)


@MISHAPS.weight(3)
async def leave(run):
    await do(run, some_player(run), signup.leave)


@MISHAPS.weight(2)
async def leave_and_come_back(run):
    await do(run, actor := some_player(run), signup.leave)
    run.require(run.ledger.breaches(run.world.facts()))
    await run.world.settle()
    await do(run, actor, signup.join, actor.name)


@MISHAPS.weight(2)
async def away(run):
    facts = run.facts
    marked = (member(user) for entrant, user in facts.users.items() if facts.entrants[entrant].away)
    coming = max((group.round for group in facts.current), default=0) + 1
    actor = any_of(run, marked) if run.dice.random() < 0.5 else None
    await do(run, actor or some_player(run), set_away, [] if actor else [coming])


@MISHAPS.weight(4)
async def report(run):
    if match := any_of(
        run, (m for m in run.facts.games if not m.result and (m.state == "open" or m.id % 3 == 0))
    ):
        other, answer = (
            await send_report(run, match),
            run.dice.choice([None, results.confirm, results.dispute]),
        )
        if other and answer:
            await do(run, other, answer, match.id, match.version + 1)


@MISHAPS.weight(1)
async def claim_no_show(run):
    if match := any_of(run, (match for match in run.facts.open if len(match.seats) == 2)):
        await send_report(run, match, Places({match.seats[0]: 1, match.seats[1]: None}))


@MISHAPS.weight(3)
async def show_up(run):
    """One of a match is here, and often the time then runs out."""
    facts = run.facts
    if (match := any_of(run, (m for m in facts.open if m.show_up_at))) and (
        user := facts.users.get(any_of(run, match.seats))
    ):
        await press(run, member(user), "rk:here:1")
        if run.dice.random() < 0.6:
            await run.world.settle()
            run.facts, run.actors = run.world.facts(), set()
            run.world.now += timedelta(minutes=11)
            run.counts["times to show up that ran out"] += 1


@MISHAPS.weight(1)
async def withdraw(run):
    facts = run.facts
    if (match := any_of(run, (m for m in facts.open if m.reports))) and (
        user := facts.users.get(any_of(run, match.seats))
    ):
        await press(run, member(user), f"rk:withdraw:1:{match.id}:{match.version}")


@MISHAPS.weight(3)
async def arrange(run):
    facts = run.facts
    if match := any_of(run, (m for m in facts.games if not m.result and facts.users.keys() >= set(m.seats))):
        at = int(run.world.now.timestamp()) + 3600 * run.dice.choice([2, 50, 100, 140])
        for seat, name in zip(match.seats, ("propose", "accept"), strict=False):
            await press(run, member(facts.users[seat]), f"rk:{name}:1:{match.id}:{at}")
        if run.dice.random() < 0.3:
            await as_staff(run, dates.postpone, soon(run, 30, 50, 200))


@MISHAPS.weight(2)
async def offer_times(run):
    """The answer is left to whoever presses a button of its post."""
    facts = run.facts
    if match := any_of(run, (m for m in facts.games if not m.result and m.seats[0] in facts.users)):
        moments = (run.world.now + timedelta(hours=n) for n in run.dice.sample([3, 30, 60, 120], 3))
        run.ledger.reported.pop(match.id, None)
        await do(run, member(facts.users[match.seats[0]]), match_times.propose, match.id, *moments)


@MISHAPS.weight(0.4)
async def forget_me(run):
    actor, facts = some_player(run, out=run.dice.random() < 0.7), run.facts
    barred = any(
        facts.entrants[e].status == "disqualified" for e, user in facts.users.items() if user == actor.user_id
    )
    await run.attempt(actor, privacy.forget(run.world.service, actor))
    if barred and await do(run, actor, signup.join, actor.name):
        run.require(["a disqualified player is back"])


@MISHAPS.weight(6)
async def press_an_old_button(run, late=False):
    """A yes that goes through must have been given to the question that would be asked now."""
    yeses = [each for each in run.buttons if each[1].split(":")[1] in QUESTIONS and each[1].count(":") > 2]
    pool = yeses[-1:] if late else run.buttons[-run.dice.choice([10, 60]) :]
    if not pool:
        return
    actor, custom_id, then = run.dice.choice(pool)
    _, name, _, *rest = custom_id.split(":")
    world, asks = run.world, (actor, custom_id, then) in yeses and len(rest) > (name in _ABOUT_ONE)
    if name == "end" and asks and run.dice.random() < 0.8:
        return
    asked = (
        asks and name != "close" and await world.look(STAFF, *QUESTIONS[name], *rest[: name in _ABOUT_ONE])
    )
    await press(run, actor, custom_id)
    after = world.facts()
    if after.essence() != run.facts.essence():
        run.counts["old buttons that acted"] += 1
        if asked and _gist(asked) != _gist(then):
            run.require([f"a yes to “{words(then)}” was taken for “{words(asked)}”"])
        if name == "close" and asks:
            were_open = [m.id for m in run.facts.open if not m.set_aside]
            told = f"has {len(were_open)} open " in words(then)
            run.expect(
                not were_open or told or run.facts.event.checking_in,
                f"a yes to “{words(then)}” closed {were_open}",
            )


async def answer_late(run):
    await press_an_old_button(run, late=True)


def _gist(shown):
    lines = [
        line
        for line in words(shown).splitlines()[1:]
        if ":R⟧" not in line and "Nothing was published" not in line
    ]
    return (
        "".join(lines).replace("This has changed since you were asked, so nothing was done yet.", "").strip()
    )
