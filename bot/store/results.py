"""Record a finished match and pay its players, inside the transaction that ends the match."""

from dataclasses import replace
from datetime import date
from sqlite3 import Connection

from bot.store.daily_help import helped
from bot.store.live import marking_stale
from bot.store.sqlite.database import (
    insert,
)
from bot.store.values import Kind, Payout, Result, SavedMatch, Unranked

MEND_DAYS = 7  # a streak can be mended once in this many days
_OF_THE_DAY = "FROM shares INDEXED BY days_pay WHERE scope_id = ? AND player_id = ? AND paid_on = ?"


def record(db: Connection, match: SavedMatch, result: Result) -> Payout:
    if result.kind is Kind.DAILY and _is_on_the_table(db, match, result):
        result = replace(result, kind=Kind.SOLO, unranked=result.unranked or Unranked.OTHER_LANGUAGE)
    if result.kind is Kind.RACE and _a_rival(db, match):
        result = replace(result, most_alone=None)
    paid_on = result.paid_on and result.paid_on.isoformat()
    unranked = (
        (result.unranked or _not_new(db, match, result) or _one_too_many(db, match, result)) if result.won else None
    )
    ranked, day = result.won and not unranked, result.day and result.day.isoformat()
    facts: dict[str, object] = {"scope_id": match.scope, "game_id": match.id, "ended_at": match.active_at}
    facts |= {"won": result.won, "ranked": ranked, "guesses": len(match.turns), "kind": result.kind}
    facts |= {"counted_on": day or paid_on}
    about = {"line": result.line, "played": len(match.turns) > match.given, "unranked_for": unranked}
    insert(db, "results", facts | about | {"day": day if result.kind is Kind.CHANNEL else None})
    facts |= {"rules": result.rules, "par": result.par, "day": day, "seconds": match.active_at - match.started_at}
    facts |= {"paid_on": paid_on, "alone": result.most_alone is not None}
    gains, kept_out = [], helped(db, match.scope, result.day) if result.day and result.kind is Kind.CHANNEL else set()
    for player, full_worth in sorted(result.worth.items()):
        worth = 0 if player in kept_out else full_worth
        points = worth if ranked else 0
        insert(db, "shares", facts | {"player_id": player, "points": 0 if paid_on else points, "worth": worth})
        if points:
            gains.append((player, _pay(db, match.scope, player, paid_on, match.id) if paid_on else points))
    if result.kind is Kind.DAILY:
        table_changed(db, match.id)
    elif day:  # the morning post tells how the channel daily went
        db.execute(marking_stale("morning"), (match.scope,))
    if result.mends:
        _mend(db, match, result.mends)
    return Payout(unranked, tuple(gains))


def forget(db: Connection, match: int) -> None:
    """Delete the result of a match that is reopened. Only a loss can be, so nobody's points change."""
    table_changed(db, match)
    db.execute("DELETE FROM shares WHERE game_id = ?", (match,))
    db.execute("DELETE FROM results WHERE game_id = ?", (match,))


def note_rival(db: Connection, match: SavedMatch) -> None:
    """A racer has made a first guess, so whoever finished that race earlier no longer counts as playing alone."""
    sql = "SELECT game_id, player_id, paid_on FROM shares INDEXED BY shares_by_game WHERE game_id = ? AND alone"
    for game, player, paid_on in db.execute(sql, (_a_rival(db, match),)).fetchall():
        ranking = "UPDATE results SET ranked = 1, unranked_for = NULL WHERE game_id = ? AND unranked_for = ?"
        was_over_the_cap = db.execute(ranking, (game, Unranked.ENOUGH)).rowcount
        db.execute("UPDATE shares SET alone = 0, ranked = ranked OR ? WHERE game_id = ?", (was_over_the_cap, game))
        if was_over_the_cap:
            _pay(db, match.scope, player, paid_on, game)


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


def _a_rival(db: Connection, match: SavedMatch) -> int | None:
    """Return the id of another try at the same round that has a guess."""
    sql = (
        "SELECT id FROM games WHERE round_id = ? AND round_id != 0 AND id != ?"
        " AND EXISTS (SELECT 1 FROM turns WHERE game_id = games.id AND number > given) LIMIT 1"
    )
    return next((id_ for (id_,) in db.execute(sql, (match.key.round, match.id)).fetchall()), None)


def _not_new(db: Connection, match: SavedMatch, result: Result) -> Unranked | None:
    """Give the reason why a winning line is not new in its server. In a daily or a race, every line counts as new."""

    def any_in(source: str, value: object) -> bool:
        return bool(db.execute(f"SELECT 1 FROM {source} = ? AND scope_id = ?", (value, match.scope)).fetchmany())

    if match.key.round:
        return None
    if result.day:  # if a line could be used up, one player could spoil the channel daily by playing it first
        is_paid = any_in("results INDEXED BY daily_wins WHERE won AND ranked AND day", result.day.isoformat())
        return Unranked.PAID if is_paid else None
    if any_in("results INDEXED BY results_by_line WHERE line", result.line):
        return Unranked.REPEAT
    return Unranked.SHOWN if any(any_in("shown_lines WHERE line", step) for step in result.last_steps) else None


def _one_too_many(db: Connection, match: SavedMatch, result: Result) -> Unranked | None:
    """Apply the daily cap on games played alone. Losses count, or giving up would keep only the lucky games."""
    if result.most_alone is None:
        return None
    sql = f"SELECT count(*) {_OF_THE_DAY} AND alone"
    [(before,)] = db.execute(sql, (match.scope, *result.worth, str(result.paid_on))).fetchall()
    return Unranked.ENOUGH if before >= result.most_alone else None


def _pay(db: Connection, scope: int, player: int, day: str, match: int) -> float:
    """Pay a player's best win of the day in full, the next at half, and so on. Return what the new win added."""
    theirs = f"SELECT game_id, worth, points {_OF_THE_DAY} AND ranked ORDER BY worth DESC, game_id"
    gained, share = 0.0, "WHERE scope_id = ? AND player_id = ? AND game_id = ?"
    for place, (game, worth, paid) in enumerate(db.execute(theirs, (scope, player, day)).fetchall()):
        if (due := worth * 0.5**place) != paid:
            db.execute(f"UPDATE shares SET points = ? {share}", (due, scope, player, game))
            gained += due - paid
    db.execute(f"UPDATE shares SET gained = ? {share}", (gained, scope, player, match))
    return gained
