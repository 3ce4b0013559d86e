"""Features that were built apart, used at once."""

from tests.support import ladder
from tests.support.club import text
from tests.support.playing import crowned, evening, open_matches, rule
from tests.support.teams import team_event


async def test_teams_are_promoted_and_relegated_in_a_conference(club):
    await team_event(club, "conference", 2, 7, league_size=3, seasons=2)
    await club.next_date()
    for _ in range(7):
        for game in await club.games():
            if not game.result:
                await rule(club, f"#{game.id}", f"{min(game.names)} won")
        await club.next_date()
    first, second = await club.tables(1), await club.tables(2)
    assert list(first["Division 1"]) == ["Kings", "Pawns", "Rooks"]
    assert set(second["Division 1"]) == {"Kings", "Pawns", next(iter(first["Feeder"]))}
    assert "Rooks" in second["Feeder"]


async def test_a_ladder_plays_best_of_three_and_rates_the_match_once(club):
    await ladder.open_ladder(club, ["Ann", "Bo"], best_of=3)
    await ladder.play(club, "Ann", "Bo", "I won 2–1")
    assert "1–0–0" in text(ladder.board(club)) and ladder.listed(ladder.board(club)) == ["Ann", "Bo"]
    await rule(club, f"#{(await club.every_match())[0].id}", "Bo won 2–0")
    assert ladder.listed(ladder.board(club)) == ["Bo", "Ann"]


async def playoffs(club):
    """Alba, Dov and Esme are in Group A, and Brix, Cleo and Finn in Group B. Returns the id of Dov against Esme."""
    await evening(club, "round-robin", 6, groups=2)
    for _ in range(3):
        for game in await club.games():
            await club.beat(min(game.names))
        await club.next_date()
    return next(f"#{m.id}" for m in await club.every_match(1) if set(m.names) == {"Dov", "Esme"})


async def test_a_correction_behind_a_semi_final_that_was_played_says_who_would_go_on_and_how(club):
    match = await playoffs(club)
    await club.beat("Brix")
    reply = text(await rule(club, match, "Esme won"))
    assert "That is Esme instead of Dov. They stay as they are" in reply and "/round void" in reply
    assert "That place would go on" in text(await club.say("Esme", "me"))
    assert "would go on" not in text(await club.say("Finn", "me"))
    await club.staff_sure("round void")
    await club.staff_sure("round next")
    assert await open_matches(club) == {"Alba Cleo", "Brix Esme"}


async def test_a_correction_in_a_group_after_the_end_says_so_and_leaves_the_winner(club):
    match = await playoffs(club)
    for name in ("Alba", "Brix", "Alba"):
        await club.beat(name)
    await club.next_date()
    assert (await club.event()).status == "finished" and not club.posts("the qualifiers would be")
    reply = text(await rule(club, match, "Esme won"))
    assert "That is Esme instead of Dov. They stay as they are, because the event is over." in reply
    assert len(club.posts("the qualifiers would be")) == 1 and "Alba wins" in crowned(club)[0]
    assert "qualifiers" not in text(await club.staff_sure("undo")) and not club.posts(
        "the qualifiers would be"
    )
