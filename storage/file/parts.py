"""A database that holds only some shards' servers, and the check that a process has the right one.

A process takes every server in its database for its own: it advances their events, posts for them, and marks
those that it cannot see as departed. So it starts only on the database that was made for its shards.
"""

import re
import sqlite3
from contextlib import suppress
from pathlib import Path

from engine.errors import Refusal
from engine.messages import Text, say
from storage.file.disk import connect, explained
from storage.file.migrate import version_of
from storage.file.shards import EVERY_SERVER, Shards

_ENDING = re.compile(r"-shards-([0-9-]+)-of-([0-9]+)$")


class Mismatch(Refusal):
    """ROUNDKEEPER_SHARDS and ROUNDKEEPER_DB do not belong together."""


def path_for(path: Path, shards: Shards) -> Path:
    """Beside `path`. Backups, locks and health files are named after a database, so parts can share a folder."""
    return path.with_stem(f"{_ENDING.sub('', path.stem)}-shards-{str(shards).replace('/', '-of-')}")


def mark(connection: sqlite3.Connection, shards: Shards) -> None:
    connection.execute("INSERT OR REPLACE INTO facts (name, value) VALUES ('shards', ?)", (str(shards),))


def held_by(connection: sqlite3.Connection) -> Shards:
    marked = connection.execute("SELECT value FROM facts WHERE name = 'shards'").fetchone()
    return Shards.read(marked[0]) if marked else EVERY_SERVER


def require_match(path: Path, setting: Shards | None) -> None:
    """Raises `Mismatch`, or another `Refusal` if the file cannot be read. It creates and migrates nothing."""
    given = setting if setting and not setting.whole else EVERY_SERVER
    held, db = _read_mark(path), str(path)
    if held != given and not held.whole:
        raise Mismatch(
            "{db} holds only the servers of the shards {held}, and ROUNDKEEPER_SHARDS is {given}. "
            "Set it to {held}, or set ROUNDKEEPER_DB to another database.",
            db=db,
            held=str(held),
            given=str(setting) if setting else say("not set"),
        )
    if held != given:
        raise Mismatch(
            "ROUNDKEEPER_SHARDS is {given}, and {db} is not the part for those shards. "
            "Make the parts with roundkeeper split, and set ROUNDKEEPER_DB as it says.",
            given=str(given),
            db=db,
        )
    if successors := _parts_beside(path, held):
        raise Mismatch(
            "{db} has been split into {parts}. Run those in its place: beside them it would post everything twice. "
            "To go back to it, stop them and move them to another folder.",
            db=db,
            parts=", ".join(successors),
        )


def require_unsplit(path: Path, held: Shards | None = None) -> None:
    """Raises `Refusal` for a database whose parts have taken over: it lacks whatever they have stored."""
    if successors := _parts_beside(path, held or _read_mark(path)):
        raise Refusal(
            "{db} has been split into {parts}, and lacks what those have stored since. Set ROUNDKEEPER_DB to one of "
            "them. If they were never used, move them away first.",
            db=str(path),
            parts=", ".join(successors),
        )


def require_same(backup: Path, path: Path, setting: Shards | None) -> None:
    """Raises `Mismatch` unless a backup has the servers that the database is for, as far as that is known."""
    wanted = setting
    if wanted is None and path.is_file():
        # It may be the very damage that is being mended.
        with suppress(Refusal):
            wanted = _read_mark(path)
    held = _read_mark(backup)
    if wanted and held != wanted and not (held.whole and wanted.whole):
        raise Mismatch(
            "{backup} holds {held}, and {db} is for {wanted}, so nothing was restored. Choose one of its own backups. "
            "A backup from before a split has to be restored under its old name, and split again.",
            backup=str(backup),
            db=str(path),
            held=_described(held),
            wanted=_described(wanted),
        )


def _described(shards: Shards) -> Text:
    return say("every server") if shards.whole else say("the shards {shards}", shards=str(shards))


def _read_mark(path: Path) -> Shards:
    if not path.is_file():
        return EVERY_SERVER
    with explained(say("Cannot use the database {db}", db=str(path))), connect(path) as connection:
        return held_by(connection) if version_of(connection, path) else EVERY_SERVER


def _parts_beside(path: Path, held: Shards) -> list[str]:
    found = []
    for file in sorted(path.parent.glob("*-shards-*-of-*")):
        if (ending := _ENDING.search(file.stem)) and file.name != path.name:
            try:
                shards = Shards.read(f"{ending[1]}/{ending[2]}")
            except Refusal:
                continue
            if shards != held and held.contains(shards) and file == path_for(path, shards):
                found.append(file.name)
    return found
