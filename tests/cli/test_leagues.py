from collections import Counter

import pytest


def test_fixtures_as_json(output):
    rounds = output("fixtures", "7", "--sides", "ring", "--legs", "2", "--json")["rounds"]
    assert len(rounds) == 14
    assert rounds[0] == {"matches": [[1, 2], [4, 7], [5, 6]], "bye": 3}
    assert rounds[7] == {"matches": [[2, 1], [7, 4], [6, 5]], "bye": 3}


def test_with_courts_the_index_of_a_match_is_its_court(output):
    rounds = output("fixtures", "8", "--courts", "--json")["rounds"]
    visits = Counter((p, court) for one in rounds for court, pair in enumerate(one["matches"]) for p in pair)
    assert max(visits.values()) == 2
    assert {one["bye"] for one in rounds} == {None}


def test_fixtures_for_a_roster_as_a_table(output, tmp_path):
    roster = tmp_path / "club.csv"
    roster.write_text("name,rating\nAna,1200\nBo,1900\nChloé,1500\n", "utf-8")
    lines = [line.split() for line in output("fixtures", roster).splitlines()]
    assert lines[0] == ["Round", "Match", "Home", "Away"]
    assert sorted(line[2] for line in lines if line[1] == "bye") == ["Ana", "Bo", "Chloé"]


def test_a_conference_as_json(output):
    assert output("conference", "16", "--league-size", "3", "--newcomers", "5", "--json") == {
        "divisions": [[[1, 2, 3]], [[4, 7, 8], [5, 6, 9]]],
        "feeder": [10, 11, 12, 13, 14, 15, 16],
    }


@pytest.mark.parametrize(
    ("players", "line"), [("11", "Everybody plays in the Feeder"), ("28", "Division 2B")]
)
def test_a_conference_as_a_table(output, players, line):
    assert line in output("conference", players, "--league-size", "8")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("fixtures 1", "at least 2"),
        ("fixtures 65", "64"),
        ("fixtures 8 --legs 0", "--legs"),
        ("fixtures 64 --legs 4", "252 rounds"),
        ("fixtures 8 --sides up", "--sides"),
        ("conference 1 --league-size 8", "at least 2"),
        ("conference 10001 --league-size 8", "10,000"),
        ("conference 20 --league-size 2", "--league-size"),
        ("conference 20 --league-size 4 --newcomers 21", "21 newcomers"),
        ("conference 20 --league-size 4 --newcomers -1", "--newcomers"),
    ],
)
def test_bad_input_gets_one_line(refusal, command, cause):
    assert cause in refusal(*command.split())
