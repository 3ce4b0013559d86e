"""A ladder's matches, its list and its seasons, through mishaps."""

import json
from datetime import timedelta

import pytest

from tests.released.server import HERE
from tests.support.club import FIRST, labels, stamp, text
from tests.support.ladder import answer, board, challenge, find, listed, meet, open_ladder, play
from tests.support.playing import exported, rule


@pytest.fixture
async def ladder(club):
    await open_ladder(club, ["Ana", "Bo", "Cy", "Dee", "Eli", "Fay"])
    return club


async def test_the_inactive_drop_off_the_board_and_return_with_a_game(ladder):
    await play(ladder, "Ana", "Bo")
    await ladder.wait(days=20)
    await play(ladder, "Cy", "Bo")
    await ladder.wait(days=8)
    assert listed(board(ladder)) == ["Cy", "Bo"]
    assert "One game puts you on the list" in text(await ladder.say("Ana", "me"))
    await play(ladder, "Ana", "Cy")
    assert listed(board(ladder))[0] == "Ana"


async def test_a_best_of_is_disputed_settled_corrected_and_the_correction_undone(ladder):
    await ladder.set(best_of=3)
    await meet(ladder, "Ana", "Bo")
    await ladder.report("Ana", "I won 2–1")
    await ladder.answer("Bo", "Dispute")
    assert not listed(board(ladder))
    assert "Bo 1573 (+73)" in text(await rule(ladder, "Match 1", "Bo won 2–0"))
    await rule(ladder, "1", "Ana won 2–1")
    assert listed(board(ladder)) == ["Ana", "Bo"] and ladder.posts("Ana beat Bo 2–1. Ratings: Ana 1573")
    await ladder.staff_sure("undo")
    assert listed(board(ladder)) == ["Bo", "Ana"] and not ladder.posts("Ana 1573")


async def test_an_undo_gives_nobody_two_matches(ladder):
    await meet(ladder, "Ana", "Bo")
    await rule(ladder, "Ana", "Ana won")
    await meet(ladder, "Ana", "Cy")
    assert "have another by now" in text(await ladder.staff("undo"))


@pytest.mark.parametrize(("policy", "said"), [("forfeit", "not played"), ("draw", "Ana drew with Bo")])
async def test_a_match_that_nobody_reports_frees_its_players_and_moves_no_rating(ladder, policy, said):
    await ladder.set(unreported=policy)
    await meet(ladder, "Ana", "Bo")
    await ladder.wait(hours=47)
    assert ladder.posts("no result yet") and not ladder.posts("For staff")
    await ladder.wait(hours=1)
    assert said in text(ladder.posts("no result in time")[0]) and not listed(
        await ladder.say("Ana", "ratings")
    )
    await meet(ladder, "Ana", "Cy")
    assert "Ratings: " in text(await rule(ladder, "Match 1", "Draw"))


async def test_a_match_is_called_off_unless_the_other_disputes_that(ladder):
    await play(ladder, "Ana", "Bo")
    await meet(ladder, "Ana", "Bo")
    await ladder.answer("Bo", "Call it off")
    assert "Dispute" in labels(await ladder.say("Ana", "me"))
    await ladder.wait(hours=2)
    assert ladder.pinged(ladder.posts("Match 2: Ana vs Bo: not played")[0]) == {"Ana", "Bo"}
    assert "1. Ana · 1573? · 1–0–0" in text(board(ladder))
    assert "free to play" in text(await ladder.say("Ana", "me"))


async def test_leaving_does_not_escape_a_loss(ladder):
    await meet(ladder, "Ana", "Bo")
    await ladder.say("Bo", "leave")
    await ladder.wait(hours=5)
    await ladder.report("Ana")
    await ladder.wait(hours=2)
    assert listed(await ladder.say("Ana", "ratings")) == ["Ana", "Bo"] and listed(board(ladder)) == ["Ana"]


async def test_a_season_ends_on_its_date_with_a_winner_and_open_matches_go_on(ladder):
    form = await ladder.tap(ladder.organiser, await ladder.staff("event panel"), "Set the season's end")
    await ladder.submit(ladder.organiser, form, end="2026-01-02 19:00")
    assert f"Season 1 ends {stamp(FIRST)}" in text(board(ladder))
    await play(ladder, "Ana", "Bo")
    await meet(ladder, "Bo", "Cy")
    await ladder.report("Bo")
    await ladder.answer("Cy", "Dispute")
    await ladder.next_date()
    (ending,) = ladder.posts("🏆 Ana wins Season 1")
    assert (
        ladder.pinged(ending) == {"Ana"} and "Season 2" in text(board(ladder)) and not listed(board(ladder))
    )
    await rule(ladder, "Match 2", "Bo won")
    await play(ladder, "Bo", "Ana")
    assert "1. Ana · Rating 1573?" in text(await ladder.say("Bo", "standings", league="Season 1"))
    await rule(ladder, "Match 1", "Bo won")
    assert ladder.posts("🏆 Bo wins Season 1") and "Ladder, Season 1" in text(
        await ladder.say("Cy", "ratings", player="Bo")
    )


async def test_the_match_of_somebody_who_has_left_is_settled_in_the_next_season(ladder):
    await meet(ladder, "Ana", "Bo")
    await ladder.say("Bo", "leave")
    await ladder.staff_sure("round next")
    await rule(ladder, "Match 1", "Ana won")
    assert listed(board(ladder)) == ["Ana"]


async def test_a_match_of_somebody_who_has_left_runs_out_in_the_tick_that_ends_the_season(ladder):
    await meet(ladder, "Ana", "Bo")
    await ladder.say("Bo", "leave")
    await ladder.set(season_days=2)
    await ladder.wait(days=2, hours=1)
    assert "Season 2" in text(board(ladder))
    assert "Season 2" in text(await ladder.say("Ana", "standings"))


async def test_a_later_change_of_inactive_days_leaves_a_past_seasons_winner(ladder):
    await play(ladder, "Ana", "Bo")
    await ladder.wait(days=5)
    await play(ladder, "Cy", "Bo")
    await ladder.staff_sure("round next")
    await ladder.set(inactive_days=3)
    assert ladder.posts("🏆 Ana wins Season 1")


async def test_a_no_show_without_an_agreed_time_stands_at_the_deadline_and_both_are_told(ladder):
    await meet(ladder, "Ana", "Bo")
    await ladder.claim_no_show("Bo")
    await ladder.wait(hours=47)
    assert "waits for your answer" in text(await ladder.say("Bo", "me"))
    await ladder.wait(hours=1)
    assert ladder.pinged(ladder.posts("Ana won by forfeit")[0]) == {"Ana", "Bo"}


async def test_a_move_takes_the_board_the_challenges_and_the_open_matches_along(ladder):
    await meet(ladder, "Ana", "Bo")
    await challenge(ladder, "Cy", "Dee")
    old, ladder.channel = ladder.channel, ladder.guild.create_text_channel("new")
    await ladder.staff("event channel", channel=ladder.channel)
    assert not ladder.posts(channel=old) and board(ladder) and ladder.posts("Match 1 is on")
    assert "Match 2 is on" in await answer(ladder, "Dee")


async def test_an_undone_finish_leaves_the_board_and_the_posts_of_the_open_matches(ladder):
    await meet(ladder, "Ana", "Bo")
    await ladder.staff_sure("event finish")
    await ladder.staff_sure("undo")
    await ladder.wait(hours=1)
    assert len(ladder.posts()) == 2 and ladder.posts("Match 1 is on")


async def test_a_drop_that_is_undone_in_a_later_season_gives_a_place_in_that(ladder):
    await ladder.set(season_days=1)
    await ladder.staff("player drop", player="Ana")
    await ladder.wait(days=1)
    await ladder.staff_sure("undo")
    await play(ladder, "Ana", "Bo")
    assert listed(board(ladder)) == ["Ana", "Bo"]


async def test_seasons_of_a_set_length_follow_each_other(ladder):
    start = ladder.env.now()
    await ladder.set(season_days=7)
    await ladder.wait(days=7, hours=3)
    assert f"Season 2 ends {stamp(start + timedelta(days=14))}" in text(board(ladder))
    assert "no end date" in text(await ladder.staff("round postpone", to="none"))


async def test_beating_one_friend_tops_the_list_but_does_not_win_the_season(ladder):
    for winner, loser in (*[("Ana", "Bo")] * 3, ("Dee", "Ana"), ("Cy", "Eli"), ("Cy", "Fay"), ("Fay", "Cy")):
        await play(ladder, winner, loser)
    assert listed(board(ladder))[0] == "Ana"
    assert "Cy wins Season 1" in text(await ladder.staff("event finish"))
    await ladder.staff_sure("event finish")
    assert "3 different opponents" in text(ladder.posts("🏆 Cy")[0])
    assert "You finished 1st of 6" in text(await ladder.say("Ana", "me"))
    assert "is finished" in await challenge(ladder, "Ana", "Cy")


async def test_the_end_of_a_season_is_undone_until_the_next_has_a_match(ladder):
    await play(ladder, "Ana", "Bo")
    await meet(ladder, "Cy", "Dee")
    await ladder.staff_sure("round next")
    await ladder.say("Gus", "join")
    await ladder.staff_sure("undo")
    assert listed(board(ladder)) == ["Ana", "Bo"] and not ladder.posts("🏆")
    await play(ladder, "Gus", "Bo")
    assert "Gus" in listed(board(ladder))
    await ladder.staff_sure("round next")
    await play(ladder, "Eli", "Fay")
    assert "cannot be undone" in text(await ladder.staff("undo"))


async def test_with_a_first_date_it_opens_then(club):
    await club.create("ladder", 2, name="Ladder")
    assert "has not opened yet" in await challenge(club, "Ana", "Bo")
    await club.next_date()
    await meet(club, "Ana", "Bo")


@pytest.mark.parametrize(
    ("command", "options"),
    [
        *((name, {}) for name in ("round draft", "round void", "round report", "event layout", "away")),
        ("round holiday", {"first_day": "3 jan", "last_day": "5 jan"}),
        ("round bye", {"player": "Ana"}),
        ("player adjust", {"player": "Ana", "points": "1", "reason": "Why not"}),
        ("player replace", {"player": "Ana", "name": "Zed"}),
        ("event settings", {"setting": "pace", "value": "dates"}),
        ("event settings", {"setting": "drafts", "value": "yes"}),
    ],
)
async def test_what_needs_rounds_or_points_is_refused_with_the_reason(ladder, command, options):
    await ladder.staff("join")
    before = ladder.dump()
    assert "ladder" in text(await ladder.staff(command, **options)) and ladder.dump() == before


async def test_an_export_carries_its_list_its_challenges_and_its_numbers_to_another_server(ladder):
    await play(ladder, "Ana", "Bo")
    await ladder.staff_sure("round next")
    await play(ladder, "Cy", "Ana")
    await meet(ladder, "Ana", "Bo")
    await challenge(ladder, "Cy", "Dee")
    await find(ladder, "Eli")
    files = await exported(ladder)
    assert json.loads(files["event.json"])["version"] == 4
    before = text(board(ladder))
    ladder.guild, ladder.channel, ladder.organiser = await ladder.simulation.add_server("Elsewhere")
    ladder.players = {name: ladder.guild.add_member(each.user) for name, each in ladder.players.items()}
    await ladder.import_file("event.json", files["event.json"])
    assert text(board(ladder)) == before
    assert "Match 4 is on" in await answer(ladder, "Dee")
    await ladder.report("Bo")
    assert "Ratings: " in text(await ladder.answer("Ana"))


async def test_a_released_export_of_a_ladder_has_its_seasons_and_ratings(club):
    await club.import_file("event.json", (HERE / "ladder" / "event-4.json").read_bytes())
    assert "1. Ana · Rating 1573?" in text(await club.staff("standings", league="Season 1"))
    assert listed(await club.staff("ratings")) == ["Cy", "Ana", "Bo"]
