from datetime import timedelta

import pytest

from cli.demo.cast import names
from tests.support.club import FIRST, WEEK, raw, stamp, text


async def test_the_panel_lists_what_needs_attention_and_settles_it(club):
    await club.start(players=6)
    await club.report("Ana")
    await club.report("Bo")
    await club.report("Chidi")
    panel = await club.staff("event panel")
    assert "Disputed (1): Ana vs Bo\nUnreported (1): Emil vs Farah\nUnconfirmed: 1 report" in text(panel)
    assert stamp(FIRST + WEEK, "f") in raw(panel)
    form = await club.organiser.select(panel.response, [str((await club.games())[0].id)])
    assert "Ana drew with Bo" in text(await club.tap(club.organiser, form, "Draw"))


async def test_settings_are_described_checked_and_copied(club):
    await club.start("round-robin", settings={"win_points": 3, "confirm_minutes": 30})
    listed = await club.tap(club.organiser, await club.staff("event settings"), "All settings")
    assert "win_points: 3\nPoints for a win" in text(await club.tap(club.organiser, listed, "Next"))
    choices = await club.organiser.autocomplete(
        club.channel, "event settings", "value", "", setting="unreported"
    )
    assert [choice["value"] for choice in choices] == ["forfeit", "draw", "hold"]
    assert (await club.organiser.autocomplete(club.channel, "event settings", "setting", "legs"))[0][
        "value"
    ] == "legs"
    assert "cannot change" in text(await club.staff("event settings", setting="legs", value="2"))
    assert "not a number" in text(await club.staff("event settings", setting="win_points", value="lots"))
    first = (await club.event()).settings
    await club.staff(
        "event create", name="Again", format="round-robin", like="League", first_date="2026-02-06 19:00"
    )
    assert (await club.event()).settings == first


async def test_the_waiting_list_moves_up_by_itself(club):
    await club.create(players=5, cap=3)
    assert "3 of 3 players · 2 waiting" in text(club.posts()[0])
    await club.say("Ana", "leave")
    assert club.pinged(club.posts("off the waiting list")[0]) == {"Dara"}
    assert "2nd on the waiting list" in text(await club.say("Ana", "join"))
    await club.next_date()
    await club.set(cap=4)
    await club.next_date()
    assert await club.seated() == {"Bo", "Chidi", "Dara", "Emil"}


async def test_absentees_at_the_events_check_in_make_room_for_those_waiting(club):
    await club.create("round-robin", 5, cap=4, check_in="event")
    await club.simulation.jump_to(FIRST - timedelta(hours=1))
    (post,) = club.posts("Check in for round 1")
    for name in names(5)[1:]:
        await club.tap(name, post, "Check in")
    assert "3 of 4 are here" in text(post)
    await club.next_date()
    assert await club.seated() == set(names(5)[1:])
    assert not club.posts("Check-in")


async def test_an_absentee_at_a_rounds_check_in_misses_only_that_round(club):
    await club.create("swiss", 5, first_date=None, check_in="round")
    assert "Check-in opened" in text(await club.staff("round next"))
    for name in names(3):
        await club.tap(name, club.posts()[-1], "Check in")
    await club.staff("player check-in", player="Dara")
    await club.staff("round next")
    assert await club.seated() == set(names(4))
    await club.staff_sure("round void")
    await club.staff("round next")
    assert await club.seated() == set(names(4))
    await club.cast.play()
    await club.cast.play()
    await club.next_date()
    assert ((await club.event()).round, await club.seated()) == (2, set(names(5)))


async def test_staff_names_the_bye_and_sees_the_rule_that_it_breaks(club):
    await club.create(players=5)
    assert "breaks no rule" in text(await club.staff("round draft"))
    changed = await club.staff("round bye", player="Ana")
    assert "The bye is due to Emil, not Ana" in text(changed)
    await club.next_date()
    assert not club.posts("· Round 1")
    await club.tap(club.organiser, changed, "Publish")
    assert "Bye: Ana" in text(club.posts()[-1])


async def test_a_holiday_skips_league_dates(club):
    await club.start()
    await club.staff("round holiday", first_day="8 jan", last_day="20 jan")
    assert stamp(FIRST + 3 * WEEK) in raw(club.posts("Round 1 of")[0])
    await club.staff("round holiday", first_day="29 jan", last_day="31 jan")
    assert f"Round 3 now opens {stamp(FIRST + 5 * WEEK)}" in raw(club.posts("29 January")[0])
    await club.next_date()
    assert (await club.event()).next_at == FIRST + 5 * WEEK
    assert "forwards" in text(await club.staff("round holiday", first_day="20 mar", last_day="8 mar"))


@pytest.mark.parametrize(("format", "round_meanwhile"), [("feeder", 1), ("round-robin", 2)])
async def test_an_extended_match_outlives_the_deadline(club, format, round_meanwhile):
    await club.start(format)
    await club.staff("round extend", match="R1 Ana", until="2026-01-11 19:00")
    await club.next_date()
    assert (await club.event()).round == round_meanwhile
    assert [match.result is None for match in await club.games(1)] == [
        "Ana" in m.names for m in await club.games(1)
    ]
    await club.wait(days=2)
    assert all(match.result for match in await club.games(1))
    assert ((await club.event()).round, (await club.event()).next_at) == (2, FIRST + 2 * WEEK)


async def test_a_name_without_an_account_plays_and_is_linked_later(club):
    await club.create(players=["Ana"])
    await club.staff("player add", name="Grandpa")
    await club.next_date()
    await club.staff("player edit", player="grand", member=club.member("Joe"))
    assert "Grandpa beat Ana" in text(await club.report("Joe"))
    assert "already in" in text(await club.staff("player edit", player="Ana", member=club.member("Joe")))


async def test_undo_is_refused_once_its_target_has_changed(club):
    await club.create()
    await club.staff("player add", name="Zed")
    offer = await club.staff("undo")
    assert "This removes Zed" in text(offer)
    await club.next_date()
    assert "has changed since" in text(await club.tap(club.organiser, offer, "Undo it"))
    await club.cast.play()
    await club.staff_sure("round next")
    await club.report("Ana")
    assert "has changed since" in text(await club.staff("undo"))


async def test_an_undone_round_is_not_drawn_again_behind_staffs_back(club):
    await club.start(first_date=None)
    await club.cast.play()
    await club.staff("round next")
    await club.staff_sure("undo")
    await club.wait(hours=1)
    assert (await club.event()).round == 1
    await club.staff("round next")
    assert (await club.event()).round == 2
