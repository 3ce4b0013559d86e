"""/player adjust with a column."""

import json

import pytest

from tests.support.club import text
from tests.support.playing import (
    boards,
    evening,
    explanation,
    exported,
    play,
    ranking,
    reimport,
    rows_of,
    table_result,
    vtes_to_the_toss,
)
from tests.support.teams import team_event


async def dock(club, player, column, points="-1"):
    return text(
        await club.staff("player adjust", player=player, points=points, reason="Slow play", column=column)
    )


async def figures(club, name):
    return next(table[name].values for table in (await club.tables()).values() if name in table)


async def two_sweeps(club, **settings):
    """Returns the two winners, the higher ranked first. Another round is to come."""
    await evening(club, "vtes", 10, {"pace": "staff"} | settings)
    for table in await boards(club):
        await table_result(club, table, {table[0]: 5})
    return (await ranking(club))[:2]


async def test_vps_come_off_the_total_and_change_the_ranking_until_undone(club):
    first, second = await two_sweeps(club)
    assert (
        await dock(club, first, "vps", "-3.5")
        == f"Staff took 3½ from {first}'s victory points. Reason: Slow play"
    )
    assert club.pinged(club.posts(f"from {first}'s victory points")[0]) == {first}
    assert await figures(club, first) == (1, 1.5, 60)
    assert (await ranking(club))[:2] == [second, first]
    assert "5 (round 1) − 3½ (from staff) = 1½" in await explanation(club, first)
    row = next(row for row in rows_of((await exported(club))["standings.csv"]) if row["entrant"] == first)
    assert (row["rank"], row["victory points"]) == ("2", "1.5")
    await club.undo()
    assert (await ranking(club))[:2] == [first, second] and not club.posts("Slow play")


async def test_a_penalty_stays_on_its_column_and_a_plain_adjustment_on_the_first(club):
    first, _ = await two_sweeps(club)
    await dock(club, first, "GW")
    plain = text(await club.staff("player adjust", player=first, points="-2", reason="Late"))
    assert "the first column, which is game wins" in plain
    assert await figures(club, first) == (-2, 5, 60)
    await club.set(tiebreaks="vp, gw")
    assert await figures(club, first) == (3, 0)
    await club.set(tiebreaks="vp, tp")
    assert await figures(club, first) == (3, 60)
    assert "a column that these standings no longer have" in await explanation(club, first)
    await club.set(tiebreaks="tp, gw")
    assert await figures(club, first) == (58, 0)


async def test_it_decides_who_plays_the_vtes_final_and_there_only_the_finals_vps_count(club):
    await vtes_to_the_toss(club)
    fifth, sixth = (await ranking(club))[4:6]
    await dock(club, fifth, "tournament points")
    await club.staff("round next")
    assert sixth in await club.seated() and fifth not in await club.seated()
    assert "in the standings before the cut" in await dock(club, fifth, "vp")
    assert "Choose victory points in the final" in await dock(club, sixth, "tp")
    assert "victory points in the final" in await dock(club, sixth, "vp")
    assert await figures(club, sixth) == (-1,)


async def test_buchholz_decides_a_cut_and_is_noted_in_the_trf(club):
    await evening(club, "swiss", 8, {"tiebreaks": "buchholz", "pace": "staff", "cut": 2}, rounds=1)
    await play(club)
    first, second, third, _ = (await ranking(club))[:4]
    await dock(club, first, "Buchholz", "-0.5")
    assert await figures(club, first) == (1, -0.5) and await figures(club, second) == (1, 0)
    assert "includes an adjustment of -½ to Buchholz." in (await exported(club))["event.trf"].decode()
    await club.staff("round next")
    assert await club.seated() == {second, third}


async def test_a_percentage_loses_percentage_points_after_the_average(club):
    await evening(club, "swiss", 4, {"tiebreaks": "match-win", "pace": "staff"}, rounds=2)
    await play(club)
    await club.staff("round next")
    await play(club)
    await dock(club, "Alba", "OMW%", "-5")
    assert await figures(club, "Alba") == (2, 45)
    assert "divided by 2, − 5 (from staff) = 45" in await explanation(club, "Alba")


@pytest.mark.parametrize(
    ("format", "settings", "column", "words"),
    [
        ("round-robin", {}, "h2h", "It only compares those who are level"),
        ("swiss", {"tiebreaks": "direct-encounter"}, "direct encounter", "Choose points."),
        ("knockout", {}, "rounds survived", "It follows from the results alone. Choose points from staff."),
        ("double-elimination", {}, "lives", "It follows from the results alone."),
        ("feeder", {}, "goals", "These standings have no column called “goals”. Choose points."),
        ("vtes", {}, "points", "That could be victory points or tournament points."),
    ],
)
async def test_a_column_that_takes_none_is_refused_with_the_reason(club, format, settings, column, words):
    await evening(club, format, 4, settings)
    before = await club.snapshot()
    assert words in await dock(club, "Alba", column)
    assert await club.snapshot() == before and not club.posts("Slow play")


@pytest.mark.parametrize("format", ["swiss", "knockout", "pods"])
async def test_naming_the_points_is_the_plain_adjustment(club, format):
    await evening(club, format, 4)
    before = await club.snapshot()
    await dock(club, "Alba", "points")
    assert await club.snapshot() != before
    await club.staff("player adjust", player="Alba", points="1", reason="Appeal")
    assert await club.snapshot() == before


async def test_the_suggestions_are_the_events_columns_and_their_labels_are_read_too(club):
    await evening(
        club, "round-robin", 4, {"score": "Goals", "tiebreaks": "score difference, head to head, score made"}
    )
    offered = await club.organiser.autocomplete(club.channel, "player adjust", "column", "")
    assert [each["name"] for each in offered] == ["Points (Pts)", "Difference", "Goals"]
    for each in offered[1:]:
        await dock(club, "Alba", each["name"])
        await dock(club, "Alba", each["value"], "-2")
    assert await figures(club, "Alba") == (0, -3, 0, -3)
    narrowed = await club.organiser.autocomplete(club.channel, "player adjust", "column", "diff")
    assert [each["value"] for each in narrowed] == ["score-difference"]


async def test_a_team_loses_game_points(club):
    await team_event(club, "swiss", 2, 4, {"boards": 2})
    await club.next_date()
    assert "Rooks's game points" in await dock(club, "Rooks", "GP", "-0.5")
    assert (await figures(club, "Rooks"))[:2] == (0, -0.5)


async def test_a_draft_that_it_has_overtaken_says_so(club):
    await evening(club, "feeder", 4, {"score": "Goals", "pace": "staff"})
    for pair in await boards(club):
        await club.submit(
            club.organiser, await club.staff("result set", match=pair[0]), **dict.fromkeys(pair, 1)
        )
    draft = await club.staff("round draft")
    await dock(club, "Alba", "goals")
    assert "A result or a score has changed" in text(await club.tap(club.organiser, draft, "Publish"))


async def test_a_merge_adds_them_up_and_a_substitute_inherits_none(club):
    await evening(club, "swiss", 4, {"tiebreaks": "wins, solkoff"})
    await club.staff("player add", name="Twin")
    await dock(club, "Alba", "wins")
    await dock(club, "Twin", "wins", "-2")
    await dock(club, "Twin", "solkoff")
    await club.staff("player merge", player="Alba", other="Twin")
    assert await figures(club, "Alba") == (0, -3, -1)
    await club.staff_sure("player replace", player="Alba", name="Sub")
    assert await figures(club, "Sub") == (0, 0, 0) and await figures(club, "Alba") == (0, -3, -1)


async def test_an_import_keeps_them_and_passes_over_a_key_that_it_does_not_know(club):
    first, _ = await two_sweeps(club)
    await dock(club, first, "vp", "-0.1")
    before = await club.tables()

    def edit(data):
        saved = json.loads(data)
        for member in saved["stages"][0]["groups"][0]["members"]:
            member["penalties"] = [*member.get("penalties", []), ["blood", -3], ["points", -3]]
        return json.dumps(saved).encode()

    await reimport(club, edit)
    assert await club.tables() == before
    await dock(club, first, "vp", "0.1")
    assert await figures(club, first) == (1, 5, 60)


async def test_remembered_standings_follow(club, monkeypatch):
    await evening(club, "swiss", 4, {"tiebreaks": "wins", "pace": "staff"})
    monkeypatch.setattr("league.ranking._LARGE", range(1000))
    await play(club)
    assert await figures(club, "Alba") == (1, 1)
    await dock(club, "Alba", "wins")
    assert await figures(club, "Alba") == (1, 0)
