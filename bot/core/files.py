"""Create, upgrade, check and copy the database file. Failures are raised as `CannotOpen`, worded for the host."""

import os
import re
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from bot.core.connection import APPLICATION_ID, LONG_WAIT_SECONDS, Writer, connect, migrate, scripts, version
from bot.core.errors import CannotOpen, Damaged

Stop = Callable[[], bool]  # Long work calls this now and then, and gives up if it returns True.
_STEPS = 200_000  # SQLite instructions between calls to a `Stop`
_RESTORE = "To restore it: stop the bot, move {} beside it away, copy a backup to its place, and start the bot."

_PAGES_AT_A_TIME = 4096
UPGRADE_SUFFIX = r"\.v\d+\.bak"


def damaged(path: Path, how: object) -> Damaged:
    detail = " ".join(str(how).split())[:160]
    return Damaged(f"The database {path} is damaged ({detail}). {_RESTORE.format('that file and any -wal and -shm')}")


def missing(path: Path, how: str = "is missing, though it has been in use") -> Damaged:
    return Damaged(f"The database {path} {how}. {_RESTORE.format('any -wal and -shm')}")


def is_damage(error: BaseException) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


def verify(connection: sqlite3.Connection, path: Path, stop: Stop | None = None) -> None:
    """Raise `Damaged` unless every page is sound and every index matches its table."""
    connection.set_progress_handler(stop, _STEPS)
    try:
        (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
    except sqlite3.DatabaseError as error:
        if not is_damage(error):
            raise
        verdict = str(error)
    finally:
        connection.set_progress_handler(None, 0)
    if verdict != "ok":
        raise damaged(path, verdict.removeprefix("*** in database main ***"))


def prepare(path: Path, migrations: Sequence[str] | None = None, clock: Callable[[], float] = time.time) -> None:
    """Create the database or bring it up to date. Another program's file, or a newer format, is refused untouched."""
    migrations = migrations or scripts()
    with explained(f"Cannot open the database {path}", path):
        if _is_new(path):
            path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            path.touch(mode=0o600)
        with opened(path, len(migrations)) as connection:
            for suffix in ("", "-wal", "-shm"):
                with suppress(FileNotFoundError):
                    if (file := Path(f"{path}{suffix}")).stat().st_mode & 0o077:
                        file.chmod(0o600)
            connection.take_turns(path)
            connection.lock(LONG_WAIT_SECONDS)
            for file in unfinished_copies(path, UPGRADE_SUFFIX):
                file.unlink(missing_ok=True)
            # A database in use is in WAL mode and a backup is not. A copy of a backup would outlive the 28 days.
            found = version(connection)
            is_restored = found and connection.execute("PRAGMA journal_mode").fetchone() != ("wal",)
            if 0 < found < len(migrations) and not is_restored:
                _copy(path, path.with_name(f"{path.name}.v{found}.bak"), clock())
            if found < len(migrations):
                with explained(f"Cannot upgrade the database {path}, which is as it was"):
                    migrate(connection, migrations)
            if is_restored:
                connection.execute("UPDATE installation SET restored_at = ?", (clock(),))
            _use_wal(connection)
            connection.rollback()
            connection.mark_as_used()


class Owner(NamedTuple):
    """Whose a database is. One from an earlier release does not name its application, so the rest is evidence."""

    application: int | None = None
    servers: frozenset[int] = frozenset()  # that had the bot when it last ran
    first_game: int | None = None  # an id, which holds the time when it was made
    boards: Sequence[tuple[int, int]] = ()  # the channels and ids of a few of its newest messages


def owner(path: Path) -> Owner:
    """Read a database of any format, without changing it."""
    with explained(f"Cannot open the database {path}", path):
        if _is_new(path):
            require_writable(path, f"the database {path}")
            return Owner()
        with opened(path) as db:
            if not version(db):
                return Owner()
            has_record = db.execute("SELECT 1 FROM sqlite_master WHERE name = 'installation'").fetchone()
            if has_record and (application := db.execute("SELECT application_id FROM installation").fetchone()[0]):
                return Owner(application)
            servers = frozenset(id_ for (id_,) in db.execute("SELECT id FROM scopes WHERE member AND left_at IS NULL"))
            boards = db.execute(
                "SELECT channel_id, board_id FROM games WHERE board_id ORDER BY id DESC LIMIT 5"
            ).fetchall()
            return Owner(None, servers, db.execute("SELECT min(id) FROM games").fetchone()[0], boards)


def inspect(path: Path, stop: Stop | None = None) -> str:
    """Verify the database without changing it, and describe it for the host."""
    with explained(f"Cannot open the database {path}", path):
        if _is_new(path):
            require_writable(path, f"the database {path}")
            return f"{path} will be created on the first run"
        with opened(path) as connection:
            verify(connection, path, stop)
            found = version(connection)
            games = connection.execute("SELECT count(*) FROM games").fetchone()[0] if found else 0
            return f"{path} is sound (format {found}, games: {games:,})"


def require_writable(path: Path, what: str) -> None:
    folder = next(parent for parent in path.absolute().parents if parent.exists())
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise CannotOpen(f"Cannot create {what}: {folder} is not a writable folder.")


def back_up(path: Path, destination: Path, stop: Stop | None = None, now: float | None = None) -> None:
    """Write a verified copy of the database, even while the bot runs. An existing destination is refused."""
    with explained(f"Cannot back up {path} to {destination}", path):
        if _is_new(path):
            raise CannotOpen(f"There is no database at {path}.")
        if destination.is_dir():
            raise CannotOpen(f"{destination} is a folder. Name a file, such as {destination / 'backup.db'}.")
        if destination.exists():
            raise CannotOpen(f"{destination} exists already. Choose another name.")
        for file in unfinished_copies(destination):
            file.unlink(missing_ok=True)
        with opened(path):
            _copy(path, destination, now or time.time(), stop)


@contextmanager
def explained(what: str, database: Path | None = None) -> Iterator[None]:
    """Turn OS and SQLite errors into `CannotOpen`, or into `Damaged` if they show damage to `database`."""
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        if database and is_damage(error) and _has_been_a_database(database):
            raise damaged(database, error) from error
        raise CannotOpen(f"{what}: {getattr(error, 'strerror', None) or error}.") from error


def unfinished_copies(path: Path, suffix: str = "") -> list[Path]:
    """Find the temporary files left by killed copies to `path`. `suffix` is a regex added to its name."""
    name = re.compile(rf"{re.escape(path.name)}{suffix}[a-z0-9_]{{8}}\.part(-journal|-wal|-shm)?")  # as in `_copy`
    return [file for file in path.parent.glob("*.part*") if name.fullmatch(file.name)]


def _is_new(path: Path) -> bool:
    """SQLite would take a missing or empty file for a new database, even with a used lock or a log beside it."""
    if any(file.exists() and file.stat().st_size for file in (Path(f"{path.resolve()}.lock"), Path(f"{path}-wal"))):
        require_present(path)
    return not path.exists()


def require_present(path: Path) -> None:
    """Raise `Damaged` if a database that has been in use is missing or empty."""
    if not path.exists():
        raise missing(path)
    if path.is_file() and path.stat().st_size <= 1:
        raise damaged(path, "it is empty")


def _has_been_a_database(path: Path) -> bool:
    """Tell a damaged database from an unrelated file that the host named by mistake."""
    with path.open("rb") as file:
        return file.read(6) == b"SQLite" or Path(f"{path.resolve()}.lock").exists()


@contextmanager
def opened(path: Path, newest: int | None = None) -> Iterator[Writer]:
    """Connect to an existing file, after checking that it is this program's and its format is at most `newest`."""
    if path.is_dir():
        raise CannotOpen(f"Cannot open the database {path}: it is a folder. ABSURDLE_DB names a file.")
    if not os.access(path, os.R_OK | os.W_OK):
        raise CannotOpen(f"Cannot open the database {path}: this user may not read and write it.")
    newest = newest or len(scripts())
    with closing(connect(path, LONG_WAIT_SECONDS)) as connection:
        found, owner, tables = connection.execute(
            "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_user_version, pragma_application_id"
        ).fetchone()
        if found > newest and owner in (0, APPLICATION_ID):
            raise CannotOpen(
                f"The database {path} is from a newer version of Absurdle (format {found}; this one reads up to "
                f"{newest}). Upgrade Absurdle, or restore a backup."
            )
        if owner != APPLICATION_ID and (owner or found or tables):
            raise CannotOpen(f"{path} is another program's database. Set ABSURDLE_DB to a different file.")
        yield connection


def _use_wal(connection: sqlite3.Connection) -> None:
    """Switch to WAL mode, with retries: the switch ignores the busy timeout, and another process may hold the file."""
    for _ in range(50):
        with suppress(sqlite3.OperationalError):
            connection.execute("PRAGMA journal_mode = WAL")
            return
        time.sleep(0.1)
    connection.execute("PRAGMA journal_mode = WAL")


def _copy(path: Path, destination: Path, now: float, stop: Stop | None = None) -> None:
    """Copy to a temporary file that only its owner can read, verify that file, and then rename it to `destination`."""

    def check_stop(*_: int) -> None:
        if stop and stop():
            raise InterruptedError("the bot is stopping")

    if shutil.disk_usage(destination.parent).free < 1.1 * path.stat().st_size:  # a full disk would stop the games too
        raise OSError("there is not enough free space")
    handle, name = tempfile.mkstemp(dir=destination.parent, prefix=destination.name, suffix=".part")
    os.close(handle)
    partial = Path(name)
    try:
        with closing(connect(path, LONG_WAIT_SECONDS)) as connection, closing(sqlite3.connect(partial)) as copy:
            connection.execute("BEGIN")  # With the read below, this pins a snapshot, so writes cannot restart the copy.
            version(connection)
            connection.backup(copy, pages=_PAGES_AT_A_TIME, progress=check_stop)
            copy.execute("PRAGMA journal_mode = DELETE")  # one self-contained file
            try:
                verify(copy, path, stop)
            except Damaged:
                verify(connection, path, stop)
                raise OSError("the copy came out damaged, though the database is sound; check that disk") from None
        os.utime(partial, (now, now))  # a copy's age is read from this
        partial.replace(destination)
    finally:
        partial.unlink(missing_ok=True)
