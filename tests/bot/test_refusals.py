"""What Discord can refuse the real client, besides a post."""

import sys

import pytest

if sys.platform != "linux":
    pytest.skip("The launcher needs Linux", allow_module_level=True)

from storage.file.migrate import migrate
from storage.file.shards import Shards
from storage.file.splitting import split
from stress.play import Event, add_server
from stress.process.launcher import Bot
from stress.scenarios import rate_limits
from stress.standin import wire
from stress.standin.rest import Discord, Fault

SYNC = "PUT /applications/*/commands"


@pytest.mark.parametrize(
    ("fault", "remedy"),
    [
        (Fault(SYNC, 403), "Guild Install"),
        (Fault(SYNC, 400, code=50035), "Update Roundkeeper"),
        (Fault(SYNC, 429, retry_after=5000), "limits how often"),
    ],
)
@pytest.mark.more
async def test_a_refused_sync_is_named_and_tried_again_while_the_bot_runs(trial, fault, remedy):
    discord, server = trial.discord, add_server(trial)
    discord.faults.append(fault)
    await trial.start()
    (line,) = (each for each in trial.bot.log.splitlines() if "refused to sync" in each)
    assert remedy in line and "network" not in trial.bot.log
    assert "/join" in (await discord.command(server.user(100), "help")).text
    assert not discord.commands

    def synced():
        discord.clock.skip(600)
        return discord.commands

    await trial.until(synced, "the commands are synced")


@pytest.mark.parametrize("shard", [0, 1])
@pytest.mark.more
async def test_only_the_process_with_the_first_shard_syncs(tmp_path, shard):
    migrate(whole := tmp_path / "whole.db")
    part = split(whole, [Shards.read("0/2"), Shards.read("1/2")])[shard]
    (folder := tmp_path / "part").mkdir()
    part.path.rename(folder / "roundkeeper.db")
    async with Discord(shards=2) as discord, Bot(discord, folder, quick=True, shards=str(part.shards)):
        assert bool(discord.commands) == (shard == 0)


async def test_a_command_that_a_client_still_offers_in_a_direct_message_says_where_to_go(trial):
    await trial.start()
    assert "inside a server" in (await trial.discord.command(wire.User(100), "join")).text


async def test_a_server_with_the_commands_and_without_the_bot_is_given_the_invite(trial):
    await trial.start()
    staff = add_server(trial).user(10, manager=True)
    answer = await trial.discord.command(staff, "event create", name="Cup", format="feeder", pace="staff")
    assert answer.private and "not a member of this server" in answer.text
    assert f"client_id={wire.BOT_ID}&scope=bot" in answer.body["components"][0]["components"][0]["url"]
    assert not trial.rows("SELECT 1 FROM events")
    assert "Nothing about you" in (await trial.discord.press(staff, "rk:forget:1")).text


async def test_direct_messages_can_still_be_stopped_from_one(trial):
    server = add_server(trial)
    await trial.start()
    await trial.discord.press(server.user(100), f"rk:dms:{server.id}:1")
    assert trial.rows("SELECT dms FROM preferences") == [{"dms": 1}]
    await trial.discord.press(wire.User(100), f"rk:dms:{server.id}:0")
    assert trial.rows("SELECT dms FROM preferences") == [{"dms": 0}]


@pytest.mark.more
async def test_where_uploads_are_limited_posts_go_without_pictures_and_an_export_says_why(trial):
    server = add_server(trial, pictures=True)
    server.uploads_limited = True
    await trial.start()
    event = await Event.create(trial, server, range(100, 104), format="knockout")
    await event.next_round()
    assert [each.status for each in trial.discord.requests].count(403) == 1
    assert not trial.rows("SELECT 1 FROM posts WHERE problem NOT IN ('', 'retired')")
    assert any("<@100>" in wire.text_of(each) for each in trial.discord.history[server.channels[0]].values())
    assert "Player 100" in (await event.order("standings")).text
    assert "limited uploads" in (await event.order("event export")).text


@pytest.mark.more
async def test_a_long_global_refusal_in_a_roll_call_stops_nothing_for_good(trial):
    await rate_limits.global_refusal(trial)
    assert trial.figures["long global refusals"] == 1
