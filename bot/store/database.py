"""The connections, and the batching of commits."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

import aiosqlite

from bot.store import files
from bot.store.errors import Damaged, Unavailable
from bot.store.health import Notes, damaged, is_damage

P = ParamSpec("P")
T = TypeVar("T")
Query = Callable[[sqlite3.Connection], Any]
Outcomes = list[tuple[Any, BaseException | None]]

BUSY_SECONDS = 1.5  # short enough that a player hears of a held lock before the reply has to be deferred
MAX_BATCH = 256


class _Connection(aiosqlite.Connection):
    """Runs whole functions on its thread, so that no two coroutines can ever be inside one transaction."""

    async def run(self, query: Callable[[sqlite3.Connection], T]) -> T:
        return cast(T, await self._execute(query, self._conn))  # type: ignore[no-untyped-call]


class _BatchQueue:
    """Takes everything that queued up during one trip to a connection's thread along on the next."""

    def __init__(
        self,
        connection: _Connection,
        run: Callable[[sqlite3.Connection, list[Query]], Outcomes],
        damage: list[BaseException],
    ) -> None:
        self._connection, self._run, self._damage = connection, run, damage  # which all the queues share
        self._waiting: list[tuple[Query, asyncio.Future[Any]]] = []
        self._task: asyncio.Task[None] | None = None

    async def submit(self, query: Callable[[sqlite3.Connection], T]) -> T:
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append((query, future))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain())
        return await future

    async def idle(self) -> None:
        if self._task:
            await self._task

    async def _drain(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[:MAX_BATCH], self._waiting[MAX_BATCH:]
            for (_, future), (value, error) in zip(batch, await self._run_batch([q for q, _ in batch]), strict=True):
                if error and is_damage(error) and not self._damage:
                    self._damage.append(error)
                if future.cancelled():
                    continue
                if error:
                    future.set_exception(Unavailable(str(error)) if _may_pass(error) or is_damage(error) else error)
                else:
                    future.set_result(value)

    async def _run_batch(self, queries: list[Query]) -> Outcomes:
        if self._damage:
            return [(None, self._damage[0])] * len(queries)
        try:
            return await self._connection.run(lambda connection: self._run(connection, queries))
        except Exception as error:  # noqa: BLE001 - it goes to every caller in the batch
            return [(None, error)] * len(queries)


class Database:
    """Once any query has met damage, every later one is refused, so that nothing more is written over it."""

    def __init__(self, path: Path | None, writer: _Connection, reader: _Connection, reporter: _Connection) -> None:
        self._path, self._writer = path, writer
        self._damage: list[BaseException] = []
        self._writes = _BatchQueue(writer, _commit_all, self._damage)
        self._reads, self._reports = (_BatchQueue(each, _read_all, self._damage) for each in (reader, reporter))

    def found_damage(self) -> Damaged | None:
        return damaged(self._path, self._damage[0]) if self._path and self._damage else None

    def refuse_everything(self, damage: Damaged) -> None:
        """For damage that was found some other way."""
        self._damage.append(Unavailable(str(damage)))

    @classmethod
    @asynccontextmanager
    async def open(cls, path: Path | None) -> AsyncIterator["Database"]:
        """Open the file, migrating it if need be. With no path, a database that lives in memory."""
        async with AsyncExitStack() as stack:

            async def connect(connector: Callable[[], sqlite3.Connection]) -> _Connection:
                connection = _Connection(connector, iter_chunk_size=64)
                await stack.enter_async_context(connection)
                return connection

            if path is None:
                database = cls(path, *[await connect(files.in_memory)] * 3)
            else:
                await asyncio.to_thread(files.prepare, path)
                Notes(path).set()
                database = cls(path, *[await connect(lambda: files.connect(path, BUSY_SECONDS)) for _ in range(3)])
            for queue in (database._writes, database._reads, database._reports):
                stack.push_async_callback(queue.idle)
            yield database

    async def read(self, query: Callable[Concatenate[sqlite3.Connection, P], T], *a: P.args, **k: P.kwargs) -> T:
        return await self._reads.submit(lambda connection: query(connection, *a, **k))

    async def report(self, query: Callable[Concatenate[sqlite3.Connection, P], T], *a: P.args, **k: P.kwargs) -> T:
        """A long read. It has a connection of its own, so that guesses do not wait for it."""
        return await self._reports.submit(lambda connection: query(connection, *a, **k))

    async def write(self, query: Callable[Concatenate[sqlite3.Connection, P], T], *a: P.args, **k: P.kwargs) -> T:
        """Returns once the change is on disk. If the query raises, none of it happened."""
        return await self._writes.submit(lambda connection: query(connection, *a, **k))

    async def scrub(self) -> None:
        """Empty the write-ahead log, which still holds what was deleted. If it is in use, later writes overwrite it."""
        with suppress(sqlite3.OperationalError):
            await self._writer.run(lambda connection: connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall())


def _may_pass(error: BaseException) -> bool:
    passing = ("SQLITE_BUSY", "SQLITE_LOCKED", "SQLITE_FULL", "SQLITE_IOERR", "SQLITE_CANTOPEN", "SQLITE_READONLY")
    return getattr(error, "sqlite_errorname", "").startswith(passing)


def _read_all(connection: sqlite3.Connection, queries: list[Query]) -> Outcomes:
    outcomes: Outcomes = []
    for query in queries:
        try:
            outcomes.append((query(connection), None))
        except Exception as error:  # noqa: BLE001 - it goes to the query's caller
            outcomes.append((None, error))
    return outcomes


def _commit_all(connection: sqlite3.Connection, queries: list[Query]) -> Outcomes:
    """One transaction and one sync for the batch, with a savepoint around each query so that it fails alone."""
    outcomes: Outcomes = []
    connection.execute("BEGIN IMMEDIATE")
    try:
        for query in queries:
            connection.execute("SAVEPOINT query")
            try:
                outcomes.append((query(connection), None))
            except Exception as error:
                if is_damage(error) or not connection.in_transaction:  # then SQLite has rolled back the whole batch
                    raise
                connection.execute("ROLLBACK TO query")
                outcomes.append((None, error))
            connection.execute("RELEASE query")
        connection.execute("COMMIT")
    finally:
        if connection.in_transaction:
            with suppress(sqlite3.Error):
                connection.execute("ROLLBACK")
    return outcomes
