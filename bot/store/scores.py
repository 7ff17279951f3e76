"""Finished games, and the figures that are drawn from them. Every query names one scope."""

import sqlite3
from typing import NamedTuple

from bot.store.records import Result, StoredGame


class Tally(NamedTuple):
    played: int
    won: int
    ranked_wins: dict[int, int]  # by the number of guesses


class Standing(NamedTuple):
    player: int
    points: float
    wins: int


class DailyWin(NamedTuple):
    game: int
    guesses: int
    par: int
    assisted: bool


def record(connection: sqlite3.Connection, game: StoredGame, result: Result) -> bool:
    """Enter a finished game, and say whether it is ranked."""
    repeat = "SELECT 1 FROM results INDEXED BY results_by_line WHERE scope_id = ? AND line = ? LIMIT 1"
    ranked = result.rankable and not connection.execute(repeat, (game.scope_id, result.line)).fetchall()
    facts = (game.id, game.active_at, result.won, ranked, len(game.turns))
    connection.execute(
        "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?)", (game.scope_id, *facts, result.line, game.day)
    )
    connection.executemany(
        "INSERT INTO shares VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        [(game.scope_id, player, *facts, points if ranked else 0) for player, points in result.points.items()],
    )
    return ranked


def forget(connection: sqlite3.Connection, game: int) -> None:
    connection.execute("DELETE FROM shares WHERE game_id = ?", (game,))
    connection.execute("DELETE FROM results WHERE game_id = ?", (game,))


def tally(connection: sqlite3.Connection, scope: int, since: float, player: int | None = None) -> Tally:
    source = "results WHERE" if player is None else "shares WHERE player_id = :player AND"
    rows = connection.execute(
        f"SELECT guesses, count(*), sum(won), sum(won AND ranked) FROM {source} scope_id = :scope"
        " AND ended_at >= :since AND guesses > 0 GROUP BY guesses",
        {"scope": scope, "since": since, "player": player},
    ).fetchall()
    return Tally(sum(row[1] for row in rows), sum(row[2] for row in rows), {row[0]: row[3] for row in rows if row[3]})


def standings(connection: sqlite3.Connection, scope: int, since: float) -> list[Standing]:
    rows = connection.execute(
        "SELECT player_id, sum(points), count(*) FROM shares WHERE scope_id = ? AND ended_at >= ? AND points > 0"
        " GROUP BY player_id ORDER BY 2 DESC, 3, 1",
        (scope, since),
    )
    return list(map(Standing._make, rows))


def days_won(connection: sqlite3.Connection, scope: int) -> list[str]:
    rows = connection.execute(
        "SELECT DISTINCT day FROM results INDEXED BY daily_wins WHERE scope_id = ? AND day IS NOT NULL AND won",
        (scope,),
    )
    return [day for (day,) in rows]


def first_daily_win(connection: sqlite3.Connection, scope: int, day: str) -> DailyWin | None:
    rows = connection.execute(
        "SELECT game_id, guesses, par, assisted FROM results INDEXED BY daily_wins JOIN games ON games.id = game_id"
        " WHERE results.scope_id = ? AND results.day = ? AND won ORDER BY ended_at LIMIT 1",
        (scope, day),
    ).fetchall()
    return DailyWin._make(rows[0]) if rows else None
