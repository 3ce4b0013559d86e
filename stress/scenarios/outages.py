"""Users cannot reach the bot, or the bot cannot reach Discord."""

import asyncio
from contextlib import suppress

from stress.play import Event, add_server
from stress.process.options import Kills
from stress.standin import wire
from stress.standin.rest import Fault, Unanswered
from stress.trial import Trial, expect

_HOUR = 3600


async def _pass(trial: Trial, seconds: float) -> None:
    """Kill the bot at the end of a time in which it ran. It would take a plain skip for a suspend."""
    await trial.bot.kill()
    trial.discord.gateway.forget()
    trial.discord.clock.skip(seconds)
    trial.change(
        "UPDATE facts SET value = json_replace(value, '$[0]', ?) WHERE name = 'heartbeat'",
        int(trial.discord.clock.time()),
    )


def _apologies(event: Event) -> list[str]:
    posted = map(wire.text_of, event.trial.discord.history[event.server.channels[0]].values())
    return [each for each in posted if "could not be reached" in each]


async def over_a_deadline(trial: Trial) -> None:
    """One shard is away, and one server of the other is unavailable. The bot dies during that, and after it."""
    discord, gateway = trial.discord, trial.discord.gateway
    gateway.shards, trial.bot.shards = 2, range(2)
    permissions = wire.WITHOUT_PICTURES
    servers = [discord.add_server(number << 22, permissions=permissions) for number in (2, 3, 4)]
    await trial.start()
    sound, cut_off, unavailable = events = [
        await Event.create(trial, server, range(100, 104), rounds=3) for server in servers
    ]
    trial.ledger.untouched.update(event.id for event in events)
    await unavailable.next_round()
    date = unavailable.row["next_at"]
    trial.options["counts_outages"] = True
    await _pass(trial, date - discord.clock.time() - _HOUR)
    await trial.start()

    def away() -> list[int]:
        sql = "SELECT each.value ->> 0 AS id FROM facts, json_each(facts.value, '$[1]') AS each"
        return sorted(row["id"] for row in trial.rows(f"{sql} WHERE name = 'heartbeat'"))

    await cut_off.order("standings")
    await trial.settle()
    await asyncio.sleep(1)
    gateway.down.add(1)
    await gateway.drop("reconnect", [1])
    await gateway.set_available(servers[2], False)
    await trial.until(lambda: away() == [servers[1].id, servers[2].id], "the outage is noted")
    expect(not await trial.is_healthy(), "With a shard away, the bot was healthy")
    await _pass(trial, 2 * _HOUR)
    trial.bot.launch(**trial.options)
    await trial.until(lambda: sound.row["round"] == 2, "the server that can reach the bot carries on")
    for event in (cut_off, unavailable):
        expect(len(event.matches()) == 2 and event.row["round"] == 1, "A round closed during the outage")

    await trial.bot.kill()
    gateway.forget()
    gateway.down.clear()
    servers[2].available, trial.killing = True, Kills(only=r"^outages\.")
    await trial.start()
    await trial.until(lambda: not away(), "the outage is made up for")
    await trial.settle()
    for event in (cut_off, unavailable):
        moved_to = event.row["next_at"]
        expect(3 * _HOUR <= moved_to - date < 3.2 * _HOUR, f"The date moved by {moved_to - date} s")
        expect(
            [f"<t:{moved_to}:F>" in each for each in _apologies(event)] == [True],
            "Players were not told once",
        )
        await event.play_round()
        trial.figures["deadlines held in an outage"] += 1
    expect(not _apologies(sound), "A server that was never away was given time")
    await trial.settle()


async def downtime(trial: Trial) -> None:
    """The process is down over a deadline: for a minute, which moves nothing, and then for two hours."""
    clock, server = trial.discord.clock, add_server(trial)
    await trial.start()
    event = await Event.create(trial, server, range(100, 104), rounds=3)
    await event.order("event settings", setting="no_show_limit", value="0")
    await event.next_round()
    trial.options["counts_outages"] = True
    for seconds in (60, 2 * _HOUR):
        date = event.row["next_at"]
        await _pass(trial, date - clock.time() - seconds / 2)
        clock.skip(seconds)
        await trial.start()
        await trial.settle()
        expect(event.row["round"] == 2, f"After {seconds} s down, it is round {event.row['round']}")
    moved = event.row["next_at"] - date
    expect(3 * _HOUR <= moved < 3.2 * _HOUR and len(_apologies(event)) == 1, f"The date moved by {moved} s")
    trial.figures["deadlines held in an outage"] += 1


async def health(trial: Trial) -> None:
    """The bot is healthy while posts go out, whatever one channel forbids."""
    discord, server = trial.discord, add_server(trial)
    await trial.start()
    forbidden, event = [await Event.create(trial, server, (), channel=n, rounds=2) for n in range(2)]
    await trial.settle()

    async def is_healthy_later() -> bool:
        await asyncio.sleep(1)
        for _ in range(5):
            discord.clock.skip(40)
            await asyncio.sleep(0.3)
        return await trial.is_healthy()

    discord.faults.append(Fault(r"\w+ /channels/.*", 403, 99, channel=server.channels[0]))
    await forbidden.join(100)
    expect(await is_healthy_later(), "One forbidden channel was taken for ill health")
    discord.answering.clear()
    await event.join(100)
    expect(not await is_healthy_later(), "No request was answered for minutes, and the bot was healthy")
    discord.answering.set()
    await trial.settle()
    expect(await trial.is_healthy(), "Posts went out again, and the bot was not healthy")
    discord.faults.append(Fault(r"\w+ /channels/.*", 503, 99))
    await event.join(101)
    expect(not await is_healthy_later(), "Every post failed for minutes, and the bot was healthy")


async def failing_api(trial: Trial) -> None:
    """The gateway stays up over a deadline, and every request fails, so that no report can be answered."""
    discord, server = trial.discord, add_server(trial)
    trial.options["counts_outages"] = True
    await trial.start()
    event = await Event.create(trial, server, range(100, 104), rounds=3)
    await trial.settle()
    await _pass(trial, event.row["next_at"] - discord.clock.time())
    await trial.start()
    await trial.settle()
    await _pass(trial, event.row["next_at"] - discord.clock.time() - 200)
    await trial.start()
    await trial.settle()
    discord.faults.append(Fault(".*", 503, float("inf")))
    discord.patience = 1
    with suppress(Unanswered):
        await discord.command(server.user(100), "me")
    for _ in range(5):
        discord.clock.skip(60)
        await asyncio.sleep(0.5)
    discord.faults.clear()
    await trial.until(
        lambda: _apologies(event) or event.row["round"] > 1, "the bot has noticed the end of it"
    )
    expect(
        len(event.matches()) == 2 and event.row["round"] == 1, "Matches were forfeited while the API failed"
    )
    trial.figures["deadlines held in an outage"] += 1
