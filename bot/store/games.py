"""Games, their turns and their word lists."""

import json
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from bot.store import scores
from bot.store.errors import Conflict
from bot.store.records import Result, StoredChannel, StoredGame, StoredTurn

_COLUMNS = StoredGame._fields[: StoredGame._fields.index("ranked")]

# One statement, so that it is one snapshot and one trip through the GIL.
_READ = f"""
    SELECT (SELECT settings FROM scopes WHERE id = :scope),
           (SELECT json_array(style, palette) FROM players WHERE id = :player),
           EXISTS (SELECT 1 FROM interactions WHERE id = :interaction),
           {", ".join(f"g.{column}" for column in _COLUMNS)},
           (SELECT ranked FROM results WHERE game_id = g.id),
           (SELECT json_group_array(json_array({", ".join(StoredTurn._fields)}))
              FROM turns WHERE game_id = g.id AND +undone = 0),
           (SELECT json_group_array(json_array(kind, player_id)) FROM requests WHERE game_id = g.id)
      FROM (SELECT 1) LEFT JOIN games AS g ON g.channel_id = :channel AND g.id = coalesce(
           :game,
           (SELECT id FROM games WHERE channel_id = :channel AND outcome IS NULL AND NOT :finished),
           (SELECT id FROM games WHERE channel_id = :channel AND outcome IS NOT NULL ORDER BY id DESC LIMIT 1))
"""


def read_channel(
    connection: sqlite3.Connection,
    *,
    scope: int,
    channel: int,
    player: int,
    interaction: int,
    game: int | None = None,
    finished: bool = False,
) -> StoredChannel:
    """With the named game if it is this channel's; else with the open game, unless `finished`; else with the last."""
    names = {"scope": scope, "channel": channel, "player": player, "interaction": interaction}
    [row] = connection.execute(_READ, names | {"game": game, "finished": finished}).fetchall()
    settings, view, done, *columns, turns, requests = row
    stored = None
    if columns[0] is not None:
        live = tuple(sorted(map(StoredTurn._make, json.loads(turns))))
        stored = StoredGame._make((*columns, live, frozenset(map(tuple, json.loads(requests)))))
    return StoredChannel(json.loads(settings or "{}"), tuple(json.loads(view)) if view else None, bool(done), stored)


def create(connection: sqlite3.Connection, game: StoredGame) -> None:
    with _conflicts():
        connection.execute("INSERT INTO interactions VALUES (?, ?)", (game.id, game.started_at))
        connection.execute(
            f"INSERT INTO games ({', '.join(_COLUMNS)}) VALUES ({', '.join('?' * len(_COLUMNS))})",
            game[: len(_COLUMNS)],
        )
        _add_turns(connection, game, 0)


def update(
    connection: sqlite3.Connection, old: StoredGame, new: StoredGame, interaction: int, at: float, result: Result | None
) -> StoredGame:
    """Write the difference between the game as it was read and as it is now."""
    # Naming a column rewrites every index on it, so name only those that changed.
    changed = {column: value for column, was, value in zip(_COLUMNS, old, new, strict=False) if was != value}
    with _conflicts():
        connection.execute("INSERT INTO interactions VALUES (?, ?)", (interaction, at))
        if not connection.execute(
            f"UPDATE games SET {', '.join(f'{column} = ?' for column in changed)} WHERE id = ? AND revision = ?",
            (*changed.values(), old.id, old.revision),
        ).rowcount:
            raise Conflict
        _add_turns(connection, new, len(old.turns))
    for turn in old.turns[len(new.turns) :]:
        connection.execute("UPDATE turns SET undone = 1 WHERE game_id = ? AND id = ?", (old.id, turn.id))
    for request in old.requests - new.requests:
        connection.execute("DELETE FROM requests WHERE game_id = ? AND kind = ? AND player_id = ?", (old.id, *request))
    for request in new.requests - old.requests:
        connection.execute("INSERT INTO requests VALUES (?, ?, ?)", (old.id, *request))
    if old.outcome and not new.outcome:
        scores.forget(connection, old.id)
    return new._replace(ranked=scores.record(connection, new, result) if result else None)


def note_board(connection: sqlite3.Connection, game: int, message: int, turn: int) -> None:
    connection.execute("UPDATE games SET board_id = ?, board_turn = ? WHERE id = ?", (message, turn, game))


def note_help(connection: sqlite3.Connection, scope: int, player: int, kind: str) -> int:
    """Mark as assisted the open games that a player is part of, and count them. In the rest, note a request."""
    names = {"scope": scope, "player": player, "kind": kind}
    is_open = "scope_id = :scope AND outcome IS NULL"
    # A new revision makes a search under way start again, so asking a second time must not raise it.
    asked = "SELECT 1 FROM requests WHERE game_id = games.id AND kind = :kind AND player_id = :player"
    connection.execute(f"UPDATE games SET revision = revision + 1 WHERE {is_open} AND NOT EXISTS ({asked})", names)
    connection.execute(f"INSERT OR IGNORE INTO requests SELECT id, :kind, :player FROM games WHERE {is_open}", names)
    theirs = "starter_id = :player OR EXISTS (SELECT 1 FROM turns WHERE game_id = games.id AND player_id = :player)"
    return connection.execute(f"UPDATE games SET assisted = 1 WHERE {is_open} AND ({theirs})", names).rowcount


def note_assisted(connection: sqlite3.Connection, game: int) -> None:
    connection.execute("UPDATE games SET assisted = 1, revision = revision + 1 WHERE id = ?", (game,))


def daily_had_help(connection: sqlite3.Connection, scope: int, day: str) -> bool:
    query = "SELECT 1 FROM games INDEXED BY assisted_dailies WHERE scope_id = ? AND day = ? AND assisted LIMIT 1"
    return bool(connection.execute(query, (scope, day)).fetchall())


def forget_interactions(connection: sqlite3.Connection, before: float, most: int) -> int:
    # Ids rise with time, so the old ones are at the front.
    return connection.execute(
        "DELETE FROM interactions WHERE id IN (SELECT id FROM interactions ORDER BY id LIMIT ?) AND at < ?",
        (most, before),
    ).rowcount


def keep_lexicon(connection: sqlite3.Connection, id_: str, answers: Sequence[str], guesses: Sequence[str]) -> None:
    if not connection.execute("SELECT 1 FROM lexicons WHERE id = ?", (id_,)).fetchall():
        packed = [zlib.compress(" ".join(words).encode()) for words in (answers, guesses)]
        connection.execute("INSERT INTO lexicons VALUES (?, ?, ?)", (id_, *packed))


def read_lexicon(connection: sqlite3.Connection, id_: str) -> tuple[list[str], list[str]]:
    [(answers, guesses)] = connection.execute("SELECT answers, guesses FROM lexicons WHERE id = ?", (id_,)).fetchall()
    return zlib.decompress(answers).decode().split(), zlib.decompress(guesses).decode().split()


def _add_turns(connection: sqlite3.Connection, game: StoredGame, after: int) -> None:
    for number, turn in enumerate(game.turns[after:], after + 1):
        connection.execute(
            f"INSERT INTO turns (game_id, number, {', '.join(StoredTurn._fields)}) VALUES (?, ?{', ?' * len(turn)})",
            (game.id, number, *turn),
        )


@contextmanager
def _conflicts() -> Iterator[None]:
    try:
        yield
    except sqlite3.IntegrityError as error:
        if error.sqlite_errorname in ("SQLITE_CONSTRAINT_UNIQUE", "SQLITE_CONSTRAINT_PRIMARYKEY"):
            raise Conflict from error
        raise
