"""The database as a file: open, check and copy it."""

import os
import sqlite3
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from bot.store import migrate
from bot.store.errors import CannotOpen

_PATIENT_SECONDS = 30  # another process may be migrating


def connect(path: Path, busy_seconds: float) -> sqlite3.Connection:
    """Connect to a file that exists."""
    uri = f"{path.absolute().as_uri()}?mode=rw"
    connection = sqlite3.connect(uri, uri=True, timeout=busy_seconds, isolation_level=None)
    try:
        for pragma in (
            "foreign_keys = ON",
            "synchronous = FULL",
            "secure_delete = ON",
            "journal_size_limit = 16777216",
        ):
            connection.execute(f"PRAGMA {pragma}")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def in_memory() -> sqlite3.Connection:
    connection = sqlite3.connect(":memory:", isolation_level=None)
    migrate.migrate(connection, migrate.scripts())
    return connection


def prepare(path: Path, migrations: Sequence[str] | None = None) -> None:
    """Create the file or bring it up to date. One that is not ours, or is too new, is left untouched."""
    migrations = migrate.scripts() if migrations is None else migrations
    with _explained(f"Cannot open the database {path}"):
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            path.touch(mode=0o600)
        with closing(_connect_existing(path)) as connection:
            found = _our_version(connection, path, len(migrations))
            _keep_private(path)
            _use_wal(connection)
            if found == len(migrations):
                return
            if found:
                _copy(connection, path.with_name(f"{path.name}.v{found}.bak"))
            with _explained(f"Cannot upgrade the database {path}, which is as it was"):
                migrate.migrate(connection, migrations)


def inspect(path: Path) -> str:
    """Check the file without changing it, and describe it."""
    with _explained(f"Cannot open the database {path}"):
        if not path.exists():
            folder = next(parent for parent in path.absolute().parents if parent.exists())
            if not folder.is_dir() or not os.access(folder, os.W_OK):
                raise CannotOpen(f"Cannot create the database {path}: {folder} is not a writable folder.")
            return f"{path} will be created on the first run"
        with closing(_connect_existing(path)) as connection:
            found = _our_version(connection, path, len(migrate.scripts()))
            (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
            if verdict != "ok":
                raise CannotOpen(f"The database {path} is damaged ({' '.join(verdict.split())}). Restore a backup.")
            games = connection.execute("SELECT count(*) FROM games").fetchone()[0] if found else 0
            return f"{path} is sound (format {found}, games: {games:,})"


def back_up(path: Path, destination: Path) -> None:
    """Write a consistent copy, even while the bot is running. It never replaces a file."""
    with _explained(f"Cannot back up {path} to {destination}"):
        if not path.exists():
            raise CannotOpen(f"There is no database at {path}.")
        if destination.exists():
            raise CannotOpen(f"{destination} exists already. Choose another name.")
        with closing(_connect_existing(path)) as connection:
            _our_version(connection, path, len(migrate.scripts()))
            _copy(connection, destination)


@contextmanager
def _explained(what: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise CannotOpen(f"{what}: {getattr(error, 'strerror', None) or error}.") from error


def _connect_existing(path: Path) -> sqlite3.Connection:
    if path.is_dir():
        raise CannotOpen(f"Cannot open the database {path}: it is a folder. ABSURDLE_DB names a file.")
    if not os.access(path, os.R_OK | os.W_OK):
        raise CannotOpen(f"Cannot open the database {path}: this user may not read and write it.")
    return connect(path, _PATIENT_SECONDS)


def _our_version(connection: sqlite3.Connection, path: Path, newest: int) -> int:
    found, owner, tables = connection.execute(
        "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_user_version, pragma_application_id"
    ).fetchone()
    if found > newest and owner in (0, migrate.APPLICATION_ID):
        raise CannotOpen(
            f"The database {path} is from a newer version of Absurdle (format {found}; this one reads up to {newest})."
            " Upgrade Absurdle, or restore a backup."
        )
    if owner != migrate.APPLICATION_ID and (owner or found or tables):
        raise CannotOpen(f"{path} is another program's database. Set ABSURDLE_DB to a different file.")
    return int(found)


def _keep_private(path: Path) -> None:
    for suffix in ("", "-wal", "-shm"):
        file = path.with_name(path.name + suffix)
        try:
            if file.stat().st_mode & 0o077:
                file.chmod(0o600)
        except FileNotFoundError:
            continue


def _use_wal(connection: sqlite3.Connection) -> None:
    # The switch ignores the busy timeout, and two processes may be creating the file at once.
    for _ in range(50):
        try:
            connection.execute("PRAGMA journal_mode = WAL")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname != "SQLITE_BUSY":
                raise
            time.sleep(0.1)
        else:
            return
    connection.execute("PRAGMA journal_mode = WAL")


def _copy(connection: sqlite3.Connection, destination: Path) -> None:
    """The copy appears whole or not at all, and only its owner can read it."""
    handle, name = tempfile.mkstemp(dir=destination.parent, prefix=destination.name, suffix=".part")
    os.close(handle)
    partial = Path(name)
    try:
        with closing(sqlite3.connect(partial)) as copy:
            connection.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")  # one self-contained file
        partial.replace(destination)
    finally:
        partial.unlink(missing_ok=True)
