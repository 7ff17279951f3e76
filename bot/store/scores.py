"""The figures that are drawn from finished matches."""

from collections.abc import Collection
from datetime import date, timedelta
from sqlite3 import Connection
from typing import NamedTuple

from bot.store import results
from bot.store.live import marking_stale
from bot.store.matches import THEIR_GAMES
from bot.store.moderation import IS_SHOWN, NET_TOTALS
from bot.store.sqlite.database import (
    LONG_READ,
    READ,
    WRITE,
    Queries,
    fetch_many,
    query,
)
from bot.store.values import Kind

ALL_TIME = "all"
_THEIR_SHARES = f"shares INDEXED BY shares_by_game WHERE game_id IN ({THEIR_GAMES}) AND player_id = :player"
_WITHIN = "scope_id = :scope AND period = :period AND (:kind IS NULL OR kind = :kind)"
_SHARE = "player_id, game_id, ended_at, won, ranked, guesses, points, kind, rules, par, day, seconds, worth, counted_on"


class Span(NamedTuple):
    """The results that a leaderboard covers."""

    scope: int
    period: str = ALL_TIME  # or else from `week_of` or `month_of`
    kind: Kind | None = None


def week_of(day: date) -> str:
    return (day - timedelta(day.weekday())).isoformat()


def month_of(day: date) -> str:
    return f"{day:%Y-%m}"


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

    opponent: str  # or "challenge"
    length: int
    hard: bool
    guesses: int
    par: int | None
    number: int
    language: str | None  # None for English


class Entry(NamedTuple):
    """One player's line in a day's table."""

    player: int
    match: int
    won: bool
    ranked: bool
    guesses: int
    seconds: float


class Scores(Queries):
    exports = {
        "results": "SELECT game_id, scope_id, ended_at, won, ranked, points, kind, guesses, par, seconds, counted_on,"
        f" gained FROM {_THEIR_SHARES}",
        "posted": "SELECT game_id, p.scope_id, p.channel_id FROM games JOIN posted_results AS p ON game_id = id"
        " WHERE starter_id = :player",
        "mended_days": "SELECT game_id, day FROM mended_days WHERE player_id = :player",
    }
    erasures = (
        marking_stale("morning", f"SELECT scope_id FROM {_THEIR_SHARES} AND kind = 'daily'"),
        f"DELETE FROM {_THEIR_SHARES}",
        "DELETE FROM mended_days WHERE player_id = :player",
    )
    purges = tuple(
        f"DELETE FROM {table} WHERE scope_id = :scope"
        for table in ("results", "shares", "shown_lines", "posted_results")
    )
    derived = ("player_totals", "scope_totals")

    @query(READ)
    def tally(self, db: Connection, span: Span, player: int | None = None) -> Tally:
        source = "scope_totals WHERE" if player is None else "player_totals WHERE player_id = :player AND"
        sql = f"SELECT total(played), total(won), total(ranked) FROM {source} {_WITHIN}"
        [row] = db.execute(sql, span._asdict() | {"player": player}).fetchall()
        return Tally._make(map(int, row))

    @query(LONG_READ)
    def standings(self, db: Connection, span: Span) -> list[Standing]:
        """Every player who has points, the most first."""
        sql = (
            f"SELECT player_id, sum(micropoints) AS points, sum(paid) AS wins FROM {NET_TOTALS}"
            f" WHERE {_WITHIN} AND {IS_SHOWN} GROUP BY player_id HAVING wins > 0 AND points > 0"
        )
        rows = fetch_many(db, "player_id, points, wins", f"({sql})", span._asdict())
        rows.sort(key=lambda row: (-row[1], row[2], row[0]))
        return [Standing(player, (points + 500_000) // 10**6, wins) for player, points, wins in rows]

    @query(LONG_READ)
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

    @query(READ)
    def days_won_by(self, db: Connection, player: int, scope: int | None = None) -> frozenset[date]:
        """Return the days on which a player won the daily or the day's opening, or mended, in a scope or any."""
        rows = db.execute(
            "SELECT DISTINCT day FROM shares INDEXED BY days_won WHERE player_id = :player AND day IS NOT NULL AND won"
            " AND (:scope IS NULL OR scope_id = :scope) UNION SELECT mended_days.day FROM mended_days"
            " JOIN games ON id = game_id WHERE player_id = :player AND (:scope IS NULL OR scope_id = :scope)",
            {"player": player, "scope": scope},
        )
        return frozenset(date.fromisoformat(day) for (day,) in rows)

    @query(READ)
    def days_mended_by(self, db: Connection, player: int) -> dict[date, int]:
        """Return each day that a player has mended, with the match that mended it."""
        rows = db.execute("SELECT day, game_id FROM mended_days WHERE player_id = ?", (player,))
        return {date.fromisoformat(day): match for day, match in rows}

    @query(READ)
    def days_in_a_row(self, db: Connection, scope: int, last: date) -> int:
        """Count the days in a row, ending on `last`, on which someone in a scope won the daily or the day's opening."""
        that_day = "scope_id = :scope AND day = date(:last, -n || ' days') AND won"
        sql = f"""WITH RECURSIVE run (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM run
                   WHERE EXISTS (SELECT 1 FROM shares INDEXED BY own_dailies WHERE {that_day} AND kind = 'daily')
                      OR EXISTS (SELECT 1 FROM results INDEXED BY daily_wins WHERE {that_day}))
                  SELECT max(n) FROM run"""
        return int(db.execute(sql, {"scope": scope, "last": last.isoformat()}).fetchall()[0][0])

    @query(LONG_READ)
    def table(self, db: Connection, scope: int, day: date, round_: int) -> list[Entry]:
        """List a day's results, the best first. `round_` tells one language's puzzle from another's."""
        rows = fetch_many(
            db,
            "player_id, game_id, won, ranked, guesses, seconds",
            f"shares INDEXED BY own_dailies WHERE scope_id = :scope AND day = :day AND kind = 'daily' AND {IS_SHOWN}"
            " AND (SELECT round_id FROM games WHERE id = game_id) = :round",
            {"scope": scope, "day": day.isoformat(), "round": round_},
        )
        rows.sort(key=lambda row: (-row[3], -row[2], row[4], row[5], row[1]))
        return [Entry(player, match, bool(won), bool(ranked), *rest) for player, match, won, ranked, *rest in rows]

    @query(WRITE)
    def post_to(self, db: Connection, scope: int, channel: int, match: int) -> bool:
        """Put a daily's result on a scope's table, unless its player is there already.

        Return False if it has been posted in this channel before.
        """
        once = "INSERT OR IGNORE INTO posted_results SELECT id, ?, ? FROM games WHERE id = ?"
        if not db.execute(once, (channel, scope, match)).rowcount:
            return False
        db.execute(
            f"INSERT INTO shares (scope_id, {_SHARE})"
            f" SELECT :scope, {_SHARE} FROM shares AS own WHERE game_id = :match AND NOT EXISTS (SELECT 1 FROM shares"
            " WHERE scope_id = :scope AND day = own.day AND kind = 'daily' AND player_id = own.player_id)"
            " AND NOT EXISTS (SELECT 1 FROM shares WHERE scope_id = :scope AND player_id = own.player_id"
            " AND game_id = :match) LIMIT 1",
            {"scope": scope, "match": match},
        )
        results.table_changed(db, match)
        return True

    @query(WRITE)
    def forget_post(self, db: Connection, channel: int, match: int) -> None:
        db.execute("DELETE FROM posted_results WHERE game_id = ? AND channel_id = ?", (match, channel))

    @query(WRITE)
    def note_lines_shown(self, db: Connection, scope: int, lines: Collection[bytes]) -> None:
        """Record the hashes of lines that the bot has given away, so that a win with one is not ranked."""
        rows = [(scope, line) for line in lines]
        db.executemany("INSERT OR IGNORE INTO shown_lines (scope_id, line) VALUES (?, ?)", rows)
