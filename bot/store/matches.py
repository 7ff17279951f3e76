"""Matches and their turns."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from sqlite3 import Connection

from bot.store import scores
from bot.store.errors import Conflict
from bot.store.queries import Queries, insert, reads, writes
from bot.store.rows import MATCH, TURN_COLUMNS, key_columns, match_row, read_match
from bot.store.values import Key, Loaded, Result, SavedMatch

_OF_KEY = "channel_id = :channel_id AND owner_id = :owner_id"

# One statement, so that it is one snapshot and one trip through the GIL.
_LOAD = f"""
    SELECT (SELECT settings FROM scopes WHERE id = :scope),
           (SELECT json_array(style, palette) FROM players WHERE id = :player),
           EXISTS (SELECT 1 FROM interactions WHERE id = :interaction),
           {MATCH}
      FROM (SELECT 1) LEFT JOIN games AS g ON {_OF_KEY} AND g.id = coalesce(
           :match,
           (SELECT id FROM games WHERE {_OF_KEY} AND outcome IS NULL AND NOT :finished),
           (SELECT id FROM games WHERE {_OF_KEY} AND outcome IS NOT NULL ORDER BY id DESC LIMIT 1))
"""


class Matches(Queries):
    @reads
    def load(
        self, db: Connection, key: Key, *, scope: int, player: int, interaction: int, match: int | None, finished: bool
    ) -> Loaded:
        """With the named match if it is this key's; else with the open one, unless `finished`; else with the last."""
        names = {"scope": scope, "player": player, "interaction": interaction, "match": match, "finished": finished}
        [(settings, view, done, *row)] = db.execute(_LOAD, names | key_columns(key)).fetchall()
        found = None if row[0] is None else read_match(row)
        return Loaded(json.loads(settings or "{}"), tuple(json.loads(view)) if view else None, bool(done), found)

    @writes
    def create(self, db: Connection, match: SavedMatch) -> None:
        create(db, match)

    @writes
    def update(
        self, db: Connection, old: SavedMatch, new: SavedMatch, interaction: int, at: float, result: Result | None
    ) -> bool | None:
        """Write the difference between the match as it was read and as it is now. Gives whether a result is ranked."""
        # Naming a column rewrites every index on it, so name only those that changed.
        before = match_row(old)
        changed = {column: value for column, value in match_row(new).items() if value != before[column]}
        with _conflicts():
            insert(db, "interactions", {"id": interaction, "at": at})
            if not db.execute(
                f"UPDATE games SET {', '.join(f'{column} = ?' for column in changed)} WHERE id = ? AND revision = ?",
                (*changed.values(), old.id, old.revision),
            ).rowcount:
                raise Conflict
            _add_turns(db, new, len(old.turns))
        for turn in old.turns[len(new.turns) :]:
            db.execute("UPDATE turns SET undone = 1 WHERE game_id = ? AND id = ?", (old.id, turn.id))
        for ask in old.asks - new.asks:
            db.execute("DELETE FROM requests WHERE game_id = ? AND kind = ? AND player_id = ?", (old.id, *ask))
        for kind, player in new.asks - old.asks:
            insert(db, "requests", {"game_id": old.id, "kind": kind, "player_id": player})
        if old.outcome and not new.outcome:
            scores.forget(db, old.id)
        return scores.record(db, new, result) if result else None

    @writes
    def note_board(self, db: Connection, match: int, message: int, turn: int) -> None:
        db.execute("UPDATE games SET board_id = ?, board_turn = ? WHERE id = ?", (message, turn, match))

    @writes
    def note_prompt(self, db: Connection, match: int, kind: str, message: int) -> int | None:
        """Gives the message that is the prompt: the first that was noted. None if the match has ended."""
        if not db.execute("SELECT 1 FROM games WHERE id = ? AND outcome IS NULL", (match,)).fetchall():
            return None
        for (noted,) in db.execute(
            "SELECT message_id FROM prompts WHERE game_id = ? AND kind = ?", (match, kind)
        ).fetchall():
            return int(noted)
        insert(db, "prompts", {"game_id": match, "kind": kind, "message_id": message})
        # A request that is about to end the match must read it again, and see this prompt, to close it.
        db.execute("UPDATE games SET revision = revision + 1 WHERE id = ?", (match,))
        return message

    @writes
    def forget_prompt(self, db: Connection, match: int, kind: str) -> None:
        db.execute("DELETE FROM prompts WHERE game_id = ? AND kind = ?", (match, kind))

    @writes
    def note_help(self, db: Connection, scope: int, player: int, kind: str) -> int:
        """Mark as assisted the open matches that a player is part of, and count them. In the rest, note the ask."""
        names = {"scope": scope, "player": player, "kind": kind}
        is_open = "scope_id = :scope AND outcome IS NULL"
        # A new revision makes a search under way start again, so asking a second time must not raise it.
        asked = "SELECT 1 FROM requests WHERE game_id = games.id AND kind = :kind AND player_id = :player"
        db.execute(f"UPDATE games SET revision = revision + 1 WHERE {is_open} AND NOT EXISTS ({asked})", names)
        db.execute(
            "INSERT OR IGNORE INTO requests (game_id, kind, player_id)"
            f" SELECT id, :kind, :player FROM games WHERE {is_open}",
            names,
        )
        theirs = "starter_id = :player OR EXISTS (SELECT 1 FROM turns WHERE game_id = games.id AND player_id = :player)"
        return db.execute(f"UPDATE games SET assisted = 1 WHERE {is_open} AND ({theirs})", names).rowcount

    @writes
    def note_assisted(self, db: Connection, match: int) -> None:
        db.execute("UPDATE games SET assisted = 1, revision = revision + 1 WHERE id = ?", (match,))

    @reads
    def daily_had_help(self, db: Connection, scope: int, day: date) -> bool:
        query = "SELECT 1 FROM games INDEXED BY assisted_dailies WHERE scope_id = ? AND day = ? AND assisted LIMIT 1"
        return bool(db.execute(query, (scope, day.isoformat())).fetchall())

    @writes
    def forget_interactions(self, db: Connection, before: float, most: int) -> int:
        # Ids rise with time, so the old ones are at the front.
        return db.execute(
            "DELETE FROM interactions WHERE id IN (SELECT id FROM interactions ORDER BY id LIMIT ?) AND at < ?",
            (most, before),
        ).rowcount


def create(db: Connection, match: SavedMatch) -> None:
    with _conflicts():
        insert(db, "interactions", {"id": match.id, "at": match.started_at})
        insert(db, "games", match_row(match))
        _add_turns(db, match, 0)


def _add_turns(db: Connection, match: SavedMatch, after: int) -> None:
    for number, turn in enumerate(match.turns[after:], after + 1):
        insert(db, "turns", {"game_id": match.id, "number": number} | dict(zip(TURN_COLUMNS, turn, strict=True)))


@contextmanager
def _conflicts() -> Iterator[None]:
    try:
        yield
    except sqlite3.IntegrityError as error:
        if error.sqlite_errorname in ("SQLITE_CONSTRAINT_UNIQUE", "SQLITE_CONSTRAINT_PRIMARYKEY"):
            raise Conflict from error
        raise
