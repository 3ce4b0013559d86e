"""Whose turn it is, and what waits for which limit."""

import asyncio

import discord
import pytest

from bot.api.buckets import OPEN_THREAD, SEND, Buckets, Target
from bot.api.lanes import Lanes, place_in_line
from bot.delivery.sender import _LANES


def told(left, reset_after, **more):
    return {
        "X-RateLimit-Remaining": str(left),
        "X-RateLimit-Reset-After": str(reset_after),
        "Via": "x",
        **more,
    }


async def test_servers_take_turns_however_many_channels_they_have():
    lanes, served = Lanes(1, places=1), []

    async def serve(server):
        async with lanes.one_for(server):
            served.append(server)
            await asyncio.sleep(0)

    await asyncio.gather(*map(serve, [1] * 5 + [2, 3, 2]))
    assert served == [1, 1, 2, 3, 1, 2, 1, 1]


async def test_in_a_rush_new_posts_get_nine_requests_in_ten_and_the_rest_still_moves():
    lanes, line, taken = {work: Lanes(*sizes) for work, sizes in _LANES.items()}, asyncio.Lock(), []

    async def request(work, server):
        async with lanes[work].one_for(server), place_in_line(), line:
            await asyncio.sleep(0)
            taken.append(work)

    await asyncio.gather(*(request(work, server) for server in range(1000) for work in lanes))
    assert taken[:1000].count("send") >= 900 and set(taken[500:1000]) == set(lanes)


async def test_a_request_that_waits_for_its_own_limit_gives_up_its_lane_once():
    lanes, buckets = Lanes(1, places=1), Buckets()
    buckets.hear(Target(SEND, 1), 200, told(0, 25))

    async def send(channel):
        async with lanes.one_for(channel):
            await buckets.take(Target(SEND, channel))

    waiting = asyncio.create_task(send(1))
    await asyncio.sleep(0)
    await send(2)
    assert not waiting.done()
    waiting.cancel()
    await asyncio.wait([waiting])
    async with lanes.one_for(3):
        behind = asyncio.create_task(send(4))
        await asyncio.sleep(0.01)
        assert not behind.done()
    await behind


async def test_a_bucket_that_resets_late_is_used_up_before_anything_waits():
    buckets, target = Buckets(), Target.of("POST", "/api/v10/channels/7/threads")
    assert target == (OPEN_THREAD, 7)
    buckets.hear(target, 200, told(2, 300))
    await buckets.take(target)
    await buckets.take(target)
    with pytest.raises(discord.RateLimited):
        await buckets.take(target)
    await buckets.take(Target(OPEN_THREAD, 8))
    buckets.hear(Target(OPEN_THREAD, 8), 429, told(0, 290, **{"Retry-After": "290"}))
    with pytest.raises(discord.RateLimited):
        await buckets.take(Target(OPEN_THREAD, 9))


@pytest.mark.parametrize("headers", [{"Via": "x", "X-RateLimit-Global": "true"}, {}])
async def test_after_a_long_global_refusal_or_a_ban_nothing_is_asked(headers):
    buckets = Buckets()
    buckets.hear(Target(SEND, 1), 429, {"Retry-After": "3600", **headers})
    with pytest.raises(discord.RateLimited):
        await buckets.take(Target(OPEN_THREAD, 2))
