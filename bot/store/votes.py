"""Games by vote: each round's ballot, with its proposals and each player's choice."""

from collections.abc import Mapping
from sqlite3 import Connection
from typing import NamedTuple

from bot.store import causes, matches
from bot.store.live import keep_live, marking_stale
from bot.store.sqlite.database import QUICK_READ, QUICK_WRITE, READ, WRITE, Queries, query
from bot.store.values import Cause, Change, Place, SavedMatch, Timer

VOTE = "vote"  # the stored name of the timer's job, and of the kind of live message
BUTTONS = 10
EARLY_SECONDS = 5  # a short round can close this soon after its first proposal
SHORT_SECONDS = 60  # the longest round that counts as short

_ROUND = "game_id = :game AND number = :number"
_THEIRS = "SELECT game_id FROM voters WHERE player_id = :player"
_OF_THEIRS = f"game_id IN ({_THEIRS}) AND player_id = :player"


class Proposal(NamedTuple):
    word: str
    player: int | None
    at: float
    votes: int
    slot: int | None  # the place of its button
    worst: int | None  # its largest bucket, once the round is scored


class Ballot(NamedTuple):
    """The round that decides a match's next turn."""

    proposals: list[Proposal]  # the earliest first
    closes_at: float | None  # None until the first proposal
    closed: bool
    last_round: list[Proposal]
    edition: int  # of the board: the id of the newest turn that a vote has played, even if it was undone
    read_at: float


class Choice(NamedTuple):
    number: int  # of the turn
    word: str
    score: float | None  # None until the turn is played


class Votes(Queries):
    exports = {
        "voted_games": "SELECT game_id, total, chose_at, backed FROM voters WHERE player_id = :player",
        "choices": "SELECT game_id, number, word, score FROM choices JOIN proposals USING (game_id, number, word)"
        f" WHERE game_id IN ({_THEIRS}) AND choices.player_id = :player",
        "proposals": f"SELECT game_id, number, word, at FROM proposals WHERE {_OF_THEIRS}",
    }
    erasures = (
        marking_stale(VOTE, f"SELECT id FROM games WHERE outcome IS NULL AND id IN ({_THEIRS})"),
        f"DELETE FROM choices WHERE {_OF_THEIRS}",
        f"UPDATE proposals SET player_id = NULL WHERE {_OF_THEIRS}",
        "DELETE FROM voters WHERE player_id = :player",
    )

    @query(QUICK_READ)
    def ballot(self, db: Connection, match: SavedMatch, now: float) -> Ballot:
        names = _next_round(match)
        state = db.execute(f"SELECT closes_at, closed FROM ballots WHERE {_ROUND}", names).fetchall()
        closes_at, closed = state[0] if state else (None, False)
        last_round = _proposals(db, names | {"number": len(match.turns)})
        sql = "SELECT max(id) FROM turns WHERE game_id = ? AND votes AND id <= ?"
        [(edition,)] = db.execute(sql, (match.id, match.revision)).fetchall()
        return Ballot(_proposals(db, names), closes_at, bool(closed), last_round, edition or 0, now)

    @query(QUICK_READ)
    def choices_of(self, db: Connection, match: int, player: int) -> list[Choice]:
        sql = (
            "SELECT number, word, score FROM choices JOIN proposals USING (game_id, number, word)"
            " WHERE game_id = ? AND choices.player_id = ? ORDER BY number"
        )
        return list(map(Choice._make, db.execute(sql, (match, player)).fetchall()))

    @query(QUICK_WRITE)
    def choose(self, db: Connection, cause: Cause, match: SavedMatch, word: str, place: Place, now: float) -> bool:
        """Make `word` the player's one choice in the round after `match`. Return False if that round has closed."""
        names = _next_round(match) | {"player": cause.player, "word": word, "now": now}
        [(is_open,)] = db.execute(
            "SELECT (SELECT outcome IS NULL FROM games WHERE id = :game)"
            " AND (SELECT coalesce(max(id), 0) FROM turns WHERE game_id = :game AND NOT undone) = :turn"
            f" AND NOT EXISTS (SELECT 1 FROM ballots WHERE {_ROUND} AND closed)",
            names | {"turn": match.turns[-1].id if match.turns else 0},
        ).fetchall()
        if not is_open:
            return False
        causes.record(db, cause)
        if db.execute(
            f"SELECT 1 FROM choices WHERE {_ROUND} AND player_id = :player AND word = :word", names
        ).fetchall():
            return True
        opening = "INSERT OR IGNORE INTO ballots VALUES (:game, :number, :now, :now + :seconds, 0)"
        has_opened = db.execute(opening, names | {"seconds": match.vote_seconds}).rowcount
        for sql in (
            "INSERT OR IGNORE INTO proposals VALUES (:game, :number, :word, :player, :now, NULL, NULL, NULL)",
            "INSERT OR REPLACE INTO choices VALUES (:game, :number, :player, :word)",
            f"DELETE FROM proposals WHERE {_ROUND} AND word NOT IN (SELECT word FROM choices WHERE {_ROUND})",
            "INSERT INTO voters VALUES (:game, :player, 0, :now, NULL)"
            " ON CONFLICT (game_id, player_id) DO UPDATE SET chose_at = :now",
        ):
            db.execute(sql, names)
        _give_out_buttons(db, names)
        if (match.vote_seconds <= SHORT_SECONDS and _close_early(db, names)) or has_opened:
            [(closes_at,)] = db.execute(f"SELECT closes_at FROM ballots WHERE {_ROUND}", names).fetchall()
            causes.set_timer(db, VOTE, match.id, place.server, closes_at)
        keep_live(db, VOTE, match.id, place)
        db.execute(marking_stale(VOTE), (match.id,))
        return True

    @query(QUICK_WRITE)
    def close(self, db: Connection, match: SavedMatch, due_at: float) -> dict[int, str]:
        """Take no more choices in the round that is due then, and return each player's. An empty round is deleted."""
        names = _next_round(match) | {"due_at": due_at}
        if not db.execute(f"UPDATE ballots SET closed = 1 WHERE {_ROUND} AND closes_at <= :due_at", names).rowcount:
            return {}
        if not (chosen := dict(db.execute(f"SELECT player_id, word FROM choices WHERE {_ROUND}", names).fetchall())):
            db.execute(f"DELETE FROM ballots WHERE {_ROUND}", names)
        return chosen

    @query(QUICK_WRITE)
    def play(self, db: Connection, timer: Timer, change: Change, scores: Mapping[str, tuple[int, float]]) -> None:
        """Save a closed round's turn, with each word's largest bucket and score, and the voters' new totals."""
        causes.record(db, timer)
        matches.save(db, change)
        names, game = _next_round(change.old), change.old.id
        db.executemany(
            f"UPDATE proposals SET worst = :worst, score = :score WHERE {_ROUND} AND word = :word",
            [names | {"word": word, "worst": worst, "score": score} for word, (worst, score) in scores.items()],
        )
        totals = [(voter.total, voter.backed, game, voter.player) for voter in change.new.voters]
        db.executemany("UPDATE voters SET total = ?, backed = ? WHERE game_id = ? AND player_id = ?", totals)
        db.execute(marking_stale(VOTE), (game,))

    @query(READ)
    def finished_before(self, db: Connection, moment: float) -> list[int]:
        """List the games that ended before `moment` and still have ballots."""
        sql = (
            "SELECT DISTINCT game_id FROM ballots CROSS JOIN games ON id = game_id"
            " WHERE outcome IS NOT NULL AND active_at < ?"
        )
        return [game for (game,) in db.execute(sql, (moment,))]

    @query(WRITE)
    def delete_ballots(self, db: Connection, match: int) -> None:
        db.execute("DELETE FROM ballots WHERE game_id = ?", (match,))
        db.execute("DELETE FROM live_messages WHERE kind = ? AND subject = ?", (VOTE, match))


def _next_round(match: SavedMatch) -> dict[str, object]:
    return {"game": match.id, "number": len(match.turns) + 1}


def _proposals(db: Connection, names: Mapping[str, object]) -> list[Proposal]:
    rows = db.execute(
        "SELECT word, proposals.player_id, at, count(*), slot, worst FROM choices"
        f" JOIN proposals USING (game_id, number, word) WHERE {_ROUND} GROUP BY word ORDER BY at",
        names,
    )
    return list(map(Proposal._make, rows.fetchall()))


def _give_out_buttons(db: Connection, names: dict[str, object]) -> None:
    """Give the words with the most votes a button each. A word keeps its place, and wins a tie if it has one."""
    ranked = sorted(_proposals(db, names), key=lambda each: (-each.votes, each.slot is None))
    free = iter(sorted(set(range(BUTTONS)).difference(each.slot for each in ranked[:BUTTONS])))
    moves: dict[str, int | None] = {each.word: next(free) for each in ranked[:BUTTONS] if each.slot is None}
    moves |= {each.word: None for each in ranked[BUTTONS:] if each.slot is not None}
    for word, slot in moves.items():
        db.execute(
            f"UPDATE proposals SET slot = :slot WHERE {_ROUND} AND word = :word", names | {"word": word, "slot": slot}
        )


def _close_early(db: Connection, names: dict[str, object]) -> bool:
    """Bring the close forward once everyone who chose in the round before has chosen. Return whether it moved."""
    before = "SELECT player_id FROM choices WHERE game_id = :game AND number = :number - 1"
    soonest = f"max(:now, opened_at + {EARLY_SECONDS})"
    sql = (
        f"UPDATE ballots SET closes_at = {soonest} WHERE {_ROUND} AND closes_at > {soonest} AND EXISTS ({before})"
        f" AND NOT EXISTS ({before} EXCEPT SELECT player_id FROM choices WHERE {_ROUND})"
    )
    return bool(db.execute(sql, names).rowcount)
