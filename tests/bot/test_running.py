"""`roundkeeper run` as its own process: the real client and scheduler, against a stand-in on loopback."""

import asyncio
import logging
import signal
import sys
import time
from datetime import UTC, datetime, timedelta

import pytest

if sys.platform != "linux":
    pytest.skip("The launcher needs Linux", allow_module_level=True)

from bot.api.rate_limit import RateLimit
from bot.clock import CheckedClock
from bot.running import set_up_logging
from storage.file.migrate import scripts
from stress.process.launcher import Bot, until
from stress.standin import wire
from stress.standin.rest import TOKEN, Fault
from tests.support.database import sql
from tests.support.process import last_line

SYNC = "PUT /applications/*/commands"


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
async def test_it_migrates_logs_its_invite_link_and_stops_cleanly(bot, number):
    await bot.start()
    assert sql(bot.database, "PRAGMA user_version") == [(len(scripts()),)]
    assert f"client_id={wire.BOT_ID}" in bot.log and f"permissions={wire.INVITED}" in bot.log
    assert await bot.stop(number) == 0
    assert not any(word in bot.log for word in ("Traceback", "ERROR", "Warning", TOKEN))
    assert not bot.database.with_name("roundkeeper.db-wal").exists()


async def test_commands_are_synced_only_when_they_changed(discord, bot):
    async def syncs_after_a_start():
        await bot.start()
        await bot.stop()
        return sum(request.route == SYNC for request in discord.requests)

    assert await syncs_after_a_start() == 1
    assert {"event", "join", "report"} <= {command["name"] for command in discord.commands}
    assert await syncs_after_a_start() == 1
    sql(bot.database, "UPDATE facts SET value = 'those of an older release' WHERE name = 'commands'")
    assert await syncs_after_a_start() == 2


@pytest.mark.more
async def test_the_real_scheduler_opens_a_round_on_the_real_clock(discord, tmp_path):
    server = discord.add_server(permissions=wire.WITHOUT_PICTURES)
    async with Bot(discord, tmp_path) as bot:
        tomorrow = f"{datetime.now(UTC) + timedelta(days=1):%Y-%m-%d %H:%M}"
        staff = server.user(10, manager=True)
        await discord.command(
            staff, "event create", name="Cup", format="feeder", first_date=tomorrow, rounds=3
        )
        for user in range(100, 104):
            await discord.command(server.user(user), "join")
        channel = discord.history[server.channels[0]]
        await until(
            lambda: sql(bot.database, "SELECT wake_at = next_at FROM events") == [(1,)], "the event waits"
        )
        # A date is typed in whole minutes, which is too long to wait.
        date = int(time.time()) + 3
        sql(bot.database, "UPDATE events SET first_at = ?1, next_at = ?1, wake_at = ?1", date)
        await until(
            lambda: any("<@100>" in wire.text_of(each) for each in channel.values()), "round 1 is posted"
        )
        assert sql(bot.database, "SELECT round, opened_at >= ? FROM matches", date) == [(1, 1), (1, 1)]
        assert await bot.stop() == 0
        assert "Traceback" not in bot.log and TOKEN not in bot.log


async def test_a_missing_token_gives_one_line(discord, bot):
    assert [await last_line(bot, 2, token="")] == bot.log.splitlines()
    assert "DISCORD_TOKEN is not set" in bot.log
    assert not discord.requests


async def test_a_rejected_token_gives_one_line(discord, bot):
    assert [await last_line(bot, 2, token="not.the.right-one")] == bot.log.splitlines()
    assert "rejected DISCORD_TOKEN" in bot.log and "right-one" not in bot.log
    assert [request.status for request in discord.requests] == [401]


async def test_a_token_that_is_reset_later_is_explained_too(discord, bot):
    await bot.start()
    # The close code can be lost with the connection, and then the bot hears it when it tries again.
    discord.gateway.refusal = 4004
    await discord.gateway.drop("4004")
    assert await bot.ended() == 2
    assert "rejected DISCORD_TOKEN" in bot.log.splitlines()[-1] and "Traceback" not in bot.log


async def test_an_outage_at_start_asks_for_another_try(discord, bot):
    discord.faults.append(Fault("GET /users/@me", 503))
    assert "Cannot reach Discord" in await last_line(bot, 1)


async def test_a_full_disk_at_start_gives_one_line(bot):
    assert [await last_line(bot, 2, file_size_limit=2000)] == bot.log.splitlines()
    assert "database" in bot.log


async def test_a_second_bot_on_the_same_database_is_refused(discord, bot, tmp_path):
    server, second = discord.add_server(), Bot(discord, tmp_path, quick=True)
    await bot.start()
    assert [await last_line(second, 2)] == second.log.splitlines()
    assert "Another Roundkeeper" in second.log
    assert discord.gateway.logins == 1
    assert "/join" in (await discord.command(server.user(100), "help")).text


def test_the_token_is_struck_from_messages_and_tracebacks(capsys, monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [])
    monkeypatch.setattr(logging.root, "level", logging.root.level)
    for name in ("apscheduler", "discord", "discord.client"):
        monkeypatch.setattr(logging.getLogger(name), "level", logging.getLogger(name).level)
    set_up_logging(TOKEN)
    logging.getLogger("discord.http").error("Sent %s", TOKEN, exc_info=ValueError(f"Bot {TOKEN}"))
    logged = capsys.readouterr().err
    assert logged.count("[token]") == 2 and TOKEN not in logged


@pytest.mark.parametrize("days", [-400, 400])
def test_a_jump_of_the_clock_counts_only_if_discord_confirms_it(days):
    shift = timedelta()
    clock = CheckedClock(lambda: datetime.now(UTC) + shift)

    def days_ahead():
        return round((clock.now() - datetime.now(UTC)) / timedelta(days=1))

    before, shift = time.monotonic(), timedelta(days=days)
    assert days_ahead() == 0 and clock.doubted.is_set()
    clock.hear(datetime.now(UTC), before)
    assert clock.doubted.is_set()
    clock.hear(datetime.now(UTC), time.monotonic())
    assert days_ahead() == 0 and not clock.doubted.is_set()
    clock.hear(datetime.now(UTC) + shift, time.monotonic())
    assert days_ahead() == days


@pytest.mark.more
async def test_no_second_holds_more_than_fifty_requests():
    pace = RateLimit()

    async def request():
        await pace.wait()
        return time.monotonic()

    times = sorted(await asyncio.gather(*(request() for _ in range(53))))
    assert min(later - earlier for earlier, later in zip(times, times[50:], strict=False)) >= 0.999
