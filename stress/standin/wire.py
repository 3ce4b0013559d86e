"""Servers, users and options, and the JSON in which Discord describes them."""

from dataclasses import dataclass, field
from typing import Any, Literal

Json = dict[str, Any]
Sort = Literal["channels", "roles", "scheduled-events"]

BOT_ID = 900_000_000_000_000_001
INVITED = 117760 | 1 << 38 | 1 << 51
"""View, send, embed, attach and history; send in threads; pin."""
PIN_NOTICE = 6
MANAGE_SERVER, ATTACH_FILES, THREADS = 1 << 5, 1 << 15, 1 << 36 | 1 << 38
WITHOUT_PICTURES = INVITED & ~ATTACH_FILES
MANAGE_CHANNELS, MANAGE_ROLES, CREATE_EVENTS = 1 << 4, 1 << 28, 1 << 44
ROOMS = MANAGE_CHANNELS | MANAGE_ROLES | CREATE_EVENTS | 1 << 20 | 1 << 21
"""With Connect and Speak."""
_BOT_ROLE = BOT_ID + 1
EPOCH_MS = 1420070400000
_LONG_AGO = "2020-01-01T00:00:00+00:00"


@dataclass
class Server:
    id: int
    channels: list[int]
    role: int
    """A role without permissions, to make staff of."""
    permissions: int = INVITED
    """The bot's, in every channel."""
    threads: list[Json] = field(default_factory=list)
    uploads_limited: bool = False
    available: bool = True
    made: dict[Sort, dict[int, Json]] = field(
        default_factory=lambda: {"channels": {}, "roles": {}, "scheduled-events": {}}
    )
    """Since the start, by the bot or by a person."""
    holders: set[tuple[int, int]] = field(default_factory=set)
    """User and role."""

    def user(self, user_id: int, *, manager: bool = False, channel: int = 0) -> "User":
        """A member, typing in the channel of that index."""
        return User(user_id, self, self.channels[channel], manager)


@dataclass(frozen=True)
class User:
    id: int
    server: Server | None = None
    """None in a direct message."""
    channel: int = 1
    manager: bool = False
    roles: tuple[int, ...] = ()


@dataclass(frozen=True)
class Role:
    id: int


@dataclass(frozen=True)
class Channel:
    id: int


Option = str | int | User | Role | Channel


def made_at(snowflake: int) -> float:
    return ((snowflake >> 22) + EPOCH_MS) / 1000


def account(user_id: int) -> Json:
    name = "Roundkeeper" if user_id == BOT_ID else f"Player {user_id}"
    return {
        "id": str(user_id),
        "username": name,
        "discriminator": "0",
        "avatar": None,
        "bot": user_id == BOT_ID,
    }


def application() -> Json:
    return {
        "id": str(BOT_ID),
        "name": "Roundkeeper",
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": account(1),
        "verify_key": "",
        "flags": 0,
    }


def member(user_id: int, roles: tuple[int, ...] = ()) -> Json:
    return {"user": account(user_id), "roles": list(map(str, roles)), "joined_at": _LONG_AGO, "flags": 0}


def role(role_id: int, permissions: int = 0) -> Json:
    return {"id": str(role_id), "name": f"role-{role_id}", "permissions": str(permissions), "colors": {}}


def channel(channel_id: int) -> Json:
    return {"id": str(channel_id), "type": 0, "name": f"channel-{channel_id}", "position": 0}


def direct_channel(channel_id: int, user_id: int) -> Json:
    return {"id": str(channel_id), "type": 1, "recipients": [account(user_id)]}


def thread(thread_id: int, server: Server, parent: int, name: str) -> Json:
    return {
        "id": str(thread_id),
        "type": 12,
        "guild_id": str(server.id),
        "parent_id": str(parent),
        "owner_id": str(BOT_ID),
        "name": name,
        "message_count": 0,
        "member_count": 1,
        "thread_metadata": {
            "archived": False,
            "auto_archive_duration": 10080,
            "archive_timestamp": _LONG_AGO,
        },
    }


def listed(server: Server, sort: Sort) -> list[Json]:
    own = role(_BOT_ROLE) | {"position": 2, "managed": True}
    first = {
        "channels": list(map(channel, server.channels)),
        "roles": [role(server.id, server.permissions), role(server.role), own],
    }
    return [*first.get(sort, ()), *server.made[sort].values()]


def guild(server: Server) -> Json:
    return {
        "id": str(server.id),
        "name": f"Server {server.id}",
        "owner_id": "1",
        "unavailable": False,
        "member_count": 2,
        "roles": listed(server, "roles"),
        "channels": listed(server, "channels"),
        "threads": [each for each in server.threads if not each["thread_metadata"]["archived"]],
        "members": [member(BOT_ID, (_BOT_ROLE,))],
    }


def pin_notice(message_id: int, channel_id: int, pinned: int) -> Json:
    reference = {"message_id": str(pinned), "channel_id": str(channel_id)}
    return message(message_id, channel_id, {}) | {"type": PIN_NOTICE, "message_reference": reference}


def message(message_id: int, channel_id: int, body: Json) -> Json:
    return {
        "id": str(message_id),
        "channel_id": str(channel_id),
        "type": 0,
        "author": account(BOT_ID),
        "content": body.get("content") or "",
        "embeds": body.get("embeds") or [],
        "components": body.get("components") or [],
        "flags": body.get("flags") or 0,
    }


def text_of(body: Json) -> str:
    embeds = (each.get(part) for each in body.get("embeds") or () for part in ("title", "description"))
    laid_out = map(text_of, body.get("components") or ())
    return "\n".join(filter(None, (body.get("content"), body.get("title"), *embeds, *laid_out)))


def custom_ids(node: Json) -> list[str]:
    """Of a message's buttons and menus, or of a form and its boxes."""
    children = [*(node.get("components") or ()), *filter(None, map(node.get, ("component", "accessory")))]
    own = [node["custom_id"]] if "custom_id" in node else []
    return own + [found for child in children for found in custom_ids(child)]


def command(name: str, values: dict[str, Option], focused: str = "") -> Json:
    resolved: dict[str, Json] = {"users": {}, "members": {}, "roles": {}, "channels": {}}
    options: list[Json] = []
    for key, value in values.items():
        given: str | int = value if isinstance(value, str | int) else str(value.id)
        match value:
            case User():
                kind, resolved["users"][str(given)] = 6, account(value.id)
                resolved["members"][str(given)] = member(value.id)
            case Channel():
                kind, resolved["channels"][str(given)] = 7, channel(value.id) | {"permissions": str(INVITED)}
            case Role():
                kind, resolved["roles"][str(given)] = 8, role(value.id)
            case _:
                kind = {str: 3, int: 4, bool: 5}[type(value)]
        options.append({"name": key, "type": kind, "value": given, "focused": key == focused})
    top, *below = name.split()
    for depth, word in enumerate(reversed(below)):
        options = [{"name": word, "type": 2 if depth else 1, "options": options}]
    return {"id": "1", "type": 1, "name": top, "options": options, "resolved": resolved}


def interaction(interaction_id: int, kind: int, user: User, data: Json) -> Json:
    payload: Json = {
        "id": str(interaction_id),
        "application_id": str(BOT_ID),
        "type": kind,
        "token": f"interaction-secret-{interaction_id}",
        "version": 1,
        "attachment_size_limit": 10 * 2**20,
        "app_permissions": str(INVITED),
        "channel_id": str(user.channel),
        "data": data,
    }
    if kind == 3:
        payload["message"] = message(interaction_id, user.channel, {})
    if user.server is None:
        return payload | {"user": account(user.id), "channel": direct_channel(user.channel, user.id)}
    return payload | {
        "guild_id": str(user.server.id),
        "channel": channel(user.channel),
        "member": member(user.id, user.roles) | {"permissions": str(INVITED | MANAGE_SERVER * user.manager)},
    }
