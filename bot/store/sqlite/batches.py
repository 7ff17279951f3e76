"""Run the queries that queue up for a connection in batches. A batch of writes has one transaction and one sync.

A thread that runs SQL reacquires the GIL several times for each statement, and a busy event loop makes it wait each
time. The few *quick* queries of a turn therefore run on the event loop. Waiting for a lock or a sync never does.
"""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

import aiosqlite

from bot.store.errors import Conflict, OutOfOrder, Unavailable
from bot.store.sqlite.health import is_damage
from bot.store.sqlite.writer import Writer

T = TypeVar("T")
Query = Callable[[sqlite3.Connection], Any]
Outcome = tuple[Any, BaseException | None]

MAX_BATCH = 256
_TEMPORARY = ("SQLITE_BUSY", "SQLITE_LOCKED", "SQLITE_FULL", "SQLITE_IOERR", "SQLITE_CANTOPEN", "SQLITE_READONLY")
_CONFLICTS = ("SQLITE_CONSTRAINT_UNIQUE", "SQLITE_CONSTRAINT_PRIMARYKEY", "SQLITE_CONSTRAINT_FOREIGNKEY")


class Faults:
    """Translates SQLite's errors. After any query has met damage, all are refused, so nothing is written over it."""

    def __init__(self) -> None:
        self.damage: BaseException | None = None

    def require_none(self) -> None:
        if self.damage:
            raise OutOfOrder(str(self.damage))

    def translate(self, error: BaseException) -> BaseException:
        name = getattr(error, "sqlite_errorname", "")
        if is_damage(error):
            self.damage = self.damage or error
            return OutOfOrder(str(error))
        if name in _CONFLICTS:
            return Conflict(str(error))
        return Unavailable(str(error)) if name.startswith(_TEMPORARY) else error


class _Waiting(NamedTuple):
    query: Query
    is_quick: bool
    result: asyncio.Future[Any]


class Reads:
    """A connection's queue. The queries that arrive while one batch runs make up the next batch."""

    def __init__(self, db: sqlite3.Connection, threads: Executor, faults: Faults) -> None:
        self._db, self._threads, self._faults = db, threads, faults
        self._waiting: list[_Waiting] = []
        self._task: asyncio.Task[None] | None = None

    async def submit(self, query: Callable[[sqlite3.Connection], T], *, is_quick: bool = False) -> T:
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Waiting(query, is_quick, future))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain())
        return await future

    async def idle(self) -> None:
        if self._task:
            await self._task

    async def _drain(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[:MAX_BATCH], self._waiting[MAX_BATCH:]
            try:
                self._faults.require_none()
                outcomes = await self._run(batch)
            except Exception as error:  # noqa: BLE001 - it goes to every caller in the batch
                outcomes = [(None, error)] * len(batch)
            for waiting, (value, failure) in zip(batch, outcomes, strict=True):
                raised = failure and self._faults.translate(failure)
                if waiting.result.cancelled():
                    continue
                if raised:
                    waiting.result.set_exception(raised)
                else:
                    waiting.result.set_result(value)

    async def _run(self, batch: list[_Waiting]) -> list[Outcome]:
        return await self._in_thread(lambda: [_attempt(self._db, each.query) for each in batch])

    async def _in_thread(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._threads, work)


class Writes(Reads):
    _db: Writer

    def __init__(
        self, db: Writer, threads: Executor, faults: Faults, syncing: aiosqlite.Connection, patience: float
    ) -> None:
        """`syncing` wraps `db`. A batch waits `patience` seconds for another process."""
        super().__init__(db, threads, faults)
        self._syncing, self._patience, self._busy = syncing, patience, asyncio.Lock()

    async def empty_log(self, patience: float) -> bool:
        """Truncate the write-ahead log between two batches. Return False if a reader prevented it."""

        def checkpoint() -> bool:
            self._db.lock(patience)
            try:
                return not self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()[0][0]
            finally:
                self._db.rollback()

        async with self._busy:
            return await self._in_thread(checkpoint)

    async def _run(self, batch: list[_Waiting]) -> list[Outcome]:
        """The commit never waits for the event loop, since other processes may be waiting for the file's lock."""
        db = self._db

        def write() -> list[Outcome]:
            return [_in_savepoint(db, each.query) for each in batch]

        def transact() -> list[Outcome]:
            db.begin(self._patience)
            outcomes = write()
            db.commit()
            return outcomes

        async with self._busy:
            if all(each.is_quick for each in batch):
                with suppress(sqlite3.Error):
                    db.begin(0)
            try:
                if not db.in_transaction:
                    return await self._in_thread(transact)
                outcomes = write()
                await self._syncing.commit()
            except Exception:
                with suppress(sqlite3.Error):
                    await self._syncing.rollback()
                raise
        return outcomes


def _attempt(db: sqlite3.Connection, query: Query) -> Outcome:
    try:
        return query(db), None
    except Exception as error:  # noqa: BLE001 - it goes to the query's caller
        return None, error


def _in_savepoint(db: sqlite3.Connection, query: Query) -> Outcome:
    """Run one write so that its failure spares the rest of the batch."""
    db.execute("SAVEPOINT query")
    value, error = _attempt(db, query)
    if error and (is_damage(error) or not db.in_transaction):  # SQLite has rolled back the whole batch
        raise error
    if error:
        db.execute("ROLLBACK TO query")
    db.execute("RELEASE query")
    return value, error
