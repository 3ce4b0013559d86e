"""A match between teams that is played board by board."""

import json
from fractions import Fraction

import pytest

from tests.support.club import labels, text
from tests.support.playing import exported, propose, reimport, rows_of
from tests.support.teams import (
    boards_of,
    line_up,
    play_board,
    play_boards,
    press,
    recruit,
    result_of,
    set_board,
    stand_in,
    team_event,
)

HALF = Fraction(1, 2)


async def on_boards(club, format="swiss", teams=2, size="3", settings=None, boards=3, **options):
    await team_event(club, format, size, teams, settings, boards=boards, **options)
    if not await club.next_date():
        await club.staff_sure("round next")


async def test_boards_go_by_the_line_ups_with_sides_alternating_and_add_up(club):
    await on_boards(club)
    first, second = (name[:-1] for name in (await club.games())[0].names)
    pairs = [board.names for board in await boards_of(club, "Rooks")]
    assert pairs == [[f"{first}1", f"{second}1"], [f"{second}2", f"{first}2"], [f"{first}3", f"{second}3"]]
    assert "You are Black" in text(await club.say(f"{first}2", "me"))
    await propose(club, "Rook2", "2026-01-04 18:00")
    assert club.pinged(club.posts("Rook2 proposes")[0]) == {"Pawn2"}
    await club.report("Rook1")
    (post,) = club.posts("Rook1 reports round 1, board 1")
    assert "not your match" in text(await club.tap("Pawn2", post, "Confirm"))
    await club.tap("Pawn1", post, "Confirm")
    await play_boards(club, "Rooks", ".D")
    assert "so far" in text(club.posts("Board 2: ")[0]) and await result_of(club, "Rooks") is None
    await play_boards(club, "Rooks", "..D")
    assert await result_of(club, "Rooks") == ((1, 2), (2, 1)) and club.posts("Rooks beat Pawns 2–1 ✓")
    assert "1. Rooks · 2 MP" in text(await club.staff("standings"))
    assert (await club.tables())[""]["Pawns"].values[:3] == (0, 1, 2)


async def test_a_correction_of_a_board_changes_the_match_and_can_be_undone(club):
    await on_boards(club, teams=4, rounds=2)
    await play_boards(club, "Rooks", "WWL")
    await club.next_date()
    board = (await boards_of(club, "Rooks", 1))[0]
    menu = await club.staff("result set", match="R1 Rooks")
    assert "Rooks won" not in labels(menu)
    await club.tap(club.organiser, await club.choose(club.organiser, menu, "Board 1"), "Draw")
    assert await result_of(club, "Rooks", 1) == ((1, 1), (1 + HALF, 1 + HALF))
    assert {"Rook3", board.other} <= club.pinged(club.posts("A board was corrected")[0])
    await club.staff_sure("undo")
    assert await result_of(club, "Rooks", 1) == ((1, 2), (2, 1)) and not club.posts("A board was corrected")


async def test_the_deadline_forfeits_the_boards_that_nobody_reported_and_a_dispute_holds_the_round(club):
    await on_boards(club, teams=4, rounds=2)
    first, second, _ = await boards_of(club, "Rooks")
    await play_board(club, first, "I won")
    await club.report(second.own)
    await club.answer(second.other, "Dispute")
    await club.next_date()
    assert (await club.event()).round == 1 and await result_of(club, "Pawns", 1) == ((0, 0), (0, 0))
    assert "Disputed (1)" in text(await club.staff("event panel"))
    await set_board(club, second, "Draw")
    assert (await club.event()).round == 2 and await result_of(club, "Rooks", 1) == ((1, 2), (1 + HALF, HALF))


async def test_a_round_can_be_paired_without_a_disputed_board(club):
    await on_boards(club, teams=4, rounds=3)
    board = (await boards_of(club, "Rooks"))[0]
    await club.report(board.own)
    await club.answer(board.other, "Dispute")
    await club.next_date()
    question = await club.tap(club.organiser, club.posts("cannot close yet")[0], "Pair anyway")
    await club.tap(club.organiser, question, labels(question)[0])
    assert (await club.event()).round == 2
    await set_board(club, board, f"{board.own} won")
    assert await result_of(club, "Rooks", 1) == ((1, 2), (1, 0))


async def test_an_empty_board_is_a_forfeit_until_somebody_takes_it(club):
    await team_event(club, "swiss", "2-3", 2, boards=3)
    await recruit(club, "Rook", "Rook3")
    await club.next_date()
    assert club.posts("Board 3: Rook3 won by forfeit against Pawns")
    await stand_in(club, "Pawn", "Ana")
    assert club.pinged(club.posts("board 3 is now")[0]) == {"Rook3", "Ana"}
    await play_boards(club, "Pawns", "WLW")
    assert await result_of(club, "Pawns") == ((1, 2), (2, 1))


async def test_a_stand_in_covers_one_round_and_keeps_their_own_record(club):
    await on_boards(club, teams=4, rounds=3)
    await club.say("Rook1", "team", stand_in=club.member("Ana"), instead_of="Rook2")
    assert await line_up(club, "Rooks") == ["Rook1", "Rook2", "Rook3"]
    await club.tap("Ana", club.posts("asks Ana to stand in for round 1")[0], "Accept")
    assert await line_up(club, "Rooks") == ["Rook1", "Ana", "Rook3"]
    for guest, reason in (("Ana", "nobody plays for two teams in one round"), ("King2", "is in Kings")):
        reply = await club.say("Pawn1", "team", stand_in=club.member(guest), instead_of="Pawn2")
        assert reason in text(reply)
    await play_boards(club, "Rooks", "WWW")
    await stand_in(club, "Pawn", "Ana", "Pawn3", round=2)
    await reimport(club)
    await club.next_date()
    assert await line_up(club, "Rooks") == ["Rook1", "Rook2", "Rook3"]
    assert await line_up(club, "Pawns") == ["Pawn1", "Pawn2", "Ana"]
    tables = await club.tap("Rook2", await club.say("Rook2", "standings"), "Boards")
    assert "Board 2\n1. Ana · Rooks · 1 of 1" in text(tables) and "Rook2" not in text(tables)
    assert "1. Rook1 · Rooks · 1 of 1" in text(await club.choose("Rook2", tables, "Board 1"))


async def test_a_stand_in_that_is_taken_back_gives_the_board_back_unless_it_is_played(club):
    await on_boards(club, teams=2, rounds=1)
    await stand_in(club, "Rook", "Ana", "Rook2")
    await stand_in(club, "Rook", "Bo", "Rook3")
    await club.report("Bo")
    for name in ("Ana", "Bo"):
        await club.tap(
            "Rook1", await club.choose("Rook1", await club.say("Rook1", "team"), name), "Take it back"
        )
    assert await line_up(club, "Rooks") == ["Rook1", "Rook2", "Bo"]
    await club.report("Rook1")
    assert "has been played" in text(
        await club.say("Rook1", "team", stand_in=club.member("Cy"), instead_of="Rook1")
    )
    await club.set(stand_ins="no")
    assert "only staff" in text(
        await club.say("Rook1", "team", stand_in=club.member("Cy"), instead_of="Rook2")
    )
    await club.staff("team", team="Rooks", stand_in=club.member("Cy"), instead_of="Rook2")
    assert await line_up(club, "Rooks") == ["Rook1", "Cy", "Bo"]
    await club.staff_sure("undo")
    assert await line_up(club, "Rooks") == ["Rook1", "Rook2", "Bo"]


async def test_a_stand_in_keeps_their_board_when_the_regular_takes_another(club):
    await on_boards(club, teams=2, rounds=1)
    await stand_in(club, "Rook", "Ana", "Rook2")
    await club.say("Rook1", "team", stand_in=club.member("Rook2"), instead_of="Rook3")
    assert await line_up(club, "Rooks") == ["Rook1", "Ana", "Rook2"]


async def test_nobody_stands_in_for_a_substitute_who_is_standing_in(club):
    await team_event(club, "swiss", "2-3", 2, boards=2)
    await recruit(club, "Rook", "Rook3")
    await club.next_date()
    await club.say("Rook1", "team", stand_in=club.member("Rook3"), instead_of="Rook2")
    reply = await club.say("Rook1", "team", stand_in=club.member("Ana"), instead_of="Rook3")
    assert "Take that back first" in text(reply)
    assert await line_up(club, "Rooks") == ["Rook1", "Rook3"]


async def test_a_stand_in_makes_a_short_team_complete_for_that_round(club):
    await on_boards(club, teams=4, rounds=3)
    await club.say("Rook3", "leave")
    await stand_in(club, "Rook", "Ana", round=2)
    await club.next_date()
    assert await line_up(club, "Rooks", 2) == ["Rook1", "Rook2", "Ana"]
    await club.next_date()
    assert "Rooks" not in await club.seated()


async def test_a_substitute_moves_in_for_one_who_is_away_or_leaves_and_a_new_line_up_waits(club):
    await team_event(club, "round-robin", "3-4", 4, boards=3, members=4)
    await club.choose("Rook1", await club.say("Rook1", "away"), "Round 1")
    await club.next_date()
    assert await line_up(club, "Rooks") == ["Rook2", "Rook3", "Rook4"]
    reply = await club.submit("Pawn1", await press(club, "Pawn1", "Line-up"), **{"line-up": "Pawn3"})
    assert "It holds from the next match" in text(reply)
    await club.report("Pawn1")
    for name in ("Pawn1", "Pawn2"):
        await club.say(name, "leave")
    assert await line_up(club, "Pawns") == ["Pawn1", "Pawn4", "Pawn3"]
    assert "cannot be played early" in text(await club.say("Rook1", "report", round=2))
    await club.next_date()
    assert await line_up(club, "Pawns") == ["Pawn3", "Pawn4", "Pawns"]
    assert await line_up(club, "Rooks") == ["Rook1", "Rook2", "Rook3"]


@pytest.mark.parametrize("first_date", ["2026-01-02 19:00", None])
async def test_a_team_that_is_dropped_keeps_what_it_has_played_and_forfeits_the_rest(club, first_date):
    await on_boards(club, rounds=1, first_date=first_date)
    await play_boards(club, "Rooks", "W")
    await club.staff("player drop", player="Rooks")
    assert club.pinged(club.posts("Rook2 is no longer playing")[0]) == {"Pawn2"}
    await club.next_date()
    assert await result_of(club, "Rooks") == ((2, 1), (1, 2))


async def test_staff_forfeits_a_whole_team_and_voids_a_round_with_its_boards(club):
    await on_boards(club, teams=4, rounds=2)
    await play_boards(club, "Rooks", "WD")
    before = await club.snapshot(), [board.result for board in await boards_of(club, "Rooks")]
    await club.tap(club.organiser, await club.staff("result set", match="Rooks"), "Rooks by forfeit")
    assert await result_of(club, "Rooks") == ((1, 0), (3, 0))
    await club.staff_sure("undo")
    assert "with it 2 results" in text(await club.staff("round void"))
    stale = await club.say("Rook3", "report")
    await club.staff_sure("round void")
    assert "no longer exists" in text(await club.tap("Rook3", stale, "I won"))
    await club.staff_sure("undo")
    assert (await club.snapshot(), [board.result for board in await boards_of(club, "Rooks")]) == before


async def test_more_time_for_a_match_is_more_for_its_boards(club):
    await on_boards(club, "round-robin", 4)
    await club.staff("round extend", match="R1 Rooks", until="2026-01-12 19:00")
    await club.next_date()
    assert not any(board.result for board in await boards_of(club, "Rooks", 1))
    await club.report("Rook1", round=1)
    await club.wait(days=3)
    assert await result_of(club, "Rooks", 1) == ((1, 2), (1, 0))


@pytest.mark.parametrize("format", ["knockout", "double-elimination"])
async def test_a_level_match_in_a_bracket_goes_by_board_count_and_then_a_play_off(club, format):
    await on_boards(club, format, 4, "2", boards=2, first_date=None)
    await play_boards(club, "Wolfs", "WL")
    assert await result_of(club, "Wolfs", 1) == ((1, 2), (1, 1))
    await play_boards(club, "Pawns", "DD")
    top, _, play_off = await boards_of(club, "Pawns")
    assert play_off.names == top.names[::-1] and "We drew" not in labels(await club.say("Pawn1", "report"))
    assert club.pinged(club.posts("are level at 1 each")[0]) == {"Pawn1", "Pawn2", "King1", "King2"}
    await reimport(club)
    await play_boards(club, "Pawns", "..W")
    assert await club.opponent("Wolfs") == "Pawns"
    await club.report("Wolf1")
    reply = await set_board(club, (await boards_of(club, "Pawns", 1))[1], "King2 won")
    assert "depends on this and has been reported" in text(reply)
    await club.staff_sure("result reset", match="R1 Pawns")
    assert [board.result for board in await boards_of(club, "Pawns")] == [None, None]


async def test_a_correction_that_levels_a_final_opens_the_event_again_for_the_play_off(club):
    await on_boards(club, "knockout", 2, "2", {"level_match": "play-off"}, boards=2, first_date=None)
    await play_boards(club, "Rooks", "WD")
    await club.next_date()
    assert (await club.event()).status == "finished"
    await set_board(club, (await boards_of(club, "Rooks"))[1], "Pawn2 won")
    assert (await club.event()).status == "live" and not club.posts("🏆")
    await play_boards(club, "Pawns", "..W")
    await club.next_date()
    assert club.posts("🏆 Pawns wins")


async def test_boards_bring_their_own_points_and_cannot_change_once_play_has_begun(club):
    await team_event(club, "swiss", 3, 3)
    assert "cannot fill 4 boards" in text(await club.staff("event settings", setting="boards", value="4"))
    assert "With that, win_points is 2" in text(
        await club.staff("event settings", setting="boards", value="3")
    )
    await club.next_date()
    (bye,) = (match.names[0] for match in await club.matches() if match.kind == "bye")
    assert (await club.tables())[""][bye].values[:2] == (1, 1 + HALF)
    assert "cannot change" in text(await club.staff("event settings", setting="boards", value="2"))
    assert "cannot be undone" in text(await club.staff("undo"))


async def test_the_export_says_who_played_each_board(club):
    await on_boards(club)
    await play_boards(club, "Rooks", "WD")
    files = await exported(club)
    rows = [
        (r["board"], r["player"], r["kind"], r["points"])
        for r in rows_of(files["line-ups.csv"])
        if r["team"] == "Rooks"
    ]
    assert rows == [
        ("1", "Rook1", "played", "1"),
        ("2", "Rook2", "played", "0.5"),
        ("3", "Rook3", "open", ""),
    ]
    assert json.loads(files["event.json"])["version"] == 3 and "event.trf" not in files


@pytest.mark.parametrize(
    "edit",
    [
        lambda saved, match: match["boards"].pop(),
        lambda saved, match: match["boards"][0].update(seats=[999, match["seats"][0]]),
        lambda saved, match: match.update(result={"places": [1, 2], "scores": []}),
        lambda saved, match: match.update(line_up=[[999]]),
        lambda saved, match: saved["players"][0].update(team=999),
        lambda saved, match: saved["settings"].update(team_size="", boards=0),
        lambda saved, match: saved["settings"].update(team_size="2", boards=2),
    ],
)
async def test_an_export_whose_teams_do_not_fit_is_refused(club, edit):
    await on_boards(club)
    saved = json.loads((await exported(club))["event.json"])
    edit(saved, saved["stages"][0]["groups"][0]["matches"][0])
    reply = await club.staff("event import", file=("event.json", json.dumps(saved).encode()))
    assert "does not hang together" in text(reply)


@pytest.mark.more
async def test_a_conference_on_boards_promotes_teams_and_leaves_an_incomplete_one_out(club):
    await team_event(club, "conference", 2, 8, {"seasons": 2}, boards=2, league_size=3)
    while (await club.event()).stage < 2:
        await club.next_date()
        await club.cast.play()
        if (await club.event()).round == 3 and (await club.statuses())["Orca2"] == "active":
            await club.say("Orca2", "leave")
    assert "Orcas" not in await club.seated() and (await club.statuses())["Orcas"] == "forming"
    assert club.posts("Promoted to")
    await recruit(club, "Orca", "Ana")
    await club.next_date()
    assert "Orcas" in await club.seated()


@pytest.mark.usefixtures("all_large")
async def test_a_large_event_for_teams_works_in_the_workers(club):
    await on_boards(club)
    await stand_in(club, "Rook", "Ana", "Rook3")
    await play_boards(club, "Rooks", "WLW")
    assert "Rook1, Rook2, Ana" in text(await club.say("Rook1", "team"))
    assert "Ana (you)" in text(await club.tap("Ana", await club.say("Ana", "standings"), "Boards"))
