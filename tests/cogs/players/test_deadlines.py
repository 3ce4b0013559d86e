"""Deadlines and match times, across time zones and clock changes."""

from datetime import UTC, datetime, timedelta
from itertools import pairwise

import pytest
from icalendar import Calendar

from tests.support.club import labels, raw, stamp, text
from tests.support.playing import propose, sign_up, weekly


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
