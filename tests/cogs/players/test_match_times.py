"""Deadlines, match times and offers of several, across time zones and clock changes."""

from datetime import UTC, datetime, timedelta
from itertools import pairwise

import pytest
from icalendar import Calendar

from cli.demo.reading import controls
from tests.support.club import labels, raw, stamp, text
from tests.support.playing import propose, reimport, sign_up, weekly

TIMES = [datetime(2026, 1, day, 19, tzinfo=UTC) for day in (4, 5, 8)]


async def test_a_later_time_is_refused_with_the_true_deadline(club):
    await weekly(club, "feeder", 2)
    assert "deadline, Friday 9 January 2026 at 20:00" in text(
        await propose(club, "Alba", "9 jan 20:01", "Paris")
    )


async def test_monday_is_asked_about_when_two_mondays_fit(club):
    await sign_up(club, "feeder", 2, first_date="2026-01-05 19:00")
    await club.simulation.jump_to(datetime(2026, 1, 5, 9, tzinfo=UTC))
    await club.staff("round next")
    assert "Add a time" in text(await propose(club, "Alba", "Monday"))
    assert labels(await propose(club, "Alba", "Monday 18:00")) == [
        "Mon 05 Jan, 18:00 UTC",
        "Mon 12 Jan, 18:00 UTC",
    ]


async def test_a_match_put_off_does_not_lock_the_next_week(club):
    await weekly(club, "round-robin", 4)
    await club.staff("round extend", match="R1 Alba", until="2026-01-20 19:00")
    await club.next_date()
    assert "Reported" in text(await club.report("Alba", round=2))
    assert "Reported" in text(await club.report("Alba", round=1))


async def test_the_deadline_keeps_its_hour_when_the_clocks_change(club):
    await weekly(club, "feeder", 2, first_date="2026-03-22 23:55", time_zone="Amsterdam")
    assert stamp(datetime(2026, 3, 29, 21, 55, tzinfo=UTC)) in raw(club.posts("Round 1 of")[0])


@pytest.mark.parametrize("first", ["2026-03-28 02:30", "2026-10-24 02:30"])
async def test_a_daily_round_opens_once_on_the_night_the_clocks_change(club, first):
    await weekly(club, "feeder", 2, first_date=first, time_zone="Paris", rhythm="daily", unreported="draw")
    began = club.env.now()
    moments = [await club.next_date() for _ in range(3)]
    assert all(23 <= (b - a) / timedelta(hours=1) <= 25 for a, b in pairwise([began, *moments]))
    assert len(club.posts("Round 4 of")) == 1


async def test_a_time_that_ends_in_utc_is_taken_as_utc(club):
    await weekly(club, "feeder", 2)
    reply = await propose(club, "Alba", "Wednesday 19:00 UTC", "Tokyo")
    assert stamp(datetime(2026, 1, 7, 19, tzinfo=UTC)) in raw(reply)


async def test_a_held_match_cannot_be_booked_after_its_deadline(club):
    await weekly(club, "feeder", 2, unreported="hold")
    form = await club.answer("Alba", "Propose a time")
    await club.next_date()
    assert "deadline" in text(await club.submit("Alba", form, when="tomorrow 20:00", zone="UTC"))
    me = await club.say("Alba", "me")
    assert "The deadline has passed" in text(me) and "Propose a time" not in labels(me)


async def test_the_calendar_file_has_the_agreed_instant_in_summer(club):
    await weekly(club, "feeder", 2, first_date="2026-05-15 19:00", time_zone="Warsaw")
    await propose(club, "Alba", "19 may 20:00", "Warsaw")
    await club.answer("Brix", "Accept")
    (file,) = (await club.answer("Brix", "Calendar file")).response.attachments
    assert [e.start for e in Calendar.from_ical(await file.read()).events] == [
        datetime(2026, 5, 19, 18, tzinfo=UTC)
    ]


async def offer(club, name, *times):
    boxes = dict(zip(("when", "when2", "when3"), times, strict=False))
    return await club.submit(name, await club.answer(name, "Propose a time"), zone="UTC", **boxes)


async def accept(club, name, post, index):
    ids = [each["custom_id"] for each in controls(post.components) if each.get("label") == "Accept"]
    return await club.member(name).click(post, custom_id=ids[index])


async def test_one_of_three_times_is_accepted_with_a_tap_after_a_restart_and_an_import(club):
    await club.start()
    await offer(club, "Ana", *(f"{each:%Y-%m-%d %H:%M}" for each in TIMES))
    await club.simulation.restart()
    await reimport(club)
    (post,) = club.posts("proposes one of these")
    assert labels(post).count("Accept") == 3 and all(stamp(each) in raw(post) for each in TIMES)
    assert "until it has been accepted" in text(await club.answer("Ana", "Calendar file"))
    await accept(club, "Ana", post, 1)
    assert not (await club.games())[0].agreed_at
    await accept(club, "Bo", post, 1)
    assert (await club.games())[0].agreed_at == TIMES[1] and not club.posts("proposes")


async def test_one_bad_time_refuses_the_offer_and_keeps_the_others_in_the_form(club):
    await club.start()
    refusal = await offer(club, "Ana", "2026-01-04 19:00", "soonish")
    assert not club.posts("proposes")
    form = await club.tap("Ana", refusal, "Try again")
    assert [box["component"].get("value") for box in form.modal["components"]][:2] == [
        "2026-01-04 19:00",
        "soonish",
    ]


async def test_an_earlier_deadline_takes_the_late_times_off_an_offer(club):
    await club.start()
    await offer(club, "Ana", *(f"{each:%Y-%m-%d %H:%M}" for each in TIMES))
    await club.staff_sure("round postpone", to="2026-01-06 19:00")
    (post,) = club.posts("proposes one of these")
    assert labels(post).count("Accept") == 2 and stamp(TIMES[2]) not in raw(post)


async def test_a_time_that_has_passed_is_off_the_offer_and_still_bars_a_claim_of_no_show(club):
    await club.start()
    await offer(club, "Ana", "2026-01-03 12:00", "2026-01-04 12:00")
    await club.wait(days=1)
    assert labels(club.posts("proposes")[0]) == ["Accept", "Another time", "Report"]
    await club.wait(days=1)
    assert not club.posts("proposes") and labels(await club.say("Bo", "me"))[0] == "Report"
    assert "had no answer" in text(await club.answer("Bo", "Ana did not show"))


async def test_a_report_ends_an_offer(club):
    await club.start()
    await offer(club, "Ana", "2026-01-03 12:00", "2026-01-04 12:00")
    await club.report("Ana")
    assert labels(club.posts("Ana reports")[0]) == ["Confirm", "Dispute"]
