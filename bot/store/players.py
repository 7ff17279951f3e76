"""What is stored about one player."""

from sqlite3 import Connection

from bot.store import erasures, results
from bot.store.queries import Queries, reports, writes

_THEIR_GAMES = "SELECT game_id FROM turns WHERE player_id = :player"

# No seeds here: an open game's would give its word away.
_EXPORT = {
    "view": "SELECT style, palette FROM players WHERE id = :player",
    "games_started": "SELECT id AS game_id, scope_id, channel_id, started_at, mode, day, outcome, assisted,"
    " owner_id != 0 AS private FROM games WHERE starter_id = :player",
    "guesses": "SELECT game_id, scope_id, channel_id, number, guess, marks, played_at, undone"
    " FROM turns JOIN games ON games.id = game_id WHERE player_id = :player",
    "results": "SELECT game_id, scope_id, ended_at, won, ranked, points, kind, guesses, par, seconds,"
    " counted_on, gained FROM shares INDEXED BY shares_by_game"
    f" WHERE game_id IN ({_THEIR_GAMES}) AND player_id = :player",
    "focus": "SELECT scope_id, channel_id, game_id, at FROM focus WHERE player_id = :player",
    "posted": "SELECT game_id, p.scope_id, p.channel_id FROM games JOIN posted_results AS p ON game_id = id"
    " WHERE starter_id = :player",
    "requests": "SELECT game_id, kind FROM requests WHERE player_id = :player",
}


class Players(Queries):
    @writes
    def set_view(self, db: Connection, player: int, interaction: int, view: tuple[str, str] | None) -> None:
        erasures.require_none_since(db, player, interaction)
        if view:
            db.execute("INSERT OR REPLACE INTO players (id, style, palette) VALUES (?, ?, ?)", (player, *view))
        else:
            db.execute("DELETE FROM players WHERE id = ?", (player,))

    @reports
    def export(self, db: Connection, player: int) -> dict[str, object]:
        """The player's download, ready for JSON. Ids are strings, since JavaScript would round them."""
        download: dict[str, object] = {"player_id": str(player)}
        for name, query in _EXPORT.items():
            cursor = db.execute(query, {"player": player})
            fields = [column[0] for column in cursor.description]
            download[name] = [
                {
                    field: str(value) if field.endswith("_id") else value
                    for field, value in zip(fields, row, strict=True)
                }
                for row in cursor
            ]
        return download

    @writes
    def erase(self, db: Connection, player: int, interaction: int, at: float) -> None:
        """Remove every mention of a player. Their private games go, and other turns stay with no name on them."""
        erasures.note(db, player, interaction, at)
        own = "FROM games WHERE starter_id = :player AND owner_id = :player"
        for (match,) in db.execute(f"SELECT id {own} AND day IS NOT NULL", {"player": player}).fetchall():
            results.table_changed(db, match)
        for statement in (
            f"UPDATE races SET revision = revision + 1 WHERE NOT closed AND id IN (SELECT round_id {own})",
            f"DELETE {own}",
            # A request that has already read one of these games must not write the player back into it.
            f"UPDATE games SET revision = revision + 1 WHERE id IN ({_THEIR_GAMES})",
            f"DELETE FROM shares INDEXED BY shares_by_game WHERE game_id IN ({_THEIR_GAMES}) AND player_id = :player",
            "UPDATE turns SET player_id = NULL WHERE player_id = :player",
            "UPDATE games SET starter_id = NULL WHERE starter_id = :player",
            "DELETE FROM requests WHERE player_id = :player",
            "DELETE FROM players WHERE id = :player",
        ):
            db.execute(statement, {"player": player})
