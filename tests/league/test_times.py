import random
import zoneinfo
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from engine.errors import Refusal
from league.time.reading import read_day, read_times
from league.time.zones import find_zone, suggest_zones

PARIS = ZoneInfo("Europe/Paris")
NOW = datetime(2027, 1, 4, 10, tzinfo=PARIS)  # A Monday.


def local(typed, now=NOW, **options):
    moments = read_times(typed, PARIS, now, **options)
    assert all(moment.tzinfo is UTC for moment in moments)
    return [f"{moment.astimezone(PARIS):%y-%m-%d %H:%M}" for moment in moments]


@pytest.fixture
def no_system_zones():
    zoneinfo.reset_tzpath([])
    ZoneInfo.clear_cache()
    yield
    zoneinfo.reset_tzpath()


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("europe/PARIS", "Europe/Paris"),
        (" new york ", "America/New_York"),
        ("utc", "UTC"),
        ("São Paulo", "America/Sao_Paulo"),
        ("buenos aires", "America/Argentina/Buenos_Aires"),
        ("istanbul", "Europe/Istanbul"),
        ("St. John's", "America/St_Johns"),
    ],
)
def test_a_zone_is_found_by_name_or_city(typed, name, no_system_zones):
    assert find_zone(typed).key == name


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("EST", "America/New_York"),
        ("gmt", "Europe/London"),
        ("berln", "Europe/Berlin"),
        ("GMT+2", "large city"),
        ("", "large city"),
        ("../x", "large city"),
    ],
)
def test_an_unclear_zone_gets_a_hint(typed, hint):
    with pytest.raises(Refusal, match=hint):
        find_zone(typed)


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("", "UTC"),
        ("lon", "Europe/London"),
        ("pst", "America/Los_Angeles"),
        ("america/n", "America/New_York"),
    ],
)
def test_suggestions_start_with_the_likeliest_and_can_all_be_chosen(typed, first):
    names = suggest_zones(typed)
    assert names[0] == first and len(names) <= 25
    assert [find_zone(name).key for name in names] == names


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("fri 19:00", ["27-01-08 19:00"]),
        ("7 p.m. on Friday", ["27-01-08 19:00"]),
        ("fri 1900", ["27-01-08 19:00"]),
        ("friday evening at 7", ["27-01-08 19:00"]),
        ("fri 19.30", ["27-01-08 19:30"]),
        ("fri midnight", ["27-01-09 00:00"]),
        ("fri 12am", ["27-01-08 00:00"]),
        ("fri 18:00 UTC", ["27-01-08 19:00"]),
        ("mon 09:00", ["27-01-11 09:00"]),
        ("tomorrow 7pm", ["27-01-05 19:00"]),
        ("today 19h30", ["27-01-04 19:30"]),
        ("tonight 8", ["27-01-04 20:00"]),
        ("noon", ["27-01-04 12:00"]),
        ("9am", ["27-01-05 09:00"]),
        ("2027-01-08 19:00", ["27-01-08 19:00"]),
        ("2027-01-08T18:00Z", ["27-01-08 19:00"]),
        ("8 jan 7:30pm", ["27-01-08 19:30"]),
        ("Friday, January 8th, 2027 at 19:00", ["27-01-08 19:00"]),
        ("jan 8 7pm", ["27-01-08 19:00"]),
        ("7pm jan 8", ["27-01-08 19:00"]),
        ("jan 8 19", ["27-01-08 19:00"]),
        ("8.1. 19:00", ["27-01-08 19:00"]),
        ("8.1 19:00", ["27-01-08 19:00"]),
        ("13/01 19:00", ["27-01-13 19:00"]),
        ("2 oct 19:00", ["27-10-02 19:00"]),
        ("29 feb 19:00", ["28-02-29 19:00"]),
        ("in 2 hours", ["27-01-04 12:00"]),
        ("in 1h30", ["27-01-04 11:30"]),
        ("in half an hour", ["27-01-04 10:30"]),
        ("in 3 days 19:00", ["27-01-07 19:00"]),
        ("<t:1799431200:F>", ["27-01-08 19:00"]),
        ("7", ["27-01-04 19:00", "27-01-05 07:00"]),
        ("fri 7:30", ["27-01-08 07:30", "27-01-08 19:30"]),
        ("fri 10:30", ["27-01-08 10:30"]),
        ("02/03 19:00", ["27-02-03 19:00", "27-03-02 19:00"]),
        ("tue 02/03 19:00", ["27-03-02 19:00"]),
        ("next fri 19:00", ["27-01-08 19:00", "27-01-15 19:00"]),
        ("31 oct 02:30", ["27-10-31 02:30", "27-10-31 02:30"]),
    ],
)
def test_every_reading_is_given(typed, expected):
    assert local(typed) == expected


def test_the_window_decides_how_many_readings_fit():
    until = NOW + timedelta(12)
    assert local("fri 19:00", until=until) == ["27-01-08 19:00", "27-01-15 19:00"]
    assert local("01/08 19:00", until=until) == ["27-01-08 19:00"]
    assert local("19:00", until=until) == ["27-01-04 19:00"]
    assert local("noon", until=NOW + timedelta(hours=2)) == ["27-01-04 12:00"]


def test_a_bare_date_takes_the_default_time():
    assert local("jan 8", default=time(20, 15)) == ["27-01-08 20:15"]


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("jan 8", "Add a time"),
        ("today 9am", "in the past"),
        ("2026-01-08 19:00", "in the past"),
        ("<t:0>", "in the past"),
        ("28 mar 02:30", "clocks go forward"),
        ("thu 8 jan 19:00", "not a Thursday"),
        ("2033-01-08 19:00", "5 years"),
        ("in 999999999 weeks 19:00", "5 years"),
        ("<t:99999999999999>", "5 years"),
        ("30 feb 19:00", "no such date"),
        ("fri 25:00", "fri 19:00"),
        ("13am", "Cannot read"),
        ("", "Cannot read"),
        ("fri 7pm EST", "Cannot read"),
        ("fri or sat 19:00", "Cannot read"),
    ],
)
def test_a_refusal_says_why(typed, why):
    with pytest.raises(Refusal, match=why):
        local(typed)


def test_the_deadline_is_named():
    with pytest.raises(Refusal, match="past the deadline, Wednesday 6 January 2027 at 10:00"):
        local("fri 19:00", until=NOW + timedelta(2))


@pytest.mark.parametrize("name", ["Europe/Paris", "America/Santiago", "Australia/Lord_Howe"])
def test_a_weekday_and_time_agree_with_watching_the_clock(name):
    zone, generator = ZoneInfo(name), random.Random(name)
    for start in ((3, 20), (3, 28), (8, 29), (9, 26), (10, 24)):
        now = datetime(2027, *start, generator.randrange(24), tzinfo=UTC)
        ticks = [now + timedelta(minutes=30 * step) for step in range(1, 16 * 48)]
        shown = [f"{tick.astimezone(zone):%a %H:%M}" for tick in ticks]
        for typed in (
            "Sun 02:00",
            "Sun 02:30",
            "Sun 01:30",
            "Sat 23:30",
            "Sun 00:00",
            *generator.sample(shown, 5),
        ):
            expected = [tick for tick, face in zip(ticks, shown, strict=True) if face == typed]
            assert read_times(typed, zone, now, ticks[-1]) == expected


@pytest.mark.parametrize(
    ("typed", "day"),
    [
        ("today", date(2027, 1, 4)),
        ("monday", date(2027, 1, 4)),
        ("4 jan", date(2027, 1, 4)),
        ("3 jan 2028", date(2028, 1, 3)),
        ("fri", date(2027, 1, 8)),
        ("in 2 weeks", date(2027, 1, 18)),
        ("02/02", date(2027, 2, 2)),
        ("8.1.", date(2027, 1, 8)),
        ("13.1", date(2027, 1, 13)),
    ],
)
def test_a_day_is_today_or_later(typed, day):
    assert read_day(typed, PARIS, NOW) == day


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("02/03", "3 February.*2 March"),
        ("yesterday", "past"),
        ("19:00", "Name a day"),
        ("2040-01-01", "5 years"),
    ],
)
def test_an_unclear_day_is_refused(typed, why):
    with pytest.raises(Refusal, match=why):
        read_day(typed, PARIS, NOW)


def test_any_words_give_future_times_or_a_refusal():
    words = "fri next this in 0 7 31 99 2027 jan 8.1. 0/0 24:00 pm h days noon tonight utc 1000-01-01 2999-12-31 a"
    generator, accepted = random.Random(1), 0
    for _ in range(4_000):
        typed = " ".join(generator.choices(words.split(), k=generator.randint(1, 4)))
        try:
            moments = read_times(typed, PARIS, NOW, default=time(19))
        except Refusal:
            continue
        accepted += 1
        assert moments == sorted(set(moments)) and moments[0] > NOW
    assert accepted > 200
