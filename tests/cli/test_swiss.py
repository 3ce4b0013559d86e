import pytest

from engine.formats.swiss.settings import SYSTEMS
from tests.support.trf import SAMPLE

FIELD = "name,rating,score,colours,opponents\nAna,2000,1,WB,\nBo,1980,1,BW,\nCy,1800,1,WB,\nDi,1500,1,BW,\n"


@pytest.fixture
def run_on(tmp_path, run):
    def run_on(command, text, *options, encoding="utf-8"):
        (path := tmp_path / "event").write_text(text, encoding=encoding)
        return run(command, path, *options)

    return run_on


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_csv_is_paired_by_name(run_on, system):
    expected = {"pairs": [["Ana", "Di"], ["Cy", "Bo"]], "bye": "Ed"}
    assert run_on("pair", FIELD + "Ed,1900,0.5,xx,", "--system", system, "--json") == (0, expected, "")


@pytest.mark.parametrize("system", SYSTEMS)
def test_opponents_and_byes_in_a_csv_are_respected(run_on, system):
    text = (
        "name,rating,score,colours,opponents,byes\nA,3,1,W,C,\nB,2,1,x,,1\nC,1,0,B,,\nD,0,0,x,,1\nE,4,1,x,A,1"
    )
    _, drawn, _ = run_on("pair", text, "--system", system, "--json")
    assert drawn["bye"] == "C"
    assert set(map(frozenset, drawn["pairs"])) in (
        {frozenset("EB"), frozenset("AD")},
        {frozenset("AB"), frozenset("ED")},
    )


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_trf_is_paired_by_start_number_without_those_who_booked_a_bye(run_on, system):
    _, drawn, _ = run_on("pair", SAMPLE, "--system", system, "--json", encoding="utf-16")
    # Both 1 and 5 have had one Black. FIDE leaves out unplayed rounds; the others count 5's as more recent.
    assert drawn == {"pairs": [[1, 5] if system == "fide" else [5, 1], [2, 3]], "bye": None}


def test_the_readable_form_can_say_why(run_on):
    _, out, _ = run_on("pair", FIELD, "--why")
    assert out.splitlines()[1].split() == ["1", "Ana", "Di"]
    assert "Your natural opponent was Cy" in out
    assert "A transposition of 20 rating points gave you Di" in out


def test_standings_have_the_tiebreaks_asked_for(run_on):
    _, table, _ = run_on("standings", SAMPLE, "--tiebreaks", "wins,cumulative", "--json")
    assert table["rows"][:2] == [
        {"player": 1, "points": 2, "wins": 2, "cumulative": 2},
        {"player": 5, "points": 1.5, "wins": 1, "cumulative": 2},
    ]
    assert run_on("standings", SAMPLE)[1].splitlines()[1].split()[:4] == ["1", "1", "Ana", "2"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("standings", SAMPLE, "--tiebreaks", "luck"), "“luck” is not a tie-break"),
        (("standings", FIELD), "not a TRF"),
        (("pair", SAMPLE.replace("3 b 1", "3 b 7")), "Line 4"),
        (("pair", SAMPLE + "XXA    1  1.0"), "accelerated"),
        (("pair", ""), "neither a TRF nor a CSV"),
        (("pair", "name,rating,score,colours\nAna,1,0,"), "at least 2 players"),
        (("pair", "name,rating,score,colours,opponents\nA,1,1,W,B\nB,1,0,B,A"), "1 rematch"),
    ],
)
def test_bad_input_gets_one_line(run_on, arguments, cause):
    status, out, err = run_on(*arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
