"""A scope's settings, as JSON that holds only what was set, and each player's personal look for boards."""

import json
from sqlite3 import Connection
from typing import Any

from bot.core.database import first
from bot.core.hooks import StoredData
from bot.core.request import Cause
from bot.core.settings import Look
from bot.core.timers import require_not_erased

StoredData(
    exports={"view": "SELECT style, palette FROM players WHERE id = :player"},
    erasures=["DELETE FROM players WHERE id = :player"],
)


def stored_settings(db: Connection, scope: int) -> dict[str, Any]:
    return dict(json.loads(first(db, "SELECT settings FROM scopes WHERE id = ?", (scope,)) or "{}"))


def replace_settings(db: Connection, scope: int, values: dict[str, Any]) -> None:
    sql = "INSERT INTO scopes (id, settings) VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET settings = excluded.settings"
    db.execute(sql, (scope, json.dumps(values)))


def set_look(db: Connection, cause: Cause, look: Look | None) -> None:
    """Store a style and a palette for the cause's player, or delete theirs."""
    require_not_erased(db, cause)
    if look:
        db.execute(
            "INSERT OR REPLACE INTO players (id, style, palette) VALUES (?, ?, ?)",
            (cause.player, look.style, look.palette),
        )
    else:
        db.execute("DELETE FROM players WHERE id = ?", (cause.player,))
