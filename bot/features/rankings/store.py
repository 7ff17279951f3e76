"""Results, the totals that triggers draw from them, and what a server's managers have done to its tables."""

import json
from collections.abc import Callable, Collection, Mapping, Sequence
from datetime import date, timedelta
from enum import StrEnum
from sqlite3 import Connection
from typing import NamedTuple

from bot.core.database import fetch_many, first, insert, slow
from bot.core.hooks import Hooks, StoredData
from bot.core.match import Category, Match
from bot.core.request import Cause
from bot.core.rows import THEIR_GAMES, Row, matches_where
from bot.core.timers import require_not_erased, use_up

ALL_TIME = "all"
THEIR_SHARES = f"shares INDEXED BY shares_by_game WHERE game_id IN ({THEIR_GAMES}) AND player_id = :player"
_WITHIN = "scope_id = :scope AND period = :period AND (:kind IS NULL OR kind = :kind)"

# Each player's totals, less what resets have taken off them.
NET_TOTALS = """(
    SELECT scope_id, period, player_id, kind, paid, micropoints FROM player_totals UNION ALL
    SELECT scope_id, period, player_id, kind, -paid, -micropoints FROM reset_points)"""
IS_SHOWN = "player_id NOT IN (SELECT player_id FROM hidden_players WHERE scope_id = :scope)"

_NEWEST = 25  # games of each kind that clues for the solver are compared with


# These are given a scope in which a day's results, or the players who may be shown, have changed.
DAY_CHANGED: Hooks[Callable[[Connection, int], None]] = Hooks()

_BY_PLAYER = ("mended_days", "hidden_players", "resets", "reset_points")
_BY_SCOPE = ("results", "shares", "shown_lines", "hidden_players", "resets")
StoredData(
    exports={
        "results": "SELECT game_id, scope_id, ended_at, won, ranked, points, kind, guesses, par, seconds, counted_on,"
        f" gained FROM {THEIR_SHARES}",
        "mended_days": "SELECT game_id, day FROM mended_days WHERE player_id = :player",
        "hidden_from_tables": "SELECT scope_id, has_left FROM hidden_players WHERE player_id = :player",
        "points_removed": "SELECT scope_id, at FROM resets WHERE player_id = :player",
        "points_set_aside": "SELECT scope_id, period, kind, micropoints / 1e6 AS points FROM reset_points"
        " WHERE player_id = :player",
    },
    erasures=(f"DELETE FROM {THEIR_SHARES}", *(f"DELETE FROM {each} WHERE player_id = :player" for each in _BY_PLAYER)),
    purges=[f"DELETE FROM {table} WHERE scope_id = :scope" for table in _BY_SCOPE],
)


class Unranked(StrEnum):
    """Why a win paid nothing. The values are stored."""

    RULES = "rules"  # help, a typed seed, uploaded words, or a daily that was late
    REPEAT = "repeat"  # the same line has won in this server before
    SHOWN = "shown"  # the bot has shown the line in this server


class Payout(NamedTuple):
    """What a win paid."""

    unranked: Unranked | None = None  # why it paid nothing
    gains: tuple[tuple[int, float], ...] = ()  # each player who was paid, and the points that it added to their total


class Span(NamedTuple):
    """The results that a leaderboard covers."""

    scope: int
    period: str = ALL_TIME  # or else from `week_of` or `month_of`
    kind: Category | None = None


class Tally(NamedTuple):
    played: int
    won: int
    ranked: int


class Standing(NamedTuple):
    player: int
    points: int  # halves round up, so that a whole gain always moves it by as much
    wins: int  # those that added points


class Wins(NamedTuple):
    """A player's ranked wins of one kind and one length."""

    variety: str
    length: int
    hard: bool
    guesses: int
    par: int
    number: int
    language: str


class Reset(NamedTuple):
    id: int
    player: int | None  # None for a new season
    at: float


def week_of(day: date) -> str:
    return (day - timedelta(day.weekday())).isoformat()


def month_of(day: date) -> str:
    return f"{day:%Y-%m}"


def record(
    db: Connection, match: Match, today: date, unranked: Unranked | None, line: bytes | None, worth: Mapping[int, int]
) -> None:
    """Record a finished match, and pay its players. A win pays what it adds to their best of the day."""
    kind, ranked = match.mode.category(db, match), match.won and not unranked
    paid_on = None if kind is Category.DAILY else today.isoformat()  # a daily counts besides the day's best
    day = match.day.isoformat() if match.day and match.mode.is_scored(match) else None
    facts: dict[str, object] = {"scope_id": match.scope, "game_id": match.id, "ended_at": match.active_at, "kind": kind}
    facts |= {"won": match.won, "ranked": ranked, "guesses": len(match.turns), "counted_on": paid_on or day}
    about = {"line": line, "played": match.has_guesses, "unranked_for": unranked}
    insert(db, "results", facts | about | {"day": day if kind is Category.CHANNEL else None})
    facts |= {"par": match.par, "day": day, "seconds": match.active_at - match.started_at, "paid_on": paid_on}
    best = "SELECT max(worth) FROM shares INDEXED BY days_pay WHERE scope_id = ? AND player_id = ? AND paid_on = ?"
    for player, points in sorted(worth.items()):
        so_far = round(first(db, f"{best} AND ranked", (match.scope, player, paid_on)) or 0)
        gain = max(0, points - so_far) if ranked else 0
        insert(db, "shares", facts | {"player_id": player, "worth": points, "points": gain, "gained": gain})
    if day:
        _day_changed(db, match.scope)


def forget(db: Connection, match: int) -> None:
    """Delete the result of a match that is reopened. Only a loss can be, so nobody's points change."""
    for scope, day in db.execute("SELECT scope_id, day FROM shares WHERE game_id = ?", (match,)).fetchall():
        if day:
            _day_changed(db, scope)
    db.execute("DELETE FROM shares WHERE game_id = ?", (match,))
    db.execute("DELETE FROM results WHERE game_id = ?", (match,))


def payout(db: Connection, match: Match) -> Payout:
    unranked = first(db, "SELECT unranked_for FROM results WHERE game_id = ?", (match.id,))
    sql = "SELECT player_id, gained FROM shares INDEXED BY shares_by_game WHERE game_id = ? AND scope_id = ? AND points"
    return Payout(unranked and Unranked(unranked), tuple(db.execute(sql, (match.id, match.scope)).fetchall()))


def tally(db: Connection, span: Span, player: int | None = None) -> Tally:
    source = "scope_totals WHERE" if player is None else "player_totals WHERE player_id = :player AND"
    sql = f"SELECT total(played), total(won), total(ranked) FROM {source} {_WITHIN}"
    [row] = db.execute(sql, span._asdict() | {"player": player}).fetchall()
    return Tally._make(map(int, row))


@slow
def standings(db: Connection, span: Span) -> list[Standing]:
    """List every player who has points, the most first."""
    sql = (
        f"SELECT player_id, sum(micropoints) AS points, sum(paid) AS wins FROM {NET_TOTALS}"
        f" WHERE {_WITHIN} AND {IS_SHOWN} GROUP BY player_id HAVING wins > 0 AND points > 0"
    )
    rows = fetch_many(db, "player_id, points, wins", f"({sql})", span._asdict())
    rows.sort(key=lambda row: (-row[1], row[2], row[0]))
    return [Standing(player, (points + 500_000) // 10**6, wins) for player, points, wins in rows]


@slow
def wins(db: Connection, scope: int, player: int) -> list[Wins]:
    rows = db.execute(
        "SELECT iif(target IS NULL, opponent, 'challenge'), length, hard, guesses, shares.par, count(*),"
        " (SELECT language FROM lexicons WHERE id = lexicon_id) FROM shares CROSS JOIN games ON id = game_id"
        " WHERE shares.scope_id = ? AND player_id = ? AND won AND ranked GROUP BY 1, 2, 3, 4, 5, lexicon_id",
        (scope, player),
    )
    return list(map(Wins._make, rows))


def days_won_by(db: Connection, player: int, scope: int | None = None) -> frozenset[date]:
    """Return the days on which a player kept their streak, in a scope or any."""
    rows = db.execute(
        "SELECT DISTINCT day FROM shares INDEXED BY days_won WHERE player_id = :player AND day IS NOT NULL AND won"
        " AND (:scope IS NULL OR scope_id = :scope) UNION SELECT mended_days.day FROM mended_days"
        " JOIN games ON id = game_id WHERE player_id = :player AND (:scope IS NULL OR scope_id = :scope)",
        {"player": player, "scope": scope},
    )
    return frozenset(date.fromisoformat(day) for (day,) in rows)


def note_lines_shown(db: Connection, scope: int, lines: Collection[bytes]) -> None:
    """Record the hashes of lines that the bot has given away, so that a win with one is not ranked."""
    rows = [(scope, line) for line in lines]
    db.executemany("INSERT OR IGNORE INTO shown_lines (scope_id, line) VALUES (?, ?)", rows)


def has_won(db: Connection, scope: int, line: bytes) -> bool:
    return bool(
        first(db, "SELECT 1 FROM results INDEXED BY results_by_line WHERE line = ? AND scope_id = ?", (line, scope))
    )


def was_shown(db: Connection, scope: int, line: bytes) -> bool:
    return bool(first(db, "SELECT 1 FROM shown_lines WHERE line = ? AND scope_id = ?", (line, scope)))


@slow
def open_like(db: Connection, scope: int, channel: int, player: int, guesses: list[str], left: int) -> list[Row]:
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
    return matches_where(
        db,
        f"""WHERE id IN ({ids}) AND +outcome IS NULL AND (+scope_id = :scope OR owner_id)
               AND EXISTS (SELECT 1 FROM turns WHERE game_id = g.id
                              AND (remaining = :left OR guess IN (SELECT value FROM json_each(:guesses))))""",
        {"scope": scope, "channel": channel, "player": player, "left": left, "guesses": json.dumps(guesses)},
    )


def note_help(db: Connection, cause: Cause, kind: str, theirs: Collection[int], others: Collection[int]) -> None:
    """Mark a player's open matches as assisted. In `others`, record the ask, in case the player joins in later."""
    require_not_erased(db, cause)
    is_open = "id = ? AND outcome IS NULL"
    marking = f"UPDATE games SET assisted = 1, revision = revision + 1 WHERE {is_open} AND NOT assisted"
    db.executemany(marking, [(match,) for match in theirs])
    noting = f"INSERT OR IGNORE INTO requests (game_id, kind, player_id) SELECT id, ?, ? FROM games WHERE {is_open}"
    db.executemany(noting, [(kind, cause.player, match) for match in others])


def is_hidden(db: Connection, scope: int, player: int) -> bool:
    return bool(first(db, "SELECT 1 FROM hidden_players WHERE scope_id = ? AND player_id = ?", (scope, player)))


def hide(db: Connection, scope: int, have_left: Mapping[int, bool]) -> None:
    """Hide players who are on the scope's tables. Each comes with whether they have left, or else are barred."""
    sql = (
        "INSERT OR REPLACE INTO hidden_players SELECT scope_id, player_id, ? FROM player_totals"
        " WHERE scope_id = ? AND period = 'all' AND player_id = ? LIMIT 1"
    )
    if db.executemany(sql, [(has_left, scope, player) for player, has_left in have_left.items()]).rowcount:
        _day_changed(db, scope)


def unhide(db: Connection, scope: int, player: int | None) -> None:
    """Show a player again, or with None, everyone who was hidden for the barred role."""
    sql = "DELETE FROM hidden_players WHERE scope_id = ? AND coalesce(player_id = ?, NOT has_left)"
    if db.execute(sql, (scope, player)).rowcount:
        _day_changed(db, scope)


def resets(db: Connection, scope: int) -> list[Reset]:
    """List a scope's resets, the newest first."""
    sql = "SELECT id, player_id, at FROM resets WHERE scope_id = ? ORDER BY id DESC"
    return list(map(Reset._make, db.execute(sql, (scope,)).fetchall()))


@slow
def reset(db: Connection, cause: Cause, scope: int, player: int | None, periods: Sequence[str]) -> bool:
    """Set aside a player's points, or everyone's, in some periods. Return False if there are none."""
    use_up(db, cause)
    insert(db, "resets", {"id": cause.id, "scope_id": scope, "player_id": player, "at": cause.at})
    sql = (
        "INSERT INTO reset_points SELECT scope_id, period, player_id, kind, :id, sum(paid), sum(micropoints)"
        f" FROM {NET_TOTALS} WHERE scope_id = :scope AND period = :period AND coalesce(player_id = :player, 1)"
        " GROUP BY player_id, kind HAVING sum(micropoints) != 0"
    )
    names = {"id": cause.id, "scope": scope, "player": player}
    if not (has_points := bool(db.executemany(sql, [names | {"period": each} for each in periods]).rowcount)):
        db.execute("DELETE FROM resets WHERE id = ?", (cause.id,))
    return has_points


@slow
def undo_reset(db: Connection, scope: int, id_: int) -> None:
    """Give a reset's points back. Those that a later reset would have taken pass to that reset instead."""
    later = "SELECT min(id) FROM resets WHERE scope_id = :scope AND id > :id"
    db.execute(
        "INSERT INTO reset_points SELECT scope_id, period, player_id, kind,"
        f" ({later} AND coalesce(player_id = old.player_id, 1)) AS later, paid, micropoints"
        " FROM reset_points AS old WHERE reset_id = :id AND scope_id = :scope AND later IS NOT NULL"
        " ON CONFLICT (scope_id, period, player_id, kind, reset_id)"
        " DO UPDATE SET paid = paid + excluded.paid, micropoints = micropoints + excluded.micropoints",
        {"scope": scope, "id": id_},
    )
    db.execute("DELETE FROM resets WHERE scope_id = ? AND id = ?", (scope, id_))


def _day_changed(db: Connection, scope: int) -> None:
    for hook in DAY_CHANGED:
        hook(db, scope)
