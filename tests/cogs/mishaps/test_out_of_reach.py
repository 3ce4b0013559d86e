"""Deadlines while nobody can reach the bot, and the time that is given back."""

from contextlib import asynccontextmanager
from datetime import timedelta

import pytest

from tests.support.club import FIRST, WEEK, stamp, text
from tests.support.playing import rule

DUE = FIRST + WEEK
MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)
APOLOGY = "I could not be reached"


@asynccontextmanager
async def shard_away(club, *, pulse=True):
    shard = club.simulation.bot.get_shard(0)
    await shard.disconnect()
    await club.env.settle()
    yield
    # Simcord does not wait for what a test's own call sets off.
    ready = club.simulation.bot.wait_for("ready")
    await shard.connect()
    await ready
    await club.env.settle()
    await club.simulation.bot.idle()
    if pulse:
        await club.simulation.pulse()


async def outage(club, since, until):
    await club.simulation.jump_to(since)
    async with shard_away(club):
        await club.simulation.jump_to(until)


async def scheduled_pulse(club):
    reach = club.simulation.bot.reach
    reach.expect_beats()
    await reach.beat()
    await club.simulation.pulse()


async def results(club):
    return [match.result for match in await club.games(1)]


@pytest.mark.parametrize(
    ("since", "until", "moved_to"),
    [
        (-2 * MINUTE, 3 * MINUTE, 63 * MINUTE),
        (-2 * HOUR, HOUR, 4 * HOUR),
        (-3 * HOUR, -5 * MINUTE, 170 * MINUTE),
        (-HOUR, 3 * DAY, 4 * DAY),
        (-6 * DAY, -HOUR, 23 * HOUR),
    ],
)
async def test_the_time_lost_is_given_back_from_an_hour_to_a_day(club, since, until, moved_to):
    await club.start()
    await outage(club, DUE + since, DUE + until)
    assert await results(club) == [None, None]
    (notice,) = club.posts(APOLOGY)
    assert f"Results are now due {stamp(DUE + moved_to)}" in text(notice)
    assert club.pinged(notice) == {"Ana", "Bo", "Chidi", "Dara"}
    assert stamp(DUE + moved_to) in text(club.posts("Round 1 of")[0])
    await club.beat("Ana")
    assert await club.next_date() == DUE + moved_to
    assert all(await results(club)) and (await club.event()).round == 2
    assert (await club.event()).next_at in (DUE + WEEK, DUE + 2 * WEEK)


@pytest.mark.parametrize(
    ("since", "until"), [(-MINUTE / 2, MINUTE / 2), (-5 * HOUR, -2 * HOUR), (-9 * MINUTE, -6 * MINUTE)]
)
async def test_a_blip_or_an_outage_that_ends_in_good_time_moves_nothing(club, since, until):
    await club.start()
    await outage(club, DUE + since, DUE + until)
    await club.simulation.jump_to(DUE)
    assert (await club.event()).round == 2 and not club.posts(APOLOGY)


async def test_a_round_with_every_result_in_is_only_late(club):
    await club.start()
    await club.beat("Ana")
    await club.beat("Chidi")
    await club.simulation.jump_to(DUE - HOUR)
    async with shard_away(club):
        await club.simulation.jump_to(DUE + HOUR)
        assert (await club.event()).round == 1
    assert (await club.event()).round == 2 and not club.posts(APOLOGY)


async def test_silence_during_an_outage_confirms_nothing(club):
    await club.start(first_date=None, pace="staff")
    await club.report("Ana")
    began = club.env.now().replace(second=0, microsecond=0)
    await outage(club, began + MINUTE, began + 3 * HOUR)
    assert await results(club) == [None, None]
    (post,) = club.posts("Ana reports")
    assert APOLOGY in text(post) and club.pinged(post) == {"Bo"}
    assert f"it stands {stamp(began + 3 * HOUR + 10 * MINUTE)}" in text(post)
    await club.wait(minutes=10)
    assert (await results(club))[0]


async def test_a_claim_of_a_no_show_can_still_be_answered(club):
    await club.start()
    await club.claim_no_show("Bo")
    await outage(club, DUE - HOUR, DUE + HOUR)
    assert f"it stands {stamp(DUE + 3 * HOUR)}" in text(club.posts("Ana reports")[0])
    assert "isputed" in text(await club.answer("Bo", "Dispute"))


async def test_a_match_that_staff_extended_gets_its_own_time_back(club):
    await club.start(format="round-robin")
    match = (await club.games())[0]
    await club.staff("round extend", match=f"#{match.id}", until="2026-01-10 19:00")
    await club.next_date()
    await outage(club, DUE + DAY - HOUR, DUE + DAY + HOUR)
    assert (await results(club))[0] is None and (await club.event()).next_at == DUE + WEEK
    (news,) = club.posts(APOLOGY)
    assert stamp(DUE + DAY + 3 * HOUR) in text(news) and club.pinged(news) == set(match.names)
    await club.wait(hours=2)
    assert (await results(club))[0]


async def test_nobody_is_left_out_for_a_check_in_that_they_could_not_reach(club):
    await club.create(settings={"check_in": "event"})
    await outage(club, FIRST - 50 * MINUTE, FIRST + 5 * HOUR)
    assert set((await club.statuses()).values()) == {"active"}
    assert f"Check-in now ends {stamp(FIRST + 6 * HOUR)}" in text(club.posts(APOLOGY)[0])
    assert (await club.event()).checking_in


async def test_whoever_left_a_bracket_keeps_the_time_to_come_back(club):
    await club.start("knockout", first_date=None, pace="results", settings={"review_minutes": 5})
    await club.say("Ana", "leave")
    began = club.env.now()
    await outage(club, began + MINUTE, began + HOUR)
    assert await results(club) == [None, None] and club.posts(APOLOGY)
    await club.wait(minutes=11)
    assert any(await results(club))


async def test_a_command_that_comes_before_the_next_pulse_finds_the_time_given_back(club):
    await club.start()
    await club.simulation.jump_to(DUE - HOUR)
    async with shard_away(club, pulse=False):
        await club.simulation.jump_to(DUE + HOUR)
    assert stamp(DUE + 3 * HOUR) in text(await club.say("Ana", "me"))


async def test_an_undo_does_not_bring_the_old_deadline_back(club):
    await club.start()
    await rule(club, "Ana", "Bo won")
    await outage(club, DUE - HOUR, DUE + HOUR)
    await club.staff_sure("undo")
    await club.simulation.pulse()
    assert [(match.result, match.deadline) for match in await club.games(1)] == [(None, DUE + 3 * HOUR)] * 2


async def test_a_date_is_not_moved_into_a_holiday(club):
    await club.start()
    await club.staff("round holiday", first_day="2026-01-10", last_day="2026-01-12")
    await outage(club, DUE - 4 * HOUR, DUE + 4 * HOUR)
    assert stamp(DUE + WEEK) in text(club.posts(APOLOGY)[0])


@pytest.mark.parametrize("restarted", [True, False])
async def test_time_in_which_the_process_was_down_or_suspended_counts_too(club, restarted):
    await club.start()
    await club.simulation.jump_to(DUE - HOUR)
    await scheduled_pulse(club)
    if restarted:
        await club.simulation.restart()
        club.simulation.bot.reach.expect_beats()
    await club.simulation.jump_to(DUE + HOUR)
    await scheduled_pulse(club)
    assert await results(club) == [None, None]
    assert stamp(DUE + 3 * HOUR) in text(club.posts(APOLOGY)[0])


async def test_undoing_an_extension_does_not_bring_the_old_deadline_back(club):
    await club.start()
    await club.staff("round extend", match="Ana", until="2026-01-12 19:00")
    await outage(club, DUE - HOUR, DUE + HOUR)
    await club.staff_sure("undo")
    assert [match.deadline for match in await club.games(1)] == [DUE + 3 * HOUR] * 2


async def test_drops_in_quick_succession_are_one_outage(club):
    await club.start()
    for minutes in range(-10, 4):
        await outage(club, DUE + minutes * MINUTE, DUE + (minutes + 0.9) * MINUTE)
    assert await results(club) == [None, None] and len(club.posts(APOLOGY)) == 1


async def test_only_those_with_a_match_to_play_are_notified_and_only_once(club):
    await club.start()
    await club.beat("Ana")
    await outage(club, DUE - HOUR, DUE + HOUR)
    assert club.pinged(*club.posts(APOLOGY)) == {"Chidi", "Dara"}
    assert not club.posts(f"Report it by {stamp(DUE + 3 * HOUR)}")
    await outage(club, DUE + 2 * HOUR, DUE + 4 * HOUR)
    (notice,) = club.posts(APOLOGY)
    assert stamp(DUE + 6 * HOUR) in text(notice)


async def test_a_check_in_that_everybody_has_answered_is_not_extended(club):
    await club.create(settings={"check_in": "event"})
    await club.simulation.jump_to(FIRST - HOUR)
    for name in ("Ana", "Bo", "Chidi", "Dara"):
        await club.tap(name, club.posts("are here")[0], "Check in")
    await outage(club, FIRST - 2 * MINUTE, FIRST + 2 * MINUTE)
    assert (await club.event()).round == 1 and not club.posts(APOLOGY)


async def test_staff_is_not_called_about_results_that_nobody_could_send(club):
    await club.start("swiss", first_date=None, pace="results")
    began = club.env.now()
    await outage(club, began + MINUTE, began + 5 * HOUR)
    assert not club.posts("No result had come in")
    await club.wait(minutes=11)
    assert club.posts("No result had come in")


async def test_names_without_accounts_do_not_multiply_the_notice(club):
    await club.create()
    roster = "\n".join(f"Player {n}" for n in range(120)).encode()
    await club.import_file("a.txt", roster)
    await club.next_date()
    await outage(club, DUE - HOUR, DUE + HOUR)
    assert club.pinged(*club.posts(APOLOGY)) == {"Ana", "Bo", "Chidi", "Dara"}
