"""What players do beside the straight path, and anybody with an old button."""

from datetime import timedelta

from engine.scoring.base import Places
from league.actions import privacy
from league.actions.events import dates
from league.actions.matches import match_times, results
from league.actions.players import signup
from league.actions.players.away import set_away
from tests.machine.moves.acting import (
    QUESTIONS,
    any_of,
    as_staff,
    do,
    press,
    send_report,
    some_player,
    soon,
    weight,
)
from tests.machine.world import STAFF, member, words

_ABOUT_ONE = ("end", "reset")
"""The questions whose first argument says what they ask about."""


@weight(4)
async def join(season):
    actor = some_player(season, out=True)
    await do(season, actor, signup.join, actor.name)


@weight(3)
async def leave(season):
    await do(season, some_player(season), signup.leave)


@weight(2)
async def leave_and_come_back(season):
    await do(season, actor := some_player(season), signup.leave)
    season.require(season.ledger.breaches(season.world.facts()))
    await season.world.settle()
    await do(season, actor, signup.join, actor.name)


@weight(2)
async def away(season):
    facts = season.facts
    marked = (member(user) for entrant, user in facts.users.items() if facts.entrants[entrant].away)
    coming = max((group.round for group in facts.current), default=0) + 1
    actor = any_of(season, marked) if season.dice.random() < 0.5 else None
    await do(season, actor or some_player(season), set_away, [] if actor else [coming])


@weight(4)
async def report(season):
    if match := any_of(
        season, (m for m in season.facts.games if not m.result and (m.state == "open" or m.id % 3 == 0))
    ):
        other, answer = (
            await send_report(season, match),
            season.dice.choice([None, results.confirm, results.dispute]),
        )
        if other and answer:
            await do(season, other, answer, match.id, match.version + 1)


@weight(1)
async def claim_no_show(season):
    if match := any_of(season, (match for match in season.facts.open if len(match.seats) == 2)):
        await send_report(season, match, Places({match.seats[0]: 1, match.seats[1]: None}))


@weight(3)
async def show_up(season):
    """One of a match is here, and often the time then runs out."""
    facts = season.facts
    if (match := any_of(season, (m for m in facts.open if m.show_up_at))) and (
        user := facts.users.get(any_of(season, match.seats))
    ):
        await press(season, member(user), "rk:here:1")
        if season.dice.random() < 0.6:
            await season.world.settle()
            season.facts, season.actors = season.world.facts(), set()
            season.world.now += timedelta(minutes=11)
            season.counts["times to show up that ran out"] += 1


@weight(1)
async def withdraw(season):
    facts = season.facts
    if (match := any_of(season, (m for m in facts.open if m.reports))) and (
        user := facts.users.get(any_of(season, match.seats))
    ):
        await press(season, member(user), f"rk:withdraw:1:{match.id}:{match.version}")


@weight(3)
async def arrange(season):
    facts = season.facts
    if match := any_of(
        season, (m for m in facts.games if not m.result and facts.users.keys() >= set(m.seats))
    ):
        at = int(season.world.now.timestamp()) + 3600 * season.dice.choice([2, 50, 100, 140])
        for seat, name in zip(match.seats, ("propose", "accept"), strict=False):
            await press(season, member(facts.users[seat]), f"rk:{name}:1:{match.id}:{at}")
        if season.dice.random() < 0.3:
            await as_staff(season, dates.postpone, soon(season, 30, 50, 200))


@weight(2)
async def offer_times(season):
    """The answer is left to whoever presses a button of its post."""
    facts = season.facts
    if match := any_of(season, (m for m in facts.games if not m.result and m.seats[0] in facts.users)):
        moments = (season.world.now + timedelta(hours=n) for n in season.dice.sample([3, 30, 60, 120], 3))
        season.ledger.reported.pop(match.id, None)
        await do(season, member(facts.users[match.seats[0]]), match_times.propose, match.id, *moments)


@weight(0.4)
async def forget_me(season):
    actor, facts = some_player(season, out=season.dice.random() < 0.7), season.facts
    barred = any(
        facts.entrants[e].status == "disqualified" for e, user in facts.users.items() if user == actor.user_id
    )
    await season.attempt(actor, privacy.forget(season.world.service, actor))
    if barred and await do(season, actor, signup.join, actor.name):
        season.require(["a disqualified player is back"])


@weight(6)
async def press_an_old_button(season, late=False):
    """A yes that goes through must have been given to the question that would be asked now."""
    yeses = [each for each in season.buttons if each[1].split(":")[1] in QUESTIONS and each[1].count(":") > 2]
    pool = yeses[-1:] if late else season.buttons[-season.dice.choice([10, 60]) :]
    if not pool:
        return
    actor, custom_id, then = season.dice.choice(pool)
    _, name, _, *rest = custom_id.split(":")
    world, asks = season.world, (actor, custom_id, then) in yeses and len(rest) > (name in _ABOUT_ONE)
    if name == "end" and asks and season.dice.random() < 0.8:
        return
    asked = (
        asks and name != "close" and await world.look(STAFF, *QUESTIONS[name], *rest[: name in _ABOUT_ONE])
    )
    await press(season, actor, custom_id)
    after = world.facts()
    if after.essence() != season.facts.essence():
        season.counts["old buttons that acted"] += 1
        if asked and _gist(asked) != _gist(then):
            season.require([f"a yes to “{words(then)}” was taken for “{words(asked)}”"])
        if name == "close" and asks:
            were_open = [m.id for m in season.facts.open if not m.set_aside]
            told = f"has {len(were_open)} open " in words(then)
            season.require(
                [f"a yes to “{words(then)}” closed {were_open}"]
                * (bool(were_open) and not told and not season.facts.event.checking_in)
            )


async def answer_late(season):
    await press_an_old_button(season, late=True)


def _gist(shown):
    lines = [
        line
        for line in words(shown).splitlines()[1:]
        if ":R⟧" not in line and "Nothing was published" not in line
    ]
    return (
        "".join(lines).replace("This has changed since you were asked, so nothing was done yet.", "").strip()
    )
