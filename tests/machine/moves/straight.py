"""The straight path."""

from datetime import UTC, datetime

from bot.rendering.screen import Screen
from league.actions.matches import results
from league.actions.players import check_in, managing
from tests.machine import checks
from tests.machine.moves.acting import QUESTIONS, do, press, rule, send_report, some_entry, some_name
from tests.machine.world import STAFF, member


async def carry_on(run):
    """Players play, and an organiser does what the panel and the posts ask for."""
    world, facts = run.world, run.facts
    world.online = True
    if not facts.live:
        return
    if facts.event.checking_in:
        for entrant, user in facts.users.items():
            if (
                entrant in facts.active
                and not facts.entrants[entrant].checked_in
                and run.dice.random() < 0.93
            ):
                await do(run, member(user), check_in.check_in)
    if facts.open:
        for match in facts.open:
            for step in range(match.choosing):
                await do(run, STAFF, results.choose_seat, match.id, match.version + step, 0)
            other = not match.reports and run.dice.random() < 0.3 and await send_report(run, match)
            if not (
                other and await do(run, other, results.confirm, match.id, match.version + match.choosing + 1)
            ):
                await rule(run, match, await some_entry(run, match))
        return
    screen, event = await checks.panel(world), facts.event
    offered = {button.id.split(":")[1]: button.id for button in screen.buttons}
    stuck = [group for group in facts.current if group.wait == "dead-end"]
    if "end" in offered and run.dice.random() < 0.3:
        await say_yes(run, offered["end"])
    elif "end" in offered or (not event.stage and len(facts.active) < 5):
        await do(run, STAFF, managing.restore, some_name(run, out=True))
        await say_yes(run, offered.get("next") or offered["draft"])
    elif stuck:
        await press(
            run, STAFF, f"rk:dead-end:1:{stuck[0].id}:{stuck[0].round + (stuck[0].phase != 'void')}:1"
        )
    elif (
        "draft" in offered
        or event.wait
        or not event.wake_at
        or any(g.wait == "voided" for g in facts.current)
    ):
        await say_yes(run, offered.get("draft") or offered["next"])
    else:
        world.now = datetime.fromtimestamp(max(event.wake_at, event.next_at or 0), UTC)
        if event.next_at and facts.settings["check_in"] != "off":
            world.now = datetime.fromtimestamp(event.wake_at, UTC)


async def say_yes(run, custom_id):
    """Press a button, and then the yes of each question that follows."""
    for _ in range(3):
        shown = await press(run, STAFF, custom_id)
        yeses = (
            [b.id for b in shown.buttons if b.id.split(":")[1] in QUESTIONS]
            if isinstance(shown, Screen)
            else []
        )
        if not yeses:
            return
        custom_id = yeses[0]
