"""A process with some of the bot's shards, against the stand-in."""

import asyncio
import sys
import time

import pytest

if sys.platform != "linux":
    pytest.skip("The launcher needs Linux", allow_module_level=True)

from bot.api.rate_limit import RateLimit
from storage.file.migrate import migrate
from storage.file.parts import path_for
from storage.file.shards import Shards
from storage.file.splitting import split
from stress.process.launcher import Bot, until
from stress.records import query
from stress.standin import wire
from stress.standin.rest import Discord
from tests.support.process import last_line

HALVES = Shards.read("0/2"), Shards.read("1/2")


@pytest.fixture
async def discord():
    async with Discord(shards=2) as discord:
        yield discord


@pytest.fixture
def servers(discord):
    """One on each shard."""
    return [discord.add_server((10**11 + n) << 22, None, wire.WITHOUT_PICTURES) for n in (0, 1)]


@pytest.fixture
async def process(discord, tmp_path):
    """Makes a bot with this setting, on the empty part for some shard, or else on an empty whole database."""
    made = []

    def make(setting, part=None):
        (folder := tmp_path / str(len(made))).mkdir()
        made.append(bot := Bot(discord, folder, quick=True, shards=setting))
        migrate(bot.database)
        if part is not None:
            split(bot.database, HALVES)
            for file in folder.glob("roundkeeper.db*"):
                file.unlink()
            path_for(bot.database, HALVES[part]).rename(bot.database)
        return bot

    yield make
    for bot in made:
        await bot.kill()


@pytest.mark.parametrize(
    ("setting", "part", "words"),
    [("0/2", 1, "Set it to 1/2"), ("", 0, "is not set. Set it to 0/2"), ("0/2", None, "roundkeeper split")],
)
async def test_the_wrong_database_is_refused_before_discord_is_called(discord, process, setting, part, words):
    bot = process(setting, part)
    before = bot.database.read_bytes()
    assert words in await last_line(bot, 2)
    assert not discord.requests and bot.database.read_bytes() == before


async def test_a_process_opens_only_its_own_shards(discord, servers, process):
    await process("1/2", 1).start()
    assert discord.gateway.logins == 1 and not discord.gateway.has([0])
    assert "/join" in (await discord.command(servers[1].user(100), "help")).text


@pytest.mark.parametrize(
    ("code", "setting", "part", "status", "words"),
    [
        (
            4011,
            "1/2",
            1,
            2,
            "too many servers each (code 4011). For more shards, use: roundkeeper split 1/4 3/4",
        ),
        (4010, "1/2", 1, 2, "does not accept the shards 1/2"),
        (4011, "0/1", None, 2, "Unset ROUNDKEEPER_SHARDS"),
        (4011, "", None, 1, "Start again"),
        (4010, "", None, 1, "Start again"),
    ],
)
async def test_a_refusal_of_the_shards_is_explained(discord, process, code, setting, part, status, words):
    discord.gateway.shards, discord.gateway.refusal = 1, code
    assert words in await last_line(process(setting, part), status)


async def test_stop_dms_says_so_where_it_cannot_reach_the_server(discord, servers, process):
    bots = [process(str(shards), part) for part, shards in enumerate(HALVES)]
    for bot, server in zip(bots, servers, strict=True):
        await bot.start()
        await discord.press(server.user(100), f"rk:dms:{server.id}:1")

    def wanted():
        return [[row["dms"] for row in query(bot.database, "SELECT dms FROM preferences")] for bot in bots]

    near, far = [await discord.press(wire.User(100), f"rk:dms:{server.id}:0") for server in servers]
    assert "now come in the channel" in near.text and "Use /me in the event's server" in far.text
    assert wanted() == [[0], [1]]
    await discord.press(servers[1].user(100), f"rk:dms:{servers[1].id}:0")
    assert wanted() == [[0], [0]]


async def test_a_server_in_an_outage_at_start_has_not_departed(discord, servers, process, monkeypatch):
    gone, bot = discord.add_server((10**11 + 3) << 22), process("1/2", 1)
    await bot.start()
    for server in (servers[1], gone):
        await discord.press(server.user(100), f"rk:dms:{server.id}:1")
    await bot.stop()
    del discord.servers[gone.id]
    monkeypatch.setattr(wire, "guild", lambda server: {"id": str(server.id), "unavailable": True})
    await bot.start()
    await until(lambda: query(bot.database, "SELECT 1 FROM departures"), "a departure is noted")
    assert query(bot.database, "SELECT guild_id FROM departures") == [{"guild_id": gone.id}]


@pytest.mark.parametrize("settings", [("0/2", "1/2"), ("0/2", "1/4", "3/4"), [f"{n}/8" for n in range(8)]])
@pytest.mark.more
async def test_processes_together_make_no_more_than_fifty_requests_a_second(settings):
    async def requests(shards):
        pace, times = RateLimit(shards.share), []
        for _ in range(round(64 * shards.share)):
            await pace.wait()
            times.append(time.monotonic())
        return times

    each = await asyncio.gather(*(requests(Shards.read(setting)) for setting in settings))
    times = sorted(at for own in each for at in own)
    assert min(later - earlier for earlier, later in zip(times, times[50:], strict=False)) >= 0.999
