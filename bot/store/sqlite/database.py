"""The open database, and the `query` decorator that turns a function of a connection into an async method."""

import asyncio
import json
import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Coroutine, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
from enum import Enum, auto
from functools import cache
from pathlib import Path
from typing import Any, ClassVar, Concatenate, ParamSpec, TypeVar

import aiosqlite

from bot.store.errors import Damaged
from bot.store.sqlite import files
from bot.store.sqlite.batches import Faults, Reads, Writes
from bot.store.sqlite.health import Notes, damaged

P = ParamSpec("P")
T = TypeVar("T")

BUSY_SECONDS = 1.5  # short enough that a player hears of a held lock before the reply has to be deferred
_SCRUB_SECONDS = 0.1  # how long a scrub waits for readers, while every write waits for the scrub


class Access(Enum):
    """How a query is run. A write returns once it is on disk, and if it raises, it has changed nothing."""

    READ = auto()
    QUICK_READ = auto()  # a few rows found by an index, read on the event loop
    LONG_READ = auto()  # on a connection of its own, so that other reads do not wait
    WRITE = auto()
    QUICK_WRITE = auto()  # a few rows, written on the event loop and synced on a thread


READ, QUICK_READ, LONG_READ, WRITE, QUICK_WRITE = Access


class Database:
    def __init__(self, path: Path | None, faults: Faults, writes: Writes) -> None:
        self._path, self._faults, self._writes = path, faults, writes
        self._queues: dict[Access, Reads] = dict.fromkeys(Access, writes)  # a database in memory has one connection
        self._on_the_loop: sqlite3.Connection | None = None
        self._owes_scrub = False

    @classmethod
    @asynccontextmanager
    async def open(cls, path: Path | None, clock: Callable[[], float] = time.time) -> AsyncIterator["Database"]:
        """Open the file, migrating it if need be. With no path, the database lives in memory."""
        if path:
            await asyncio.to_thread(files.prepare, path, clock=clock)
            Notes(path).set()
        async with AsyncExitStack() as stack:
            db, faults = files.connect(path, 0) if path else files.in_memory(), Faults()
            syncing = await stack.enter_async_context(aiosqlite.Connection(lambda: db, iter_chunk_size=64))
            threads = stack.enter_context(ThreadPoolExecutor(3, "sqlite"))
            database = cls(path, faults, Writes(db, threads, faults, syncing, BUSY_SECONDS))
            if path:
                db.take_turns(path)
                database._on_the_loop, *readers = (
                    stack.enter_context(closing(files.connect(path, wait))) for wait in (0, BUSY_SECONDS, BUSY_SECONDS)
                )
                short, long = (Reads(each, threads, faults) for each in readers)
                database._queues |= {READ: short, QUICK_READ: short, LONG_READ: long}
            for queue in database._queues.values():
                stack.push_async_callback(queue.idle)
            yield database

    async def run(self, access: Access, work: Callable[[sqlite3.Connection], T]) -> T:
        if access is QUICK_READ and self._on_the_loop:
            self._faults.require_none()
            with suppress(sqlite3.Error):  # the queue will wait for a lock, or report the error
                return work(self._on_the_loop)
        return await self._queues[access].submit(work, is_quick=access is QUICK_WRITE)

    async def scrub(self, *, if_owed: bool = False) -> None:
        """Empty the write-ahead log, which still holds deleted rows. If a long read prevents it, a scrub is owed."""
        if self._owes_scrub or not if_owed:
            self._owes_scrub = True
            with suppress(sqlite3.OperationalError):
                self._owes_scrub = not await self._writes.empty_log(_SCRUB_SECONDS)

    def found_damage(self) -> Damaged | None:
        return damaged(self._path, self._faults.damage) if self._path and self._faults.damage else None

    def refuse_everything(self, damage: Damaged) -> None:
        """Stop all queries, because something other than a query has found damage."""
        self._faults.damage = self._faults.damage or damage


class Queries:
    """The queries of one subject. A subclass also declares what `bot.store.privacy` must do with its tables."""

    exports: ClassVar[Mapping[str, str]] = {}  # the parts of a download, each a SELECT about :player
    erasures: ClassVar[Sequence[str]] = ()  # statements that remove :player
    purges: ClassVar[Sequence[str]] = ()  # statements that delete the rows of :scope, up to :most at a time if many
    derived: ClassVar[Sequence[str]] = ()  # tables that triggers keep in step with the tables above

    def __init__(self, database: Database) -> None:
        self.database = database


Q = TypeVar("Q", bound=Queries)


def query(
    access: Access,
) -> Callable[
    [Callable[Concatenate[Q, sqlite3.Connection, P], T]], Callable[Concatenate[Q, P], Coroutine[Any, Any, T]]
]:
    """Make a method that takes a connection into an async method whose callers pass none."""
    return lambda method: lambda self, /, *a, **k: self.database.run(access, lambda db: method(self, db, *a, **k))


def fetch_many(db: sqlite3.Connection, columns: str, source: str, values: Mapping[str, object]) -> list[list[Any]]:
    """Select many rows in one step. Fetching each row would reacquire the GIL, which a busy bot makes slow."""
    [(rows,)] = db.execute(f"SELECT json_group_array(json_array({columns})) FROM {source}", values).fetchall()
    return list(json.loads(rows))


def insert(db: sqlite3.Connection, table: str, row: Mapping[str, object]) -> None:
    db.execute(_insertion(table, *row), tuple(row.values()))


@cache
def _insertion(table: str, *columns: str) -> str:
    return f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
