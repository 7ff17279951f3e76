"""Bring a database up to the current schema."""

import sqlite3
from collections.abc import Iterator, Sequence
from importlib.resources import files

APPLICATION_ID = 0x41425344  # "ABSD", in the file's header: it tells our databases from other programs'


def scripts() -> list[str]:
    """The migrations in order. Version N is the first N of them."""
    found = sorted((file for file in files("migrations").iterdir() if file.name.endswith(".sql")), key=lambda f: f.name)
    return [file.read_text("utf-8") for file in found]


def version(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def migrate(connection: sqlite3.Connection, migrations: Sequence[str]) -> None:
    """All that are due, or none: after a failure, the release that wrote the file can still open it."""
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        due = migrations[version(connection) :]  # read under the lock: another process may have got here first
        for script in due:
            for statement in _statements(script):
                connection.execute(statement)
        if due:
            connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            connection.execute(f"PRAGMA user_version = {len(migrations)}")


def _statements(script: str) -> Iterator[str]:
    # Not executescript, which commits first.
    statement = ""
    for piece in script.split(";"):
        statement += piece + ";"
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
