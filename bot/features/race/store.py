"""Races. An open race has a timer, whose job is to move it to its next phase, and every race has a live message."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from sqlite3 import Connection
from typing import NamedTuple

from bot.core.database import fetch_many, first, insert, slow
from bot.core.errors import Conflict
from bot.core.hooks import StoredData
from bot.core.match import Match
from bot.core.puzzles import SharedPuzzle, add_puzzle
from bot.core.request import Cause, Key, Place, Request
from bot.core.rows import AWAITED, Row, matches_where, save
from bot.core.timers import cancel_timer, keep_live, mark_stale, marking_stale, require_not_erased, set_timer, use_up

RACE = "race"  # the stored name of the timer's job, and of the kind of live message
_COLUMNS = (
    *("id", "scope_id", "server_id", "channel_id", "host_id", "minutes", "has_lobby", "rounds", "round_id", "phase"),
    *("ends_at", "finished", "next_round_id", "stopped", "closed", "revision", "resumed_at"),
)
_AT_ROUND = "round_id = :round AND round_id != 0"  # the second test lets SQLite use its partial indexes
_THEIRS = """SELECT race_id FROM games JOIN rounds ON rounds.id = round_id WHERE starter_id = :player
             UNION SELECT race_id FROM racers WHERE player_id = :player
             UNION SELECT id FROM races WHERE host_id = :player"""


StoredData(
    exports={
        "races_hosted": "SELECT id AS race_id, scope_id, channel_id FROM races WHERE host_id = :player",
        "races_joined": "SELECT race_id, joined_at FROM racers WHERE player_id = :player",
    },
    erasures=(
        f"UPDATE races SET revision = revision + 1 WHERE id IN ({_THEIRS})",
        marking_stale(RACE, f"SELECT id FROM races WHERE NOT closed AND id IN ({_THEIRS})"),
        "UPDATE races SET host_id = NULL WHERE host_id = :player",
        "DELETE FROM racers WHERE player_id = :player",
    ),
    purges=("DELETE FROM races WHERE id IN (SELECT id FROM races WHERE scope_id = :scope LIMIT :most)",),
)


class Phase(StrEnum):
    """The values are stored. A closed race keeps the phase in which it ended."""

    LOBBY = "lobby"
    COUNTDOWN = "countdown"
    RUNNING = "running"
    RESULTS = "results"  # a round has ended; in a series, this is the pause before the next


class Race(NamedTuple):
    id: int
    scope: int
    server: int | None
    channel: int
    host: int | None  # None once erased
    minutes: int  # of each round
    has_lobby: bool
    rounds: int
    puzzle: int  # the id of the puzzle that is awaited, is running, or has just ended
    phase: Phase
    ends_at: float  # the latest end of the phase
    finished: int = 0  # how many rounds count in the totals
    next_puzzle: int | None = None
    stopped: bool = False
    closed: bool = False
    revision: int = 0  # rises when the race changes, a racer joins, or a try at it has a turn or ends
    resumed_at: float = 0  # when the bot last came back to it

    @property
    def is_running(self) -> bool:
        return self.phase is Phase.RUNNING and not self.closed


class RoundWin(NamedTuple):
    """A racer's win without help."""

    player: int
    puzzle: int
    over_par: int
    seconds: float


class Try(NamedTuple):
    """One racer's board, as the race's message shows it."""

    player: int
    outcome: str | None
    assisted: bool
    seconds: float
    given: int  # how many of the first words the bot played
    words: list[str]
    marks: str  # of the newest row
    left: int  # how many words still fit

    @property
    def won(self) -> bool:
        return self.outcome == "won"

    @property
    def has_guesses(self) -> bool:
        return len(self.words) > self.given

    @property
    def standing(self) -> tuple[int, int, int]:
        """Sort winners by guesses and time, then winners who had help, then the rest by words left."""
        return (self.assisted, len(self.words), round(self.seconds)) if self.won else (2, self.left, len(self.words))


class Turnout(NamedTuple):
    """What decides whether a round ends early."""

    is_played: bool  # whether anyone has pressed Play
    all_finished: bool = False
    is_awaiting: bool = False  # whether only one has played, or someone who joined has yet to press Play
    second_start: float = 0  # when the second of those who have guessed pressed Play, if there are two
    half_finished_at: float = 0  # while a try is open: since when half have been finished, if one is won


class Racers(NamedTuple):
    """Who is in a race, and how they have done."""

    joined: list[int]  # in the lobby, the earliest first
    tries: list[Try]  # at the race's current round, the leader first
    wins: list[RoundWin]  # in every round of a series


def create(db: Connection, race: Race, shared: SharedPuzzle, place: Place, cause: Cause) -> None:
    """Raise `Conflict` if the channel has an open race, or if the cause has acted before."""
    use_up(db, cause)
    insert(db, "races", dict(zip(_COLUMNS, race, strict=True)))
    _add_puzzle(db, shared, race.id)
    if race.has_lobby:
        insert(db, "racers", {"race_id": race.id, "player_id": race.host, "joined_at": cause.at})
    keep_live(db, RACE, race.id, place)
    set_timer(db, RACE, race.id, race.server)


def read(db: Connection, id_: int) -> Race | None:
    return _read(db, "id = ?", id_)


def open_in(db: Connection, channel: int) -> Race | None:
    return _read(db, "channel_id = ? AND NOT closed", channel)


def of_puzzle(db: Connection, puzzle: int) -> Race | None:
    return _read(db, "id = (SELECT race_id FROM rounds WHERE id = ?)", puzzle)


@slow
def turnout(db: Connection, race: Race) -> Turnout:
    def number(sql: str) -> float:
        return float(first(db, sql, {"round": race.puzzle, "race": race.id}) or 0)

    tries = number(f"SELECT count(*) FROM games INDEXED BY one_try WHERE {_AT_ROUND}")
    playing = number(f"SELECT count(*) FROM games INDEXED BY open_tries WHERE {_AT_ROUND} AND outcome IS NULL")
    has_a_winner = f"SELECT 1 FROM games WHERE {_AT_ROUND} AND outcome = 'won' LIMIT 1"
    if 2 * playing > tries or (playing and not number(has_a_winner)):
        return Turnout(is_played=True)
    if playing:
        half = number(
            f"SELECT active_at FROM games WHERE {_AT_ROUND} AND outcome IS NOT NULL"
            f" ORDER BY 1 LIMIT 1 OFFSET {int(tries - 1) // 2}"
        )
        newest = number(f"SELECT played_at FROM turns WHERE game_id = (SELECT max(id) FROM games WHERE {_AT_ROUND})")
        return Turnout(is_played=True, half_finished_at=max(half, newest))
    if race.has_lobby:
        absent = number(
            "SELECT 1 FROM racers WHERE race_id = :race"
            f" AND NOT EXISTS (SELECT 1 FROM games WHERE {_AT_ROUND} AND owner_id = player_id) LIMIT 1"
        )
        return Turnout(tries > 0, tries > 0, tries == 1 or bool(absent))
    second_start = number(
        f"SELECT started_at FROM games WHERE {_AT_ROUND}"
        " AND EXISTS (SELECT 1 FROM turns WHERE game_id = games.id AND number > given) ORDER BY 1 LIMIT 1 OFFSET 1"
    )
    return Turnout(tries > 0, tries > 0, second_start=second_start)


def open_tries(db: Connection, puzzle: int, most: int) -> list[Row]:
    clause = f"INDEXED BY open_tries WHERE {_AT_ROUND} AND outcome IS NULL LIMIT :most"
    return matches_where(db, clause, {"round": puzzle, "most": most})


def is_large(db: Connection, race: Race) -> bool:
    racers = f"SELECT 1 FROM games WHERE {_AT_ROUND} UNION ALL SELECT 1 FROM racers WHERE race_id = :race"
    return bool(db.execute(f"{racers} LIMIT 1 OFFSET 500", {"round": race.puzzle, "race": race.id}).fetchall())


def racers(db: Connection, race: Race) -> Racers:
    names = {"round": race.puzzle, "race": race.id}
    joined = sorted(fetch_many(db, "joined_at, player_id", "racers WHERE race_id = :race", names))
    rows = fetch_many(
        db,
        "id, owner_id, outcome, assisted, active_at - started_at, given, json((SELECT json_group_array(json_array("
        "number, guess, marks, remaining)) FROM turns WHERE game_id = games.id))",
        f"games WHERE {_AT_ROUND}",
        names,
    )
    tries = [
        Try._make((*about, [turn[1] for turn in sorted(turns)], *max(turns)[2:])) for _, *about, turns in sorted(rows)
    ]
    wins = fetch_many(
        db,
        "owner_id, round_id, guesses - par, active_at - started_at",
        "rounds CROSS JOIN games ON round_id = rounds.id AND round_id != 0 CROSS JOIN results ON game_id = games.id"
        " WHERE race_id = :race AND won AND NOT assisted",
        names,
    )
    tries.sort(key=lambda each: each.standing)
    return Racers([player for _, player in joined], tries, list(map(RoundWin._make, wins)))


def join(db: Connection, id_: int, cause: Cause) -> None:
    """Add the cause's player to an open race. Joining twice changes nothing."""
    require_not_erased(db, cause)
    sql = "INSERT OR IGNORE INTO racers SELECT id, ?, ? FROM races WHERE id = ? AND NOT closed"
    if db.execute(sql, (cause.player, cause.at, id_)).rowcount:
        _update(db, id_, {})


def leave(db: Connection, id_: int, player: int) -> None:
    if db.execute("DELETE FROM racers WHERE race_id = ? AND player_id = ?", (id_, player)).rowcount:
        _update(db, id_, {})


def who_joined(db: Connection, id_: int, players: tuple[int, int | None]) -> tuple[set[int], bool]:
    """Return which of two players have joined a race, and whether anyone has."""
    racers = "SELECT player_id FROM racers WHERE race_id = ?"
    found = {each for (each,) in db.execute(f"{racers} AND player_id IN (?, ?)", (id_, *players)).fetchall()}
    return found, bool(db.execute(f"{racers} LIMIT 1", (id_,)).fetchall())


def note_running(db: Connection, id_: int, now: float) -> None:
    db.execute("UPDATE races SET seen_at = ? WHERE id = ?", (now, id_))


@slow
def resume(db: Connection, now: float, is_ours: Callable[[int], bool]) -> None:
    """Give each running round, and each open try at it, the time since the bot last saw it."""
    sql = "SELECT id, server_id, round_id, ends_at, seen_at FROM races WHERE NOT closed AND phase = 'running'"
    for id_, server, puzzle, ends_at, seen_at in db.execute(sql).fetchall():
        sql = f"SELECT max(active_at) FROM games WHERE {_AT_ROUND}"
        [(moved_at,)] = db.execute(sql, {"round": puzzle}).fetchall()
        down_since = max(seen_at or 0, moved_at or 0)
        if is_ours(server or 0) and 0 < down_since < min(now, ends_at):
            db.execute(
                "UPDATE games SET started_at = started_at + :lost, active_at = active_at + :lost,"
                f" due_at = due_at + :lost, revision = revision + 1 WHERE {_AT_ROUND} AND outcome IS NULL",
                {"round": puzzle, "lost": now - down_since},
            )
            _update(db, id_, {"ends_at": ends_at + now - down_since, "seen_at": now, "resumed_at": now})


def add_next_puzzle(db: Connection, race: Race, shared: SharedPuzzle) -> None:
    """Raise `Conflict` if the race has moved on since it was read."""
    _require_unchanged(db, race)
    _add_puzzle(db, shared, race.id)
    _update(db, race.id, {"next_round_id": shared.id})


def advance(db: Connection, old: Race, new: Race, now: float) -> None:
    """Move a race to its next phase. Raise `Conflict` if the race, or a try in its running round, has changed."""
    if _require_unchanged(db, old).revision != old.revision and old.is_running:
        raise Conflict
    columns = zip(_COLUMNS, old, new, strict=True)
    _update(db, old.id, {column: after for column, before, after in columns if after != before})
    if new.closed:
        cancel_timer(db, RACE, old.id)
    else:  # the job sets its own next time, and in a pause it first chooses the next round
        set_timer(db, RACE, old.id, old.server, now)


@slow
def cut_short(db: Connection, race: Race, cause: Cause, *, stops: bool) -> None:
    """Make the race's phase end now, with its open tries. With `stops`, no other phase follows.

    Unlike `advance`, this does not conflict with the racers' guesses, however fast they come.
    """
    _require_unchanged(db, race)
    use_up(db, cause)
    _update(db, race.id, {"ends_at": min(race.ends_at, cause.at), "stopped": stops or race.stopped})
    db.execute(
        "UPDATE games SET due_at = min(due_at, ?), revision = revision + 1"
        " WHERE round_id = ? AND round_id != 0 AND outcome IS NULL",
        (cause.at, race.puzzle),
    )
    set_timer(db, RACE, race.id, race.server)


@slow
def many_racers(db: Connection, race: Race) -> Racers:
    return racers(db, race)


def end_tries(db: Connection, changes: Sequence[tuple[Match, Match]]) -> None:
    for old, new in changes:
        save(db, None, old, new)


def _add_puzzle(db: Connection, shared: SharedPuzzle, race: int) -> None:
    add_puzzle(db, shared)
    db.execute("UPDATE rounds SET race_id = ? WHERE id = ?", (race, shared.id))


def _read(db: Connection, condition: str, value: int) -> Race | None:
    for row in db.execute(f"SELECT {', '.join(_COLUMNS)} FROM races WHERE {condition}", (value,)).fetchall():
        race = Race._make(row)
        return race._replace(phase=Phase(race.phase))
    return None


def _require_unchanged(db: Connection, race: Race) -> Race:
    """Return the stored race, or raise `Conflict` if anything but its revision differs from `race`."""
    stored = _read(db, "id = ?", race.id)
    if stored is None or stored._replace(revision=race.revision) != race:
        raise Conflict
    return stored


def _update(db: Connection, id_: int, values: dict[str, object]) -> None:
    assignments = "".join(f"{column} = ?, " for column in values)
    db.execute(f"UPDATE races SET {assignments}revision = revision + 1 WHERE id = ?", (*values.values(), id_))
    mark_stale(db, RACE, id_)


def note_try(db: Connection, match: Match) -> None:
    """Have a race redrawn for a change to a try at it. Raise `Conflict` if that round is over."""
    for race, server, is_running in db.execute(
        "SELECT races.id, server_id, phase = 'running' AND round_id = rounds.id AND NOT closed"
        " FROM rounds JOIN races ON races.id = race_id WHERE rounds.id = ?",
        (match.key.puzzle,),
    ).fetchall():
        if not is_running:
            raise Conflict
        db.execute("UPDATE races SET revision = revision + 1 WHERE id = ?", (race,))
        mark_stale(db, RACE, race)
        if match.outcome:  # the round may now end early
            set_timer(db, RACE, race, server)


@AWAITED
def _awaited_try(db: Connection, request: Request, finished: Key | None) -> Key | None:
    """A racer's commands go to a round that they have yet to play, or else stay with their try until the race ends."""
    puzzle = first(
        db,
        "SELECT round_id FROM races JOIN racers ON race_id = races.id AND player_id = :player"
        " WHERE channel_id = :channel AND NOT closed AND phase IN ('countdown', 'running') AND NOT EXISTS"
        " (SELECT 1 FROM games WHERE round_id = races.round_id AND round_id != 0 AND owner_id = :player)",
        {"player": request.player, "channel": request.channel},
    )
    if puzzle:
        return Key(0, request.player, puzzle)
    race = of_puzzle(db, finished.puzzle) if finished else None
    return finished if race and not race.closed else None
