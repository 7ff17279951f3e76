"""The open database. A query is a plain function of a connection, which `read` or `write` runs.

A thread that runs SQL reacquires the GIL several times for each statement, and a busy event loop makes it wait each
time. So a query runs on the event loop unless it is marked `@slow`. Waiting for a lock or a sync never does.
"""

import asyncio
import json
import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager, closing, nullcontext, suppress
from functools import cache
from pathlib import Path
from sqlite3 import Connection
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

import aiosqlite

from bot.core import files
from bot.core.connection import Writer, connect, in_memory
from bot.core.errors import Conflict, Damaged, OutOfOrder, Unavailable

T = TypeVar("T")
P = ParamSpec("P")

Q = TypeVar("Q")
Query = Callable[Concatenate[Connection, P], T]
_Outcome = tuple[Any, Exception | None]

BUSY_SECONDS = 1.5  # short enough that a player hears of a held lock before the reply has to be deferred
_SCRUB_SECONDS = 0.1  # how long a scrub waits for readers, while every write waits for the scrub

MAX_BATCH = 256
_TEMPORARY = ("SQLITE_BUSY", "SQLITE_LOCKED", "SQLITE_FULL", "SQLITE_IOERR", "SQLITE_CANTOPEN", "SQLITE_READONLY")
_CONFLICTS = ("SQLITE_CONSTRAINT_UNIQUE", "SQLITE_CONSTRAINT_PRIMARYKEY", "SQLITE_CONSTRAINT_FOREIGNKEY")

_SLOW: set[object] = set()


def slow(query: Q) -> Q:
    """Have a query run on a thread, because its cost grows with what is stored."""
    _SLOW.add(query)
    return query


class _Write(NamedTuple):
    work: Callable[[Connection], Any]
    is_slow: bool
    result: asyncio.Future[Any]


class Database:
    def __init__(self, path: Path | None, db: Writer, syncing: aiosqlite.Connection, reader: Connection) -> None:
        """`syncing` wraps `db`, to commit on a thread."""
        self.path, self._db, self._syncing, self._reader = path, db, syncing, reader
        self.damage: Damaged | None = None  # once this is set, every query is refused, so nothing is written over it
        self._reading, self._writing = asyncio.Semaphore(3), asyncio.Lock()
        self._waiting: list[_Write] = []
        self._batches: set[asyncio.Task[None]] = set()
        self._owes_scrub = False

    @classmethod
    @asynccontextmanager
    async def open(cls, path: Path | None, clock: Callable[[], float] = time.time) -> AsyncIterator["Database"]:
        """Open the file, migrating it if need be. With no path, the database lives in memory."""
        if path:
            await asyncio.to_thread(files.prepare, path, clock=clock)
        db = connect(path, 0) if path else in_memory()
        async with aiosqlite.Connection(lambda: db, iter_chunk_size=64) as syncing:
            if path:
                db.take_turns(path)
            with closing(connect(path, 0)) if path else nullcontext(db) as reader:
                database = cls(path, db, syncing, reader)
                try:
                    yield database
                finally:
                    await asyncio.gather(*database._batches)

    async def read(self, query: Query[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        def on_its_own_connection(path: Path) -> T:
            with closing(connect(path, BUSY_SECONDS)) as db:
                return query(db, *args, **kwargs)

        if not self.path:  # a database in memory has one connection
            return await self.write(query, *args, **kwargs)
        self._require_sound()
        if query not in _SLOW:
            with suppress(sqlite3.Error):  # the thread will wait for a lock, or report the error
                return query(self._reader, *args, **kwargs)
        try:
            async with self._reading:
                return await asyncio.to_thread(on_its_own_connection, self.path)
        except sqlite3.Error as error:
            raise self._translated(error) from error

    async def write(self, query: Query[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a query as a transaction, and return once it is on disk. If it raises, it has changed nothing."""
        result: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        if len(self._waiting) % MAX_BATCH == 0:
            self._batches.add(task := asyncio.create_task(self._write_batch()))
            task.add_done_callback(self._batches.discard)
        self._waiting.append(_Write(lambda db: query(db, *args, **kwargs), query in _SLOW, result))
        return await result

    async def scrub(self, *, if_owed: bool = False) -> None:
        """Empty the write-ahead log, which still holds deleted rows. If a long read prevents it, a scrub is owed."""

        def checkpoint() -> bool:
            self._db.lock(_SCRUB_SECONDS)
            try:
                return bool(self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()[0][0])
            finally:
                self._db.rollback()

        if self._owes_scrub or not if_owed:
            self._owes_scrub = True
            with suppress(sqlite3.OperationalError):
                async with self._writing:
                    self._owes_scrub = await asyncio.to_thread(checkpoint)

    async def _write_batch(self) -> None:
        """The writes that have queued up behind a sync share the next one."""
        async with self._writing:
            batch, self._waiting = self._waiting[:MAX_BATCH], self._waiting[MAX_BATCH:]
            try:
                self._require_sound()
                outcomes = await self._commit(batch)
            except Exception as error:  # noqa: BLE001 - it goes to every caller in the batch
                outcomes = [(None, error)] * len(batch)
                with suppress(sqlite3.Error):
                    await self._syncing.rollback()
        for write, (value, failure) in zip(batch, outcomes, strict=True):
            if failure and (raised := self._translated(failure)) and not write.result.done():
                write.result.set_exception(raised)
            elif not write.result.done():
                write.result.set_result(value)

    async def _commit(self, batch: list[_Write]) -> list[_Outcome]:
        """A commit never waits for the event loop, since other processes may be waiting for the file's lock."""

        def on_a_thread() -> list[_Outcome]:
            db.begin(BUSY_SECONDS)
            outcomes = [_in_savepoint(db, each.work) for each in batch]
            db.commit()
            return outcomes

        db = self._db
        if not any(each.is_slow for each in batch):
            with suppress(sqlite3.Error):
                db.begin(0)
        if not db.in_transaction:
            return await asyncio.to_thread(on_a_thread)
        outcomes = [_in_savepoint(db, each.work) for each in batch]
        await self._syncing.commit()
        return outcomes

    def _require_sound(self) -> None:
        if self.damage:
            raise OutOfOrder(str(self.damage))

    def _translated(self, error: Exception) -> Exception:
        name = getattr(error, "sqlite_errorname", "")
        if self.path and files.is_damage(error):
            self.damage = self.damage or files.damaged(self.path, error)
            return OutOfOrder(str(error))
        if name in _CONFLICTS:
            return Conflict(str(error))
        return Unavailable(str(error)) if name.startswith(_TEMPORARY) else error


def _in_savepoint(db: Connection, work: Callable[[Connection], Any]) -> _Outcome:
    """Run one write so that its failure spares the rest of the batch."""
    db.execute("SAVEPOINT query")
    try:
        outcome: _Outcome = work(db), None
    except Exception as error:
        if files.is_damage(error) or not db.in_transaction:  # SQLite has rolled back the whole batch
            raise
        outcome = None, error
        db.execute("ROLLBACK TO query")
    db.execute("RELEASE query")
    return outcome


def first(db: Connection, sql: str, values: Sequence[object] | Mapping[str, object] = ()) -> Any:  # noqa: ANN401
    """Return the first column of a query's first row, or None if it has no row."""
    rows = db.execute(sql, values).fetchall()  # an unfinished cursor would pin an old state of the database
    return rows[0][0] if rows else None


def fetch_many(db: Connection, columns: str, source: str, values: Mapping[str, object]) -> list[list[Any]]:
    """Select many rows in one step. Fetching each row would reacquire the GIL, which a busy bot makes slow."""
    [(rows,)] = db.execute(f"SELECT json_group_array(json_array({columns})) FROM {source}", values).fetchall()
    return list(json.loads(rows))


def insert(db: Connection, table: str, row: Mapping[str, object]) -> None:
    db.execute(_insertion(table, *row), tuple(row.values()))


@cache
def _insertion(table: str, *columns: str) -> str:
    return f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
