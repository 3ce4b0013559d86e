"""Challenges and the queue."""

import asyncio

import pytest

from league.access.actors import Member
from league.actions.ladder import challenges
from league.service import Request
from tests.support.club import labels, text
from tests.support.ladder import answer, board, challenge, find, listed, meet, open_ladder, play
from tests.support.teams import found


@pytest.fixture
async def ladder(club):
    await open_ladder(club, ["Ana", "Bo", "Cy", "Dee", "Eli"])
    return club


async def pairs(club):
    return [set(match.names) for match in await club.every_match(0) if match.state == "open"]


async def test_a_result_tells_both_their_change_and_then_only_the_board_is_left(ladder):
    await challenge(ladder, "Ana", "Bo")
    assert ladder.pinged(ladder.posts("challenges Bo")[0]) == {"Bo"}
    await answer(ladder, "Bo")
    assert "would take your rating to 1573 (+73)" in text(await ladder.report("Ana"))
    assert "Bo 1441 (−59) and Ana 1573 (+73)" in text(await ladder.answer("Bo"))
    assert ladder.pinged(ladder.posts("Ana 1573 (+73)")[0]) == {"Ana"}
    await ladder.wait(hours=1)
    assert [each.id for each in ladder.posts()] == [board(ladder).id]
    assert listed(board(ladder)) == ["Ana", "Bo"]


async def test_only_the_one_who_is_asked_accepts_and_an_old_button_does_nothing(ladder):
    await challenge(ladder, "Ana", "Bo")
    mine, post = await ladder.say("Bo", "me"), ladder.posts("challenges Bo")[0]
    assert "is to Bo" in text(await ladder.tap("Cy", post, "Accept"))
    assert "your own challenge" in text(await ladder.tap("Ana", post, "Accept"))
    await ladder.answer("Ana", "Take it back")
    assert "no longer stands" in text(await ladder.tap("Bo", mine, "Accept"))
    assert not await pairs(ladder) and not ladder.posts("challenges")


async def test_challenging_ones_challenger_accepts_and_the_other_challenges_are_off(ladder):
    await challenge(ladder, "Ana", "Bo")
    await challenge(ladder, "Cy", "Bo")
    assert "is on" in await challenge(ladder, "Bo", "Ana")
    assert ladder.pinged(ladder.posts("Your challenge is off")[0]) == {"Cy"}
    assert "Bo is in a match" in await challenge(ladder, "Cy", "Bo")
    assert "one match at a time" in await challenge(ladder, "Bo", "Cy")
    assert "one match at a time" in text(await find(ladder, "Ana"))


async def test_a_challenge_that_comes_to_nothing_waits_a_day_and_a_second_a_week(ladder):
    await challenge(ladder, "Ana", "Bo")
    assert "one at a time" in await challenge(ladder, "Ana", "Cy")
    await answer(ladder, "Bo", "Decline")
    await ladder.say("Ana", "leave")
    await ladder.wait(hours=23)
    assert "came to nothing" in await challenge(ladder, "Ana", "Bo")
    await ladder.wait(hours=1)
    assert "You have challenged" in await challenge(ladder, "Ana", "Bo")
    await ladder.wait(hours=24)
    assert ladder.pinged(ladder.posts("has lapsed")[0]) == {"Ana"}
    await ladder.wait(days=6)
    assert "came to nothing" in await challenge(ladder, "Ana", "Bo")
    await play(ladder, "Bo", "Ana")
    await ladder.wait(days=1)
    assert "You have challenged" in await challenge(ladder, "Ana", "Bo")


async def test_nobody_has_more_than_three_to_answer_and_anybody_can_take_none(ladder):
    for name in ("Bo", "Cy", "Dee"):
        await challenge(ladder, name, "Ana")
    assert "3 challenges to answer" in await challenge(ladder, "Eli", "Ana")
    assert labels(await ladder.say("Ana", "me")).count("Accept") == 3
    await ladder.answer("Ana", "No challenges")
    assert not ladder.posts("challenges Ana")
    assert "takes no challenges" in await challenge(ladder, "Eli", "Ana")
    await ladder.answer("Ana", "Take challenges")
    await meet(ladder, "Eli", "Ana")


async def test_ten_challenges_in_vain_are_all_for_a_day(club):
    await open_ladder(club, others := [f"Other{n:02}" for n in range(11)])
    for other in others[:10]:
        await challenge(club, "Pest", other)
        await answer(club, other, "Decline")
        await club.wait(minutes=1)
    assert "many challenges" in await challenge(club, "Pest", others[10])


async def test_two_friends_get_three_games_a_day_and_six_a_week_by_either_way(ladder):
    for _ in range(2):
        for _ in range(3):
            await play(ladder, "Ana", "Bo")
            await ladder.wait(minutes=1)
        assert "as often as the ladder allows" in await challenge(ladder, "Bo", "Ana")
        await ladder.wait(days=1)
    assert "as often as the ladder allows" in await challenge(ladder, "Bo", "Ana")
    await find(ladder, "Ana")
    await find(ladder, "Bo")
    await ladder.wait(minutes=20)
    assert not await pairs(ladder)
    await ladder.wait(days=5)
    await meet(ladder, "Bo", "Ana")


@pytest.mark.parametrize(
    ("other", "words"), [("Ana", "yourself"), ("Nobody", "No player here"), ("Guest", "no Discord account")]
)
async def test_a_challenge_that_cannot_be_answered_is_refused(ladder, other, words):
    await ladder.staff("player add", name="Guest")
    assert words in await challenge(ladder, "Ana", other)


async def test_challenge_finds_the_ladder_from_another_events_channel_and_offers_the_nearest(ladder):
    await ladder.create("swiss", 0, name="Cup")
    await play(ladder, "Ana", "Bo")
    await play(ladder, "Cy", "Dee")
    offered = await ladder.member("Ana").autocomplete(ladder.channel, "challenge", "player", "")
    assert [each["name"] for each in offered][:2] == ["Cy", "Eli"]
    assert "challenged Cy" in text(await ladder.choose("Ana", await ladder.say("Ana", "challenge"), "Cy"))
    assert "no ladder" in text(await ladder.say("Bo", "challenge", player="Ana", event="Cup"))


@pytest.mark.parametrize("large", [False, True])
async def test_people_who_press_find_a_game_at_once_get_one_match_each(ladder, large, request):
    if large:
        request.getfixturevalue("all_large")
    event, service = await ladder.event(), ladder.simulation.service
    users = [Member(event.guild_id, ladder.member(name).id, name) for name in ("Ana", "Bo", "Ana", "Bo")]
    presses = (challenges.find_game(Request(service, user, event.id), user.name) for user in users)
    await asyncio.gather(*presses, return_exceptions=True)
    assert await pairs(ladder) == [{"Ana", "Bo"}]


async def test_the_queue_avoids_the_last_opponent_for_three_minutes_and_outlasts_a_restart(ladder):
    await play(ladder, "Ana", "Bo")
    await find(ladder, "Ana")
    await find(ladder, "Bo")
    assert "2 players are looking" in text(board(ladder))
    await ladder.simulation.restart()
    await ladder.wait(seconds=179)
    assert not await pairs(ladder)
    await ladder.wait(seconds=1)
    assert ladder.pinged(ladder.posts("Match 2 is on")[0]) == {"Ana", "Bo"}
    assert "looking" not in text(board(ladder))


async def test_a_stranger_joins_by_finding_a_game_and_is_told_when_the_search_ends(ladder):
    assert "Stop looking" in labels(await find(ladder, "Fay"))
    await ladder.wait(minutes=30)
    assert ladder.pinged(ladder.posts("found no game")[0]) == {"Fay"}
    await ladder.answer("Fay", "Find a game")
    await ladder.answer("Fay", "Stop looking")
    await find(ladder, "Ana")
    assert not await pairs(ladder)


async def test_whoever_staff_has_dropped_gets_no_game(ladder):
    await find(ladder, "Ana")
    await ladder.staff("player drop", player="Ana")
    assert "You were dropped" in text(await find(ladder, "Ana"))
    await find(ladder, "Bo")
    assert not await pairs(ladder)


@pytest.mark.parametrize("boards", [0, 2])
async def test_teams_play_each_other_and_their_members_are_rated(club, boards):
    await open_ladder(club, team_size="2-3", boards=boards, settings={"captain_reports": "yes"})
    for stem in ("Rook", "Pawn"):
        await found(club, stem, 3)
    assert "Only the captain" in await challenge(club, "Rook2", "Pawns")
    await challenge(club, "Rook1", "Pawn2")
    assert "is on" in text(await club.tap("Pawn1", club.posts("challenges Pawns")[0], "Accept"))
    for n in range(1, 1 + (boards or 1)):
        await club.report(f"Rook{n}", "I won" if boards else "We won")
        await club.answer(f"Pawn{n}")
    assert listed(board(club)) == ["Rooks", "Pawns"]
    assert listed(await club.say("Rook3", "ratings")) == ["Rook1", "Rook2", "Pawn1", "Pawn2"]


async def test_a_member_who_leaves_during_the_match_takes_the_loss(club):
    await open_ladder(club, team_size="2")
    for stem in ("Rook", "Pawn"):
        await found(club, stem, 2)
    await find(club, "Rook1")
    await find(club, "Pawn1")
    await club.say("Pawn2", "leave")
    await club.report("Rook1", "We won")
    assert "Pawn2 1455 (−45)" in text(await club.answer("Pawn1"))
    assert "Find a game" not in labels(await club.say("Pawn1", "me"))


async def test_the_menu_leaves_out_whoever_has_declined_and_the_queue_costs_no_wait(ladder):
    await challenge(ladder, "Ana", "Bo")
    await answer(ladder, "Bo", "Decline")
    await challenge(ladder, "Ana", "Cy")
    await find(ladder, "Ana")
    await find(ladder, "Dee")
    await ladder.beat("Ana")
    offered = await ladder.member("Ana").autocomplete(ladder.channel, "challenge", "player", "")
    assert {each["name"] for each in offered} == {"Cy", "Dee", "Eli"}
