"""What follows from a fact follows again when the fact changes."""

from datetime import UTC, datetime

import pytest

from tests.club import FIRST, WEEK, labels, raw, stamp, text
from tests.evening import (
    NAMES,
    be_away,
    boards,
    byes,
    evening,
    play,
    points,
    propose,
    ranking,
    reimport,
    rounds,
    rule,
    sheet,
    sign_up,
    weekly,
    win,
)


@pytest.mark.parametrize("format", ["feeder", "swiss", "round-robin", "knockout"])
@pytest.mark.parametrize("how", ["join", "restore", "import"])
async def test_who_comes_back_cannot_take_a_promised_win_away(club, format, how):
    await weekly(club, format, 4)
    other = await club.opponent("Alba")
    await (club.staff("player drop", player="Alba") if how == "restore" else club.say("Alba", "leave"))
    assert club.pinged(club.posts("you win by forfeit")[0]) == {other}
    await (club.staff("player restore", player="Alba") if how == "restore" else club.say("Alba", "join"))
    assert not club.posts("no longer playing") and other in club.pinged(club.posts("is on again")[0])
    assert f"{other} wins by forfeit" in text(await club.say(other, "me"))
    await (reimport(club) if how == "import" else club.simulation.restart())
    await club.next_date()
    assert any(f"{other} won by forfeit against Alba" in line for line in await sheet(club, round=1))


async def test_who_comes_back_can_still_play_and_win(club):
    await weekly(club, "feeder", 4)
    await club.say("Alba", "leave")
    await club.say("Alba", "join")
    await win(club, "Alba")
    assert (await points(club))["Alba"] == 2


async def test_an_undone_drop_promises_nothing_and_the_opponent_hears_of_it(club):
    await weekly(club, "feeder", 4)
    await club.staff("player drop", player="Alba")
    await club.staff_sure("undo")
    assert not club.posts("win by forfeit") and club.pinged(club.posts("Staff undid")[0]) == {"Alba", "Brix"}
    await club.next_date()
    assert set((await points(club)).values()) == {0}


async def test_an_undone_drop_does_not_forgive_an_earlier_leaving(club):
    await weekly(club, "feeder", 4)
    await club.say("Alba", "leave")
    await club.say("Alba", "join")
    await club.staff("player drop", player="Alba")
    await club.staff_sure("undo")
    await club.next_date()
    assert (await points(club))["Brix"] == 2


async def test_an_undone_drop_does_not_lift_an_earlier_walkover_in_a_bracket(club):
    await evening(club, "knockout", 4, {"review_minutes": 0})
    other = await club.opponent("Alba")
    await club.say("Alba", "leave")
    await club.staff("player restore", player="Alba")
    await club.staff("player drop", player="Alba")
    await club.staff_sure("undo")
    assert any(f"{other} won by forfeit against Alba" in line for line in await sheet(club, round=1))


async def test_a_walkover_goes_when_its_round_is_open_again_and_its_absentee_is_back(club):
    await weekly(club, "swiss", 6, {"drafts": "yes"})
    await club.say("Alba", "leave")
    await club.tap(club.organiser, await club.staff("round draft"), "Publish")
    assert any("by forfeit against Alba" in line for line in await sheet(club, round=1))
    await club.staff_sure("round draft")
    await club.say("Alba", "join")
    await club.staff_sure("undo")
    assert not any("by forfeit against Alba" in line for line in await sheet(club, round=1))


async def test_a_walkover_goes_when_an_undone_result_opens_its_round_of_a_bracket_again(club):
    await weekly(club, "knockout", 4, {"drafts": "yes", "pace": "results", "review_minutes": 0})
    await club.say("Alba", "leave")
    await club.tap(club.organiser, await club.staff("round draft"), "Publish")
    (winner, _) = next(pair for pair in await boards(club) if "Alba" not in str(pair))
    await rule(club, f"R1 {winner}", f"{winner} won")
    await club.say("Alba", "join")
    await club.staff_sure("undo")
    assert not any("by forfeit against Alba" in line for line in await sheet(club, round=1))
    await play(club)
    assert "Publish" in labels(await club.staff("round draft"))


async def test_a_walkover_of_the_open_round_goes_when_its_absentee_is_back(club):
    await weekly(club, "round-robin", 4)
    await play(club)
    await club.staff("player drop", player="Dov")
    await club.next_date()
    await club.staff("player restore", player="Dov")
    assert club.pinged(club.posts("is on again")[0]) == {"Dov", await club.opponent("Dov")}
    await club.report("Dov", round=2)
    assert "cannot be undone" in text(await club.staff("undo"))


async def test_staffs_own_forfeit_stays_when_the_player_is_back(club):
    await weekly(club, "round-robin", 4)
    await club.staff("player drop", player="Dov")
    await rule(club, "R1 Dov", f"{await club.opponent('Dov')} by forfeit")
    await club.staff("player restore", player="Dov")
    assert "This is settled" in text(await club.say("Dov", "report", round=1))


async def test_unticking_away_takes_the_notice_back_and_tells_the_opponent(club):
    await weekly(club, "round-robin", 4)
    (other,) = {name for pair in await boards(club, round=2) if "Alba" in pair for name in pair} - {"Alba"}
    await be_away(club, "Alba", 2)
    assert club.pinged(club.posts("Alba will be away")[0]) == {other}
    await be_away(club, "Alba")
    assert not club.posts("will be away") and club.pinged(club.posts("after all")[0]) == {other}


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


@pytest.mark.parametrize("format", ["round-robin", "swiss", "knockout"])
async def test_a_substitute_takes_over_the_bye_of_the_open_round(club, format):
    await weekly(club, format, 3)
    await club.staff("player replace", player=(await byes(club))[0], member=club.member("Tove"))
    assert await byes(club) == ["Tove"] and club.posts("Bye: Tove")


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


@pytest.mark.parametrize("moved_on", [False, True])
async def test_a_change_of_pace_lifts_a_walkover_unless_the_bracket_has_moved_on(club, moved_on):
    await evening(club, "knockout", 8, {"review_minutes": 0})
    await club.say("Hugo", "leave")
    if moved_on:
        await win(club, "Dov")
        await club.report("Alba")
    await club.staff("player restore", player="Hugo")
    await club.set(pace="staff")
    await club.staff("player drop", player="Hugo")
    assert "Staff restored Hugo" in text(await club.staff("player restore", player="Hugo"))
    assert ("Alba won by forfeit" in " ".join(await sheet(club, round=1))) == moved_on


async def test_a_walkover_is_lifted_as_soon_as_the_pace_allows(club):
    await evening(club, "knockout", 4, {"review_minutes": 0})
    await club.say("Dov", "leave")
    await club.staff("player restore", player="Dov")
    assert not club.posts("is on again")
    await club.set(pace="staff")
    assert club.pinged(club.posts("is on again")[0]) == {"Alba", "Dov"}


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


async def test_a_walkover_that_is_lifted_has_the_deadline_of_its_round(club):
    await weekly(club, "round-robin", 4)
    await club.say("Alba", "leave")
    await club.next_date()
    await club.staff("round postpone")
    await club.staff("player restore", player="Alba")
    assert stamp((await club.event()).next_at) in raw(await club.say("Alba", "me"))


async def test_a_withdrawn_report_leaves_the_promise_to_whoever_stayed(club):
    await weekly(club, "feeder", 2)
    await club.report("Brix")
    await club.say("Alba", "leave")
    await club.answer("Brix", "Withdraw")
    await club.say("Alba", "join")
    await club.next_date()
    assert "Brix won by forfeit" in " ".join(await sheet(club, round=1))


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


@pytest.mark.parametrize("command", ["player drop", "player disqualify"])
async def test_a_substitute_leaves_the_standings_of_a_past_season_as_they_were(club, command):
    await weekly(club, "conference", 8, {"league_size": 3})
    for _ in range(2):
        await play(club)
        await club.next_date()
    await play(club)
    leaver = (await ranking(club, league="Division 1"))[-1]
    await club.staff(command, player=leaver, reason="Gone")
    await club.next_date()
    await club.next_date()
    assert (await club.event()).stage == 2
    before = await club.tables(1)
    assert "Staff replaced" in text(await club.staff("player replace", player=leaver, name="Zed"))
    assert await club.tables(1) == before


@pytest.mark.parametrize("disqualified", [False, True])
async def test_who_was_replaced_holds_no_place_in_that_season_even_once_restored(club, disqualified):
    async def marks():
        return {name: row.zone for table in (await club.tables(1)).values() for name, row in table.items()}

    await weekly(club, "conference", 8, {"league_size": 3})
    leaver = (await ranking(club, league="Division 1"))[0]
    await club.staff("player replace", player=leaver, name="Zed")
    if disqualified:
        await club.staff("player disqualify", player=leaver, reason="Gone")
    await rounds(club, 3)
    await club.next_date()
    assert (await club.event()).stage == 2
    before = await marks()
    assert not before[leaver] and "down" in before.values()
    await reimport(club, lambda data: data.replace(b'"placeless"', b'"not yet written"'))
    assert await marks() == before
    assert "Staff re" in text(await club.staff("player restore", player=leaver))
    assert await marks() == before
    await reimport(club)
    assert await marks() == before


async def test_a_substitution_is_not_undone_once_the_substitute_has_made_the_cut(club):
    await sign_up(club, "round-robin", 5, {"pace": "results"}, cut=4)
    await club.say("Esme", "leave")
    await club.staff("round next")
    for _ in range(2):
        await play(club)
        await club.wait(minutes=4)
    await play(club)
    await club.staff("player replace", player="Dov", member=club.member("Esme"))
    await club.wait(minutes=10)
    assert (await club.event()).stage == 2
    assert "cannot be undone" in text(await club.staff("undo"))
