import csv
import io
import random
import zipfile

import pytest

from engine.errors import Refusal
from league.files.roster.reader import Listed, read_roster
from tests.support.spreadsheets import workbook

ID = 912345678901234567
CLEAN = f"name,rating,discord_id\nAna Núñez,1500,{ID}\nBo,,\nZoë,980,\n"
PLAYERS = (Listed("Ana Núñez", 1500, ID), Listed("Bo", None, None), Listed("Zoë", 980, None))


def read(text):
    return read_roster(text.encode()).players


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("delimiter", ",;\t|")
def test_a_table_reads_the_same_however_it_was_saved(encoding, ending, delimiter):
    saved = CLEAN.replace("\n", ending).replace(",", delimiter).encode(encoding)
    assert read_roster(saved).players == PLAYERS


@pytest.mark.parametrize(
    "text",
    [
        "sep=:\n" + CLEAN.replace(",", ":"),
        'Players\n"Spring league, 2027\n,,\n' + CLEAN.replace("Bo", "\n,,\nBo"),
        f"```csv\n{CLEAN}```",
        CLEAN + "Total,2480,\n",
        CLEAN.replace("Bo,", "name,rating,discord_id\nBo,"),
        f"DISCORD ID;Club;ELO;Player Name\n'{ID};A, B;1.500;Ana Núñez\n;;unrated;Bo\n;;980,0; Zoë ",
        f'Timestamp,Deck name,What is your name?,"Your rating\n(if any)",Discord\n1,x,Ana Núñez,1500,<@!{ID}>\n'
        "2,y,Bo,n/a,bo#12\n3,z,Zoë,980?,",
        f"ID,First name,Last name,Rating,Discord ID\n1,Ana,Núñez,1500,{ID}\n2,Bo\n3,,Zoë,980",
        f"| Name | Elo | Discord |\n|---|---|---|\n| Ana Núñez | 1500 | {ID} |\n| Bo | | |\n| Zoë | 980 | |",
        CLEAN.partition("\n")[2],
        f"1\tAna Núñez\t1500\t{ID}\n2\tBo\n3\tZoë\t980",
        f"Spring league\n1. Ana Núñez (1500) <@{ID}>\n2) Bo\n3. Zoë - 980",
        f"Signed up:\n• <@{ID}> Ana Núñez 1500\n- Bo\nZoë 980",
        f"Ana Núñez <@{ID}>, 1500, Bo, Zoë (980)",
    ],
)
def test_other_layouts_give_the_same_players(text):
    assert read(text) == PLAYERS


@pytest.mark.parametrize(
    "names",
    [
        ["Nick", "Ana", "Bo"],
        ["Ana", "Last", "Elo"],
        ["Player 99", "Player 100", "Player 101"],
        ["Carlsen, Magnus", "Polgár, Judit"],
        ["Agent 47", "50 Cent", "2pac"],
        ["-x-", "a|b", "=SUM(A1)"],
        ["Ana"],
    ],
)
def test_names_that_look_like_something_else_stay_names(names):
    assert read("\n".join(names)) == tuple(Listed(name, None, None) for name in names)


def test_quotation_marks_or_a_heading_keep_a_number_in_the_name():
    assert (
        read('Ana\n"Blade 2049"')[1] == read("Name\nAna\nBlade 2049")[1] == Listed("Blade 2049", None, None)
    )


@pytest.mark.parametrize("text", [f"<@{ID}> <@{ID + 1}>", f"Discord ID\n{ID}\n{ID + 1}"])
def test_ids_alone_get_a_stand_in_name(text):
    assert read(text) == tuple(Listed(f"User {each}", None, each) for each in (ID, ID + 1))


def test_an_exported_roster_reads_back():
    names = [
        "=1+1",
        "+x",
        "-",
        "@all",
        "'tis",
        'a "b", c;',
        "1. Ana",
        "Bo 1500",
        "name",
        "山田",
        "Bo",
        "Bo",
        "Total",
    ]
    players = tuple(Listed(name, n or None, n if name == "Bo" else None) for n, name in enumerate(names))
    writer = csv.writer(file := io.StringIO())
    writer.writerow(["name", "rating", "discord_id", "status"])
    for each in players:
        name = "'" * (each.name[0] in "=+-@") + each.name
        writer.writerow([name, each.rating, each.discord_id and f"<@{each.discord_id}>", "active"])
    assert read_roster(file.getvalue().encode("utf-8-sig")).players == players


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name\nAna\n\nBo\nANA", "Rows 2 and 5.*duplicate"),
        ("name\nAna\nBo\nAna\u200d", "Rows 2 and 4.*duplicate"),
        ("name\nAna Lee\nBo\nＡna \u200c Lee", "Rows 2 and 4.*duplicate"),
        (f"Ana <@{ID}>\nBo <@{ID}>", "Rows 1 and 2.*more than once"),
        ("name,discord id\nAna,9.12E+17", "Row 2.*rounded"),
        ("Ana,1500,9.12E+17", "Row 1.*rounded"),
        ("name,discord id\nAna,912345678901234000", "Row 2.*rounded"),
        ("name,discord id\nAna,99999999999999999999", "Row 2.*not a Discord id"),
        ("name,rating\nAna,strong\nBo,10000\nCy,4.5\nDee,-3", "(?s)Row 2.*Row 3.*Row 4.*Row 5"),
        ("name,rating\n,1500", "Row 2.*no name"),
        ("name,rating\nCarlsen, Magnus,2830", "Row 2.*more cells"),
        ('name,rating\nAna,1\n"Bo,2\nCy,3', "Row 3.*not closed"),
        ("name,rapid rating,blitz rating\nAna,1,2", "Row 1.*rapid rating.*blitz rating"),
        ("Kto,Punkty\nAna,1500", "Row 1.*header"),
        ("Ana\nBo\nBlade 2049", "Row 3.*rating or part of the name"),
        ("Spring league\n\nAna\nBo\nCy", "Row 1.*title or a player"),
        ("Ana\nBo\nPlayer\nCy", "Row 3.*heading or a player"),
        ("Ana\n" + "x" * 33, "Row 2.*longer than 32"),
        ("name,rating\n", "no players"),
        ('{"players": []}', "JSON"),
        pytest.param("\n".join(f"p{n}" for n in range(10_001)), "limit is 10,000", id="players"),
        pytest.param("a," * 20_000, "Row 1 is longer", id="line"),
        pytest.param("x" * (2 * 2**20 + 1), "2 MB", id="size"),
    ],
)
def test_what_is_wrong_or_ambiguous_is_named(text, message):
    with pytest.raises(Refusal, match=message):
        read(text)


def test_a_workbook_is_read_from_the_sheet_with_a_header():
    rows = [["Spring"], [], [None, "Player", "ELO", "Discord ID"], [None, "Ana Núñez", 1500.0, str(ID)]]
    roster = read_roster(workbook(Notes=[["Bring snacks"]], Entries=[*rows, [None, "Bo"], [1, "Zoë", 980]]))
    assert roster.players == PLAYERS
    assert "Entries" in str(roster.notes[0])


@pytest.mark.parametrize(
    ("sheets", "message"),
    [
        ({"A": [["name", "discord id"], ["Ana", ID]]}, "Row 2.*rounded"),
        ({"A": [["name"], ["Ana"]], "B": [["name"], ["Bo"]]}, "“A” or “B”"),
        ({"A": []}, "no players"),
    ],
)
def test_an_unclear_workbook_is_refused(sheets, message):
    with pytest.raises(Refusal, match=message):
        read_roster(workbook(**sheets))


def test_a_workbook_that_is_damaged_or_unpacks_too_large_is_refused():
    data = workbook(A=[["Ana"]])
    with pytest.raises(Refusal, match="damaged"):
        read_roster(data[:-200])
    with zipfile.ZipFile(file := io.BytesIO(data), "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/large.xml", b" " * 21 * 2**20)
    with pytest.raises(Refusal, match="unpacks"):
        read_roster(file.getvalue())


def test_any_text_gives_valid_players_or_a_refusal():
    pieces = [
        *'\n\n\n,,;\t|"( )-.:',
        "name",
        "rating",
        "id",
        "discord id",
        "Ana",
        "1500",
        "1.",
        "<@7>",
        str(ID),
        "²",
        "sep=",
    ]
    generator, accepted = random.Random(1), 0
    for _ in range(2_000):
        try:
            players = read("".join(generator.choices(pieces, k=generator.randint(1, 12))))
        except Refusal:
            continue
        accepted += 1
        assert all(0 < len(player.name) <= 32 and 0 <= (player.rating or 0) <= 9_999 for player in players)
    assert accepted > 200


def test_names_copied_from_a_chat_line_are_parted_at_each_at_sign():
    assert [p.name for p in read_roster(b"@Ana Li @Bo @Cy").players] == ["Ana Li", "Bo", "Cy"]


def test_a_guessed_encoding_is_named():
    assert "Windows-1252" in str(read_roster("José\nBo".encode("cp1252")).notes[0])
    assert not read_roster("José\nBo".encode()).notes
