"""Rounds: their puzzles, and the state of each race."""

import json
from dataclasses import astuple, dataclass, fields
from sqlite3 import Connection
from typing import Any

from bot.store.errors import Conflict
from bot.store.queries import Queries, conflicts, insert, reads, writes
from bot.store.rows import MATCH, read_match
from bot.store.values import SavedMatch


@dataclass(frozen=True, slots=True)
class SavedPuzzle:
    lexicon_id: str
    puzzle: dict[str, Any]


@dataclass(frozen=True, slots=True)
class Race:
    id: int
    scope: int
    server: int | None
    channel: int
    reachable: bool
    may_attach: bool
    minutes: int
    ends_at: float
    closes_at: float
    message: int | None = None
    closed: bool = False
    revision: int = 0
    shown: int = 0


_RACE_COLUMNS = [f.name + "_id" * (f.name in ("scope", "server", "channel", "message")) for f in fields(Race)]
_RACES = f"SELECT {', '.join(_RACE_COLUMNS)} FROM races"


class Rounds(Queries):
    @reads
    def puzzle(self, db: Connection, round_: int) -> SavedPuzzle | None:
        return _puzzle(db, round_)

    @writes
    def keep_puzzle(self, db: Connection, round_: int, puzzle: SavedPuzzle) -> SavedPuzzle:
        """Gives the one that stands: the first that any process kept."""
        if kept := _puzzle(db, round_):
            return kept
        _add_puzzle(db, round_, puzzle)
        return puzzle

    @writes
    def create_race(self, db: Connection, race: Race, puzzle: SavedPuzzle, at: float) -> None:
        """Raises `Conflict` if the channel has one open, or this interaction has acted."""
        with conflicts():
            insert(db, "interactions", {"id": race.id, "at": at})
            _add_puzzle(db, race.id, puzzle)
            insert(db, "races", dict(zip(_RACE_COLUMNS, astuple(race), strict=True)))

    @reads
    def race(self, db: Connection, id_: int) -> Race | None:
        return _race(db, "id = ?", id_)

    @reads
    def open_race(self, db: Connection, channel: int) -> Race | None:
        return _race(db, "channel_id = ? AND NOT closed", channel)

    @reads
    def tries(self, db: Connection, round_: int) -> list[SavedMatch]:
        query = f"SELECT {MATCH} FROM games AS g WHERE round_id = ? AND round_id != 0 ORDER BY g.id"
        return [read_match(row) for row in db.execute(query, (round_,)).fetchall()]

    @reads
    def races_to_tend(self, db: Connection, now: float) -> list[Race]:
        """Those that are due to close, and then those whose message is behind."""
        due = db.execute(f"{_RACES} WHERE NOT closed AND closes_at <= ?", (now,)).fetchall()
        behind = db.execute(f"{_RACES} WHERE shown < revision ORDER BY shown - revision").fetchall()
        return [_read_race(row) for row in dict.fromkeys([*due, *behind])]

    @writes
    def note_message(self, db: Connection, race: int, message: int) -> None:
        db.execute("UPDATE races SET message_id = ?, shown = min(shown, 0) WHERE id = ?", (message, race))

    @writes
    def note_shown(self, db: Connection, race: Race, closes_at: float) -> None:
        db.execute("UPDATE races SET shown = ?, closes_at = ? WHERE id = ?", (race.revision, closes_at, race.id))

    @writes
    def close_race(self, db: Connection, race: Race, at: float) -> None:
        """Ends every try that is still open. Raises `Conflict` if anyone has joined or guessed since it was read."""
        closing = "UPDATE races SET closed = 1, revision = revision + 1 WHERE id = ? AND revision = ?"
        if not db.execute(closing, (race.id, race.revision)).rowcount:
            raise Conflict
        db.execute(
            "UPDATE games SET outcome = 'gave_up', active_at = :at, due_at = :at, revision = revision + 1"
            " WHERE round_id = :race AND round_id != 0 AND outcome IS NULL",
            {"at": at, "race": race.id},
        )


def _puzzle(db: Connection, round_: int) -> SavedPuzzle | None:
    rows = db.execute("SELECT lexicon_id, puzzle FROM rounds WHERE id = ?", (round_,)).fetchall()
    return SavedPuzzle(rows[0][0], json.loads(rows[0][1])) if rows else None


def _add_puzzle(db: Connection, round_: int, puzzle: SavedPuzzle) -> None:
    insert(db, "rounds", {"id": round_, "lexicon_id": puzzle.lexicon_id, "puzzle": json.dumps(puzzle.puzzle)})


def _race(db: Connection, condition: str, value: int) -> Race | None:
    return next(map(_read_race, db.execute(f"{_RACES} WHERE {condition}", (value,)).fetchall()), None)


def _read_race(row: tuple[Any, ...]) -> Race:
    values: list[Any] = [
        bool(value) if field.type is bool else value for field, value in zip(fields(Race), row, strict=True)
    ]
    return Race(*values)
