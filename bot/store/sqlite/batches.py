"""Queries queue up for a connection, and go together. A batch of writes has one transaction, and one sync.

A thread that runs SQL takes Python's lock back several times for each statement, and a busy event loop keeps it
waiting each time. So the few *quick* queries of a turn run on the loop itself. Whatever can wait long, for a lock or
for a sync, is always on the thread.
"""

import asyncio
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple, TypeVar, cast

import aiosqlite

from bot.store.errors import OutOfOrder, Unavailable
from bot.store.sqlite.health import is_damage

T = TypeVar("T")
Query = Callable[[sqlite3.Connection], Any]
Outcome = tuple[Any, BaseException | None]

MAX_BATCH = 256
_PASSING = ("SQLITE_BUSY", "SQLITE_LOCKED", "SQLITE_FULL", "SQLITE_IOERR", "SQLITE_CANTOPEN", "SQLITE_READONLY")


class Connection(aiosqlite.Connection):
    """Runs whole functions on its thread, so that no two coroutines can ever be inside one transaction."""

    async def run(self, query: Callable[[sqlite3.Connection], T]) -> T:
        return cast(T, await self._execute(query, self._conn))  # type: ignore[no-untyped-call]

    def run_here(self, query: Callable[[sqlite3.Connection], T]) -> T:
        return query(self._conn)


class Faults:
    """Once any query has met damage, every later one is refused, so that nothing more is written over it."""

    def __init__(self) -> None:
        self.damage: BaseException | None = None

    def require_none(self) -> None:
        if self.damage:
            raise OutOfOrder(str(self.damage))

    def to_raise(self, error: BaseException) -> BaseException:
        if is_damage(error):
            self.damage = self.damage or error
            return OutOfOrder(str(error))
        may_pass = getattr(error, "sqlite_errorname", "").startswith(_PASSING)
        return Unavailable(str(error)) if may_pass else error


class _Waiting(NamedTuple):
    query: Query
    is_quick: bool
    result: asyncio.Future[Any]


class Reads:
    """Takes everything that queued up during one trip to a connection's thread along on the next."""

    def __init__(self, connection: Connection, faults: Faults) -> None:
        self._connection, self._faults = connection, faults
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
                raised = failure and self._faults.to_raise(failure)
                if waiting.result.cancelled():
                    continue
                if raised:
                    waiting.result.set_exception(raised)
                else:
                    waiting.result.set_result(value)

    async def _run(self, batch: list[_Waiting]) -> list[Outcome]:
        return await self._connection.run(lambda db: [_attempt(db, each.query) for each in batch])


class Writes(Reads):
    def __init__(self, connection: Connection, faults: Faults, busy_seconds: float) -> None:
        """The connection itself must not wait for locks."""
        super().__init__(connection, faults)
        self._busy_seconds, self.between_batches = busy_seconds, asyncio.Lock()

    async def _run(self, batch: list[_Waiting]) -> list[Outcome]:
        """The file's lock is never held across a pass of the event loop, since other processes may be waiting."""

        def write(db: sqlite3.Connection) -> list[Outcome]:
            return [_write_alone(db, each.query) for each in batch]

        def transact(db: sqlite3.Connection) -> list[Outcome]:
            with waiting_for_locks(db, self._busy_seconds):
                db.execute("BEGIN IMMEDIATE")
            with db:
                return write(db)

        connection = self._connection
        async with self.between_batches:
            if not (all(each.is_quick for each in batch) and connection.run_here(_begins_at_once)):
                return await connection.run(transact)
            try:
                outcomes = connection.run_here(write)
                await connection.run(sqlite3.Connection.commit)
            except Exception:
                with suppress(sqlite3.Error):
                    await connection.run(sqlite3.Connection.rollback)
                raise
        return outcomes


@contextmanager
def waiting_for_locks(db: sqlite3.Connection, seconds: float) -> Iterator[None]:
    db.execute(f"PRAGMA busy_timeout = {1000 * seconds:.0f}").close()
    try:
        yield
    finally:
        db.execute("PRAGMA busy_timeout = 0").close()


def _begins_at_once(db: sqlite3.Connection) -> bool:
    with suppress(sqlite3.Error):
        db.execute("BEGIN IMMEDIATE")
    return db.in_transaction


def _attempt(db: sqlite3.Connection, query: Query) -> Outcome:
    try:
        return query(db), None
    except Exception as error:  # noqa: BLE001 - it goes to the query's caller
        return None, error


def _write_alone(db: sqlite3.Connection, query: Query) -> Outcome:
    """A savepoint lets it fail alone."""
    db.execute("SAVEPOINT query")
    value, error = _attempt(db, query)
    if error and (is_damage(error) or not db.in_transaction):  # then SQLite has rolled back the whole batch
        raise error
    if error:
        db.execute("ROLLBACK TO query")
    db.execute("RELEASE query")
    return value, error
