"""The pages in Chromium, on a phone and on a desk, with names that break layouts."""

import re

import pytest
from axe_playwright_python.async_playwright import Axe
from playwright.async_api import expect

from cli.demo import script, teams
from cli.demo.script import Script
from engine.registry import FORMATS
from tests.support.playing import evening, exported, play

HARD_NAMES = [
    "W" * 32,
    "عبد الرحمن بن محمد الخوارزمي",
    "<img src=x onerror=alert(1)>",
    "ישראלה בת־אברהם 42",
    "Wolfeschlegelsteinhausenberger",
    "長い名前のプレイヤー" * 3,
    '"><script>alert(1)</script>',
    "{{ 7 * 7 }} & O'Brien",
]
SCREENS = ((390, "light"), (1280, "dark"))
WITHIN = 5_000
"""Milliseconds."""
_SCROLLS_SIDEWAYS = """() => [document.documentElement, ...document.querySelectorAll("#page *")].filter((each) => {
    const scrolls = each === document.documentElement || getComputedStyle(each).overflowX === "auto";
    const may = each.matches(".scroll") && each.firstElementChild.matches("table, svg");
    const cut = each.matches(".card, .match, h1");
    return (scrolls || cut) && !may && each.scrollWidth > each.clientWidth;
}).map((each) => each.outerHTML.slice(0, 80))"""


def hard_names(how_many):
    return [f"{name[:29]}{n // 8 or ''}" if n > 7 else name for n, name in enumerate(HARD_NAMES * 9)][
        :how_many
    ]


async def open_page(browser, **options):
    """Its `faults` are errors, breaches of the policy, dialogs, and requests to anywhere else."""
    page = await browser.new_page(**options)
    page.faults = faults = []
    page.on("pageerror", lambda error: faults.append(error.message))
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("dialog", lambda dialog: faults.append(dialog.message))
    ours = ("http://127.0.0.1:", "file:", "data:")
    page.on("request", lambda request: request.url.startswith(ours) or faults.append(request.url))
    return page


async def look(page, address):
    await page.goto(address)
    for width, scheme in SCREENS:
        await page.set_viewport_size({"width": width, "height": 800})
        await page.emulate_media(color_scheme=scheme)
        assert not await page.evaluate(_SCROLLS_SIDEWAYS), f"{address} at {width}"
        found = (await Axe().run(page)).response["violations"]
        serious = [(v["id"], v["nodes"][0]["html"]) for v in found if v["impact"] in ("serious", "critical")]
        assert not serious, f"{address} at {width}"
    assert not page.faults and not await page.locator("#page img, #page script").count()


def one_of_each(paths):
    kinds = {re.sub(r"stage/\d+/group/\d+/|\d+", "", path): path for path in sorted(paths, reverse=True)}
    return [path for path in kinds.values() if "." not in path]


@pytest.mark.parametrize("kind", [*FORMATS, "team-chess", "esports"])
@pytest.mark.more
async def test_every_format_fits_passes_axe_and_shows_a_result_by_itself(
    club, live_site, browser, kind, monkeypatch
):
    monkeypatch.setattr(script, "names", hard_names)
    monkeypatch.setattr(teams, "_NAMES", [name[:30] + "!" for name in HARD_NAMES])
    demo = Script(club.simulation, kind, {"conference": 13, "team-chess": 16}.get(kind), seed=1)
    await demo.set_up()
    await club.set(name="W" * 32 + " بطولة الشتاء", description="x" * 300)
    live_site.link = await demo.publish()
    await demo.next_date() or await demo.begin()
    page = await open_page(browser)
    await page.goto(live_site.link)
    records = page.locator(".groups td", has_text=re.compile(r"[1-9]–|–[1-9]"))
    told = page.locator(".made", has_text=re.compile(r"\S")).or_(records)
    await expect(told).to_have_count(0)
    await demo.others_play()
    await expect(told.first).to_be_visible(timeout=WITHIN)
    await demo.next_date()
    for path in one_of_each(await live_site.everything()):
        if "/" not in path.partition("overlay")[2] or kind == "double-elimination":
            await look(page, live_site.at(path))


@pytest.mark.parametrize("width", [390, 1280])
async def test_a_path_is_lit_on_both_sides_and_stays_lit_through_a_result(club, live_site, browser, width):
    await evening(club, "double-elimination", 8)
    await live_site.publish()
    loser = await club.beat("Alba")
    await club.beat("Dov")
    page = await open_page(browser, viewport={"width": width, "height": 500})
    await page.goto(live_site.at("bracket"))
    lit = page.locator(".path a rect:visible")
    await expect(lit).to_have_count(0)
    await page.locator(".tie a", has_text=loser).first.click()
    await expect(lit).to_have_count(2)
    place = await page.evaluate("scrollY")
    assert place < 200
    await club.beat(loser)
    await expect(lit).to_have_count(3, timeout=WITHIN)
    assert await page.evaluate("scrollY") == place
    seats = [await each.bounding_box() for each in await page.locator(".tie a", has_text=loser).all()]
    for rect, seat in zip(await lit.all(), seats, strict=True):
        assert await rect.bounding_box() == pytest.approx(seat, abs=2.5)
    await lit.first.click()
    await expect(page.locator("h2.title")).to_have_text(loser)
    assert not page.faults


@pytest.mark.more
async def test_an_open_page_empties_when_the_event_turns_private_and_returns_with_an_undo(
    club, live_site, browser
):
    await evening(club, "swiss", 4)
    page = await open_page(browser)
    await page.goto(await live_site.publish())
    await club.set(public="no")
    await expect(page.locator("body")).to_have_text(
        "This page is no longer here.", timeout=WITHIN, use_inner_text=True
    )
    assert "League" not in await page.title()
    await club.staff_sure("undo")
    await expect(page.locator("h1")).to_have_text("League", timeout=WITHIN)
    await page.context.set_offline(True)
    await expect(page.locator("#notice")).to_contain_text("Not updating", timeout=2 * WITHIN)
    await expect(page.locator("h1")).to_have_text("League")


@pytest.mark.more
async def test_without_javascript_a_path_is_lit_and_times_are_in_the_events_zone(club, site, browser):
    await club.start("knockout", 4, time_zone="Europe/Paris")
    await site.publish()
    page = await open_page(browser, java_script_enabled=False, timezone_id="Asia/Tokyo")
    await page.goto(site.at("bracket"))
    await page.locator(".tie a").first.click()
    await expect(page.locator(".path a rect:visible")).to_have_count(1)
    await page.get_by_role("link", name="Rounds").click()
    await expect(page.locator("time")).to_have_text("Fri 9 Jan 2026, 19:00 CET")
    page = await open_page(browser, timezone_id="Asia/Tokyo")
    await page.goto(site.at("round/1"))
    await expect(page.locator("time")).to_contain_text("10 Jan 2026, 03:00")


@pytest.mark.more
async def test_an_overlay_has_no_ground_and_turns_its_own_pages(club, site, browser):
    await evening(club, "swiss", 20)
    await site.publish()
    page = await open_page(browser, viewport={"width": 640, "height": 360})
    await page.clock.install()
    await page.goto(site.at("overlay/matches"))
    await expect(page.locator("html")).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    await expect(page.locator(".match").last).not_to_be_in_viewport()
    await page.clock.run_for(10_000)
    await expect(page.locator(".match").last).to_be_in_viewport()


@pytest.mark.more
async def test_event_html_needs_nothing_else_and_prints_light_and_whole(club, browser, tmp_path):
    await evening(club, "swiss", 9, rounds=2, cut=4)
    for _ in range(4):
        await play(club)
        await club.staff("round next")
    (file := tmp_path / "event.html").write_bytes((await exported(club))["event.html"])
    page = await open_page(browser)
    await look(page, file.as_uri())
    titles = [" ".join(each.split()) for each in await page.locator("h2.title").all_inner_texts()]
    assert titles == [
        "Bracket Top 4", "Standings Top 4", "Standings", "Crosstable", "Players",
        "Semi-finals Top 4", "Final Top 4", "Round 1", "Round 2",
    ]  # fmt: skip
    targets = await page.locator("a[href]").evaluate_all("(all) => all.map((a) => a.getAttribute('href'))")
    assert targets and all([await page.locator(each).count() == 1 for each in targets])
    assert not await page.locator("script").count()
    await page.set_viewport_size({"width": 700, "height": 990})
    await page.emulate_media(media="print", color_scheme="dark")
    await expect(page.locator(".card").first).to_have_css("color", "rgb(23, 26, 35)")
    assert await page.evaluate("document.documentElement.scrollWidth") <= 700


@pytest.mark.parametrize("body", ['<p style="color: #ddd">Pale</p>', '<p style="width: 400px">Wide</p>'])
@pytest.mark.more
async def test_the_look_finds_what_it_is_for(browser, tmp_path, body):
    def saved(content):
        (tmp_path / "page.html").write_text(f'<html lang="en"><title>A</title><main>{content}</main></html>')
        return (tmp_path / "page.html").as_uri()

    page = await open_page(browser)
    await look(page, saved("<p>Plain</p>"))
    with pytest.raises(AssertionError, match="at 390"):
        await look(page, saved(body))
