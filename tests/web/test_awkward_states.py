"""The pages say no more and no less than Discord does, also when things go wrong."""

import pytest

from tests.support.ladder import open_ladder
from tests.support.playing import evening, play, weekly
from tests.support.teams import stand_in, team_event


async def own_page(site, name):
    return await site.words(f"players/{(await site.ids())[name]}")


async def test_the_timer_is_on_the_front_page_when_not_all_matches_are(club, site):
    await club.start("swiss", 26, {"round_minutes": 50}, first_date=None)
    await site.publish()
    said = await site.words()
    assert said.count("Time is called:") == 1 and "the first open matches" in said
    assert (await site.words("overlay")).count("To be played") == 13


async def test_a_match_with_a_deadline_of_its_own_shows_it_and_none_that_has_passed(club, site):
    await weekly(club, "swiss", 4, rounds=2)
    await site.publish()
    await club.staff("round extend", match="Alba", until="2026-01-20 19:00")
    said = await site.words("round/1")
    assert said.count("Deadline:") == 2 and "Deadline: Tue 20 Jan 2026, 19:00 UTC" in said
    assert "20 Jan" in await own_page(site, "Alba")
    await club.next_date()
    assert "9 Jan" not in await site.words("round/1")


async def test_a_fixture_has_its_date(club, site):
    await weekly(club, "round-robin", 4)
    await site.publish()
    assert "Opens: Fri 16 Jan 2026" in await site.words("round/3")
    assert "Opens: Fri 16 Jan 2026" in await own_page(site, "Alba")


async def test_a_voided_round_is_not_being_played(club, site):
    await weekly(club, "swiss", 6, rounds=3)
    await site.publish()
    await play(club)
    await club.next_date()
    await club.staff_sure("round void")
    assert (await site.data())["event"]["now"] == (
        "Round 2 is to be drawn again. What comes next waits for a result, or for staff."
    )
    assert await site.status("round/2") == 404


async def test_somebody_who_is_out_is_marked_and_has_no_match_in_their_calendar(club, site):
    await weekly(club, "round-robin", 4)
    await site.publish()
    await club.staff_sure("player drop", player="Brix")
    for path in ("round/1", "round/3", "crosstable"):
        assert "Brix out" in await site.words(path)
    assert not [
        title
        for title in await site.feed(f"players/{(await site.ids())['Brix']}/calendar.ics")
        if "Brix" in title
    ]


async def test_a_bye_that_does_not_count_is_not_shown(club, site):
    await evening(club, "swiss", 5)
    await site.publish()
    assert "Bye: Esme" in await site.words()
    await club.staff_sure("event cancel")
    assert not [path for path, page in (await site.everything()).items() if ">Bye" in page]


@pytest.mark.more
async def test_who_played_for_a_team_is_shown_once_there_is_a_result(club, site):
    await team_event(club, "knockout", 2, 4)
    await club.say("Loner", "join")
    await club.next_date()
    await site.publish()
    await stand_in(club, "Rook", "Kim", "Rook2")
    assert "Kim" not in await site.all_text()
    await club.cast.play()
    assert "Rooks Rook1 , Kim" in await own_page(site, "Kim")
    assert "Loner" not in await site.all_text()
    assert (await site.words("players")).startswith("Members · League")


async def test_a_conference_names_its_seasons_and_ends_on_the_last_that_was_played(club, site):
    await weekly(club, "conference", 9, league_size=3)
    await site.publish()
    assert "League: The season ends" in await site.feed("calendar.ics")
    while (await club.event()).stage < 2:
        assert "Under way" in await site.words()
        await club.cast.play()
        await club.next_date()
    assert "Season 2, round 2" in await site.words()
    await club.staff_sure("event finish")
    front = await site.data()
    assert {group["stage"] for group in front["groups"]} == {1} and front["groups"][0]["champions"]
    assert not front["champions"]


async def test_a_final_says_that_its_seats_are_being_chosen(club, site):
    await evening(club, "vtes", 5, {"pace": "staff"}, rounds=1)
    await site.publish()
    await club.cast.play()
    await club.staff("round next")
    page = await site.get("round/1")
    assert "Seats are being chosen" in page and 'class="ring"' not in page


async def test_a_ladder_does_not_keep_somebody_who_left_without_a_game(club, site):
    await open_ladder(club, ["Ana", "Bo"])
    await site.publish()
    await club.say("Bo", "leave")
    assert list(await site.ids()) == ["Ana"]


async def test_a_league_without_a_round_has_no_link_to_one(club, site):
    await weekly(club, "conference", 8, league_size=3)
    await site.publish()
    await club.staff_sure("round void")
    assert None in [group["round"] for group in (await site.data())["groups"]]
    assert "stage/1/group/2/standings" in await site.everything()
