"""Whether a database is whole, and the little that is remembered of that in a file beside it."""

import json
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from bot.store.errors import Damaged

Stop = Callable[[], bool]  # is asked now and then whether to give up

_STEPS = 200_000  # of SQLite's, between those times
_FIXED_IN = ((3, 44, 6), (3, 50, 7), (3, 51, 3))  # the first two only within their own series


def damaged(path: Path, how: object) -> Damaged:
    return _to_restore(f"{path} is damaged ({' '.join(str(how).split())[:160]})", "that file and any -wal and -shm")


def missing(path: Path, how: str = "is missing, though it has been in use") -> Damaged:
    return _to_restore(f"{path} {how}", "any -wal and -shm")


def _to_restore(fault: str, in_the_way: str) -> Damaged:
    return Damaged(
        f"The database {fault}. To restore it: stop the bot, move {in_the_way} beside it away, copy a backup to its "
        "place, and start the bot."
    )


def is_damage(error: BaseException) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


def verify(connection: sqlite3.Connection, path: Path, stop: Stop | None = None) -> None:
    """It reads every page. It also holds each index against its table."""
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


def shared_file_warning(version: tuple[int, int, int] = sqlite3.sqlite_version_info) -> str | None:
    """For a host whose processes share one file. SQLite calls it the WAL-reset bug."""
    if version >= _FIXED_IN[-1] or any(version[:2] == fix[:2] and version >= fix for fix in _FIXED_IN):
        return None
    return (
        f"SQLite {'.'.join(map(str, version))} can, rarely, damage a database that several processes write. Run one "
        "process for all the shards, or use SQLite 3.51.3 or later: install conda-forge's libsqlite, and put its lib "
        "folder in LD_LIBRARY_PATH."
    )


class Notes:
    """That the file is there at all says that the database has been in use, so an empty or missing one is not new."""

    def __init__(self, database: Path) -> None:
        self.path = database.with_name(f"{database.name}.health")

    def get(self, name: str) -> str | None:
        try:
            return str(self._read()[name])
        except KeyError:
            return None

    def set(self, **notes: str | None) -> None:
        """None takes a note away. On a full disk, nothing is noted."""
        old = self._read()
        new = {name: note for name, note in (old | notes).items() if note}
        with suppress(OSError):
            if new != old or not self.path.exists():
                self.path.touch(0o600)
                self.path.write_text(json.dumps(new))

    def _read(self) -> dict[str, str]:
        try:
            return dict(json.loads(self.path.read_bytes()))
        except (OSError, ValueError, TypeError):
            return {}
