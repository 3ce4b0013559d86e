"""Discord misbehaves."""

import asyncio

from stress.play import DAY, Event, add_server
from stress.standin.rest import EDIT, HISTORY, LOST, SEND, Fault
from stress.trial import Trial, expect

_ALWAYS = float("inf")


async def errors(trial: Trial) -> None:
    """Each kind of failure on a send, an edit and a look at the history, before and after it takes effect."""
    discord = trial.discord
    cases = [(429, False), (500, False), (503, False), (LOST, False), (500, True), (503, True), (LOST, True)]
    server = add_server(trial, len(cases))
    await trial.start()
    events = [
        await Event.create(trial, server, range(100, 106), channel=n, rounds=3) for n in range(len(cases))
    ]
    trial.ledger.untouched.update(event.id for event in events)
    for remembers in (True, False):
        discord.nonce_seconds = 120 * remembers
        for channel, (status, accepted) in zip(server.channels, cases, strict=True):
            # discord.py itself repeats a 500 within seconds, and Discord does keep a nonce as long as that.
            if remembers or (status, accepted) != (500, True):
                discord.faults += [
                    Fault(route, status, 2, accepted, channel) for route in (SEND, EDIT, HISTORY)
                ]
        planned = sum(fault.times for fault in discord.faults)
        events[-1].reach_next_date()
        await trial.settle()
        for event in events:
            await event.play_round()
        await trial.settle()
        unused = [fault for fault in discord.faults if fault.times and fault.route != HISTORY]
        expect(not unused, f"These faults were never met: {unused}")
        trial.figures["errors and lost answers from Discord"] += int(
            planned - sum(f.times for f in discord.faults)
        )
        discord.faults.clear()


async def outage(trial: Trial) -> None:
    """An hour of 503 on one channel, of cut connections on another and of 403 on a third, while a fourth works."""
    discord, server = trial.discord, add_server(trial, 4)
    await trial.start()
    events = [await Event.create(trial, server, range(100, 104), channel=n, rounds=3) for n in range(4)]
    await trial.settle()
    down, cut, forbidden, sound = server.channels
    for channel, status in ((down, 503), (cut, LOST), (forbidden, 403)):
        discord.faults.append(Fault(r"\w+ /channels/.*", status, _ALWAYS, channel=channel))
    discord.requests.clear()
    events[-1].reach_next_date()
    await trial.until(lambda: len(discord.history[sound]) > 1, "the sound channel has its round")
    for _ in range(24):
        await events[2].join(trial.dice.randrange(200, 10**6))
        discord.clock.skip(150)
        await asyncio.sleep(0.25)
    asked = {each: sum(r.subject == each for r in discord.requests) for each in (down, cut, forbidden)}
    trial.figures["requests to a failing channel in an hour"] = max(asked[down], asked[cut])
    trial.figures["requests to a forbidden channel in an hour"] = asked[forbidden]
    expect(max(asked.values()) <= 40 and asked[forbidden] <= 4, f"A retry storm: {list(asked.values())}")
    told = trial.rows("SELECT 1 FROM posts WHERE kind = 'broken' AND event_id = ?", events[2].id)
    expect(len(told) == 1, f"Staff was told {len(told)} times of the forbidden channel")
    discord.faults.clear()
    await events[2].press(events[2].staff, "repair")
    await trial.settle()
    left = trial.rows("SELECT id FROM posts WHERE message_id IS NULL AND kind != 'broken' AND NOT removed")
    expect(not left, f"After the outage and the repair, posts {left} are still missing")


async def long_outage(trial: Trial) -> None:
    """Discord takes a post, loses the answer, and is then down for days. Nobody presses anything."""
    discord, server = trial.discord, add_server(trial)
    await trial.start()
    event = await Event.create(trial, server, range(100, 104), rounds=3)
    await trial.settle()
    discord.faults += [Fault(SEND, LOST, accepted=True), Fault(r"\w+ /channels/.*", 503, _ALWAYS)]
    event.reach_next_date()
    for _ in range(72):
        await asyncio.sleep(0.15)
        discord.clock.skip(DAY / 24)
    discord.faults.clear()
    await trial.settle()
    left = trial.rows("SELECT id, problem FROM posts WHERE problem NOT IN ('', 'retired')")
    expect(not left, f"Discord is back, and posts are still held: {left}")


async def dropped_gateway(trial: Trial) -> None:
    discord, server = trial.discord, add_server(trial)
    gateway, trial.tolerated = discord.gateway, "Attempting a reconnect"
    await trial.start()
    event = await Event.create(trial, server, range(100, 106), rounds=6)
    trial.ledger.untouched.add(event.id)
    ways = ("cut", "reconnect", "invalidate", "4000", "1000")
    for number, how in enumerate(ways, 1):
        event.reach_next_date()
        await gateway.drop(how)
        await trial.until(lambda: gateway.connected, f"the bot is back after “{how}”")
        await trial.settle()
        expect(event.row["round"] == number, f"After “{how}” it is round {event.row['round']}, not {number}")
        await event.play_round()
        trial.figures["gateway drops"] += 1
    await trial.settle()
    expect(gateway.logins + gateway.resumes <= 1 + 2 * len(ways), "The bot connected again and again")


async def lost_replies(trial: Trial) -> None:
    """Discord fails the answer to a report. The user tries again, and it counts once."""
    discord, server = trial.discord, add_server(trial)
    await trial.start()
    event = await Event.create(trial, server, range(100, 112), rounds=3)
    await event.next_round()
    cases = [
        (route, status) for route in ("POST /interactions/.*", "PATCH /webhooks/.*") for status in (404, LOST)
    ]
    for match, (route, status) in zip(event.matches(), cases, strict=False):
        discord.faults.append(Fault(route, status))
        first = asyncio.create_task(event.report(match, 0, [1, 2]))
        await trial.until(lambda: not discord.faults[-1].times, "the answer has failed")
        first.cancel()
        await event.report(match, 0, [1, 2])
        trial.figures["errors and lost answers from Discord"] += 1
    await trial.settle()
    posts = trial.rows("SELECT 1 FROM posts WHERE kind = 'report'")
    expect(len(posts) == len(cases), f"{len(cases)} reports were announced {len(posts)} times")
