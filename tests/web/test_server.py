"""Addresses, headers and the cache."""

import asyncio

import pytest
from yarl import URL

from web import cache, listening
from web.cache import PageCache
from web.server import serving

WRONG = [
    "/", "/e/", "/e/" + "0" * 32, "/favicon.ico", "{}0", "{}/round/0", "{}/round/2", "{}/round/01", "{}/bracket",
    "{}/stage/2", "{}/stage/1/group/2/standings", "{}/players/99", "{}/players/" + "9" * 30, "{}/teams", "{}/boards",
    "{}/standings/page/2", "{}/overlay/page/2", "{}/standings.xml", "{}/calendar.ics.json", "{}/.json", "{}//players",
    "{}/%2e%2e/%2e%2e/etc/passwd", "{}/players%00", "{}/players%0a", "{}/round/%D9%A1", "{}/ratings", "/x{}",
]  # fmt: skip


async def test_every_wrong_address_is_the_same_plain_404(club, site):
    await club.start()
    own = URL(await site.publish()).path
    for wrong in WRONG:
        async with site.session.get(URL(site.url + wrong.format(own), encoded=True)) as answer:
            told = answer.status, answer.content_type, await answer.text()
        assert told == (404, "text/plain", "Not found\n"), wrong


async def test_it_only_reads(club, site):
    await club.start()
    await site.publish()
    before = club.dump()
    for method in ("POST", "PUT", "DELETE"):
        assert (await site.session.request(method, site.link)).status == 405
    await site.everything()
    assert club.dump() == before


async def test_the_headers_keep_the_address_secret_and_the_page_to_itself(club, site):
    await club.start()
    await site.publish()
    page, overlay, data = [(await site.session.head(site.at(p))).headers for p in ("", "overlay", ".json")]
    policy = page["Content-Security-Policy"]
    assert (
        policy.startswith("default-src 'none'")
        and "unsafe" not in policy
        and "frame-ancestors 'none'" in policy
    )
    assert "frame-ancestors" not in overlay["Content-Security-Policy"]
    assert (page["Referrer-Policy"], page["X-Robots-Tag"]) == ("no-referrer", "noindex")
    assert "no-cache" in page["Cache-Control"] and data["Access-Control-Allow-Origin"] == "*"


async def test_an_unchanged_page_is_not_sent_again(club, site):
    await club.start()
    await site.publish()
    known = {"If-None-Match": (await site.session.head(site.link)).headers["ETag"]}
    assert (await site.session.head(site.link, headers=known)).status == 304
    await club.beat("Ana")
    plain = await site.session.get(site.link, headers=known | {"Accept-Encoding": "identity"})
    assert plain.status == 200 and "Content-Encoding" not in plain.headers and "Won" in await plain.text()


async def test_a_slash_at_the_end_and_a_query_do_no_harm(club, site):
    await club.start()
    await site.publish()
    for typed, meant in (("/", ""), ("/round/1/", "/round/1"), ("?fbclid=1", "?fbclid=1")):
        answer = await site.session.head(site.link + typed, allow_redirects=True)
        assert (answer.status, str(answer.url)) == (200, site.link + meant)


async def test_a_proxy_may_pass_the_addresses_path_on_or_take_it_off(club, site, workers):
    await club.start()
    own = URL(await site.publish()).path
    pages = PageCache(club.simulation.service.database.path, club.env.now, workers.reading)
    with listening.listen("127.0.0.1", 0) as listener:
        async with serving(pages, listener, "/club/rk"):
            for prefix in ("", "/club/rk"):
                site.link = listening.local_url(listener) + prefix + own
                assert "stage/1/group/1/round/1" in await site.everything()


class Counting:
    def __init__(self, worker):
        self.worker, self.builds, self.gate = worker, 0, asyncio.Event()
        self.gate.set()

    async def run(self, *arguments):
        self.builds += 1
        await self.gate.wait()
        return await self.worker.run(*arguments)


@pytest.fixture
async def counted(club, site, workers):
    await club.start()
    address, worker = (await site.publish())[-32:], Counting(workers.reading)
    return PageCache(club.simulation.service.database.path, club.env.now, worker), address, worker


async def test_a_crowd_costs_one_build_for_each_change(club, counted):
    pages, address, worker = counted
    for _ in range(2):
        assert len(set(await asyncio.gather(*(pages.page(address, "") for _ in range(50))))) == 1
    assert worker.builds == 1
    await club.beat("Ana")
    await asyncio.gather(*(pages.page(address, "") for _ in range(50)))
    assert worker.builds == 2


async def test_while_a_page_is_built_the_last_is_served_only_if_it_was_right_a_moment_ago(
    club, counted, monkeypatch
):
    pages, address, worker = counted
    monkeypatch.setattr(cache, "_GRACE", 600)
    old = await pages.page(address, "")
    await club.beat("Ana")
    worker.gate.clear()
    first = asyncio.create_task(pages.page(address, ""))
    await asyncio.sleep(0)
    assert await pages.page(address, "") == old
    monkeypatch.setattr(cache, "_GRACE", 0)
    late = asyncio.create_task(pages.page(address, ""))
    first.cancel()
    worker.gate.set()
    assert await late != old and worker.builds == 2


async def test_the_cache_keeps_within_its_bounds(counted, monkeypatch):
    pages, address, worker = counted
    monkeypatch.setattr(cache, "_MOST_BYTES", 3 * len((await pages.page(address, "players/1")).gzipped))
    for path in ("players/2", "players/3", "players/4", "players/1", "players/1"):
        await pages.page(address, path)
    assert worker.builds == 5


async def test_a_database_that_cannot_be_read_is_no_404_and_shows_nothing(club, site, logged_errors):
    await club.start()
    await site.publish()
    await site.get()
    path = club.simulation.service.database.path
    moved = path.rename(path.with_name("moved"))
    assert await site.status() == 503 and site.link[-32:] not in logged_errors.pop()
    moved.rename(path)
    assert await site.status() == 200


async def test_a_restored_database_of_an_earlier_release_is_named_once(club, site, logged_errors):
    await club.start()
    await site.publish()
    club.sql("PRAGMA user_version = 9")
    assert {await site.status() for _ in range(20)} == {503}
    assert len(logged_errors) <= 2 and all(
        "Start the bot, which upgrades it." in each for each in logged_errors
    )
    assert logged_errors.pop()
    logged_errors.clear()
