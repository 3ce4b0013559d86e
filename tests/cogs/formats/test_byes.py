"""Who gets a bye, and what it is worth."""

from collections import Counter

import pytest

from tests.support.club import labels, text
from tests.support.playing import NAMES, SYSTEMS, be_away, boards, byes, evening, points, rounds, sign_up


@pytest.mark.parametrize("system", SYSTEMS)
async def test_the_leader_takes_the_last_unused_bye(club, system):
    await evening(club, "swiss", 3, {"system": system}, rounds=3)
    await rounds(club, 2)
    assert [await byes(club, round=n) for n in (1, 2, 3)] == [["Cleo"], ["Brix"], ["Alba"]]


@pytest.mark.parametrize("system", SYSTEMS)
async def test_five_players_and_one_booked_bye_make_two_boards(club, system):
    await sign_up(club, "swiss", 5, {"system": system})
    await be_away(club, "Brix", 1)
    await club.staff("round next")
    assert (len(await boards(club)), await byes(club), (await points(club))["Brix"]) == (2, [], 0.5)


@pytest.mark.parametrize("format", ["swiss", "feeder"])
@pytest.mark.more
async def test_byes_stay_even_past_a_full_turn(club, format):
    await evening(club, format, 5, rounds=11)
    had = Counter(dict.fromkeys(NAMES[:5], 0))
    for _ in range(11):
        for post in [each for each in club.posts() if "Allow a rematch" in labels(each)]:
            await club.tap(club.organiser, post, "Allow a rematch")
        had.update(await byes(club))
        assert max(had.values()) - min(had.values()) <= 1
        await rounds(club, 1)
    assert had.total() == 11


async def test_the_knocked_out_hear_of_no_bye(club):
    await evening(club, "knockout", 4)
    await rounds(club, 1)
    assert club.pinged(club.posts("· Final")[0]) == {"Alba", "Brix"}
    for command in ("me", "why"):
        assert "bye" not in text(await club.say("Dov", command)).lower()


async def test_the_bye_skips_who_won_against_a_drop(club):
    await evening(club, "swiss", 4, rounds=3)
    await club.beat("Alba")
    await club.say("Brix", "leave")
    await club.next_date()
    assert await byes(club) == ["Cleo"]


async def test_the_odd_one_out_of_the_pods_scores_a_first_place(club):
    await evening(club, "pods", 5)
    (bye,) = await byes(club)
    assert (await points(club))[bye] == 3
