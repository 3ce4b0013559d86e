"""The stand-in's gateway: it identifies shards, resumes them, and sends them events."""

import asyncio
import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from aiohttp import WSMsgType, web

from stress.standin import wire
from stress.standin.wire import Json, Server


@dataclass
class _Session:
    socket: web.WebSocketResponse
    transport: asyncio.Transport | None
    sequence: int = 0

    async def dispatch(self, event: str, data: Json) -> None:
        self.sequence += 1
        await self.socket.send_json({"op": 0, "t": event, "s": self.sequence, "d": data})


class Gateway:
    def __init__(self, servers: dict[int, Server], shards: int) -> None:
        self.url = ""
        self.shards = shards
        self.logins = self.resumes = 0
        self.refusal: int | None = None
        """A close code with which to answer every login, and every attempt to resume."""
        self.down: set[int] = set()
        """Shards whose logins get no answer for now."""
        self._servers = servers
        self._sessions: dict[int, _Session] = {}

    @property
    def connected(self) -> bool:
        return len(self._sessions) == self.shards

    def has(self, shards: Iterable[int]) -> bool:
        return self._sessions.keys() >= set(shards)

    def shard_of(self, server_id: int) -> int:
        return (server_id >> 22) % self.shards

    async def dispatch(self, server_id: int, event: str, data: Json) -> None:
        """As with Discord, an event for a shard that is not connected is lost."""
        if session := self._sessions.get(self.shard_of(server_id)):
            with suppress(ConnectionError):
                await session.dispatch(event, data)

    async def drop(self, how: str, shards: Iterable[int] | None = None) -> None:
        """`cut` the connection, ask for a `reconnect`, `invalidate` the session, or close with a code."""
        for session in self.forget(shards):
            if how == "cut" and session.transport:
                session.transport.abort()
            elif how.isdecimal():
                await session.socket.close(code=int(how))
            else:
                await session.socket.send_json({"op": 7 if how == "reconnect" else 9, "d": False})

    async def set_available(self, server: Server, available: bool) -> None:
        server.available, gone = available, {"id": str(server.id), "unavailable": True}
        await self.dispatch(
            server.id, *(("GUILD_CREATE", wire.guild(server)) if available else ("GUILD_DELETE", gone))
        )

    def forget(self, shards: Iterable[int] | None = None) -> list[_Session]:
        lost = self._sessions.keys() & (self._sessions if shards is None else shards)
        return [self._sessions.pop(shard) for shard in lost]

    async def serve(self, request: web.Request) -> web.StreamResponse:
        session = _Session(web.WebSocketResponse(timeout=1), request.transport)
        shaken = False
        with suppress(ConnectionError):
            await session.socket.prepare(request)
            shaken = True
            await session.socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
            async for frame in session.socket:
                if frame.type is WSMsgType.TEXT:
                    await self._answer(session, json.loads(frame.data))
        self._sessions = {shard: each for shard, each in self._sessions.items() if each is not session}
        # The bot may have been killed before the handshake was over.
        return session.socket if shaken else web.Response(status=400)

    async def _answer(self, session: _Session, frame: Json) -> None:
        if frame["op"] in (2, 6):
            shard = frame["d"]["shard"][0] if frame["op"] == 2 else int(frame["d"]["session_id"])
            while shard in self.down:
                await asyncio.sleep(0.05)
        if frame["op"] == 1:
            await session.socket.send_json({"op": 11})
        elif frame["op"] == 2:
            self.logins += 1
            if self.refusal:
                await session.socket.close(code=self.refusal)
            else:
                await self._welcome(session, frame["d"]["shard"][0])
        elif frame["op"] == 6 and self.refusal:
            await session.socket.close(code=self.refusal)
        elif frame["op"] == 6:
            self.resumes += 1
            session.sequence = frame["d"]["seq"] or 0
            await session.dispatch("RESUMED", {})
            self._sessions[int(frame["d"]["session_id"])] = session

    async def _welcome(self, session: _Session, shard: int) -> None:
        own = [server for server in self._servers.values() if self.shard_of(server.id) == shard]
        ready = {
            "user": wire.account(wire.BOT_ID),
            "guilds": [{"id": str(server.id), "unavailable": True} for server in own],
            "session_id": str(shard),
            "resume_gateway_url": self.url,
            "shard": [shard, self.shards],
            "application": wire.application(),
        }
        await session.dispatch("READY", ready)
        for server in (each for each in own if each.available):
            await session.dispatch("GUILD_CREATE", wire.guild(server))
        self._sessions[shard] = session
