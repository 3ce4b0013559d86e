"""A stop waits for the work in hand, and nothing touches the database after it."""

import asyncio
from types import SimpleNamespace

import pytest

from tests.support.club import text


@pytest.mark.parametrize(
    "news",
    ["ready", "guild_join", "guild_remove", "guild_channel_delete", "raw_thread_delete", "guild_role_delete"],
)
async def test_a_stop_waits_for_what_the_gateway_has_set_off(club, news):
    await club.start()
    role = club.guild.create_role("Judges")
    await club.staff("event staff", role=role)
    bot = club.simulation.bot
    guild = bot.get_guild(club.guild.id)
    about = {
        "ready": (),
        "guild_channel_delete": (guild.get_channel(club.channel.id),),
        "raw_thread_delete": (SimpleNamespace(guild_id=guild.id, thread_id=club.channel.id),),
        "guild_role_delete": (guild.get_role(role.id),),
    }
    async with bot.service.database.lend():
        bot.dispatch(news, *about.get(news, (guild,)))
        stop = asyncio.create_task(bot.wind_down(300))
        await asyncio.wait([stop], timeout=0.05)
        assert not stop.done()
    await stop


async def test_nothing_begins_after_a_stop(club, logged_errors):
    await club.start()
    bot = club.simulation.bot
    await bot.wind_down(300)
    await bot.service.database.close()
    bot.dispatch("ready")
    assert "I am restarting, and nothing was saved" in text(await club.say("Ana", "me"))
    await bot.idle()
    assert not logged_errors
