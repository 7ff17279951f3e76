"""Entering a finished match, inside the transaction that ends it."""

from dataclasses import replace
from sqlite3 import Connection

from bot.store.queries import insert
from bot.store.values import Kind, Result, SavedMatch, Unranked

_OF_THE_DAY = "FROM shares INDEXED BY days_pay WHERE scope_id = ? AND player_id = ? AND paid_on = ?"


def record(db: Connection, match: SavedMatch, result: Result) -> Unranked | None:
    """Gives why a win is not ranked, if it is not."""
    if result.kind is Kind.DAILY and _is_on_the_table(db, match, result):
        result = replace(result, kind=Kind.SOLO, unranked=result.unranked or Unranked.OTHER_LANGUAGE)
    paid_on = result.paid_on and result.paid_on.isoformat()
    unranked = (
        (result.unranked or _not_new(db, match, result) or _one_too_many(db, match, result)) if result.won else None
    )
    ranked, day = result.won and not unranked, result.day and result.day.isoformat()
    facts: dict[str, object] = {"scope_id": match.scope, "game_id": match.id, "ended_at": match.active_at}
    facts |= {"won": result.won, "ranked": ranked, "guesses": len(match.turns), "kind": result.kind}
    about = {"line": result.line, "played": len(match.turns) > match.given, "unranked_for": unranked}
    insert(db, "results", facts | about | {"day": day if result.kind is Kind.CHANNEL else None})
    facts |= {"rules": result.rules, "par": result.par, "day": day, "seconds": match.active_at - match.started_at}
    facts |= {"paid_on": paid_on, "alone": result.most_alone is not None}
    for player, worth in result.worth.items():
        insert(db, "shares", facts | {"player_id": player, "points": worth * ranked, "worth": worth})
        if paid_on and ranked:
            _halve_all_but_the_best(db, match.scope, player, paid_on)
    if result.kind is Kind.DAILY:
        table_changed(db, match.id)
    return unranked


def forget(db: Connection, match: int) -> None:
    """Only a loss is ever reopened, so nobody's points change."""
    table_changed(db, match)
    db.execute("DELETE FROM shares WHERE game_id = ?", (match,))
    db.execute("DELETE FROM results WHERE game_id = ?", (match,))


def table_changed(db: Connection, match: int) -> None:
    """The morning posts of the servers where this match is on the day's table are now behind."""
    scopes = "SELECT scope_id FROM shares INDEXED BY shares_by_game WHERE game_id = ? AND kind = 'daily'"
    db.execute(f"UPDATE morning_posts SET revision = revision + 1 WHERE scope_id IN ({scopes})", (match,))


def _is_on_the_table(db: Connection, match: SavedMatch, result: Result) -> bool:
    """A server that changes its language has a second daily that day."""
    query = "SELECT 1 FROM shares INDEXED BY own_dailies WHERE scope_id = ? AND day = ? AND kind = 'daily'"
    return bool(db.execute(f"{query} AND player_id = ?", (match.scope, str(result.day), match.starter)).fetchall())


def _not_new(db: Connection, match: SavedMatch, result: Result) -> Unranked | None:
    """Many players try a round, each unseen by the others, so any line is new there."""

    def any_in(source: str, value: object) -> bool:
        return bool(db.execute(f"SELECT 1 FROM {source} = ? AND scope_id = ?", (value, match.scope)).fetchmany())

    if match.key.round:
        return None
    if result.day and any_in("results INDEXED BY daily_wins WHERE won AND day", result.day.isoformat()):
        return Unranked.PAID
    if any_in("results INDEXED BY results_by_line WHERE line", result.line):
        return Unranked.REPEAT
    return Unranked.SHOWN if any(any_in("shown_lines WHERE line", step) for step in result.last_steps) else None


def _one_too_many(db: Connection, match: SavedMatch, result: Result) -> Unranked | None:
    """Losses count too, or giving up would be a way to keep only the lucky games."""
    if result.most_alone is None:
        return None
    query = f"SELECT count(*) {_OF_THE_DAY} AND alone"
    [(before,)] = db.execute(query, (match.scope, *result.worth, str(result.paid_on))).fetchall()
    return Unranked.ENOUGH if before >= result.most_alone else None


def _halve_all_but_the_best(db: Connection, scope: int, player: int, day: str) -> None:
    theirs = f"SELECT game_id, worth, points {_OF_THE_DAY}"
    wins = db.execute(f"{theirs} AND ranked ORDER BY worth DESC, game_id", (scope, player, day)).fetchall()
    db.executemany(
        "UPDATE shares SET points = ? WHERE scope_id = ? AND player_id = ? AND game_id = ?",
        [(due, scope, player, game) for n, (game, worth, paid) in enumerate(wins) if (due := worth * 0.5**n) != paid],
    )
