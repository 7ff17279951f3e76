"""Matches and their turns."""

import json
from collections.abc import Collection
from datetime import date
from sqlite3 import Connection
from typing import NamedTuple

from bot.store import erasures, results
from bot.store.errors import Conflict
from bot.store.queries import Queries, conflicts, insert, reads, reads_quickly, writes, writes_quickly
from bot.store.rows import MATCH, TURN_COLUMNS, key_columns, match_row, read_match
from bot.store.values import Key, Loaded, Payout, Result, SavedMatch

_OF_KEY = "channel_id = :channel_id AND owner_id = :owner_id AND round_id = :round_id"

# The player's focus, and the key of the private match that a request is about: its button's, or else the focus's.
_OWN_KEY = """
    SELECT focus.game_id, own.channel_id, own.owner_id, own.round_id
      FROM (SELECT 1) LEFT JOIN focus ON focus.player_id = :player AND focus.channel_id = :channel
           LEFT JOIN games AS own ON own.id = coalesce(:pressed, focus.game_id) AND own.owner_id = :player
                AND (:pressed OR own.outcome IS NULL OR max(own.active_at, focus.at) > :at - :focus_seconds)
"""

# One statement, so that it is one snapshot.
_LOAD = f"""
    SELECT (SELECT settings FROM scopes WHERE id = :scope),
           (SELECT json_array(style, palette) FROM players WHERE id = :player),
           EXISTS (SELECT 1 FROM interactions WHERE id = :interaction),
           EXISTS (SELECT 1 FROM focus WHERE player_id = :player AND channel_id = :channel),
           {MATCH}
      FROM (SELECT 1) LEFT JOIN games AS g ON {_OF_KEY} AND g.id = coalesce(
           :match,
           (SELECT id FROM games WHERE {_OF_KEY} AND outcome IS NULL AND NOT :finished),
           (SELECT id FROM games WHERE {_OF_KEY} AND outcome IS NOT NULL ORDER BY id DESC LIMIT 1))
"""


class Asker(NamedTuple):
    interaction: int
    player: int
    channel: int
    scope: int
    pressed: int | None  # the match whose button it was
    at: float
    focus_seconds: float  # that a finished private match keeps the focus, from its end or from being shown again


class Matches(Queries):
    @reads_quickly
    def load(self, db: Connection, asker: Asker, key: Key | None, match: int | None, *, finished: bool) -> Loaded:
        """With the named match if it is the key's; else with the open one, unless `finished`; else with the last."""
        names = asker._asdict() | {"match": match, "finished": finished}
        asked, key, focus = key, key or Key(asker.channel), None
        [(settings, view, done, has_focus, *row)] = db.execute(_LOAD, names | key_columns(key)).fetchall()
        if has_focus or asker.pressed:  # most guesses are the channel's, and need only that one statement
            [(focus, *own)] = db.execute(_OWN_KEY, names).fetchall()
            if own[1] and not asked:
                key = Key._make(own)
                [(settings, view, done, _, *row)] = db.execute(_LOAD, names | key_columns(key)).fetchall()
        found, look = None if row[0] is None else read_match(row), tuple(json.loads(view)) if view else None
        return Loaded(json.loads(settings or "{}"), look, bool(done), key, found, focus)

    @reads
    def read(self, db: Connection, id_: int) -> SavedMatch | None:
        return next(
            map(read_match, db.execute(f"SELECT {MATCH} FROM games AS g WHERE id = ?", (id_,)).fetchall()), None
        )

    @reads
    def has_finished(self, db: Connection, key: Key) -> bool:
        return bool(
            db.execute(f"SELECT 1 FROM games WHERE {_OF_KEY} AND outcome IS NOT NULL", key_columns(key)).fetchall()
        )

    @reads
    def open_like(self, db: Connection, asker: Asker, guesses: Collection[str], remaining: int) -> list[SavedMatch]:
        """The scope's open matches, and the player's own anywhere, that have had such a guess or such a count."""
        rows = db.execute(
            f"""SELECT {MATCH} FROM games AS g
                 WHERE id IN (SELECT id FROM games WHERE scope_id = :scope AND outcome IS NULL AND owner_id = 0
                              UNION SELECT id FROM games WHERE starter_id = :player AND owner_id AND outcome IS NULL)
                   AND EXISTS (SELECT 1 FROM turns WHERE game_id = g.id
                                  AND (remaining = :remaining OR guess IN (SELECT value FROM json_each(:guesses))))""",
            asker._asdict() | {"guesses": json.dumps(list(guesses)), "remaining": remaining},
        )
        return list(map(read_match, rows))

    @writes_quickly
    def create(self, db: Connection, match: SavedMatch, asker: Asker) -> None:
        create(db, match)
        _set_focus(db, asker, match.id if match.key.player else None)

    @writes
    def set_focus(self, db: Connection, asker: Asker, match: int | None) -> None:
        _set_focus(db, asker, match)

    @writes
    def look_back(self, db: Connection, asker: Asker, finished: int) -> None:
        """Focus on a finished match, unless the focus is on one that is still being played."""
        query = (
            "SELECT 1 FROM focus JOIN games ON id = game_id "
            "WHERE player_id = ? AND focus.channel_id = ? AND outcome IS NULL"
        )
        if not db.execute(query, (asker.player, asker.channel)).fetchall():
            _set_focus(db, asker, finished)

    @writes_quickly
    def update(
        self,
        db: Connection,
        old: SavedMatch,
        new: SavedMatch,
        asker: Asker,
        result: Result | None,
        *,
        is_last_step: bool,
    ) -> Payout:
        """Write the difference between the match as it was read and as it is now. Return what it paid."""
        # Naming a column rewrites every index on it, so name only those that changed.
        before = match_row(old)
        changed = {column: value for column, value in match_row(new).items() if value != before[column]}
        erasures.require_none_since(db, asker.player, asker.interaction)
        with conflicts():
            if is_last_step:
                insert(db, "interactions", {"id": asker.interaction, "at": asker.at})
            if not db.execute(
                f"UPDATE games SET {', '.join(f'{column} = ?' for column in changed)} WHERE id = ? AND revision = ?",
                (*changed.values(), old.id, old.revision),
            ).rowcount:
                raise Conflict
            _add_turns(db, new, len(old.turns))
        _touch_race(db, new)
        for turn in old.turns[len(new.turns) :]:
            db.execute("UPDATE turns SET undone = 1 WHERE game_id = ? AND id = ?", (old.id, turn.id))
        for ask in old.asks - new.asks:
            db.execute("DELETE FROM requests WHERE game_id = ? AND kind = ? AND player_id = ?", (old.id, *ask))
        for kind, player in new.asks - old.asks:
            insert(db, "requests", {"game_id": old.id, "kind": kind, "player_id": player})
        if old.outcome and not new.outcome:
            results.forget(db, old.id)
        if _is_race(db, new) and len(old.turns) == old.given < len(new.turns):
            results.note_rival(db, new)
        return results.record(db, new, result) if result else Payout()

    @writes_quickly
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
    def note_help(
        self, db: Connection, asker: Asker, kind: str, theirs: Collection[int], others: Collection[int]
    ) -> None:
        """Mark a player's open matches as assisted. In the others, note the ask, for if they join in."""
        erasures.require_none_since(db, asker.player, asker.interaction)
        is_open = "id = ? AND outcome IS NULL"
        marking = f"UPDATE games SET assisted = 1, revision = revision + 1 WHERE {is_open} AND NOT assisted"
        db.executemany(marking, [(match,) for match in theirs])
        noting = f"INSERT OR IGNORE INTO requests (game_id, kind, player_id) SELECT id, ?, ? FROM games WHERE {is_open}"
        db.executemany(noting, [(kind, asker.player, match) for match in others])

    @writes
    def note_assisted(self, db: Connection, match: int) -> None:
        db.execute("UPDATE games SET assisted = 1, revision = revision + 1 WHERE id = ?", (match,))

    @reads
    def daily_had_help(self, db: Connection, scope: int, day: date) -> bool:
        query = "SELECT 1 FROM games INDEXED BY assisted_dailies WHERE scope_id = ? AND day = ? AND assisted"
        return bool(db.execute(f"{query} AND owner_id = 0 LIMIT 1", (scope, day.isoformat())).fetchall())

    @writes
    def forget_interactions(self, db: Connection, before: float, most: int) -> int:
        db.execute("DELETE FROM erasures WHERE at < ?", (before,))
        # Ids rise with time, so the old ones are at the front.
        return db.execute(
            "DELETE FROM interactions WHERE id IN (SELECT id FROM interactions ORDER BY id LIMIT ?) AND at < ?",
            (most, before),
        ).rowcount


def create(db: Connection, match: SavedMatch) -> None:
    with conflicts():
        insert(db, "interactions", {"id": match.id, "at": match.started_at})
        insert(db, "games", match_row(match))
        _add_turns(db, match, 0)
    _touch_race(db, match)


def _is_race(db: Connection, match: SavedMatch) -> bool:
    return bool(match.key.round and db.execute("SELECT 1 FROM races WHERE id = ?", (match.key.round,)).fetchall())


def _touch_race(db: Connection, match: SavedMatch) -> None:
    """Its message is now behind. Nobody can join one that has just closed."""
    if match.key.round:
        if db.execute("SELECT 1 FROM races WHERE id = ? AND closed", (match.key.round,)).fetchall():
            raise Conflict
        db.execute("UPDATE races SET revision = revision + 1 WHERE id = ?", (match.key.round,))


def _set_focus(db: Connection, asker: Asker, match: int | None) -> None:
    erasures.require_none_since(db, asker.player, asker.interaction)
    db.execute("DELETE FROM focus WHERE player_id = ? AND channel_id = ?", (asker.player, asker.channel))
    db.execute(
        "INSERT INTO focus (player_id, channel_id, scope_id, at, game_id) "
        "SELECT ?, ?, ?, ?, id FROM games WHERE id = ?",
        (asker.player, asker.channel, asker.scope, asker.at, match),
    )


def _add_turns(db: Connection, match: SavedMatch, after: int) -> None:
    for number, turn in enumerate(match.turns[after:], after + 1):
        insert(db, "turns", {"game_id": match.id, "number": number} | dict(zip(TURN_COLUMNS, turn, strict=True)))
