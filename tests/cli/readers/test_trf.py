import pytest

from cli.readers.trf import read_trf
from engine.errors import Refusal
from engine.model import Match, Result
from tests.support.trf import SAMPLE, player


def test_games_forfeits_and_byes_are_read():
    report = read_trf(SAMPLE)
    assert report.group.matches == (
        Match(1, (2, 4), result=Result((1, 1))),
        Match(1, (3, 1), result=Result((2, 1))),
        Match(1, (5,), "half-bye"),
        Match(2, (1, 2), result=Result((1, 0))),
        Match(2, (3,), "bye"),
        Match(2, (4, 5), result=Result((2, 1))),
    )
    assert [entrant.rating for entrant in report.group.entrants] == [2000, 1900, 1800, None, None]
    assert (report.group.rounds, report.group.round, report.group.memo, report.missing) == (5, 2, "B", {4})


def test_absences_may_have_records_of_their_own():
    assert read_trf(SAMPLE + "XXZ 1\n240 Z 003 0002\n240 H 004 0003").missing == {1, 2, 4}


@pytest.mark.parametrize("name", ["Zoë ", "Zoë"], ids=["characters", "bytes"])
def test_columns_may_be_counted_in_characters_or_in_bytes(name):
    report = read_trf(SAMPLE.replace("Ana ", name))
    assert (report.names[1], report.group) == ("Zoë", read_trf(SAMPLE).group)


def test_three_points_for_a_win_are_recognised():
    assert read_trf(f"{player(1, 'A', 0, '3.0', '2 w 1')}\n{player(2, 'B', 0, '0.0', '1 b 0')}").scoring == (
        3,
        1,
        0,
    )


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("XXR 5", "XXR five", "Line 2: the number of rounds"),
        ("2000", "2k00", "Line 4: the rating"),
        ("Ana ", "Ana", "Line 4: the columns are out of line"),
        ("Ana ", "Ana\t", "Line 4: .* has a tab"),
        ("001    2", "001    1", "Line 5: start number 1 is also on line 4"),
        ("001    2", "01    2", "Line 5: .* does not start with 001"),
        ("3 b 1", "3 b 7", "Line 4: round 1: “7” is not a result"),
        ("3 b 1", "3 g 1", "Line 4: round 1 .* should be an opponent"),
        ("3 b 1", "3 - 1", "Line 4: round 1: the game against 3 has no colour"),
        ("3 b 1", "  b 1", "Line 4: round 1: .* no opponent"),
        ("3 b 1", "3 w 1", "Line 4: .* same colour"),
        ("3 b 1", "3 b =", "Line 4: .* the result =, but their opponent 3 .line 6. has 0"),
        ("3 b 1", "9 b 1", "Line 4: .* there is no player 9"),
        ("3 b 1", "4 b 1", "Line 4: .* whose opponent is 2"),
        ("3 b 1", "1 b 1", "Line 4: .* own opponent"),
        (" 2.0", " 2.5", "Line 4: player 1 has 2½ in the points column, but the results add up to 2"),
        ("XXR 5", "XXZ 8", "Line 2: there is no player 8"),
        ("XXR 5", "XXS PAB=0.5", "Line 6: player 3 has 1 in the points column"),
        ("XXR 5", "XXS FW=0.5", r"Line 2: the result \+ is given ½"),
        ("XXR 5", "XXS WW=1 BW=2", "Line 2: the result 1 is given both 1 and 2"),
        ("XXR 5", "299          -1.0 002    1", "Line 2: .* record 299"),
        ("XXR 5", player(6, "Flo", 1500, "0.0").replace("001", "OO1"), "Line 2: .* does not start with 001"),
        ("XXR 5", player(6, "Flo", 1500, "0.0")[3:], "Line 2: .* does not start with 001"),
        ("001 ", "002 ", "does not start with 001"),
    ],
)
def test_a_broken_file_is_refused_with_the_line_and_the_cause(old, new, cause):
    with pytest.raises(Refusal, match=cause):
        read_trf(SAMPLE.replace(old, new))


def test_too_many_players_are_refused():
    with pytest.raises(Refusal, match="limit of 1,000"):
        read_trf("\n".join(player(start, "A", 0, "0.0") for start in range(1, 1002)))
