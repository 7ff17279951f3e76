"""The lists that servers have uploaded."""

import json
import zlib
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from sqlite3 import Connection

from bot.store.queries import Queries, conflicts, insert, reads, reads_quickly, writes

_RETIRE = "UPDATE uploads SET in_use = 0, counts = NULL, words = NULL WHERE scope_id = ? AND in_use"


@dataclass(frozen=True, slots=True)
class UploadedList:
    id: int
    scope: int
    language: str
    counts: dict[int, int]  # by length


class Uploads(Queries):
    @reads_quickly
    def in_use(self, db: Connection, scope: int) -> UploadedList | None:
        return _in_use(db, scope)

    @reads
    def words(self, db: Connection, id_: int) -> dict[str, str]:
        """With their spellings. There are none once the list has been replaced."""
        rows = db.execute("SELECT words FROM uploads WHERE id = ? AND words IS NOT NULL", (id_,)).fetchall()
        return dict(json.loads(zlib.decompress(rows[0][0]))) if rows else {}

    @writes
    def claim(
        self, db: Connection, id_: int, scope: int, language: str, at: float, since: float, most: int
    ) -> float | None:
        """Count one more upload. If there have been `most` already, give instead the time of the first of them."""
        query = "SELECT at FROM uploads WHERE scope_id = ? AND at > ? ORDER BY at DESC LIMIT 1 OFFSET ?"
        for (first,) in db.execute(query, (scope, since, most - 1)).fetchall():
            return float(first)
        with conflicts():
            insert(db, "uploads", {"id": id_, "scope_id": scope, "at": at, "language": language})
        return None

    @writes
    def offer(self, db: Connection, id_: int, words: Mapping[str, str]) -> None:
        counts, packed = json.dumps(Counter(map(len, words))), zlib.compress(json.dumps(words).encode())
        db.execute("UPDATE uploads SET counts = ?, words = ? WHERE id = ?", (counts, packed, id_))

    @reads
    def is_on_offer(self, db: Connection, id_: int, scope: int, since: float) -> bool:
        query = "SELECT 1 FROM uploads WHERE id = ? AND scope_id = ? AND words IS NOT NULL AND NOT in_use AND at > ?"
        return bool(db.execute(query, (id_, scope, since)).fetchall())

    @writes
    def accept(self, db: Connection, id_: int, scope: int, since: float) -> UploadedList | None:
        """None if that upload is not on offer."""
        query = "SELECT in_use FROM uploads WHERE id = ? AND scope_id = ? AND words IS NOT NULL AND (in_use OR at > ?)"
        found = db.execute(query, (id_, scope, since)).fetchall()
        if found == [(0,)]:
            db.execute(_RETIRE, (scope,))
            db.execute("UPDATE uploads SET in_use = 1 WHERE id = ?", (id_,))
        return _in_use(db, scope) if found else None

    @writes
    def reset(self, db: Connection, scope: int) -> bool:
        """Whether a list was in use."""
        return bool(db.execute(_RETIRE, (scope,)).rowcount)

    @writes
    def forget_unused(self, db: Connection, before: float) -> None:
        db.execute("DELETE FROM uploads WHERE NOT in_use AND at < ?", (before,))


def _in_use(db: Connection, scope: int) -> UploadedList | None:
    query = "SELECT id, language, counts FROM uploads WHERE scope_id = ? AND in_use"
    for id_, language, counts in db.execute(query, (scope,)).fetchall():
        return UploadedList(
            id_, scope, language, dict(sorted((int(n), count) for n, count in json.loads(counts).items()))
        )
    return None
