"""A knockout's matches open one by one, where nothing else sets the pace."""

from datetime import timedelta

import pytest

from tests.support.club import labels, stamp, text
from tests.support.playing import crowned, evening, exported, open_matches, rule, weekly, wins

# Seeds: Alba 1, Brix 2, Cleo 3, Dov 4, Esme 5, Finn 6, Gaia 7, Hugo 8.


async def test_a_match_opens_when_its_players_are_known_and_notifies_just_them(club):
    await evening(club, "knockout", 8)
    await wins(club, "Alba", "Dov")
    assert await open_matches(club) == {"Brix Gaia", "Cleo Finn", "Alba Dov"}
    assert club.pinged(club.posts("· Semi-finals")[0]) == {"Alba", "Dov"}
    assert "Now: Quarter-finals and Semi-finals" in text(club.posts()[0])
    assert "· Quarter-finals" in text(await club.staff("pairings"))
    assert "· Semi-finals" in text(await club.say("Alba", "pairings"))
    await wins(club, "Alba")
    await club.simulation.restart()
    await wins(club, "Brix", "Finn")
    assert club.pinged(club.posts("Semi-final 2 is ready: Brix vs Finn")[0]) == {"Brix", "Finn"}
    assert "Semi-final 2: Brix vs Finn" in text(club.posts("· Semi-finals")[0])
    assert "Report" not in labels(club.posts("· Quarter-finals")[0])
    await wins(club, "Finn", "Finn")
    assert not club.posts("cannot close") and not crowned(club)
    await club.next_date()
    assert crowned(club) == ["🏆 Finn wins League!"]


@pytest.mark.parametrize(
    ("start", "settings"), [(weekly, {}), (evening, {"pace": "staff"}), (evening, {"drafts": "yes"})]
)
async def test_rounds_open_whole_by_date_by_staff_and_from_drafts(club, start, settings):
    await start(club, "knockout", 8, settings)
    if "drafts" in settings:
        await club.staff("round next")
    await wins(club, "Alba", "Dov")
    assert await open_matches(club) == {"Brix Gaia", "Cleo Finn"}
    await club.set(pace="results", drafts="no")
    assert "Alba Dov" in await open_matches(club)


async def test_a_bracket_that_is_slowed_down_midway_still_fills_its_open_round(club):
    await evening(club, "knockout", 8)
    await wins(club, "Alba", "Dov", "Alba")
    await club.set(pace="staff")
    await wins(club, "Brix", "Cleo", "Cleo")
    assert await open_matches(club) == set()
    await club.staff("round next")
    assert await open_matches(club) == {"Alba Cleo"}


async def test_two_byes_meet_at_once_and_a_wrong_start_can_be_voided_whole(club):
    await evening(club, "knockout", 5)
    assert await open_matches(club) == {"Dov Esme", "Brix Cleo"}
    assert "Voided rounds 1 to 2" in text(await club.staff_sure("round void"))
    await club.wait(hours=1)
    assert await open_matches(club) == set()
    await club.staff_sure("round draft")
    await club.tap(club.organiser, await club.staff("round swap", player="Cleo", other="Esme"), "Publish")
    assert await open_matches(club) == {"Dov Cleo", "Brix Esme"}


@pytest.mark.parametrize("by_staff_last", [True, False])
async def test_undoing_a_result_takes_back_the_match_that_it_opened(club, by_staff_last):
    await evening(club, "knockout", 4)
    if by_staff_last:
        await wins(club, "Brix")
    await rule(club, "Alba", "Dov won")
    if not by_staff_last:
        await wins(club, "Brix")
    old = await club.say("Dov", "report")
    assert "until you use" not in text(await club.staff_sure("undo"))
    assert (await open_matches(club), (await club.event()).round) == ({"Alba Dov"}, 1)
    assert "no longer exists" in text(await club.tap("Dov", old, "I won"))
    assert not club.posts("Dov vs Brix")
    await wins(club, "Alba")
    assert await open_matches(club) == {"Alba Brix"}


async def test_a_result_is_not_undone_once_the_next_match_is_reported(club):
    await evening(club, "knockout", 4)
    await rule(club, "Alba", "Dov won")
    await wins(club, "Brix")
    await club.report("Dov")
    before = await club.snapshot()
    assert "Final depends on this" in text(await club.staff("undo"))
    assert await club.snapshot() == before


async def test_a_leaver_holds_up_their_branch_for_the_review_alone(club):
    await evening(club, "knockout", 8)
    await wins(club, "Dov")
    await club.say("Hugo", "leave")
    await club.wait(minutes=2)
    await club.say("Hugo", "join")
    await club.wait(minutes=5)
    assert "Alba Hugo" in await open_matches(club)
    assert club.pinged(club.posts("Quarter-final 1: The match is on again")[0]) == {"Alba", "Hugo"}
    await club.say("Hugo", "leave")
    assert stamp(club.env.now() + timedelta(minutes=3), "R") in text(club.posts("Without Hugo")[-1])
    await club.wait(minutes=3)
    assert club.pinged(club.posts("Quarter-final 1: Alba won by forfeit against Hugo.")[0]) == {
        "Alba",
        "Hugo",
    }
    assert await open_matches(club) == {"Brix Gaia", "Cleo Finn", "Alba Dov"}


async def test_each_match_has_the_whole_of_the_round_timer(club):
    await evening(club, "knockout", 8, {"round_minutes": 30})
    await wins(club, "Alba", "Dov", "Brix")
    await club.wait(minutes=20)
    await wins(club, "Cleo")
    assert stamp(club.env.now() + timedelta(minutes=30), "R") in text(await club.say("Cleo", "me"))
    await club.wait(minutes=10)
    assert [club.pinged(post) for post in club.posts("Time is up")] == [{"Alba", "Dov"}]
    await club.wait(minutes=20)
    assert club.pinged(club.posts("Time is up")[-1]) == {"Brix", "Cleo"}


@pytest.mark.more
async def test_a_round_that_outgrows_its_post_gets_another(club):
    await club.start("knockout", 132, first_date=None)
    await club.cast.play()
    parts = [text(post) for post in club.posts("· Last 128")]
    assert len(parts) == 2
    assert ["".join(parts).count(f"Last 128, match {n}:") for n in range(1, 65)] == [1] * 64


async def test_a_bracket_with_two_rounds_open_carries_on_after_an_import(club):
    await evening(club, "knockout", 8)
    await wins(club, "Alba", "Dov")
    saved = (await exported(club))["event.json"]
    await club.staff_sure("event cancel")
    await club.import_file("event.json", saved)
    await wins(club, "Brix", "Cleo", "Dov", "Cleo")
    assert await open_matches(club) == {"Dov Cleo"}


async def test_undoing_the_result_that_opened_a_round_leaves_its_other_matches(club):
    await evening(club, "knockout", 8)
    await wins(club, "Alba")
    await rule(club, "Dov", "Dov won")
    await wins(club, "Brix", "Cleo")
    await club.staff_sure("undo")
    assert await open_matches(club) == {"Dov Esme", "Brix Cleo"}
    (post,) = club.posts("· Semi-finals")
    assert "Brix vs Cleo" in text(post)
    await wins(club, "Cleo", "Esme", "Esme")
    assert await open_matches(club) == {"Esme Cleo"}


async def test_undoing_a_drop_takes_back_the_forfeit_that_followed(club):
    await evening(club, "knockout", 4)
    await wins(club, "Brix")
    await club.staff("player drop", player="Alba")
    await club.wait(minutes=4)
    assert await open_matches(club) == {"Dov Brix"}
    await club.staff_sure("undo")
    await club.wait(minutes=4)
    assert await open_matches(club) == {"Alba Dov"}


@pytest.mark.parametrize("format", ["knockout", "swiss"])
async def test_an_undo_never_hands_a_substitutes_game_to_somebody_else(club, format):
    await evening(club, format, 4)
    await club.staff("player replace", player="Alba", member=club.member("Kira"))
    await club.report("Kira")
    assert "cannot be undone" in text(await club.staff("undo"))


async def test_a_second_yes_to_one_question_voids_nothing_more(club):
    await evening(club, "knockout", 4)
    await wins(club, "Alba", "Brix")
    first, second = await club.staff("round void"), await club.staff("round void")
    assert "Voided round 2" in text(await club.tap(club.organiser, first, "Void the round"))
    assert "moved on" in text(await club.tap(club.organiser, second, "Void the round"))
    assert all(match.result for match in await club.games(1))


async def test_a_change_of_pace_leaves_a_report_its_time_to_be_disputed(club):
    await evening(club, "knockout", 8)
    assert "Each later match opens as soon as" in text(club.posts()[0])
    await wins(club, "Alba", "Dov")
    await club.report("Brix")
    await club.set(pace="staff")
    assert "Disputed" in text(await club.answer("Gaia", "Dispute"))
    assert not club.posts("cannot close")


async def test_who_leaves_while_waiting_for_an_opponent_has_the_review_to_come_back(club):
    await evening(club, "knockout", 5)
    await club.say("Alba", "leave")
    await wins(club, "Dov")
    await club.wait(minutes=1)
    await club.say("Alba", "join")
    await club.wait(minutes=5)
    assert "Alba Dov" in await open_matches(club)


@pytest.mark.parametrize("start", [evening, weekly])
async def test_a_walkover_does_not_block_the_correction_before_it(club, start):
    await start(club, "knockout", 8)
    await wins(club, "Alba", "Esme", "Brix", "Cleo")
    await club.staff("player drop", player="Alba")
    await club.wait(days=7)
    assert "Esme won by forfeit against Alba" in text(await club.staff("pairings", round=2))
    await rule(club, "R1 Dov", "Dov won")
    await club.wait(minutes=3)
    assert "Dov won by forfeit against Alba" in text(await club.staff("pairings", round=2))


async def test_a_correction_restarts_the_timer_and_its_undo_tells_the_players(club):
    await evening(club, "knockout", 4, {"round_minutes": 30})
    await wins(club, "Alba", "Brix")
    await club.wait(minutes=20)
    await rule(club, "R1 Brix", "Cleo won")
    assert stamp(club.env.now() + timedelta(minutes=30), "R") in text(await club.say("Cleo", "me"))
    await club.staff_sure("undo")
    (told,) = club.posts("Final has changed: Alba vs Brix. That takes Cleo out of it.")
    assert club.pinged(told) == {"Alba", "Brix", "Cleo"}


async def test_matches_are_listed_and_named_as_the_bracket_has_them(club):
    await evening(club, "knockout", 8)
    await wins(club, "Brix", "Cleo", "Alba", "Dov")
    assert text(await club.staff("pairings")).splitlines()[1:] == [
        "Semi-final 1: Alba vs Dov",
        "Semi-final 2: Brix vs Cleo",
        "2 matches are still to be reported: Semi-final 1 and Semi-final 2.",
    ]


async def test_who_comes_back_after_a_forfeit_is_told_that_it_stands(club):
    await evening(club, "knockout", 4)
    assert "until your match is forfeited" in text(await club.say("Alba", "leave"))
    assert "Use /me to see your match" in text(await club.say("Alba", "join"))
    await club.say("Alba", "leave")
    await club.staff("player drop", player="Brix")
    await club.wait(minutes=4)
    assert "no match left" in text(await club.say("Alba", "join"))
    assert "a forfeit stands" in text(await club.staff("player restore", player="Brix"))
    assert "/join" not in text(await club.say("Alba", "leave"))


async def test_a_beaten_semi_finalist_comes_back_to_the_match_for_third_place(club):
    await evening(club, "knockout", 4, {"third_place": "yes"})
    await club.beat("Alba")
    await club.say("Dov", "leave")
    assert "play for third place" in text(await club.say("Dov", "join"))


async def test_a_match_that_is_only_reported_is_not_said_to_have_a_result(club):
    await evening(club, "knockout", 4)
    first = (await club.games())[0]
    await club.beat("Alba")
    await club.beat("Brix")
    await club.report("Alba")
    assert "Final depends on this and has been reported" in text(await rule(club, f"#{first.id}", "Dov won"))


async def test_undoing_a_drop_lifts_the_forfeit_of_a_match_that_opened_after_it(club):
    await evening(club, "knockout", 4)
    await club.beat("Alba")
    await club.staff("player drop", player="Alba")
    await club.beat("Brix")
    await club.wait(minutes=4)
    assert club.posts("Brix won by forfeit against Alba")
    assert "Alba vs Brix, without a result" in text(await club.staff("undo"))
    await club.staff_sure("undo")
    await club.wait(minutes=10)
    assert not crowned(club)
    await club.beat("Alba")
    await club.wait(minutes=4)
    assert "Alba" in crowned(club)[0]


async def test_whoever_takes_their_place_back_after_the_substitute_has_lost_is_out(club):
    await evening(club, "knockout", 8)
    await wins(club, "Alba", "Dov")
    await club.staff("player replace", player="Alba", member=club.member("Tove"))
    await wins(club, "Dov")
    await club.staff("player restore", player="Alba")
    assert "You are out" in text(await club.say("Alba", "me"))
