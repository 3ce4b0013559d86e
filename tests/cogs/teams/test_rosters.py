"""Founding, joining, leaving and running a team."""

import pytest

from tests.support.club import FIRST, labels, raw, text
from tests.support.playing import exported, reimport, rows_of
from tests.support.teams import found, press, recruit, roster, team_event


async def test_a_captain_accepts_a_request_and_the_team_is_in_once_it_is_complete(club):
    await team_event(club, "swiss", 2)
    assert "You have founded Rooks" in text(await club.say("Rook1", "join", team="Rooks"))
    assert "0 teams" in text(club.posts("Swiss")[0]) and "1 team is still forming" in text(
        club.posts("Swiss")[0]
    )
    assert "You have asked to join Rooks" in text(await club.say("Rook2", "join", team=" ROOKS"))
    (request,) = club.posts("Rook2 asks to join Rooks")
    assert club.pinged(request) == {"Rook1"} and await roster(club, "Rooks") == ["Rook1"]
    for name in ("Rook2", "Stranger"):
        assert "Only the captain of Rooks" in text(await club.tap(name, request, "Accept"))
    await club.simulation.restart()
    await club.tap("Rook1", request, "Accept")
    assert await roster(club, "Rooks") == ["Rook1", "Rook2"] and not club.posts("asks to join")
    assert club.pinged(club.posts("Rooks is complete")[0]) == {"Rook1", "Rook2"}
    assert "Swiss · 1 team" in text(club.posts("Swiss")[0])


async def test_only_the_invited_can_accept_and_a_no_is_passed_on(club):
    await team_event(club, "swiss", "2-3", 1)
    for name in ("Ana", "Bo"):
        assert "once they accept" in text(await club.say("Rook1", "team", invite=club.member(name)))
    to_ana, to_bo = club.posts("Rooks invites")
    assert club.pinged(to_ana) == {"Ana"} and "waits for you" in text(await club.say("Ana", "me"))
    for other in ("Rook1", "Bo", club.organiser):
        assert "Only Ana can accept" in text(await club.tap(other, to_ana, "Accept"))
    await club.tap("Bo", to_bo, "Decline")
    assert club.pinged(club.posts("Bo is not joining Rooks")[0]) == {"Rook1"}
    await press(club, "Ana", "Accept")
    assert await roster(club, "Rooks") == ["Rook1", "Rook2", "Ana"] and not club.posts("Rooks invites")
    assert "a team has 3 at most" in text(await club.say("Bo", "join", team="Rooks"))
    assert "Only the captain" in text(await club.say("Rook2", "team", invite=club.member("Bo")))


async def test_the_card_leads_to_a_team_without_typing_a_command(club):
    await team_event(club, "swiss", 2)
    card = club.posts("Swiss")[0]
    form = await club.tap("Ana", await club.tap("Ana", card, "Join"), "Found a team")
    assert "You have founded Owls" in text(await club.submit("Ana", form, name="Owls"))
    form = await club.tap("Bo", await club.tap("Bo", card, "Join"), "Found a team")
    assert "There is a team called Owls already" in text(await club.submit("Bo", form, name="owls"))
    await club.tap("Bo", await club.choose("Bo", await club.tap("Bo", card, "Teams"), "Owls"), "Ask to join")
    await club.tap("Ana", await club.choose("Ana", await club.say("Ana", "team"), "Bo asks"), "Accept")
    assert await roster(club, "Owls") == ["Ana", "Bo"]


async def test_nobody_is_in_two_teams_and_no_two_teams_have_one_name(club):
    await team_event(club, "swiss", "2-3", 2)
    assert "nobody can be in two teams" in text(await club.say("Rook2", "join", team="Pawns"))
    assert "nobody can be in two teams" in text(await club.say("Pawn1", "team", invite=club.member("Rook2")))
    assert "nobody can be in two teams" in text(
        await club.staff("player add", member=club.member("Rook2"), team="Pawns")
    )
    for name, reason in (
        ("PAWNS", "There is a team called Pawns"),
        ("Pawn2", "the name of a person"),
        (" ", "1 to 32"),
    ):
        assert reason in text(await club.submit("Rook1", await press(club, "Rook1", "Rename"), name=name))
    for stem in ("Rook", "Pawn"):
        await club.say(f"{stem}1", "team", invite=club.member("Ana"))
    first, second = club.posts("invites Ana")
    await club.tap("Ana", second, "Accept")
    assert first.id not in [post.id for post in club.posts()] and await roster(club, "Rooks") == [
        "Rook1",
        "Rook2",
    ]


async def test_a_line_up_goes_by_its_numbers_and_takes_no_stranger(club):
    await team_event(club, "swiss", "2-3", 2, members=3)

    async def line_up(typed):
        return text(await club.submit("Rook1", await press(club, "Rook1", "Line-up"), **{"line-up": typed}))

    assert "“Pawn1” is not in Rooks" in await line_up("1. Rook1\n2. Pawn1")
    assert "Rook1 is in the line-up twice" in await line_up("Rook1\nrook1")
    assert "both have the number 1" in await line_up("1. Rook1\n1. Rook2")
    assert "3. Rook2 · 2198 · substitute" in await line_up("2. Rook1\n3. Rook2\n1. Rook3")
    await line_up("rook2")
    assert await roster(club, "Rooks") == ["Rook2", "Rook3", "Rook1"]
    assert "Line-up" not in labels(await club.say("Rook2", "team"))


async def test_a_captain_hands_over_removes_and_withdraws(club):
    await team_event(club, "swiss", "2-3", 1, members=3)
    stale = await press(club, "Rook1", "Remove")
    await club.choose("Rook1", await press(club, "Rook1", "Hand over"), "Rook2")
    assert club.pinged(club.posts("Rook2 is now the captain")[0]) == {"Rook2"}
    assert "Only the captain" in text(await club.choose("Rook1", stale, "Rook3"))
    await club.choose("Rook2", await press(club, "Rook2", "Remove"), "Rook1")
    assert "You have no team" in text(await club.say("Rook1", "me"))
    await club.tap("Rook2", await press(club, "Rook2", "Withdraw the team"), "Yes, withdraw")
    assert "Its captain can bring it back" in text(await club.say("Rook3", "me"))
    await club.say("Rook3", "join")
    assert (await club.statuses())["Rooks"] == "left"
    assert "Rooks is back" in text(await club.say("Rook2", "join"))
    assert (await club.statuses())["Rooks"] == "active"


@pytest.mark.parametrize("how", ["leave", "privacy", "server", "drop"])
async def test_a_captain_who_goes_is_succeeded(club, how):
    await team_event(club, "swiss", "2-3", 2, members=3)
    if how == "leave":
        await club.say("Rook1", "leave")
    elif how == "privacy":
        await club.delete_data("Rook1")
        assert "Rook1" not in club.dump() and not club.posts("Rook1")
    elif how == "server":
        club.guild.remove_member(club.member("Rook1"))
        await club.wait(seconds=(FIRST - club.env.now()).total_seconds() - 1800)
    else:
        await club.staff("player drop", player="Rook1")
    assert club.pinged(club.posts("Rook2 is now the captain of Rooks")[0]) == {"Rook2", "Rook3"}
    assert (
        "Rename" in labels(await club.say("Rook2", "team")) and (await club.statuses())["Rooks"] == "active"
    )


async def test_the_name_of_a_team_that_everybody_left_is_free_again(club):
    await team_event(club, "swiss", 2, 1)
    await club.say("Rook1", "leave")
    assert "It is out without you" in text(await club.say("Rook2", "leave"))
    assert "You have founded Rooks" in text(await club.say("Ana", "join", team="Rooks"))
    assert await roster(club, "Rooks") == ["Ana"]


async def test_an_incomplete_team_is_warned_a_day_ahead_left_out_and_comes_in_when_complete(club):
    await team_event(club, "swiss", 2, 4, rounds=3)
    await club.say("Wolf2", "leave")
    assert club.pinged(club.posts("Wolfs needs 1 more member")[0]) == {"Wolf1"}
    await club.wait(seconds=(FIRST - club.env.now()).total_seconds() - 86_400)
    assert club.pinged(club.posts("still has too few members")[0]) == {"Wolf1"}
    assert "Incomplete: Wolfs. Start without them?" in text(await club.staff("round next"))
    await club.next_date()
    assert await club.seated() == {"Rooks", "Pawns", "Kings"}
    assert club.pinged(club.posts("Not drawn, for having too few members: Wolfs")[0]) == {"Wolf1"}
    await recruit(club, "Wolf", "Wolf3")
    await club.say("King2", "leave")
    await club.next_date()
    assert await club.seated() == {"Rooks", "Pawns", "Wolfs"}
    assert "Your team had too few members" in text(await club.say("King1", "why"))


async def test_a_locked_roster_is_changed_by_staff_alone_and_that_can_be_undone(club):
    await team_event(club, "swiss", "2-3", 2, {"lock_rosters": "yes"})
    await club.say("Rook1", "team", invite=club.member("Ana"))
    stale = await press(club, "Rook1", "Remove")
    await club.next_date()
    for reply in (
        await club.say("Bo", "join", team="Rooks"),
        await club.say("Rook1", "team", invite=club.member("Bo")),
        await club.choose("Rook1", stale, "Rook2"),
    ):
        assert "is locked" in text(reply)
    assert not club.posts("invites Ana")
    await club.staff("player add", member=club.member("Bo"), team="Rooks")
    await club.choose(
        club.organiser,
        await club.tap(club.organiser, await club.staff("team", team="Rooks"), "Remove"),
        "Rook1",
    )
    assert await roster(club, "Rooks") == ["Rook2", "Bo"]
    await club.staff_sure("undo")
    assert "1. Rook1 · 2200 · captain" in text(await club.staff("team", team="Rooks"))
    await club.staff_sure("undo")
    assert await roster(club, "Rooks") == ["Rook1", "Rook2"]


async def test_staff_forms_even_teams_after_a_preview_and_can_undo_that(club):
    await club.create("swiss", 0)
    for name, rating in zip("ABCDE", (2000, 1900, 1200, 1100, 1500), strict=True):
        await club.say(name, "join", rating=rating)
    await club.set(team_size=2)
    preview = await club.tap(club.organiser, await club.staff("event panel"), "Form teams")
    assert {line[-12:] for line in text(preview).splitlines() if line.startswith("Team")} == {
        "(1550): A, D",
        "(1550): B, C",
    }
    assert "Left over, as the last to sign up: E" in text(preview)
    await club.say("D", "leave")
    again = await club.tap(club.organiser, preview, "Form them")
    assert "This has changed" in text(again) and "Team 1" not in await club.statuses()
    assert "Staff formed 2 teams" in text(await club.tap(club.organiser, again, "Form them"))
    assert club.pinged(club.posts("Staff has put you in a team")[0]) == set("ABCE")
    assert "has teams, so it needs team_size" in text(
        await club.staff("event settings", setting="team_size", value="none")
    )
    await club.staff_sure("undo")
    assert set(await club.statuses()) == set("ABCDE") and "You have no team" in text(
        await club.say("A", "me")
    )


async def test_the_cap_and_the_check_in_count_teams(club):
    await team_event(club, "knockout", 2, 4, cap=3, check_in="event", first_date=None)
    assert "3 of 3 teams · 1 waiting" in text(club.posts("knockout")[0])
    await club.say("Rook2", "leave")
    await club.staff_sure("round next")
    (call,) = club.posts("Check in for round 1")
    assert club.pinged(call) == {"Pawn1", "Pawn2", "King1", "King2", "Wolf1", "Wolf2"}
    for name in ("Pawn2", "Wolf1"):
        assert "Your team is checked in" in text(await club.tap(name, call, "Check in"))
    await club.staff_sure("round next")
    assert await club.seated() == {"Pawns", "Wolfs"}


ROSTER = "Name,Team,Rating,Captain\nAna,Owls,1500,\nBo,owls,1700,yes\nCy,=Foxes,,\nDee,,1400,\n"


async def test_a_roster_with_a_team_column_goes_in_and_comes_out_the_same(club):
    await team_event(club, "swiss", "2-3")
    preview = await club.staff("event import", file=("teams.csv", ROSTER.encode()))
    assert "This adds 4 players" in text(preview) and "That makes 2 new teams" in text(preview)
    assert "Incomplete, and not drawn until that changes: =Foxes" in text(preview) and "Ignored" not in text(
        preview
    )
    await club.tap(club.organiser, preview, "Import")
    assert "2. Bo · 1700 · captain" in text(await club.staff("team", team="Owls"))
    saved = (await exported(club))["roster.csv"]
    assert [(row["name"], row["team"]) for row in rows_of(saved)] == [
        ("Ana", "Owls"),
        ("Bo", "Owls"),
        ("Cy", "'=Foxes"),
        ("Dee", ""),
    ]
    await club.staff_sure("event cancel")
    await team_event(club, "knockout", "2-3", name="Cup")
    await club.import_file("roster.csv", saved)
    assert (await exported(club))["roster.csv"] == saved
    await club.staff_sure("undo")
    assert not await club.statuses()


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        ("Name,Team\nA,Owls\nB,Owls\nC,Owls\n", "Owls would have 3 members, and a team has 2 at most"),
        ("Name,Team\nA,Owls\nA,Foxes\n", "is a duplicate"),
        ("Team,Rating\nOwls,1500\nFoxes,1400\n", "This lists teams, but not their members"),
        ("Name,Team\nOwls,Foxes\nB,Owls\n", "Owls is the name of a person and of a team"),
        ("Name,Team,Team name\nA,Owls,Foxes\n", "several columns could be the team"),
        (f"Name,Team\nA,{'x' * 33}\n", "is longer than 32 characters"),
    ],
)
async def test_a_roster_that_does_not_make_teams_is_refused_with_the_reason(club, data, reason):
    await team_event(club, "swiss", 2)
    assert reason in text(await club.staff("event import", file=("teams.csv", data.encode())))
    assert not await club.statuses()


async def test_invitations_and_captains_survive_export_and_import(club):
    await team_event(club, "swiss", "2-3", 2)
    await club.choose("Rook1", await press(club, "Rook1", "Hand over"), "Rook2")
    await club.say("Ana", "join", team="Rooks")
    await reimport(club)
    await club.tap("Rook2", await club.choose("Rook2", await club.say("Rook2", "team"), "Ana asks"), "Accept")
    assert await roster(club, "Rooks") == ["Rook1", "Rook2", "Ana"]


async def test_a_teams_name_stays_text(club):
    name = "**@everyone** <@1> [a](b) ⟦1⟧"
    await team_event(club, "swiss", 2, 1, {"threads": "yes"})
    await found(club, "Pawn", 2)
    await club.submit("Pawn1", await press(club, "Pawn1", "Rename"), name=name)
    await club.next_date()
    shown = [
        *club.posts("[a](b)"),
        *[await club.say("Rook1", each) for each in ("me", "pairings", "standings")],
    ]
    shown += [
        await press(club, "Rook1", "All teams"),
        await club.say("Pawn1", "team"),
        await club.staff("event log"),
    ]
    for each in shown:
        assert "[a](b) [1]" in text(each) and "@everyone" not in raw(each) and "<@1>" not in raw(each)


async def test_an_event_for_players_shows_nothing_of_teams(club):
    await club.create("swiss", 4)
    assert (
        "has no teams" in text(await club.say("Zed", "join", team="Rooks"))
        and "Zed" not in await club.statuses()
    )
    assert "has no teams" in text(await club.say("Ana", "team"))
    assert "boards needs team_size" in text(await club.staff("event settings", setting="boards", value="4"))
    preview = await club.staff("event import", file=("teams.csv", b"Name,Team\nCy,Owls\n"))
    assert "Ignored “Team”" in text(preview)
    await club.next_date()
    shown = [*club.posts(), *[await club.say("Ana", each) for each in ("me", "pairings", "standings")]]
    for each in (*shown, await club.staff("event panel")):
        assert "team" not in f"{text(each)} {labels(each)}".lower()
    files = await exported(club)
    assert (
        b'"version":2' in files["event.json"]
        and b"team" not in files["roster.csv"]
        and "line-ups.csv" not in files
    )
    assert "has begun" in text(await club.staff("event settings", setting="team_size", value="2"))


async def bring_in(club, rows):
    preview = await club.staff("event import", file=("a.csv", rows.encode()))
    return await club.tap(club.organiser, preview, "Import") if "Import" in labels(preview) else preview


async def test_a_roster_gives_teams_to_those_who_have_signed_up_but_moves_nobody(club):
    await team_event(club, "swiss", 2, 1)
    for name in ("Ana", "Bo"):
        await club.say(name, "join")
    assert "Nobody can be in two teams" in text(await bring_in(club, "Name,Team\nAna,Owls\nRook1,Owls\n"))
    reply = await bring_in(club, "Name,Team\nBo,Owls\nRook1,Rooks\nAna,Owls\nCy,N/A\nDi,-\n")
    assert "2 who had signed up have a team now. That makes 1 new team" in text(reply)
    assert await roster(club, "Owls") == ["Bo", "Ana"]
    assert club.pinged(club.posts("Staff has put you in a team")[-1]) == {"Ana", "Bo"}
    await club.staff_sure("undo")
    assert "Without a team: Ana and Bo" in text(await club.say("Ana", "team"))


async def test_the_first_with_an_account_acts_for_a_captain_without_one(club):
    await team_event(club, "swiss", "2-3")
    await bring_in(club, f"Name,Team,Discord ID\nAna,Owls,\nBo,Owls,<@{club.member('Bo').id}>\nCy,Foxes,\n")
    assert "Nobody in Foxes has an account" in text(await club.say("Eve", "join", team="Foxes"))
    await club.say("Eve", "join", team="Owls")
    assert "waiting for your answer in /team: Eve" in text(await club.say("Bo", "me"))
    assert club.pinged(request := club.posts("Eve asks")[-1]) == {"Bo"}
    assert "Eve has joined Owls" in text(await club.tap("Bo", request, "Accept"))


async def test_the_members_of_a_disqualified_team_cannot_come_back_as_another(club):
    await team_event(club, "swiss", 2, 3)
    await club.next_date()
    await club.staff("player disqualify", player="Pawns")
    for command, options in (("leave", {}), ("join", {"team": "Fresh"})):
        assert "Pawns was disqualified" in text(await club.say("Pawn1", command, **options))
    assert "Remove" not in labels(await club.say("Pawn1", "team"))
    await club.delete_data("Pawn1")
    assert "You were disqualified" in text(await club.say("Pawn1", "join", team="Fresh"))


async def test_at_the_start_what_can_no_longer_be_is_closed_and_leaving_a_locked_roster_is_asked(club):
    await team_event(club, "knockout", "2-3", 2, {"lock_rosters": "yes"})
    await club.say("Lynx1", "join", team="Lynxs")
    await club.say("Bo", "join", team="Rooks")
    await club.next_date()
    assert not club.posts("Bo asks") and not club.posts("has joined")
    assert club.pinged(club.posts("The rosters are locked, but staff")[-1]) == {"Bo"}
    assert "Play has begun without Lynxs" in text(await club.say("Bo", "join", team="Lynxs"))
    assert "Invite" not in text(await club.say("Lynx1", "team"))
    assert "only staff can put you back" in text(await club.say("Rook2", "leave"))
    assert "Rooks needs 1 more member" in text(await club.staff("player drop", player="Rook2"))
