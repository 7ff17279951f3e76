"""Each server's settings, and whether the bot is still in it."""

import json
from collections.abc import Collection
from sqlite3 import Connection
from typing import Any

from bot.store.errors import Conflict
from bot.store.queries import Queries, reads, reads_quickly, writes

Stored = dict[str, Any]

_POSTED_TO = "SELECT scope_id FROM shares INDEXED BY shares_by_game WHERE game_id = games.id AND scope_id != :scope"
_SOME_GAMES = "SELECT id FROM games WHERE scope_id = :scope ORDER BY outcome, id LIMIT :most"
_PURGE_SOME = (
    # A daily that its player posted to another server is that server's too.
    f"UPDATE games SET scope_id = ({_POSTED_TO}) WHERE id IN ({_SOME_GAMES}) AND EXISTS ({_POSTED_TO})",
    f"DELETE FROM games WHERE id IN ({_SOME_GAMES})",
    "DELETE FROM rounds WHERE id IN (SELECT id FROM races WHERE scope_id = :scope LIMIT :most)",
    *(f"DELETE FROM {table} WHERE scope_id = :scope" for table in ("results", "shares", "shown_lines")),
)


class Scopes(Queries):
    @reads_quickly
    def settings(self, db: Connection, scope: int) -> Stored:
        return _settings(db, scope)

    @writes
    def replace_settings(self, db: Connection, scope: int, old: Stored, new: Stored) -> None:
        """Raises `Conflict` unless the settings are still `old`."""
        if _settings(db, scope) != old:
            raise Conflict
        db.execute(
            "INSERT INTO scopes (id, settings) VALUES (?, ?)"
            " ON CONFLICT (id) DO UPDATE SET settings = excluded.settings",
            (scope, json.dumps(new)),
        )

    @reads
    def members(self, db: Connection) -> set[int]:
        return {id_ for (id_,) in db.execute("SELECT id FROM scopes WHERE member AND left_at IS NULL")}

    @writes
    def note_membership(self, db: Connection, joined: Collection[int], left: Collection[int], at: float) -> None:
        db.executemany(
            "INSERT INTO scopes (id, member) VALUES (?, 1) ON CONFLICT (id) DO UPDATE SET member = 1, left_at = NULL",
            [(id_,) for id_ in joined],
        )
        db.executemany(
            "INSERT INTO scopes (id, member, left_at) VALUES (?, 1, ?)"
            " ON CONFLICT (id) DO UPDATE SET member = 1, left_at = coalesce(left_at, excluded.left_at)",
            [(id_, at) for id_ in left],
        )

    @reads
    def is_welcomed(self, db: Connection, scope: int) -> bool:
        return bool(db.execute("SELECT 1 FROM scopes WHERE id = ? AND welcomed", (scope,)).fetchall())

    @writes
    def note_welcomed(self, db: Connection, scope: int) -> None:
        db.execute(
            "INSERT INTO scopes (id, welcomed) VALUES (?, 1) ON CONFLICT (id) DO UPDATE SET welcomed = 1", (scope,)
        )

    @reads
    def left_before(self, db: Connection, moment: float) -> list[int]:
        return [id_ for (id_,) in db.execute("SELECT id FROM scopes WHERE left_at < ?", (moment,))]

    @writes
    def purge_some(self, db: Connection, scope: int, most: int) -> bool:
        """Delete part of a departed server's data, and say whether there is more. It stops if the bot is asked back."""
        if not db.execute("SELECT 1 FROM scopes WHERE id = ? AND left_at IS NOT NULL", (scope,)).fetchall():
            return False
        names = {"scope": scope, "most": most}
        for statement in _PURGE_SOME:
            if db.execute(statement, names).rowcount:
                return True
        for table in ("morning_posts", "focus", "posted_results", "uploads", "lexicons"):
            db.execute(f"DELETE FROM {table} WHERE scope_id = :scope", names)
        db.execute("DELETE FROM scopes WHERE id = :scope", names)
        return False


def _settings(db: Connection, scope: int) -> Stored:
    rows = db.execute("SELECT settings FROM scopes WHERE id = ?", (scope,)).fetchall()
    return dict(json.loads(rows[0][0])) if rows else {}
