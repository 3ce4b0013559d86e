"""The stand-in holds a client to Discord's limits, and tells of them as Discord does."""

import time

import aiohttp
import pytest


@pytest.fixture
async def ask(discord):
    async with aiohttp.ClientSession(headers={"Authorization": f"Bot {discord.token}"}) as session:

        async def ask(method, path, **body):
            async with session.request(method, f"{discord.url}/api/v10{path}", json=body) as response:
                response.data = await response.json()
                return response

        yield ask


async def statuses(ask, times, method, path, **body):
    return [(await ask(method, path, **body)).status for _ in range(times)]


async def test_a_channel_takes_five_messages_in_five_seconds(discord, ask):
    busy, quiet = (f"/channels/{each}/messages" for each in discord.add_server().channels)
    *taken, refused = [await ask("POST", busy, content="x") for _ in range(6)]
    assert [each.headers["X-RateLimit-Remaining"] for each in taken] == list("43210")
    assert {each.headers["X-RateLimit-Limit"] for each in taken} == {"5"}
    assert (
        len({(each.headers["X-RateLimit-Bucket"], each.headers["X-RateLimit-Reset"]) for each in taken}) == 1
    )
    assert (refused.status, refused.headers["X-RateLimit-Scope"], refused.data["global"]) == (
        429,
        "user",
        False,
    )
    wait = refused.data["retry_after"]
    assert (
        0
        < wait
        == float(refused.headers["X-RateLimit-Reset-After"])
        <= int(refused.headers["Retry-After"])
        <= 5
    )
    assert sum(map(len, discord.history.values())) == 5
    assert (await ask("POST", quiet, content="x")).status == 200
    discord.clock.skip(wait)
    assert (await ask("POST", busy, content="x")).status == 200


async def test_a_message_over_an_hour_old_is_edited_three_times_in_six_seconds(discord, ask):
    channel = f"/channels/{discord.add_server().channels[0]}/messages"
    message = f"{channel}/{(await ask('POST', channel, content='x')).data['id']}"
    assert await statuses(ask, 4, "PATCH", message) == [200] * 4
    discord.clock.skip(3601)
    assert await statuses(ask, 4, "PATCH", message) == [200] * 3 + [429]


async def test_fifty_threads_are_all_for_the_whole_bot_and_a_thread_is_renamed_twice(discord, ask):
    discord.rate_limit = None
    first, second = (f"/channels/{discord.add_server().channels[0]}/threads" for _ in range(2))
    thread = f"/channels/{(await ask('POST', second, name='x')).data['id']}"
    assert await statuses(ask, 49, "POST", first, name="x") == [200] * 49
    assert (await ask("POST", second, name="x")).data["retry_after"] > 200
    assert await statuses(ask, 3, "PATCH", thread, name="y") == [200, 200, 429]
    assert (await ask("PATCH", thread, archived=True)).status == 200


async def test_a_server_answers_five_look_ups_a_second(discord, ask, monkeypatch):
    monkeypatch.setattr(discord.clock, "time", lambda: 1.8e9)
    assert await statuses(ask, 6, "GET", "/guilds/1/members/100") == [200] * 5 + [429]
    assert (await ask("GET", "/guilds/2/members/100")).status == 200


async def test_the_whole_bot_has_fifty_requests_a_second(discord, ask):
    # A second that does not end, however slow this machine is.
    discord._window = time.monotonic() + 1000
    answers = [await ask("GET", f"/guilds/{n}/members/100") for n in range(50)]
    refused = await ask("GET", "/users/@me")
    assert {each.status for each in answers} == {200}
    assert (refused.status, refused.data["global"], refused.headers["X-RateLimit-Global"]) == (
        429,
        True,
        "true",
    )
    assert refused.headers["X-RateLimit-Scope"] == "global"
