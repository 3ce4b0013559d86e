import pytest

from cli.readers import swiss_csv
from engine.errors import Refusal
from league.files.reading.sheets import open_sheets

HEADER = "name,rating,score,colours,opponents\n"
SAMPLE = HEADER + 'Bo Li,1900,1.5,WB,Cy;Di\nDi,,0,W,\n"Ng, Ana",2000,1,xW,Cy\nCy,1800,0.5,BB,\n'


def read_field(text, notes):
    return swiss_csv.read_field(open_sheets(text.encode(), notes), notes)


def summary(text):
    players, names = read_field(text, [])
    return [(names[p.id], p.rating, p.score, p.colours, sorted(names[o] for o in p.met)) for p in players]


def test_players_are_seeded_and_meetings_count_for_both():
    assert summary(SAMPLE) == [
        ("Ng, Ana", 2000, 1, "xW", ["Cy"]),
        ("Bo Li", 1900, 1.5, "WB", ["Cy", "Di"]),
        ("Cy", 1800, 0.5, "BB", ["Bo Li", "Ng, Ana"]),
        ("Di", None, 0, "xW", ["Bo Li"]),
    ]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Cy;Di", '"Cy, Di"'),
        ("Cy;Di", "Cy,Di"),
        ("Cy;Di", "cy di"),
        ("opponents", "Previous opponents"),
        ("opponents", "Played against"),
        ("opponents\nBo Li,1900,1.5,WB,Cy;Di", "Opp 1,R2 opponent\nBo Li,1900,1.5,WB,Cy,Di"),
        ("1.5", "1½"),
        ("1900", '"1,900"'),
        ("WB", "w b"),
        ("BB,\n", "BB,\nTotal,5700,3\n```"),
        ("BB,", 'BB,"Ng, Ana"'),
        (HEADER, "Club night\n\nName, Rating, Points, Colors, Opponents\n"),
    ],
)
def test_other_spellings_read_the_same(old, new):
    assert summary(SAMPLE.replace(old, new)) == summary(SAMPLE)


def test_semicolons_and_decimal_commas_are_read():
    assert summary("name;rating;score;colours\nAna;2000;1,5;WB") == [("Ana", 2000, 1.5, "WB", [])]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("score", "total", "Row 1: the header has no column score"),
        ("opponents", "points", "Row 1: there are two columns for score"),
        ("1900", "strong", "Row 2: the rating"),
        ("1.5", "lots", "Row 2: the score"),
        ("1.5", "", "Row 2: there is no score"),
        ("BB,\n", "BB,\nAs of Friday", "Row 6: there is no score"),
        ("WB", "WQ", "Row 2: the colours"),
        ("Cy;Di", "Cy;Dee", "Row 2: the opponent “Dee”"),
        ("Cy;Di", "Bo Li", "Row 2: .* own opponent"),
        ("Di,,", "cy,,", "Row 5: “Cy” is also in row 3"),
        ("Di,,", ",,", "Row 3: there is no name"),
        (HEADER, "", "neither a TRF nor a CSV"),
    ],
)
def test_a_broken_file_is_refused_with_the_row_and_the_cause(old, new, cause):
    with pytest.raises(Refusal, match=cause):
        read_field(SAMPLE.replace(old, new), [])


def test_a_column_that_is_not_read_is_named():
    notes = []
    read_field(SAMPLE.replace("opponents", "Rivals"), notes)
    [note] = notes
    assert str(note) == "Ignored the column “Rivals”. None is headed “opponents”, so there may be rematches."


def test_names_and_ratings_are_enough_for_round_one_only():
    assert summary("name,rating\nAna,2000") == [("Ana", 2000, 0, "", [])]
    with pytest.raises(Refusal, match="no column score or colours"):
        summary("name,rating,total\nAna,2000,3")
