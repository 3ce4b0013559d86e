"""What follows from a fact follows again when the fact changes."""

from datetime import UTC, datetime

import pytest

from tests.support.club import FIRST, WEEK, raw, stamp, text
from tests.support.playing import (
    NAMES,
    boards,
    evening,
    play,
    propose,
    ranking,
    rounds,
    rule,
    sign_up,
    weekly,
)


async def test_an_agreed_time_does_not_outlive_a_deadline_that_moved_earlier(club):
    await weekly(club, "feeder", 2)
    await propose(club, "Alba", "2026-01-08 20:00")
    await club.answer("Brix", "Accept")
    await club.staff("round postpone", to="2026-01-07 19:00")
    assert "You play" not in text(await club.say("Alba", "me")) and not club.posts("accepted")
    assert club.pinged(club.posts("its agreed time is off")[0]) == {"Alba", "Brix"}
    await club.staff_sure("undo")
    assert stamp(datetime(2026, 1, 8, 20, tzinfo=UTC)) in raw(await club.say("Alba", "me"))


async def test_a_date_that_moves_again_is_no_longer_announced(club):
    await weekly(club, "feeder", 2)
    await club.staff("round postpone", to="2026-01-10 19:00")
    await club.staff("round postpone", to="2026-01-12 19:00")
    assert not [post for post in club.posts() if stamp(datetime(2026, 1, 10, 19, tzinfo=UTC)) in raw(post)]


async def test_an_extended_match_shows_its_own_deadline(club):
    await weekly(club, "feeder", 4)
    await club.staff("round extend", match="Alba", until="2026-01-16 19:00")
    for shown in (await club.staff("pairings"), club.posts("Round 1 of")[0]):
        assert f"Alba vs Brix (until {stamp(FIRST + 2 * WEEK, 'f')})" in raw(shown)


@pytest.mark.parametrize(("format", "options"), [("swiss", {"cut": 2}), ("vtes", {})])
async def test_disqualifying_somebody_who_missed_the_cut_marks_them_until_they_are_restored(
    club, format, options
):
    await evening(club, format, 8, rounds=1, **options)
    await club.cast.play()
    await club.next_date()
    before = await ranking(club, league="Main stage")
    await club.staff("player disqualify", player=before[5])
    assert f"8. {before[5]} (disqualified)" in text(await club.staff("standings", league="Main stage"))
    assert "Staff restored" in text(await club.staff("player restore", player=before[5]))
    assert await ranking(club, league="Main stage") == before


async def test_a_qualifier_who_was_dropped_by_mistake_is_seated_when_restored(club):
    await evening(club, "swiss", 4, cut=2, rounds=1)
    await play(club)
    await club.staff("player drop", player="Alba")
    await club.next_date()
    await club.staff("player restore", player="Alba")
    assert set((await boards(club))[0]) == {"Alba", "Brix"}


async def test_new_scoring_during_the_cut_reaches_the_posted_standings(club):
    await evening(club, "swiss", 4, cut=2, rounds=2)
    await rounds(club, 2)
    await club.set(win_points=3)
    assert "Alba · 6 Pts" in text(club.posts("Standings after round 2")[0])
    assert "Alba · 3 Pts" in text(club.posts("Standings after round 1")[0])


async def test_a_late_result_reaches_the_standings_that_were_posted_without_it(club):
    await weekly(club, "round-robin", 4)
    await club.staff("round extend", match="R1 Alba", until="2026-01-20 19:00")
    await club.next_date()
    await rule(club, "R1 Alba", "Alba won")
    assert "1. Alba · 2 Pts" in text(club.posts("Standings after round 1")[0])


async def test_a_drafted_final_follows_a_semi_final_that_is_given_to_the_loser(club):
    await evening(club, "knockout", 4, pace="staff")
    await play(club)
    draft = await club.staff("round draft")
    await club.staff("player disqualify", player="Alba")
    await rule(club, "R1 Alba", "Dov won")
    assert "replaced" in text(await club.tap(club.organiser, draft, "Publish"))
    await club.tap(club.organiser, await club.staff("round draft"), "Publish")
    assert await boards(club) == [["Dov", "Brix"]]


async def test_an_edit_that_would_change_nothing_is_not_made(club, monkeypatch):
    await weekly(club, "feeder", 4)
    await rounds(club, 2)
    edits, edit = [], club.simulation.bot.http.edit_message
    monkeypatch.setattr(
        club.simulation.bot.http, "edit_message", lambda *a, **k: edits.append(a) or edit(*a, **k)
    )
    await club.set(reminders="no")
    assert not edits
    await club.set(win_points=3)
    assert len(edits) == 2


async def test_a_vtes_finalist_who_is_restored_before_any_seat_is_chosen_plays_the_final(club):
    await evening(club, "vtes", 8, rounds=1)
    await club.cast.play()
    await club.next_date()
    (final,) = await boards(club)
    await club.staff("player drop", player=final[2])
    await club.staff("player restore", player=final[2])
    assert await boards(club) == [final]


async def test_a_disqualified_player_who_loses_their_place_in_the_cut_is_marked_in_the_stage_before(club):
    await evening(club, "swiss", 4, cut=2, rounds=1)
    await rounds(club, 1)
    await club.staff("player disqualify", player="Brix")
    (offer,) = await club.organiser.autocomplete(club.channel, "result set", "match", "Dov")
    await rule(club, offer["value"], "Dov won")
    assert "4. Brix (disqualified)" in text(await club.staff("standings", league="Main stage"))


@pytest.mark.parametrize("format", ["swiss", "vtes"])
async def test_check_in_closes_when_its_round_is_struck_off(club, format):
    await sign_up(club, format, 8, check_in="round", rounds=3)
    for _ in range(2):
        await club.staff("round next")
        for name in NAMES[:8]:
            await club.answer(name, "Check in")
        await club.staff("round next")
        await club.cast.play()
    await club.staff("round next")
    assert club.posts("Check in for round 3")
    await club.set(rounds=2)
    assert not club.posts("Check in for round 3")


async def test_a_bracket_that_is_voided_twice_still_waits_for_staff(club):
    await evening(club, "knockout", 4, {"review_minutes": 0})
    await play(club)
    for _ in range(2):
        await club.staff_sure("round void")
    assert "until you press Next round" in text(await club.staff("event panel"))


async def test_a_round_that_opened_without_dates_has_a_deadline_once_they_are_back(club):
    await weekly(club, "swiss", 4)
    await play(club)
    await club.set(pace="results")
    await club.wait(hours=1)
    await club.staff_sure("undo")
    assert (await club.event()).round == 2
    assert stamp(FIRST + WEEK) in raw(await club.say("Alba", "me"))


async def test_a_bye_in_a_finished_bracket_does_not_become_a_match(club):
    await evening(club, "knockout", 4, {"review_minutes": 0})
    await rule(club, "Brix", "Double forfeit")
    await rule(club, "Alba", "Alba won")
    await club.wait(minutes=5)
    assert (await club.event()).status == "finished"
    assert "The stage is over" in text(await rule(club, "Brix", "Brix won"))


async def test_a_disqualification_reaches_the_rounds_once_the_final_is_voided(club):
    await evening(club, "vtes", 5, {"pace": "staff"}, rounds=2)
    for _ in range(2):
        await club.cast.play()
        await club.staff("round next")
    await club.cast.play()
    ((leader, *_),) = (await club.tables(1)).values()
    await club.staff("player disqualify", player=leader)
    await club.staff_sure("round void")
    (table,) = (await club.tables(1)).values()
    assert list(table)[-1] == leader


async def test_the_rounds_of_a_finished_event_stay(club):
    await evening(club, "vtes", 8, rounds=3)
    await club.staff_sure("event finish")
    assert "too late" in text(await club.staff("event settings", setting="rounds", value="2", event="League"))


async def test_the_end_of_a_season_is_not_undone_once_the_next_is_laid_out(club):
    await weekly(club, "conference", 8, {"league_size": 3, "drafts": "yes"})
    for _ in range(3):
        await club.staff("round next")
        await club.staff_sure("round next")
    await club.next_date()
    assert (await club.event()).stage == 2
    assert "cannot be undone" in text(await club.staff("undo"))
