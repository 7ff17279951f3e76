"""Who has had help with a day's channel daily, and so may not play its ranked try."""

from datetime import date
from sqlite3 import Connection

from bot.store import causes
from bot.store.sqlite.database import QUICK_READ, QUICK_WRITE, WRITE, Queries, query
from bot.store.values import Cause

EVERYONE = 0


class DailyHelp(Queries):
    exports = {"daily_help": "SELECT scope_id, day FROM daily_help WHERE player_id = :player"}
    erasures = ("DELETE FROM daily_help WHERE player_id = :player",)
    purges = ("DELETE FROM daily_help WHERE scope_id = :scope",)

    @query(QUICK_READ)
    def helped(self, db: Connection, scope: int, day: date) -> set[int]:
        return helped(db, scope, day)

    @query(QUICK_WRITE)
    def note(self, db: Connection, cause: Cause, scope: int, day: date, player: int) -> None:
        causes.require_not_erased(db, cause)
        db.execute("INSERT OR IGNORE INTO daily_help VALUES (?, ?, ?)", (scope, day.isoformat(), player))

    @query(WRITE)
    def forget(self, db: Connection, before: float) -> None:
        db.execute("DELETE FROM daily_help WHERE day < date(?, 'unixepoch')", (before,))


def helped(db: Connection, scope: int, day: date) -> set[int]:
    sql = "SELECT player_id FROM daily_help WHERE scope_id = ? AND day = ?"
    return {player for (player,) in db.execute(sql, (scope, day.isoformat())).fetchall()}
