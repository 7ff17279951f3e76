"""The gateway: shards, sessions, resuming. Frames are plain text, which discord.py accepts whatever it asked for."""

from __future__ import annotations

import asyncio
import json
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from .places import Guild, Presence
from .protocol import APP_ID, TOKEN, Json, user_json

_HEARTBEAT, _IDENTIFY, _RESUME, _INVALID_SESSION, _HELLO, _HEARTBEAT_ACK = 1, 2, 6, 9, 10, 11
_GUILDS_INTENT, _PRIVILEGED_INTENTS = 1, 1 << 1 | 1 << 8 | 1 << 15
_ENDS_SESSION = {1000, 1001, 4004, 4007, 4009, 4010, 4011, 4012, 4013, 4014}
_BACKLOG = 4096  # events that a session remembers; a bot that has missed more must identify again


class Connection:
    """One websocket. A queue keeps its frames in order, and lets any code send without waiting."""

    def __init__(self, socket: web.WebSocketResponse) -> None:
        self.socket = socket
        self.outbox: asyncio.Queue[str] = asyncio.Queue()

    def send(self, op: int, data: object = None) -> None:
        self.outbox.put_nowait(json.dumps({"op": op, "d": data}))

    async def write(self) -> None:
        with suppress(ConnectionError):
            while True:
                await self.socket.send_str(await self.outbox.get())


@dataclass(eq=False)
class Session:
    id: int  # counts IDENTIFYs, from 1
    shard: int
    shard_count: int
    intents: int
    connection: Connection | None
    sequence: int = 0
    repeat: int = 0  # how many interactions that it already has the next RESUME sends again
    backlog: deque[tuple[int, str, str]] = field(default_factory=lambda: deque(maxlen=_BACKLOG), repr=False)

    def serves(self, guild: int) -> bool:
        return (guild >> 22) % self.shard_count == self.shard

    def dispatch(self, name: str, data: Json) -> None:
        self.sequence += 1
        frame = json.dumps({"op": 0, "t": name, "s": self.sequence, "d": data})
        self.backlog.append((self.sequence, name, frame))
        if self.connection:
            self.connection.outbox.put_nowait(frame)

    def resume(self, connection: Connection, seen: int) -> None:
        had = [frame for number, name, frame in self.backlog if number <= seen and name == "INTERACTION_CREATE"]
        missed = [frame for number, _, frame in self.backlog if number > seen]
        for frame in (had[-self.repeat :] if self.repeat else []) + missed:
            connection.outbox.put_nowait(frame)
        self.connection, self.repeat = connection, 0
        self.dispatch("RESUMED", {})


class Gateway:
    def __init__(self, guilds: Iterable[Guild]) -> None:
        self._guilds = guilds  # a live view
        self.url = ""
        self.sessions: list[Session] = []  # connected, or dropped and still resumable
        self.identify: Json = {}
        self.identifies = self.resumes = 0
        self.ready = asyncio.Event()
        self.admitting = asyncio.Event()  # while it is clear, IDENTIFY and RESUME go unanswered
        self.admitting.set()

    @property
    def connected(self) -> list[Session]:
        return [session for session in self.sessions if session.connection]

    def dispatch(self, name: str, data: Json, guild: int) -> None:
        """Guild 0 stands for DMs, which reach shard 0. An event for a shard with no session is lost."""
        for session in self.sessions:
            if session.serves(guild) and (name == "INTERACTION_CREATE" or session.intents & _GUILDS_INTENT):
                session.dispatch(name, data)

    async def drop(self, code: int, shard: int | None, repeat: int) -> None:
        sockets = []
        for session in self.connected:
            if shard in (None, session.shard):
                sockets.append(session.connection.socket)
                session.repeat = repeat
                self._detach(session, code)
        await asyncio.gather(*(socket.close(code=code) for socket in sockets))

    async def serve(self, request: web.Request) -> web.StreamResponse:
        socket = web.WebSocketResponse(compress=False, timeout=1.0)
        await socket.prepare(request)
        connection = Connection(socket)
        writer = asyncio.create_task(connection.write())
        connection.send(_HELLO, {"heartbeat_interval": 41250})
        code = None
        try:
            while (frame := await socket.receive()).type is WSMsgType.TEXT:
                if refusal := await self._receive(connection, frame.json()):
                    await socket.close(code=refusal)
            # Not socket.close_code, which aiohttp also sets to 1000 when the peer just dies.
            code = frame.data if frame.type is WSMsgType.CLOSE else None
        finally:
            writer.cancel()
            for session in self.connected:
                if session.connection is connection:
                    self._detach(session, code)
        return socket

    async def _receive(self, connection: Connection, packet: Json) -> int | None:
        """Returns a close code if the packet earns one."""
        if packet["op"] == _HEARTBEAT:
            connection.send(_HEARTBEAT_ACK)
        elif packet["op"] in (_IDENTIFY, _RESUME):
            await self.admitting.wait()
            if packet["d"].get("token") != TOKEN:
                return 4004
            if packet["op"] == _IDENTIFY:
                return self._identify(connection, packet["d"])
            self._resume(connection, packet["d"])
        return None

    def _identify(self, connection: Connection, data: Json) -> int | None:
        self.identify = data
        (shard, count), intents = data.get("shard", (0, 1)), data.get("intents", 0)
        if not 0 <= shard < count:
            return 4010
        if intents & _PRIVILEGED_INTENTS:
            return 4014
        self.identifies += 1
        session = Session(self.identifies, shard, count, intents, connection)
        self.sessions = [*(old for old in self.sessions if old.connection or old.shard != shard), session]
        guilds = [guild for guild in self._guilds if guild.has_bot and session.serves(guild.id)]
        ready = {
            "v": 10,
            "user": user_json(APP_ID),
            "application": {"id": str(APP_ID), "flags": 0},
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": str(session.id),
            "shard": [shard, count],
            "resume_gateway_url": self.url,
        }
        session.dispatch("READY", ready)
        for guild in guilds:
            if guild.presence is Presence.JOINED and intents & _GUILDS_INTENT:
                session.dispatch("GUILD_CREATE", guild.json() | {"unavailable": False})
        self.ready.set()
        return None

    def _resume(self, connection: Connection, data: Json) -> None:
        session = next((s for s in self.sessions if str(s.id) == data["session_id"]), None)
        seen = data["seq"] or 0
        if not session or session.sequence - seen > _BACKLOG:
            connection.send(_INVALID_SESSION, False)
            return
        self.resumes += 1
        session.resume(connection, seen)
        self.ready.set()

    def _detach(self, session: Session, code: int | None) -> None:
        session.connection = None
        if code in _ENDS_SESSION:
            self.sessions.remove(session)
        if not self.connected:
            self.ready.clear()
