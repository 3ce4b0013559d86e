"""A season like that of Lichess4545, in which staff does nothing but settle disputes."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import cycle
from random import Random

import pytest

from tests.support.club import text
from tests.support.playing import exported, reimport, rows_of
from tests.support.teams import boards_of, found, set_board, stand_in

_WAYS = {"agreed": 31, "silent": 4, "mistyped": 2, "disputed": 1, "no-show": 2, "unplayed": 1}
_SHARES = {"I won": (1, 0), "We drew": (Fraction(1, 2),) * 2, "I lost": (0, 1)}
_OTHER_WAY = {"I won": "I lost", "We drew": "I won", "I lost": "We drew"}


async def play(club, board, how, label):
    """Returns the game points of `own` and of `other`."""
    if how == "unplayed":
        return 0, 0
    if how == "no-show":
        await club.tap(
            board.own, await club.report(board.own, f"{board.other} did not show"), "Yes, report it"
        )
        return 1, 0
    if how == "mistyped":
        await club.report(board.own, _OTHER_WAY[label])
    await club.report(board.own, label)
    if how == "disputed":
        await club.answer(board.other, "Dispute")
        await set_board(club, board, "Draw")
        await set_board(club, board, f"{board.other} won")
        return 0, 1
    if how != "silent":
        assert "Confirmed" in text(await club.answer(board.other))
    return _SHARES[label]


@pytest.mark.parametrize(("teams", "size", "rounds"), [(8, 4, 3), (32, 8, 8)], ids=["short", "whole"])
async def test_a_weekly_swiss_on_boards_runs_by_itself(club, request, teams, size, rounds):
    if teams > 8 and not request.config.getoption("--slow"):
        pytest.skip("It is slow: add --slow")
    options = {"team_size": str(size), "boards": size, "rounds": rounds}
    await club.staff(
        "event create", name="League", like="team-chess", first_date="2026-01-02 19:00", **options
    )
    dice, seen, stems = Random(4), Counter(), [f"T{n}x" for n in range(teams)]
    ways = cycle(dice.sample(list(_WAYS), sum(_WAYS.values()), counts=_WAYS.values()))
    for place, stem in enumerate(stems):
        await found(club, stem, size, 2200 - 10 * place)
    games, points, met, played = Counter(), Counter(), defaultdict(set), Counter()
    for number in range(1, rounds + 1):
        for stem in dice.sample(stems, teams // 4):
            regular, guest = f"{stem}{dice.randint(2, size)}", f"Guest{number}{stem}"
            assert "stands in" in text(await stand_in(club, stem, guest, regular, round=number))
            seen["stand-in"] += 1
        await club.next_date()
        for match in await club.games(number):
            a, b = match.names
            assert b not in met[a]
            met[a].add(b)
            met[b].add(a)
            made = [0, 0]
            for board in await boards_of(club, a, number):
                shares = await play(club, board, how := next(ways), dice.choice(list(_SHARES)))
                made = [sum(each) for each in zip(made, shares, strict=True)]
                played.update([board.own, board.other])
                seen[how] += 1
            games.update(dict(zip(match.names, made, strict=True)))
            points.update({a: 1 + (made[0] > made[1]) - (made[0] < made[1])})
            points.update({b: 1 + (made[1] > made[0]) - (made[1] < made[0])})
    await club.next_date()
    table = (await club.tables())[""]
    assert (await club.event()).status == "finished" and len(seen) == 7
    assert {team: row.values[:2] for team, row in table.items()} == {t: (points[t], games[t]) for t in points}
    assert sum(name.startswith("Guest") for name in played) == seen["stand-in"]
    assert club.posts(f"{next(iter(table))} wins League") and not club.posts("cannot close yet")
    assert len(rows_of((await exported(club))["line-ups.csv"])) == teams * size * rounds
    await reimport(club)
    print(dict(seen))
