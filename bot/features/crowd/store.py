"""A shared game's rounds: each player's sealed entry, and how it did."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from sqlite3 import Connection
from typing import NamedTuple

from bot.core import rows
from bot.core.database import fetch_many
from bot.core.hooks import StoredData
from bot.core.match import Match
from bot.core.request import Request, Timer
from bot.core.timers import BOARD, mark_stale, marking_stale, set_timer

CROWD = "crowd"  # the stored name of the job that closes a round
_OPEN = "game_id = :game AND round = 0"
_FIELDS = "player_id, word, at, place, rivals, worst, merit, helped"
CLOSE_MERIT = 75  # the least that a board calls close behind


StoredData(
    exports={
        "entries": "SELECT game_id, round, word, at, place, rivals, worst, merit, helped FROM entries"
        " WHERE player_id = :player"
    },
    erasures=(
        marking_stale(BOARD, "SELECT game_id FROM entries WHERE player_id = :player AND round = 0"),
        "DELETE FROM entries WHERE player_id = :player",
    ),
)


class Entry(NamedTuple):
    player: int
    word: str
    at: float
    # The rest is filled in at the close.
    place: int | None = None  # None for a word that could not be played
    rivals: int = 0  # the number of entries in the round
    worst: int = 0  # the most words that it could have left
    merit: float = 0
    helped: bool = False


class RoundNews(NamedTuple):
    """What a board shows of the rounds. It holds no sealed word."""

    entered: int  # in the open round
    runners_up: list[Entry]  # to the newest turn
    was_wasted: bool  # whether the last round played no turn, and none has been played since
    read_at: float


class Closing(NamedTuple):
    """A round closes at `latest`, or at `soonest` if everyone who has moved since `active_since` has entered."""

    latest: float
    soonest: float
    active_since: float


def enter(
    db: Connection,
    request: Request,
    match: Match,
    word: str,
    closing: Closing,
    guessed_at: Mapping[int, float],
) -> float:
    """Make `word` the player's one entry, and return when the round closes. It also waits for `guessed_at`.

    The entry raises the match's revision, so it conflicts with a turn or a close that has not seen it.
    """
    names = {"game": match.id, "player": request.player, "word": word, "at": request.at}
    rows.save(db, request, match, replace(match, active_at=request.now).revised())
    db.execute(
        "REPLACE INTO entries (game_id, round, player_id, word, at) VALUES (:game, 0, :player, :word, :at)", names
    )
    db.executemany(
        "INSERT INTO entrants (game_id, player_id, moved_at, has_entered) VALUES (?, ?, ?, ?) ON CONFLICT"
        " (game_id, player_id) DO UPDATE SET moved_at = max(moved_at, excluded.moved_at),"
        " has_entered = max(has_entered, excluded.has_entered)",
        [(match.id, request.player, request.at, 1), *((match.id, *each, 0) for each in guessed_at.items())],
    )
    awaited = "SELECT 1 FROM entrants WHERE game_id = ? AND has_entered = 0 AND moved_at > ? LIMIT 1"
    is_complete = not db.execute(awaited, (match.id, closing.active_since)).fetchall()
    closes_at = min(closing.latest, closing.soonest) if is_complete else closing.latest
    if closes_at != match.closes_at:
        db.execute("UPDATE games SET closes_at = ? WHERE id = ?", (closes_at, match.id))
        set_timer(db, CROWD, match.id, request.server, closes_at)
    if match.closes_at is None:  # a kill may have come before any board was noted
        sql = "INSERT OR IGNORE INTO live_messages (kind, subject, channel_id, server_id, reachable, may_attach)"
        db.execute(f"{sql} VALUES (?, ?, ?, ?, 1, 0)", (BOARD, match.id, match.key.channel, request.server))
    mark_stale(db, BOARD, match.id)
    return closes_at


def sealed(db: Connection, match: int) -> list[Entry]:
    return [Entry(*row) for row in fetch_many(db, "player_id, word, at", f"entries WHERE {_OPEN}", {"game": match})]


def close(db: Connection, timer: Timer, old: Match, new: Match, judged: Sequence[Entry]) -> None:
    """Save a round's turn, if it has one, with how each entry did. Entries that are not `judged` are dropped."""
    game, round_ = new.id, new.revision
    rows.save(db, timer, old, new)
    db.execute(f"DELETE FROM entries WHERE {_OPEN}", {"game": game})
    db.executemany(
        f"INSERT INTO entries (game_id, round, {_FIELDS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [(game, round_, *each) for each in judged],
    )
    db.executemany(
        "UPDATE entrants SET has_entered = 0, merit = ?, words = ?, helped = ? WHERE game_id = ? AND player_id = ?",
        [(each.merit, each.words, each.helped, game, each.player) for each in new.entrants],
    )
    mark_stale(db, BOARD, game)


def news(db: Connection, match: Match, now: float) -> RoundNews:
    newest = match.turns[-1] if match.turns else None
    names = {"game": match.id, "turn": newest.id if newest else 0, "word": newest and newest.guess}
    [(entered, last_round)] = db.execute(
        f"SELECT (SELECT count(*) FROM entries WHERE {_OPEN}), max(round) FROM entries WHERE game_id = :game",
        names,
    ).fetchall()
    behind = db.execute(
        f"SELECT {_FIELDS} FROM entries WHERE game_id = :game AND round = :turn AND place IS NOT NULL"
        f" AND word != :word AND merit >= {CLOSE_MERIT} ORDER BY place, at LIMIT 10",
        names,
    )
    by_word: dict[str, Entry] = {}
    for each in map(Entry._make, behind.fetchall()):
        by_word.setdefault(each.word, each)
    return RoundNews(entered, list(by_word.values())[:2], (last_round or 0) > (newest.id if newest else 0), now)


def of_player(db: Connection, match: int, player: int) -> tuple[str | None, Entry | None]:
    """Return a player's word in the open round, and their last entry in a round that has closed."""
    theirs = "FROM entries WHERE player_id = ? AND game_id = ? AND round"
    sealed = db.execute(f"SELECT word {theirs} = 0", (player, match)).fetchall()
    last = db.execute(f"SELECT {_FIELDS} {theirs} > 0 ORDER BY round DESC LIMIT 1", (player, match)).fetchall()
    return sealed[0][0] if sealed else None, Entry._make(last[0]) if last else None
