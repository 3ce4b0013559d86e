"""One event in each version of the database and of event.json. Never edit the data in this folder or below it."""

import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import pytest

from tests.released.reading import (
    rows_of,
)
from tests.released.server import HERE


async def exported_as_released(server):
    """The event's current round, once its CSV files are seen to be the released ones."""
    files = await server.export("Lobby")
    for name in ("standings.csv", "matches.csv"):
        assert rows_of(files[name]) == rows_of((HERE / name).read_bytes())
    return json.loads(files["event.json"])["stages"][-1]["round"]


def test_every_schema_has_its_database():
    scripts = HERE.parents[1].glob("[!.]*/**/migrations/[0-9][0-9][0-9]_*")
    assert {file.name for file in HERE.glob("schema-*.sql")} == {
        f"schema-{int(script.name[:3])}.sql" for script in scripts
    }


@pytest.mark.parametrize("dump", sorted(HERE.glob("schema-*.sql")), ids=lambda file: file.stem)
async def test_a_released_database_opens_whole_and_plays_on(dump, server):
    script = dump.read_text(encoding="utf-8")
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.executescript(script)
        guild, channel, next_at = connection.execute(
            "SELECT guild_id, channel_id, next_at FROM events"
        ).fetchone()
        accounts = "entrants" if dump.stem == "schema-1" else "members"
        users = [user for (user,) in connection.execute(f"SELECT user_id FROM {accounts} WHERE user_id")]
        (entries,) = connection.execute("SELECT count(*) FROM audit").fetchone()
    await server.found([])
    ours = {guild: server.guild, channel: server.channels["Lobby"]}
    ours |= {user: server.guild.add_member(server.env.create_user(str(user))) for user in users}
    for recorded, own in ours.items():
        script = script.replace(str(recorded), str(own.id))
    await server.restart_on(script)
    number = await exported_as_released(server)
    assert len(await server.log("Lobby")) >= entries
    await server.simulation.jump_to(datetime.fromtimestamp(next_at, UTC))
    assert json.loads((await server.export("Lobby"))["event.json"])["stages"][-1]["round"] == number + 1


@pytest.mark.parametrize("saved", sorted(HERE.glob("event-*.json")), ids=lambda file: file.stem)
async def test_a_released_export_imports_to_the_same_results(saved, server):
    await server.found([])
    await server.bring_in("Lobby", saved.read_bytes())
    assert await exported_as_released(server) == json.loads(saved.read_bytes())["stages"][-1]["round"]


async def test_a_released_export_of_teams_imports_to_the_same_results_and_rosters(server):
    await server.found([])
    await server.bring_in("Lobby", (HERE / "teams" / "event-3.json").read_bytes())
    files = await server.export("Lobby")
    for name in ("standings.csv", "matches.csv", "line-ups.csv", "roster.csv"):
        assert rows_of(files[name]) == rows_of((HERE / "teams" / name).read_bytes())
    assert [each["kind"] for each in json.loads(files["event.json"])["invitations"]] == ["stand-in", "asked"]


async def test_a_released_export_of_a_sanctioned_event_has_its_answers_records_and_report(server):
    saved = (HERE / "desk" / "event-5.json").read_bytes()
    await server.found([])
    await server.bring_in("Lobby", saved)
    files = await server.export("Lobby")
    assert files["vekn-report.txt"] == (HERE / "desk" / "vekn-report.txt").read_bytes()
    assert rows_of(files["roster.csv"]) == rows_of((HERE / "desk" / "roster.csv").read_bytes())
    records = [
        each for player in json.loads(files["event.json"])["players"] for each in player.get("sanctions", ())
    ]
    assert [each["level"] for each in records] == ["warning", "penalty"]
