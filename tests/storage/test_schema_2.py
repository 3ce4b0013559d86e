"""The migration itself. What users see of it is tested in tests/released."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from storage import journal
from storage.file import migrate
from storage.transaction import Change

RELEASED = Path(__file__).parents[1] / "released" / "0.1.0" / "database.sql"


def ask(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(sql).fetchall()


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return sorted(connection.iterdump()), ask(path, "PRAGMA user_version")


@pytest.fixture
def old(tmp_path):
    with closing(sqlite3.connect(path := tmp_path / "old.db")) as connection:
        connection.executescript(RELEASED.read_text(encoding="utf-8"))
    return path


def test_a_failure_at_any_statement_leaves_the_old_database_as_it_was(old, monkeypatch):
    before, (first, second, *_) = dump(old), migrate.scripts()
    ends = [n + 2 for n in range(len(second)) if second[n : n + 2] == ";\n"]
    for end in ends:
        monkeypatch.setattr(
            migrate, "scripts", lambda end=end: [first, f"{second[:end]} SELECT no_such_thing"]
        )
        with pytest.raises(sqlite3.OperationalError, match="no_such_thing"):
            migrate.migrate(old)
        assert dump(old) == before
    assert len(ends) > 50
    monkeypatch.undo()
    migrate.migrate(old)
    assert dump(old.parent / "backups" / "old-before-schema-2.db") == before
    assert ask(old, "PRAGMA integrity_check") == [("ok",)]
    assert not ask(old, "PRAGMA foreign_key_check")


def test_ids_that_were_used_once_never_come_back(old):
    with closing(sqlite3.connect(old)) as connection, connection:
        connection.execute("UPDATE sqlite_sequence SET seq = seq + 1000")
    before = dict(ask(old, "SELECT * FROM sqlite_sequence"))
    before["placements"] = before.pop("members")
    migrate.migrate(old)
    after = ask(old, "SELECT * FROM sqlite_sequence")
    assert len(dict(after)) == len(after)
    assert before.items() <= dict(after).items()


def test_every_match_gets_its_own_key_and_every_result_a_time(old):
    slots = ask(
        old, "SELECT id, round, label FROM matches WHERE label IN ('Semi-final 2', 'Quarter-final 3')"
    )
    log = ask(old, "SELECT id, text FROM audit")
    migrate.migrate(old)
    keys = dict(ask(old, "SELECT id, key FROM matches"))
    assert slots
    assert [keys[match] for match, _, _ in slots] == [f"{number}.{label[-1]}" for _, number, label in slots]
    assert not ask(old, "SELECT 1 FROM matches GROUP BY group_id, key HAVING count(*) > 1")
    assert not ask(old, "SELECT 1 FROM matches WHERE (result IS NULL) != (settled_at IS NULL)")
    assert [(n, json.loads(text)["literal"]) for n, text in ask(old, "SELECT id, text FROM audit")] == log


def test_an_old_link_is_undone_by_removing_the_member():
    linked = [Change("entrants", 7, {"user_id": None}, {"user_id": 55})]
    assert Change("members", 7, None, {"user_id": 55}) in list(journal.from_schema_1(linked))
    with pytest.raises(journal.Untranslatable):
        list(journal.from_schema_1([Change("entrants", 7, {"user_id": 44}, {"user_id": 55})]))


def test_who_had_been_replaced_at_the_end_of_a_stage_holds_no_place_in_it(old):
    ((group,),) = ask(old, "SELECT group_id FROM members GROUP BY 1 HAVING count(*) > 4 LIMIT 1")
    heir, *out = [e for (e,) in ask(old, f"SELECT entrant_id FROM members WHERE group_id = {group} LIMIT 5")]
    ((outsider,),) = ask(
        old, f"SELECT entrant_id FROM members GROUP BY 1 HAVING NOT max(group_id = {group}) LIMIT 1"
    )
    cases = [("replaced", heir), ("disqualified", heir), ("disqualified", outsider), ("dropped", heir)]
    with closing(sqlite3.connect(old)) as connection, connection:
        connection.execute("UPDATE members SET ended_as = 'active'")
        for entrant, (status, substitute) in zip(out, cases, strict=True):
            connection.execute("UPDATE entrants SET replaced_by = ? WHERE id = ?", (substitute, entrant))
            connection.execute(
                "UPDATE members SET ended_as = ? WHERE entrant_id = ? AND group_id = ?",
                (status, entrant, group),
            )
    migrate.migrate(old)
    assert {e for (e,) in ask(old, "SELECT entrant_id FROM placements WHERE placeless")} == set(out[:2])
