"""The public requests for a hint."""

from sqlite3 import Connection

from bot.core.timers import marking_stale

HINT = "hint"  # the stored ask, and the kind of its live message


def redraw_requests(db: Connection, server: int) -> None:
    db.execute(marking_stale(HINT, "SELECT subject FROM live_messages WHERE server_id = ?"), (server,))
