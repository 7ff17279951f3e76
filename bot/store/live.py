"""Live messages: public messages that the bot keeps up to date. One is behind while it has a timer to redraw it."""

from sqlite3 import Connection
from typing import NamedTuple

from bot.store.sqlite.database import (
    QUICK_READ,
    QUICK_WRITE,
    Queries,
    query,
)
from bot.store.values import Place

BOARD = "board"  # the kind of a shared game's newest board, whose edition is the revision that it shows


class Live(NamedTuple):
    """Where a live message is, and how far the posting of its next edition has got."""

    kind: str
    subject: int
    place: Place
    message: int | None  # None if it was never posted, or has been deleted
    edition: int  # each edition is posted as a new message
    claimed_at: float | None = None  # the first attempt to post whose result is unknown
    tried_at: float | None = None  # the latest attempt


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


class LiveMessages(Queries):
    purges = ("DELETE FROM live_messages WHERE server_id = :scope",)

    @query(QUICK_READ)
    def read(self, db: Connection, kind: str, subject: int) -> Live | None:
        return _read(db, kind, subject)

    @query(QUICK_WRITE)
    def note_attempt(self, db: Connection, seen: Live, claimed_at: float | None, tried_at: float) -> bool:
        """Record an attempt to post. Return False if another process has made one since `seen` was read."""
        sql = (
            "UPDATE live_messages SET claimed_at = ?, tried_at = ?"
            " WHERE kind = ? AND subject = ? AND edition = ? AND message_id IS ? AND tried_at IS ?"
        )
        unchanged = seen.kind, seen.subject, seen.edition, seen.message, seen.tried_at
        return bool(db.execute(sql, (claimed_at, tried_at, *unchanged)).rowcount)

    @query(QUICK_WRITE)
    def note_message(self, db: Connection, kind: str, subject: int, message: int | None, edition: int = 0) -> None:
        """Record the message that shows an edition, unless a later edition has been posted."""
        _note_message(db, kind, subject, message, edition)

    @query(QUICK_WRITE)
    def adopt(self, db: Connection, kind: str, subject: int, message: int) -> None:
        """Record a message that was sent as the answer to an interaction, if none is recorded."""
        sql = "UPDATE live_messages SET message_id = ? WHERE kind = ? AND subject = ? AND message_id IS NULL"
        db.execute(sql, (message, kind, subject))

    @query(QUICK_WRITE)
    def move(self, db: Connection, kind: str, subject: int, place: Place, message: int, edition: int) -> Live:
        """Make `message` the live message, unless a later edition is posted. Return the state before."""
        keep_live(db, kind, subject, place)
        before = _read(db, kind, subject)
        assert before
        _note_message(db, kind, subject, message, edition)
        return before

    @query(QUICK_WRITE)
    def mark_stale(self, db: Connection, kind: str, subject: int) -> None:
        db.execute(marking_stale(kind), (subject,))


def _read(db: Connection, kind: str, subject: int) -> Live | None:
    for channel, server, reachable, may_attach, *state in db.execute(
        "SELECT channel_id, server_id, reachable, may_attach, message_id, edition, claimed_at, tried_at"
        " FROM live_messages WHERE kind = ? AND subject = ?",
        (kind, subject),
    ).fetchall():
        return Live(kind, subject, Place(channel, server, bool(reachable), bool(may_attach)), *state)
    return None


def _note_message(db: Connection, kind: str, subject: int, message: int | None, edition: int) -> None:
    db.execute(
        "UPDATE live_messages SET message_id = ?, edition = ?, claimed_at = NULL, tried_at = NULL"
        " WHERE kind = ? AND subject = ? AND edition <= ?",
        (message, edition, kind, subject, edition),
    )
