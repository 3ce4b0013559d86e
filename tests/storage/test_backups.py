import os
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from cli.main import main
from engine.errors import Refusal
from storage import servers
from storage.database import Database
from storage.file import backups, migrate

NOW = datetime(2026, 1, 1, tzinfo=UTC)


@pytest.fixture
async def database(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("ROUNDKEEPER_DB", raising=False)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    opened = Database(tmp_path / "roundkeeper.db")
    await opened.open()
    await remember(opened, "first")
    yield opened
    await opened.close()


async def remember(database, value):
    async with database.write() as tx:
        await servers.set_fact(tx, "note", value)


def note(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("SELECT value FROM facts").fetchone()[0]


async def test_a_live_backup_is_restored_and_the_replaced_database_is_kept(database, tmp_path, capsys):
    assert main(["backup", "copy.db"]) == 0
    await remember(database, "second")
    assert main(["restore", "copy.db"]) == 2
    assert "Stop it first" in capsys.readouterr().err
    await database.close()
    assert main(["restore", "copy.db"]) == 0
    (kept,) = (tmp_path / "backups").glob("*replaced*.db")
    assert (note(database.path), note(kept)) == ("first", "second")
    assert main(["backup", "copy.db"]) == 2


@pytest.mark.parametrize("damage", ["text", "empty", "cut", "foreign", "missing"])
async def test_a_bad_backup_replaces_nothing(database, tmp_path, capsys, damage):
    main(["backup", "good.db"])
    await database.close()
    good, bad = (tmp_path / "good.db").read_bytes(), tmp_path / "bad.db"
    if damage == "foreign":
        with closing(sqlite3.connect(bad)) as connection:
            connection.execute("CREATE TABLE other (x)")
    elif damage != "missing":
        bad.write_bytes({"text": b"hello" * 100, "empty": b"", "cut": good[: len(good) // 2]}[damage])
    assert main(["restore", "bad.db"]) == 2
    assert len(capsys.readouterr().err.splitlines()) == 1
    assert note(database.path) == "first"


async def test_daily_backups_rotate(database, tmp_path):
    for hours in range(0, 10 * 24, 12):
        backups.back_up_daily(database.path, NOW + timedelta(hours=hours))
    kept = sorted(file.name for file in (tmp_path / "backups").iterdir())
    assert kept == [f"roundkeeper-daily-2026-01-{day:02}.db" for day in range(4, 11)]


async def test_a_database_from_a_newer_release_is_refused_untouched(database):
    await database.close()
    with closing(sqlite3.connect(database.path)) as connection:
        connection.execute("PRAGMA user_version = 999")
    before = database.path.read_bytes()
    with pytest.raises(Refusal, match="newer Roundkeeper"):
        await Database(database.path).open()
    assert database.path.read_bytes() == before


async def test_a_migration_is_backed_up_first_and_is_all_or_nothing(database, tmp_path, monkeypatch):
    await database.close()
    released = migrate.scripts()
    monkeypatch.setattr(
        migrate, "scripts", lambda: [*released, "DELETE FROM facts; SELECT nonsense FROM facts"]
    )
    with pytest.raises(Refusal, match="nonsense"):
        await Database(database.path).open()
    assert (backups.check(database.path), note(database.path)) == (len(released), "first")
    assert note(tmp_path / "backups" / f"roundkeeper-before-schema-{len(released) + 1}.db") == "first"


async def test_a_failed_transaction_leaves_nothing(database):
    with pytest.raises(ZeroDivisionError):
        async with database.write() as tx:
            await servers.set_fact(tx, "note", "half")
            await servers.set_fact(tx, "note", str(1 / 0))
    assert note(database.path) == "first"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
async def test_doctor_reads_the_env_file_and_prints_the_invite_link(database, tmp_path, capsys, encoding):
    assert main(["doctor"]) == 2
    assert "DISCORD_TOKEN is not set" in capsys.readouterr().err
    (tmp_path / ".env").write_bytes('DISCORD_TOKEN="MTIzNDU2.secret.secret"\r\n'.encode(encoding))
    assert main(["doctor"]) == 0
    printed = capsys.readouterr().out
    assert all(part in printed for part in ("client_id=123456", "permissions=2252074691709952", "is sound"))
    assert "secret" not in printed


async def test_too_old_an_sqlite_is_named_before_anything_is_stored(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(Refusal, match=r"needs 3\.35 or later"):
        await Database(tmp_path / "old.db").open()
    assert not (tmp_path / "old.db").exists()


@pytest.mark.skipif(not hasattr(os, "geteuid") or os.geteuid() != 0, reason="Only root can give files away")
async def test_what_root_restores_belongs_to_the_service(database, tmp_path):
    home = tmp_path / "service"
    home.mkdir()
    os.chown(home, 61234, 61234)
    for _ in range(2):
        backups.restore(database.path, home / "roundkeeper.db", NOW)
    assert {file.stat().st_uid for file in home.iterdir()} == {61234}
    assert (home / "backups").is_dir()
