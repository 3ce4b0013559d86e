"""Late entries, substitutes and check-in."""

import pytest

from tests.support.club import text
from tests.support.playing import (
    NAMES,
    be_away,
    boards,
    evening,
    everyone,
    exported,
    play,
    points,
    ranking,
    rounds,
    sign_up,
    trf_players,
    weekly,
)


async def test_who_never_checks_in_is_left_out(club):
    await sign_up(club, "vtes", 10, check_in="event")
    await club.staff("round next")
    for name in NAMES[:8]:
        await club.tap(name, club.posts("Check in for")[0], "Check in")
    question = await club.staff("round next")
    assert "Isla and Joss" in text(question) and set((await club.statuses()).values()) == {"active"}
    await club.tap(club.organiser, question, "Go on")
    assert sorted(everyone(await boards(club))) == sorted(await ranking(club)) == NAMES[:8]
    assert "for not checking in: Isla and Joss" in text(await club.staff("event log"))


@pytest.mark.parametrize("system", ["uschess", "fide"])
async def test_an_entry_after_round_three_plays_round_four(club, system):
    await evening(club, "swiss", 9, {"system": system}, rounds=5)
    await rounds(club, 2)
    await play(club)
    await club.staff("player add", name="Tove")
    await club.next_date()
    assert "Tove" in everyone(await boards(club, round=4))


async def test_a_substitute_inherits_the_fixtures(club):
    await weekly(club, "round-robin", 4)
    await rounds(club, 1)
    await club.staff("player replace", player="Dov", member=club.member("Tove"))
    assert ["Tove" in everyone(await boards(club, round=n)) for n in (1, 2, 3)] == [False, True, True]
    await club.beat("Tove")


async def test_closing_check_in_keeps_a_booked_half_point(club):
    await sign_up(club, "swiss", 5, check_in="round")
    await be_away(club, "Esme", 1)
    await club.staff("round next")
    for name in NAMES[:4]:
        await club.answer(name, "Check in")
    await club.staff("round next")
    assert (await points(club))["Esme"] == 0.5


async def test_a_stand_in_at_a_table_gets_the_points(club):
    await evening(club, "vtes", 10)
    seat = (await boards(club))[0][2]
    await club.staff("player replace", player=seat, member=club.member("Tove"))
    table = (await boards(club))[0]
    await club.submit("Tove", await club.say("Tove", "report"), **dict.fromkeys(table, 0) | {"Tove": 5})
    await club.answer(table[0])
    assert (await ranking(club))[0] == "Tove"


async def test_rounds_keep_opening_after_a_late_arrival_takes_a_seat(club):
    await evening(club, "swiss", 6, rounds=4)
    await club.staff("player replace", player="Finn", member=club.member("Tove"))
    await rounds(club, 1)
    await club.say("Sami", "join")
    await rounds(club, 1)
    await club.staff("player drop", player="Sami")
    await rounds(club, 1)
    assert "Tove" in everyone(await boards(club, round=4))


async def test_a_late_entry_removed_before_any_draw_is_not_exported(club):
    await evening(club, "swiss", 4)
    await club.say("Tove", "join", rating=2500)
    await club.staff("player drop", player="Tove", reason="Wrong event")
    await rounds(club, 2)
    assert sorted(trf_players(await exported(club))) == NAMES[:4]
