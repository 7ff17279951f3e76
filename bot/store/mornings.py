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
    issued_at: float
    sent: date | None  # the day of the newest post that reached the channel
    ahead: date | None  # the day of a post that was sent before the clock went back
    has_left: bool  # whether the server has removed the bot


class Mornings(Queries):
    purges = ("DELETE FROM morning_posts WHERE scope_id = :scope",)

    @query(READ)
    def read(self, db: Connection, server: int) -> Morning:
        [(stopped, day, issued_at, edition, ahead, left_at)] = db.execute(
            "SELECT stopped, day, issued_at, edition, ahead_day, left_at FROM (SELECT ? AS server)"
            " LEFT JOIN morning_posts ON scope_id = server LEFT JOIN scopes ON id = server"
            " LEFT JOIN live_messages ON kind = ? AND subject = server",
            (server, MORNING),
        ).fetchall()
        sent = date.fromordinal(edition) if edition else None
        day, ahead = (each and date.fromisoformat(each) for each in (day, ahead))
        return Morning(stopped, day, issued_at or 0, sent, ahead, left_at is not None)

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
        db.execute(
            "INSERT INTO morning_posts (scope_id, day, issued_at) VALUES (:server, :day, :at) ON CONFLICT (scope_id)"
            " DO UPDATE SET day = :day, issued_at = :at,"
            " earlier_day = CASE day WHEN :day THEN earlier_day ELSE day END",
            {"server": server, "day": day.isoformat(), "at": timer.at},
        )
        keep_live(db, MORNING, server, Place(channel, server))
        db.execute(
            "UPDATE live_messages SET claimed_at = NULL WHERE kind = ? AND subject = ? AND claimed_at < ?",
            (MORNING, server, began_at),
        )
        db.execute(marking_stale(MORNING), (server,))
        causes.set_timer(db, MORNING, server, server, next_at, timer.at)

    @query(WRITE)
    def take_back(self, db: Connection, server: int) -> None:
        """Set aside the newest post, which is for a later day than the clock now shows, so that no day is skipped."""
        db.execute(
            "UPDATE morning_posts SET ahead_day = day, day = earlier_day, earlier_day = NULL, issued_at = 0"
            " WHERE scope_id = ?",
            (server,),
        )
        ordinal = "SELECT CAST(julianday(day) - 1721424.5 AS INTEGER) FROM morning_posts WHERE scope_id = subject"
        db.execute(
            f"UPDATE live_messages SET edition = coalesce(({ordinal}), 0), message_id = NULL, claimed_at = NULL,"
            " tried_at = NULL WHERE kind = ? AND subject = ?",
            (MORNING, server),
        )
