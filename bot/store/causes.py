"""What a commit is done for: an interaction or a timer. Recording the cause in the commit makes it act only once."""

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

# An erasure is remembered by the remainder of its player's id. Another player with the same remainder, and a command
# in flight at that instant, is asked to send the command again.
ERASURE_BUCKETS = 4093


def record(db: Connection, cause: Cause) -> None:
    """Use up a cause. Raise `Conflict` if it has acted before, or if it is a timer that has since been set again."""
    if not isinstance(cause, Timer):
        require_not_erased(db, cause)
        db.execute("INSERT INTO interactions VALUES (?, ?)", (cause.id, cause.at))
    elif not db.execute("DELETE FROM timers WHERE id = ?", (cause.id,)).rowcount:
        raise Conflict


def require_not_erased(db: Connection, cause: Cause) -> None:
    """Stop a command that was sent before an erasure, in any process, from storing its player after the erasure."""
    sql = "SELECT 1 FROM erasures WHERE bucket = ? AND interaction > ?"
    if cause.player is not None and db.execute(sql, (cause.player % ERASURE_BUCKETS, cause.id)).fetchall():
        raise Erased


def set_timer(db: Connection, job: str, subject: int, server: int | None, due_at: float = 0, now: float = 0) -> None:
    """Set or replace a job's timer for a subject. `now` is stored, to detect later that the clock was ahead."""
    db.execute("INSERT OR REPLACE INTO timers VALUES (NULL, ?, ?, ?, ?, ?)", (job, subject, server, due_at, now))


def cancel_timer(db: Connection, job: str, subject: int) -> None:
    db.execute("DELETE FROM timers WHERE job = ? AND subject = ?", (job, subject))


class Causes(Queries):
    purges = ("DELETE FROM timers WHERE server_id = :scope",)

    @query(QUICK_READ)
    def due(self, db: Connection, job: str, now: float, shards: Collection[int], count: int, most: int) -> list[Timer]:
        """Return a job's timers that are due on some of `count` shards, the longest overdue first."""
        rows = db.execute(
            "SELECT id, subject, server_id FROM timers WHERE job = ? AND due_at <= ?"
            f" AND (coalesce(server_id, 0) >> 22) % ? IN ({', '.join(map(str, shards))}) ORDER BY due_at LIMIT ?",
            (job, now, count, most),
        )
        return [Timer(id=id_, at=now, job=job, subject=subject, server=server) for id_, subject, server in rows]

    @query(QUICK_WRITE)
    def finish(self, db: Connection, timer: Timer, again_at: float | None = None) -> None:
        """Delete a timer that has run, or move it to `again_at`. A timer that was set again meanwhile stays due."""
        if db.execute("DELETE FROM timers WHERE id = ?", (timer.id,)).rowcount and again_at is not None:
            set_timer(db, timer.job, timer.subject, timer.server, again_at, timer.at)

    @query(WRITE)
    def distrust_timers(self, db: Connection, set_after: float) -> None:
        """Make due the timers that were set by a clock that was ahead. Each job works out its own time again."""
        db.execute("UPDATE timers SET due_at = 0 WHERE set_at > ?", (set_after,))

    @query(WRITE)
    def forget_interactions(self, db: Connection, before: float, most: int) -> int:
        """Delete up to `most` old interactions, and return how many. Ids rise with time, so the oldest are first."""
        db.execute("DELETE FROM erasures WHERE at < ?", (before,))
        sql = "DELETE FROM interactions WHERE id IN (SELECT id FROM interactions ORDER BY id LIMIT ?) AND at < ?"
        return db.execute(sql, (most, before)).rowcount
