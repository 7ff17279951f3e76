"""Where each server's morning post stands."""

from dataclasses import dataclass
from datetime import date
from sqlite3 import Connection

from bot.store.queries import Queries, reads, writes

_FAR_AHEAD = 3 * 24 * 3600  # nothing is planned so far, unless the clock was wrong then


@dataclass(frozen=True, slots=True)
class Morning:
    scope: int
    next_at: float | None
    stopped: str | None
    claimed_at: float | None
    day: date | None
    channel: int | None
    message: int | None
    revision: int


class Mornings(Queries):
    @reads
    def read(self, db: Connection, scope: int) -> Morning | None:
        columns = "next_at, stopped, claimed_at, day, channel_id, message_id, revision"
        rows = db.execute(f"SELECT {columns} FROM morning_posts WHERE scope_id = ?", (scope,)).fetchall()
        for next_at, stopped, claimed_at, day, *rest in rows:
            return Morning(scope, next_at, stopped, claimed_at, day and date.fromisoformat(day), *rest)
        return None

    @reads
    def due(self, db: Connection, now: float) -> list[int]:
        """The servers whose post is due, those that have waited longest first."""
        query = "SELECT scope_id FROM morning_posts JOIN scopes ON id = scope_id WHERE left_at IS NULL AND next_at"
        overdue = db.execute(f"{query} <= ? ORDER BY next_at", (now,)).fetchall()
        return [scope for (scope,) in overdue + db.execute(f"{query} > ?", (now + _FAR_AHEAD,)).fetchall()]

    @reads
    def behind(self, db: Connection, shown_before: float) -> list[int]:
        query = "SELECT scope_id FROM morning_posts WHERE shown < revision AND shown_at <= ? ORDER BY shown_at"
        return [scope for (scope,) in db.execute(query, (shown_before,))]

    @writes
    def plan(self, db: Connection, scope: int, next_at: float | None, stopped: str | None = None) -> None:
        db.execute(
            "INSERT INTO morning_posts (scope_id, next_at, stopped) VALUES (:scope, :next_at, :stopped)"
            " ON CONFLICT (scope_id) DO UPDATE SET next_at = :next_at, stopped = :stopped",
            {"scope": scope, "next_at": next_at, "stopped": stopped},
        )

    @writes
    def claim(self, db: Connection, seen: Morning, since: float, retry_at: float) -> bool:
        """True for one process only."""
        query = "UPDATE morning_posts SET claimed_at = ?, next_at = ? WHERE scope_id = ? AND next_at = ?"
        return bool(db.execute(query, (since, retry_at, seen.scope, seen.next_at)).rowcount)

    @writes
    def release(self, db: Connection, scope: int) -> None:
        """The post certainly did not appear."""
        db.execute("UPDATE morning_posts SET claimed_at = NULL WHERE scope_id = ?", (scope,))

    @writes
    def note_posted(self, db: Connection, posted: Morning, at: float) -> None:
        """If it has been turned off meanwhile, it stays off."""
        db.execute(
            "UPDATE morning_posts SET next_at = CASE WHEN next_at IS NOT NULL THEN ? END, claimed_at = NULL, day = ?,"
            " channel_id = ?, message_id = ?, shown = ?, shown_at = ? WHERE scope_id = ?",
            (posted.next_at, str(posted.day), posted.channel, posted.message, posted.revision, at, posted.scope),
        )

    @writes
    def note_shown(self, db: Connection, scope: int, revision: int, at: float) -> None:
        query = "UPDATE morning_posts SET shown = max(shown, ?), shown_at = ? WHERE scope_id = ?"
        db.execute(query, (revision, at, scope))
