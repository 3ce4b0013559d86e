import json
from collections import Counter

import pytest

from tests.engine.formats.tables.seating import plain

PUBLISHED = """\
R2: 10 19 11 15 1 | 12 8 5 20 17 | 13 18 3 6 | 4 14 7 22 | 21 2 9 16
R3: 5 7 15 13 21 | 22 18 10 12 2 | 9 20 4 11 | 3 16 8 19 | 17 14 6 1
"""


@pytest.fixture
def published(tmp_path):
    (tmp_path / "published.txt").write_text(PUBLISHED)
    return tmp_path / "published.txt"


def test_the_published_seating_scores_as_published(output, published):
    criteria = output("check-seating", published, "--json")["criteria"]
    assert criteria == pytest.approx([0, 0, 0.25713, 0, 0, 0, 9, 0.17142, 0], abs=1e-5)
    report = output("check-seating", published)
    assert "round 1 is taken to be 1 to 22" in report
    assert "22 has seat 4 twice" in report
    assert "Pairs that meet once: 114" in report


def test_pods_have_three_criteria(output):
    seating = output("seat", 14, "--table-size", 4, "--rounds", 2, "--json")
    assert seating["criteria"] == pytest.approx(plain.pod_figures(seating["rounds"]))


def test_played_rounds_are_kept_and_count(output, tmp_path):
    first = output("seat", 9, "--rounds", 1, "--json")
    (tmp_path / "first.json").write_text(json.dumps(first))
    seating = output("seat", 7, "--after", tmp_path / "first.json", "--json")
    assert seating["rounds"][0] == first["rounds"][0]
    games = Counter(player for tables in seating["rounds"] for table in tables for player in table)
    assert games == {**dict.fromkeys(range(1, 8), 3), 8: 1, 9: 1}
    assert seating["criteria"] == pytest.approx(plain.vtes_figures(seating["rounds"]))


def test_what_seat_prints_for_a_roster_can_be_read_back(output, tmp_path):
    roster, printed = tmp_path / "roster.csv", tmp_path / "printed.txt"
    roster.write_text('name\n"Lee, Ana"\nR2 D2\nTable 4\n' + "".join(f"Player {n}\n" for n in "ABCDEFGHIJ"))
    printed.write_text(output("seat", roster))
    assert "provably optimal" in printed.read_text()
    assert output("seat", roster, "--after", printed, "--json") == output("seat", roster, "--json")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("seat 3", "at least 4"),
        ("seat 1001", "1,000"),
        ("seat 7 --rounds 1", "2 rounds or more"),
        ("seat 7 --rounds 200", "the limit is 200"),
        ("seat 9 --table-size 9", "--table-size"),
        ("seat 9 --table-size 4 --order vekn", "only one"),
        ("seat 22 --rounds 2 --after FILE", "already has 3 rounds"),
        ("check-seating FILE --table-size 4", "has 5 seated"),
        ("check-seating missing.txt", "Cannot read"),
    ],
)
def test_bad_input_gets_one_line(refusal, published, arguments, cause):
    assert cause in refusal(*(published if word == "FILE" else word for word in arguments.split()))
