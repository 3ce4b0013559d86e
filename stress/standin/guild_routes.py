"""The stand-in's routes for a server's channels, roles and scheduled events. It remembers who made each."""

import copy
from collections.abc import Awaitable, Callable
from datetime import datetime

from stress.clock import Clock
from stress.standin import wire
from stress.standin.gateway import Gateway
from stress.standin.wire import Json, Server, Sort

Reply = tuple[int, Json | list[Json] | int]
"""A status and its body, or for an error, Discord's code."""

PERSON = 77
_NEEDS = {
    "channels": wire.MANAGE_CHANNELS,
    "roles": wire.MANAGE_ROLES,
    "scheduled-events": wire.CREATE_EVENTS,
}
_UNKNOWN = {"channels": 10003, "roles": 10011, "scheduled-events": 10070}
_CAPS = {"channels": (500, 30013), "roles": (250, 30005), "scheduled-events": (100, 30038)}
_SORTS: dict[str, Sort] = {"channels": "channels", "roles": "roles", "scheduled-events": "scheduled-events"}
_NO_PERMISSION: Reply = 403, 50013


class GuildRoutes:
    def __init__(
        self, servers: dict[int, Server], gateway: Gateway, clock: Clock, new_id: Callable[[], int]
    ) -> None:
        self._servers, self._gateway, self._clock, self._new_id = servers, gateway, clock, new_id
        self.by_people: dict[int, Json] = {}
        """As they made them."""
        self.before_creation: Callable[[Server, Sort, Json], Awaitable[None]] | None = None
        self.after_creation: Callable[[Server, Sort, Json], Awaitable[None]] | None = None
        """Around the moment at which one of the bot's takes effect, and so before it is answered."""

    async def serve(self, route: str, ids: list[int], body: Json) -> Reply | None:
        """None for a route, or a channel, that is not among these."""
        method, *path = route.replace(" /", "/").split("/")
        if path[0] == "channels" and not path[2:]:
            server = next((each for each in self._servers.values() if ids[0] in each.made["channels"]), None)
            return await self._one(method, server, "channels", ids[0], body) if server else None
        if path[0] != "guilds" or not path[2:] or (server := self._servers.get(ids[0])) is None:
            return None
        if path[2] == "members" and path[4:5] == ["roles"]:
            return self._hand(method, server, *ids[1:])
        if (sort := _SORTS.get(path[2])) is None:
            return None
        if ids[1:]:
            return await self._one(method, server, sort, ids[1], body)
        return (200, wire.listed(server, sort)) if method == "GET" else await self._create(server, sort, body)

    async def make_by_hand(self, server: Server, sort: Sort, body: Json) -> None:
        made = await self._add(server, sort, body, PERSON)
        self.by_people[int(made["id"])] = copy.deepcopy(made)

    async def _create(self, server: Server, sort: Sort, body: Json) -> Reply:
        most, code = _CAPS[sort]
        if not self._may(server, sort, body):
            return _NO_PERMISSION
        if len(wire.listed(server, sort)) >= most:
            return 400, code
        start = body.get("scheduled_start_time")
        if start and datetime.fromisoformat(start).timestamp() <= self._clock.time():
            return 400, 50035
        if self.before_creation:
            await self.before_creation(server, sort, body)
        made = await self._add(server, sort, body, wire.BOT_ID)
        if self.after_creation:
            await self.after_creation(server, sort, body)
        return 200, made

    async def _add(self, server: Server, sort: Sort, body: Json, author: int) -> Json:
        usual: dict[Sort, Json] = {
            "channels": {"position": 0, "bitrate": 64000, "user_limit": 0, "parent_id": None},
            "roles": {"position": 1, "permissions": str(server.permissions), "colors": {}},
            "scheduled-events": {"creator_id": str(author), "status": 1},
        }
        made = usual[sort] | copy.deepcopy(body) | {"id": str(self._new_id()), "guild_id": str(server.id)}
        made["parent_id"] = made.get("parent_id") and str(made["parent_id"])
        server.made[sort][int(made["id"])] = made
        await self._tell(server, sort, "CREATE", made)
        return made

    async def _one(self, method: str, server: Server, sort: Sort, which: int, body: Json) -> Reply:
        if (found := server.made[sort].get(which)) is None:
            return 404, _UNKNOWN[sort]
        if method != "GET" and not self._may(server, sort, body):
            return _NO_PERMISSION
        if method == "PATCH":
            found |= body
            await self._tell(server, sort, "UPDATE", found)
        elif method == "DELETE":
            await self.delete(server, sort, which)
        return 200, found

    async def delete(self, server: Server, sort: Sort, which: int) -> None:
        server.holders = {(user, role) for user, role in server.holders if role != which}
        await self._tell(server, sort, "DELETE", server.made[sort].pop(which))

    def _hand(self, method: str, server: Server, user: int, role: int) -> Reply:
        if not server.permissions & wire.MANAGE_ROLES:
            return _NO_PERMISSION
        if role not in server.made["roles"]:
            return 404, _UNKNOWN["roles"]
        (server.holders.add if method == "PUT" else server.holders.discard)((user, role))
        return 200, {}

    def _may(self, server: Server, sort: Sort, body: Json) -> bool:
        needed = _NEEDS[sort]
        for each in body.get("permission_overwrites", ()):
            needed |= wire.MANAGE_ROLES | int(each["allow"]) | int(each["deny"])
        return not needed & ~server.permissions

    async def _tell(self, server: Server, sort: Sort, what: str, thing: Json) -> None:
        """News of scheduled events takes an intent that the bot does not have."""
        if sort == "channels":
            await self._gateway.dispatch(server.id, f"CHANNEL_{what}", thing)
        elif sort == "roles":
            news = {"guild_id": str(server.id), "role": thing, "role_id": thing["id"]}
            await self._gateway.dispatch(server.id, f"GUILD_ROLE_{what}", news)
