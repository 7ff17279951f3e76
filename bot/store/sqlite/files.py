"""The database as a file: open, check and copy it."""

import glob
import os
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from bot.store.errors import CannotOpen, Damaged
from bot.store.sqlite import migrate
from bot.store.sqlite.health import Notes, Stop, damaged, is_damage, missing, verify

_PATIENT_SECONDS = 30  # another process may be migrating
_PAGES_AT_A_TIME = 4096


def connect(path: Path, busy_seconds: float) -> sqlite3.Connection:
    """Connect to a file that exists."""
    uri = f"{path.absolute().as_uri()}?mode=rw"
    connection = sqlite3.connect(uri, uri=True, timeout=busy_seconds, isolation_level=None, check_same_thread=False)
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
    connection = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
    migrate.migrate(connection, migrate.scripts())
    return connection


def prepare(path: Path, migrations: Sequence[str] | None = None) -> None:
    """Create the file or bring it up to date. One that is not ours, or is too new, is left untouched."""
    migrations = migrate.scripts() if migrations is None else migrations
    with explained(f"Cannot open the database {path}", path):
        notes = Notes(path)
        if _is_new(path):
            path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            path.touch(mode=0o600)
        with closing(_connect_existing(path, may_be_empty=not notes.path.exists())) as connection:
            found = _our_version(connection, path, len(migrations))
            if notes.get("damage"):  # only then does a start read the whole file
                verify(connection, path)
                notes.set(damage=None)
            _keep_private(path)
            _use_wal(connection)
            if 0 < found < len(migrations) or _unfinished_copies(path, ".v*.bak"):
                _copy_before_upgrade(connection, path, len(migrations))
            if found == len(migrations):
                return
            with explained(f"Cannot upgrade the database {path}, which is as it was"):
                migrate.migrate(connection, migrations)


def inspect(path: Path) -> str:
    """Check the database without changing it, and describe it."""
    with explained(f"Cannot open the database {path}", path):
        if _is_new(path):
            require_writable(path, f"the database {path}")
            return f"{path} will be created on the first run"
        with closing(_connect_existing(path)) as connection:
            found = _our_version(connection, path, len(migrate.scripts()))
            verify(connection, path)
            games = connection.execute("SELECT count(*) FROM games").fetchone()[0] if found else 0
            return f"{path} is sound (format {found}, games: {games:,})"


def verify_in_use(path: Path, stop: Stop) -> None:
    with explained(f"Cannot check the database {path}", path), closing(_connect_existing(path)) as connection:
        verify(connection, path, stop)


def verify_copy(path: Path) -> None:
    try:
        inspect(path)
    except Damaged:
        raise CannotOpen(
            f"The backup {path} is damaged. Delete it. If the database is sound, the bot makes another."
        ) from None


def require_writable(path: Path, what: str) -> None:
    folder = next(parent for parent in path.absolute().parents if parent.exists())
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise CannotOpen(f"Cannot create {what}: {folder} is not a writable folder.")


def back_up(path: Path, destination: Path, stop: Stop | None = None) -> None:
    """Write a consistent copy, even while the bot is running. It never replaces a file."""
    with explained(f"Cannot back up {path} to {destination}", path):
        if _is_new(path):
            raise CannotOpen(f"There is no database at {path}.")
        if destination.is_dir():
            raise CannotOpen(f"{destination} is a folder. Name a file, such as {destination / 'backup.db'}.")
        if destination.exists():
            raise CannotOpen(f"{destination} exists already. Choose another name.")
        for file in _unfinished_copies(destination):
            file.unlink(missing_ok=True)
        with closing(_connect_existing(path)) as connection:
            _our_version(connection, path, len(migrate.scripts()))
            _copy(connection, path, destination, stop)


@contextmanager
def explained(what: str, database: Path | None = None) -> Iterator[None]:
    """Damage to a database that has been in use is noted, so that a bot that is running on it stops."""
    notes = Notes(database) if database and Notes(database).path.exists() else None
    try:
        try:
            yield
        except (OSError, sqlite3.Error) as error:
            if database and is_damage(error) and (notes or _looks_like_sqlite(database)):
                raise damaged(database, error) from error
            raise CannotOpen(f"{what}: {getattr(error, 'strerror', None) or error}.") from error
    except Damaged as damage:
        if notes:
            notes.set(damage=str(damage))
        raise


def _copy_before_upgrade(connection: sqlite3.Connection, path: Path, newest: int) -> None:
    """Delete what a killed copy left, and copy an old format. The write lock keeps other processes from both."""
    with closing(connect(path, _PATIENT_SECONDS)) as lock:
        lock.execute("BEGIN IMMEDIATE")
        for file in _unfinished_copies(path, ".v*.bak"):
            file.unlink(missing_ok=True)
        if 0 < (found := migrate.version(lock)) < newest:
            _copy(connection, path, path.with_name(f"{path.name}.v{found}.bak"))


def _unfinished_copies(path: Path, suffix: str = "") -> list[Path]:
    """Find the temporary files, and their journals, of copies to `path` with a suffix that matches a pattern."""
    return list(path.parent.glob(f"{glob.escape(path.name)}{suffix}*.part*"))


def _is_new(path: Path) -> bool:
    if Notes(path).path.exists() and not path.exists():
        raise missing(path)
    return not path.exists()


def _looks_like_sqlite(path: Path) -> bool:
    """Or else it may be any file, named by mistake."""
    with path.open("rb") as file:
        return file.read(6) == b"SQLite"


def _connect_existing(path: Path, *, may_be_empty: bool = False) -> sqlite3.Connection:
    if path.is_dir():
        raise CannotOpen(f"Cannot open the database {path}: it is a folder. ABSURDLE_DB names a file.")
    if not os.access(path, os.R_OK | os.W_OK):
        raise CannotOpen(f"Cannot open the database {path}: this user may not read and write it.")
    if not (may_be_empty or path.stat().st_size > 1):  # SQLite would take it for a new one, and drop any -wal
        raise damaged(path, "it is empty")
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


def _copy(connection: sqlite3.Connection, path: Path, destination: Path, stop: Stop | None = None) -> None:
    """The copy gets its name only once it is verified and on disk. Only its owner can read it."""

    def look_up(*_: int) -> None:
        if stop and stop():
            raise InterruptedError("the bot is stopping")

    if shutil.disk_usage(destination.parent).free < 1.1 * path.stat().st_size:  # a full disk would stop the games too
        raise OSError("there is not enough free space")
    handle, name = tempfile.mkstemp(dir=destination.parent, prefix=destination.name, suffix=".part")
    os.close(handle)
    partial = Path(name)
    try:
        with closing(sqlite3.connect(partial)) as copy:
            connection.execute("BEGIN")  # with a read below, so that other connections' writes do not restart it
            migrate.version(connection)
            connection.backup(copy, pages=_PAGES_AT_A_TIME, progress=look_up)
            copy.execute("PRAGMA journal_mode = DELETE")  # one self-contained file
            try:
                verify(copy, path, stop)
            except Damaged:
                verify(connection, path, stop)
                raise OSError("the copy came out damaged, though the database is sound; check that disk") from None
        partial.replace(destination)
    finally:
        connection.rollback()
        partial.unlink(missing_ok=True)
