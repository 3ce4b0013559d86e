"""What the standings count, and who may see them."""

import re

import pytest

from tests.support.club import text
from tests.support.playing import boards, evening, exported, ranking, rows_of, rule, table_result


async def test_a_score_from_the_second_seat_keeps_its_owner(club):
    await evening(club, "swiss", 2, score="Agendas")
    ((first, second),) = await boards(club)
    await club.submit(second, await club.say(second, "report"), **{second: 6, first: 0})
    await club.answer(first)
    assert f"{second} beat {first} 6–0" in text(club.posts("Round 1")[0])
    scores = {row["entrant"]: row["score"] for row in rows_of((await exported(club))["matches.csv"])}
    assert scores == {second: "6", first: "0"}


async def test_head_to_head_counts_both_legs(club):
    await evening(club, "round-robin", 2, {"legs": 2, "tiebreaks": "head to head, score made"}, score="Goals")
    for number, scores in enumerate(({"Alba": 1, "Brix": 0}, {"Alba": 0, "Brix": 4}), 1):
        await club.submit(club.organiser, await club.staff("result set", match=f"R{number}"), **scores)
        await club.next_date()
    assert await ranking(club) == ["Brix", "Alba"]
    assert "Goals made" in text(await club.say("Alba", "why"))


async def test_a_forfeit_win_counts_head_to_head(club):
    await evening(club, "round-robin", 4)
    results = {"AB": "Brix by forfeit", "AC": "Alba won", "AD": "Alba won", "BC": "Cleo won"}
    results |= {"BD": "Brix won", "CD": "Dov won"}
    for number in (1, 2, 3):
        for pair in await boards(club, round=number):
            await rule(club, f"R{number} {pair[0]}", results["".join(sorted(name[0] for name in pair))])
    assert await ranking(club) == ["Brix", "Alba", "Dov", "Cleo"]


@pytest.mark.parametrize("settings", [{}, {"system": "fide"}, {"sides": "none"}], ids=["us", "fide", "plain"])
async def test_a_no_show_ranks_below_who_played_and_lost(club, settings):
    await evening(club, "swiss", 4, settings, rounds=1)
    await club.beat("Alba")
    await rule(club, "R1 Dov", "Brix by forfeit")
    assert (await ranking(club))[2:] == ["Cleo", "Dov"], text(await club.staff("standings"))


async def test_hidden_standings_show_nowhere(club):
    await evening(club, "vtes", 10, {"hide_standings": "yes"})
    for table in await boards(club):
        await table_result(club, table, {table[0]: 5})
    await club.next_date()
    shown = [text(await club.say("Alba", command)) for command in ("standings", "me", "why", "event export")]
    assert not re.search(r"\bGW\b|\bTP\b|th of 10", "".join(shown + list(map(text, club.posts()))))
