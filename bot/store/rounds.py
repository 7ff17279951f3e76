"""Rounds. A round is one stored puzzle, which several players try on boards of their own."""

import json
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Any

from bot.store.sqlite.database import (
    READ,
    WRITE,
    Queries,
    insert,
    query,
)


@dataclass(frozen=True, slots=True)
class SavedRound:
    id: int
    lexicon_id: str
    puzzle: dict[str, Any]


def add_round(db: Connection, round_: SavedRound, race: int | None = None) -> None:
    row = {"id": round_.id, "lexicon_id": round_.lexicon_id, "puzzle": json.dumps(round_.puzzle), "race_id": race}
    insert(db, "rounds", row)


class Rounds(Queries):
    @query(READ)
    def read(self, db: Connection, id_: int) -> SavedRound | None:
        return _read(db, id_)

    @query(WRITE)
    def keep(self, db: Connection, round_: SavedRound) -> SavedRound:
        """Store a round, unless another process has stored that id first. Return the round that is stored."""
        if kept := _read(db, round_.id):
            return kept
        add_round(db, round_)
        return round_


def _read(db: Connection, id_: int) -> SavedRound | None:
    rows = db.execute("SELECT lexicon_id, puzzle FROM rounds WHERE id = ?", (id_,)).fetchall()
    return SavedRound(id_, rows[0][0], json.loads(rows[0][1])) if rows else None
