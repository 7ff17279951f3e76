"""Export, erase and purge. Each subject declares its own statements (see `Queries`), and this module runs them."""

from collections.abc import Sequence
from sqlite3 import Connection

from bot.store.causes import ERASURE_BUCKETS
from bot.store.sqlite.database import (
    LONG_READ,
    WRITE,
    Database,
    Queries,
    query,
)
from bot.store.values import Cause


class Privacy(Queries):
    def __init__(self, database: Database, subjects: Sequence[Queries]) -> None:
        """A purge takes the subjects in this order, and an erasure in the reverse order."""
        super().__init__(database)
        self.subjects = subjects

    @query(LONG_READ)
    def export(self, db: Connection, player: int) -> dict[str, object]:
        """Return the player's download, ready for JSON. Ids are strings, since JavaScript would round them."""
        download: dict[str, object] = {"player_id": str(player)}
        for name, sql in (part for subject in self.subjects for part in subject.exports.items()):
            cursor = db.execute(sql, {"player": player})
            fields = [(column[0], column[0].endswith("_id")) for column in cursor.description]
            download[name] = [
                {field: str(value) if is_id else value for (field, is_id), value in zip(fields, row, strict=True)}
                for row in cursor
            ]
        return download

    @query(WRITE)
    def erase(self, db: Connection, player: int, cause: Cause) -> None:
        """Remove every mention of a player."""
        db.execute(
            "INSERT INTO erasures VALUES (?, ?, ?) ON CONFLICT (bucket)"
            " DO UPDATE SET interaction = max(interaction, excluded.interaction), at = excluded.at",
            (player % ERASURE_BUCKETS, cause.id, cause.at),
        )
        for subject in reversed(self.subjects):
            for statement in subject.erasures:
                db.execute(statement, {"player": player})

    @query(WRITE)
    def purge_some(self, db: Connection, scope: int, most: int) -> bool:
        """Delete part of a departed server's data. Return False once none is left, or if the bot was invited back."""
        has_left = db.execute("SELECT 1 FROM scopes WHERE id = ? AND left_at IS NOT NULL", (scope,)).fetchall()
        statements = (statement for subject in self.subjects for statement in subject.purges)
        return bool(has_left) and any(db.execute(each, {"scope": scope, "most": most}).rowcount for each in statements)
