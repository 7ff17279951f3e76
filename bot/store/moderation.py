"""What a server's managers can do to its tables: hide players, remove a player's points, and start a season."""

from collections.abc import Mapping, Sequence
from sqlite3 import Connection
from typing import NamedTuple

from bot.store import causes
from bot.store.live import marking_stale
from bot.store.sqlite.database import QUICK_READ, QUICK_WRITE, WRITE, Queries, insert, query
from bot.store.values import Cause

# Each player's totals, less what resets have taken off them.
NET_TOTALS = """(
    SELECT scope_id, period, player_id, kind, paid, micropoints FROM player_totals UNION ALL
    SELECT scope_id, period, player_id, kind, -paid, -micropoints FROM reset_points)"""
IS_SHOWN = "player_id NOT IN (SELECT player_id FROM hidden_players WHERE scope_id = :scope)"


class Reset(NamedTuple):
    id: int
    player: int | None  # None for a new season
    at: float


class Moderation(Queries):
    exports = {
        "hidden_from_tables": "SELECT scope_id, has_left FROM hidden_players WHERE player_id = :player",
        "points_removed": "SELECT scope_id, at FROM resets WHERE player_id = :player",
        "points_set_aside": "SELECT scope_id, period, kind, micropoints / 1e6 AS points FROM reset_points"
        " WHERE player_id = :player",
    }
    erasures = tuple(
        f"DELETE FROM {table} WHERE player_id = :player" for table in ("hidden_players", "resets", "reset_points")
    )
    purges = tuple(f"DELETE FROM {table} WHERE scope_id = :scope" for table in ("hidden_players", "resets"))

    @query(QUICK_WRITE)
    def hide(self, db: Connection, scope: int, have_left: Mapping[int, bool]) -> None:
        """Hide players who are on the scope's tables. Each comes with whether they have left, or else are barred."""
        sql = (
            "INSERT OR REPLACE INTO hidden_players SELECT scope_id, player_id, ? FROM player_totals"
            " WHERE scope_id = ? AND period = 'all' AND player_id = ? LIMIT 1"
        )
        if db.executemany(sql, [(has_left, scope, player) for player, has_left in have_left.items()]).rowcount:
            db.execute(marking_stale("morning"), (scope,))

    @query(QUICK_WRITE)
    def unhide(self, db: Connection, scope: int, player: int | None) -> None:
        """Show a player again, or with None, everyone who was hidden for the barred role."""
        sql = "DELETE FROM hidden_players WHERE scope_id = ? AND coalesce(player_id = ?, NOT has_left)"
        if db.execute(sql, (scope, player)).rowcount:
            db.execute(marking_stale("morning"), (scope,))

    @query(QUICK_READ)
    def resets(self, db: Connection, scope: int) -> list[Reset]:
        """List a scope's resets, the newest first."""
        sql = "SELECT id, player_id, at FROM resets WHERE scope_id = ? ORDER BY id DESC"
        return list(map(Reset._make, db.execute(sql, (scope,)).fetchall()))

    @query(WRITE)
    def reset(self, db: Connection, cause: Cause, scope: int, player: int | None, periods: Sequence[str]) -> bool:
        """Set aside a player's points, or everyone's, in some periods. Return False if there are none."""
        causes.record(db, cause)
        insert(db, "resets", {"id": cause.id, "scope_id": scope, "player_id": player, "at": cause.at})
        sql = (
            "INSERT INTO reset_points SELECT scope_id, period, player_id, kind, :id, sum(paid), sum(micropoints)"
            f" FROM {NET_TOTALS} WHERE scope_id = :scope AND period = :period AND coalesce(player_id = :player, 1)"
            " GROUP BY player_id, kind HAVING sum(micropoints) != 0"
        )
        names = {"id": cause.id, "scope": scope, "player": player}
        if not (has_points := bool(db.executemany(sql, [names | {"period": each} for each in periods]).rowcount)):
            db.execute("DELETE FROM resets WHERE id = ?", (cause.id,))
        return has_points

    @query(WRITE)
    def undo_reset(self, db: Connection, scope: int, id_: int) -> None:
        """Give a reset's points back. Those that a later reset would have taken pass to that reset instead."""
        later = "SELECT min(id) FROM resets WHERE scope_id = :scope AND id > :id"
        db.execute(
            "INSERT INTO reset_points SELECT scope_id, period, player_id, kind,"
            f" ({later} AND coalesce(player_id = old.player_id, 1)) AS later, paid, micropoints"
            " FROM reset_points AS old WHERE reset_id = :id AND scope_id = :scope AND later IS NOT NULL"
            " ON CONFLICT (scope_id, period, player_id, kind, reset_id)"
            " DO UPDATE SET paid = paid + excluded.paid, micropoints = micropoints + excluded.micropoints",
            {"scope": scope, "id": id_},
        )
        db.execute("DELETE FROM resets WHERE scope_id = ? AND id = ?", (scope, id_))
