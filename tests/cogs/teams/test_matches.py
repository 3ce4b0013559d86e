"""A match between teams that is reported as a whole."""

import pytest

from bot.permissions import FOR_THREADS, INVITED
from tests.support.club import SIMCORD_WANTS, WITH_ROUNDS, labels, text
from tests.support.playing import be_away, exported, reimport, rows_of
from tests.support.teams import TEAMS, press, result_of, stand_in, team_event


async def test_every_member_is_notified_sees_the_match_and_is_in_its_thread(club):
    await club.simulation.allow(INVITED | FOR_THREADS | SIMCORD_WANTS)
    await team_event(club, "round-robin", "2-3", 2, {"threads": "yes"}, members=3)
    await club.next_date()
    everybody = {f"{stem}{n}" for stem in TEAMS[:2] for n in (1, 2, 3)}
    assert club.pinged(club.posts("Round 1")[0]) == everybody
    assert "Your line-up: Rook1 and Rook2" in text(await club.say("Rook3", "me"))
    (thread,) = (each for each in club.env.backend.channels.values() if each.thread_metadata)

    def inside():
        return {club.env.backend.get_user(each).name for each in thread.thread_members}

    assert everybody <= inside() and "Ana" not in inside()
    await stand_in(club, "Rook", "Ana", "Rook2")
    assert "Ana" in inside() and "Your line-up: Rook1 and Ana" in text(await club.say("Ana", "me"))


async def test_any_member_reports_and_only_the_other_team_confirms(club):
    await team_event(club, "swiss", 2, 2)
    await club.next_date()
    await club.report("Rook2", "We won")
    (post,) = club.posts("Rooks reports")
    assert club.pinged(post) == {"Pawn1", "Pawn2"}
    assert "your own team's report" in text(await club.tap("Rook1", post, "Confirm"))
    assert "not your match" in text(await club.tap("Stranger", post, "Confirm"))
    await club.say("Rook2", "leave")
    await club.staff("event settings", setting="team_size", value="2-3")
    await club.staff("player add", member=club.member("Rook2"), team="Pawns")
    assert "You have played for Rooks in this round" in text(await club.tap("Rook2", post, "Confirm"))
    assert "Confirmed: Rooks beat Pawns" in text(await club.tap("Pawn2", post, "Confirm"))
    assert "Rooks beat Pawns\nRook1, Rook2" in text(await club.say("Rook1", "team"))
    played = [(row["team"], row["player"]) for row in rows_of((await exported(club))["line-ups.csv"])]
    assert sorted(played) == [("Pawns", "Pawn1"), ("Pawns", "Pawn2"), ("Rooks", "Rook1"), ("Rooks", "Rook2")]
    await reimport(club)
    assert "Rooks beat Pawns\nRook1, Rook2" in text(await club.say("Rook1", "team"))


async def test_where_only_the_captain_reports_the_others_are_told_so(club):
    await team_event(club, "swiss", 2, 2, {"captain_reports": "yes"})
    await club.next_date()
    assert "Your captain, Rook1, reports" in text(await club.say("Rook2", "report"))
    assert "Report" not in labels(await club.say("Rook2", "me"))
    await club.report("Rook1", "We won")
    assert "Your captain, Pawn1" in text(await club.tap("Pawn2", club.posts("Rooks reports")[0], "Confirm"))
    await club.say("Pawn1", "leave")
    await club.answer("Pawn2")
    assert await result_of(club, "Rooks") == ((1, 2), ())


async def test_a_stand_in_speaks_for_the_team_in_that_round_alone(club):
    await team_event(club, "round-robin", 2, 4)
    await club.next_date()
    await stand_in(club, "Rook", "Ana", "Rook2")
    assert "in another round only" in text(await club.say("Ana", "report", round=2))
    other = (await club.opponent("Rooks"))[:-1]
    await club.report("Ana", "We won")
    await club.answer(f"{other}2")
    await club.next_date()
    assert "You have no team" in text(await club.say("Ana", "me"))
    assert "Your line-up: Rook1 and Rook2" in text(await club.say("Rook1", "me"))


async def test_a_whole_team_is_away_by_its_captains_word_and_a_member_only_by_their_own(club):
    await team_event(club, "swiss", 2, 4, rounds=2)
    await club.choose("Rook2", await club.say("Rook2", "away"), "Round 1")
    assert club.pinged(club.posts("Rook2 will be away for round 1")[0]) == {"Rook1"}
    await club.choose("Pawn1", await press(club, "Pawn1", "Team away"), "Round 1")
    await club.next_date()
    kinds = {match.names[0]: match.kind for match in await club.matches()}
    assert kinds["Pawns"] == "half-bye" and "Rooks" in await club.seated()


async def test_staff_commands_tell_a_team_from_a_person(club):
    await team_event(club, "knockout", 2, 4)
    await club.next_date()
    assert "Theirs is Rooks" in text(
        await club.staff("player adjust", player="Rook2", points="1", reason="x")
    )
    assert "follows from those of its members" in text(
        await club.staff("player edit", player="Rooks", rating=1)
    )
    assert "Only a team can replace" in text(await club.staff("player replace", player="Rooks", name="Ana"))
    assert "with Ana in Rooks" in text(
        await club.staff("player replace", player="Rook1", member=club.member("Ana"))
    )
    assert "1. Ana · captain" in text(await club.say("Ana", "team"))
    for name in ("Bo", "Cy"):
        await club.staff("player add", member=club.member(name), team="Reserves")
    await club.staff("player replace", player="Pawns", name="Reserves")
    assert "Reserves" in await club.seated() and "Your team was replaced" in text(
        await club.say("Pawn1", "me")
    )


@pytest.mark.parametrize("format", WITH_ROUNDS)
async def test_any_format_is_played_by_teams_to_a_winner(club, format):
    options = {"league_size": 3} if format == "conference" else {}
    await team_event(club, format, 2, 5, {"seasons": 1} if options else {}, first_date=None, **options)
    await club.staff("round next")
    for _ in range(20):
        if (await club.event()).status == "live":
            await club.cast.play()
            await club.next_date()
    winners = club.pinged(club.posts("🏆")[-1])
    assert winners and all(f"{name[:-1]}{n}" in winners for name in winners for n in (1, 2))
    assert not [text(post) for post in club.posts() if "player" in text(post).replace("first player", "")]


async def test_a_captain_who_has_left_the_server_or_is_away_holds_nobody_up(club):
    await team_event(club, "round-robin", "2-3", 2, {"captain_reports": "yes"}, members=3)
    await be_away(club, "Rook1", 1)
    await club.next_date()
    assert "Reported" in text(await club.report("Rook2", "We won"))
    report = club.posts("Rooks reports")[-1]
    assert "Your captain, Pawn1" in text(await club.tap("Pawn2", report, "Dispute"))
    club.guild.remove_member(club.member("Pawn1"))
    assert "Disputed" in text(await club.tap("Pawn2", report, "Dispute"))


async def test_a_team_is_away_with_its_last_member_and_back_with_the_first(club):
    await team_event(club, "feeder", 2, 3)
    assert "Kings is short for round 1, and still plays" in text(await be_away(club, "King2", 1))
    assert club.pinged(club.posts("King2 will be away")[-1]) == {"King1"}
    assert "so Kings is marked as away" in text(await be_away(club, "King1", 1, 2))
    await club.next_date()
    assert "Kings" not in await club.seated()
    await be_away(club, "King2", 2)
    await be_away(club, "King1")
    await club.next_date()
    assert "Kings" in await club.seated()


async def test_staff_can_see_which_member_said_what_and_a_team_mate_what_they_replace(club):
    await team_event(club, "round-robin", 2, 2)
    await club.next_date()
    assert "For Pawns: Pawn1 and Pawn2" in text(await club.say("Rook2", "me"))
    await club.report("Rook1", "We won")
    assert "replaces your team's report: Rooks beat Pawns" in text(await club.report("Rook2", "We lost"))
    assert f"<@{club.member('Rook2').id}>\nRooks reported" in text(await club.staff("event log"))


async def test_a_team_that_forfeits_has_nobody_who_played(club):
    await team_event(club, "round-robin", 2, 2)
    await club.next_date()
    await club.tap(club.organiser, await club.staff("result set", match="Rooks"), "Rooks by forfeit")
    assert "Pawn1" not in text(await club.say("Pawn1", "team")).partition("Who played")[2]
    assert {row["player"] for row in rows_of((await exported(club))["line-ups.csv"])} == {"Rook1", "Rook2"}


@pytest.mark.parametrize(
    ("guest", "regular", "reason"),
    [
        ("Pawn3", "Rook1", "Pawn3 is in Pawns, so cannot"),
        ("Kim", "Rook3", "Rook3 is a substitute in round 1"),
    ],
)
async def test_a_stand_in_has_no_other_team_and_takes_a_place_that_plays(club, guest, regular, reason):
    await team_event(club, "swiss", "2-3", 2, members=3)
    assert reason in text(await stand_in(club, "Rook", guest, regular))
