"""Record a finished match and pay its players, inside the transaction that ends the match."""

from dataclasses import replace
from datetime import date
from sqlite3 import Connection

from bot.store.live import marking_stale
from bot.store.sqlite.database import (
    insert,
)
from bot.store.values import Kind, Payout, Result, SavedMatch, Unranked

MEND_DAYS = 7  # a streak can be mended once in this many days


def record(db: Connection, match: SavedMatch, result: Result) -> Payout:
    if result.kind is Kind.DAILY and _is_on_the_table(db, match, result):
        result = replace(result, kind=Kind.SOLO)
    paid_on = None if result.kind is Kind.DAILY else result.ended_on.isoformat()
    unranked = (result.unranked or _not_new(db, match, result)) if result.won else None
    ranked, day = result.won and not unranked, result.day and result.day.isoformat()
    facts: dict[str, object] = {"scope_id": match.scope, "game_id": match.id, "ended_at": match.active_at}
    facts |= {"won": result.won, "ranked": ranked, "guesses": len(match.turns), "kind": result.kind}
    facts |= {"counted_on": paid_on or day}
    about = {"line": result.line, "played": len(match.turns) > match.given, "unranked_for": unranked}
    insert(db, "results", facts | about | {"day": day if result.kind is Kind.CHANNEL else None})
    facts |= {"rules": result.rules, "par": result.par, "day": day, "seconds": match.active_at - match.started_at}
    gains = []
    for player, worth in sorted(result.worth.items()):
        gain = max(0, worth - _best_so_far(db, match.scope, player, paid_on)) if ranked and worth else 0
        share = {"player_id": player, "paid_on": paid_on, "worth": worth, "points": gain, "gained": gain}
        insert(db, "shares", facts | share)
        if gain:
            gains.append((player, gain))
    if result.kind is Kind.DAILY:
        table_changed(db, match.id)
    elif day:  # the morning post has the server's streak
        db.execute(marking_stale("morning"), (match.scope,))
    if result.mends:
        _mend(db, match, result.mends)
    return Payout(unranked, tuple(gains))


def forget(db: Connection, match: int) -> None:
    """Delete the result of a match that is reopened. Only a loss can be, so nobody's points change."""
    table_changed(db, match)
    db.execute("DELETE FROM shares WHERE game_id = ?", (match,))
    db.execute("DELETE FROM results WHERE game_id = ?", (match,))


def table_changed(db: Connection, match: int) -> None:
    """Mark as out of date the morning post of each server that has this match on its day's table."""
    scopes = "SELECT scope_id FROM shares INDEXED BY shares_by_game WHERE game_id = ? AND kind = 'daily'"
    db.execute(marking_stale("morning", scopes), (match,))


def _mend(db: Connection, match: SavedMatch, day: date) -> None:
    """Count a late win for its player's streak, if it fills a gap of one day and they have mended none for a week."""
    won_on = "SELECT 1 FROM shares INDEXED BY days_won WHERE player_id = :player AND won AND day ="
    db.execute(
        f"INSERT INTO mended_days SELECT :match, :player, :day WHERE EXISTS ({won_on} date(:day, '-1 day'))"
        f" AND NOT EXISTS ({won_on} :day) AND NOT EXISTS (SELECT 1 FROM mended_days WHERE player_id = :player"
        f" AND day > date(:day, '-{MEND_DAYS} days'))",
        {"match": match.id, "player": match.starter, "day": day.isoformat()},
    )


def _is_on_the_table(db: Connection, match: SavedMatch, result: Result) -> bool:
    """Whether the player has a daily for that day already, as after the server changed its language."""
    sql = "SELECT 1 FROM shares INDEXED BY own_dailies WHERE scope_id = ? AND day = ? AND kind = 'daily'"
    return bool(db.execute(f"{sql} AND player_id = ?", (match.scope, str(result.day), match.starter)).fetchall())


def _not_new(db: Connection, match: SavedMatch, result: Result) -> Unranked | None:
    """Give the reason why a winning line is not new in its server. In a daily or a race, every line counts as new."""

    def any_in(source: str, value: object) -> bool:
        return bool(db.execute(f"SELECT 1 FROM {source} = ? AND scope_id = ?", (value, match.scope)).fetchmany())

    if match.key.round:
        return None
    if any_in("results INDEXED BY results_by_line WHERE line", result.line):
        return Unranked.REPEAT
    return Unranked.SHOWN if any(any_in("shown_lines WHERE line", step) for step in result.last_steps) else None


def _best_so_far(db: Connection, scope: int, player: int, day: str | None) -> int:
    """Return the worth of a player's best win of the day, the daily aside. A better win pays the difference."""
    sql = "SELECT max(worth) FROM shares INDEXED BY days_pay WHERE scope_id = ? AND player_id = ? AND paid_on = ?"
    return round(db.execute(f"{sql} AND ranked", (scope, player, day)).fetchall()[0][0] or 0)
