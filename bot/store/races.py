"""Races. An open race has a timer, whose job is to move it to its next phase, and every race has a live message."""

from collections.abc import Sequence
from enum import StrEnum
from sqlite3 import Connection
from typing import NamedTuple

from bot.store import causes, matches
from bot.store.errors import Conflict
from bot.store.live import keep_live, marking_stale
from bot.store.rounds import SavedRound, add_round
from bot.store.rows import MATCH, read_match
from bot.store.sqlite.database import QUICK_READ, QUICK_WRITE, READ, WRITE, Queries, insert, query
from bot.store.values import Cause, Change, Place, SavedMatch

RACE = "race"  # the stored name of the timer's job, and of the kind of live message
_COLUMNS = (
    *("id", "scope_id", "server_id", "channel_id", "host_id", "minutes", "has_lobby", "rounds", "round_id", "phase"),
    *("ends_at", "finished", "next_round_id", "stopped", "closed", "revision"),
)
_THEIRS = """SELECT race_id FROM games JOIN rounds ON rounds.id = round_id WHERE starter_id = :player
             UNION SELECT race_id FROM racers WHERE player_id = :player
             UNION SELECT id FROM races WHERE host_id = :player"""


class Phase(StrEnum):
    """The values are stored. A closed race keeps the phase in which it ended."""

    LOBBY = "lobby"
    COUNTDOWN = "countdown"
    RUNNING = "running"
    RESULTS = "results"  # a round has ended; in a series, this is the pause before the next


class SavedRace(NamedTuple):
    id: int
    scope: int
    server: int | None
    channel: int
    host: int | None  # None once erased
    minutes: int  # of each round
    has_lobby: bool
    rounds: int
    round: int  # the id of the round that is awaited, is running, or has just ended
    phase: Phase
    ends_at: float  # the latest end of the phase
    finished: int = 0  # how many rounds count in the totals
    next_round: int | None = None
    stopped: bool = False
    closed: bool = False
    revision: int = 0  # rises when the race changes, a racer joins, or a try at it has a turn or ends

    @property
    def is_running(self) -> bool:
        return self.phase is Phase.RUNNING and not self.closed


class RoundWin(NamedTuple):
    """A racer's win without help."""

    player: int
    round: int
    over_par: int
    seconds: float


class Field(NamedTuple):
    """Who is in a race, and how they have done."""

    joined: list[int]  # in the lobby, the earliest first
    tries: list[SavedMatch]  # at the race's current round
    wins: list[RoundWin]  # in every round of a series


class Races(Queries):
    exports = {
        "races_hosted": "SELECT id AS race_id, scope_id, channel_id FROM races WHERE host_id = :player",
        "races_joined": "SELECT race_id, joined_at FROM racers WHERE player_id = :player",
    }
    erasures = (
        f"UPDATE races SET revision = revision + 1 WHERE id IN ({_THEIRS})",
        marking_stale(RACE, f"SELECT id FROM races WHERE NOT closed AND id IN ({_THEIRS})"),
        "UPDATE races SET host_id = NULL WHERE host_id = :player",
        "DELETE FROM racers WHERE player_id = :player",
    )
    purges = ("DELETE FROM races WHERE id IN (SELECT id FROM races WHERE scope_id = :scope LIMIT :most)",)

    @query(WRITE)
    def create(self, db: Connection, race: SavedRace, round_: SavedRound, place: Place, cause: Cause) -> None:
        """Raise `Conflict` if the channel has an open race, or if the cause has acted before."""
        causes.record(db, cause)
        insert(db, "races", dict(zip(_COLUMNS, race, strict=True)))
        add_round(db, round_, race.id)
        keep_live(db, RACE, race.id, place)
        causes.set_timer(db, RACE, race.id, race.server, race.ends_at, cause.at)

    @query(QUICK_READ)
    def read(self, db: Connection, id_: int) -> SavedRace | None:
        return _read(db, "id = ?", id_)

    @query(QUICK_READ)
    def open_in(self, db: Connection, channel: int) -> SavedRace | None:
        return _read(db, "channel_id = ? AND NOT closed", channel)

    @query(QUICK_READ)
    def of_round(self, db: Connection, round_: int) -> SavedRace | None:
        return _read(db, "id = (SELECT race_id FROM rounds WHERE id = ?)", round_)

    @query(READ)
    def field(self, db: Connection, race: SavedRace) -> Field:
        joined = db.execute("SELECT player_id FROM racers WHERE race_id = ? ORDER BY joined_at", (race.id,)).fetchall()
        sql = f"SELECT {MATCH} FROM games AS g WHERE round_id = ? AND round_id != 0 ORDER BY g.id"
        tries = [read_match(row) for row in db.execute(sql, (race.round,)).fetchall()]
        wins = db.execute(
            "SELECT owner_id, round_id, guesses - par, active_at - started_at FROM rounds"
            " CROSS JOIN games ON round_id = rounds.id AND round_id != 0 CROSS JOIN results ON game_id = games.id"
            " WHERE race_id = ? AND won AND NOT assisted",
            (race.id,),
        )
        return Field([player for (player,) in joined], tries, list(map(RoundWin._make, wins.fetchall())))

    @query(QUICK_WRITE)
    def join(self, db: Connection, id_: int, cause: Cause) -> None:
        """Add the cause's player to an open race. Joining twice changes nothing."""
        causes.require_not_erased(db, cause)
        sql = "INSERT OR IGNORE INTO racers SELECT id, ?, ? FROM races WHERE id = ? AND NOT closed"
        if db.execute(sql, (cause.player, cause.at, id_)).rowcount:
            _update(db, id_, {})

    @query(WRITE)
    def add_next_round(self, db: Connection, race: SavedRace, round_: SavedRound) -> None:
        """Raise `Conflict` if the race has moved on since it was read."""
        _require_unchanged(db, race)
        add_round(db, round_, race.id)
        _update(db, race.id, {"next_round_id": round_.id})

    @query(WRITE)
    def advance(self, db: Connection, old: SavedRace, new: SavedRace, now: float, ended: Sequence[Change] = ()) -> None:
        """Move a race to its next phase, and save the tries that end. Raise `Conflict` if it has moved on."""
        if _require_unchanged(db, old).revision != old.revision and old.is_running:
            raise Conflict  # a try has changed, so `ended` may be wrong
        for change in ended:
            matches.save(db, change)
        columns = zip(_COLUMNS, old, new, strict=True)
        _update(db, old.id, {column: after for column, before, after in columns if after != before})
        if new.closed:
            causes.cancel_timer(db, RACE, old.id)
        else:  # the job sets its own next time, and in a pause it first chooses the next round
            causes.set_timer(db, RACE, old.id, old.server, now, now)

    @query(WRITE)
    def cut_short(self, db: Connection, race: SavedRace, cause: Cause, *, stops: bool) -> None:
        """Make the race's phase end now, with its open tries. With `stops`, no other phase follows.

        Unlike `advance`, this does not conflict with the racers' guesses, however fast they come.
        """
        _require_unchanged(db, race)
        causes.record(db, cause)
        _update(db, race.id, {"ends_at": min(race.ends_at, cause.at), "stopped": stops or race.stopped})
        db.execute(
            "UPDATE games SET due_at = min(due_at, ?), revision = revision + 1"
            " WHERE round_id = ? AND round_id != 0 AND outcome IS NULL",
            (cause.at, race.round),
        )
        causes.set_timer(db, RACE, race.id, race.server)


def _read(db: Connection, condition: str, value: int) -> SavedRace | None:
    for row in db.execute(f"SELECT {', '.join(_COLUMNS)} FROM races WHERE {condition}", (value,)).fetchall():
        race = SavedRace._make(row)
        return race._replace(phase=Phase(race.phase))
    return None


def _require_unchanged(db: Connection, race: SavedRace) -> SavedRace:
    """Return the stored race, or raise `Conflict` if anything but its revision differs from `race`."""
    stored = _read(db, "id = ?", race.id)
    if stored is None or stored._replace(revision=race.revision) != race:
        raise Conflict
    return stored


def _update(db: Connection, id_: int, values: dict[str, object]) -> None:
    assignments = "".join(f"{column} = ?, " for column in values)
    db.execute(f"UPDATE races SET {assignments}revision = revision + 1 WHERE id = ?", (*values.values(), id_))
    db.execute(marking_stale(RACE), (id_,))
