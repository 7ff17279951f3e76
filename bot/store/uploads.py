"""The lists that servers have uploaded."""

import json
import zlib
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from sqlite3 import Connection

from bot.store.sqlite.database import (
    QUICK_READ,
    READ,
    WRITE,
    Queries,
    insert,
    query,
)

_RETIRE = "UPDATE uploads SET in_use = 0, counts = NULL, words = NULL WHERE scope_id = ? AND in_use"


@dataclass(frozen=True, slots=True)
class UploadedList:
    id: int
    scope: int
    language: str
    counts: dict[int, int]  # by length


class Uploads(Queries):
    purges = ("DELETE FROM uploads WHERE scope_id = :scope",)

    @query(QUICK_READ)
    def in_use(self, db: Connection, scope: int) -> UploadedList | None:
        return _in_use(db, scope)

    @query(READ)
    def words(self, db: Connection, id_: int) -> dict[str, str]:
        """Return a list's words with their spellings. A list that has been replaced has none."""
        rows = db.execute("SELECT words FROM uploads WHERE id = ? AND words IS NOT NULL", (id_,)).fetchall()
        return dict(json.loads(zlib.decompress(rows[0][0]))) if rows else {}

    @query(WRITE)
    def claim(
        self, db: Connection, id_: int, scope: int, language: str, at: float, since: float, most: int
    ) -> float | None:
        """Count one more upload. If the scope has had `most` since `since`, return the time of the first instead."""
        sql = "SELECT at FROM uploads WHERE scope_id = ? AND at > ? ORDER BY at DESC LIMIT 1 OFFSET ?"
        for (first,) in db.execute(sql, (scope, since, most - 1)).fetchall():
            return float(first)
        insert(db, "uploads", {"id": id_, "scope_id": scope, "at": at, "language": language})
        return None

    @query(WRITE)
    def offer(self, db: Connection, id_: int, words: Mapping[str, str]) -> None:
        counts, packed = json.dumps(Counter(map(len, words))), zlib.compress(json.dumps(words).encode())
        db.execute("UPDATE uploads SET counts = ?, words = ? WHERE id = ?", (counts, packed, id_))

    @query(READ)
    def is_on_offer(self, db: Connection, id_: int, scope: int, since: float) -> bool:
        sql = "SELECT 1 FROM uploads WHERE id = ? AND scope_id = ? AND words IS NOT NULL AND NOT in_use AND at > ?"
        return bool(db.execute(sql, (id_, scope, since)).fetchall())

    @query(WRITE)
    def accept(self, db: Connection, id_: int, scope: int, since: float) -> UploadedList | None:
        """Put an upload to use, and return it. Return None if it is not on offer."""
        sql = "SELECT in_use FROM uploads WHERE id = ? AND scope_id = ? AND words IS NOT NULL AND (in_use OR at > ?)"
        found = db.execute(sql, (id_, scope, since)).fetchall()
        if found == [(0,)]:
            db.execute(_RETIRE, (scope,))
            db.execute("UPDATE uploads SET in_use = 1 WHERE id = ?", (id_,))
        return _in_use(db, scope) if found else None

    @query(WRITE)
    def reset(self, db: Connection, scope: int) -> bool:
        """Stop using the scope's list. Return whether it had one."""
        return bool(db.execute(_RETIRE, (scope,)).rowcount)

    @query(WRITE)
    def forget_unused(self, db: Connection, before: float) -> None:
        db.execute("DELETE FROM uploads WHERE NOT in_use AND at < ?", (before,))


def _in_use(db: Connection, scope: int) -> UploadedList | None:
    sql = "SELECT id, language, counts FROM uploads WHERE scope_id = ? AND in_use"
    for id_, language, counts in db.execute(sql, (scope,)).fetchall():
        return UploadedList(
            id_, scope, language, dict(sorted((int(n), count) for n, count in json.loads(counts).items()))
        )
    return None
