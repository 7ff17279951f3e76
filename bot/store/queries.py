"""How a query becomes an async method. It is written with a connection, which its callers never see."""

import json
from collections.abc import Callable, Coroutine, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from sqlite3 import Connection, IntegrityError
from typing import Any, Concatenate, ParamSpec, TypeVar

from bot.store.errors import Conflict
from bot.store.sqlite.database import Database

P = ParamSpec("P")
T = TypeVar("T")


class Queries:
    def __init__(self, database: Database) -> None:
        self.database = database


Q = TypeVar("Q", bound=Queries)
Query = Callable[Concatenate[Q, Connection, P], T]
Method = Callable[Concatenate[Q, P], Coroutine[Any, Any, T]]


def reads(query: Query[Q, P, T]) -> Method[Q, P, T]:
    return lambda self, /, *a, **k: self.database.read(lambda db: query(self, db, *a, **k))


def reads_quickly(query: Query[Q, P, T]) -> Method[Q, P, T]:
    """For a read in every turn, of a few rows found by an index. It runs on the event loop: `batches` says why."""
    return lambda self, /, *a, **k: self.database.read_quickly(lambda db: query(self, db, *a, **k))


def reports(query: Query[Q, P, T]) -> Method[Q, P, T]:
    """For a long read, which guesses must not wait for."""
    return lambda self, /, *a, **k: self.database.report(lambda db: query(self, db, *a, **k))


def writes(query: Query[Q, P, T]) -> Method[Q, P, T]:
    """The method returns once the change is on disk. If it raises, none of it happened."""
    return lambda self, /, *a, **k: self.database.write(lambda db: query(self, db, *a, **k))


def writes_quickly(query: Query[Q, P, T]) -> Method[Q, P, T]:
    """As `writes`, for one in every turn, of a few rows."""
    return lambda self, /, *a, **k: self.database.write_quickly(lambda db: query(self, db, *a, **k))


def fetch_many(db: Connection, columns: str, source: str, values: Mapping[str, object]) -> list[list[Any]]:
    """Select many rows in one step. Fetching each one would reacquire the GIL, which a busy bot makes slow."""
    [(rows,)] = db.execute(f"SELECT json_group_array(json_array({columns})) FROM {source}", values).fetchall()
    return list(json.loads(rows))


def insert(db: Connection, table: str, row: Mapping[str, object]) -> None:
    db.execute(_insertion(table, *row), tuple(row.values()))


@cache
def _insertion(table: str, *columns: str) -> str:
    return f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"


@contextmanager
def conflicts() -> Iterator[None]:
    """Raise `Conflict` if a row is there already, or refers to a row that has just been deleted."""
    try:
        yield
    except IntegrityError as error:
        if error.sqlite_errorname in (
            "SQLITE_CONSTRAINT_UNIQUE",
            "SQLITE_CONSTRAINT_PRIMARYKEY",
            "SQLITE_CONSTRAINT_FOREIGNKEY",
        ):
            raise Conflict from error
        raise
