"""Posts while Discord is slow or failing."""

import asyncio
import time

import pytest

from tests.support.club import text
from tests.support.playing import sign_up


@pytest.mark.more
async def test_a_slow_send_is_posted_once(club, monkeypatch):
    await sign_up(club, "feeder", 4)
    bot, slowed = club.simulation.bot, []
    send = bot.http.send_message

    async def slow(*arguments, **options):
        slowed.append(1)
        for _ in range(3):
            ticks.append(asyncio.create_task(bot.pulse()))
            await asyncio.to_thread(time.sleep, 1)
        return await send(*arguments, **options)

    ticks = []
    monkeypatch.setattr(bot.http, "send_message", slow)
    await club.staff("round next")
    await asyncio.gather(*ticks)
    await club.wait(minutes=1)
    assert slowed and len(club.posts("Round 1 of")) == 1


async def test_a_lost_pairing_post_is_sent_again_or_shown_to_staff(club):
    await sign_up(club, "feeder", 4, first_date="2026-01-02 19:00")
    club.env.inject_error("POST", "/channels/*/messages", status=503)
    await club.next_date()
    assert not club.posts("Round 1 of")
    await club.wait(seconds=30)
    assert len(club.posts("Round 1 of")) == 1
    spare = club.guild.create_text_channel("lounge")
    club.env.inject_error("POST", f"/channels/{club.channel.id}/messages", status=403, code=50013, times=None)
    await club.next_date()
    await club.wait(minutes=1)
    assert "Undelivered" in text(await club.staff("event panel"))
    assert club.posts("For staff", spare)
