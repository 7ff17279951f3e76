"""Connect to the database, and bring it up to the current schema.

Before 3.51.3, SQLite can damage a database if one connection checkpoints the write-ahead log at the instant that
another commits (sqlite.org/wal.html, "The WAL-Reset Bug"). A commit runs its checkpoint after releasing SQLite's own
write lock. So every writer also holds a lock on a second, tiny database, until its checkpoint is done.
"""

import sqlite3
from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from bot.core.errors import CannotOpen

LONG_WAIT_SECONDS = 30  # long enough for another process to finish migrating
_PRAGMAS = ("foreign_keys = ON", "synchronous = FULL", "secure_delete = ON", "journal_size_limit = 16777216")

APPLICATION_ID = 0x41425344  # "ABSD", in the file's header: it tells our databases from other programs'
# Found by path, since any package called `migrations` could shadow an import.
_IN_A_WHEEL, _IN_A_CLONE = Path(__file__).parent / "migrations", Path(__file__).parents[2] / "migrations"
FOLDER = _IN_A_WHEEL if _IN_A_WHEEL.is_dir() else _IN_A_CLONE


class Writer(sqlite3.Connection):
    """Write only between `lock` or `begin`, and `commit` or `rollback`."""

    _lock: sqlite3.Connection | None = None  # a database in memory needs none

    def take_turns(self, path: Path) -> None:
        if not (file := Path(f"{path.resolve()}.lock")).exists():  # closing a file drops this process's locks on it
            file.touch(0o600)
        self._lock = sqlite3.connect(file, isolation_level=None, check_same_thread=False)
        self._lock.execute("PRAGMA journal_mode = MEMORY")

    def mark_as_used(self) -> None:
        """Write to the lock's file, so that a database which is lost is not taken for a new one."""
        if self._lock and not version(self._lock):
            self._lock.execute("PRAGMA user_version = 1")

    def lock(self, patience: float) -> None:
        """Wait up to `patience` seconds for other writers, both now and in later statements."""
        for each in filter(None, (self, self._lock)):
            each.execute(f"PRAGMA busy_timeout = {1000 * patience:.0f}").close()
        if self._lock:
            self._lock.execute("BEGIN IMMEDIATE")

    def begin(self, patience: float) -> None:
        self.lock(patience)
        try:
            self.execute("BEGIN IMMEDIATE")
        except sqlite3.Error:
            self._unlock()
            raise

    def commit(self) -> None:
        super().commit()
        self._unlock()

    def rollback(self) -> None:
        try:
            super().rollback()
        finally:
            self._unlock()

    def close(self) -> None:
        super().close()
        if self._lock:
            self._lock.close()

    def _unlock(self) -> None:
        if self._lock:
            self._lock.rollback()


def connect(path: Path, busy_seconds: float) -> Writer:
    """Connect to a file that exists. Later statements wait up to `busy_seconds` for another connection's lock."""
    uri = f"{path.absolute().as_uri()}?mode=rw"
    connection = sqlite3.connect(
        uri, uri=True, timeout=LONG_WAIT_SECONDS, isolation_level=None, check_same_thread=False, factory=Writer
    )
    try:
        # The short timeout comes last, because some pragmas read the file, which a starting process may have locked.
        for pragma in (*_PRAGMAS, f"busy_timeout = {busy_seconds * 1000:.0f}"):
            connection.execute(f"PRAGMA {pragma}")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def in_memory() -> Writer:
    connection = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False, factory=Writer)
    migrate(connection, scripts())
    return connection


def scripts(folder: Path = FOLDER) -> list[str]:
    """Return the migrations' SQL in order. A database of version N has had the first N applied."""
    found = sorted(folder.glob("[0-9][0-9][0-9][0-9]_*.sql"))
    if not found or [int(file.name[:4]) for file in found] != list(range(1, len(found) + 1)):
        raise CannotOpen(f"The database's schema is missing from {folder}, or has a gap. Install Absurdle again.")
    return [file.read_text("utf-8") for file in found]


def version(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def migrate(connection: sqlite3.Connection, migrations: Sequence[str]) -> None:
    """Apply the migrations that are due, in one transaction."""
    # With foreign keys on, rebuilding a table would delete every row that refers to it. They are checked at the end.
    connection.execute("PRAGMA foreign_keys = OFF")
    connection.create_function("local_date", 2, _local_date, deterministic=True)
    with connection:
        connection.execute("BEGIN IMMEDIATE")  # Lock before reading the version: another process may be migrating.
        for statement in _statements("\n;".join(migrations[version(connection) :])):
            connection.execute(statement)
        if orphan := connection.execute("PRAGMA foreign_key_check").fetchone():
            raise sqlite3.IntegrityError(f"rows of {orphan[0]} would refer to nothing")
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {max(version(connection), len(migrations))}")
    connection.execute("PRAGMA foreign_keys = ON")


def _local_date(moment: float, zone: str | None) -> str:
    """Give the date at a moment in a named time zone. Migrations call this, since SQLite knows no zones."""
    return datetime.fromtimestamp(moment, ZoneInfo(zone or "UTC")).date().isoformat()


def _statements(script: str) -> Iterator[str]:
    """Split a script into statements. `executescript` cannot be used, because it commits the open transaction."""
    statement = ""
    for piece in script.split(";"):
        statement += piece + ";"
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
