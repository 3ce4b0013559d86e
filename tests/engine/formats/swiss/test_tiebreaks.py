from fractions import Fraction
from random import Random

import pytest
from gacrux.tiebreak import tiebreak

from engine.formats.swiss.format import Swiss
from engine.formats.swiss.settings import SwissSettings
from engine.model import Entrant, Group, Match, Result
from tests.engine.formats.duel_play import DRAW, WIN
from tests.engine.formats.swiss.simulation import field, finished
from tests.support.trf import read_by_gacrux

CODES = {"buchholz": "BH", "buchholz-cut1": "BH/C1", "sonneborn-berger": "SB", "wins": "WIN"}


def values(group, tiebreaks, **settings):
    table = Swiss(SwissSettings(tiebreaks=tiebreaks, **settings)).standings(group)
    return {row.entrant: row.values for row in table.rows}


def by_gacrux(rules, group, codes):
    """Its competitors by our ids, which the names in the file carry."""
    text = rules.trf(group, {e.id: str(e.id) for e in group.entrants}, "Test")
    ids = [int(line[14:47]) for line in text.splitlines() if line.startswith("001")]
    event, params = read_by_gacrux(text), {"tiebreak": ["PTS", *codes], "swiss": True, "check": False}
    result = tiebreak(event, group.round, params).compute_tiebreaks(event, params)
    return {ids[each["cid"] - 1]: each for each in result["competitors"]}


@pytest.mark.parametrize("scoring", [{}, {"win_points": 3, "draw_points": 1}])
def test_fide_tiebreaks_agree_with_gacrux(scoring):
    rules = Swiss(SwissSettings(**scoring))
    for seed in range(25):
        group = finished(rules, field(8 + seed, Random(seed)), 3 + seed % 5, seed, 0.08)
        theirs = by_gacrux(rules, group, CODES.values())
        expected = {player: tuple(map(Fraction, each["tiebreakScore"])) for player, each in theirs.items()}
        assert values(group, tuple(CODES), **scoring) == expected, seed


def test_direct_encounter_ranks_as_gacrux_does():
    rules, parted = Swiss(SwissSettings()), 0
    for seed in range(80):
        group = finished(rules, field(5 + seed % 8, Random(seed), "equal"), 4 + seed % 4, seed, 0.03)
        ours = values(group, "direct-encounter")
        ranks = {player: 1 + sum(other > mine for other in ours.values()) for player, mine in ours.items()}
        assert ranks == {player: each["rank"] for player, each in by_gacrux(rules, group, ["DE"]).items()}, (
            seed
        )
        parted += any(mine[1] for mine in ours.values())
    assert parted > 20


# 1 has 2½ (draw, win, forfeit win), 2 has 1½ (draw, bye, loss), 3 has 2 (win, loss, win),
# 4 has ½ (loss, draw, forfeit loss) and 5 has 1½ (bye, draw, absent).
FIVE = Group(
    "swiss",
    tuple(Entrant(n) for n in range(1, 6)),
    (
        *(Match(1, (1, 2), result=DRAW), Match(1, (3, 4), result=WIN), Match(1, (5,), "bye")),
        *(Match(2, (1, 3), result=WIN), Match(2, (4, 5), result=DRAW), Match(2, (2,), "bye")),
        *(Match(3, (1, 4), result=Result((1, 0))), Match(3, (3, 2), result=WIN), Match(3, (5,), "absent")),
    ),
    round=3,
)


def test_us_chess_tiebreaks_of_a_worked_example():
    # As opponents, with unplayed rounds as draws, they count 2, 1, 2, 1 and 1½.
    assert values(FIVE, "modified-median, solkoff, cumulative, opposition-cumulative") == {
        1: (2.5, 3, 3, 3.5, 6.5),
        2: (1.5, 2, 4, 2.5, 7.5),
        3: (2, 3, 4, 4, 7),
        4: (0.5, 1.5, 3.5, 1, 7),
        5: (1.5, 0, 1, 3, 1),
    }


def test_modified_median_drops_two_from_nine_rounds():
    group = finished(Swiss(SwissSettings()), field(24, Random(1)), 9, 1)
    table = values(group, "modified-median")
    for player, (points, median) in table.items():
        scores = sorted(table[sum(m.seats) - player][0] for m in group.matches if player in m.seats)
        assert median == sum(scores[2:] if points > 4.5 else scores[:7] if points < 4.5 else scores[2:7])


def test_match_win_percentage_has_a_floor_and_leaves_out_rounds_missed():
    # At 3 for a win and 1 for a draw they have 7, 4, 6 and 1 of 9, and player 5 has 4 of 6.
    share = {1: Fraction(700, 9), 2: Fraction(400, 9), 3: Fraction(200, 3), 4: 33, 5: Fraction(200, 3)}
    met = {1: [2, 3], 2: [1, 3], 3: [4, 1, 2], 4: [3, 5], 5: [4]}
    table = values(FIVE, "match-win", win_points=3, draw_points=1)
    assert {p: row[1] for p, row in table.items()} == {
        p: sum(map(share.get, met[p])) / len(met[p]) for p in met
    }
