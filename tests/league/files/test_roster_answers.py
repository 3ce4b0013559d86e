import pytest

from engine.errors import Refusal
from engine.questions import SignUpQuestion, read_answer
from league.files.roster.reader import read_roster
from tests.support.decks import ARCHIVED
from tests.support.spreadsheets import archon, as_csv, as_workbook

VEKN = [
    SignUpQuestion(1, "VEKN id", "vekn-id"),
    SignUpQuestion(2, "Real name", "real-name"),
    SignUpQuestion(3, "Decklist", "vtes-deck"),
    SignUpQuestion(4, "City"),
]
SAVED = {
    "csv": as_csv,
    "semicolons": lambda rows: as_csv(rows, ";"),
    "xlsx": lambda rows: as_workbook({"A": rows}),
}
BOTS = {
    "Methuselahs.csv": "1,Nick,Last,,1000001,3,\r\n2,Bo,van Beta,,P12345,1,DQ\r\n",
    "Report.csv": "Player Num,V:EKN Num,Name,Games Played,Games Won,Total VPs,Finals Position,Rank\r\n"
    "1,1000001,nix (Nick Last),3,2,8.0,1,1\r\n2,P12345,Bo van Beta,1,0,0,,DQ\r\n",
    "registration": "1000001,Nick,https://decks.example/1\n,Bo,https://decks.example/2\n1000003,Cy,\n",
}


def read(data, questions=VEKN):
    return {each.name: dict(each.answers) for each in read_roster(data, questions).players}


def said(data, questions=VEKN):
    found = read_roster(data, questions)
    return " ".join(map(str, (found.shown_name, *found.notes)))


@pytest.mark.parametrize("save", SAVED)
def test_a_form_s_columns_are_answers_and_a_private_name_is_not_the_shown_one(save):
    rows = [
        [
            "Timestamp",
            "Real name *",
            "What is your Discord username?",
            "Your VEKN number",
            "DECKLIST",
            "Lunch?",
        ],
        ["1/2/2026 10:00:00", "Ana Alpha", "ana_a", 1000001, ARCHIVED, "yes"],
        ["1/2/2026 10:05:00", "Bo", "bo_b", "1,000,002"],
    ]
    data = SAVED[save](rows)
    assert read(data) == {
        "ana_a": {1: "1000001", 2: "Ana Alpha", 3: read_answer(VEKN[2], ARCHIVED)},
        "bo_b": {1: "1000002", 2: "Bo"},
    }
    assert said(data) == (
        "Everybody will see the names from “What is your Discord username?”. "
        "Read names from “What is your Discord username?”, “VEKN id” from “Your VEKN number”, "
        "“Real name” from “Real name *” and “Decklist” from “DECKLIST”. Ignored “Timestamp” and “Lunch?”."
    )


def test_a_real_name_is_shown_for_want_of_another_and_the_preview_says_so():
    data = b"Real name,Team\nAna Alpha,Owls"
    assert read(data) == {"Ana Alpha": {2: "Ana Alpha"}}
    assert "That makes “Real name” public" in said(data)
    beside = b"First name,Last name,Nickname\nAna,Alpha,ana_a"
    assert read(beside) == {"ana_a": {2: "Ana Alpha"}}
    assert "public" not in said(beside)


def test_a_question_that_only_speaks_of_a_rating_is_not_the_rating():
    found = read_roster(
        b"Name,Your best rating ever\nAna,about 1500", [SignUpQuestion(1, "Your best rating ever")]
    )
    assert (found.players[0].rating, found.players[0].answers) == (None, ((1, "about 1500"),))


def test_an_export_s_own_columns_answer_nothing_and_its_answers_are_nothing_else():
    data = b"name,rating,discord_id,status\nAna,1500,,pending"
    questions = [SignUpQuestion(1, "Name"), SignUpQuestion(2, "Status")]
    assert read(data, questions) == {"Ana": {}}
    assert "Row 2: not playing by the status column" in said(data)
    (ana,) = read_roster(b"name,answer: Rating,answer: Discord id\nAna,1500,912345678901234567").players
    assert (ana.rating, ana.discord_id) == (None, None)


def test_excel_s_carriage_returns_are_line_breaks():
    data = as_workbook({"A": [["Name", "Notes"], ["Ana", "one_x000D_\ntwo"]]})
    assert read(data, [SignUpQuestion(1, "Notes", "long")]) == {"Ana": {1: "one\ntwo"}}


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("Name,VEKN id\nAna,1000001\nBo,12345", "Row 3: for “Bo”, “VEKN id” takes a number of seven digits"),
        ("Name,VEKN id\nAna,1000001\nBo,\nCy,#1000001", "Rows 2 and 4: these have the same VEKN id"),
        ("Name,City\nAna," + "x" * 101, "Row 2: .*100 characters at most"),
        ("Name,City\nAna,9.12E+17", "Row 2: .*rounded the answer to “City”"),
        ("VEKN id,City\n1000001,Lyon", "Row 1: this heading has answers, but no names"),
        ("Real name\nAna Alpha", "Row 1: this heading has answers, but no names"),
        ("Name,Decklist\nAna,12x Anson", "Row 2: .*cannot tell the crypt"),
        ("Name,City,city\nAna,a,b", "Row 1: the answers to “City” could be under “City” or “city”"),
        ("1,Ana,Alpha,,100001,3,\n2,Bo,Beta,,1000002,3,", "Row 1: for “Ana Alpha”, .*seven digits"),
    ],
)
def test_a_bad_answer_is_refused_with_its_row(rows, cause):
    with pytest.raises(Refusal, match=cause):
        read(rows.encode())


def test_an_archon_workbook():
    data = archon(
        [("Mary Ann", "Lee", "Paris", 1000001), ("Bo", "de Wit", None, "1000002"), ("Cy", None, None, None)]
    )
    assert read(data) == {
        "Mary Ann Lee": {1: "1000001", 2: "Lee, Mary Ann", 4: "Paris"},
        "Bo de Wit": {1: "1000002", 2: "Bo de Wit"},
        "Cy": {2: "Cy"},
    }
    assert "Read the sheet “Methuselahs”" in said(data)
    assert read(data, ()) == {"Mary Ann Lee": {}, "Bo de Wit": {}, "Cy": {}}


@pytest.mark.parametrize(
    ("file", "players", "note"),
    [
        (
            "Methuselahs.csv",
            {"Nick Last": {1: "1000001", 2: "Nick Last"}, "Bo van Beta": {2: "Bo van Beta"}},
            "Row 2: not playing",
        ),
        (
            "Report.csv",
            {"nix": {1: "1000001", 2: "Nick Last"}, "Bo van Beta": {2: "Bo van Beta"}},
            "Row 3: “VEKN id” holds only a placeholder",
        ),
        (
            "registration",
            {"Nick": {1: "1000001"}, "Bo": {}, "Cy": {1: "1000003"}},
            "Rows 1 and 2: “Decklist” is a link",
        ),
    ],
)
@pytest.mark.parametrize("save", SAVED)
def test_archon_bots_lists(file, players, note, save):
    data = SAVED[save]([line.split(",") for line in BOTS[file].splitlines()])
    assert read(data) == players
    assert note in said(data)
    assert list(read(data, ()).values()) == [{}] * len(players)


@pytest.mark.parametrize("title", [[], ["Spring Open,,,,"]])
@pytest.mark.parametrize("place", [1, 2, 3])
def test_a_stray_comma_in_a_list_without_a_heading_is_refused_in_any_row(title, place):
    lines = [f"100000{n},{name},https://a.example/{n}" for n, name in enumerate(("Ana", "Bo", "Cy"))]
    lines.insert(place, "1000009,Smith, John,https://a.example/9")
    with pytest.raises(Refusal, match=f"Row {len(title) + place + 1}: there are more cells"):
        read("\n".join(title + lines).encode())


@pytest.mark.parametrize("heading", ["VEKN,name,decklist url\n", "Spring Open\n\n"])
def test_a_registration_list_may_have_a_heading_or_a_title(heading):
    assert read((heading + BOTS["registration"]).encode()) == read(BOTS["registration"].encode())
