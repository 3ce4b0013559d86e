"""A stand-in for Discord's REST API and gateway, on 127.0.0.1.

    async with Discord() as discord:
        servers = [discord.add_server() for _ in range(2500)]  # or add_server(id, [channel ids])
        async with Bot(discord, folder) as bot:              # see stress.process.launcher
            staff = servers[0].user(1, manager=True)
            answer = await discord.command(staff, "event create", name="Cup", format="feeder")
            print(answer.text, answer.acknowledged_in, answer.answered_in)
            await discord.press(servers[0].user(2), "rk:join:1")

Add servers before the bot starts. `history` holds each channel's messages, and `requests` every request
that counts towards the rate limit. Append to `faults` to make Discord misbehave. Each route has its
limit (see stress.standin.limits), and `rate_limit` is the global one, in requests a second.
"""

import asyncio
import json
import re
import time
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from email.utils import formatdate
from typing import Any, NamedTuple, Self

from aiohttp import web

from stress.clock import Clock
from stress.standin import wire
from stress.standin.gateway import Gateway
from stress.standin.guild_routes import GuildRoutes
from stress.standin.limits import Limits, refusal
from stress.standin.wire import Json, Option, Server, User

TOKEN = "OTAwMDAwMDAwMDAwMDAwMDAx.stand-in.only-good-on-loopback"
SEND, EDIT, HISTORY = "POST /channels/*/messages", "PATCH /channels/*/messages/*", "GET /channels/*/messages"
LOST = 0
"""In place of a status: the connection is cut."""

_ATTACHMENT = 11
_ERROR_CODES = {403: 50001, 404: 10003}


class Unanswered(Exception):
    """The bot died, or kept silent."""


@dataclass
class Fault:
    route: str
    """A regular expression for routes such as `POST /channels/*/messages`."""
    status: int
    times: float = 1
    accepted: bool = False
    """The request takes effect all the same."""
    channel: int | None = None
    retry_after: float = 0.2
    everywhere: bool = False
    """A 429 is the global one."""
    code: int = 0


class Request(NamedTuple):
    at: float
    """By `time.monotonic`."""
    route: str
    subject: int
    """The first id in the path."""
    status: int


@dataclass
class Answer:
    shard: int = 0
    server: int = 0
    sent_at: float = field(default_factory=time.perf_counter)
    acknowledged_in: float | None = None
    answered_in: float | None = None
    """Seconds until the text was there. A picture may follow."""
    body: Json = field(default_factory=dict)
    private: bool = False
    done: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def text(self) -> str:
        return wire.text_of(self.body)

    @property
    def custom_ids(self) -> list[str]:
        return wire.custom_ids(self.body)


def _json(data: Any, status: int = 200) -> web.Response:
    # discord.py takes no charset after the type, and takes a 429 without Via for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 stand-in"}
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)


def _error(status: int, code: int = 0, retry_after: float = 0, everywhere: bool = False) -> web.Response:
    limit = {"retry_after": retry_after, "global": everywhere} if status == 429 else {}
    code = code or _ERROR_CODES.get(status, 0)
    response = _json({"message": f"Error {status}", "code": code, **limit}, status)
    response.headers.update(refusal(retry_after, everywhere=everywhere) if limit else {})
    return response


async def _body(request: web.Request) -> Any:
    if request.content_type == "multipart/form-data":
        form = await request.post()
        files = {part.filename: part.file.read() for part in form.values() if isinstance(part, web.FileField)}
        return json.loads(str(form["payload_json"])) | {"files": files}
    return json.loads(await request.read() or "{}")


class Discord:
    def __init__(self, *, shards: int = 1) -> None:
        self.clock = Clock()
        self.url = ""
        self.token = TOKEN
        self.rate_limit: int | None = 50
        self.limits = Limits(self.clock)
        self.answering = asyncio.Event()
        """While it is clear, requests hang, other than the answers to interactions."""
        self.answering.set()
        self.nonce_seconds = 120.0
        self.patience = 30.0
        """Seconds to wait for the answer to an interaction."""
        self.servers: dict[int, Server] = {}
        self.gateway = Gateway(self.servers, shards)
        self.guild_routes = GuildRoutes(self.servers, self.gateway, self.clock, self.new_id)
        self.history: dict[int, dict[int, Json]] = defaultdict(dict)
        """By channel and id. The nonces in it are for the checker: the bot is never shown them again."""
        self.sent: dict[str, str] = {}
        """The words with which each nonce first went out, whatever became of its message."""
        self.commands: list[Json] = []
        self.departed: set[int] = set()
        """Users who have left every server."""
        self.faults: list[Fault] = []
        self.requests: list[Request] = []
        self._answers: dict[int, Answer] = {}
        self._files: dict[str, bytes] = {}
        self._nonces: dict[tuple[int, str], tuple[float, int]] = {}
        self._last_id = self._used = 0
        self._window = 0.0

    async def __aenter__(self) -> Self:
        app = web.Application(client_max_size=30 * 2**20)
        app.router.add_get("/gateway/", self.gateway.serve)
        app.router.add_route("*", "/api/v10/{path:.*}", self._serve)
        app.on_response_prepare.append(self._date)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        self.gateway.url = f"{self.url.replace('http', 'ws')}/gateway/"
        return self

    async def __aexit__(self, *_: object) -> None:
        self.answering.set()
        await self._runner.cleanup()

    def new_id(self) -> int:
        self._last_id = max(self._last_id + 1, int(self.clock.time() * 1000 - wire.EPOCH_MS) << 22)
        return self._last_id

    def add_server(
        self, server_id: int = 0, channels: list[int] | None = None, permissions: int = wire.INVITED
    ) -> Server:
        channels = channels or [self.new_id(), self.new_id()]
        server = Server(server_id or self.new_id(), channels, self.new_id(), permissions)
        self.servers[server.id] = server
        return server

    def busiest_second(self, since: int = 0) -> int:
        """The most requests within any one second. `since` is an index of `requests`."""
        times = [request.at for request in self.requests[since:]]
        return max(bisect_left(times, at + 1) - index for index, at in enumerate(times))

    # What users do

    async def command(self, user: User, command: str, /, **options: Option) -> Answer:
        return await self.interact(user, 2, wire.command(command, options))

    async def press(self, user: User, custom_id: str, values: list[str] | None = None) -> Answer:
        """A button, or with `values` a menu."""
        kind = {"component_type": 2} if values is None else {"component_type": 3, "values": values}
        return await self.interact(user, 3, {"custom_id": custom_id, **kind})

    async def submit(self, user: User, custom_id: str, boxes: dict[str, str]) -> Answer:
        rows = [{"type": 18, "component": {"type": 4, "custom_id": k, "value": v}} for k, v in boxes.items()]
        return await self.interact(user, 5, {"custom_id": custom_id, "components": rows})

    async def upload(self, user: User, name: str, content: bytes) -> Answer:
        """With `/event import`."""
        number = str(self.new_id())
        self._files[path := f"/attachments/{number}"] = content
        url = f"{self.url}/api/v10{path}"
        data = wire.command("event import", {"file": number})
        data["options"][0]["options"][0]["type"] = _ATTACHMENT
        file = {"id": number, "filename": name, "size": len(content), "url": url, "proxy_url": url}
        data["resolved"]["attachments"] = {number: file}
        return await self.interact(user, 2, data)

    async def interact(self, user: User, kind: int, data: Json) -> Answer:
        """Raises `Unanswered`."""
        server_id = user.server.id if user.server else 0
        number, answer = self.new_id(), Answer(self.gateway.shard_of(server_id), server_id)
        self._answers[number] = answer
        try:
            if self.gateway.has([answer.shard]):
                payload = wire.interaction(number, kind, user, data)
                await self.gateway.dispatch(server_id, "INTERACTION_CREATE", payload)
                await asyncio.wait_for(answer.done.wait(), self.patience)
        except TimeoutError:
            pass
        finally:
            del self._answers[number]
        if answer.answered_in is None:
            raise Unanswered(data.get("custom_id") or data["name"])
        return answer

    def bot_died(self, shards: range) -> None:
        self.gateway.forget(shards)
        for answer in self._answers.values():
            if answer.shard in shards:
                answer.done.set()

    # What the bot asks

    async def _serve(self, request: web.Request) -> web.Response:
        path = "/" + request.match_info["path"]
        if path in self._files:
            return web.Response(body=self._files.pop(path))
        ids = [int(each) for each in re.findall(r"[0-9]+", path)]
        route = f"{request.method} {re.sub(r'[^/]*[0-9]+', '*', path)}"
        try:
            body = await _body(request)
        except (ConnectionError, ValueError):
            return _error(400)
        counted = not path.startswith(("/interactions", "/webhooks"))

        async def act() -> web.Response:
            if "files" in body and self._limits_uploads(ids[0] if counted else ids[-1]):
                return _error(403, 400001)
            if not counted:
                return self._reply(route, ids[-1], body)
            if request.headers.get("Authorization") != f"Bot {self.token}":
                return _error(401)
            return await self._rest(route, ids, body, request)

        subject = ids[0] if ids else 0
        if counted and (wait := self._over_limit()):
            response: web.Response | None = _error(429, retry_after=wait, everywhere=True)
        elif counted:
            headers, wait = self.limits.admit(route, ids, body)
            response = (
                _error(429, retry_after=wait) if wait else await self._unless_faulty(route, subject, act)
            )
            if response is not None and response.status < 500:
                response.headers.update(headers)
        else:
            response = await self._unless_faulty(route, subject, act)
        if counted:
            status = LOST if response is None else response.status
            self.requests.append(Request(time.monotonic(), route, subject, status))
            await self.answering.wait()
        if response is None and request.transport:
            request.transport.abort()
        return _error(500) if response is None else response

    async def _date(self, request: web.Request, response: web.StreamResponse) -> None:
        response.headers["Date"] = formatdate(self.clock.time(), usegmt=True)

    def _limits_uploads(self, subject: int) -> bool:
        """For a channel or an interaction."""
        asked_in = self._answers.get(subject, Answer()).server
        limited = (each for each in self.servers.values() if each.uploads_limited)
        return any(each.id == asked_in or subject in each.channels for each in limited)

    def _over_limit(self) -> float:
        if (now := time.monotonic()) >= self._window:
            self._window, self._used = now + 1, 0
        self._used += 1
        return self._window - now if self.rate_limit and self._used > self.rate_limit else 0

    async def _unless_faulty(
        self, route: str, subject: int, act: Callable[[], Awaitable[web.Response]]
    ) -> web.Response | None:
        for fault in self.faults:
            named = fault.route == route or re.fullmatch(fault.route, route)
            if fault.times > 0 and named and fault.channel in (None, subject):
                fault.times -= 1
                if fault.accepted:
                    await act()
                if fault.status == LOST:
                    return None
                return _error(fault.status, fault.code, fault.retry_after, fault.everywhere)
        return await act()

    def _reply(self, route: str, number: int, body: Json) -> web.Response:
        answer, first = self._answers.get(number, Answer()), route.endswith("/callback")
        elapsed, shown = time.perf_counter() - answer.sent_at, body.get("data", {}) if first else body
        if first:
            answer.acknowledged_in = elapsed
            answer.private = bool(shown.get("flags", 0) & 64) or body["type"] in (8, 9)
        if answer.answered_in is None and not (first and body["type"] in (5, 6)):
            answer.answered_in, answer.body = elapsed, shown
            answer.done.set()
        return _json({"interaction": {"id": str(number)}} if first else wire.message(number, 1, body))

    async def _rest(self, route: str, ids: list[int], body: Any, request: web.Request) -> web.Response:
        if reply := await self.guild_routes.serve(route, ids, body):
            return _error(reply[0], reply[1]) if isinstance(reply[1], int) else _json(reply[1])
        match route:
            case "GET /users/@me":
                return _json(wire.account(wire.BOT_ID))
            case "GET /*/applications/@me":
                return _json(wire.application())
            case "GET /gateway/bot":
                return _json(
                    {"url": self.gateway.url, "shards": self.gateway.shards, "session_start_limit": {}}
                )
            case "PUT /applications/*/commands":
                self.commands = body
                return _json([each | {"id": "1", "application_id": str(wire.BOT_ID)} for each in body])
            case "GET /guilds/*/members/*":
                return _error(404, 10007) if ids[1] in self.departed else _json(wire.member(ids[1]))
            case "POST /users/@me/channels":
                return _json(wire.direct_channel(int(body["recipient_id"]), int(body["recipient_id"])))
            case "POST /channels/*/threads":
                server = next(each for each in self.servers.values() if ids[0] in each.channels)
                server.threads.append(thread := wire.thread(self.new_id(), server, ids[0], body["name"]))
                await self.gateway.dispatch(server.id, "THREAD_CREATE", thread | {"newly_created": True})
                return _json(thread)
            case "POST /channels/*/messages":
                return _json(self._send(ids[0], body))
            case "PATCH /channels/*/messages/*":
                if ids[1] not in self.history[ids[0]]:
                    return _error(404, 10008)
                self.history[ids[0]][ids[1]] |= (edited := wire.message(ids[1], ids[0], body))
                return _json(edited)
            case "DELETE /channels/*/messages/*":
                return (
                    web.Response(status=204) if self.history[ids[0]].pop(ids[1], None) else _error(404, 10008)
                )
            case "PUT /channels/*/messages/pins/*" | "DELETE /channels/*/messages/pins/*":
                return self._pin(*ids, pinned=route.startswith("PUT"))
            case "PUT /channels/*/thread-members/*":
                return web.Response(status=204)
            case "DELETE /channels/*":
                return _error(404)
            case "GET /channels/*" | "PATCH /channels/*":
                return await self._thread(ids[0], body)
            case "GET /channels/*/messages":
                before, messages = int(request.query.get("before", 2**64)), self.history[ids[0]]
                found = [messages[each] for each in reversed(messages) if each < before]
                page = found[: int(request.query["limit"])]
                return _json([{k: v for k, v in each.items() if k != "nonce"} for each in page])
        return _error(405)

    def _pin(self, channel_id: int, message_id: int, *, pinned: bool) -> web.Response:
        messages = self.history[channel_id]
        if message_id not in messages:
            return _error(404, 10008)
        if pinned and not messages[message_id].get("pinned"):
            notice = self.new_id()
            messages[notice] = wire.pin_notice(notice, channel_id, message_id)
        messages[message_id]["pinned"] = pinned
        return web.Response(status=204)

    async def _thread(self, thread_id: int, changes: Json) -> web.Response:
        for server in self.servers.values():
            for thread in (each for each in server.threads if each["id"] == str(thread_id)):
                if (
                    changes
                    and changes.get("archived", thread["thread_metadata"]["archived"])
                    and "name" in changes
                ):
                    return _error(400, 50083)
                if changes:
                    thread["name"] = changes.pop("name", thread["name"])
                    thread["thread_metadata"] |= changes
                    await self.gateway.dispatch(server.id, "THREAD_UPDATE", thread)
                return _json(thread)
        return _error(404)

    def _send(self, channel_id: int, body: Json) -> Json:
        key, now, messages = (channel_id, str(body.get("nonce"))), self.clock.time(), self.history[channel_id]
        at, message_id = self._nonces.get(key, (0, 0))
        if not body.get("enforce_nonce") or now - at >= self.nonce_seconds or message_id not in messages:
            message_id = self.new_id()
            messages[message_id] = wire.message(message_id, channel_id, body) | {"nonce": body.get("nonce")}
            self._nonces[key] = now, message_id
            self.sent.setdefault(key[1], wire.text_of(body))
        return messages[message_id]
