import io

import pytest
from openpyxl import Workbook

from tests.support.ladder import open_ladder, play
from tests.support.playing import exported

HEADING = "stage,group,round,match,seat,entrant,kind,score,points\n"
DUEL = HEADING + "1,,1,1,1,Zoë,played,,0.5\n1,,1,1,2,'=Bo,played,,0\n"


@pytest.fixture
def rated(tmp_path, run):
    def rated(*files):
        paths = [tmp_path / f"{n}.csv" for n in range(len(files))]
        for path, data in zip(paths, files, strict=True):
            path.write_bytes(data.encode() if isinstance(data, str) else data)
        status, out, err = run("ratings", "--json", *paths)
        if status:
            return err
        return [(each["player"], each["rating"], each["games"]) for each in out["players"]]

    return rated


@pytest.mark.more
async def test_an_export_gives_the_figures_that_the_bot_shows(club, rated):
    await open_ladder(club, ["Ana", "Bo", "Cy"])
    for pair in (("Ana", "Bo"), ("Cy", "Ana"), ("Bo", "Cy"), ("Cy", "Bo")):
        await play(club, *pair)
    files = await exported(club)
    assert [each[:2] for each in rated(files["matches.csv"])] == list((await club.points()).items())


def test_only_played_matches_count_and_a_table_goes_by_its_points(rated):
    rows = ["1,,1,1,1,A,played,,1", "1,,1,1,2,B,played,,3", "1,,1,1,3,C,forfeit,,0", "1,,1,1,4,D,played,,2"]
    rows += ["1,,1,2,1,E,forfeit,,2", "1,,1,2,2,F,forfeit,,0", "1,,1,3,1,G,bye,,2", "1,,2,1,1,A,open,,"]
    assert [name for name, *_ in rated(HEADING + "\n".join(rows))] == ["B", "D", "A"]


def test_later_files_weigh_more_and_deleted_players_are_not_listed(rated):
    back = HEADING + "1,,1,1,1,zoë,played,,0\n1,,1,1,2,'=Bo,played,,2\n"
    gone = HEADING + "1,,1,1,1,Deleted player,played,,2\n1,,1,1,2,Cy,played,,0\n"
    assert [(name, games) for name, _, games in rated(DUEL, back, gone)] == [
        ("=Bo", 2),
        ("zoë", 2),
        ("Cy", 1),
    ]
    assert rated(back, DUEL)[0][0] == "Zoë"


def test_a_file_reads_the_same_as_a_spreadsheet_saves_it(rated):
    book, saved = Workbook(), io.BytesIO()
    for line in DUEL.splitlines():
        book.active.append(line.split(","))
    book.save(saved)
    european = DUEL.replace(",", ";").replace("0.5", "0,5").replace("\n", "\r\n").encode("cp1252")
    for data in (
        DUEL.encode("utf-8-sig"),
        DUEL.replace(",", "\t").encode("utf-16"),
        european,
        saved.getvalue(),
    ):
        assert rated(data) == [("Zoë", 1573, 1), ("=Bo", 1441, 1)]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("name,rating\nAna,1500\n", "not a matches.csv"),
        (DUEL.replace("0.5", "lots"), "Row 2: “lots” is not a number"),
        (DUEL.replace("0.5", '"1,200"'), "Row 2: “1,200” could be thousands"),
        (DUEL.replace("0.5", "nan"), "not a number"),
        (DUEL.replace("played,,0\n", "won,,0\n"), "Row 3: “won” is no kind"),
        (DUEL.rpartition("1,,1,1,2")[0], "needs 2 to 8 different entrants"),
        (DUEL + DUEL, "Give each event its own file"),
    ],
)
def test_a_bad_file_gets_one_line_with_its_name_and_the_cause(rated, data, cause):
    (line,) = rated(DUEL, data).splitlines()
    assert "1.csv: " in line and cause in line
