"""The lists that servers have uploaded, and the lexicons that were made from them."""

import json
import zlib
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from sqlite3 import Connection

from bot.core.database import first, insert, slow
from bot.core.hooks import StoredData

_RETIRE = "UPDATE uploads SET in_use = 0, counts = NULL, words = NULL WHERE scope_id = ? AND in_use"

_IS_UNUSED = """NOT EXISTS (SELECT 1 FROM games WHERE lexicon_id = lexicons.id)
            AND NOT EXISTS (SELECT 1 FROM rounds WHERE lexicon_id = lexicons.id)"""


StoredData(purges=["DELETE FROM uploads WHERE scope_id = :scope"])


@dataclass(frozen=True, slots=True)
class UploadedList:
    id: int
    scope: int
    language: str
    counts: dict[int, int]  # by length


def in_use(db: Connection, scope: int) -> UploadedList | None:
    sql = "SELECT id, language, counts FROM uploads WHERE scope_id = ? AND in_use"
    for id_, language, counts in db.execute(sql, (scope,)).fetchall():
        return UploadedList(
            id_, scope, language, dict(sorted((int(n), count) for n, count in json.loads(counts).items()))
        )
    return None


@slow
def words(db: Connection, id_: int) -> dict[str, str]:
    """Return a list's words with their spellings. A list that has been replaced has none."""
    rows = db.execute("SELECT words FROM uploads WHERE id = ? AND words IS NOT NULL", (id_,)).fetchall()
    return dict(json.loads(zlib.decompress(rows[0][0]))) if rows else {}


def claim(db: Connection, id_: int, scope: int, language: str, at: float, since: float, most: int) -> float | None:
    """Count one more upload. If the scope has had `most` since `since`, return the time of the first instead."""
    sql = "SELECT at FROM uploads WHERE scope_id = ? AND at > ? ORDER BY at DESC LIMIT 1 OFFSET ?"
    for (oldest,) in db.execute(sql, (scope, since, most - 1)).fetchall():
        return float(oldest)
    insert(db, "uploads", {"id": id_, "scope_id": scope, "at": at, "language": language})
    return None


@slow
def offer(db: Connection, id_: int, words: Mapping[str, str]) -> None:
    counts, packed = json.dumps(Counter(map(len, words))), zlib.compress(json.dumps(words).encode())
    db.execute("UPDATE uploads SET counts = ?, words = ? WHERE id = ?", (counts, packed, id_))


def is_on_offer(db: Connection, id_: int, scope: int, since: float) -> bool:
    sql = "SELECT 1 FROM uploads WHERE id = ? AND scope_id = ? AND words IS NOT NULL AND NOT in_use AND at > ?"
    return bool(db.execute(sql, (id_, scope, since)).fetchall())


def accept(db: Connection, id_: int, scope: int, since: float) -> UploadedList | None:
    """Put an upload to use, and return it. Return None if it is not on offer."""
    sql = "SELECT in_use FROM uploads WHERE id = ? AND scope_id = ? AND words IS NOT NULL AND (in_use OR at > ?)"
    found = db.execute(sql, (id_, scope, since)).fetchall()
    if found == [(0,)]:
        db.execute(_RETIRE, (scope,))
        db.execute("UPDATE uploads SET in_use = 1 WHERE id = ?", (id_,))
    return in_use(db, scope) if found else None


def reset(db: Connection, scope: int) -> bool:
    """Stop using the scope's list. Return whether it had one."""
    return bool(db.execute(_RETIRE, (scope,)).rowcount)


def forget_unused(db: Connection, before: float) -> None:
    db.execute("DELETE FROM uploads WHERE NOT in_use AND at < ?", (before,))


def bytes_kept(db: Connection, scope: int) -> int:
    """Return the size of the uploaded lists that a scope's games were played on."""
    sql = "SELECT total(length(answers) + length(accented)) FROM lexicons WHERE scope_id = ?"
    return int(first(db, sql, (scope,)))


@slow
def unused(db: Connection, scope: int | None = None) -> list[str]:
    """Return the ids of the uploaded lists that no stored game or race needs, in one scope or in all."""
    where = "scope_id IS NOT NULL" if scope is None else "scope_id = :scope"
    sql = f"SELECT id FROM lexicons INDEXED BY lexicons_by_scope WHERE {where} AND {_IS_UNUSED}"
    return [id_ for (id_,) in db.execute(sql, {"scope": scope})]


def delete_if_unused(db: Connection, id_: str) -> None:
    db.execute(f"DELETE FROM lexicons WHERE id = ? AND {_IS_UNUSED}", (id_,))


@slow
def delete_finished_games(db: Connection, scope: int, most: int) -> int:
    """Delete up to `most` of a scope's finished games and races on uploaded lists. Return how many went."""
    theirs = "lexicon_id IN (SELECT id FROM lexicons WHERE scope_id = :scope)"
    games = (
        f"SELECT id FROM games WHERE {theirs} AND outcome IS NOT NULL"
        " AND NOT EXISTS (SELECT 1 FROM races WHERE id = (SELECT race_id FROM rounds WHERE id = games.round_id)"
        " AND NOT closed) LIMIT :most"
    )
    races = f"SELECT race_id FROM rounds JOIN races ON races.id = race_id WHERE {theirs} AND closed LIMIT :most"
    names = {"scope": scope, "most": most}
    return (
        db.execute(f"DELETE FROM games WHERE id IN ({games})", names).rowcount
        or db.execute(f"DELETE FROM races WHERE id IN ({races})", names).rowcount
    )
