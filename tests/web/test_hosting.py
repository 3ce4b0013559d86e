"""`roundkeeper run` and `roundkeeper web`, as processes."""

import asyncio
import os
import re
import signal
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import aiohttp
import pytest

from bot.environment import HostSettings
from cli.main import main
from engine.errors import Refusal
from web.listening import listen

if sys.platform != "linux":
    pytest.skip("The launcher needs Linux", allow_module_level=True)

from stress.process.launcher import until

URL = "https://events.example.org/club"


def ports_of(*pids):
    """Those that these processes listen on."""
    own = {
        str(each.readlink()) for pid in pids for each in Path(f"/proc/{pid}/fd").iterdir() if each.exists()
    }
    rows = (
        line.split()
        for name in ("tcp", "tcp6")
        for line in Path(f"/proc/net/{name}").read_text().splitlines()
    )
    return {row[1] for row in rows if row[3] == "0A" and f"socket:[{row[9]}]" in own}


async def title_at(address):
    async with aiohttp.ClientSession() as session, session.get(f"{address}.json") as answer:
        return (await answer.json())["event"]["name"]


async def public_event(discord, staff):
    await discord.command(staff, "event create", name="Open", format="swiss")
    return (await discord.press(staff, "rk:publish-page:1")).text.splitlines()[-1]


async def test_without_an_address_no_port_opens(bot):
    await bot.start(listen="0")
    assert not ports_of(bot.pid, *bot.workers())


@pytest.mark.more
async def test_the_bot_serves_on_loopback_outlives_its_server_and_takes_it_along(discord, bot):
    staff = discord.add_server().user(1, manager=True)
    await bot.start(pages=URL + "/", listen="0")
    link, local = await public_event(discord, staff), re.search(r"pages at (\S+)", bot.log)[1]
    assert link.startswith(f"{URL}/e/") and [each[:8] for each in ports_of(bot.pid)] == ["0100007F"]
    for _ in range(2):
        assert await title_at(link.replace("https://events.example.org", local)) == "Open"
        for pid in bot.workers():
            os.kill(pid, signal.SIGKILL)
    assert await title_at(link.replace(URL, local)) == "Open"
    assert await bot.stop() == 0 and "Traceback" not in bot.log and link[-32:] not in bot.log
    await until(lambda: not bot.workers(), "its processes ended")


@pytest.mark.more
async def test_the_pages_end_with_a_bot_that_is_killed(discord, bot):
    staff = discord.add_server().user(1, manager=True)
    await bot.start(pages=URL, listen="0")
    await title_at(
        (await public_event(discord, staff)).replace(URL, re.search(r"pages at (\S+)", bot.log)[1])
    )
    await bot.kill()
    await until(lambda: not bot.workers(), "its processes ended")


async def test_a_port_that_is_taken_stops_the_start_with_the_remedy(bot):
    with listen("127.0.0.1", 0) as taken:
        bot.launch(pages=URL, listen=str(taken.getsockname()[1]))
        assert await bot.ended() == 2
    assert "Address already in use. Set ROUNDKEEPER_LISTEN" in bot.log and "Traceback" not in bot.log


@pytest.mark.more
async def test_web_serves_beside_a_bot_that_writes_and_after_it(discord, bot, tmp_path):
    staff = discord.add_server().user(1, manager=True)
    await bot.start(pages=URL, listen="off")
    link = await public_event(discord, staff)
    assert not ports_of(bot.pid)
    web = await asyncio.create_subprocess_exec(
        *(Path(sys.executable).with_name("roundkeeper"), "web", "--port", "0"),
        cwd=tmp_path,
        stdout=asyncio.subprocess.PIPE,
    )
    try:
        address = link.replace(
            URL, re.search(r"http://127\.0\.0\.1:\d+", (await web.stdout.readline()).decode())[0]
        )
        assert await title_at(address) == "Open"
        await discord.command(staff, "event settings", setting="name", value="Renamed")
        await bot.stop()
        await asyncio.sleep(0.3)
        assert await title_at(address) == "Renamed"
    finally:
        web.terminate()
        await web.wait()


@pytest.mark.parametrize(
    ("script", "said"),
    [
        (None, "There is no database"),
        ("CREATE TABLE other (x)", "is not a Roundkeeper database"),
        ("PRAGMA application_id = 1380861003; PRAGMA user_version = 9", "Start the bot, which upgrades it"),
        ("PRAGMA application_id = 1380861003; PRAGMA user_version = 999", "from a newer Roundkeeper"),
    ],
)
def test_web_refuses_a_database_that_it_cannot_read_and_leaves_it(
    tmp_path, monkeypatch, capsys, script, said
):
    monkeypatch.chdir(tmp_path)
    if script:
        with closing(sqlite3.connect("roundkeeper.db")) as connection:
            connection.executescript(script)
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    assert main(["web", "--port", "0"]) == 2 and said in capsys.readouterr().err
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


@pytest.mark.parametrize(
    ("url", "typed", "place"),
    [
        ("https://a.example:8443", "", ("127.0.0.1", 8080)),
        ("http://localhost:9000/", "", ("127.0.0.1", 9000)),
        ("http://localhost:9000", " 81 ", ("127.0.0.1", 81)),
        ("", "0.0.0.0:80", ("0.0.0.0", 80)),
        ("", "[::1]:80", ("[::1]", 80)),
    ],
)
def test_where_it_listens(url, typed, place):
    assert HostSettings(roundkeeper_url=url, roundkeeper_listen=typed).listen == place


@pytest.mark.parametrize(
    "wrong",
    [
        *(
            {"roundkeeper_url": each}
            for each in ("a.example", "ftp://a", "https://a b", "https://a?x", "http://a:99999")
        ),
        *({"roundkeeper_listen": each} for each in ("yes", "70000", "0.0.0.0", "http://a:80")),
    ],
)
def test_a_wrong_setting_is_named(wrong):
    with pytest.raises(Refusal, match=next(iter(wrong)).upper()):
        _ = HostSettings(**wrong).listen


@pytest.mark.parametrize(
    ("url", "needs_proxy"), [("http://localhost:9000", False), ("http://192.0.2.1:9000", True)]
)
def test_doctor_says_when_links_need_a_proxy(tmp_path, monkeypatch, capsys, url, needs_proxy):
    monkeypatch.chdir(tmp_path)
    (tmp_path / ".env").write_text(f"DISCORD_TOKEN=MTIzNDU2.a.b\nROUNDKEEPER_URL={url}\n")
    assert main(["doctor"]) == 0
    said = capsys.readouterr().out
    assert "port 9000 of 127.0.0.1" in said and ("only if a proxy" in said) == needs_proxy
