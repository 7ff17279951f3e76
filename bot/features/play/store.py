"""What playing reads and writes besides the match itself."""

from sqlite3 import Connection

from bot.core.database import first
from bot.core.match import Match
from bot.core.rows import SAVED
from bot.core.timers import mark_stale


def recent_seeds(db: Connection, scope: int, most: int) -> list[int]:
    sql = "SELECT seed FROM games INDEXED BY seeded_games WHERE scope_id = ? AND seed IS NOT NULL ORDER BY id DESC"
    return [seed for (seed,) in db.execute(f"{sql} LIMIT ?", (scope, most)).fetchall()]


@SAVED
def _redraw_petitions(db: Connection, old: Match | None, new: Match) -> None:
    """The public message of a petition is a live message, whose kind is what it asks for."""

    def state(match: Match) -> object:
        return match.outcome, match.hint_step, match.asks, match.guessers.keys()

    if old and old.asks and state(old) != state(new):
        for kind in {kind for kind, _ in old.asks}:
            mark_stale(db, kind, new.id)


def redraw_if_changed(db: Connection, kind: str, match: Match) -> None:
    if first(db, "SELECT revision FROM games WHERE id = ?", (match.id,)) != match.revision:
        mark_stale(db, kind, match.id)
