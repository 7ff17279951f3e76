"""The timer that a pending guess waits on. All else about these games is stored with the match."""

from sqlite3 import Connection

from bot.core.hooks import StoredData
from bot.core.match import Match
from bot.core.timers import BOARD, cancel_timer, mark_stale, set_timer

REPLY = "reply"  # the stored name of the job that offers the replies, and plays one if the opponent does not
# Stored asks of the opponent: they missed their last reply, and they missed the one before it too.
MISSED, AWAY = "missed", "away"

# An erased opponent's timers come due at once. They get new ids, so that a job that is running cannot put them off.
StoredData(
    erasures=[
        "REPLACE INTO timers SELECT NULL, job, subject, server_id, 0, 0 FROM timers"
        f" WHERE job = '{REPLY}' AND subject IN (SELECT id FROM games WHERE starter_id = :player)"
    ]
)


def note_change(db: Connection, old: Match, new: Match) -> None:
    """The board that answers a guess shows that it is pending, so only its reply needs a redraw."""
    if new.pending and not old.pending:
        set_timer(db, REPLY, new.id, None if new.scope == new.key.channel else new.scope)
    elif old.pending and not new.pending:
        cancel_timer(db, REPLY, new.id)
    if not new.outcome and ((old.pending and not new.pending) or old.asked_by(AWAY) != new.asked_by(AWAY)):
        mark_stale(db, BOARD, new.id)
