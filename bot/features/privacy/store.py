"""Export, erase and purge, by the statements that each store module declares in its `StoredData`."""

from sqlite3 import Connection
from typing import NamedTuple

from bot.core.database import slow
from bot.core.hooks import STORED_DATA
from bot.core.timers import digest


class Erasure(NamedTuple):
    digest: str  # of the player's id
    interaction: int
    at: int


@slow
def export(db: Connection, player: int) -> dict[str, object]:
    """Return the player's download, ready for JSON. Ids are strings, since JavaScript would round them."""
    download: dict[str, object] = {"player_id": str(player)}
    for name, sql in (part for data in STORED_DATA for part in data.exports.items()):
        cursor = db.execute(sql, {"player": player})
        fields = [(column[0], column[0].endswith("_id")) for column in cursor.description]
        download[name] = [
            {field: str(value) if is_id else value for (field, is_id), value in zip(fields, row, strict=True)}
            for row in cursor
        ]
    return download


@slow
def purge_some(db: Connection, scope: int, most: int) -> bool:
    """Delete part of a departed server's data. Return False once none is left, or if the bot was invited back."""
    has_left = db.execute("SELECT 1 FROM scopes WHERE id = ? AND left_at IS NOT NULL", (scope,)).fetchall()
    statements = (statement for data in STORED_DATA for statement in data.purges)
    return bool(has_left) and any(db.execute(each, {"scope": scope, "most": most}).rowcount for each in statements)


@slow
def erase(db: Connection, player: int | None, erasure: Erasure) -> None:
    db.execute("INSERT OR IGNORE INTO erasures VALUES (?, ?, ?)", erasure)
    for data in reversed(STORED_DATA) if player else ():
        for statement in data.erasures:
            db.execute(statement, {"player": player})


def erasures(db: Connection) -> set[Erasure]:
    return set(map(Erasure._make, db.execute("SELECT * FROM erasures")))


def forget_erasures(db: Connection, before: float) -> None:
    db.execute("DELETE FROM erasures WHERE at < ?", (before,))


@slow
def players_with(db: Connection, digests: set[str]) -> dict[str, int]:
    """Find the stored players who have these digests."""
    columns = db.execute(
        "SELECT t.name, c.name FROM sqlite_master AS t, pragma_table_info(t.name) AS c WHERE t.type = 'table'"
        " AND c.name IN ('player_id', 'starter_id', 'host_id') UNION SELECT 'players', 'id'"
    ).fetchall()
    everyone = " UNION ".join(f"SELECT {column} FROM {table}" for table, column in columns)
    return {digest(player): player for (player,) in db.execute(everyone) if digest(player) in digests}


@slow
def left_before(db: Connection, moment: float) -> list[int]:
    return [id_ for (id_,) in db.execute("SELECT id FROM scopes WHERE left_at < ?", (moment,))]


@slow
def forget_interactions(db: Connection, before: float, most: int) -> int:
    """Delete up to `most` old interactions, and return how many. Ids rise with time, so the oldest are first."""
    sql = "DELETE FROM interactions WHERE id IN (SELECT id FROM interactions ORDER BY id LIMIT ?) AND at < ?"
    return db.execute(sql, (most, before)).rowcount
