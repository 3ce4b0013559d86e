"""A large database for the service benchmark: leagues played through the real use cases, then copied."""

import sqlite3
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path
from random import Random
from typing import Any

from engine.scoring.base import Places
from league.access.actors import Member
from league.actions import rounds
from league.actions.events import creating
from league.actions.events.imports import import_roster
from league.actions.matches import results
from league.director.tick import tick
from league.files.roster.reader import Listed, Roster
from league.service import Request, Service
from league.workers.pool import Workers
from storage import matches
from storage.database import Database
from tests.support.database import sql

WEEK = timedelta(days=7)
LEAGUE_PLAYERS, LEAGUE_ROUNDS, EVENTS_PER_SERVER = 20, 10, 4
FIRST_SERVER, FIRST_CHANNEL, FIRST_USER, STAFF = 1_000, 1_000_000, 5_000, 1

# For each table, the columns that hold another table's id.
_LINKS = {
    "events": {},
    "entrants": {"event_id": "events"},
    "stages": {"event_id": "events"},
    "groups": {"event_id": "events"},
    "members": {"event_id": "events", "entrant_id": "entrants"},
    "placements": {"group_id": "groups", "entrant_id": "entrants"},
    "rounds": {"event_id": "events", "group_id": "groups"},
    "matches": {"event_id": "events", "group_id": "groups"},
    "posts": {"event_id": "events"},
    "audit": {"event_id": "events"},
}


class Host:
    """The use cases on a database, with a clock of its own and no Discord."""

    def __init__(self, path: Path, workers: Workers, now: datetime) -> None:
        self.now = now
        self.service = Service(Database(path), workers, lambda: self.now, Random(1))

    async def __aenter__(self) -> "Host":
        await self.service.database.open()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.service.database.close()

    async def create(self, staff: Member, format_name: str, players: int, **settings: Any) -> int:
        first = f"{self.now + timedelta(hours=2):%Y-%m-%d %H:%M}"
        new = creating.NewEvent(
            f"{format_name} {staff.channel_id}", format_name, first, settings | {"reminders": False}
        )
        event = await creating.create(self.service, staff, new)
        listed = (Listed(f"Player {n}", 1000 + n * 7 % 1500, FIRST_USER + n) for n in range(players))
        await import_roster(Request(self.service, staff, event), Roster(tuple(listed), ()))
        return event

    async def pass_week(self) -> None:
        # There is no sender here, and a round that nobody was shown would not close.
        async with self.service.database.write() as tx:
            await tx.run(
                "UPDATE posts INDEXED BY posts_unseen SET shown = wanted WHERE kind = 'round' AND shown = 0"
            )
        self.now += WEEK
        await tick(self.service)

    async def open_matches(
        self, guild_id: int, event: int
    ) -> list[tuple[int, tuple[int, ...], list[Member]]]:
        async with self.service.database.read() as tx:
            users = dict(await tx.run("SELECT entrant_id, user_id FROM members WHERE event_id = ?", event))
            rows = await matches.in_state(tx, event, "open")
        return [(row.id, row.seats, [Member(guild_id, users[seat]) for seat in row.seats]) for row in rows]

    async def play(self, guild_id: int, event: int) -> None:
        dice = Random(event)
        for match, seats, (first, second) in await self.open_matches(guild_id, event):
            places = Places(dict(zip(seats, dice.sample((1, 2), 2), strict=True)))
            await results.report(Request(self.service, first, event), match, places)
            await results.confirm(Request(self.service, second, event), match, 1)


def server_of(event: int) -> int:
    return FIRST_SERVER + (event - 1) // EVENTS_PER_SERVER


def channel_of(event: int) -> int:
    return FIRST_CHANNEL + event - 1


async def populate(path: Path, workers: Workers, leagues: int, now: datetime) -> None:
    """Feeders of 20 with ten rounds played and the eleventh open, each with its posts and its log."""
    async with Host(path, workers, now - (LEAGUE_ROUNDS + 1) * WEEK - timedelta(hours=3)) as host:
        staff = Member(server_of(1), STAFF, "Staff", channel_of(1), manages_server=True)
        event = await host.create(staff, "feeder", LEAGUE_PLAYERS, rounds=30)
        host.now += timedelta(hours=3)
        await host.pass_week()
        for _ in range(LEAGUE_ROUNDS):
            await host.play(staff.guild_id, event)
            await host.pass_week()
    with closing(sqlite3.connect(path)) as connection, connection:
        _copy_event(connection, leagues)
    mark_delivered(path)


async def add_large_swiss(path: Path, workers: Workers, now: datetime, event: int) -> None:
    """A Swiss of 1,000 after six rounds, whose next round is FIDE's: the slowest draw there is."""
    async with Host(path, workers, now) as host:
        staff = Member(server_of(event), STAFF, "Staff", channel_of(event), manages_server=True)
        await host.create(staff, "swiss", 1000, rounds=9, pace="staff")
        for _ in range(6):
            await rounds.next_round(Request(host.service, staff, event))
            await host.play(staff.guild_id, event)
    sql(path, "UPDATE events SET settings = json_set(settings, '$.system', 'fide') WHERE id = ?", event)


def _copy_event(connection: sqlite3.Connection, leagues: int) -> None:
    connection.execute("PRAGMA synchronous = OFF")
    size = {table: connection.execute(f"SELECT max(id) FROM {table}").fetchone()[0] for table in _LINKS}
    connection.execute("CREATE TEMP TABLE copies (n INTEGER PRIMARY KEY)")
    connection.executemany("INSERT INTO copies VALUES (?)", ((n,) for n in range(1, leagues)))
    shift = f"n * {size['entrants']}"
    special = {
        "guild_id": f"guild_id + n / {EVENTS_PER_SERVER}",
        "channel_id": "channel_id + n",
        "seats": f"json_array(json_extract(seats, '$[0]') + {shift}, json_extract(seats, '$[1]') + {shift})",
        "subject": f"subject + n * CASE kind WHEN 'round' THEN {size['rounds']}"
        f" WHEN 'report' THEN {size['matches']} ELSE 0 END",
    }
    for table, links in _LINKS.items():
        moved = {
            column: f"{column} + n * {size[target]}" for column, target in ({"id": table} | links).items()
        }
        columns = [row[1] for row in connection.execute(f"PRAGMA table_info({table})")]
        values = ", ".join((special | moved).get(column, column) for column in columns)
        connection.execute(
            f"INSERT INTO {table} SELECT {values} FROM copies CROSS JOIN {table} ORDER BY n, id"
        )


def mark_delivered(path: Path) -> None:
    """Each post's message gets the post's own id."""
    sql(path, "UPDATE posts SET shown = wanted, message_id = id WHERE shown < wanted")


def add_history(path: Path, event: int, rounds: int) -> None:
    """Put played rounds before a Feeder's first, which is open. Each pairs its players anew, with its reasons."""
    with closing(sqlite3.connect(path, timeout=60)) as connection, connection:
        run = connection.execute
        first, players = run("SELECT min(id), count(*) FROM entrants WHERE event_id = ?", (event,)).fetchone()
        for table, column in (("matches", "round"), ("rounds", "number"), ("groups", "round")):
            run(f"UPDATE {table} SET {column} = ? WHERE event_id = ?", (rounds + 1, event))
        run("UPDATE matches SET key = round || '.' || number WHERE event_id = ?", (event,))
        run("UPDATE audit SET changes = NULL WHERE event_id = ?", (event,))
        run("CREATE TEMP TABLE moved (old INTEGER PRIMARY KEY, new)")
        one, other = (f"json_extract(seats, '$[{n}]')" for n in (0, 1))
        new_one, new_other = (f"(SELECT new FROM moved WHERE old = {seat})" for seat in (one, other))
        reasons = "reasons"
        for old, new in ((one, "'a'"), (other, "'b'"), ("'a'", new_one), ("'b'", new_other)):
            reasons = f"""replace({reasons}, '"entrant":' || {old} || '}}', '"entrant":' || {new} || '}}')"""
        ids = range(first, first + players)
        for number in range(1, rounds + 1):
            shuffled = Random(number).sample(ids, players)
            connection.executemany("REPLACE INTO moved VALUES (?, ?)", zip(ids, shuffled, strict=True))
            played = {
                "matches": {
                    "round": str(number),
                    "key": f"'{number}.' || number",
                    "seats": f"json_array({new_one}, {new_other})",
                    "reasons": reasons,
                    **_settled(new_one),
                },
                "rounds": {"number": str(number), "state": "'closed'", "closed_at": "unixepoch()"},
            }
            for table, changes in played.items():
                columns = [row[1] for row in run(f"PRAGMA table_info({table})")][1:]
                values = ", ".join(changes.get(column, column) for column in columns)
                open_ones = f"FROM {table} WHERE event_id = {event} AND state = 'open'"
                run(f"INSERT INTO {table} ({', '.join(columns)}) SELECT {values} {open_ones}")


def _settled(by: str) -> dict[str, str]:
    places = f"json(iif({by} * 2654435761 % 1000 < 500, '[1,2]', '[2,1]'))"
    result = f"json_object('places', {places}, 'scores', json('[]'))"
    return {"result": result, "state": "'done'", "settled_at": "opened_at", "due_at": "NULL"}


def settle_all(path: Path, event: int) -> None:
    """Give every open match a result."""
    changes = ", ".join(f"{column} = {value}" for column, value in _settled("id").items())
    sql(path, f"UPDATE matches SET {changes} WHERE event_id = ? AND state = 'open'", event)
