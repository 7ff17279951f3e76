"""Detect and describe damage to the database, and keep notes about it in a `.health` file beside it."""

import json
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from bot.store.errors import Damaged

Stop = Callable[[], bool]  # Long work calls this now and then, and gives up if it returns True.

_STEPS = 200_000  # SQLite instructions between calls to a `Stop`
_RESTORE = "To restore it: stop the bot, move {} beside it away, copy a backup to its place, and start the bot."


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


class Notes:
    """Named notes in the `.health` file. If that file exists, an empty or missing database is lost, not new."""

    def __init__(self, database: Path) -> None:
        self.path = database.with_name(f"{database.name}.health")

    def get(self, name: str) -> str | None:
        return self._read().get(name)

    def names(self) -> list[str]:
        return list(self._read())

    def set(self, **notes: str | None) -> None:
        """Create the file if needed, and save the notes. None deletes a note. A failure to write is ignored."""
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
