"""One tap for a table's winner, and forms that come back filled in."""

from tests.support.club import boxes, text
from tests.support.playing import boards, evening


def held(form):
    return {label: box.get("value") or "" for label, box in boxes(form).items()}


async def test_at_a_table_that_needs_only_a_winner_one_tap_reports(club):
    await evening(club, "pods", 8, {"place_points": "3"})
    (me, winner, witness, _), second = await boards(club)
    await club.report(me, f"{winner} won")
    await club.answer(witness)
    assert [name for name, points in (await club.points()).items() if points] == [winner]
    form = await club.report(second[0], "A tie or a no-show")
    assert list(held(form)) == second


async def test_an_old_winners_button_is_refused_once_the_table_has_changed(club):
    await evening(club, "pods", 4, {"place_points": "3"})
    ((me, winner, gone, _),) = await boards(club)
    asked = await club.say(me, "report")
    await club.staff("player replace", player=gone, name="Stand-in")
    assert "have changed" in text(await club.tap(me, asked, f"{winner} won"))
    assert not (await club.games())[0].reports


async def test_where_places_count_the_form_asks_for_all_of_them(club):
    await evening(club, "pods", 4)
    assert len(held(await club.say("Alba", "report"))) == 4


async def test_a_refused_form_comes_back_filled_in(club):
    await evening(club, "vtes", 5)
    (table,) = await boards(club)
    typed = dict(zip(table, ("4", "1", "1", "", ""), strict=True))
    refusal = await club.submit("Alba", await club.say("Alba", "report"), **typed)
    again = await club.tap("Alba", refusal, "Try again")
    assert held(again) == typed
    assert set(held(await club.say("Brix", "report")).values()) == {""}
    await club.submit("Alba", again, **dict(zip(table, "50000", strict=True)))
    assert (await club.games())[0].reports
    assert set(held(await club.say("Alba", "report")).values()) == {""}
