"""Cuts and finals: who reaches them, and how they are ranked."""

import pytest

from tests.support.club import text
from tests.support.playing import (
    NAMES,
    boards,
    choose_seats,
    crowned,
    evening,
    exported,
    play,
    ranking,
    rounds,
    rows_of,
    rule,
    table_result,
    vtes_to_the_toss,
    weekly,
)


@pytest.mark.parametrize(
    ("cut_format", "called"),
    [("knockout", "Round 1 (Top 4, Semi-finals)"), ("double-elimination", "Round 1 (Top 4)")],
)
async def test_a_round_of_the_cut_is_not_mistaken_for_one_of_the_first_stage(club, cut_format, called):
    await evening(club, "swiss", 8, {"cut_format": cut_format}, rounds=1, cut=4)
    await play(club)
    reply = text(await club.staff("round next"))
    assert "Round 1 closed." in reply and f"{called} opened with 2 matches." in reply
    assert f"{called} still waits for" in text(await club.staff("round next"))


async def test_the_log_names_the_round_of_a_cut_that_is_held_or_closed(club):
    await weekly(club, "swiss", 8, rounds=1, cut=4)
    await rounds(club, 1)
    await club.next_date()
    assert "Round 1 (Top 4, Semi-finals) cannot close yet." in text(await club.staff("event log"))
    await play(club)
    assert "Round 1 (Top 4, Semi-finals) closed." in text(await club.staff("event log"))


@pytest.mark.more
async def test_a_correction_before_the_final_renews_the_toss(club):
    tables = await vtes_to_the_toss(club)
    outsider = (await ranking(club))[-1]
    (table,) = [each for each in tables if outsider in each]
    await table_result(club, table, {outsider: 5})
    top = (await ranking(club))[:5]
    await club.next_date()
    assert outsider in top and set((await boards(club))[0]) == set(top)


async def test_a_correction_after_the_toss_reaches_an_unplayed_final(club):
    tables = await vtes_to_the_toss(club)
    outsider = (await ranking(club))[-1]
    (table,) = [each for each in tables if outsider in each]
    await club.next_date()
    offers = await club.organiser.autocomplete(club.channel, "result set", "match", outsider)
    await table_result(club, table, {outsider: 5}, match=offers[0]["value"])
    assert outsider in (await ranking(club, league="Main stage"))[:2]
    # The manual's remedy for a wrong draw.
    await club.staff_sure("round void")
    await club.staff("round next")
    assert outsider in (await boards(club))[0]


async def test_a_correction_reaches_a_swiss_cut_that_is_drawn_again(club):
    await evening(club, "swiss", 4, cut=2, rounds=1)
    await rounds(club, 1)
    (offer,) = await club.organiser.autocomplete(club.channel, "result set", "match", "Cleo")
    await rule(club, offer["value"], "Cleo won")
    assert set((await ranking(club, league="Main stage"))[:2]) == {"Brix", "Cleo"}
    await club.staff_sure("round void")
    await club.staff("round next")
    assert set((await boards(club))[0]) == {"Brix", "Cleo"}


async def test_the_final_may_repeat_predator_and_prey(club):
    await evening(club, "vtes", 5)
    hunts = set()
    for number in (1, 2, 3):
        (table,) = await boards(club)
        hunts |= set(zip(table, table[1:] + table[:1], strict=True))
        await table_result(club, table, {table[0]: 5}, match=f"R{number}")
        await club.next_date()
    await choose_seats(club)
    (final,) = await boards(club)
    assert hunts & set(zip(final, final[1:] + final[:1], strict=True))
    await club.submit(final[0], await club.say(final[0], "report"), **dict.fromkeys(final, 0) | {final[2]: 5})
    await club.answer(final[1])
    await club.next_date()
    assert crowned(club) == [f"🏆 {final[2]} wins League!"]


async def test_a_substitute_without_a_seed_leaves_the_cut_readable(club):
    await evening(club, "swiss", 6, cut=4, rounds=1)
    await rounds(club, 1)
    seeds = await ranking(club, league="Main stage")
    await club.staff("player replace", player=seeds[0], member=club.member(seeds[5]))
    for _ in range(2):
        await play(club, lambda pair: seeds[5] if seeds[5] in pair else min(pair))
        await club.next_date()
    final = [
        row["entrant"] for row in rows_of((await exported(club))["standings.csv"]) if row["stage"] == "2"
    ]
    assert final[0] == seeds[5] and len(final) == len(set(final))


async def test_the_beaten_finalist_is_second(club):
    await evening(club, "knockout", 4, {"third_place": "yes"})
    await rounds(club, 1)
    await club.staff("player adjust", player="Cleo", points="5", reason="Best costume")
    await club.say("Brix", "leave")
    await club.beat("Cleo")
    await club.next_date()
    assert await ranking(club) == NAMES[:4]


async def test_who_tops_the_swiss_and_leaves_is_not_the_winner(club):
    await evening(club, "swiss", 6, cut=4, rounds=2)
    await rounds(club, 1)
    await play(club)
    leader = (await ranking(club))[0]
    await club.say(leader, "leave")
    await club.next_date()
    assert len(await boards(club)) == 2
    await rounds(club, 2)
    assert len(crowned(club)) == 1 and leader not in crowned(club)[0]


@pytest.mark.parametrize("format", ["swiss", "round-robin"])
async def test_a_drop_in_the_cut_leaves_the_earlier_standings(club, format):
    await evening(club, format, 4, {"void_drops": "yes"} if format != "swiss" else {}, cut=2)
    await rounds(club, 2 if format == "swiss" else 3)
    before = text(await club.staff("standings", league="Main stage"))
    await club.staff("player disqualify", player="Alba")
    assert text(await club.staff("standings", league="Main stage")) == before


async def test_a_final_that_everybody_but_one_leaves_goes_to_that_one(club):
    await evening(club, "vtes", 5, rounds=1)
    await table_result(club, (await boards(club))[0], {"Alba": 5})
    await club.next_date()
    for name in ("Alba", "Brix", "Cleo", "Dov"):
        assert "You have left" in text(await club.say(name, "leave"))
    await club.wait(minutes=3)
    await club.next_date()
    assert crowned(club) == ["🏆 Esme wins League!"]
