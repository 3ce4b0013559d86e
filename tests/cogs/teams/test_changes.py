"""What becomes of a board when its players or its match change under way."""

import pytest

from tests.support.club import text
from tests.support.playing import be_away, reimport
from tests.support.teams import (
    boards_of,
    line_up,
    play_boards,
    press,
    recruit,
    result_of,
    roster,
    set_board,
    stand_in,
    team_event,
)


async def begun(club, format="swiss", size="2-3", boards=2, teams=2, settings=None, **options):
    await team_event(club, format, size, teams, settings, boards=boards, **options)
    await club.next_date()


@pytest.mark.parametrize("command", ["player disqualify", "player drop"])
async def test_a_team_that_goes_out_during_a_bracket_match_takes_nobody_with_it(club, command):
    await begun(club, "knockout", "3", 3, 4)
    await play_boards(club, "Rooks", "WW.")
    await club.staff(command, player="Rooks")
    await club.next_date()
    assert await result_of(club, "Rooks", 1) == ((0, 1), (2, 1))
    await reimport(club)
    assert await result_of(club, "Rooks", 1) == ((0, 1), (2, 1))


@pytest.mark.parametrize(("outcomes", "waits"), [("WW.", False), ("WD.", True)])
async def test_a_bracket_waits_only_for_a_board_that_can_change_the_winner(club, outcomes, waits):
    await begun(club, "knockout", "3", 3, 4)
    await play_boards(club, "Rooks", outcomes)
    await play_boards(club, "Pawns", "WWW")
    await club.next_date()
    assert (bool(club.posts("cannot close yet")), (await club.event()).round) == (waits, 2 - waits)


@pytest.mark.parametrize(
    ("outcomes", "said"),
    [
        ("WDDL", "Rooks wins on the lower board count, 3½ to 6½"),
        ("LWWL", "Pawns has the highest win, on board 1"),
    ],
)
async def test_a_level_match_says_what_decided_it(club, outcomes, said):
    await begun(club, "knockout", "4", 4)
    await play_boards(club, "Rooks", outcomes)
    assert club.posts(said) and said in text(await club.say("Pawn2", "me"))


async def test_a_play_off_that_was_played_outlives_a_wrong_correction(club):
    await begun(club, "knockout", settings={"level_match": "play-off"})
    await play_boards(club, "Rooks", "WL")
    await play_boards(club, "Rooks", "..L")
    second = (await boards_of(club, "Rooks"))[1]
    await set_board(club, second, "Rook2 won")
    assert await result_of(club, "Rooks") == ((1, 2), (2, 0))
    await reimport(club)
    await set_board(club, (await boards_of(club, "Rooks"))[1], "Pawn2 won")
    assert await result_of(club, "Rooks") == ((2, 1), (1, 1))


async def test_staff_is_told_of_a_play_off_at_the_deadline_as_just_that(club):
    await begun(club, "knockout", teams=4)
    await play_boards(club, "Pawns", "WW")
    await play_boards(club, "Rooks", "D.")
    await club.wait(days=6, hours=12)
    await club.report("Rook2", "We drew")
    await club.next_date()
    assert club.posts("waits for a play-off") and not club.posts("cannot close yet")


async def test_a_member_who_keeps_not_showing_goes_to_the_bench(club):
    await begun(club, "round-robin", teams=4, settings={"no_show_limit": 2}, members=3)
    for _ in range(2):
        assert await line_up(club, "Rooks") == ["Rook1", "Rook2"]
        await play_boards(club, "Rooks", "W")
        board = (await boards_of(club, "Rooks"))[1]
        await set_board(club, board, f"{board.other} by forfeit")
        told = [club.pinged(post) for post in club.posts("After 2 no-shows")]
        await club.next_date()
    assert await line_up(club, "Rooks") == ["Rook1", "Rook3"] and await roster(club, "Rooks") == [
        "Rook1",
        "Rook3",
        "Rook2",
    ]
    assert told == [{"Rook1", "Rook2"}]
    assert "Rook2" not in text(await club.say("Rook1", "team")).partition("Who played")[2]


async def test_a_claim_without_an_agreed_time_does_not_keep_a_stand_in_out(club):
    await team_event(club, "swiss", 2, 2, boards=2, rounds=2)
    await be_away(club, "Rook2", 1)
    await club.next_date()
    assert "Rook1" in club.pinged(club.posts("Their captain can name a stand-in")[-1])
    await club.tap("Pawn2", await club.report("Pawn2", "Rook2 did not show"), "Yes, report it")
    assert "in round 1" in text(await stand_in(club, "Rook", "Ana", "Rook2"))
    assert club.pinged(club.posts("claimed before is off")[-1]) >= {"Ana", "Pawn2"}
    await play_boards(club, "Rooks", "DW")
    assert (await result_of(club, "Rooks"))[0] == (1, 2)


@pytest.mark.parametrize("how", ["removed", "changes team"])
async def test_nobody_keeps_the_board_of_a_team_that_they_are_not_in(club, how):
    await begun(club)
    if how == "removed":
        await club.choose("Rook1", await press(club, "Rook1", "Remove"), "Rook2")
    else:
        await club.say("Rook2", "leave")
        await recruit(club, "Pawn", "Rook2")
    assert await line_up(club, "Rooks") == ["Rook1", "Rooks"] and club.posts("since Rooks has nobody for it")
    assert "You have no match to report" in text(await club.say("Rook2", "report"))
    await recruit(club, "Rook", "Ana")
    assert await line_up(club, "Rooks") == ["Rook1", "Ana"]


async def test_why_gives_a_member_their_own_side_and_every_row_has_game_points(club):
    await begun(club, teams=4, rounds=2)
    for board in await boards_of(club, "Rooks"):
        side = ("White", "Black")[board.names.index(board.own)]
        assert f"On board {board.board}, {board.own} is {side}" in text(await club.say(board.own, "why"))
    await play_boards(club, "Rooks", "WW")
    await play_boards(club, "Pawns", "WD")
    await club.next_date()
    for shown in (await club.say("Rook1", "standings"), club.posts("Standings after round 1")[-1]):
        assert text(shown).count(" GP") == 4


async def test_closing_a_round_does_not_list_every_match_that_it_adds_up(club):
    await begun(club, teams=8, rounds=2)
    assert "8 open boards" in text(await club.staff("round next"))
    reply = text(await club.staff_sure("round next"))
    assert "The boards of 4 matches were added up" in reply and "Round 2 opened" in reply


@pytest.mark.parametrize("format", ["swiss", "knockout"])
async def test_the_largest_teams_with_the_longest_names_fit_in_every_post(club, format):
    await team_event(club, format, 16, boards=16)
    people = (f"{n:03}{'_*' * 14}W,{n // 16}{'*_' * 15}W,<@{club.member(f'P{n}').id}>" for n in range(6 * 16))
    preview = await club.staff(
        "event import", file=("a.csv", "\n".join(("Name,Team,Discord ID", *people)).encode())
    )
    await club.tap(club.organiser, preview, "Import")
    for _ in range(2):
        await club.next_date()
        await club.staff_sure("round next") if format == "swiss" else await club.cast.play()
        for command in ("me", "team", "pairings", "standings", "why"):
            assert "went wrong" not in text(await club.say("P95", command))
    assert len(club.posts("Board 16")) >= 2 and "could not" not in text(await club.staff("event panel"))


async def test_staff_can_correct_a_match_that_the_board_count_decided(club):
    await begun(club, "knockout")
    await play_boards(club, "Rooks", "WL")
    form = await club.staff("result set", match=f"#{(await club.games())[0].id}")
    await club.tap(club.organiser, await club.choose(club.organiser, form, "Board 1"), "Pawn1 won")
    assert await result_of(club, "Rooks") == ((2, 1), (0, 2))


async def test_what_a_team_needs_allows_for_the_game_points_that_are_still_to_be_made(club):
    """Rooks has 4 match points and 4 game points. Whoever it meets last can pass it on 4 and 4½."""
    await begun(club, "round-robin", teams=4)
    last = next(m for m in await club.every_match(0) if m.round == 3 and "Rooks" in m.names)
    rival = next(name for name in last.names if name != "Rooks")
    for outcomes in ("WW", "LD"):
        await play_boards(club, "Rooks", "WW")
        await play_boards(club, rival, outcomes)
        await club.next_date()
    needed = text(await club.say("Rook1", "me")).partition("What you need")[2]
    assert needed.split("\n")[1] == "A win or a draw secures first place."
    await play_boards(club, rival, "WW")
    assert next(iter((await club.tables())[""])) == rival
