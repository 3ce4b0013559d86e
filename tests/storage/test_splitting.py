import os
import sqlite3
import stat
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest

from cli.main import main
from engine.errors import Refusal
from storage.database import Database
from storage.file import backups, migrate, parts, splitting
from storage.file.shards import Shards

RELEASED = Path(__file__).parents[1] / "released"
SERVERS = [(4 * 10**10 + shard) << 22 for shard in range(4)]
"""One for each shard of four."""
HALVES = "roundkeeper-shards-0-of-2.db", "roundkeeper-shards-1-of-2.db"


def sql(path, script, *parameters):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(script, parameters).fetchall()


def tables(path):
    names = [name for (name,) in sql(path, "SELECT name FROM sqlite_master WHERE type = 'table'")]
    return {name: sorted(map(repr, sql(path, f"SELECT * FROM {name}"))) for name in names}


def servers_in(path):
    return sorted(server for (server,) in sql(path, "SELECT DISTINCT guild_id FROM events"))


def files(folder):
    return {file.name for file in folder.iterdir() if not file.name.endswith((".lock", "-wal", "-shm"))}


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("ROUNDKEEPER_DB", "ROUNDKEEPER_SHARDS"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("DISCORD_TOKEN", "MTIzNDU2.secret.secret")
    return tmp_path


@pytest.fixture
def whole(home):
    """A release's events in mid-play, dealt out to four servers, each with a mark of its own in several tables."""
    path = home / "roundkeeper.db"
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.executescript((RELEASED / "0.4.0" / "database.sql").read_text(encoding="utf-8"))
        connection.executescript("""
            UPDATE events SET guild_id = (40000000000 + id % 4) << 22, name = 'Mark' || (id % 4) || name;
            UPDATE posts SET guild_id = (SELECT guild_id FROM events WHERE id = event_id);
            UPDATE entrants SET name = 'Mark' || (event_id % 4) || name;
            UPDATE preferences SET guild_id = (40000000000 + id % 4) << 22, time_zone = 'Mark' || (id % 4);
            INSERT INTO departures VALUES (40000000003 << 22, 1);
        """)
    migrate.migrate(path)
    return path


@pytest.mark.parametrize(
    ("typed", "ids", "count"), [("0/2", [0], 2), ("4-7/8", [4, 5, 6, 7], 8), (" 1 - 2 / 3 ", [1, 2], 3)]
)
def test_shards_are_read_and_written_back(typed, ids, count):
    shards = Shards.read(typed)
    assert (list(shards.ids), shards.count, str(shards)) == (ids, count, typed.replace(" ", ""))
    assert [n for n in range(count) if shards.holds((5 * count + n) << 22 | 12345)] == ids


@pytest.mark.parametrize("typed", ["", "2", "2/2", "0/0", "3-1/8", "0-8/8", "-1/2", "0,1/2", "0/9999", "٠/٢"])
def test_other_shards_are_refused_with_an_example(typed):
    with pytest.raises(Refusal, match="write 0/2"):
        Shards.read(typed)


def test_every_table_is_divided_or_known_to_be_global(tmp_path):
    """A new table needs a `guild_id` or a foreign key that is NOT NULL, or else a place in `GLOBAL`."""
    migrate.migrate(path := tmp_path / "new.db")
    with closing(sqlite3.connect(path)) as connection:
        divided = splitting.conditions(connection).keys()
    assert divided | splitting.GLOBAL | {"sqlite_sequence"} == tables(path).keys()


def test_each_row_goes_to_its_servers_part_and_the_original_is_untouched(whole, home, capsys):
    before, content = tables(whole), whole.read_bytes()
    whole.chmod(0o600)
    assert main(["split", "0/2", "1/2"]) == 0
    assert whole.read_bytes() == content and files(home) - {"backups"} == {whole.name, *HALVES}
    printed, found = capsys.readouterr().out, [tables(home / name) for name in HALVES]
    for shard, name in enumerate(HALVES):
        assert f"ROUNDKEEPER_SHARDS={shard}/2\nROUNDKEEPER_DB={home / name}\n" in printed
        assert servers_in(name) == SERVERS[shard::2]
        assert backups.check(home / name) == len(migrate.scripts())
        assert (home / name).stat().st_mode == whole.stat().st_mode
        held = (home / name).read_bytes()
        assert [n for n in range(4) if f"Mark{n}".encode() in held] == [shard, shard + 2]
        assert sql(name, "PRAGMA freelist_count") == [(0,)]
        assert found[shard].pop("sqlite_sequence") == before["sqlite_sequence"]
        assert set(found[shard].pop("facts")) == {*before["facts"], repr(("shards", f"{shard}/2"))}
    for table in found[0]:
        assert sorted(found[0][table] + found[1][table]) == before[table], table
    assert not found[0]["departures"] and found[0]["placements"] and found[1]["placements"]


def test_what_a_killed_bot_left_in_the_log_is_in_the_parts_and_stays_in_the_log(whole, home):
    log = Path(f"{whole}-wal")
    with closing(sqlite3.connect(whole, isolation_level=None)) as connection:
        connection.execute("UPDATE events SET name = 'Latest'")
        remains = {file: file.read_bytes() for file in (whole, log)}
    for file, content in remains.items():
        file.write_bytes(content)
    assert main(["split", "0/2", "1/2"]) == 0
    assert sql(HALVES[1], "SELECT DISTINCT name FROM events") == [("Latest",)]
    assert {file: file.read_bytes() for file in remains} == remains


def test_a_part_is_split_again(whole, home, monkeypatch, capsys):
    main(["split", "0/2", "1/2"])
    monkeypatch.setenv("ROUNDKEEPER_DB", HALVES[1])
    assert main(["split", "0/4", "1/4"]) == 2
    assert "roundkeeper split 1/4 3/4" in capsys.readouterr().err
    assert main(["split", "1/4", "3/4"]) == 0
    for shard in (1, 3):
        path = home / f"roundkeeper-shards-{shard}-of-4.db"
        assert servers_in(path) == [SERVERS[shard]]
        parts.require_match(path, Shards.read(f"{shard}/4"))
    parts.require_match(home / HALVES[0], Shards.read("0/2"))
    with pytest.raises(Refusal, match="has been split"):
        parts.require_match(home / HALVES[1], Shards.read("1/2"))


def test_the_oldest_schema_is_split_too(home):
    with closing(sqlite3.connect("roundkeeper.db")) as connection:
        connection.executescript((RELEASED / "schema-1.sql").read_text(encoding="utf-8"))
    assert main(["split", "0/2", "1/2"]) == 0
    for name in HALVES:
        migrate.migrate(home / name)
    assert sorted(len(servers_in(name)) for name in HALVES) == [0, 1]
    assert backups.check(home / "roundkeeper.db") == 1


def test_a_later_table_follows_its_foreign_key(whole):
    sql(
        whole, "CREATE TABLE cards (id INTEGER PRIMARY KEY, placement INTEGER NOT NULL REFERENCES placements)"
    )
    sql(whole, "CREATE TABLE appeals (card INTEGER PRIMARY KEY REFERENCES cards (id)) WITHOUT ROWID")
    sql(whole, "INSERT INTO cards SELECT id, id FROM placements")
    sql(whole, "INSERT INTO appeals SELECT id FROM cards")
    assert main(["split", "0/2", "1/2"]) == 0
    for name in HALVES:
        assert sql(name, "SELECT card FROM appeals") == sql(name, "SELECT id FROM placements ORDER BY id")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ("CREATE TABLE notes (text TEXT)", "rows of notes"),
        ("CREATE TABLE notes (event_id INTEGER REFERENCES events)", "rows of notes"),
        ("DELETE FROM events WHERE id = 101", "roundkeeper.db is damaged"),
        ("PRAGMA user_version = 999", "newer Roundkeeper"),
    ],
)
def test_a_database_that_cannot_be_divided_gives_no_part(whole, home, capsys, change, words):
    sql(whole, change)
    before = files(home)
    assert main(["split", "0/2", "1/2"]) == 2
    assert words in capsys.readouterr().err and files(home) == before


@pytest.mark.parametrize(
    "typed", ["0/2", "0-1/2", "0/2 0/2", "0/3 1/3", "0-1/3 1-2/3", "0/2 1/4 3/4", "2", ""]
)
def test_parts_must_hold_every_shard_once(whole, home, capsys, typed):
    before = files(home)
    assert main(["split", *typed.split()]) == 2
    assert len(capsys.readouterr().err.splitlines()) == 1 and files(home) == before


@pytest.mark.parametrize("name", [HALVES[1], f"{HALVES[1]}-wal"])
def test_nothing_is_overwritten(whole, home, capsys, name):
    (home / name).write_text("mine")
    assert main(["split", "0/2", "1/2"]) == 2
    assert "exists already" in capsys.readouterr().err
    assert (home / name).read_text() == "mine" and not (home / HALVES[0]).exists()


@pytest.mark.parametrize("step", ["copy", "hand_back"])
def test_a_failure_at_the_second_part_leaves_neither(whole, home, monkeypatch, capsys, step):
    real, before = getattr(splitting, step), files(home)

    def failing(*paths):
        if paths[-1].name == HALVES[1]:
            raise OSError("No space left on device")
        real(*paths)

    monkeypatch.setattr(splitting, step, failing)
    assert main(["split", "0/2", "1/2"]) == 2
    assert "No space left" in capsys.readouterr().err and files(home) == before


def test_the_remains_of_a_killed_split_are_cleared(whole, home):
    (workshop := home / "roundkeeper.db.splitting").mkdir()
    (workshop / "scratch").write_text("half")
    assert main(["split", "0/2", "1/2"]) == 0 and not workshop.exists()


async def test_a_database_in_use_is_not_split(whole, home, capsys):
    await (database := Database(whole)).open()
    try:
        assert main(["split", "0/2", "1/2"]) == 2
    finally:
        await database.close()
    assert "Stop it, split, and start the parts" in capsys.readouterr().err
    assert not (home / HALVES[0]).exists()


async def test_parts_share_a_folder_with_their_locks_and_backups(whole, home):
    main(["split", "0/2", "1/2"])
    opened = [Database(home / name) for name in HALVES]
    try:
        for database in opened:
            await database.open()
            for day in range(1, 10):
                backups.back_up_daily(database.path, datetime(2026, 1, day, tzinfo=UTC))
    finally:
        for database in opened:
            await database.close()
    for shard, database in enumerate(opened):
        own = list((home / "backups").glob(f"{database.path.stem}-daily-*"))
        assert [servers_in(file) for file in own] == [SERVERS[shard::2]] * backups.KEPT_DAYS


@pytest.mark.parametrize(
    ("database", "shards", "words"),
    [
        (HALVES[0], "1/2", "Set it to 0/2"),
        (HALVES[0], "", "ROUNDKEEPER_SHARDS is not set"),
        (HALVES[0], "0-1/2", "Set it to 0/2"),
        (HALVES[0], "0/4", "Set it to 0/2"),
        (HALVES[0], "first", "cannot read the shards"),
        ("roundkeeper.db", "0/2", "roundkeeper split"),
        ("mistyped.db", "0/2", "roundkeeper split"),
        ("roundkeeper.db", "", "post everything twice"),
    ],
)
def test_doctor_names_a_database_that_is_not_for_these_shards(
    whole, monkeypatch, capsys, database, shards, words
):
    main(["split", "0/2", "1/2"])
    monkeypatch.setenv("ROUNDKEEPER_DB", database)
    monkeypatch.setenv("ROUNDKEEPER_SHARDS", shards)
    assert main(["doctor"]) == 2
    assert words in capsys.readouterr().err


def test_doctor_speaks_of_shards_only_if_they_are_set(whole, monkeypatch, capsys):
    assert main(["doctor"]) == 0
    assert [line[:4] for line in capsys.readouterr().out.splitlines()] == ["ok  "] * 3
    monkeypatch.setenv("ROUNDKEEPER_SHARDS", "0-3/4")
    assert main(["doctor"]) == 0
    assert "for the shards 0-3/4" in capsys.readouterr().out


@pytest.mark.skipif(os.name != "posix", reason="Windows cannot sync a folder")
@pytest.mark.parametrize("command", ["backup backups/copy.db", "restore saved.db", "split 0/2 1/2"])
def test_a_folder_is_synced_once_its_new_names_are_in_it(whole, home, monkeypatch, command):
    main(["backup", "saved.db"])
    (home / "backups").mkdir(exist_ok=True)
    folders, fsync = (home, home / "backups"), os.fsync

    def names(folder):
        return {(name, (folder / name).stat().st_ino) for name in files(folder) if name.endswith(".db")}

    synced = {folder: names(folder) for folder in folders}

    def note(handle):
        fsync(handle)
        if stat.S_ISDIR((status := os.fstat(handle)).st_mode):
            synced.update({each: names(each) for each in folders if os.path.samestat(each.stat(), status)})

    monkeypatch.setattr(os, "fsync", note)
    before = dict(synced)
    assert main(command.split()) == 0
    assert before != synced == {folder: names(folder) for folder in folders}


def test_the_original_is_neither_backed_up_nor_split_again_beside_its_parts(whole, capsys):
    assert main(["split", "0/2", "1/2"]) == 0
    before = files(whole.parent)
    for command in (["backup", "copy.db"], ["split", "0/3", "1/3", "2/3"]):
        assert main(command) == 2 and "has been split into" in capsys.readouterr().err
    assert files(whole.parent) == before


@pytest.mark.parametrize("setting", ["", "0/2"])
def test_a_part_is_restored_only_from_its_own_backups(whole, monkeypatch, capsys, setting):
    assert main(["split", "0/2", "1/2"]) == 0
    monkeypatch.setenv("ROUNDKEEPER_DB", HALVES[0])
    monkeypatch.setenv("ROUNDKEEPER_SHARDS", setting)
    before = tables(whole.with_name(HALVES[0]))
    assert main(["backup", "own.db"]) == 0
    for wrong, held in ((HALVES[1], "holds the shards 1/2"), (whole.name, "holds every server")):
        assert main(["restore", wrong]) == 2 and held in capsys.readouterr().err
    assert main(["restore", "own.db"]) == 0 and tables(whole.with_name(HALVES[0])) == before
