"""What staff does to the calendar while a round is overdue, and what is said of it."""

from datetime import timedelta

import pytest

from tests.support.club import FIRST, WEEK, labels, stamp, text
from tests.support.playing import rounds, rule, weekly

DUE, HOUR, DAY = FIRST + WEEK, timedelta(hours=1), timedelta(days=1)


async def held_by_a_dispute(club):
    await club.start()
    await club.report("Ana")
    await club.answer("Bo", "Dispute")
    await club.simulation.jump_to(DUE + HOUR)


@pytest.mark.parametrize("first_day", ["2026-01-09", "2026-01-10"])
async def test_a_dispute_settled_in_a_holiday_leaves_nothing_waiting(club, first_day):
    await held_by_a_dispute(club)
    reply = text(await club.staff("round holiday", first_day=first_day, last_day="2026-01-20"))
    assert "Round 3" not in reply and stamp(DUE) not in reply
    assert (f"Round 2 now opens {stamp(DUE + 2 * WEEK)}" in reply) == (first_day == "2026-01-09")
    await club.simulation.jump_to(DUE + 2 * DAY)
    await rule(club, "Ana", "Ana won")
    panel = await club.staff("event panel")
    assert "waits" not in text(panel) and "Pair anyway" not in labels(panel)
    assert f"Round 2: {stamp(DUE + 2 * WEEK, 'f')}" in text(panel)
    assert "late" not in text(await club.say("Chidi", "me"))
    assert not club.posts("cannot close yet") and not club.posts("is late")
    assert await club.next_date() == DUE + 2 * WEEK and (await club.event()).round == 2


@pytest.mark.parametrize("format", ["feeder", "round-robin"])
async def test_undoing_an_extension_after_the_old_deadline_pauses_and_forfeits_nobody(club, format):
    await club.start(format)
    await club.staff("round extend", match="Ana", until="2026-01-12 19:00")
    await club.simulation.jump_to(DUE + HOUR)
    assert "No round closes or opens" in text(await club.staff("undo"))
    await club.staff_sure("undo")
    await club.wait(days=8)
    assert [m.result for m in await club.games(1) if "Ana" in m.names] == [None]
    assert "waits for a result, or for staff" in text(await club.staff("event panel"))
    assert club.posts("waits for a result, or for staff")
    await club.staff("round postpone")
    assert not club.posts("waits for a result, or for staff")


@pytest.mark.parametrize("typed", ["5 jan 18:00", "jan 5 18:00", "mon 5 jan 18:00"])
async def test_an_hour_of_today_that_is_over_is_not_next_year_s(club, typed):
    await club.start()
    await club.simulation.jump_to(FIRST + 3 * DAY)
    assert "past" in text(await club.staff("round postpone", to=typed))
    assert (await club.event()).next_at == DUE
    await club.staff("round postpone", to=typed.replace("18", "22"))
    assert (await club.event()).next_at == FIRST + 3 * DAY + 3 * HOUR


async def test_a_holiday_before_any_date_says_what_is_missing(club):
    await club.staff("event create", name="League", like="chess-league")
    assert "has no date yet" in text(await club.staff("round holiday", first_day="9 jan", last_day="10 jan"))


async def test_the_dates_of_a_cut_name_its_rounds_and_none_follows_the_final(club):
    await weekly(club, "swiss", 8, rounds=1, cut=4)
    assert f"The stage ends: {stamp(DUE, 'f')}" in text(await club.staff("event panel"))
    await rounds(club, 1)
    reply = text(await club.staff("round postpone"))
    assert "Round 1 (Top 4, Semi-finals) closes, and round 2 (Top 4, Final) opens" in reply
    assert "The date after that" in reply and "Last deadline" in text(await club.staff("event panel"))
    await rounds(club, 1)
    reply = text(await club.staff("round postpone"))
    assert "Round 2 (Top 4, Final) closes" in reply and "The date after that" not in reply


async def test_the_log_calls_a_round_closed_only_when_every_group_s_is(club):
    await weekly(club, "swiss", 8, {"groups": 2}, rounds=2, cut=4)
    await club.report("Alba")
    await club.answer(other := await club.opponent("Alba"), "Dispute")
    await club.next_date()
    assert "Round 1 closed" not in text(await club.staff("event log"))
    await club.answer(other, "Withdraw")
    assert "Round 1 closed" in text(await club.staff("event log"))
