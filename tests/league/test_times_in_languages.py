"""Days and times as people type them in Spanish, French, German and Portuguese."""

import re
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path
from random import Random
from zoneinfo import ZoneInfo

import pytest
from babel.dates import format_date

from engine.errors import Refusal
from engine.languages import ENGLISH, known, language, speaking
from league.time.reading import read_day, read_phrases, read_times
from league.time.zones import find_zone, suggest_zones

ZONE = ZoneInfo("Europe/Paris")
NOW = datetime(2027, 1, 4, 9, tzinfo=UTC)
"""A Monday, 10:00 in that zone."""
OTHERS = [code for code in known() if code != "en"]

TYPED = {
    "es": {
        "viernes 19:00": "01-08 19:00",
        "el Viernes a las 7 de la tarde": "01-08 19:00",
        "mañana a las 20h": "01-05 20:00",
        "mañana por la mañana a las 9 y media": "01-05 09:30",
        "a las 11 de la mañana": "01-04 11:00",
        "pasado manana 7 p. m.": "01-06 19:00",
        "esta noche a las 10": "01-04 22:00",
        "mié. 21.30 h": "01-06 21:30",
        "8 de enero de 2027 a las 19:30": "01-08 19:30",
        "viernes 15 a las 19:00": "01-15 19:00",
        "mar 19:00": "01-05 19:00",
        "8 ene 19:30": "01-08 19:30",
        "en 2 horas": "01-04 12:00",
        "dentro de media hora": "01-04 10:30",
        "en 3 días a las 18:00": "01-07 18:00",
        "el día 9 de enero al mediodía": "01-09 12:00",
    },
    "fr": {
        "demain 20h": "01-05 20:00",
        "vendredi à 20 h 30": "01-08 20:30",
        "ven. 20h30": "01-08 20:30",
        "après-demain à midi": "01-06 12:00",
        "aujourd’hui 19 heures": "01-04 19:00",
        "ce soir à 8h et demie": "01-04 20:30",
        "demain matin 9h": "01-05 09:00",
        "le 1er février à 19h": "02-01 19:00",
        "19h 15 janv.": "01-15 19:00",
        "samedi minuit": "01-10 00:00",
        "dans 1h30": "01-04 11:30",
        "dans une heure et demie": "01-04 11:30",
        "dans 2 heures": "01-04 12:00",
        "8 janv. 19h30": "01-08 19:30",
        "02/03 à 20h": "03-02 20:00",
    },
    "de": {
        "Fr 19 Uhr": "01-08 19:00",
        "am Freitag um 19.30 Uhr": "01-08 19:30",
        "Freitag, den 15. um 19 Uhr 30": "01-15 19:30",
        "morgen 9 Uhr": "01-05 09:00",
        "morgen früh um 9": "01-05 09:00",
        "heute Morgen 11 Uhr": "01-04 11:00",
        "heute Abend um 8": "01-04 20:00",
        "übermorgen 19:00 Uhr": "01-06 19:00",
        "Mi., 6. Jan. 19 Uhr": "01-06 19:00",
        "8.1. 19 Uhr": "01-08 19:00",
        "3. März 2027 19:00": "03-03 19:00",
        "in 2 Stunden": "01-04 12:00",
        "in einer halben Stunde": "01-04 10:30",
    },
    "pt-BR": {
        "amanhã às 19h": "01-05 19:00",
        "sexta-feira às 19h30min": "01-08 19:30",
        "sexta 19h": "01-08 19:00",
        "na quinta às 8 da noite": "01-07 20:00",
        "amanha de manha as 9": "01-05 09:00",
        "hoje à noite às 9 e meia": "01-04 21:30",
        "depois de amanhã ao meio-dia": "01-06 12:00",
        "dia 1º de fevereiro às 20 horas": "02-01 20:00",
        "sáb. 15:00": "01-09 15:00",
        "daqui a 2 horas": "01-04 12:00",
        "em 45 minutos": "01-04 10:45",
    },
}


def read(typed, reader="en", event="en", **more):
    with speaking(language(reader)):
        found = read_times(typed, ZONE, NOW, language=language(event), **more)
    return [f"{each.astimezone(ZONE):%m-%d %H:%M}" for each in found]


@pytest.mark.parametrize(
    ("code", "typed", "moment"), [(code, *each) for code, table in TYPED.items() for each in table.items()]
)
def test_a_time_is_read_whoever_types_it(code, typed, moment):
    assert read(typed, code, code) == read(typed) == [moment]


@pytest.mark.parametrize("code", OTHERS)
@pytest.mark.parametrize(
    "typed",
    ["fri 19:00", "tomorrow 7pm", "7 am", "8 jan 19:30", "in 2 hours", "03/25 19:00", "2027-02-03 19:00"],
)
def test_english_always_works(code, typed):
    assert read(typed, code, code) == read(typed)


@pytest.mark.parametrize("code", OTHERS)
def test_every_date_is_read_as_its_language_writes_it(code):
    dice, spoken = Random(code), language(code)
    for _ in range(200):
        day, at = date(2027, 1, 5) + timedelta(dice.randrange(1000)), time(dice.randrange(13, 24), 15)
        for written in (
            *(spoken.date(day, style) for style in ("day", "whole day", "short date")),
            format_date(day, "short", spoken.locale),
        ):
            with speaking(spoken):
                assert read_day(written, ZONE, NOW) == day, written
                assert read_times(f"{written} {at:%H:%M}", ZONE, NOW) == [datetime.combine(day, at, ZONE)]


@pytest.mark.parametrize(
    ("typed", "reader", "event", "moments"),
    [
        ("Do 19:00", "de", "de", ["01-07 19:00"]),
        ("Do 19:00", "en", "de", ["01-07 19:00"]),
        ("do 19:00", "es", "en", ["01-10 19:00"]),
        ("do 19:00", "es", "de", ["01-07 19:00", "01-10 19:00"]),
        ("di 19:00", "en", "en", ["01-05 19:00", "01-10 19:00"]),
        ("mar 5 19:00", "es", "es", ["01-05 19:00", "03-05 19:00"]),
        ("mar 5 19:00", "en", "en", ["03-05 19:00"]),
        ("vendredi prochain 19h", "fr", "fr", ["01-08 19:00", "01-15 19:00"]),
        ("viernes a las 7", "es", "es", ["01-08 07:00", "01-08 19:00"]),
        ("02/03 19:00", "fr", "en", ["03-02 19:00"]),
        ("02/03 19:00", "en", "fr", ["02-03 19:00", "03-02 19:00"]),
    ],
)
def test_words_with_two_meanings_give_both(typed, reader, event, moments):
    assert read(typed, reader, event) == moments


def test_a_day_that_could_be_two_is_asked_about():
    with pytest.raises(Refusal, match="could be Tuesday 5 January 2027 or Sunday 10 January 2027"):
        read_day("di", ZONE, NOW, language=ENGLISH)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("viernes 9 a las 19:00", "is not a Friday"),
        ("ayer 19:00", "in the past"),
        ("demain", "Add a time"),
        *(
            (each, "Cannot read")
            for each in ("demain 25h", "viernes 19 Uhr", "halb 8", "à", "vendredi vers 20h")
        ),
        ("las 8 menos cuarto", "Cannot read"),
        ("mar " * 19, "Cannot read"),
    ],
)
def test_nothing_is_guessed(typed, why):
    with pytest.raises(Refusal, match=why):
        read(typed)


@pytest.mark.parametrize(
    ("city", "zone"),
    [
        ("Londres", "Europe/London"),
        ("wien", "Europe/Vienna"),
        ("Lisboa", "Europe/Lisbon"),
        ("Berlín", "Europe/Berlin"),
    ],
)
def test_a_city_is_found_by_its_name_in_any_language(city, zone):
    assert find_zone(city).key == zone and zone in suggest_zones(city)


def test_the_manuals_examples_are_read():
    manual = (Path(__file__).parents[2] / "docs" / "languages.md").read_text(encoding="utf-8")
    examples = re.findall("`(.*?)`", manual.partition("| Language | Examples |")[2].partition("\n\n")[0])
    assert len(examples) == 20
    for typed in examples:
        assert read_phrases(typed, NOW, NOW.date(), ENGLISH)
