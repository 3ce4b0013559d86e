from collections import Counter
from random import Random

import pytest


def losses(listed, random):
    """Plays the matches as listed. A seat that names a later match, or a player who is taken, is a KeyError."""
    free, lost = {}, Counter()
    for match in listed:
        pair = [seat.get("player") or free.pop(*seat.items()) for seat in match["seats"]]
        assert [lost[player] for player in pair] == {"winners": [0, 0], "losers": [1, 1]}.get(
            match["side"], [0, int(any(each["side"] == "losers" for each in listed[-2:]))]
        )
        random.shuffle(pair)
        free["winner", match["key"]], free["loser", match["key"]] = pair
        lost[pair[1]] += 1
    return lost


def test_three_players_as_json(output):
    assert [tuple(match.values()) for match in output("bracket", 3, "--double", "--json")["matches"]] == [
        ("1.2", "Winners' semi-final 2", "winners", [{"player": 2}, {"player": 3}]),
        ("2.1", "Winners' final", "winners", [{"player": 1}, {"winner": "1.2"}]),
        ("3.1", "Losers' final", "losers", [{"loser": "2.1"}, {"loser": "1.2"}]),
        ("4.1", "Grand final", "final", [{"winner": "2.1"}, {"winner": "3.1"}]),
    ]
    assert output("bracket", 2, "--json")["matches"] == [
        {"key": "1.1", "name": "Final", "side": "final", "seats": [{"player": 1}, {"player": 2}]}
    ]


@pytest.mark.parametrize("lives", [1, 2])
def test_the_matches_can_be_played_as_listed(output, lives):
    for players in [*range(3, 35), 100, 1_000]:
        listed = output("bracket", players, *["--double"] * (lives - 1), "--json")["matches"]
        assert len({match["key"] for match in listed}) == len(listed) == lives * (players - 1)
        assert [match["side"] == "final" for match in listed] == [False] * (len(listed) - 1) + [True]
        entered = [seat["player"] for match in listed for seat in match["seats"] if "player" in seat]
        assert sorted(entered) == list(range(1, players + 1))
        assert Counter(losses(listed, Random(players)).values())[lives] >= players - lives


def test_a_roster_is_seeded_by_rating_in_a_table(output, tmp_path):
    roster = tmp_path / "club.csv"
    roster.write_text("name,rating\nAna,1200\nBo,1900\nChloé,1500\n", "utf-8")
    assert output("bracket", roster).splitlines() == [
        "Match  Name          First  Second",
        "1.2    Semi-final 2  Chloé  Ana",
        "2.1    Final         Bo     winner of 1.2",
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("1", "at least 2"),
        ("2 --double", "at least 3"),
        ("0", "1,000"),
        ("1001 --double", "1,000"),
        ("no-such-roster.csv", "no-such-roster.csv"),
        ("8 --triple", "--triple"),
        ("", "PLAYERS"),
    ],
)
def test_bad_input_gets_one_line(refusal, arguments, cause):
    assert cause in refusal("bracket", *arguments.split())
