"""A ladder of 200 plays a month through the cogs."""

import sqlite3
from collections import Counter
from contextlib import closing
from random import Random

import pytest

from tests.support import plain_ratings
from tests.support.club import text
from tests.support.ladder import board, challenge, find, listed, open_ladder
from tests.support.playing import rule


@pytest.mark.more
async def test_a_ladder_of_200_plays_a_month(club, request):
    """With --slow it plays so much that it becomes a large event."""
    dice, names = Random(1), [f"P{n:03}" for n in range(200)]
    strength, counts = {name: dice.gauss(0, 1.5) for name in names}, Counter()
    await open_ladder(club, names, {"season_days": 30, "inactive_days": 7})
    for day in range(30):
        here = dice.sample(names, 120 if request.config.getoption("--slow") else 14)
        for name, other in zip(here[:2], here[2:4], strict=True):
            if "You have challenged" in await challenge(club, name, other):
                await club.answer(other, "Accept" if dice.random() < 0.8 else "Decline")
        for name in here[4:]:
            await find(club, name)
        await club.wait(minutes=15)
        for match in (each for each in await club.every_match(0) if each.state == "open"):
            winner, loser = sorted(match.names, key=lambda name: -strength[name] - dice.gauss(0, 1))
            counts[
                how := dice.choices(["confirmed", "silence", "disputed", "unplayed"], [85, 7, 4, 4])[0]
            ] += 1
            if how != "unplayed":
                await club.report(winner)
            if how in ("confirmed", "disputed"):
                await club.answer(loser, "Confirm" if how == "confirmed" else "Dispute")
            if how == "disputed":
                await rule(club, f"#{match.id}", f"{winner} won")
        await club.wait(hours=3)
        if day == 20:
            first = (await club.every_match(0))[0]
            await rule(club, "Match 1", f"{first.names[first.result.places[0] == 1]} won")
        top = listed(board(club))
        await club.wait(hours=20, minutes=45)
    await club.wait(days=3)
    await club.wait(hours=1)
    with closing(sqlite3.connect(club.simulation.service.database.path)) as connection:
        assert not plain_ratings.breaches(connection)
    assert sum(strength[name] for name in top) / len(top) > 1
    assert [text(each).count("🏆") for each in club.posts()] == [0, 1]
    print(counts)
