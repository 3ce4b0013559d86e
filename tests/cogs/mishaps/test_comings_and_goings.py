"""What follows when a player goes, comes back or is replaced."""

import pytest

from tests.support.club import labels, raw, stamp, text
from tests.support.playing import (
    be_away,
    boards,
    byes,
    evening,
    play,
    points,
    ranking,
    reimport,
    rounds,
    rule,
    sheet,
    sign_up,
    weekly,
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
    await club.beat("Alba")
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


@pytest.mark.parametrize("format", ["round-robin", "swiss", "knockout"])
async def test_a_substitute_takes_over_the_bye_of_the_open_round(club, format):
    await weekly(club, format, 3)
    await club.staff("player replace", player=(await byes(club))[0], member=club.member("Tove"))
    assert await byes(club) == ["Tove"] and club.posts("Bye: Tove")


@pytest.mark.parametrize("moved_on", [False, True])
async def test_a_change_of_pace_lifts_a_walkover_unless_the_bracket_has_moved_on(club, moved_on):
    await evening(club, "knockout", 8, {"review_minutes": 0})
    await club.say("Hugo", "leave")
    if moved_on:
        await club.beat("Dov")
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


async def test_a_return_is_not_undone_once_a_draft_seats_the_player(club):
    await sign_up(club, "feeder", 4, first_date="2026-01-02 19:00")
    await club.staff("player drop", player="Alba")
    await club.next_date()
    await club.set(drafts="yes")
    await club.staff("player restore", player="Alba")
    await club.next_date()
    assert "Alba" in text(await club.staff("round draft"))
    assert "cannot be undone" in text(await club.staff("undo"))
