"""What the pages say, against the export and the rules."""

import json
import re
from datetime import timedelta
from pathlib import Path

import pytest

from cli.demo.script import Script
from engine.registry import FORMATS
from tests.support.club import FIRST, WEEK, text
from tests.support.ladder import open_ladder
from tests.support.ladder import play as play_on_ladder
from tests.support.playing import evening, exported, play, rows_of
from tests.support.teams import team_event
from tests.web.site import words

ROOT = Path(__file__).parents[2]
RELEASED = ROOT / "tests" / "released" / "pages-1.json"


def keys_of(value, above=""):
    if isinstance(value, dict):
        return {
            key for name, each in value.items() for key in (above + name, *keys_of(each, f"{above}{name}."))
        }
    return {key for each in value for key in keys_of(each, above)} if isinstance(value, list) else set()


async def played(club, site, kind):
    demo = Script(
        club.simulation, kind, {"conference": 10, "esports": 20, "team-chess": 16}.get(kind), seed=1
    )
    await demo.play_through(lambda _: None)
    site.link = await demo.publish()
    pages = await site.everything()
    return {
        path.removesuffix(".json"): json.loads(page) for path, page in pages.items() if path.endswith(".json")
    }


@pytest.mark.parametrize("kind", [*FORMATS, "team-chess", "esports"])
@pytest.mark.more
async def test_a_whole_event_reads_as_its_export_does_in_documented_keys(club, site, kind):
    data, files = await played(club, site, kind), await exported(club)
    tables = [each for each in data.values() if each["kind"] == "standings"]
    assert sorted(
        (each["group"]["stage"], each["group"]["name"], row["rank"], row["player"]["name"])
        for each in tables
        for row in each["standings"]["rows"]
    ) == sorted(
        (int(r["stage"]), r["group"], int(r["rank"]), r["entrant"]) for r in rows_of(files["standings.csv"])
    )
    assert all(column["rule"] for each in tables for column in each["standings"]["columns"])
    assert sorted(
        (each["group"]["stage"], match["round"], n, seat["player"]["name"])
        for each in data.values()
        if each["kind"] == "round"
        for match in each["round"]["matches"]
        for n, seat in enumerate(match["seats"], 1)
    ) == sorted(
        (int(r["stage"]), int(r["round"]), int(r["seat"]), r["entrant"])
        for r in rows_of(files["matches.csv"])
    )
    (champion,) = data[""]["champions"]
    assert champion["name"] in re.search("🏆.*", text(club.posts("🏆")[-1]))[0]
    assert f"Champion {champion['name']}" in words(files["event.html"].decode())

    manual = set(re.findall(r"`(\w+)`", (ROOT / "docs" / "web-data.md").read_text(encoding="utf-8")))
    found = {key for each in data.values() for key in keys_of(each, f"{each['kind']}: ")}
    assert {re.split(r"[. ]", key)[-1] for key in found} <= manual
    assert set(json.loads(RELEASED.read_text(encoding="utf-8")).get(kind, ())) <= found


async def test_a_crosstable_has_each_result_from_both_sides(club, site):
    await evening(club, "round-robin", 4)
    await site.publish()
    for _ in range(3):
        await play(club)
        await club.staff("round next")
    assert "1 Alba 6 W W W 2 Brix 4 L W W 3 Cleo 2 L L W 4 Dov 0 L L L" in await site.words("crosstable")


async def test_a_swiss_crosstable_goes_by_round_and_names_the_opponents_place(club, site):
    await evening(club, "swiss", 5, rounds=2)
    await site.publish()
    await play(club)
    rows = (await site.data("crosstable"))["rows"]
    ranks = {row["player"]["name"]: row["rank"] for row in rows}
    said = await site.words("crosstable")
    assert f"Alba 1 W {ranks[await club.opponent('Alba')]}" in said and "Esme 1 Bye" in said


async def test_a_players_page_has_their_sums_and_stays_after_a_drop(club, site):
    await evening(club, "swiss", 4, rounds=2)
    await site.publish()
    other = await club.beat("Alba")
    await club.staff_sure("player drop", player="Alba")
    said = await site.words(f"players/{(await site.ids())['Alba']}")
    assert all(part in said for part in (" out ", "1st of 4", "1 (1 win) = 1", f"{other} Lost"))


async def test_each_board_says_whose_team_a_player_is_on(club, site):
    await team_event(club, "round-robin", 2, 2, {"boards": 2})
    await club.next_date()
    await site.publish()
    (match,) = (await site.data("round/1"))["round"]["matches"]
    seats = [
        (seat["player"]["name"], seat["team"]["name"]) for board in match["boards"] for seat in board["seats"]
    ]
    assert sorted(seats) == [("Pawn1", "Pawns"), ("Pawn2", "Pawns"), ("Rook1", "Rooks"), ("Rook2", "Rooks")]
    assert "Rooks Rook1 captain Rook2" in await site.words("teams")


@pytest.mark.more
async def test_long_lists_go_on_over_pages_that_miss_nobody(club, site):
    await club.create("feeder", 0)
    roster = "\n".join(f"Player {n:03}" for n in range(601)).encode()
    await club.import_file("a.txt", roster)
    await club.next_date()
    await site.publish()
    for path, pages in (("players", 3), ("standings", 3), ("crosstable", 3), ("round/1", 2)):
        parts = [await site.get(path), *[await site.get(f"{path}/page/{n}") for n in range(2, pages + 1)]]
        assert sorted(re.findall(r">Player (\d+)<", "".join(parts))) == [f"{n:03}" for n in range(601)]
        assert await site.status(f"{path}/page/{pages + 1}") == 404
    assert (await exported(club))["event.html"].count(b">Player 600<") >= 4


async def test_event_html_says_when_it_is_cut_short(club, monkeypatch, without_workers):
    await evening(club, "swiss", 8)
    assert b"too large for one page" not in (await exported(club))["event.html"]
    monkeypatch.setattr("web.single_file._ROOM", 27)
    said = words((await exported(club))["event.html"].decode())
    assert "too large for one page" in said and "How it is counted" in said and "Crosstable" not in said


async def test_a_ladder_lists_its_latest_match_first(club, site):
    await open_ladder(club, ["Ana", "Bo", "Cy"])
    await site.publish()
    assert "There are no matches here." in await site.words("round/1")
    await play_on_ladder(club, "Ana", "Bo")
    await play_on_ladder(club, "Cy", "Bo")
    assert "Cy Won Bo Lost Match 1 Ana Won Bo Lost" in await site.words("round/1")


async def test_an_overlay_is_there_before_the_start_and_follows_into_the_cut(club, site):
    await club.create("swiss", 4, first_date=None, rounds=1, cut=2)
    await site.publish()
    assert (await site.data("overlay/bracket"))["bracket"] is None
    for _ in range(2):
        await club.staff("round next")
        await club.cast.play()
    assert [each["name"] for each in (await site.data("overlay/bracket"))["bracket"]] == ["Final"]


async def test_the_calendar_follows_the_dates_and_a_players_has_their_match(club, site):
    await club.create(rounds=2)
    await site.publish()
    before = await site.feed("calendar.ics")
    assert {title: at for title, (at, _) in before.items()} == {
        "League: Round 1 opens": FIRST,
        "League: Round 2 opens": FIRST + WEEK,
        "League: Last deadline": FIRST + 2 * WEEK,
    }
    await club.next_date()
    assert (await site.feed("calendar.ics"))["League: Round 2 opens"] == before["League: Round 2 opens"]
    (first, *_) = await club.games()
    path, title = f"players/{first.seats[0]}/calendar.ics", "League, round 1: {} vs {}".format(*first.names)
    at, uid = (await site.feed(path))[f"Deadline for {title}"]
    await club.cast.propose()
    await club.cast.press(club.member(first.names[1]), f"rk:accept:1:{first.id}:{at.timestamp() - 86400:.0f}")
    assert at == FIRST + WEEK and (await site.feed(path))[title] == (at - timedelta(days=1), uid)
    assert title in await site.feed("calendar.ics")
    await club.staff_sure("event cancel")
    assert await site.feed(path) == {}
