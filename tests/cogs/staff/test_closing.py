"""Closing a round, running out of pairings, and ending an event."""

import re

import pytest

from tests.support.club import labels, text
from tests.support.playing import (
    NAMES,
    boards,
    crowned,
    evening,
    play,
    points,
    ranking,
    rounds,
    rule,
    sign_up,
    weekly,
)


async def test_a_wrong_last_result_can_be_mended_before_the_draw(club):
    await evening(club, "swiss", 4)
    await club.beat("Alba")
    await club.beat("Dov")
    await club.wait(minutes=2)
    assert not club.posts("Round 2 of")
    await rule(club, "R1 Dov", "Brix won")
    await club.wait(minutes=2)
    assert {"Alba", "Brix"} in map(set, await boards(club))


@pytest.mark.parametrize("system", ["uschess", "fide"])
async def test_at_a_dead_end_before_round_six_staff_chooses(club, system):
    """Five rounds by hand leave a triangle and a pentagon of unmet pairs, which cannot be paired."""
    await sign_up(club, "swiss", 8, {"system": system}, rounds=7, pace="staff")
    three, five = NAMES[:3], NAMES[3:8]
    for turn in range(5):
        ring = five[turn:] + five[:turn]
        draft = await club.staff("round draft")
        for one, other in [(ring[0], ring[2]), *zip(three, (ring[1], ring[3], ring[4]), strict=True)]:
            lines = re.findall(r"^\d\. (\w+) vs (\w+)", text(draft), re.M)
            (now,) = [name for pair in lines if one in pair for name in pair if name != one]
            draft = await club.staff("round swap", player=now, other=other) if now != other else draft
        await club.tap(club.organiser, draft, "Publish")
        await play(club)
    await club.staff("round next")
    (post,) = [each for each in club.posts() if "Allow a rematch" in labels(each)]
    assert "Finish here" in labels(post) and not crowned(club)
    await club.tap(club.organiser, post, "Allow a rematch")
    assert len(await boards(club, round=6)) == 4


async def test_four_players_get_the_last_two_boards(club):
    await evening(club, "swiss", 4, rounds=3)
    await rounds(club, 2)
    assert len({frozenset(pair) for n in (1, 2, 3) for pair in await boards(club, round=n)}) == 6


async def test_a_finished_event_takes_a_correction_and_stays_finished(club):
    await evening(club, "swiss", 2)
    await rounds(club, 1)
    await rule(club, "R1", "Brix won")
    assert crowned(club) == ["🏆 Brix wins League!"]
    await club.staff("event settings", setting="rounds", value="3")
    await club.staff("round next")
    await club.staff("player add", name="Tove")
    await club.wait(days=1)
    assert not club.posts("Round 2") and await ranking(club) == ["Brix", "Alba"]


async def test_staff_and_player_both_closing_a_round_draw_it_once(club):
    await evening(club, "swiss", 4, {"review_minutes": 0})
    await club.beat("Alba")
    form = await club.staff("result set", match="R1 Brix")
    await club.beat("Brix")
    await club.tap(club.organiser, form, "Brix won")
    await club.wait(minutes=1)
    assert len(club.posts("Round 2 of")) == 1 and sum((await points(club)).values()) == 2


async def test_the_last_game_is_counted_before_the_winner_is_named(club):
    await weekly(club, "swiss", 2)
    await club.staff("round extend", match="R1", until="2026-01-11 19:00")
    await club.next_date()
    assert not crowned(club)
    await club.beat("Brix")
    await club.wait(minutes=1)
    assert crowned(club) == ["🏆 Brix wins League!"]


async def test_a_swiss_that_runs_out_of_players_tells_staff(club):
    await evening(club, "swiss", 4, rounds=3)
    await play(club)
    for name in NAMES[1:4]:
        await club.say(name, "leave")
    await club.next_date()
    assert "/event finish" in text(club.posts("cannot open")[0])
    await club.staff_sure("event finish")
    assert len(crowned(club)) == 1 and not club.posts("Round 2 of")


async def test_fewer_rounds_mid_event_end_it_there(club):
    await evening(club, "swiss", 8, rounds=4)
    await rounds(club, 1)
    assert "too late" in text(await club.staff("event settings", setting="rounds", value="1"))
    await club.set(rounds=2)
    await rounds(club, 1)
    assert crowned(club) and not club.posts("Round 3 of")
