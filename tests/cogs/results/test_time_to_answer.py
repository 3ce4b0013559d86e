"""A report stands at the time that its post states, whatever happens to the league's dates."""

from datetime import timedelta

import pytest

from tests.support.club import FIRST, WEEK, labels, stamp, text
from tests.support.playing import propose, reimport

HOUR, DAY = timedelta(hours=1), timedelta(days=1)
EARLIER = FIRST + 15 * HOUR


async def result(club):
    return (await club.games(1))[0].result


async def stands_exactly(club, moment):
    assert f"it stands {stamp(moment)}" in text(await club.say("Bo", "me"))
    await club.simulation.jump_to(moment - timedelta(minutes=1))
    assert await result(club) is None
    await club.simulation.jump_to(moment)
    assert (await result(club)).places == (1, 2)


@pytest.mark.parametrize("then", ["nothing", "restart", "import", "undo"])
async def test_a_date_that_is_brought_forward_takes_a_report_s_time_with_it(club, then):
    await club.start()
    await club.report("Ana")
    await club.staff_sure("round postpone", to=f"{EARLIER:%Y-%m-%d %H:%M}")
    assert club.posts(f"it stands {stamp(EARLIER)}")
    if then == "restart":
        await club.simulation.restart()
    elif then == "import":
        await reimport(club)
    elif then == "undo":
        await club.staff_sure("undo")
    await stands_exactly(club, FIRST + DAY if then == "undo" else EARLIER)


async def test_a_report_of_a_round_that_is_overdue_can_still_be_answered(club):
    await club.create()
    club.env.inject_error("POST", f"/channels/{club.channel.id}/messages", status=403, code=50013, times=None)
    await club.next_date()
    await club.simulation.jump_to(FIRST + WEEK + HOUR)
    await club.report("Ana")
    await club.beat("Chidi")
    await stands_exactly(club, FIRST + WEEK + HOUR + DAY)
    assert (await club.event()).round == 2


async def test_withdrawing_the_dispute_that_holds_a_round_lets_it_close_at_once(club):
    await club.start()
    await club.report("Ana")
    await club.answer("Bo", "Dispute")
    await club.simulation.jump_to(FIRST + WEEK + HOUR)
    await club.answer("Bo", "Withdraw")
    assert (await result(club)).places == (1, 2) and (await club.event()).round == 2


@pytest.mark.parametrize("late", [-HOUR, HOUR])
@pytest.mark.parametrize("then", ["report", "silence", "import"])
async def test_withdrawing_a_disputed_report_leaves_the_other_time_to_report(club, late, then):
    await club.start()
    await club.report("Bo")
    await club.answer("Ana", "Dispute")
    await club.simulation.jump_to(FIRST + WEEK + late)
    until = FIRST + WEEK + late + DAY
    assert f"Report the result by {stamp(until)}" in text(await club.answer("Bo", "Withdraw"))
    assert club.pinged(*club.posts(f"Report the result by {stamp(until)}")) == {"Ana"}
    if then == "import":
        await reimport(club)
    await club.simulation.jump_to(until - HOUR)
    assert await result(club) is None
    if then != "silence":
        await club.report("Ana")
    await club.simulation.jump_to(until)
    assert (await result(club)).places == ((0, 0) if then == "silence" else (1, 2))
    # An import moves a date that has passed to the next one.
    assert (await club.event()).round == (1 if (then, late) == ("import", HOUR) else 2)


async def test_withdrawing_a_report_that_nobody_disputed_buys_no_time(club):
    await club.start()
    await club.simulation.jump_to(FIRST + WEEK - HOUR)
    await club.report("Ana")
    await club.answer("Ana", "Withdraw")
    await club.simulation.jump_to(FIRST + WEEK)
    assert (await club.event()).round == 2


async def test_a_no_show_claim_keeps_to_a_date_that_is_brought_forward_but_leaves_an_hour(club):
    await club.start()
    await propose(club, "Ana", "2026-01-03 19:00")
    await club.answer("Bo", "Accept")
    await club.simulation.jump_to(FIRST + DAY + HOUR)
    await club.claim_no_show("Bo")
    for to, stands in (("2026-01-04 01:00", 6 * HOUR), ("2026-01-03 20:10", 2 * HOUR)):
        await club.staff("round postpone", to=to)
        assert club.posts(f"it stands {stamp(FIRST + DAY + stands)}")


async def test_an_imported_no_show_claim_does_not_outlast_the_deadline(club):
    await club.start()
    await club.claim_no_show("Bo")
    await club.simulation.jump_to(FIRST + WEEK - 3 * HOUR)
    await reimport(club)
    await club.simulation.jump_to(FIRST + WEEK)
    assert (await result(club)).places == (1, 0) and (await club.event()).round == 2


async def test_an_early_report_is_promised_no_time_past_its_round_s_deadline(club):
    await club.start("round-robin", settings={"confirm_minutes": 10080}, rhythm="daily")
    assert f"It stands {stamp(FIRST + 2 * DAY, 'R')}" in text(await club.report("Ana", round=2))


@pytest.mark.parametrize("format", ["swiss", "round-robin"])
@pytest.mark.parametrize("first_date", ["2026-01-02 19:00", None])
@pytest.mark.parametrize("reports", [True, False])
async def test_a_match_that_the_next_round_has_passed_gets_that_time_too(club, format, first_date, reports):
    await club.start(format, first_date=first_date, settings={"confirm_minutes": 60})
    first, second = await club.games(1)
    winner, loser = first.names
    await club.beat(second.names[0])
    await club.report(loser)
    await club.answer(winner, "Dispute")
    me = await club.say(loser, "me")
    asked = await club.staff_sure("round next")
    if "Pair anyway" in labels(asked):
        await club.tap(club.organiser, await club.tap(club.organiser, asked, "Pair anyway"), "Pair anyway")
    assert (await club.event()).round == 2
    assert "Report the result by" in text(await club.tap(loser, me, "Withdraw"))
    until = (await club.games(1))[0].deadline
    assert until == (FIRST + WEEK if first_date else club.env.now() + HOUR)
    await club.simulation.jump_to(until - timedelta(minutes=1))
    assert await result(club) is None
    if reports:
        await club.report(winner, round=1)
    await club.simulation.jump_to(until + HOUR)
    assert (await result(club)).places == ((1, 2) if reports else (0, 0))
