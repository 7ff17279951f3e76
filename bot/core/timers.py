"""Stored timers, the live messages that they redraw, and using up the cause of a commit so that it acts once."""

import hashlib
from collections.abc import Collection
from sqlite3 import Connection
from typing import NamedTuple

from bot.core.errors import Conflict, Erased
from bot.core.hooks import StoredData
from bot.core.request import Cause, Place, Timer

BOARD = "board"  # the kind of a shared game's newest board, whose edition is the revision that it shows


StoredData(purges=[f"DELETE FROM {table} WHERE server_id = :scope" for table in ("live_messages", "timers")], stage=2)


class Live(NamedTuple):
    """A public message that the bot keeps up to date. It is behind while it has a timer to redraw it."""

    kind: str
    subject: int
    place: Place
    message: int | None  # None if it was never posted, or has been deleted
    edition: int = 0  # each edition is posted as a new message
    attempted_at: float | None = None  # the first attempt to post whose result is unknown


def digest(player: int) -> str:
    """Return the one-way hash by which an erasure is remembered."""
    return hashlib.sha256(f"absurdle erased {player}".encode()).hexdigest()[:24]


def use_up(db: Connection, cause: Cause) -> None:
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


def due_timers(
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


def finish_timer(db: Connection, timer: Timer, again_at: float | None = None) -> None:
    """Delete a timer that has run, or move it to `again_at`. A timer that was set again meanwhile stays due."""
    if db.execute("DELETE FROM timers WHERE id = ?", (timer.id,)).rowcount and again_at is not None:
        set_timer(db, timer.job, timer.subject, timer.server, again_at)


def retry_timer(db: Connection, timer: Timer, at: float) -> None:
    db.execute("UPDATE timers SET due_at = ?, failures = failures + 1 WHERE id = ?", (at, timer.id))


def keep_live(db: Connection, kind: str, subject: int, place: Place) -> None:
    """Add a live message, or change where its next edition goes."""
    db.execute(
        "INSERT INTO live_messages (kind, subject, channel_id, server_id, reachable, may_attach)"
        " VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (kind, subject) DO UPDATE"
        " SET channel_id = excluded.channel_id, reachable = excluded.reachable, may_attach = excluded.may_attach",
        (kind, subject, place.channel, place.server, place.reachable, place.may_attach),
    )


def marking_stale(kind: str, subjects: str = "?") -> str:
    """Return the statement that has some live messages redrawn. `subjects` is SQL that gives their ids."""
    return (
        "INSERT OR REPLACE INTO timers SELECT NULL, 'redraw ' || kind, subject, server_id, 0, 0 FROM live_messages"
        f" WHERE kind = '{kind}' AND subject IN ({subjects})"
    )


def mark_stale(db: Connection, kind: str, subject: int) -> None:
    db.execute(marking_stale(kind), (subject,))


def read_live(db: Connection, kind: str, subject: int) -> Live | None:
    for channel, server, reachable, may_attach, *state in db.execute(
        "SELECT channel_id, server_id, reachable, may_attach, message_id, edition, claimed_at"
        " FROM live_messages WHERE kind = ? AND subject = ?",
        (kind, subject),
    ).fetchall():
        return Live(kind, subject, Place(channel, server, bool(reachable), bool(may_attach)), *state)
    return None


def note_attempt(db: Connection, live: Live, at: float | None) -> None:
    db.execute("UPDATE live_messages SET claimed_at = ? WHERE kind = ? AND subject = ?", (at, live.kind, live.subject))


def note_message(db: Connection, live: Live) -> None:
    """Record the message that shows an edition, unless a later edition has been posted."""
    db.execute(
        "UPDATE live_messages SET message_id = ?, edition = ?, claimed_at = NULL"
        " WHERE kind = ? AND subject = ? AND edition <= ?",
        (live.message, live.edition, live.kind, live.subject, live.edition),
    )


def move_live(db: Connection, new: Live) -> Live:
    """Make a posted message the live one, unless a later edition is. Return the older of the two."""
    keep_live(db, new.kind, new.subject, new.place)
    old = read_live(db, new.kind, new.subject)
    note_message(db, new)
    return old if old and old.edition <= new.edition else new


def forget_live(db: Connection, kind: str, subject: int) -> None:
    db.execute("DELETE FROM live_messages WHERE kind = ? AND subject = ?", (kind, subject))
