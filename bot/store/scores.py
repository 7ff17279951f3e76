"""The figures that are drawn from finished matches."""

from collections.abc import Collection
from datetime import date
from sqlite3 import Connection
from typing import NamedTuple

from bot.store import results
from bot.store.queries import Queries, reads, reports, writes
from bot.store.values import Kind

_WITHIN = "scope_id = :scope AND ended_at >= :since AND ended_at < :until AND (:kind IS NULL OR kind = :kind)"
_SHARE = "player_id, game_id, ended_at, won, ranked, guesses, points, kind, rules, par, day, seconds, worth"


class Span(NamedTuple):
    scope: int
    since: float = 0
    until: float = float("inf")
    kind: Kind | None = None


class Tally(NamedTuple):
    played: int
    won: int
    ranked: int


class Standing(NamedTuple):
    player: int
    points: float
    wins: int


class Wins(NamedTuple):
    """A player's ranked wins of one kind and one length."""

    opponent: str  # or "challenge"
    length: int
    hard: bool
    guesses: int
    par: int | None
    number: int
    language: str | None  # None for English


class DailyWin(NamedTuple):
    game: int
    guesses: int
    par: int
    assisted: bool


class Entry(NamedTuple):
    """One player's line in a day's table."""

    player: int
    match: int
    won: bool
    ranked: bool
    guesses: int
    seconds: float


class Scores(Queries):
    @reports
    def tally(self, db: Connection, span: Span, player: int | None = None) -> Tally:
        source = "results WHERE played" if player is None else "shares WHERE player_id = :player"
        query = f"SELECT count(*), total(won), total(won AND ranked) FROM {source} AND {_WITHIN}"
        [row] = db.execute(query, span._asdict() | {"player": player}).fetchall()
        return Tally._make(map(int, row))

    @reports
    def standings(self, db: Connection, span: Span) -> list[Standing]:
        query = f"SELECT player_id, sum(points), count(*) FROM shares WHERE {_WITHIN} AND points > 0 GROUP BY player_id"
        return list(map(Standing._make, db.execute(f"{query} ORDER BY 2 DESC, 3, 1", span._asdict())))

    @reports
    def wins(self, db: Connection, scope: int, player: int) -> list[Wins]:
        rows = db.execute(
            "SELECT rules, guesses, par, count(*) FROM shares WHERE scope_id = ? AND player_id = ? AND won AND ranked"
            " GROUP BY 1, 2, 3",
            (scope, player),
        )
        return [
            Wins(opponent, int(length), hard == "1", guesses, par, number, next(iter(language), None))
            for rules, guesses, par, number in rows
            for opponent, length, hard, *language in [rules.split()]
        ]

    @reads
    def days_won(self, db: Connection, scope: int) -> frozenset[date]:
        """Of the channel's daily."""
        query = "SELECT DISTINCT day FROM results INDEXED BY daily_wins WHERE scope_id = ? AND day IS NOT NULL AND won"
        return frozenset(date.fromisoformat(day) for (day,) in db.execute(query, (scope,)))

    @reads
    def own_days_won(self, db: Connection, player: int, scope: int | None = None) -> frozenset[date]:
        """Of either daily, in one scope or in any."""
        rows = db.execute(
            "SELECT DISTINCT day FROM shares INDEXED BY days_won WHERE player_id = :player AND day IS NOT NULL AND won"
            " AND (:scope IS NULL OR scope_id = :scope)",
            {"player": player, "scope": scope},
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

    @reads
    def table(self, db: Connection, scope: int, day: date) -> list[Entry]:
        """Of the players' own daily, best first."""
        rows = db.execute(
            "SELECT player_id, game_id, won, ranked, guesses, seconds FROM shares INDEXED BY own_dailies"
            " WHERE scope_id = ? AND day = ? AND kind = 'daily' ORDER BY ranked DESC, won DESC, guesses, seconds",
            (scope, day.isoformat()),
        )
        return [Entry(player, match, bool(won), bool(ranked), *rest) for player, match, won, ranked, *rest in rows]

    @writes
    def post_to(self, db: Connection, scope: int, match: int) -> None:
        """Put an own daily's result on another scope's table, unless its player is there already."""
        db.execute(
            f"INSERT OR IGNORE INTO shares (scope_id, {_SHARE})"
            f" SELECT :scope, {_SHARE} FROM shares AS own WHERE game_id = :match AND NOT EXISTS (SELECT 1 FROM shares"
            " WHERE scope_id = :scope AND day = own.day AND kind = 'daily' AND player_id = own.player_id) LIMIT 1",
            {"scope": scope, "match": match},
        )
        results.table_changed(db, match)

    @writes
    def note_shown(self, db: Connection, scope: int, lines: Collection[bytes]) -> None:
        rows = [(scope, line) for line in lines]
        db.executemany("INSERT OR IGNORE INTO shown_lines (scope_id, line) VALUES (?, ?)", rows)
