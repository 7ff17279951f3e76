"""A player's personal look for boards."""

from sqlite3 import Connection

from bot.store import causes
from bot.store.sqlite.database import (
    WRITE,
    Queries,
    query,
)
from bot.store.values import Cause


class Players(Queries):
    exports = {"view": "SELECT style, palette FROM players WHERE id = :player"}
    erasures = ("DELETE FROM players WHERE id = :player",)

    @query(WRITE)
    def set_look(self, db: Connection, cause: Cause, look: tuple[str, str] | None) -> None:
        """Store a style and a palette for the cause's player, or delete theirs."""
        causes.require_not_erased(db, cause)
        if look:
            db.execute("INSERT OR REPLACE INTO players (id, style, palette) VALUES (?, ?, ?)", (cause.player, *look))
        else:
            db.execute("DELETE FROM players WHERE id = ?", (cause.player,))
