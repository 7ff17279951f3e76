"""Stop a command that was sent before an erasure, in any process, from storing its player after it."""

from sqlite3 import Connection

from bot.store.errors import Erased

_BUCKETS = 4093  # another player in the bucket, with a command in flight at that instant, is asked to send it again


def note(db: Connection, player: int, interaction: int, at: float) -> None:
    db.execute(
        "INSERT INTO erasures VALUES (?, ?, ?)"
        " ON CONFLICT (bucket) DO UPDATE SET interaction = max(interaction, excluded.interaction), at = excluded.at",
        (player % _BUCKETS, interaction, at),
    )


def require_none_since(db: Connection, player: int, interaction: int) -> None:
    query = "SELECT 1 FROM erasures WHERE bucket = ? AND interaction > ?"
    if db.execute(query, (player % _BUCKETS, interaction)).fetchall():
        raise Erased
