"""Races. An open race has a timer, whose job is to close it, and every race has a live message."""

from collections.abc import Sequence
from sqlite3 import Connection
from typing import NamedTuple

from bot.store import causes, matches
from bot.store.errors import Conflict
from bot.store.live import keep_live, marking_stale
from bot.store.rounds import SavedRound, add_round
from bot.store.rows import MATCH, read_match
from bot.store.sqlite.database import (
    READ,
    WRITE,
    Queries,
    insert,
    query,
)
from bot.store.values import Cause, Change, Place, SavedMatch

RACE = "race"  # the stored name of the timer's job, and of the kind of live message
_COLUMNS = "id, scope_id, server_id, channel_id, minutes, round_id, ends_at, closed, revision"
_THEIRS = "SELECT race_id FROM games JOIN rounds ON rounds.id = round_id WHERE starter_id = :player"
_THEIR_OPEN = f"SELECT id FROM races WHERE NOT closed AND id IN ({_THEIRS})"


class SavedRace(NamedTuple):
    id: int
    scope: int
    server: int | None
    channel: int
    minutes: int
    round: int
    ends_at: float
    closed: bool = False
    revision: int = 0


class Races(Queries):
    erasures = (
        f"UPDATE races SET revision = revision + 1 WHERE id IN ({_THEIR_OPEN})",
        marking_stale(RACE, _THEIR_OPEN),
    )
    purges = ("DELETE FROM races WHERE id IN (SELECT id FROM races WHERE scope_id = :scope LIMIT :most)",)

    @query(WRITE)
    def create(self, db: Connection, race: SavedRace, round_: SavedRound, place: Place, cause: Cause) -> None:
        """Raise `Conflict` if the channel has an open race, or if the cause has acted before."""
        causes.record(db, cause)
        insert(db, "races", dict(zip(_COLUMNS.split(", "), race, strict=True)))
        add_round(db, round_, race.id)
        keep_live(db, RACE, race.id, place)
        causes.set_timer(db, RACE, race.id, race.server, race.ends_at, cause.at)

    @query(READ)
    def read(self, db: Connection, id_: int) -> SavedRace | None:
        return _read(db, "id = ?", id_)

    @query(READ)
    def open_in(self, db: Connection, channel: int) -> SavedRace | None:
        return _read(db, "channel_id = ? AND NOT closed", channel)

    @query(READ)
    def tries(self, db: Connection, round_: int) -> list[SavedMatch]:
        sql = f"SELECT {MATCH} FROM games AS g WHERE round_id = ? AND round_id != 0 ORDER BY g.id"
        return [read_match(row) for row in db.execute(sql, (round_,)).fetchall()]

    @query(WRITE)
    def close(self, db: Connection, race: SavedRace, ended: Sequence[Change]) -> None:
        """Close a race, and save the tries that end with it. Raise `Conflict` if it has changed since it was read."""
        if _read(db, "id = ?", race.id) != race:
            raise Conflict
        for change in ended:
            matches.save(db, change)
        db.execute("UPDATE races SET closed = 1, revision = revision + 1 WHERE id = ?", (race.id,))
        causes.cancel_timer(db, RACE, race.id)
        db.execute(marking_stale(RACE), (race.id,))


def _read(db: Connection, condition: str, value: int) -> SavedRace | None:
    rows = db.execute(f"SELECT {_COLUMNS} FROM races WHERE {condition}", (value,)).fetchall()
    return SavedRace._make(rows[0]) if rows else None
