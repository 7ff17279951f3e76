"""Finished games, and the figures that are drawn from them. Every query names one scope."""

from datetime import date
from sqlite3 import Connection
from typing import NamedTuple

from bot.store.queries import Queries, insert, reads, reports
from bot.store.values import Result, SavedMatch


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


class Scores(Queries):
    @reports
    def tally(self, db: Connection, scope: int, since: float, player: int | None = None) -> Tally:
        source = "results WHERE" if player is None else "shares WHERE player_id = :player AND"
        rows = db.execute(
            f"SELECT guesses, count(*), sum(won), sum(won AND ranked) FROM {source} scope_id = :scope"
            " AND ended_at >= :since AND guesses > 0 GROUP BY guesses",
            {"scope": scope, "since": since, "player": player},
        ).fetchall()
        return Tally(
            sum(row[1] for row in rows), sum(row[2] for row in rows), {row[0]: row[3] for row in rows if row[3]}
        )

    @reports
    def standings(self, db: Connection, scope: int, since: float) -> list[Standing]:
        rows = db.execute(
            "SELECT player_id, sum(points), count(*) FROM shares WHERE scope_id = ? AND ended_at >= ? AND points > 0"
            " GROUP BY player_id ORDER BY 2 DESC, 3, 1",
            (scope, since),
        )
        return list(map(Standing._make, rows))

    @reads
    def days_won(self, db: Connection, scope: int) -> frozenset[date]:
        rows = db.execute(
            "SELECT DISTINCT day FROM results INDEXED BY daily_wins WHERE scope_id = ? AND day IS NOT NULL AND won",
            (scope,),
        )
        return frozenset(date.fromisoformat(day) for (day,) in rows)

    @reads
    def first_daily_win(self, db: Connection, scope: int, day: date) -> DailyWin | None:
        rows = db.execute(
            "SELECT game_id, guesses, par, assisted FROM results INDEXED BY daily_wins JOIN games ON games.id = game_id"
            " WHERE results.scope_id = ? AND results.day = ? AND won ORDER BY ended_at LIMIT 1",
            (scope, day.isoformat()),
        ).fetchall()
        return next((DailyWin(game, guesses, par, bool(assisted)) for game, guesses, par, assisted in rows), None)


def record(db: Connection, match: SavedMatch, result: Result) -> bool:
    """Enter a finished match, and say whether it is ranked."""
    repeat = "SELECT 1 FROM results INDEXED BY results_by_line WHERE scope_id = ? AND line = ? LIMIT 1"
    ranked = result.rankable and not db.execute(repeat, (match.scope, result.line)).fetchall()
    facts = {"scope_id": match.scope, "game_id": match.id, "ended_at": match.active_at}
    facts |= {"won": result.won, "ranked": ranked, "guesses": len(match.turns)}
    insert(db, "results", {**facts, "line": result.line, "day": match.day and match.day.isoformat()})
    for player, points in result.points.items():
        insert(db, "shares", facts | {"player_id": player, "points": points if ranked else 0})
    return ranked


def forget(db: Connection, game: int) -> None:
    db.execute("DELETE FROM shares WHERE game_id = ?", (game,))
    db.execute("DELETE FROM results WHERE game_id = ?", (game,))
