"""Nothing that nobody played counts."""

import pytest

from tests.support.club import text
from tests.support.playing import NAMES, crowned, evening, play, points, rounds, rule, sign_up, weekly, who_in


@pytest.mark.parametrize("settings", [{}, {"system": "fide"}, {"sides": "none"}], ids=["us", "fide", "plain"])
async def test_opening_a_round_does_not_move_the_tie_breaks(club, settings):
    await evening(club, "swiss", 10, settings, rounds=4)
    for number in (1, 2, 3):
        await play(club, min if number % 2 else max)
        before = text(await club.staff("standings"))
        await club.next_date()
        assert text(await club.staff("standings")) == before


@pytest.mark.parametrize("format", ["swiss", "feeder"])
async def test_finishing_early_ignores_the_round_that_nobody_played_and_its_bye(club, format):
    await evening(club, format, 9, rounds=4)
    await rounds(club, 1)
    await play(club, max)
    before = text(await club.staff("standings"))
    await club.next_date()
    assert who_in(text(await club.staff("event finish")))[0] == who_in(before)[0]
    await club.staff_sure("event finish")
    assert text(await club.staff("standings")) == before
    assert crowned(club) == [f"🏆 {who_in(before)[0]} wins League!"]


async def test_finishing_a_conference_early_ignores_the_bye_of_its_feeder_too(club):
    await weekly(club, "conference", 8, {"league_size": 3})
    await club.staff_sure("event finish")
    assert list((await points(club, league="Feeder")).values()) == [0] * 5


async def test_a_final_that_both_forfeit_crowns_nobody(club):
    await evening(club, "knockout", 4)
    await rounds(club, 1)
    await rule(club, "R2", "Double forfeit")
    await club.next_date()
    assert not crowned(club) and club.posts("Nobody won")


async def test_two_double_walkovers_give_no_medal(club):
    await evening(club, "knockout", 4, {"third_place": "yes"})
    for name in ("Alba", "Brix"):
        await rule(club, f"R1 {name}", "Double forfeit")
    await club.next_date()
    await club.next_date()
    assert not crowned(club) and (await club.event()).status == "finished"


@pytest.mark.parametrize(
    "format", ["feeder", "swiss", "round-robin", "knockout", "pods", "vtes", "conference"]
)
async def test_an_event_without_a_result_has_no_winner(club, format):
    await evening(club, format, 13)
    assert "Nobody wins" in text(await club.staff("event finish"))
    await club.staff_sure("event finish")
    assert not crowned(club) and club.posts("This event is finished")


async def test_a_disputed_final_crowns_nobody_until_it_is_settled(club):
    await evening(club, "knockout", 4)
    await rounds(club, 1)
    await club.report("Alba")
    await club.answer("Brix", "Dispute")
    assert "Nobody wins" in text(await club.staff("event finish"))
    await club.staff_sure("event finish")
    assert not crowned(club)
    await rule(club, "R2", "Brix won")
    assert crowned(club) == ["🏆 Brix wins League!"]


async def test_a_vtes_final_that_was_not_played_crowns_nobody(club):
    await evening(club, "vtes", 5, rounds=1)
    await club.cast.play()
    await club.next_date()
    await club.staff_sure("event finish")
    assert not crowned(club)


async def test_a_no_show_at_a_table_has_the_points_of_the_last_place(club):
    await evening(club, "pods", 4, {"place_points": "15, 5, -5, -15"})
    await club.submit(
        club.organiser, await club.staff("result set", match="Alba"), Alba=1, Brix=2, Cleo=3, Dov="-"
    )
    assert await points(club) == {"Alba": 15, "Brix": 5, "Cleo": -5, "Dov": -15}


@pytest.mark.parametrize("format", ["feeder", "swiss", "round-robin"])
async def test_a_forfeit_costs_as_much_as_a_loss(club, format):
    await evening(club, format, 2, {"loss_points": -1})
    await rule(club, "R1", "Alba by forfeit")
    assert (await points(club))["Brix"] == -1


async def test_who_has_left_has_no_share_in_a_table_that_is_drawn_by_policy(club):
    await weekly(club, "pods", 4, unreported="draw")
    await club.say("Dov", "leave")
    await club.next_date()
    assert await points(club) == {"Alba": 1, "Brix": 1, "Cleo": 1, "Dov": 0}


@pytest.mark.parametrize("format", ["round-robin", "knockout", "swiss"])
async def test_a_substitutes_game_is_not_undone_into_the_originals(club, format):
    await weekly(club, format, 4)
    await club.staff("player replace", player="Alba", member=club.member("Tove"))
    await club.beat("Tove")
    assert "cannot be undone" in text(await club.staff("undo"))


@pytest.mark.parametrize("format", ["round-robin", "knockout", "swiss"])
@pytest.mark.parametrize("command", ["restore", "replace"])
async def test_the_original_can_come_back_after_the_substitute_has_played(club, format, command):
    await weekly(club, format, 4)
    await club.staff("player replace", player="Alba", member=club.member("Tove"))
    await club.beat("Tove")
    await play(club)
    options = (
        {"player": "Alba"} if command == "restore" else {"player": "Tove", "member": club.member("Alba")}
    )
    await club.staff(f"player {command}", **options)
    await club.next_date()
    assert "Alba" in await club.seated(2) and "Alba" not in await club.seated(1)
    assert ("Tove" in await club.seated(2)) == ((format, command) == ("swiss", "restore"))


async def test_a_publication_is_not_undone_over_a_report(club):
    await sign_up(club, "swiss", 4)
    await club.tap(club.organiser, await club.staff("round draft"), "Publish")
    await club.report("Alba")
    assert "cannot be undone" in text(await club.staff("undo"))


async def test_leaders_whose_game_is_disputed_or_level_are_not_said_to_lead(club):
    await evening(club, "swiss", 4)
    await rounds(club, 1)
    await club.report("Alba")
    await club.answer("Brix", "Dispute")
    assert "Nobody wins" in text(await club.staff("event finish"))
    await rule(club, "R2 Alba", "Draw")
    assert "on everything, and wins by the lot" in text(await club.staff("event finish"))


async def test_a_bye_alone_wins_no_trophy(club):
    await evening(club, "swiss", 5)
    await rule(club, "R1 Alba", "Draw")
    await club.staff_sure("event finish")
    assert not crowned(club)


async def test_a_restored_player_can_take_their_open_match_back_from_the_substitute(club):
    await evening(club, "swiss", 4)
    await club.staff("player replace", player="Alba", member=club.member("Tove"))
    await club.staff("player restore", player="Alba")
    await club.staff("player replace", player="Tove", member=club.member("Alba"))
    assert await club.seated() == set(NAMES[:4])
