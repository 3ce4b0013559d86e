"""Two things at once."""

import asyncio

from stress.play import Event, add_server, begin_draw
from stress.process.launcher import Bot
from stress.trial import Trial, expect


async def reports_at_once(trial: Trial) -> None:
    server = add_server(trial)
    await trial.start()
    event = await Event.create(trial, server, (), rounds=2, cap=36)
    await asyncio.gather(*(event.join(user) for user in [*range(100, 140), *range(100, 140)]))
    statuses = [row["status"] for row in trial.rows("SELECT status FROM entrants")]
    expect((len(statuses), statuses.count("active")) == (40, 36), f"Joining at once gave {statuses}")
    await event.next_round()
    matches = event.matches()
    seconds = [(1, [1, 2]), (1, [2, 1]), (0, [1, 2])] * (len(matches) // 3)
    await asyncio.gather(
        *(
            event.report(match, *report)
            for match, second in zip(matches, seconds, strict=True)
            for report in trial.dice.sample([(0, [1, 2]), second], 2)
        )
    )
    await trial.settle()
    for match, (seat, places) in zip(matches, seconds, strict=True):
        row = trial.row("matches", match["id"])
        agreed, disputed = bool(seat) and places == [1, 2], places != [1, 2]
        found = (bool(row["result"]), bool(row["disputed_by"]), len(row["reports"]))
        expect(found == (agreed, disputed, 1 + seat), f"Two reports at once left {row}")
        trial.figures["races"] += 1


async def changes_during_a_draw(trial: Trial) -> None:
    server = add_server(trial)
    await trial.start()
    event = await Event.create(trial, server, range(100, 108), format="swiss", rounds=4)
    await event.next_round()
    first = event.matches()
    for match in first:
        await event.set_result(match, [1, 2])
    async with trial.frozen_workers():
        await begin_draw(event)
        await event.set_result(first[0], [2, 1])
        expect(event.row["round"] == 1, "The correction missed the draw")
    await trial.settle()
    winners = {first[0]["seats"][1], *(match["seats"][0] for match in first[1:])}
    mixed = [match["seats"] for match in event.matches() if len(winners & set(match["seats"])) == 1]
    expect(
        len(event.matches()) == 4 and not mixed,
        f"The draw ignored the correction: winners meet losers {mixed}",
    )

    await event.play_round()
    dropped = event.entrants()[0]
    async with trial.frozen_workers():
        await begin_draw(event)
        await event.order("player drop", player=f"#{dropped}")
        await event.join(108)
        expect(event.row["round"] == 2, "The drop missed the draw")
    await trial.settle()
    seated = sorted(seat for match in event.matches() for seat in match["seats"])
    expect(seated == event.entrants()[1:], f"After a drop and an entry during the draw, {seated} play")
    trial.figures["races"] += 2


async def staff_and_scheduler(trial: Trial) -> None:
    server, rounds = add_server(trial), 16
    await trial.start()
    event = await Event.create(trial, server, range(100, 106), rounds=rounds)
    await event.order("event settings", setting="no_show_limit", value="0")
    trial.ledger.untouched.add(event.id)
    await event.next_round()
    for number in range(2, rounds + 1):
        clock, date = trial.discord.clock, event.row["next_at"]
        # A moment early, so that the date passes by itself, within a pulse of the presses.
        clock.skip(date - clock.time() - 0.3)
        await asyncio.sleep(trial.dice.uniform(0.2, 0.45))
        presses = [event.press(event.staff, "close", 0, f"1.{number - 1}") for _ in range(2)]
        await asyncio.gather(*presses, event.order("round next"))
        await trial.settle()
        expect(event.row["round"] == number, f"Opening round {number} at once led to {event.row['round']}")
        trial.figures["races"] += 1


async def second_bot(trial: Trial) -> None:
    server = add_server(trial)
    await trial.start()
    event = await Event.create(trial, server, range(100, 104), rounds=2)
    logins, second = trial.discord.gateway.logins, Bot(trial.discord, trial.bot.folder, quick=True)
    second.launch()
    try:
        await event.next_round()
        await trial.until(lambda: not second.alive, "the second bot has given up", 10)
    finally:
        await second.kill()
    expect(second.status == 2 and len(second.log.splitlines()) == 1, f"The second bot said: {second.log}")
    expect(trial.discord.gateway.logins == logins, "The second bot logged in")
    await event.play_round()
    await trial.settle()
    trial.figures["races"] += 1
