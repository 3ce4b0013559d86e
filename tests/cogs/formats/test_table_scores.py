from fractions import Fraction

from tests.support.club import text
from tests.support.playing import boards, crowned, evening, exported, reimport, rows_of, table_result

RIICHI = {
    "start_score": "25,000",
    "target_score": "30000",
    "uma": "30, 10, -10, -30",
    "seat_names": "East, South, West, North",
    "exact_tables": "yes",
}


async def report(club, table, *scores):
    form = await club.say(table[0], "report")
    return text(await club.submit(table[0], form, **dict(zip(table, scores, strict=True))))


async def earned(club, table):
    points = await club.points()
    return [points[name] for name in table]


async def test_scores_are_checked_and_become_points_with_uma_and_oka(club):
    await evening(club, "pods", 5, RIICHI)
    (table,) = await boards(club)
    (resting,) = set(await club.points()) - set(table)
    assert club.posts(f"{table[0]} (East), {table[1]} (South)")
    assert "Your seat is West." in text(await club.say(table[2], "me"))
    assert "You have seat West at a table of 4." in text(await club.say(table[2], "why"))
    assert "your turn to sit out" in text(await club.say(resting, "why"))

    assert "add up to 101,000" in await report(club, table, 45000, 28000, 18000, 10000)
    assert "Write 45000 or 45" in await report(club, table, "45.000", 28000, 17000, 10000)
    assert "Reported" in await report(club, table, "45,000", "28 000", 17000, 10000)
    await club.simulation.restart()
    await club.answer(table[1])
    assert await earned(club, [*table, resting]) == [65, 8, -23, -50, 0]
    await club.next_date()
    assert resting in await club.seated()
    assert f"{table[3]} 10000 · your points: -23" in text(await club.say(table[2], "me"))
    counted = await club.tap(table[0], await club.say(table[0], "standings"), "How it is counted")
    assert "65 (1st in round 1, with 45,000) = 65" in text(counted)


async def test_staff_accepts_leftover_sticks_with_a_reason_and_can_undo_it(club):
    await evening(club, "pods", 4, RIICHI)
    (table,) = await boards(club)
    scores = dict(zip(table, (45000, 28000, 17000, 9000), strict=True))
    refusal = await club.submit(club.organiser, await club.staff("result set", match=table[0]), **scores)
    assert "1,000 short. If it was left on the table" in text(refusal)
    await club.submit(
        club.organiser, await club.staff("result set", match=table[0]), **scores, reason="A stick"
    )
    assert await earned(club, table) == [65, 8, -23, -51]
    await club.staff_sure("undo")
    assert await earned(club, table) == [0, 0, 0, 0]


async def test_large_and_negative_scores_survive_export_and_import(club):
    await evening(club, "pods", 4, RIICHI)
    (table,) = await boards(club)
    await table_result(club, table, dict(zip(table, (112300, -12300, 0, 0), strict=True)))
    rows = rows_of((await exported(club))["matches.csv"])
    assert [(row["score"], row["points"]) for row in rows[:2]] == [("112300", "132.3"), ("-12300", "-72.3")]
    await reimport(club)
    assert await earned(club, table) == [Fraction("132.3"), Fraction("-72.3"), -30, -30]
    await club.set(uma="15, 5, -5, -15")
    assert await earned(club, table) == [Fraction("117.3"), Fraction("-57.3"), -30, -30]


async def test_after_a_drop_the_table_reports_as_three_and_the_rest_take_turns(club):
    await evening(club, "pods", 8, RIICHI)
    table, other = await boards(club)
    await club.staff_sure("player drop", player=table[3])
    assert club.posts("7 players do not fit tables of 4. They take turns: 3 sit out each round")
    await report(club, table, 40000, 25000, 10000, "-")
    await club.answer(table[1])
    assert await earned(club, table) == [55, -5, -50, -60]
    await table_result(club, other, dict.fromkeys(other, 25000))
    await club.next_date()
    assert [len(match.seats) for match in await club.matches()] == [4, 1, 1, 1]


async def test_the_starting_score_is_fixed_in_play_and_the_highest_score_wins_a_final(club):
    await evening(club, "pods", 4, RIICHI | {"cut": 4}, rounds=1)
    (table,) = await boards(club)
    await club.staff("event settings", setting="start_score", value="0")
    assert (await club.event()).settings["start_score"] == 25000
    await table_result(club, table, dict(zip(table, (10000, 20000, 30000, 40000), strict=True)))
    await club.next_date()
    assert await boards(club) == [table[::-1]]
    await report(club, table, 40000, 30000, 20000, 10000)
    await club.answer(table[1])
    await club.next_date()
    assert f"{table[0]} wins" in crowned(club)[-1]


async def test_a_draft_says_if_somebody_sits_out_of_turn(club):
    await evening(club, "pods", 5, RIICHI)
    (table,) = await boards(club)
    (rested,) = set(await club.points()) - set(table)
    await report(club, table, 45000, 28000, 17000, 10000)
    await club.answer(table[1])
    draft = text(await club.staff("round draft"))
    resting = next(name for name in table if f"Not playing: {name}" in draft)
    assert "sits out, though" not in draft
    assert "use /round swap" in text(await club.staff("round bye", player=rested))
    assert f"{rested} sits out, though" in text(await club.staff("round swap", player=rested, other=resting))
