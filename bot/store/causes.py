"""What a commit is done for: an interaction or a timer. Recording the cause in the commit makes it act only once."""

import hashlib
from collections.abc import Collection
from sqlite3 import Connection

from bot.store.errors import Conflict, Erased
from bot.store.sqlite.database import (
    QUICK_READ,
    QUICK_WRITE,
    WRITE,
    Queries,
    query,
)
from bot.store.values import Cause, Timer


def digest(player: int) -> str:
    """Return the one-way hash by which an erasure is remembered."""
    return hashlib.sha256(f"absurdle erased {player}".encode()).hexdigest()[:24]


def record(db: Connection, cause: Cause) -> None:
    """Use up a cause. Raise `Conflict` if it has acted before, or if it is a timer that has since been set again."""
    if not isinstance(cause, Timer):
        require_not_erased(db, cause)
        db.execute("INSERT INTO interactions VALUES (?, ?)", (cause.id, cause.at))
    elif not db.execute("DELETE FROM timers WHERE id = ?", (cause.id,)).rowcount:
        raise Conflict


def require_not_erased(db: Connection, cause: Cause) -> None:
    """Stop a command that was sent before an erasure, in any process, from storing its player after the erasure."""
    sql = "SELECT 1 FROM erasures WHERE digest = ? AND interaction > ?"
    if cause.player is not None and db.execute(sql, (digest(cause.player), cause.id)).fetchall():
        raise Erased


def set_timer(db: Connection, job: str, subject: int, server: int | None, due_at: float = 0) -> None:
    """Set or replace a job's timer for a subject."""
    db.execute("INSERT OR REPLACE INTO timers VALUES (NULL, ?, ?, ?, ?, 0)", (job, subject, server, due_at))


def cancel_timer(db: Connection, job: str, subject: int) -> None:
    db.execute("DELETE FROM timers WHERE job = ? AND subject = ?", (job, subject))


class Causes(Queries):
    purges = ("DELETE FROM timers WHERE server_id = :scope",)

    @query(QUICK_READ)
    def due(
        self,
        db: Connection,
        job: str,
        now: float,
        shards: Collection[int],
        count: int,
        most: int,
        *,
        retries_first: bool,
    ) -> list[Timer]:
        """Return a job's timers that are due on some of `count` shards.

        Failed timers are kept apart from the rest, and the latest come first, so that a backlog makes no other late.
        """
        sql = (
            "SELECT id, subject, server_id, failures FROM timers WHERE job = ? AND failures > 0 = ? AND due_at <= ?"
            f" AND (coalesce(server_id, 0) >> 22) % ? IN ({', '.join(map(str, shards))})"
            " ORDER BY due_at DESC, id DESC LIMIT ?"
        )
        rows = db.execute(sql, (job, retries_first, now, count, most)).fetchall()
        rows += db.execute(sql, (job, not retries_first, now, count, most - len(rows))).fetchall()
        return [
            Timer(id=id_, at=now, job=job, subject=subject, server=server, failures=failures)
            for id_, subject, server, failures in rows
        ]

    @query(QUICK_WRITE)
    def finish(self, db: Connection, timer: Timer, again_at: float | None = None) -> None:
        """Delete a timer that has run, or move it to `again_at`. A timer that was set again meanwhile stays due."""
        if db.execute("DELETE FROM timers WHERE id = ?", (timer.id,)).rowcount and again_at is not None:
            set_timer(db, timer.job, timer.subject, timer.server, again_at)

    @query(QUICK_WRITE)
    def retry(self, db: Connection, timer: Timer, at: float) -> None:
        db.execute("UPDATE timers SET due_at = ?, failures = failures + 1 WHERE id = ?", (at, timer.id))

    @query(WRITE)
    def forget_interactions(self, db: Connection, before: float, most: int) -> int:
        """Delete up to `most` old interactions, and return how many. Ids rise with time, so the oldest are first."""
        sql = "DELETE FROM interactions WHERE id IN (SELECT id FROM interactions ORDER BY id LIMIT ?) AND at < ?"
        return db.execute(sql, (most, before)).rowcount
