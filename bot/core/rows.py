"""The SQL of matches: their turns, their players' asks, and each player's focus."""

import json
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from sqlite3 import Connection
from typing import Any

from bot.core.database import first, insert
from bot.core.errors import AlreadyDone, Conflict
from bot.core.hooks import Hooks, StoredData
from bot.core.match import MODES, Entrant, Match, PlayedTurn
from bot.core.request import Cause, Key, Request
from bot.core.settings import Look, Palette, Settings, Style, settings_of
from bot.core.timers import require_not_erased, use_up
from engine import Game, Outcome, Rules

# These run inside the transaction that saves a match. They are given it as it was, or None if it is new, and as it is.
SAVED: Hooks[Callable[[Connection, Match | None, Match], None]] = Hooks()
# These may claim a player's command for a private match. They are given the key of any finished one that is in focus.
AWAITED: Hooks[Callable[[Connection, Request, Key | None], Key | None]] = Hooks()

FOCUS_SECONDS = 10 * 60  # a finished private match keeps the focus this long, so a late guess is not played in public
THEIR_GAMES = (
    "SELECT game_id FROM turns WHERE player_id = :player UNION SELECT game_id FROM entrants WHERE player_id = :player"
)
_OF_KEY = "channel_id = :channel_id AND owner_id = :owner_id AND round_id = :round_id"
_FOCUS = "SELECT game_id FROM focus WHERE player_id = :player AND channel_id = :channel"
SOME_GAMES = "SELECT id FROM games WHERE scope_id = :scope ORDER BY outcome, id LIMIT :most"

# The fields of a match that have a column of the same name, and then those of its rules.
_PLAIN = (
    *("id", "lexicon_id", "seed_typed", "par", "par_proved", "given", "pace", "closes_at", "due_at", "started_at"),
    *("active_at", "revision", "outcome", "assisted", "hinted_turn", "hint_step"),
)
_RULES = ("length", "opponent", "hard", "seed", "target", "secret")
_COLUMNS = (*_PLAIN, *_RULES, "scope_id", "starter_id", "mode", "day", "channel_id", "owner_id", "round_id")
_TURN = "id, guess, marks, remaining, proved, passed_over, player_id, played_at, sharers, entries, is_pending"
# What `Repository.resume` takes, selected from `games AS g`.
_MATCH = f"""
    {", ".join(f"g.{column}" for column in _COLUMNS)}, json_array(
    json((SELECT json_group_array(json_array({_TURN})) FROM turns WHERE game_id = g.id AND +undone = 0)),
    json((SELECT json_group_array(json_array(kind, player_id)) FROM requests WHERE game_id = g.id)),
    json((SELECT json_group_array(id) FROM turns WHERE game_id = g.id AND undone)),
    json((SELECT json_group_array(json_array(player_id, moved_at, merit, words, helped)) FROM ({{}}))))
"""
_ENTRANTS = "SELECT * FROM entrants WHERE game_id = g.id"
MATCH = _MATCH.format(_ENTRANTS)
# This costs the same in a crowd of any size. It has the entrants who tell whether a guess must wait.
LIGHT_MATCH = _MATCH.format(f"{_ENTRANTS} AND has_entered = 0 ORDER BY moved_at DESC LIMIT 3")

# One statement reads one state of the database.
_LOAD = f"""
    SELECT (SELECT settings FROM scopes WHERE id = :scope),
           (SELECT json_array(style, palette) FROM players WHERE id = :player),
           EXISTS (SELECT 1 FROM interactions WHERE id = :interaction), ({_FOCUS}),
           {{}}
      FROM (SELECT 1) LEFT JOIN games AS g ON {_OF_KEY} AND g.id = coalesce(
           :match,
           (SELECT id FROM games WHERE {_OF_KEY} AND outcome IS NULL AND NOT :finished),
           (SELECT id FROM games WHERE {_OF_KEY} AND outcome IS NOT NULL ORDER BY id DESC LIMIT 1))
"""
_LOADS = {False: _LOAD.format(MATCH), True: _LOAD.format(LIGHT_MATCH)}

Row = dict[str, Any]

StoredData(
    # Seeds are left out, since an open game's seed would give its word away. A secret is its starter's own.
    exports={
        "games_started": "SELECT id AS game_id, scope_id, channel_id, started_at, mode, day, outcome, assisted,"
        " secret, owner_id != 0 AS private FROM games WHERE starter_id = :player",
        "guesses": "SELECT game_id, scope_id, channel_id, number, guess, iif(is_pending, NULL, marks) AS marks,"
        " played_at, undone FROM turns JOIN games ON games.id = game_id WHERE player_id = :player",
        "focus": "SELECT scope_id, channel_id, game_id, at FROM focus WHERE player_id = :player",
        "requests": "SELECT game_id, kind FROM requests WHERE player_id = :player",
        "games_entered": "SELECT game_id, moved_at, merit, words, helped FROM entrants WHERE player_id = :player",
    },
    erasures=(
        "DELETE FROM focus WHERE player_id = :player",
        "DELETE FROM games WHERE starter_id = :player AND owner_id = :player",
        # A request that has already read one of these games must not write the player back into it.
        f"UPDATE games SET revision = revision + 1 WHERE id IN ({THEIR_GAMES})",
        "UPDATE turns SET player_id = NULL WHERE player_id = :player",
        "UPDATE games SET starter_id = NULL, revision = revision + 1 WHERE starter_id = :player",
        "DELETE FROM requests WHERE player_id = :player",
        "DELETE FROM entrants WHERE player_id = :player",
    ),
    purges=(f"DELETE FROM games WHERE id IN ({SOME_GAMES})", "DELETE FROM focus WHERE scope_id = :scope"),
    stage=0,
)


def locate(db: Connection, request: Request) -> Key:
    """Return the key of the player's private match that was pressed or is their focus, or else the channel's."""
    found = db.execute(
        """SELECT g.channel_id, g.owner_id, g.round_id, g.outcome, max(g.active_at, coalesce(focus.at, 0))
             FROM (SELECT 1) LEFT JOIN focus ON focus.player_id = :player AND focus.channel_id = :channel
                  JOIN games AS g ON g.id = coalesce(:pressed, focus.game_id) AND g.owner_id = :player""",
        {"player": request.player, "channel": request.channel, "pressed": request.match},
    ).fetchall()
    key, (outcome, touched_at) = Key(*found[0][:3]) if found else None, found[0][3:] if found else (None, 0)
    if request.match or (key and not outcome):
        return key or Key(request.channel)
    awaited = next(filter(None, (hook(db, request, key) for hook in AWAITED)), None)
    return awaited or (key if key and request.at - touched_at < FOCUS_SECONDS else Key(request.channel))


def load(
    db: Connection, request: Request, key: Key, match: int | None, *, finished: bool, light: bool
) -> tuple[Settings, Look | None, Row | None, int | None]:
    """Return the scope's settings, the player's look, a match of the key, and the player's focus.

    The match is the one named; or else the open one, unless `finished`; or else the last to finish.
    """
    names = {"interaction": request.id, "player": request.player, "channel": request.channel, "scope": request.scope}
    [(settings, look, has_acted, focus, *values)] = db.execute(
        _LOADS[light], names | {"match": match, "finished": finished} | _key_columns(key)
    ).fetchall()
    if has_acted:
        raise AlreadyDone
    style, palette = json.loads(look) if look else ("", "")
    row = None if values[0] is None else _row(values)
    return settings_of(settings), Look(Style(style), Palette(palette)) if look else None, row, focus


def matches_where(db: Connection, clause: str, values: Mapping[str, object], *, light: bool = False) -> list[Row]:
    """Read the matches that a clause selects from `games AS g`."""
    return list(
        map(_row, db.execute(f"SELECT {LIGHT_MATCH if light else MATCH} FROM games AS g {clause}", values).fetchall())
    )


def rules_of(row: Row) -> Rules:
    return Rules(**{name: row[name] for name in _RULES if name != "hard"}, hard=bool(row["hard"]))


def match_of(row: Row, game: Game) -> Match:
    plain: Row = {name: row[name] for name in (*_PLAIN, "turns", "pending", "asks", "undone_turns", "entrants")}
    plain["outcome"] = row["outcome"] and Outcome(row["outcome"])
    return Match(
        **plain,
        key=Key(row["channel_id"], row["owner_id"] or None, row["round_id"]),
        scope=row["scope_id"],
        starter=row["starter_id"],
        mode=MODES[row["mode"]],
        game=game,
        day=row["day"] and date.fromisoformat(row["day"]),
    )


def has_finished(db: Connection, key: Key) -> bool:
    sql = f"SELECT 1 FROM games WHERE {_OF_KEY} AND outcome IS NOT NULL"
    return bool(db.execute(sql, _key_columns(key)).fetchall())


def set_focus(db: Connection, request: Request, match: Match | None) -> None:
    """Send a player's commands to a private match or the channel's. A finished match never ousts an open one."""
    sql = f"SELECT 1 FROM games WHERE id = ({_FOCUS}) AND outcome IS NULL"
    if not (
        match and match.outcome and db.execute(sql, {"player": request.player, "channel": request.channel}).fetchall()
    ):
        require_not_erased(db, request)
        _set_focus(db, request, match.id if match else None)


def focused_at(db: Connection, player: int, channel: int) -> float:
    sql = "SELECT total(at) FROM focus WHERE player_id = ? AND channel_id = ?"
    return float(first(db, sql, (player, channel)))


def create(db: Connection, request: Request, match: Match, *, is_last_step: bool = True) -> None:
    """Store a new match, and send its starter's commands to it. A first step leaves the request for the next."""
    (use_up if is_last_step else require_not_erased)(db, request)
    insert(db, "games", _columns(match))
    _add_turns(db, match, 0)
    _set_focus(db, request, match.id if match.is_private else None)
    for hook in (*SAVED, match.mode.saved):
        hook(db, None, match)


def save(db: Connection, cause: Cause | None, old: Match, new: Match) -> None:
    """Write a change to a match, and use up its cause. Raise `Conflict` if the match has moved on."""
    if cause:
        use_up(db, cause)
    # Naming a column rewrites every index on it, so name only those that changed.
    before = _columns(old)
    changed = {column: value for column, value in _columns(new).items() if value != before[column]}
    sql = f"UPDATE games SET {', '.join(f'{column} = ?' for column in changed)} WHERE id = ? AND revision = ?"
    if not db.execute(sql, (*changed.values(), old.id, old.revision)).rowcount:
        raise Conflict
    if old.pending:  # it is written again, with its reply if it has one by now
        db.execute("DELETE FROM turns WHERE game_id = ? AND id = ?", (old.id, old.pending.id))
    _add_turns(db, new, len(old.turns))
    for turn in old.turns[len(new.turns) :]:
        db.execute("UPDATE turns SET undone = 1 WHERE game_id = ? AND id = ?", (old.id, turn.id))
    for ask in old.asks - new.asks:
        db.execute("DELETE FROM requests WHERE game_id = ? AND kind = ? AND player_id = ?", (old.id, *ask))
    for ask in new.asks - old.asks:
        db.execute("INSERT INTO requests VALUES (?, ?, ?)", (old.id, *ask))
    for hook in (*SAVED, new.mode.saved):
        hook(db, old, new)


def _row(values: Sequence[Any]) -> Row:
    turns, asks, undone, entrants = json.loads(values[-1])
    played = sorted(PlayedTurn._make((*t[:4], None if t[4] is None else bool(t[4]), *t[5:])) for t in turns)
    return dict(
        zip(_COLUMNS, values, strict=False),
        pending=played.pop() if played and played[-1].is_pending else None,
        turns=tuple(played),
        asks=frozenset(map(tuple, asks)),
        undone_turns=tuple(undone),
        entrants=tuple(map(Entrant._make, entrants)),
    )


def _columns(match: Match) -> dict[str, object]:
    row = {name: getattr(match, name) for name in _PLAIN} | {name: getattr(match.rules, name) for name in _RULES}
    row |= {"scope_id": match.scope, "starter_id": match.starter, "mode": match.mode.name}
    return row | _key_columns(match.key) | {"day": match.day and match.day.isoformat()}


def _key_columns(key: Key) -> dict[str, int]:
    return {"channel_id": key.channel, "owner_id": key.player or 0, "round_id": key.puzzle}


def _set_focus(db: Connection, request: Request, match: int | None) -> None:
    db.execute("DELETE FROM focus WHERE player_id = ? AND channel_id = ?", (request.player, request.channel))
    db.execute(
        "INSERT INTO focus (player_id, channel_id, scope_id, at, game_id)"
        " SELECT ?, ?, ?, ?, id FROM games WHERE id = ?",
        (request.player, request.channel, request.scope, request.at, match),
    )


def _add_turns(db: Connection, match: Match, after: int) -> None:
    for number, turn in enumerate(match.guesses[after:], after + 1):
        db.execute(
            f"INSERT INTO turns (game_id, number, {_TURN}) VALUES (?, ?{', ?' * len(turn)})", (match.id, number, *turn)
        )
