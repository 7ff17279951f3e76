"""The connections: one that writes, and one each for quick reads, other reads and long ones."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
from functools import partial
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from bot.store.errors import Damaged
from bot.store.sqlite import files
from bot.store.sqlite.batches import Connection, Faults, Reads, Writes, waiting_for_locks
from bot.store.sqlite.health import Notes, damaged

P = ParamSpec("P")
T = TypeVar("T")
Query = Callable[Concatenate[sqlite3.Connection, P], T]

BUSY_SECONDS = 1.5  # short enough that a player hears of a held lock before the reply has to be deferred
_SCRUB_SECONDS = 0.1  # for readers to finish, while every write waits


class Database:
    def __init__(self, path: Path | None, connections: list[Connection], direct: sqlite3.Connection | None) -> None:
        self._path, self._direct, self._faults = path, direct, Faults()
        self._writer, *readers = connections
        self._writes = Writes(self._writer, self._faults, BUSY_SECONDS)
        self._owes_scrub = False
        # In memory there is one connection, so reads take their turn among the writes.
        self._reads, self._reports = [Reads(each, self._faults) for each in readers] or [self._writes] * 2

    @classmethod
    @asynccontextmanager
    async def open(cls, path: Path | None) -> AsyncIterator["Database"]:
        """Open the file, migrating it if need be. With no path, a database that lives in memory."""
        async with AsyncExitStack() as stack:

            async def connect(connector: Callable[[], sqlite3.Connection]) -> Connection:
                connection = Connection(connector, iter_chunk_size=64)
                await stack.enter_async_context(connection)
                return connection

            if path is None:
                database = cls(path, [await connect(files.in_memory)], None)
            else:
                await asyncio.to_thread(files.prepare, path)
                Notes(path).set()
                patience = (0, BUSY_SECONDS, BUSY_SECONDS)
                connections = [await connect(partial(files.connect, path, seconds)) for seconds in patience]
                database = cls(path, connections, stack.enter_context(closing(files.connect(path, 0))))
            for queue in (database._writes, database._reads, database._reports):
                stack.push_async_callback(queue.idle)
            yield database

    async def read_quickly(self, query: Query[P, T], *a: P.args, **k: P.kwargs) -> T:
        """On the event loop, unless that would have to wait for a lock or fails."""
        self._faults.require_none()
        if self._direct:
            with suppress(sqlite3.Error):
                return query(self._direct, *a, **k)
        return await self.read(query, *a, **k)

    async def read(self, query: Query[P, T], *a: P.args, **k: P.kwargs) -> T:
        return await self._reads.submit(lambda connection: query(connection, *a, **k))

    async def report(self, query: Query[P, T], *a: P.args, **k: P.kwargs) -> T:
        """A long read. It has a connection of its own, so that other reads do not wait for it."""
        return await self._reports.submit(lambda connection: query(connection, *a, **k))

    async def write(self, query: Query[P, T], *a: P.args, **k: P.kwargs) -> T:
        """Returns once the change is on disk. If the query raises, none of it happened."""
        return await self._writes.submit(lambda connection: query(connection, *a, **k))

    async def write_quickly(self, query: Query[P, T], *a: P.args, **k: P.kwargs) -> T:
        return await self._writes.submit(lambda connection: query(connection, *a, **k), is_quick=True)

    async def scrub(self, *, if_owed: bool = False) -> None:
        """Empty the write-ahead log, which still holds what was deleted. During a long read, that is left owing."""

        def is_held_up(db: sqlite3.Connection) -> bool:
            with waiting_for_locks(db, _SCRUB_SECONDS):
                return bool(db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()[0][0])

        if self._owes_scrub or not if_owed:
            self._owes_scrub = True
            with suppress(sqlite3.OperationalError):
                async with self._writes.between_batches:
                    self._owes_scrub = await self._writer.run(is_held_up)

    def found_damage(self) -> Damaged | None:
        return damaged(self._path, self._faults.damage) if self._path and self._faults.damage else None

    def refuse_everything(self, damage: Damaged) -> None:
        """For damage that was found some other way."""
        self._faults.damage = self._faults.damage or damage
