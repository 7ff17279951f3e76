"""Each server's morning post. Its timer issues a post each day, and its live message sends and edits that post."""

from datetime import date
from sqlite3 import Connection
from typing import NamedTuple

from bot.store import causes
from bot.store.live import keep_live, marking_stale
from bot.store.sqlite.database import (
    READ,
    WRITE,
    Queries,
    query,
)
from bot.store.values import Place, Timer

MORNING = "morning"  # the stored name of the timer's job, and of the kind of live message


class Morning(NamedTuple):
    """A server's newest issued post, its newest delivered post, and why posting has stopped."""

    stopped: str | None  # why the bot cannot post
    day: date | None  # of the newest post that was issued
    sent: date | None  # the day of the newest post that reached the channel
    has_left: bool  # whether the server has removed the bot
    restored_at: float  # a post that was due before this may have been sent, unknown to the restored backup


class Mornings(Queries):
    purges = ("DELETE FROM morning_posts WHERE scope_id = :scope",)

    @query(READ)
    def read(self, db: Connection, server: int) -> Morning:
        [(stopped, day, edition, left_at, restored_at)] = db.execute(
            "SELECT stopped, day, edition, left_at, restored_at FROM installation"
            " LEFT JOIN morning_posts ON scope_id = :server LEFT JOIN scopes ON id = :server"
            " LEFT JOIN live_messages ON kind = :kind AND subject = :server",
            {"server": server, "kind": MORNING},
        ).fetchall()
        sent = date.fromordinal(edition) if edition else None
        return Morning(stopped, day and date.fromisoformat(day), sent, left_at is not None, restored_at)

    @query(WRITE)
    def restart(self, db: Connection, server: int) -> None:
        """Have the timer and the newest post look at the server's settings again."""
        db.execute("UPDATE morning_posts SET stopped = NULL WHERE scope_id = ?", (server,))
        causes.set_timer(db, MORNING, server, server)
        db.execute(marking_stale(MORNING), (server,))

    @query(WRITE)
    def stop(self, db: Connection, server: int, why: str) -> None:
        db.execute("UPDATE morning_posts SET stopped = ? WHERE scope_id = ?", (why, server))
        causes.cancel_timer(db, MORNING, server)

    @query(WRITE)
    def issue(self, db: Connection, timer: Timer, day: date, began_at: float, channel: int, next_at: float) -> None:
        """Hand a day's post to the live message, and set the timer for the next. The day began at `began_at`."""
        server = timer.subject
        causes.record(db, timer)
        db.execute("INSERT OR REPLACE INTO morning_posts VALUES (?, NULL, ?)", (server, day.isoformat()))
        keep_live(db, MORNING, server, Place(channel, server))
        db.execute(
            "UPDATE live_messages SET claimed_at = NULL WHERE kind = ? AND subject = ? AND claimed_at < ?",
            (MORNING, server, began_at),
        )
        db.execute(marking_stale(MORNING), (server,))
        causes.set_timer(db, MORNING, server, server, next_at)
