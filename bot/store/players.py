"""What is stored about one player."""

import sqlite3
from typing import Any

_THEIR_GAMES = "SELECT game_id FROM turns WHERE player_id = :player"

# No seeds here: an open game's would give its word away.
_EXPORT = {
    "view": "SELECT style, palette FROM players WHERE id = :player",
    "games_started": "SELECT id AS game_id, scope_id, channel_id, started_at FROM games WHERE starter_id = :player",
    "guesses": "SELECT game_id, scope_id, channel_id, number, guess, marks, played_at, undone"
    " FROM turns JOIN games ON games.id = game_id WHERE player_id = :player",
    "results": "SELECT game_id, scope_id, ended_at, won, ranked, points FROM shares INDEXED BY shares_by_game"
    f" WHERE game_id IN ({_THEIR_GAMES}) AND player_id = :player",
    "requests": "SELECT game_id, kind FROM requests WHERE player_id = :player",
}


def set_view(connection: sqlite3.Connection, player: int, view: tuple[str, str] | None) -> None:
    if view:
        connection.execute("INSERT OR REPLACE INTO players VALUES (?, ?, ?)", (player, *view))
    else:
        connection.execute("DELETE FROM players WHERE id = ?", (player,))


def export(connection: sqlite3.Connection, player: int) -> dict[str, list[dict[str, Any]]]:
    tables = {}
    for name, query in _EXPORT.items():
        cursor = connection.execute(query, {"player": player})
        columns = [column[0] for column in cursor.description]
        tables[name] = [dict(zip(columns, row, strict=True)) for row in cursor]
    return tables


def erase(connection: sqlite3.Connection, player: int) -> None:
    """Remove every mention of a player. Their turns stay, with nobody's name on them."""
    for statement in (
        # A request that has already read one of these games must not write the player back into it.
        f"UPDATE games SET revision = revision + 1 WHERE id IN ({_THEIR_GAMES})",
        f"DELETE FROM shares INDEXED BY shares_by_game WHERE game_id IN ({_THEIR_GAMES}) AND player_id = :player",
        "UPDATE turns SET player_id = NULL WHERE player_id = :player",
        "UPDATE games SET starter_id = NULL WHERE starter_id = :player",
        "DELETE FROM requests WHERE player_id = :player",
        "DELETE FROM players WHERE id = :player",
    ):
        connection.execute(statement, {"player": player})
