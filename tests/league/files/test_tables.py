"""What one reader accepts, all accept: each way of saving a table, against each reader."""

import csv
import io
import zipfile

import openpyxl
import pytest

from cli.readers.seatings import read_seating
from cli.readers.swiss_csv import read_field
from engine.errors import Refusal
from league.files.reading.decoding import decode
from league.files.reading.sheets import open_sheets
from league.files.reading.workbook import read_workbook
from league.files.roster.reader import Listed, read_roster
from tests.support.spreadsheets import workbook

NAMES = ["Ana Núñez", "Bo", "=Cy", "Zoë"]


def roster(data):
    found = read_roster(data)
    return [player.name for player in found.players], found.notes


def field(data):
    notes = []
    return read_field(open_sheets(data, notes), notes)[1], notes


def seating(data):
    found = read_seating(data, 4, 5)
    ((table,),) = found.rounds
    return table, found.notes


READERS = {
    "roster": (roster, [["Name", "Rating"], *([name, 1500] for name in NAMES)]),
    "field": (field, [["Name", "Rating", "Score", "Colours"], *([name, 1500, 1, "W"] for name in NAMES)]),
    "seats": (seating, [["Round", "Table", "Name"], *([1, 1, name] for name in NAMES)]),
    "tables": (seating, [["Round", "Seat 1", "Seat 2", "Seat 3", "Seat 4"], [1, *NAMES]]),
}
TITLE = [["Spring Cup seating plan 2027"], []]
FOOTER = [[], ["More about this event: https://example.org/1"], ["Exported on 2027-01-05"]]


def as_csv(rows, delimiter=",", encoding="utf-8"):
    csv.writer(file := io.StringIO(), delimiter=delimiter).writerows(rows)
    return file.getvalue().encode(encoding)


def with_hidden_row(rows):
    book = openpyxl.load_workbook(io.BytesIO(workbook(A=rows)))
    book.active.row_dimensions[2].hidden = True
    book.save(file := io.BytesIO())
    return file.getvalue()


WAYS = {
    "plain": (as_csv, ""),
    "semicolons": (lambda rows: as_csv(rows, ";", "cp1252"), "Windows-1252"),
    "unicode text": (lambda rows: as_csv(rows, "\t", "utf-16"), ""),
    "sep line": (lambda rows: b"sep=;\r\n" + as_csv(rows, ";"), ""),
    "code fence": (lambda rows: b"```csv\n" + as_csv(rows) + b"```\n", ""),
    "markdown": (
        lambda rows: as_csv([["", *r, ""] for r in (rows[0], ["---"] * len(rows[0]), *rows[1:])], "|"),
        "",
    ),
    "title": (lambda rows: as_csv(TITLE + rows), "Row 1: skipped as a title (“Spring Cup"),
    "footer": (lambda rows: as_csv(rows + FOOTER), "skipped as a footer (“More about"),
    "totals": (lambda rows: as_csv([*rows, [], ["Total", 4]]), "skipped as a footer (“Total,"),
    "heading again": (lambda rows: as_csv([*rows[:2], rows[0], *rows[2:]]), ""),
    "workbook": (lambda rows: workbook(A=TITLE + rows + FOOTER), "skipped as a footer"),
    "margin": (lambda rows: workbook(A=[[], *([None, *row] for row in rows)]), ""),
    "extra sheet": (lambda rows: workbook(Snacks=[["Bring some of your own"]], A=rows), "not “Snacks”"),
    "hidden row": (with_hidden_row, "Row 2: hidden"),
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("reader", READERS)
def test_every_reader_takes_every_way_of_saving_and_names_what_it_passed_over(reader, way):
    (read, rows), (save, note) = READERS[reader], WAYS[way]
    names, notes = read(save([[f"'{cell}" if cell == "=Cy" else cell for cell in row] for row in rows]))
    assert names == NAMES
    assert note in " ".join(map(str, notes))


@pytest.mark.parametrize("reader", READERS)
def test_every_reader_refuses_two_sheets_that_fit_and_a_name_that_a_spreadsheet_lost(reader):
    read, rows = READERS[reader]
    with pytest.raises(Refusal, match="“A” or “B”"):
        read(workbook(A=rows, B=rows))
    with pytest.raises(Refusal, match="replaced the name by #NAME"):
        read(as_csv(rows).replace(b"=Cy", b"#NAME?"))


def test_a_roster_s_headings_and_ratings_serve_a_swiss_too():
    text = "First name,Last name,FIDE rating,Score,Colours,Opponents\nAna,Li,1500?,1,W,Bo Ng\nBo,Ng,#N/A,0,B,"
    players, names = read_field(open_sheets(text.encode(), []), [])
    assert (names, [p.rating for p in players], list(players[0].met)) == (
        ["Ana Li", "Bo Ng"],
        [1500, None],
        [1],
    )


def test_a_swiss_is_read_from_the_sheet_with_results_and_not_from_the_entry_list():
    results = [["name", "rating", "score", "colours"], ["Bo", 1500, 1, "W"]]
    assert field(workbook(Entries=[["name", "rating"], ["Ana", 1600]], Now=results))[0] == ["Bo"]


RESULTS_SITE = [
    ["From a results site, https://example.org"],
    ["Test Open"],
    [],
    ["Starting rank"],
    ["No.", None, "Name", "FideID", "FED", "Rtg", "Club/City"],
    [1, None, "Alpha, Ana", None, "BRA", 1800, "North"],
    [2, None, "Beta, Bo", None, "BRA", 0, "South"],
]


def test_a_results_site_s_title_and_footer_are_not_players():
    rows = [*RESULTS_SITE, [], ["More about this event: https://example.org/1"], ["Results site"]]
    names, notes = roster(workbook(A=rows))
    assert names == ["Alpha, Ana", "Beta, Bo"]
    assert str(notes[1]).startswith("Rows 9 and 10: skipped as a footer")


def test_a_long_name_is_shortened_with_a_note_unless_two_then_look_alike():
    long = [3, None, "Exemplo, Ana Maria de Souza Ficticia"]
    names, notes = roster(workbook(A=[*RESULTS_SITE, long]))
    assert names[2] == "Exemplo, Ana Maria de Souza Fic…"
    assert "Row 8: the name was shortened to 32 characters." in map(str, notes)
    with pytest.raises(Refusal, match=r"Rows 8 and 9.*duplicate"):
        roster(workbook(A=[*RESULTS_SITE, long, [4, None, f"{long[2]} Neta"]]))


@pytest.mark.parametrize("save", [as_csv, lambda rows: workbook(A=rows)], ids=["csv", "xlsx"])
@pytest.mark.parametrize(
    "heading",
    [
        [
            [2, "players entered"],
            ["Player", "Player", "Player", "Player", "V:EKN", "Rating"],
            ["Num.", "First Name", "Last Name", "City", "Num.", "Points"],
        ],
        [["No.", "Name", None, "City", "VEKN", "Rating"], [None, "First", "Last"]],
    ],
)
def test_a_heading_may_have_two_rows_and_a_template_numbered_rows_to_spare(heading, save):
    rows = [[1, "Ana", "Alpha", "Paris", 1000001, 120], [2, "Bo", "Beta", "Paris", 1000002, 0], [3], [4]]
    assert read_roster(save(heading + rows)).players == (
        Listed("Ana Alpha", 120, None),
        Listed("Bo Beta", 0, None),
    )


@pytest.mark.parametrize(
    "question",
    ["We run everything in our server. What is your Discord username there?", "What is your Lichess handle?"],
)
def test_a_form_s_heading_is_a_question_and_its_answers_are_not_headings(question):
    rows = [
        ["Timestamp", question, "Anything else?", "Which day?"],
        ["11/1/2024 10:00:00", "ana_a", "I would rather play in the middle. " * 13],
        ["11/1/2024 10:05:00", "bo_b", "I have no rating yet", "Put my name down for Friday"],
    ]
    assert roster(as_csv(rows))[0] == ["ana_a", "bo_b"]


@pytest.mark.parametrize(
    "last", ["Cy", "\nCy", "\nCy de la Mare", "Sum,1400", "Created by Chaos,1400", "Page 3,1400"]
)
def test_a_last_row_that_could_be_a_player_is_one(last):
    assert len(roster(f"name,rating\nAna,1500\nBo,1400\n{last}".encode())[0]) == 3


def test_players_above_a_heading_that_was_sorted_down_are_not_taken_for_a_title():
    with pytest.raises(Refusal, match=r"Row 3.*look like players"):
        roster(b"Ana,1500\nBo,1400\nname,rating\nZed,1300")


def test_players_whom_a_status_column_calls_gone_are_named():
    names, notes = roster(b"name,status\nAna,active\nBo,dropped")
    assert (names, str(notes[0])[:18]) == (["Ana", "Bo"], "Row 3: not playing")


def test_a_round_in_one_long_row_of_a_workbook_is_read_to_its_end():
    (tables,) = read_seating(workbook(A=[list(range(1, 151))]), 4, 5).rounds
    assert (len(tables), tables[-1][-1]) == (30, "150")


def test_rows_that_a_workbook_leaves_out_are_not_made_up(monkeypatch):
    book = openpyxl.Workbook()
    book.active.append(["Ana"])
    for sheet in (book.active, *(book.create_sheet() for _ in range(19))):
        sheet.cell(2**20, 1).number_format = "0.0"
    book.save(file := io.BytesIO())
    monkeypatch.delattr("openpyxl.worksheet._read_only.ReadOnlyWorksheet._cells_by_row")
    assert roster(file.getvalue())[0] == ["Ana"]


def test_a_small_workbook_with_a_vast_number_of_cells_is_refused():
    book = openpyxl.Workbook()
    for number in range(1, 200):
        book.active.cell(number, 2**14, "x")
    book.save(file := io.BytesIO())
    with zipfile.ZipFile(packed := io.BytesIO(workbook(A=[["Ana"]])), "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet2.xml", b"<c/>" * 10**6)
    for data in (file.getvalue(), packed.getvalue()):
        with pytest.raises(Refusal, match="far more cells"):
            read_workbook(data)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize(
    "text",
    ["", "1\t2\t3", "Zoë", "José\nÞór\nÑ\n", "Weiß\n", "O’Neil, ½", "Ana\n" * 10**5 + "Zoë\n"],
    ids=lambda text: text[-9:],
)
def test_short_and_long_text_is_decoded_to_the_letter(text, encoding):
    assert decode(text.encode(encoding)) == decode(f"{text}\x1a".encode(encoding)) == text


@pytest.mark.parametrize(
    "data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "Ana\nBo\n".encode("utf-16")[:-1], b"Ana\x81"]
)
def test_what_is_not_whole_text_is_refused(data):
    with pytest.raises(Refusal, match="not a text file"):
        decode(data)
