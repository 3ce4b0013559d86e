"""What people type is read as they were shown it, and as their language writes it."""

import pytest

from engine.errors import Refusal
from engine.languages import language, speaking
from engine.points import read_points
from league.settings import changing
from league.time.zones import find_zone
from tests.support.club import labels, text


async def setting(club, name, value):
    await club.staff("event settings", setting=name, value=value)
    return (await club.event()).settings[name]


@pytest.mark.parametrize("locale", ["de", "en-US"])
@pytest.mark.parametrize("typed", ["16.01", "2 Stunden", "2 horas", "24 heures"])
async def test_what_need_not_be_a_time_of_day_moves_no_deadline(club, locale, typed):
    await club.start("round-robin")
    club.reads(club.organiser, locale)
    before = await club.event()
    assert typed in text(await club.staff("round postpone", to=typed))
    assert (await club.event()).next_at == before.next_at


@pytest.mark.parametrize(("typed", "day"), [("16.01.", 16), ("25.01", 25)])
async def test_a_day_with_full_stops_moves_it(club, typed, day):
    await club.start("round-robin")
    await club.staff("round postpone", to=typed)
    assert (await club.event()).next_at.day == day


@pytest.mark.parametrize("typed", ["2.000", "2,000", "2 000", "2\u202f000"])
async def test_a_whole_number_can_have_its_thousands_marked(club, typed):
    await club.create(players=0)
    assert await setting(club, "max_rating", typed) == 2000


def test_a_dot_marks_thousands_in_a_score_only_where_the_bot_writes_it_so():
    with speaking(language("de")):
        assert [read_points(each) for each in ("32.500", "-1.150", "1,5", "1.5")] == [32500, -1150, 1.5, 1.5]
    with pytest.raises(Refusal, match="two things"):
        read_points("32.500")


@pytest.mark.parametrize(
    ("locale", "typed"), [("fr", "Aucun"), ("de", "keine"), ("es-ES", "ninguno"), ("pt-BR", "nenhum")]
)
async def test_the_readers_word_for_none_clears_a_setting(club, locale, typed):
    await club.create(players=0, game="Chess")
    club.reads(club.organiser, locale)
    assert await setting(club, "game", typed) == ""


def test_a_stage_can_be_named_in_the_readers_words():
    with speaking(language("fr")):
        assert list(map(changing.stage_named, ("Poules", "rondes", "rounds", "tableau", "2"))) == [
            1,
            1,
            1,
            2,
            2,
        ]


@pytest.mark.parametrize("locale", ["en-US", "fr", "de"])
@pytest.mark.more
async def test_a_table_is_found_by_its_label_or_as_the_post_has_it(club, locale):
    await club.start("vtes", 9, language="es")
    club.reads(club.organiser, locale)
    offered = await club.organiser.autocomplete(club.channel, "result set", "match", "")
    for typed in ("Mesa 1", "table 2", *(each["name"] for each in offered)):
        assert (await club.staff("result set", match=typed)).modal, typed


async def test_a_rosters_headings_can_be_the_questions_as_they_were_shown(club):
    await club.staff("event create", like="vtes-sanctioned", name="Praxis")
    club.reads(club.organiser, "de")
    roster = b"Name,VEKN-ID,Klarname,Stadt\nAna,1000051,Ana Lopez,Bonn"
    preview = await club.staff("event import", file=("a.csv", roster))
    await club.tap(club.organiser, preview, labels(preview)[0])
    shown = text(await club.staff("player show", player="Ana"))
    assert "Klarname: Ana Lopez" in shown and "Stadt: Bonn" in shown


@pytest.mark.parametrize(
    ("city", "zone"), [("München", "Europe/Berlin"), ("Rio de Janeiro", "America/Sao_Paulo")]
)
def test_a_large_city_that_names_no_zone_gets_a_hint(city, zone):
    with pytest.raises(Refusal, match=zone):
        find_zone(city)
