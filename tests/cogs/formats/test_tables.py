from collections import Counter

import pytest

from cli.demo.cast import names
from tests.support.club import labels, text


async def play_rounds(club, rounds):
    for _ in range(rounds):
        await club.cast.play()
        await club.next_date()


async def test_a_table_is_reported_in_one_form_and_impossible_points_are_refused(club):
    await club.start("vtes", 15, first_date=None)
    table = (await club.games())[0].names
    assert " → ".join(f"{n}. {name}" for n, name in enumerate(table, 1)) in text(
        club.posts("Round 1 of 3")[0]
    )
    assert f"Your predator is {table[4]}, and your prey {table[1]}" in text(await club.say(table[0], "me"))
    await club.submit(table[0], await club.say(table[0], "report"), **dict.fromkeys(table, 1))
    assert not (await club.games())[0].reports
    await club.submit(
        table[0],
        await club.say(table[0], "report"),
        **dict(zip(table, ["1½", 0, "1,5", 0, 0.5], strict=True)),
    )
    await club.answer(table[3])
    assert (await club.tables())[""][table[0]].values == (0, 1.5, 54)
    assert "Pairs that meet once: 54, twice: 18" in text(await club.staff("round report"))


async def test_staff_overrides_impossible_points_only_with_a_reason(club):
    await club.start("vtes", 15, first_date=None)
    table = (await club.games())[0].names
    lines = "\n".join(f"{name}: 1" for name in table)
    await club.submit(club.organiser, await club.staff("result set", match=table[0]), lines=lines)
    assert (await club.games())[0].result is None
    await club.submit(
        club.organiser, await club.staff("result set", match=table[0]), lines=lines, reason="Life Boon"
    )
    assert (await club.games())[0].result.scores == (1, 1, 1, 1, 1)
    assert "Reason: Life Boon" in text(await club.staff("event log"))


@pytest.mark.more
async def test_a_tournament_with_hidden_standings_reaches_its_final_with_a_replacement(club):
    await club.start("vtes", 22, {"hide_standings": "yes"}, first_date=None)
    await club.cast.play()
    await club.staff("player drop", player="Ana")
    await club.next_date()
    assert await club.seated() == set(names(22)) - {"Ana"}
    assert "hidden until the final" in text(await club.say("Bo", "standings"))
    assert "of 22 players" not in text(await club.say("Bo", "why"))
    assert not club.posts("Standings after")
    assert "Only staff can see" in text(await club.staff("standings"))
    await play_rounds(club, 2)

    qualifiers = [name for name in next(iter((await club.tables(stage=1)).values())) if name != "Ana"]
    assert set((await club.games())[0].names) == set(qualifiers[:5])
    await club.staff("player drop", player=qualifiers[1])
    finalists = [qualifiers[0], *qualifiers[2:6]]
    assert set((await club.games())[0].names) == set(finalists)
    for name in reversed(finalists[:4]):
        (post,) = club.posts(", choose your seat")
        assert club.pinged(post) == (set(finalists) if "has changed" in text(post) else {name})
        assert "turn to choose" in text(await club.tap(finalists[4], post, labels(post)[0]))
        await club.tap(name, post, labels(post)[-1])
    assert club.pinged(club.posts("The final is seated")[0]) == set(finalists)
    await club.submit(finalists[0], await club.say(finalists[0], "report"), **dict.fromkeys(finalists, 0.5))
    await club.answer(finalists[1])
    await club.next_date()
    assert f"{finalists[0]} wins League!" in text(club.posts()[-1])
    assert club.posts(f"{finalists[0]} ½") and not club.posts("The final is seated")
    other = qualifiers[6]
    assert "You missed the cut, in" in text(await club.say(other, "me"))
    final = await club.say(other, "standings")
    assert f"{other} (you)" in text(final)
    assert "(you)" not in text(await club.tap(other, final, "Final"))


@pytest.mark.more
async def test_eleven_players_are_staggered_to_equal_games(club):
    await club.start("vtes", 11, {"final": "no"}, first_date=None)
    await play_rounds(club, 4)
    assert (await club.event()).status == "finished"
    seats = [name for number in range(1, 5) for match in await club.games(number) for name in match.names]
    assert Counter(seats) == dict.fromkeys(names(11), 3)


async def test_a_weekly_pod_league_follows_its_attendance(club):
    await club.start("pods", 12, table_size=6, rounds=3)
    table = (await club.games())[0].names
    lines = "\n".join(f"{name}: {place}" for name, place in zip(table, (1, 2, 2, 4, 5, 6), strict=True))
    assert "no number for" in text(
        await club.submit(table[0], await club.say(table[0], "report"), lines=lines[:-1])
    )
    await club.submit(table[0], await club.say(table[0], "report"), lines=lines)
    await club.answer(table[1])
    assert [(await club.points())[name] for name in table] == [5, 3.5, 3.5, 2, 1, 0]
    await club.member("Ana").select((await club.say("Ana", "away")).response, ["2"])
    await club.say("Zed", "join")
    await club.next_date()
    assert await club.seated() == {*names(12), "Zed"} - {"Ana"}
    assert "away" in text(await club.say("Ana", "why"))


async def test_an_empty_box_is_no_victory_point(club):
    await club.start("vtes", 4, first_date=None)
    table = (await club.games())[0].names
    await club.submit(table[0], await club.say(table[0], "report"), **dict.fromkeys(table, ""))
    assert not (await club.games())[0].reports
    await club.submit(
        table[0], await club.say(table[0], "report"), **dict.fromkeys(table, "") | {table[1]: 4}
    )
    assert (await club.games())[0].reports[0].result.scores == (0, 4, 0, 0)
