"""Bring a database up to the current schema."""

import sqlite3
from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from bot.store.errors import CannotOpen

APPLICATION_ID = 0x41425344  # "ABSD", in the file's header: it tells our databases from other programs'

# Found by path, since any package called `migrations` could shadow an import.
_IN_A_WHEEL, _IN_A_CLONE = Path(__file__).parents[1] / "migrations", Path(__file__).parents[3] / "migrations"
FOLDER = _IN_A_WHEEL if _IN_A_WHEEL.is_dir() else _IN_A_CLONE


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
