"""What somebody who is new to the bot gets wrong, and what they are then told."""

import discord
import pytest

from league.access.actors import System
from league.actions.players import signup
from league.service import Request
from pictures import printing
from tests.support import ladder
from tests.support.club import labels, text
from tests.support.playing import NAMES, evening, exported, play, vtes_to_the_toss, weekly, who_in
from tests.support.teams import found, team_event


async def test_a_bracket_for_every_week_can_be_made_one_evening(club):
    answers = {"name": "Fights", "kind": ["fighting"], "timing": ["weekly"], "first_date": "fri 19:00"}
    reply = await club.organiser.submit_modal(await club.staff("event create", name="Fights"), answers)
    assert "10 minutes to press I'm here" in text(await club.tap(club.organiser, reply, "One sitting"))
    league = await club.staff("event create", name="Chess", like="chess-league", first_date="fri 19:00")
    assert "One sitting" not in labels(league)


async def test_what_another_formats_model_does_not_bring_is_named(club):
    reply = await club.staff("event create", name="Hill", format="ladder", like="fighting")
    assert "best_of and check-in were not copied" in text(reply)


async def test_whoever_leaves_before_reporting_is_told_and_can_still_report(club):
    await evening(club, "swiss", 4)
    await club.beat("Brix")
    other = await club.opponent("Alba")
    left = await club.say("Alba", "leave")
    assert "If it was played, /report it now." in text(left)
    assert club.posts("No more results are awaited.") and not club.posts("All results")
    await club.tap("Alba", await club.tap("Alba", left, "Report"), "I won")
    await club.answer(other)
    assert (await club.points())["Alba"] == 1
    assert "/report" not in text(await club.say("Brix", "leave"))


async def test_the_report_screen_warns_whoever_has_not_said_that_they_are_here(club):
    await evening(club, "knockout", 2, {"show_up_minutes": 10})
    shown = await club.say("Alba", "report")
    assert "you can lose by forfeit" in text(shown)
    await club.tap("Alba", shown, "I'm here")
    assert "I'm here" not in labels(await club.say("Alba", "report"))


async def test_a_latecomer_gets_into_a_bracket_by_the_way_that_is_named(club):
    await evening(club, "double-elimination", 6)
    assert "/undo takes the start back" in text(await club.staff("player add", name="Late"))
    await club.staff_sure("undo")
    assert "Staff added Late" in text(await club.staff("player add", name="Late"))


async def test_the_panel_names_the_round_of_a_cut_and_then_how_to_run_it_again(club):
    await evening(club, "swiss", 4, rounds=1, cut=2)
    assert "Round 1 is the current one." in text(await club.staff("event panel"))
    await play(club)
    await club.next_date()
    assert "Round 1 (Top 2, Final) is the current one." in text(await club.staff("event panel"))
    await club.staff_sure("event finish")
    assert "/event create with like: League" in text(await club.staff("event panel"))


async def test_the_panel_does_not_call_an_earlier_round_the_current_one(club):
    await evening(club, "knockout", 8)
    await club.beat("Alba")
    await club.beat("Dov")
    assert "Round 1 is the earliest that is still open." in text(await club.staff("event panel"))


async def test_an_undo_does_not_count_those_who_sat_out_as_matches(club):
    await evening(club, "vtes", 7, rounds=2)
    assert f"Round 1 loses {len(await club.games())} match." in text(await club.staff("undo"))


async def test_the_preview_of_a_vtes_final_has_five_and_its_cut_names_the_lot(club):
    await vtes_to_the_toss(club)
    final, reserves = text(await club.staff("event layout")).splitlines()[-2:]
    assert len(who_in(final)) == len(who_in(reserves)) == 5 and reserves.startswith("Reserves, in order:")
    await club.staff("player drop", player=who_in(reserves)[-1])
    await club.next_date()
    assert set((await club.games())[0].names) == set(who_in(final))
    (standings,) = map(text, club.posts("Standings after round 1"))
    assert "1 GW · 5 VP" in standings and "(out)" in standings
    assert "Those who are level are parted by the lot" in standings


async def test_a_mistyped_team_is_pointed_out(club):
    await team_event(club, "swiss", 3, 1, members=1)
    assert "If you meant Rooks, use /leave" in text(await club.say("Ana", "join", team="Roks"))
    assert "If you meant" not in text(await club.say("Bo", "join", team="Golden Eagles"))
    assert "If you meant Golden Eagles" in text(await club.say("Cy", "join", team="eagles"))
    assert "If you meant Rooks, /undo" in text(await club.staff("player add", name="Di", team="Rookz"))


@pytest.mark.parametrize(("format", "for_good"), [("round-robin", True), ("swiss", False)])
async def test_a_team_that_would_miss_the_whole_event_and_staff_are_warned(club, format, for_good):
    await team_event(club, format, 2, 3)
    await found(club, "Eel", 1)
    assert ("No team can be added after the start." in text(await club.say("Eel1", "me"))) == for_good
    await club.wait(hours=20)
    assert bool(club.posts("Incomplete: Eels. No team can be added after the start.")) == for_good
    await club.next_date()
    restored = text(await club.staff("player restore", player="Eels"))
    assert ("Play has begun without Eels" in restored) == for_good
    added = text(await club.staff("player add", name="Eli", team="Eels"))
    assert ("it can only come in for another team" in added) == for_good


@pytest.mark.parametrize("way", ["command", "button"])
async def test_a_namesake_still_asks_the_team_that_they_chose(club, way):
    await team_event(club, "swiss", 2, 1, members=1)
    await club.staff("player add", name="Ana")
    if way == "command":
        question = await club.say("Ana", "join", team="Rooks")
    else:
        question = await club.tap("Ana", await club.say("Ana", "team", team="Rooks"), "Ask to join")
    assert "You have asked to join Rooks" in text(await club.tap("Ana", question, "I am somebody else"))


async def test_a_merge_does_not_lift_a_members_disqualification(club):
    await team_event(club, "swiss", 2, 1, members=1)
    await club.say("Cheat", "join")
    await club.staff("player disqualify", player="Cheat")
    await club.staff("player add", name="Ana", team="Rooks")
    await club.staff("player merge", player="Ana", other="Cheat")
    assert (await club.statuses())["Ana"] == "disqualified"
    assert "You were disqualified" in text(await club.say("Cheat", "join"))


@pytest.mark.parametrize("joins", [False, True])
async def test_whoever_forfeited_the_season_is_warned_and_can_stay(club, joins):
    await weekly(club, "conference", 9, {"no_show_limit": 0}, league_size=4)
    for _ in range(3):
        for game in await club.games():
            if "Dov" not in game.names:
                await club.beat(min(game.names))
        await club.next_date()
    (warning,) = club.posts("you will be left out of the next season")
    assert club.pinged(warning) == {"Dov"} and "To stay in, use /join." in text(await club.say("Dov", "me"))
    assert "already in" in text(await club.say("Alba", "join"))
    if joins:
        assert "You are in League" in text(await club.say("Dov", "join"))
    await club.simulation.restart()
    await club.next_date()
    assert (await club.event()).stage == 2 and ((await club.statuses())["Dov"] == "active") == joins


async def test_whoever_was_marked_for_relegation_and_stays_up_is_named(club):
    await weekly(club, "conference", 9, league_size=4)
    for _ in range(3):
        for game in await club.games():
            await club.beat(min(game.names))
        await club.next_date()
    assert "relegation place" in text(await club.say("Dov", "me"))
    await club.say("Brix", "leave")
    await club.next_date()
    assert "Dov" in (await club.tables())["Division 1"]
    (post,) = club.posts("Marked ▲ or ▼, but staying")
    assert who_in(text(post)) == ["Dov"]


async def test_a_ladders_board_says_if_its_leader_would_not_win(club):
    await ladder.open_ladder(club, ["Ann", "Bo", "Cy", "Di"])
    for _ in range(3):
        await ladder.play(club, "Ann", "Bo")
    assert "As things stand" not in text(ladder.board(club))
    await ladder.play(club, "Cy", "Di")
    await ladder.play(club, "Cy", "Bo")
    assert ladder.listed(ladder.board(club))[0] == "Ann"
    assert "As things stand, Cy wins the season." in text(ladder.board(club))


async def test_a_file_that_discord_does_not_hand_over_is_asked_for_again(club, monkeypatch):
    async def gone(url):
        raise discord.NotFound(type("Response", (), {"status": 404, "reason": "Not Found"}), "")

    await club.create()
    monkeypatch.setattr(club.simulation.bot.http, "get_from_cdn", gone)
    assert "Send it again" in text(await club.staff("event import", file=("players.csv", b"Ana\nBo")))


async def test_a_name_that_staff_gave_is_not_overwritten_by_a_late_look_up(club):
    await club.create(players=["Ana"])
    event = await club.event()
    request = Request(club.simulation.service, System(event.guild_id), event.id)
    await signup.learn_name(request, club.member("Ana").id, "Ana")
    assert list(await club.statuses()) == ["Ana"]


async def test_an_export_before_the_start_has_its_heading_in_the_events_language(
    club, monkeypatch, without_workers
):
    drawn = []
    monkeypatch.setattr(printing, "draw", lambda picture: drawn.append(picture.who) or b"")
    await club.create(language="fr")
    await exported(club)
    assert drawn == ["Joueur"]


async def test_a_penalty_for_a_reserve_is_not_put_where_it_would_count_for_nothing(club):
    await vtes_to_the_toss(club)
    await club.next_date()
    reserve = min(set(NAMES[:10]) - set((await club.games())[0].names))
    penalty = {"player": reserve, "points": "-1", "reason": "Slow play"}
    assert "is not in the current standings" in text(await club.staff("player adjust", **penalty))
    assert "before the cut" in text(await club.staff("player adjust", column="VP", **penalty))


async def test_a_preview_says_how_many_matches_it_does_not_know_of(club):
    await evening(club, "swiss", 4, rounds=1, cut=2)
    assert "2 open matches are not counted yet." in text(await club.staff("event layout"))
    await play(club)
    assert "not counted" not in text(await club.staff("event layout"))


async def test_the_end_of_a_season_does_not_notify_whoever_has_left(club):
    await weekly(club, "conference", 9, league_size=4)
    for number in (1, 2, 3):
        for game in await club.games():
            await club.beat(min(game.names))
        if number == 3:
            await club.say("Dov", "leave")
        await club.next_date()
    (post,) = club.posts("▼ Dov")
    assert "Alba" in club.pinged(post) and "Dov" not in club.pinged(post)
