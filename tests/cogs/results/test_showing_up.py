"""I'm here, and the time to press it."""

from datetime import timedelta

import pytest

from league.director import outages
from tests.support.club import labels, stamp, text
from tests.support.playing import evening, open_matches, rule, sign_up, weekly, wins

TEN = {"show_up_minutes": 10}


async def here(club, *names):
    return [text(await club.tap(name, club.posts("· Round 1")[0], "I'm here")) for name in names]


async def test_whoever_is_here_wins_by_forfeit_and_the_other_forfeits_that_match_only(club):
    await evening(club, "double-elimination", 4, TEN)
    until = club.env.now() + timedelta(minutes=10)
    waiting, _, both = await here(club, "Dov", "Brix", "Cleo")
    assert f"Unless Alba is too by {stamp(until, 't')}" in waiting and "both here" in both
    assert "Alba vs Dov (waiting for Alba)" in text(club.posts("· Round 1")[0])
    assert labels(await club.say("Alba", "me"))[0] == "I'm here"
    await club.simulation.restart()
    await club.wait(minutes=9)
    assert len(await open_matches(club)) == 2
    await club.wait(minutes=1)
    assert club.pinged(club.posts("Alba did not press I'm here in time")[0]) == {"Alba", "Dov"}
    await wins(club, "Brix")
    assert await open_matches(club) == {"Dov Brix", "Alba Cleo"}
    assert "Unless Cleo is too" in text(await club.answer("Alba", "I'm here"))


async def test_if_neither_is_here_staff_is_called_once_and_the_match_waits(club):
    await evening(club, "swiss", 2, TEN)
    await club.wait(minutes=10)
    await club.wait(minutes=10)
    assert len(club.posts("Neither player pressed I'm here in time")) == 1
    assert await open_matches(club) and "I'm here" not in labels(club.posts("· Round 1")[0])


async def test_a_match_that_opens_later_has_its_own_time_and_button(club):
    await evening(club, "knockout", 8, TEN)
    await wins(club, "Alba", "Dov")
    await club.wait(minutes=5)
    await wins(club, "Brix", "Cleo")
    await club.tap("Cleo", club.posts("Semi-final 2 is ready")[0], "I'm here")
    await club.wait(minutes=9)
    assert "Brix Cleo" in await open_matches(club)
    await club.wait(minutes=1)
    assert await open_matches(club) == {"Alba Dov"}


@pytest.mark.parametrize("reprieve", ["report", "extension", "setting", "outage"])
async def test_nobody_forfeits_after(club, reprieve):
    await evening(club, "double-elimination", 4, TEN | {"confirm_minutes": 60})
    await here(club, "Dov")
    if reprieve == "report":
        await club.report("Alba")
    elif reprieve == "extension":
        assert "to show up" in text(await club.staff("round extend", match="Alba", minutes=5))
    elif reprieve == "setting":
        await club.set(show_up_minutes=0)
    else:
        since = club.env.now()
        await club.env.advance_time(660)
        await outages.make_up_for(club.simulation.service, club.guild.id, since)
    await club.wait(minutes=9 if reprieve == "outage" else 14)
    assert "Alba Dov" in await open_matches(club)
    await club.wait(minutes=1)
    assert ("Alba Dov" in await open_matches(club)) == (reprieve in ("report", "setting"))


async def test_undoing_a_result_gives_the_time_again(club):
    await evening(club, "double-elimination", 4, TEN)
    await here(club, "Dov")
    await rule(club, "Alba", "Alba won")
    await club.wait(minutes=30)
    await club.staff_sure("undo")
    await club.wait(minutes=9)
    assert "Alba Dov" in await open_matches(club)


async def test_a_name_without_an_account_is_never_asked(club):
    await sign_up(club, "knockout", 1, TEN)
    await club.staff("player add", name="Guest")
    await club.staff("round next")
    assert "I'm here" not in labels(await club.say("Alba", "me"))
    await club.wait(minutes=11)
    assert await open_matches(club) and not club.posts("Neither player")


@pytest.mark.parametrize(("start", "settings"), [(evening, {}), (weekly, TEN)])
async def test_nobody_is_asked_without_the_setting_or_between_league_dates(club, start, settings):
    await start(club, "swiss", 4, settings)
    assert "I'm here" not in labels(club.posts("· Round 1")[0]) + labels(await club.say("Alba", "me"))


async def test_nobody_can_claim_a_no_show_while_the_time_runs(club):
    await evening(club, "knockout", 2, TEN | {"score": "Goals"})

    async def claim():
        return text(await club.submit("Alba", await club.say("Alba", "report"), Alba=1, Brix="-"))

    assert "Brix did not show" not in labels(await club.say("Alba", "me"))
    assert "Brix has until" in await claim()
    await club.answer("Brix", "I'm here")
    assert "Brix has pressed I'm here" in await claim()
    await club.answer("Alba", "I'm here")
    assert "Brix did not show" in labels(await club.say("Alba", "me"))


async def test_staff_can_start_the_time_again_when_neither_was_here(club):
    await evening(club, "knockout", 4, TEN)
    await club.wait(minutes=11)
    assert "to show up" in text(await club.staff("round extend", match="1", minutes=5))
    await club.answer("Dov", "I'm here")
    await club.wait(minutes=5)
    assert club.posts("Alba did not press I'm here in time")


async def test_whoever_left_and_came_back_cannot_win_by_showing_up(club):
    await evening(club, "swiss", 4, TEN)
    other = await club.opponent("Alba")
    await here(club, "Alba")
    await club.staff("player drop", player="Alba")
    await club.staff("player restore", player="Alba")
    await club.wait(minutes=11)
    assert not club.posts(f"{other} did not press I'm here")


@pytest.mark.parametrize("settled", [False, True])
async def test_undoing_an_extension_asks_nobody_to_show_up_who_has_played(club, settled):
    await evening(club, "swiss", 2, TEN | {"confirm_minutes": 60})
    await here(club, "Brix")
    await club.staff("round extend", match="Alba", minutes=5)
    await club.report("Alba")
    if settled:
        await club.answer("Brix")
    await club.staff_sure("undo")
    assert "I'm here" not in labels(await club.say("Alba", "me"))
    assert [match.show_up_at for match in await club.games()] == [None]
    await club.wait(minutes=20)
    assert not club.posts("did not press")


async def test_undoing_the_setting_s_end_starts_no_time_for_a_match_that_is_over(club):
    await evening(club, "swiss", 4, TEN)
    await club.set(show_up_minutes=0)
    await wins(club, "Alba")
    await club.staff_sure("undo")
    assert [bool(match.show_up_at) for match in await club.games()] == [False, True]
