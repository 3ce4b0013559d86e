from datetime import UTC, date, datetime, timedelta
from itertools import islice, pairwise
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.errors import Refusal
from league.time.calendar import Calendar
from league.time.rhythm import Rhythm

PARIS = ZoneInfo("Europe/Paris")


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("Weekly", "weekly"),
        ("every 1 day", "daily"),
        ("every 2 weeks", "every 14 days"),
        ("3 days", "every 3 days"),
        ("Thursdays and Mondays", "mon, thu"),
        ("tues/thurs", "tue, thu"),
    ],
)
def test_a_rhythm_is_read_as_people_write_it(typed, stored):
    assert str(Rhythm.read(typed)) == stored
    assert Rhythm.read(stored) == Rhythm.read(typed)


@pytest.mark.parametrize("typed", ["", "t", "monthly", "every 91 days", "mon, someday"])
def test_any_other_rhythm_is_refused(typed):
    with pytest.raises(Refusal):
        Rhythm.read(typed)


def test_chosen_weekdays_and_a_break():
    first = datetime(2026, 1, 5, 19, tzinfo=PARIS)
    calendar = Calendar(first, Rhythm.read("mon, thu"), PARIS, ((date(2026, 1, 12), date(2026, 1, 15)),))
    assert [each.astimezone(PARIS).day for each in islice(calendar.onwards(first), 4)] == [5, 8, 19, 22]


def test_a_time_that_a_clock_change_skips_or_repeats_comes_once_a_day():
    first = datetime(2026, 3, 1, 2, 30, tzinfo=PARIS)
    days = [
        each.astimezone(PARIS).date()
        for each in islice(Calendar(first, Rhythm(1), PARIS).onwards(first), 300)
    ]
    assert days == [first.date() + timedelta(days=n) for n in range(300)]


@settings(derandomize=True, deadline=None)
@given(
    st.integers(1, 30),
    st.integers(0, 365 * 24),
    st.sampled_from(["Europe/Paris", "America/Santiago", "Australia/Lord_Howe"]),
)
def test_dates_keep_their_time_and_a_late_round_keeps_half_of_its_time(days, hours, name):
    zone = ZoneInfo(name)
    first = datetime(2026, 1, 1, 19, tzinfo=zone)
    calendar, opening = Calendar(first, Rhythm(days), zone), first.astimezone(UTC) + timedelta(hours=hours)
    dates = [each.astimezone(zone) for each in islice(calendar.onwards(opening), 1, 20)]
    assert {(each.hour, each.minute) for each in dates} == {(19, 0)}
    assert {(b.date() - a.date()).days for a, b in pairwise(dates)} == {days}
    slack = timedelta(hours=2)
    assert timedelta(days=days / 2) - slack <= dates[0] - opening <= timedelta(days=days * 1.5) + slack
