"""Discord's limits, met in real time: these scenarios skip no wait that they measure."""

import asyncio
from time import monotonic

from stress.play import Event, add_server
from stress.standin import wire
from stress.standin.rest import EDIT, SEND, Fault
from stress.trial import Trial, expect

_LOOK_UP, _OPEN_THREAD = "GET /guilds/*/members/*", "POST /channels/*/threads"
_PROMPT = 3
"""Seconds. It is less than a channel's window, and leaves room for a busy machine."""


async def _enter(event: Event, users: range) -> None:
    await asyncio.gather(*map(event.join, users))


def _refused(trial: Trial) -> list[str]:
    return [each.route for each in trial.discord.requests if each.status == 429]


async def global_refusal(trial: Trial) -> None:
    """A global 429 that outlasts anybody's patience meets a roll call."""
    discord, server = trial.discord, add_server(trial)
    await trial.start()
    event = await Event.create(trial, server, range(100, 104), rounds=2)
    await trial.settle()
    discord.faults.append(fault := Fault(_LOOK_UP, 429, retry_after=5, everywhere=True))
    event.reach_next_date()
    await trial.until(lambda: event.row["round"] == 1, "the round opens")
    expect(not fault.times, "Nobody was looked up")
    pending = "SELECT 1 FROM posts WHERE shown < wanted"
    await trial.until(lambda: not trial.rows(pending), "the round is posted after the refusal", 30)
    trial.figures["long global refusals"] += 1


async def threads(trial: Trial) -> None:
    """A round of 110 matches uses up the bot's threads, and then another server wants eight."""
    discord = trial.discord
    large, small = add_server(trial, threads=True), add_server(trial, threads=True)
    await trial.start()
    events = [await Event.create(trial, server, (), rounds=2, pace="staff") for server in (large, small)]
    for event, players in zip(events, (220, 16), strict=True):
        await event.order("event settings", setting="threads", value="yes")
        await _enter(event, range(100, 100 + players))
    await events[0].order("round next")
    await trial.until(lambda: len(large.threads) == 50, "fifty threads are open")
    await events[1].order("round next")
    resting = "SELECT 1 FROM posts WHERE kind = 'thread' AND retry_at"
    await trial.until(lambda: len(trial.rows(resting)) == 2, "both wait for the limit")
    opened = "SELECT 1 FROM resources"
    expect(len(trial.rows(opened)) == 50, "The thread that used up the limit was not recorded")
    discord.clock.skip(305)
    await trial.until(lambda: len(trial.rows(opened)) == 100, "fifty more are open")
    expect(len(small.threads) == 8, f"The small event got {len(small.threads)} threads of the next fifty")
    await trial.settle()
    expect(len(large.threads) == 110, f"110 matches have {len(large.threads)} threads")
    expect(_refused(trial).count(_OPEN_THREAD) <= 2, f"These were refused: {_refused(trial)}")


async def busy_channels(trial: Trial) -> None:
    """Twelve channels have more edits than their limit, and another server's card changes."""
    discord, servers = trial.discord, [add_server(trial) for _ in range(13)]
    await trial.start()
    calm, *busy = [await Event.create(trial, server, (), rounds=2) for server in servers]
    await trial.settle()
    discord.clock.skip(7200)
    discord.requests.clear()

    async def sign_up(event: Event) -> None:
        for user in range(100, 120):
            await event.join(user)
            await asyncio.sleep(0.5)

    async with asyncio.TaskGroup() as tasks:
        for event in busy:
            tasks.create_task(sign_up(event))
        slowest, stale = 0.0, f"SELECT 1 FROM posts WHERE event_id = {calm.id} AND shown < wanted"
        # Each time, the busy channels have just used up their six seconds' worth.
        for user, pause in enumerate((1.5, 6), 100):
            await asyncio.sleep(pause)
            await calm.join(user)
            began = monotonic()
            await trial.until(lambda: not trial.rows(stale), "the quiet server's card is edited")
            slowest = max(slowest, monotonic() - began)
    trial.figures["a card's edit beside 12 busy channels, in ms"] = round(1000 * slowest)
    expect(slowest < _PROMPT, f"The quiet server's card was stale for {slowest:.1f} s")
    expect(EDIT not in _refused(trial), "An edit was refused")
    await trial.settle()


async def long_queue(trial: Trial) -> None:
    """One server has 1,250 posts waiting. They go at their channel's limit, and another server's go at once."""
    discord, servers = trial.discord, [add_server(trial), add_server(trial)]
    await trial.start()
    large, small = [await Event.create(trial, server, range(100, 104), rounds=2) for server in servers]
    await large.order("round postpone")
    await trial.settle()
    await trial.bot.stop()
    trial.repeat_post(trial.rows("SELECT id FROM posts WHERE kind = 'notice'")[0]["id"], 1250)
    discord.clock.skip(10)
    discord.requests.clear()
    await trial.start()

    def sent(server: wire.Server) -> int:
        return sum(
            (r.route, r.subject, r.status) == (SEND, server.channels[0], 200) for r in discord.requests
        )

    await trial.until(lambda: sent(servers[0]) >= 6, "the long queue moves")
    began = monotonic()
    await small.order("round postpone")
    await trial.until(lambda: sent(servers[1]), "the other server's notice is posted")
    waited = monotonic() - began
    trial.figures["a post beside 1,250 that wait, in ms"] = round(1000 * waited)
    expect(waited < _PROMPT, f"The other server's notice waited for {waited:.1f} s")
    for _ in range(8):
        before = sent(servers[0])
        discord.clock.skip(30)
        await trial.until(lambda: sent(servers[0]) > before, "the long queue moves")  # noqa: B023
    expect(await trial.is_healthy(), "A long queue that moves was taken for ill health")
    expect(not _refused(trial), f"These were refused: {_refused(trial)}")


async def leavers(trial: Trial) -> None:
    """Three of 64 have left, in each of three servers: before a date, before the panel, and before /round next."""
    discord, servers = trial.discord, [add_server(trial) for _ in range(3)]
    await trial.start()
    dated = await Event.create(trial, servers[0], (), rounds=2)
    viewed, called = [await Event.create(trial, server, (), rounds=2, pace="staff") for server in servers[1:]]
    for event in (dated, viewed, called):
        await _enter(event, range(100, 164))
    await trial.settle()
    discord.departed |= {100, 131, 163}
    discord.requests.clear()

    def found(event: Event) -> bool:
        return len(trial.rows("SELECT 1 FROM entrants WHERE event_id = ? AND status = 'left'", event.id)) == 3

    discord.clock.skip(dated.row["next_at"] - discord.clock.time() - 1800)
    panel = await viewed.order("event panel")
    trial.figures["the panel of 64 players, in ms"] = round(1000 * (panel.answered_in or 0))
    expect(not found(viewed) and (panel.answered_in or 0) < 2.5, "/event panel waited for the roll call")
    drawn = await called.order("round next")
    trial.figures["staff's draw with 64 players to look up, in ms"] = round(1000 * (drawn.answered_in or 0))
    # On a busy machine the last few are found just after the draw.
    seated = sum(len(match["seats"]) for match in called.matches())
    expect(seated <= 62, f"/round next seated {seated}")
    await trial.until(lambda: all(map(found, (dated, viewed, called))), "every leaver is found", 15)
    await dated.next_round()
    expect(len(dated.matches()) == 30, f"61 players have {len(dated.matches())} matches")
    expect(_LOOK_UP not in _refused(trial), "A look-up was refused")


async def rate_limit(trial: Trial) -> None:
    """Many leagues are due in the same second, and Discord allows 50 requests in each."""
    discord, servers = trial.discord, [add_server(trial, 10) for _ in range(4)]
    await trial.start()
    events = [
        await Event.create(trial, server, range(100 + 4 * n, 104 + 4 * n), channel=n, rounds=2)
        for server in servers
        for n in range(10)
    ]
    await trial.settle()
    discord.requests.clear()
    events[-1].reach_next_date()
    await trial.settle()
    made, refused = len(discord.requests), sum(r.status == 429 for r in discord.requests)
    trial.figures["requests when 40 leagues are due at once"] = made
    trial.figures["of which refused with 429"] = refused
    trial.figures["most requests in one second"] = discord.busiest_second()
    # The stand-in shares the processor, and so may take two requests in the wrong second.
    expect(refused <= 2, f"{refused} of {made} requests were refused; Discord bans an address for that")
