"""The connection that writes.

Before 3.51.3, SQLite can damage a database if one connection checkpoints the write-ahead log at the instant that
another commits (sqlite.org/wal.html, "The WAL-Reset Bug"). A commit runs its checkpoint after releasing SQLite's own
write lock. So every writer also holds a lock on a second, empty database, until its checkpoint is done.
"""

import sqlite3
from pathlib import Path


class Writer(sqlite3.Connection):
    """Write only between `lock` or `begin`, and `commit` or `rollback`."""

    _lock: sqlite3.Connection | None = None  # a database in memory needs none

    def take_turns(self, path: Path) -> None:
        if not (file := Path(f"{path.resolve()}.lock")).exists():  # closing a file drops this process's locks on it
            file.touch(0o600)
        self._lock = sqlite3.connect(file, isolation_level=None, check_same_thread=False)
        self._lock.execute("PRAGMA journal_mode = MEMORY")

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
