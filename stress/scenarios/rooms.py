"""Rooms, roles and scheduled events, with kills and lost answers, while a person copies whatever the bot makes.

What should exist is worked out from the matches and the players, and never from the reconciler's own tables.
"""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import datetime

from stress.play import Event, in_days
from stress.process.options import Kills
from stress.standin import wire
from stress.standin.rest import LOST, Fault
from stress.standin.wire import Json, Server, Sort
from stress.trial import Breach, Trial, expect

_SETTINGS = ("voice_rooms", "player_role", "division_roles", "champion_role", "scheduled_event")
_OWN_POINTS = r"^(records|families)\."
_CHANGES = (
    *(f"POST /guilds/*/{sort}" for sort in ("channels", "roles", "scheduled-events")),
    *(
        f"{method} {path}/*"
        for method in ("PATCH", "DELETE")
        for path in ("/channels", "/guilds/*/roles", "/guilds/*/scheduled-events")
    ),
    *(f"{method} /guilds/*/members/*/roles/*" for method in ("PUT", "DELETE")),
)
_PLAYERS = range(100, 107)
_VOICE, _MEMBER = 2, 1


def _plain(name: str) -> str:
    return re.sub(r" · [0-9a-f]{8}$", "", name)


class _Watch:
    """One server, as a person in it sees it."""

    def __init__(self, trial: Trial) -> None:
        self.trial, self.routes = trial, trial.discord.guild_routes
        permissions = wire.WITHOUT_PICTURES | wire.ROOMS
        self.server = trial.discord.add_server(permissions=permissions)
        self.routes.before_creation, self.routes.after_creation = self._forestall, self._copy
        self._doubles: list[str] = []

    async def _forestall(self, server: Server, sort: Sort, body: Json) -> None:
        await self.routes.make_by_hand(server, sort, body | {"name": _plain(body["name"]), "parent_id": None})

    async def _copy(self, server: Server, sort: Sort, body: Json) -> None:
        """With its mark, before the bot has had its answer."""
        await self.routes.make_by_hand(server, sort, body | {"parent_id": None})
        self.trial.figures["look-alikes made by a person"] += 2
        names = Counter((_plain(each["name"]), each.get("scheduled_start_time")) for each in self.bots(sort))
        self._doubles += [f"{name} was made twice" for (name, _), times in names.items() if times > 1]

    def bots(self, sort: Sort) -> list[Json]:
        return [each for key, each in self.server.made[sort].items() if key not in self.routes.by_people]

    def _harm(self) -> Iterator[str]:
        yield from self._doubles
        standing = {key: each for things in self.server.made.values() for key, each in things.items()}
        for key, made in self.routes.by_people.items():
            if standing.get(key) != made or any(role == key for _, role in self.server.holders):
                yield f"A person's {made['name']} was changed, deleted or handed out"
        for role in self.bots("roles"):
            if int(role["permissions"]):
                yield f"{role['name']} has permissions"

    def _differences(self, event: Event, champion: int | None) -> Iterator[str]:
        row, now = event.row, self.trial.discord.clock.time()
        live, channels = row["status"] == "live", self.bots("channels")
        playing = {
            each["entrant_id"]: each["user_id"]
            for each in self.trial.rows(
                "SELECT * FROM members JOIN entrants ON entrants.id = entrant_id WHERE status = 'active'"
            )
        }
        rooms = {
            each["name"]: {int(o["id"]) for o in each["permission_overwrites"] if o["type"] == _MEMBER}
            - {wire.BOT_ID}
            for each in channels
            if each["type"] == _VOICE
        }
        tables = [{playing[seat] for seat in m["seats"] if seat in playing} for m in event.matches() if live]
        if sorted(map(sorted, filter(None, rooms.values()))) != sorted(map(sorted, filter(None, tables))):
            yield f"The rooms are {rooms} for the tables {tables}"
        if len(channels) != len(rooms) + bool(rooms) or (channels and not live):
            yield f"There are orphans among {[each['name'] for each in channels]}"
        roles = {
            each["name"]: {user for user, role in self.server.holders if role == int(each["id"])}
            for each in self.bots("roles")
        }
        due: dict[str, set[int]] = {"champion": {champion} if champion else set()}
        if live:
            due["player"] = set(playing.values())
            sql = "SELECT entrant_id, division, format FROM placements JOIN groups ON groups.id = group_id"
            for each in self.trial.rows(sql):
                title = "Feeder" if each["format"] == "feeder" else f"Division {each['division']}"
                due.setdefault(title, set()).update(filter(None, [playing.get(each["entrant_id"])]))
        if roles != {f"{row['name']} {title}": users for title, users in due.items() if users or live}:
            yield f"The roles are {roles}, and not {due}"
        starts = [
            datetime.fromisoformat(e["scheduled_start_time"]).timestamp()
            for e in self.bots("scheduled-events")
        ]
        coming = [at for at in starts if not (live and now - 3600 < at <= now)]
        if coming != ([row["next_at"]] if live else []):
            yield f"The scheduled events are at {starts}, and the next date is {row['next_at']}"
        limited = {str(each.subject) for each in self.trial.discord.requests if each.status == 429}
        for each in (each for sort in self.server.made for each in self.bots(sort)):
            # A room does not wait for the limit on new names.
            if _plain(each["name"]) != each["name"] and each["id"] not in limited:
                yield f"{each['name']} still has its mark"

    async def settle(self, event: Event, champion: int | None = None) -> None:
        trial, clock = self.trial, self.trial.discord.clock

        def is_idle() -> bool:
            expect(not (harm := list(self._harm())), "; ".join(harm))
            if busy := trial.rows("SELECT 1 FROM upkeep WHERE due_at < ?", clock.time() + 60):
                # The bot waits after a failure, and for a request that may still be on its way.
                clock.skip(3)
            return not busy

        await trial.settle()
        await trial.until(is_idle, "the reconciler is idle")
        try:
            await trial.until(lambda: not any(self._differences(event, champion)), "all is in step", 10)
        except Breach as breach:
            raise Breach("; ".join(self._differences(event, champion)) or str(breach)) from None
        await trial.settle()
        expect(not (harm := list(self._harm())), "; ".join(harm))
        trial.figures["checks of rooms and roles"] += 1


async def _begin(watch: _Watch) -> Event:
    await watch.trial.start()
    event = await Event.create(watch.trial, watch.server, _PLAYERS, format="conference", league_size=3)
    await event.order("event settings", setting="seasons", value="1")
    for name in _SETTINGS:
        await event.order("event settings", setting=name, value="yes")
    await watch.settle(event)
    return event


async def _season(watch: _Watch, event: Event) -> None:
    trial = watch.trial
    await event.order("round postpone", to=in_days(trial, 3))
    await watch.settle(event)
    await event.next_round()
    await watch.settle(event)
    await event.order("player drop", player=f"#{event.matches()[-1]['seats'][1]}")
    await watch.settle(event)
    top = trial.rows("SELECT entrant_id FROM placements ORDER BY group_id, id")[0]["entrant_id"]
    while event.row["status"] == "live":
        for match in event.matches():
            await event.set_result(match, [2, 1] if match["seats"][1] == top else [1, 2])
        await watch.settle(event)
        if trial.killing and event.row["round"] == 1:
            # A room that is used again passes the same points as a new one.
            trial.killing.spared = frozenset(each for each in trial.killing.spared if " room " not in each)
            await trial.restart()
        elif event.row["round"] == 2:
            room = next(each for each in watch.bots("channels") if each["type"] == _VOICE)
            await watch.routes.delete(watch.server, "channels", int(room["id"]))
        await event.next_round()
        await watch.settle(event, None if event.row["status"] == "live" else event.player(top).id)
    await event.order("event settings", setting="champion_role", value="no")
    await watch.settle(event)


async def rooms_and_roles(trial: Trial) -> None:
    """A Conference's season with all five settings. The bot dies at each write and request of the reconciler."""
    watch, trial.killing = _Watch(trial), Kills(only=_OWN_POINTS)
    trial.options["without_workers"] = True
    await _season(watch, await _begin(watch))


async def lost_answers_about_rooms(trial: Trial) -> None:
    """The same season. Each kind of change takes effect, and is then answered with a 502, a 503 and silence.

    Before that it is refused with a 429, once briefly and once for longer than a request waits.
    """
    watch = _Watch(trial)
    trial.options["without_workers"] = True
    faults = [Fault(route, status, accepted=True) for route in _CHANGES for status in (502, 503, LOST)]
    trial.discord.faults += [Fault(route, 429, retry_after=wait) for route in _CHANGES for wait in (0.2, 45)]
    trial.discord.faults += faults
    await _season(watch, await _begin(watch))
    unmet = {fault.route for fault in faults if fault.times and fault.status == 502}
    expect(not unmet, f"The season never asked for {unmet}")
    trial.figures["answers lost after they took effect"] += sum(not fault.times for fault in faults)


async def first_roles(trial: Trial, only: str) -> None:
    """The short run for the sabotages: as far as sign-up, with kills at the points that match."""
    watch, trial.killing = _Watch(trial), Kills(only=only)
    await _begin(watch)
