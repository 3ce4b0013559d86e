"""The bot starts on the database of a release, and dies all through the upgrade."""

import sqlite3
from contextlib import closing
from pathlib import Path

from storage.file import migrate
from stress.process.forking import ROOT
from stress.process.options import Kills
from stress.records import Records, query
from stress.standin import wire
from stress.trial import Trial, expect

_RELEASED = ROOT / "tests/released/0.1.0/database.sql"


def _build(path: Path, *scripts: str) -> None:
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute("PRAGMA synchronous = OFF")
        for script in scripts:
            connection.executescript(script)
        connection.execute("PRAGMA journal_mode = WAL")


def _contents(path: Path) -> object:
    return (
        [query(path, f"PRAGMA {name}") for name in ("user_version", "application_id", "integrity_check")],
        query(path, "SELECT name, sql FROM sqlite_master ORDER BY name"),
        {name: sorted(map(repr, rows)) for name, rows in Records(path).tables.items()},
    )


def _stand_in_for(trial: Trial, records: Records) -> None:
    """Give Discord the release's server, and the messages that it had posted."""
    (guild,) = {event["guild_id"] for event in records["events"]}
    channels = [event["channel_id"] for event in records["events"]]
    server = trial.discord.add_server(guild, channels, wire.WITHOUT_PICTURES | wire.THREADS)
    for thread in {post["channel_id"] for post in records["posts"] if post["kind"] != "dm"} - {*channels}:
        server.threads.append(wire.thread(thread, server, channels[0], "A match"))
    for post in records["posts"]:
        if message := post["message_id"]:
            sent = wire.message(message, post["channel_id"], {}) | {"nonce": post["key"]}
            trial.discord.history[post["channel_id"]][message] = sent


async def from_schema_1(trial: Trial, only: str = "^(migration|backup)") -> None:
    """Each kill leaves the database as it was, or else wholly upgraded and with a backup of the old."""
    database, backup = trial.bot.database, trial.bot.folder / "backups/roundkeeper-before-schema-2.db"
    released, scripts, left = _RELEASED.read_text(encoding="utf-8"), migrate.scripts(), set()
    _build(database, released)
    reference = trial.bot.folder / "reference.db"
    _build(reference, released, *scripts[1:], f"PRAGMA user_version = {len(scripts)}")
    old, new = _contents(database), _contents(reference)
    _stand_in_for(trial, trial.records())

    def judge(remains: Path, point: str) -> None:
        found, about = _contents(remains), f"After a kill at “{point}”"
        expect(found in (old, new), f"{about}, the database is neither the old one nor the new")
        expect(backup.exists() or found == old, f"{about}, the database is upgraded and has no backup")
        expect(not backup.exists() or _contents(backup) == old, f"{about}, the backup is not the original")
        left.add(found == new)
        trial.figures["kills during an upgrade"] += 1

    trial.killing, trial.judge_remains = Kills(only=only), judge
    await trial.start()
    trial.judge_remains = None
    expect(left == {False, True}, "The kills missed one side of the commit")

    # The events carry on: those with dates are long overdue.
    await trial.settle()
    expect(
        trial.rows("PRAGMA user_version")[0]["user_version"] == len(scripts),
        "The database was never upgraded",
    )
    kept = sorted(file.name for file in backup.parent.glob("*-before-schema-*"))
    expect(kept == [backup.name] and _contents(backup) == old, f"The backup is not the original: {kept}")
