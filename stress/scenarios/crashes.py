"""SIGKILL at every kind of write, on both sides of every send, and at random."""

import asyncio
from functools import partial

from stress import probes
from stress.play import DAY, Event, add_server, season
from stress.process.options import Kills
from stress.refusals import FOR_ANYONE, is_refusal
from stress.situations.events import every_situation
from stress.standin.rest import SEND, Fault
from stress.standin.wire import Option
from stress.trial import Trial, expect

_UNNAMED = 200_000_000_000_000_001
"""An account that a roster gives without its name."""


async def every_point_of_a_season(trial: Trial) -> None:
    """From the first migration to the final table, the bot dies at each point when it first gets there."""
    server, trial.killing = add_server(trial), Kills()
    await trial.start()
    await season(await Event.create(trial, server, range(100, 109), rounds=3), late=109)


async def random_points(trial: Trial) -> None:
    """Two more formats side by side, dying at points by chance, and from outside in the middle of anything."""
    servers = [add_server(trial), add_server(trial)]
    await trial.start()
    swiss = await Event.create(
        trial, servers[0], range(100, 110), format="swiss", pace="staff", rounds=3, cut=4
    )
    fixtures = await Event.create(trial, servers[1], range(100, 105), format="round-robin")
    trial.killing = Kills(chance=0.04)
    await trial.restart()

    async def strike() -> None:
        for _ in range(30):
            await asyncio.sleep(trial.dice.uniform(0.05, 1.2))
            await trial.restart()

    async def play() -> None:
        await season(swiss)
        await season(fixtures)

    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(strike())
        tasks.create_task(play())
    await trial.settle()


async def season_by_chance(trial: Trial) -> None:
    """For the long run: the seed picks the format, the field, and the points at which the bot dies in each round."""
    dice, server = trial.dice, add_server(trial)
    kinds: list[dict[str, Option]] = [
        {"rounds": 3},
        {"format": "swiss", "rounds": 3},
        {"format": "swiss", "pace": "staff", "rounds": 3, "cut": 4},
        {"format": "round-robin"},
        {"format": "knockout"},
    ]
    options, kills = dice.choice(kinds), Kills(chance=dice.uniform(0.1, 0.4))
    players = dice.randint(4, 6) if options.get("format") == "round-robin" else dice.randint(6, 11)
    trial.options["without_workers"], trial.killing = True, kills.model_copy()
    await trial.start()
    event = await Event.create(trial, server, range(100, 100 + players), channel=0, **options)
    await season(event, anew=kills)
    await trial.settle()


async def one_round(trial: Trial, only: str) -> None:
    """The short run for the sabotages and the harness's own tests, with kills at the points that match."""
    server, trial.killing = add_server(trial), Kills(only=only)
    await trial.start()
    event = await Event.create(trial, server, range(100, 104), rounds=2)
    trial.ledger.untouched.add(event.id)
    await event.next_round()
    await event.play_round()
    await event.order(
        "player adjust",
        player=f"#{trial.rows('SELECT id FROM entrants')[0]['id']}",
        points="1",
        reason="A bonus",
    )
    await trial.settle()


async def every_command(trial: Trial) -> None:
    """Each command and button by somebody who may use it, dying at each of its writes.

    This also shows that what the intruders try would work for the right person.
    """
    server = add_server(trial, 9, pictures=True)
    await trial.start()
    situations = await every_situation(trial, server)
    restore = await trial.save()
    trial.killing = Kills(
        only=r"^(?!delivery\.(note_attempt|delivered)|advance\.).*(before [A-Z ]+ \w+|COMMIT)$"
    )
    await restore()
    before, idle = trial.records().fingerprint(), []
    rightful = [(at, user) for at in situations for user in (at.event.staff, at.player)]
    for probe in await probes.every_probe():
        refused = True
        for at, user in rightful:
            refused &= is_refusal(await probe.send(user, at))
            if trial.records().fingerprint() != before:
                refused = False
                trial.figures["commands and buttons that write, killed at each write"] += 1
                await trial.settle()
                await restore()
                break
        if refused and probe.name not in FOR_ANYONE:
            idle.append(probe.name)
    expect(
        not idle,
        f"These work for nobody, so refusing intruders proves nothing: {idle}. See stress/situations.py",
    )


async def mishaps(trial: Trial) -> None:
    """The writes and sends that follow from trouble in a server, dying at each."""
    discord = trial.discord
    threaded, plain, other = add_server(trial, threads=True), add_server(trial, 3), add_server(trial)
    await trial.start()
    event = await Event.create(trial, threaded, range(100, 105), rounds=3)
    bare = await Event.create(trial, plain, range(100, 104), rounds=3)
    for each in (event, bare):
        await each.order("event settings", setting="threads", value="yes")
    for user in range(100, 104):
        await trial.ask(partial(discord.press, threaded.user(user), f"rk:dms:{threaded.id}:1"))
    by_id = f"name,discord id\n,{_UNNAMED}"
    preview = await trial.ask(partial(discord.submit, bare.staff, f"rk:paste:{bare.id}", {"list": by_id}))
    await trial.ask(partial(discord.press, bare.staff, preview.custom_ids[0]))
    await trial.settle()
    trial.killing = Kills(
        only="thread| match:| dm|broken|park|retry_later|report_deletion|left_server|import_event|note_removal"
        "|_look_up|learn_name|resume_denied"
    )
    await trial.restart()

    discord.departed.add(104)
    discord.clock.skip(event.row["next_at"] - discord.clock.time() - 1800)
    await trial.until(
        lambda: trial.rows("SELECT 1 FROM entrants WHERE status != 'active'"), "a leaver is found"
    )
    named = "SELECT 1 FROM entrants e JOIN members ON entrant_id = e.id WHERE user_id = ? AND e.name = ?"
    await trial.until(lambda: trial.rows(named, _UNNAMED, f"Player {_UNNAMED}"), "a name is learnt")
    discord.clock.skip(3600)
    await trial.settle()
    expect(len(threaded.threads) == 2, f"Two matches have {len(threaded.threads)} threads")

    closed, waiting = event.matches()
    discord.faults.append(Fault(SEND, 403, 99, channel=event.player(waiting["seats"][0]).id))
    (thread,) = trial.rows("SELECT * FROM resources WHERE kind = 'thread' AND subject = ?", closed["id"])
    discord.faults.append(Fault(SEND, 403, 99, channel=thread["discord_id"]))
    await event.report(closed, 0, [1, 2])
    discord.faults.append(Fault(SEND, 503, 6, channel=plain.channels[0]))
    await bare.report(bare.matches()[0], 0, [1, 2])
    await trial.settle()
    discord.clock.skip(6.5 * DAY)
    await trial.settle()

    discord.faults.append(Fault(SEND, 403, 99, channel=plain.channels[0]))
    await bare.report(bare.matches()[0], 0, [1, 2])
    await trial.settle()

    threaded.permissions, allowed = 0, threaded.permissions
    await trial.restart()
    await event.order("player adjust", player=f"#{closed['seats'][0]}", points="1", reason="Unseen at first")
    denied = "SELECT 1 FROM posts WHERE problem = 'permission'"
    await trial.until(lambda: trial.rows(denied), "a post waits for a permission")
    threaded.permissions = allowed
    await trial.restart()
    await trial.until(lambda: not trial.rows(denied), "it goes out when the permission is back")

    archive = (await event.order("event export")).body["files"]["event.json"].decode()
    manager = other.user(10, manager=True)
    while not trial.rows("SELECT 1 FROM events WHERE guild_id = ?", other.id):
        preview = await trial.ask(lambda: discord.submit(manager, "rk:paste:0", {"list": archive}))
        await trial.ask(partial(discord.press, manager, preview.custom_ids[0]))
    await trial.settle()

    async def tell(name: str, data: dict[str, object], sql: str) -> None:
        """An event that arrives just before a crash is lost, so it is sent until it has been noted."""
        for _ in range(20):
            await trial.until(lambda: discord.gateway.connected, "the bot is connected")
            await discord.gateway.dispatch(0, name, data)
            await asyncio.sleep(0.3)
            if trial.rows(sql):
                return
        expect(False, f"{name} was never noted")

    gone = {"id": str(plain.channels[0]), "guild_id": str(plain.id), "type": 0}
    await tell("CHANNEL_DELETE", gone, "SELECT 1 FROM audit WHERE text LIKE '%was deleted%'")
    await trial.settle()
    await tell("GUILD_DELETE", {"id": str(other.id)}, "SELECT 1 FROM departures")
    del discord.servers[other.id]
    trial.killing = Kills(only="erase")
    discord.clock.skip(31 * DAY)
    await trial.restart()

    def erased() -> bool:
        # It is one of the hourly chores.
        discord.clock.skip(3600 * (trial.dice.random() < 0.1))
        return not trial.rows("SELECT 1 FROM events WHERE guild_id = ?", other.id)

    await trial.until(erased, "the departed server's data is erased")
    for channel in other.channels:
        discord.history.pop(channel, None)
    await trial.settle()
