import io

import openpyxl
import pytest

from cli.readers.seatings import read_seating
from engine.errors import Refusal

ROUNDS = [[list("12345"), list("6789")], [list("91827"), list("3645")]]


def read(text, encoding="utf-8"):
    return read_seating(text.encode(encoding), 4, 5)


@pytest.mark.parametrize(
    "text",
    [
        "R1: 1 2 3 4 5 | 6 7 8 9\nR2: 9 1 8 2 7 | 3 6 4 5",
        "Spring Cup 2026\r\n\r\n1, 2, 3, 4, 5|6, 7, 8, 9\r\n# late\r\n09 1 8 2 7 | 3 6 4 5 |\r\n",
        "round 2: 9 1 8 2 7 | 3 6 4 5",
        "1\t2\t3\t4\t5\t6\t7\t8\t9\t\n9\t1\t8\t2\t7\t3\t6\t4\t5\t\n",
        "R1\t1\t2\t3\t4\t5\t\t6\t7\t8\t9\nR2\t9\t1\t8\t2\t7\t\t3\t6\t4\t5\t0\n",
        "1\t2\t3\t4\t5\n6\t7\t8\t9\t\n9\t1\t8\t2\t7\n3\t6\t4\t5\t\n",
        "1 2 3 4 5\n\n6 7 8 9\n\n9 1 8 2 7\n\n3 6 4 5\n",
        "Round 1\nTable 1: 1 2 3 4 5\nTable 2: 6 7 8 9\nRound 2\nTable 1: 9 1 8 2 7\nTable 2: 3 6 4 5\n",
        "Round;Table;Seat 1;Seat 2;Seat 3;Seat 4;Seat 5\n1;1;1;2;3;4;5\n;2;6;7;8;9;\n2;1;9;1;8;2;7\n2;2;3;6;4;5.0;",
        "Notes,Seat 5,Seat 4,Seat 3,Seat 2,Seat 1\nlate,5,4,3,2,1\n,,9,8,7,6\n,7,2,8,1,9\n,,5,4,6,3",
        '"1 2 3 4 5 | 6 7 8 9"\n"９ 1 8 2 7 | 3 6 4 5"',
        '{"rounds": [[[1,2,3,4,5],[6,7,8,9]],[[9,1,8,2,7],[3,6,4,5]]]}',
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_seating_reads_the_same_however_it_is_laid_out(text, encoding):
    seating = read(text, encoding)
    assert seating.rounds == ROUNDS
    assumed = "The file starts at round 2, so round 1 is taken to be 1 to 9 in order."
    assert (assumed in map(str, seating.notes)) == text.startswith("round 2")


def test_names_can_have_spaces_between_commas_or_tabs():
    assert read('Ana Lee, Bo, "Cy, Jr", Zoë\n').rounds == [[["Ana Lee", "Bo", "Cy, Jr", "Zoë"]]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "holds no seating"),
        ("1 2 3 4 | 5 6 7 2", "player 2 is seated twice in round 1, at tables 1 and 2"),
        ("1\t2\t3\t4\n5\t6\t7\t2\n", "Line 2: player 2 is seated twice"),
        ("Ana Bo Cy ana", "player ana is seated twice"),
        ("1 2 3 4 | 5 6 7", r"table 2 of round 1 has 3 seated \(5, 6, 7\)"),
        ("1\t2\t3\t4\t5\t6", "has 6 seated"),
        ("1 2 3 4 | 5 6 7 l0", "“l0” is not a player's number"),
        ("R1: 1 2 3 4\nR3: 4 3 2 1", "round 2 is due"),
        ("#N/A,2,3,4\n5,6,7,8", "“#N/A” is not a player's number"),
        ("Round,Seat 1,Seat 2,Seat 3,Seat 4\nn/a,1,2,3,4", "not the number of a round"),
        ("R2: Ana Bo Cy Di", "Add round 1"),
        ('{"rounds": 3}', "not a seating"),
        ("1 2 3 4\n" * 201, "at most 200 rounds"),
    ],
)
def test_a_faulty_seating_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


@pytest.mark.parametrize(
    "heading, row",
    [
        ("Seatings\nRound,Table,Seat,Player", "{round},Table {table},{seat},{name}"),
        ("round;table;name", "R{round};{table};{name}"),
        (
            "stage,group,round,match,seat,entrant,kind",
            "1,,{round},{table},{seat},{name},played\n1,,1,9,1,Zed,absent",
        ),
    ],
)
def test_a_row_for_each_seat(heading, row):
    rounds = [[["Ana Li", "Bo", "Cy", "Di"], ["Ed", "Flo", "Gus", "Hal"]], [["Hal", "Cy", "Ana Li", "Flo"]]]
    rows = [
        row.format(round=number, table=index, seat=seat, name=name)
        for number, tables in enumerate(rounds, 1)
        for index, table in enumerate(tables, 1)
        for seat, name in enumerate(table, 1)
    ]
    ordered = reversed(rows) if "seat" in heading.lower() else rows
    assert read_seating("\n".join([heading, *ordered]).encode(), 4, 5).rounds == rounds


def test_a_workbook_reads_like_its_text():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in (["Round", "Seat 1", "Seat 2", "Seat 3", "Seat 4"], [1, 4, 3, 2, 1], [], [2, 1, 3, 4, 2]):
        book.active.append(row)
    book.save(saved)
    assert read_seating(saved.getvalue(), 4, 5) == read_seating(b"R1: 4 3 2 1\nR2: 1 3 4 2", 4, 5)


def test_a_heading_alone_is_no_table_and_a_round_may_be_saved_as_a_decimal():
    heading = "Round,Table,Seat,Player\n"
    with pytest.raises(Refusal, match="holds no seating"):
        read_seating(heading.encode(), 4, 5)
    rows = "".join(f"1.0,1.0,{seat}.0,{name}\n" for seat, name in enumerate("ABCD", 1))
    assert read_seating((heading + rows).encode(), 4, 5).rounds == [[list("ABCD")]]


@pytest.mark.parametrize(
    ("one", "other", "warned"),
    [
        ("Ana.", "Ana", True),
        ("Zoe", "Zoë", True),
        ("Jonh Li", "John Li", True),
        ("Li Ana", "Ana Li", True),
        ("Ana", "Eve", False),
        ("Player 1", "Player 2", False),
    ],
)
def test_one_name_in_two_spellings_gets_a_warning(one, other, warned):
    notes = read(f"R1: {one},Bo,Cy,Di\nR2: Cy,{other},Di,Bo").notes
    assert [str(note).startswith(f"“{one}” and “{other}”") for note in notes] == [True] * warned


def test_like_names_that_play_in_one_round_are_two_players():
    assert not read("R1: Anna,Ana,Bo,Cy\nR2: Anna,Bo,Cy,Di\nR3: Ana,Bo,Cy,Di").notes


def test_a_title_of_four_words_is_not_a_table():
    seating = read("Spring Cup seating plan\nR1: Ana Bo Cy Di")
    assert seating.rounds == [[["Ana", "Bo", "Cy", "Di"]]]
    assert "Spring Cup seating plan" in str(seating.notes[0])


def test_a_table_above_the_heading_is_no_title_and_a_caption_below_it_is_no_table():
    heading = "Seat 1,Seat 2,Seat 3,Seat 4\n"
    assert len(read(f"Ana,Bo,Cy,Di\n{heading}Di,Cy,Bo,Ana").rounds) == 2
    assert read(f"{heading}Morning\n1,2,3,4").rounds == [[list("1234")]]
