"""Matches, with their turns, their players' asks, their prompts, and each player's focus."""

import json
from collections.abc import Collection
from datetime import date
from sqlite3 import Connection
from typing import Any

from bot.store import causes, results
from bot.store.errors import AlreadyDone, Conflict
from bot.store.live import marking_stale
from bot.store.rows import LIGHT_MATCH, MATCH, TURN_COLUMNS, key_columns, match_row, read_match
from bot.store.sqlite.database import (
    QUICK_READ,
    QUICK_WRITE,
    READ,
    WRITE,
    Queries,
    insert,
    query,
)
from bot.store.values import Cause, Change, Key, Payout, SavedMatch

THEIR_GAMES = (
    "SELECT game_id FROM turns WHERE player_id = :player UNION SELECT game_id FROM entrants WHERE player_id = :player"
)
_NEWEST = 25  # games of each kind that clues for the solver are compared with
_OF_KEY = "channel_id = :channel_id AND owner_id = :owner_id AND round_id = :round_id"
_FOCUS = "SELECT game_id FROM focus WHERE player_id = :player AND channel_id = :channel"
# In order: the private match that was pressed or is in focus; a round that awaits the player; one that has ended.
_PRIVATE_KEY = """
    SELECT g.channel_id, g.owner_id, g.round_id, CASE WHEN :pressed OR g.outcome IS NULL THEN 1 ELSE 3 END
      FROM (SELECT 1) LEFT JOIN focus ON focus.player_id = :player AND focus.channel_id = :channel
           JOIN games AS g ON g.id = coalesce(:pressed, focus.game_id) AND g.owner_id = :player
     WHERE :pressed OR g.outcome IS NULL OR max(g.active_at, focus.at) > :ended_since
        OR EXISTS (SELECT 1 FROM rounds JOIN races ON races.id = race_id WHERE rounds.id = g.round_id AND NOT closed)
     UNION ALL
    SELECT 0, player_id, round_id, 2 FROM races JOIN racers ON race_id = races.id AND player_id = :player
     WHERE :pressed IS NULL AND channel_id = :channel AND NOT closed AND phase IN ('countdown', 'running')
       AND NOT EXISTS (SELECT 1 FROM games WHERE round_id = races.round_id AND round_id != 0 AND owner_id = :player)
     ORDER BY 4 LIMIT 1
"""
# One statement reads one state of the database.
_LOAD = f"""
    SELECT (SELECT settings FROM scopes WHERE id = :scope),
           (SELECT json_array(style, palette) FROM players WHERE id = :player),
           EXISTS (SELECT 1 FROM interactions WHERE id = :interaction), ({_FOCUS}),
           EXISTS (SELECT 1 FROM hidden_players WHERE scope_id = :scope AND player_id = :player), {{}}
      FROM (SELECT 1) LEFT JOIN games AS g ON {_OF_KEY} AND g.id = coalesce(
           :match,
           (SELECT id FROM games WHERE {_OF_KEY} AND outcome IS NULL AND NOT :finished),
           (SELECT id FROM games WHERE {_OF_KEY} AND outcome IS NOT NULL ORDER BY id DESC LIMIT 1))
"""
_LOADS = {False: _LOAD.format(MATCH), True: _LOAD.format(LIGHT_MATCH)}
_POSTED_TO = "SELECT scope_id FROM shares INDEXED BY shares_by_game WHERE game_id = games.id AND scope_id != :scope"
_SOME_GAMES = "SELECT id FROM games WHERE scope_id = :scope ORDER BY outcome, id LIMIT :most"


class Matches(Queries):
    # Seeds are left out, since an open game's seed would give its word away.
    exports = {
        "games_started": "SELECT id AS game_id, scope_id, channel_id, started_at, mode, day, outcome, assisted,"
        " owner_id != 0 AS private FROM games WHERE starter_id = :player",
        "guesses": "SELECT game_id, scope_id, channel_id, number, guess, marks, played_at, undone"
        " FROM turns JOIN games ON games.id = game_id WHERE player_id = :player",
        "focus": "SELECT scope_id, channel_id, game_id, at FROM focus WHERE player_id = :player",
        "requests": "SELECT game_id, kind FROM requests WHERE player_id = :player",
    }
    erasures = (
        "DELETE FROM focus WHERE player_id = :player",
        "DELETE FROM games WHERE starter_id = :player AND owner_id = :player",
        # A request that has already read one of these games must not write the player back into it.
        f"UPDATE games SET revision = revision + 1 WHERE id IN ({THEIR_GAMES})",
        "UPDATE turns SET player_id = NULL WHERE player_id = :player",
        "UPDATE games SET starter_id = NULL WHERE starter_id = :player",
        "DELETE FROM requests WHERE player_id = :player",
    )
    purges = (
        # A daily that its player posted to another server passes to that server.
        f"UPDATE games SET scope_id = ({_POSTED_TO}) WHERE id IN ({_SOME_GAMES}) AND EXISTS ({_POSTED_TO})",
        f"DELETE FROM games WHERE id IN ({_SOME_GAMES})",
        "DELETE FROM focus WHERE scope_id = :scope",
    )

    @query(QUICK_READ)
    def locate(self, db: Connection, player: int, channel: int, pressed: int | None, ended_since: float) -> Key:
        """Return the key of the player's private match that was `pressed` or is their focus, or else the channel's.

        A finished match keeps the focus only if it ended, or was shown again, after `ended_since`.
        """
        names = {"player": player, "channel": channel, "pressed": pressed, "ended_since": ended_since}
        return next((Key(*row[:3]) for row in db.execute(_PRIVATE_KEY, names).fetchall()), Key(channel))

    @query(QUICK_READ)
    def load(
        self,
        db: Connection,
        cause: Cause,
        channel: int,
        scope: int,
        key: Key,
        match: int | None,
        *,
        finished: bool,
        light: bool = False,
    ) -> tuple[dict[str, Any], list[str] | None, SavedMatch | None, int | None, bool]:
        """Return the scope's settings, the player's look, a match of the key, their focus, and if they are hidden.

        The match is the one named; or else the open one, unless `finished`; or else the last to finish.
        """
        names = {"interaction": cause.id, "player": cause.player, "channel": channel, "scope": scope}
        names |= {"match": match, "finished": finished} | key_columns(key)
        [(settings, look, has_acted, focus, is_hidden, *row)] = db.execute(_LOADS[light], names).fetchall()
        if has_acted:
            raise AlreadyDone
        found = None if row[0] is None else read_match(row)
        return json.loads(settings or "{}"), look and json.loads(look), found, focus, bool(is_hidden)

    @query(QUICK_READ)
    def read(self, db: Connection, id_: int, *, light: bool = False) -> SavedMatch | None:
        rows = db.execute(f"SELECT {LIGHT_MATCH if light else MATCH} FROM games AS g WHERE id = ?", (id_,)).fetchall()
        return read_match(rows[0]) if rows else None

    @query(READ)
    def won_in(self, db: Connection, scope: int, channel: int | None, day: date, lexicon: str) -> int:
        """Return the fewest guesses in which a channel, or any of the scope's, has won a day's opening, or 0."""
        sql = (
            "SELECT min(guesses) FROM games INDEXED BY channel_dailies JOIN results ON game_id = id"
            " WHERE games.scope_id = ? AND games.day = ? AND owner_id = 0 AND won AND lexicon_id = ?"
            " AND coalesce(channel_id = ?, 1)"
        )
        return int(db.execute(sql, (scope, day.isoformat(), lexicon, channel)).fetchall()[0][0] or 0)

    @query(READ)
    def has_finished(self, db: Connection, key: Key) -> bool:
        sql = f"SELECT 1 FROM games WHERE {_OF_KEY} AND outcome IS NOT NULL"
        return bool(db.execute(sql, key_columns(key)).fetchall())

    @query(READ)
    def last_deadline(self, db: Connection, scope: int, round_: int) -> float:
        """Return when the last of a scope's open tries at a round stops scoring, or 0."""
        sql = "SELECT max(due_at) FROM games WHERE scope_id = ? AND outcome IS NULL AND round_id = ?"
        return float(db.execute(sql, (scope, round_)).fetchall()[0][0] or 0)

    @query(READ)
    def open_like(
        self, db: Connection, scope: int, channel: int, player: int, guesses: list[str], left: int
    ) -> list[SavedMatch]:
        """Find open matches that had such a guess or such a count, among those that the player may be in.

        Those are the channel's, and the newest that they own, that they guessed in, and that the scope shares.
        """
        newest = (
            "id FROM games WHERE channel_id = :channel AND owner_id = 0 AND round_id = 0 AND outcome IS NULL",
            "id FROM games WHERE owner_id = :player AND owner_id != 0 AND outcome IS NULL",
            "id FROM games WHERE owner_id = :player AND owner_id != 0 AND outcome IS NULL AND due_at",
            "DISTINCT game_id FROM turns WHERE player_id = :player",
            "game_id FROM entrants WHERE player_id = :player",
            "id FROM games INDEXED BY open_games WHERE scope_id = :scope AND round_id = 0 AND owner_id = 0"
            " AND outcome IS NULL",
        )
        ids = " UNION ".join(f"SELECT * FROM (SELECT {each} ORDER BY 1 DESC LIMIT {_NEWEST})" for each in newest)
        rows = db.execute(
            f"""SELECT {MATCH} FROM games AS g
                 WHERE id IN ({ids}) AND +outcome IS NULL AND (+scope_id = :scope OR owner_id)
                   AND EXISTS (SELECT 1 FROM turns WHERE game_id = g.id
                                  AND (remaining = :left OR guess IN (SELECT value FROM json_each(:guesses))))""",
            {"scope": scope, "channel": channel, "player": player, "left": left, "guesses": json.dumps(guesses)},
        )
        return list(map(read_match, rows))

    @query(QUICK_WRITE)
    def create(
        self, db: Connection, match: SavedMatch, cause: Cause, channel: int, *, is_last_step: bool = True
    ) -> None:
        """Store a new match, and send its starter's commands in `channel` to it."""
        (causes.record if is_last_step else causes.require_not_erased)(db, cause)
        create(db, match)
        _set_focus(db, cause, channel, match.scope, match.id if match.key.player else None)

    @query(QUICK_WRITE)
    def update(self, db: Connection, change: Change, cause: Cause | None) -> Payout:
        """Save a change and use up its cause. A first step has no cause, so that the next step can use it."""
        if cause:
            causes.record(db, cause)
        return save(db, change)

    @query(WRITE)
    def set_focus(self, db: Connection, cause: Cause, channel: int, scope: int, match: SavedMatch | None) -> None:
        """Send a player's commands to a private match or the channel's. A finished match never ousts an open one."""
        sql = f"SELECT 1 FROM games WHERE id = ({_FOCUS}) AND outcome IS NULL"
        if not (match and match.outcome and db.execute(sql, {"player": cause.player, "channel": channel}).fetchall()):
            causes.require_not_erased(db, cause)
            _set_focus(db, cause, channel, scope, match.id if match else None)

    @query(WRITE)
    def note_prompt(self, db: Connection, match: int, kind: str, message: int) -> int | None:
        """Record a prompt, and return the first message that was recorded for it. Return None if the match is over."""
        if not db.execute("SELECT 1 FROM games WHERE id = ? AND outcome IS NULL", (match,)).fetchall():
            return None
        if noted := db.execute(
            "SELECT message_id FROM prompts WHERE game_id = ? AND kind = ?", (match, kind)
        ).fetchall():
            return int(noted[0][0])
        insert(db, "prompts", {"game_id": match, "kind": kind, "message_id": message})
        # A request that is about to end the match must read it again, and see this prompt, to close it.
        db.execute("UPDATE games SET revision = revision + 1 WHERE id = ?", (match,))
        return message

    @query(WRITE)
    def forget_prompt(self, db: Connection, match: int, kind: str) -> None:
        db.execute("DELETE FROM prompts WHERE game_id = ? AND kind = ?", (match, kind))

    @query(WRITE)
    def note_help(
        self, db: Connection, cause: Cause, kind: str, theirs: Collection[int], others: Collection[int]
    ) -> None:
        """Mark a player's open matches as assisted. In `others`, record the ask, in case the player joins in later."""
        causes.require_not_erased(db, cause)
        is_open = "id = ? AND outcome IS NULL"
        marking = f"UPDATE games SET assisted = 1, revision = revision + 1 WHERE {is_open} AND NOT assisted"
        db.executemany(marking, [(match,) for match in theirs])
        noting = f"INSERT OR IGNORE INTO requests (game_id, kind, player_id) SELECT id, ?, ? FROM games WHERE {is_open}"
        db.executemany(noting, [(kind, cause.player, match) for match in others])

    @query(QUICK_READ)
    def recent_seeds(self, db: Connection, scope: int, most: int) -> list[int]:
        sql = "SELECT seed FROM games INDEXED BY seeded_games WHERE scope_id = ? AND seed IS NOT NULL ORDER BY id DESC"
        return [seed for (seed,) in db.execute(f"{sql} LIMIT ?", (scope, most)).fetchall()]

    @query(READ)
    def prompting(self, db: Connection, scope: int, kind: str) -> list[SavedMatch]:
        """Find a scope's open matches that have such a prompt."""
        asking = "SELECT game_id FROM prompts WHERE kind = :kind"
        sql = f"SELECT {MATCH} FROM games AS g WHERE +scope_id = :scope AND +outcome IS NULL AND id IN ({asking})"
        return list(map(read_match, db.execute(sql, {"scope": scope, "kind": kind})))

    @query(QUICK_READ)
    def focused_at(self, db: Connection, player: int, channel: int) -> float:
        sql = "SELECT total(at) FROM focus WHERE player_id = ? AND channel_id = ?"
        return float(db.execute(sql, (player, channel)).fetchall()[0][0])


def create(db: Connection, match: SavedMatch) -> None:
    insert(db, "games", match_row(match))
    _add_turns(db, match, 0)
    _tell_race(db, match)


def save(db: Connection, change: Change) -> Payout:
    """Write a change to a match, and return what it paid. Raise `Conflict` if the match has moved on."""
    old, new, result = change
    # Naming a column rewrites every index on it, so name only those that changed.
    before = match_row(old)
    changed = {column: value for column, value in match_row(new).items() if value != before[column]}
    sql = f"UPDATE games SET {', '.join(f'{column} = ?' for column in changed)} WHERE id = ? AND revision = ?"
    if not db.execute(sql, (*changed.values(), old.id, old.revision)).rowcount:
        raise Conflict
    _add_turns(db, new, len(old.turns))
    for turn in old.turns[len(new.turns) :]:
        db.execute("UPDATE turns SET undone = 1 WHERE game_id = ? AND id = ?", (old.id, turn.id))
    for ask in old.asks - new.asks:
        db.execute("DELETE FROM requests WHERE game_id = ? AND kind = ? AND player_id = ?", (old.id, *ask))
    for kind, player in new.asks - old.asks:
        insert(db, "requests", {"game_id": old.id, "kind": kind, "player_id": player})
    if old.outcome and not new.outcome:
        results.forget(db, old.id)
    if new.key.round:
        _tell_race(db, new)
    return results.record(db, new, result) if result else Payout()


def _tell_race(db: Connection, match: SavedMatch) -> None:
    """If the match is a try at a race, have the race redrawn. Raise `Conflict` if its round is over."""
    for race, server, is_running in db.execute(
        "SELECT races.id, server_id, phase = 'running' AND round_id = rounds.id AND NOT closed"
        " FROM rounds JOIN races ON races.id = race_id WHERE rounds.id = ?",
        (match.key.round,),
    ).fetchall():
        if not is_running:
            raise Conflict
        db.execute("UPDATE races SET revision = revision + 1 WHERE id = ?", (race,))
        db.execute(marking_stale("race"), (race,))
        if match.outcome:  # the round may now end early
            causes.set_timer(db, "race", race, server)


def _set_focus(db: Connection, cause: Cause, channel: int, scope: int, match: int | None) -> None:
    db.execute("DELETE FROM focus WHERE player_id = ? AND channel_id = ?", (cause.player, channel))
    db.execute(
        "INSERT INTO focus (player_id, channel_id, scope_id, at, game_id)"
        " SELECT ?, ?, ?, ?, id FROM games WHERE id = ?",
        (cause.player, channel, scope, cause.at, match),
    )


def _add_turns(db: Connection, match: SavedMatch, after: int) -> None:
    for number, turn in enumerate(match.turns[after:], after + 1):
        insert(db, "turns", {"game_id": match.id, "number": number} | dict(zip(TURN_COLUMNS, turn, strict=True)))
