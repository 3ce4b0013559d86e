"""Whatever in a TRF changes its meaning is honoured, or named."""

from fractions import Fraction
from itertools import permutations
from random import Random

import pytest
from gacrux.tiebreak import tiebreak

from engine.formats.round_robin.fixtures import schedule
from tests.support.trf import read_by_gacrux, trf

EIGHT = [(0,)] * 8
WITH_A_BYE = [(1, "2 w 1"), (0, "1 b 0")]


@pytest.fixture
def run_on(tmp_path, run):
    def run_on(command, text):
        (file := tmp_path / "event.trf").write_text(text)
        status, out, err = run(*command.split(), file, "--json")
        return err if status == 2 else out

    return run_on


def column(table, key):
    return {row["player"]: row[key] for row in table["rows"]}


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        ("192 FIDE_DUTCH_2026_BAKU", "accelerated"),
        ("092 Individual: Swiss-System (Accelerated)", "accelerated"),
        ("192 FIDE_DUBOV", "FIDE_DUBOV"),
        ("192 FIDE_DOUBLESWISS", "double Swiss"),
        ("192 FIDE_TEAM_MP_GP", "teams"),
        ("192 BERGER_ROUNDROBIN", "round robin"),
        ("092 Individual: Round-Robin", "round robin"),
        ("192 CUSTOM_KNOCKOUT", "knockout"),
    ],
)
def test_another_kind_of_event_is_ranked_but_not_paired(run_on, record, cause):
    text = trf(*EIGHT, head=f"{record}\n")
    assert cause in run_on("pair --system fide", text).partition("Line 2:")[2]
    assert len(run_on("standings", text)["rows"]) == 8


def test_a_file_that_asks_for_the_dutch_system_says_so_if_another_pairs_it(run_on):
    text = trf(*EIGHT, head="192 FIDE_DUTCH_2026\n")
    assert run_on("pair --system fide", text) == {"pairs": [[1, 5], [6, 2], [3, 7], [8, 4]], "bye": None}
    assert "FIDE_DUTCH_2026”, but was paired by --system uschess" in run_on("pair", text)["warnings"][0]


def test_the_order_of_the_lines_seeds_if_the_file_says_so(run_on):
    lines = trf(*EIGHT[:4], head="").splitlines()
    text = "\n".join(["XXC rank", *reversed(lines)])
    assert run_on("pair --system fide", text)["pairs"] == [[4, 2], [1, 3]]


def test_lichess_s_z_against_an_opponent_is_an_unfinished_game(run_on):
    text = trf((1, "3 w 1"), (0, "4 b Z"), (0, "1 b 0"), (0, "2 w Z"))
    table = run_on("standings", text)
    assert column(table, "points") == {1: 1, 2: 0, 3: 0, 4: 0}
    assert table["warnings"] == ["1 game is unfinished: 4–2."]
    assert {2, 4} not in map(set, run_on("pair", text)["pairs"])


@pytest.mark.parametrize("head", ["162  P 0.5\n", "XXS PAB=0.5\n", "BBU  0.5\n", ""])
def test_a_bye_may_be_worth_a_half_and_is_then_no_win(run_on, head):
    table = run_on("standings", trf(*WITH_A_BYE, (0.5, "0000 - U"), head=head))
    assert (column(table, "points"), column(table, "wins")) == ({1: 1, 2: 0, 3: 0.5}, {1: 1, 2: 0, 3: 0})
    assert ("warnings" in table) == (not head)


@pytest.mark.parametrize("system", ["fide", "uschess"])
def test_a_bye_worth_nothing_is_paired_among_the_losers_and_is_not_given_again(run_on, system):
    players = [(1, "3 w 1"), (1, "4 b 1"), (0, "1 b 0"), (0, "2 w 0"), (0, "0000 - U")]
    drawn = run_on(f"pair --system {system}", trf(*players, head="XXR 5\n162  P 0.0\n"))
    assert drawn == {"pairs": [[2, 1], [3, 5]], "bye": 4}


def test_bbppairings_records_give_the_scoring(run_on):
    text = trf((5, "2 w 1"), (1, "1 b 0"), head="BBW  5.0\nBBL  1.0\n")
    assert column(run_on("standings", text), "points") == {1: 5, 2: 1}


@pytest.mark.parametrize("mark", "UFHZ")
def test_a_bye_entered_ahead_leaves_only_that_player_out_of_the_round(run_on, mark):
    players = [(1, "3 w 1"), (1, "4 b 1"), (0, "1 b 0"), (0, "2 w 0"), (0, "0000 - Z", f"0000 - {mark}")]
    assert run_on("pair --system fide", trf(*players)) == {"pairs": [[2, 1], [3, 4]], "bye": None}


def test_the_file_s_tiebreaks_go_first_and_one_that_is_lacking_is_named(run_on):
    table = run_on("standings", trf(*WITH_A_BYE, head="212 PTS,DE,BH/C1,ARO,WIN\n"))
    assert list(table["rows"][0])[2:] == [
        "direct-encounter",
        "buchholz-cut1",
        "buchholz",
        "sonneborn-berger",
        "wins",
    ]
    assert "“ARO”" in table["warnings"][0]


def test_a_file_that_was_cut_short_says_so(run_on):
    assert (
        "counts 9 players, but the file has 8" in run_on("pair", trf(*EIGHT, head="062 9\n"))["warnings"][0]
    )


def test_in_a_round_robin_a_forfeit_counts_in_the_direct_encounter(run_on):
    rounds = [
        (3.5, "5 w =", "2 w 1", "3 b 1", "4 w 0", "6 b 1"),
        (3.5, "6 w 1", "1 b 0", "5 w 1", "3 w =", "4 b 1"),
        (3.5, "4 w 1", "6 b 1", "1 w 0", "2 b =", "5 w 1"),
        (1.5, "3 b 0", "5 b 0", "6 w =", "1 b 1", "2 w 0"),
        (1.5, "1 b =", "4 w 1", "2 b 0", "6 w -", "3 b 0"),
        (1.5, "2 b 0", "3 w 0", "4 b =", "5 b +", "1 w 0"),
    ]
    table = run_on(
        "standings --tiebreaks direct-encounter", trf(*rounds, head="092 Individual: Round-Robin\n")
    )
    assert list(column(table, "direct-encounter").items())[3:] == [(6, 2), (5, 1), (4, 0)]


@pytest.mark.parametrize("size", [5, 6, 7, 8])
def test_a_round_robin_s_tiebreaks_agree_with_gacrux(run_on, size):
    random, codes = Random(size), {"points": "PTS", "buchholz-cut1": "BH/C1", "sonneborn-berger": "SB"}
    cells = [[] for _ in range(size)]
    for matches, bye in schedule(size, "alternate", 1, False):
        for pair in matches:
            marks = random.choice(["10", "01", "==", "+-", "-+"])
            for (one, other), side, mark in zip(permutations(pair), "wb", marks, strict=True):
                cells[one].append(f"{other + 1} {side} {mark}")
        if bye is not None:
            cells[bye].append("0000 - Z")
    totals = [sum({"1": 1, "+": 1, "=": 0.5}.get(cell[-1], 0) for cell in own) for own in cells]
    text = trf(
        *((total, *own) for total, own in zip(totals, cells, strict=True)), head="192 BERGER_ROUNDROBIN\n"
    )
    event, params = read_by_gacrux(text), {"tiebreak": list(codes.values()), "is_rr": True, "check": False}
    theirs = tiebreak(event, len(cells[0]), params).compute_tiebreaks(event, params)["competitors"]
    assert {row["player"]: [row[name] for name in codes] for row in run_on("standings", text)["rows"]} == {
        each["cid"]: list(map(Fraction, each["tiebreakScore"])) for each in theirs
    }
