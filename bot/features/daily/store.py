"""A day's table, mended streaks, and each server's morning post, which a timer issues and a live message sends."""

from datetime import date
from sqlite3 import Connection
from typing import NamedTuple

from bot.core.database import fetch_many, first, slow
from bot.core.hooks import StoredData
from bot.core.match import Match
from bot.core.request import Obstacle, Place, Timer
from bot.core.rows import SOME_GAMES
from bot.core.servers import RETURNED
from bot.core.settings import Settings
from bot.core.timers import cancel_timer, keep_live, mark_stale, marking_stale, set_timer, use_up
from bot.features.rankings.store import DAY_CHANGED, IS_SHOWN, THEIR_SHARES
from bot.features.settings.rules import CHANGED, STOPPED

MORNING = "morning"  # the stored name of the timer's job, and of the kind of live message

MEND_DAYS = 7  # a streak can be mended once in this many days

_SHARE = (
    "player_id, game_id, ended_at, won, ranked, guesses, points, kind, par, day, seconds, worth, counted_on, gained"
)

_POSTED_TO = "SELECT scope_id FROM shares INDEXED BY shares_by_game WHERE game_id = games.id AND scope_id != :scope"


StoredData(
    exports={
        "posted": "SELECT game_id, p.scope_id, p.channel_id FROM games JOIN posted_results AS p ON game_id = id"
        " WHERE starter_id = :player"
    },
    erasures=[marking_stale(MORNING, f"SELECT scope_id FROM {THEIR_SHARES} AND kind = 'daily'")],
    purges=[f"DELETE FROM {table} WHERE scope_id = :scope" for table in ("posted_results", "morning_posts")],
    stage=2,  # so that an erasure still finds the player's results
)
# A daily that its player posted to another server passes to that server, before its own server's games are purged.
StoredData(
    purges=[f"UPDATE games SET scope_id = ({_POSTED_TO}) WHERE id IN ({SOME_GAMES}) AND EXISTS ({_POSTED_TO})"],
    stage=-1,
)


class DayRow(NamedTuple):
    """One player's line in a day's table."""

    player: int
    match: int
    won: bool
    ranked: bool
    guesses: int
    seconds: float


class Morning(NamedTuple):
    """A server's newest issued post, its newest delivered post, and why posting has stopped."""

    stopped: str | None  # why the bot cannot post
    day: date | None  # of the newest post that was issued
    sent: date | None  # the day of the newest post that reached the channel
    has_left: bool  # whether the server has removed the bot
    restored_at: float  # a post that was due before this may have been sent, unknown to the restored backup


@slow
def table(db: Connection, scope: int, day: date, puzzle: int) -> list[DayRow]:
    """List a day's results, the best first. `puzzle` tells one language's puzzle from another's."""
    rows = fetch_many(
        db,
        "player_id, game_id, won, ranked, guesses, seconds",
        f"shares INDEXED BY own_dailies WHERE scope_id = :scope AND day = :day AND kind = 'daily' AND {IS_SHOWN}"
        " AND (SELECT round_id FROM games WHERE id = game_id) = :round",
        {"scope": scope, "day": day.isoformat(), "round": puzzle},
    )
    rows.sort(key=lambda row: (-row[3], -row[2], row[4], row[5], row[1]))
    return [DayRow(player, match, bool(won), bool(ranked), *rest) for player, match, won, ranked, *rest in rows]


def days_in_a_row(db: Connection, scope: int, last: date) -> int:
    """Count the days in a row, ending on `last`, on which someone in a scope won the daily or the day's opening."""
    that_day = "scope_id = :scope AND day = date(:last, -n || ' days') AND won"
    sql = f"""WITH RECURSIVE run (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM run
               WHERE EXISTS (SELECT 1 FROM shares INDEXED BY own_dailies WHERE {that_day} AND kind = 'daily')
                  OR EXISTS (SELECT 1 FROM results INDEXED BY daily_wins WHERE {that_day}))
              SELECT max(n) FROM run"""
    return int(first(db, sql, {"scope": scope, "last": last.isoformat()}))


def days_mended_by(db: Connection, player: int) -> dict[date, int]:
    """Return each day that a player has mended, with the match that mended it."""
    rows = db.execute("SELECT day, game_id FROM mended_days WHERE player_id = ?", (player,))
    return {date.fromisoformat(day): match for day, match in rows}


def post_to(db: Connection, scope: int, channel: int, match: int) -> bool:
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
    redraw(db, scope)
    return True


def forget_post(db: Connection, channel: int, match: int) -> None:
    db.execute("DELETE FROM posted_results WHERE game_id = ? AND channel_id = ?", (match, channel))


def mend(db: Connection, match: Match, day: date) -> None:
    """Count a late win for its player's streak, if it fills a gap of one day and they have mended none for a week."""
    won_on = "SELECT 1 FROM shares INDEXED BY days_won WHERE player_id = :player AND won AND day ="
    db.execute(
        f"INSERT INTO mended_days SELECT :match, :player, :day WHERE EXISTS ({won_on} date(:day, '-1 day'))"
        f" AND NOT EXISTS ({won_on} :day) AND NOT EXISTS (SELECT 1 FROM mended_days WHERE player_id = :player"
        f" AND day > date(:day, '-{MEND_DAYS} days'))",
        {"match": match.id, "player": match.starter, "day": day.isoformat()},
    )


def is_on_the_table(db: Connection, match: Match) -> bool:
    """Whether the player has a daily for that day already, as after the server changed its language."""
    sql = "SELECT 1 FROM shares INDEXED BY own_dailies WHERE scope_id = ? AND day = ? AND kind = 'daily'"
    return bool(db.execute(f"{sql} AND player_id = ?", (match.scope, str(match.day), match.starter)).fetchall())


def won_in(db: Connection, scope: int, channel: int | None, day: date, language: str) -> int:
    """Return the fewest guesses in which a channel, or any of the scope's, has won a day's opening, or 0."""
    sql = (
        "SELECT min(guesses) FROM games INDEXED BY channel_dailies JOIN results ON game_id = id"
        " WHERE games.scope_id = ? AND games.day = ? AND owner_id = 0 AND won"
        " AND (SELECT language FROM lexicons WHERE id = lexicon_id) = ?"
        " AND coalesce(channel_id = ?, 1)"
    )
    return int(first(db, sql, (scope, day.isoformat(), language, channel)) or 0)


def last_deadline(db: Connection, scope: int, puzzle: int) -> float:
    """Return when the last of a scope's open tries at a puzzle stops scoring, or 0."""
    sql = "SELECT max(due_at) FROM games WHERE scope_id = ? AND outcome IS NULL AND round_id = ?"
    return float(first(db, sql, (scope, puzzle)) or 0)


def morning(db: Connection, server: int) -> Morning:
    [(stopped, day, edition, left_at, restored_at)] = db.execute(
        "SELECT stopped, day, edition, left_at, restored_at FROM installation"
        " LEFT JOIN morning_posts ON scope_id = :server LEFT JOIN scopes ON id = :server"
        " LEFT JOIN live_messages ON kind = :kind AND subject = :server",
        {"server": server, "kind": MORNING},
    ).fetchall()
    sent = date.fromordinal(edition) if edition else None
    return Morning(stopped, day and date.fromisoformat(day), sent, left_at is not None, restored_at)


def restart(db: Connection, server: int) -> None:
    """Have the timer and the newest post look at the server's settings again."""
    db.execute("UPDATE morning_posts SET stopped = NULL WHERE scope_id = ?", (server,))
    set_timer(db, MORNING, server, server)
    mark_stale(db, MORNING, server)


def stop(db: Connection, server: int, why: str) -> None:
    db.execute("UPDATE morning_posts SET stopped = ? WHERE scope_id = ?", (why, server))
    cancel_timer(db, MORNING, server)


def issue(db: Connection, timer: Timer, day: date, began_at: float, channel: int, next_at: float) -> None:
    """Hand a day's post to the live message, and set the timer for the next. The day began at `began_at`."""
    server = timer.subject
    use_up(db, timer)
    db.execute("INSERT OR REPLACE INTO morning_posts VALUES (?, NULL, ?)", (server, day.isoformat()))
    keep_live(db, MORNING, server, Place(channel, server))
    db.execute(
        "UPDATE live_messages SET claimed_at = NULL WHERE kind = ? AND subject = ? AND claimed_at < ?",
        (MORNING, server, began_at),
    )
    mark_stale(db, MORNING, server)
    set_timer(db, MORNING, server, server, next_at)


@DAY_CHANGED
def redraw(db: Connection, scope: int) -> None:
    mark_stale(db, MORNING, scope)


@RETURNED
def _wake(db: Connection, server: int) -> None:
    set_timer(db, MORNING, server, server)


@STOPPED
def _why_stopped(db: Connection, server: int) -> Obstacle | None:
    return Obstacle(stopped) if (stopped := morning(db, server).stopped) else None


@CHANGED
def _look_again(db: Connection, server: int, old: Settings, new: Settings) -> None:
    if new.morning_post:
        restart(db, server)
