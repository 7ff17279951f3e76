"""Rows, as values. migrations/0001_games.sql says what each field means."""

from dataclasses import dataclass
from typing import Any, NamedTuple


class StoredTurn(NamedTuple):
    id: int
    guess: str
    marks: str
    remaining: int
    proved: bool | None
    passed_over: int | None
    player_id: int | None
    played_at: float


class StoredGame(NamedTuple):
    id: int
    scope_id: int
    channel_id: int
    starter_id: int | None
    lexicon_id: str
    length: int
    opponent: str
    hard: bool
    seed: int | None
    seed_typed: bool
    target: str | None
    day: str | None
    par: int | None
    par_proved: bool
    started_at: float
    active_at: float
    revision: int = 0
    outcome: str | None = None
    assisted: bool = False
    hinted_turn: int | None = None
    hint_step: int = 0
    board_id: int | None = None
    board_turn: int | None = None
    # From other tables:
    ranked: bool | None = None  # None while the game is open
    turns: tuple[StoredTurn, ...] = ()  # the live ones
    requests: frozenset[tuple[str, int]] = frozenset()  # (kind, player)


@dataclass(frozen=True, slots=True)
class StoredChannel:
    """All that a request needs to know, read at one instant."""

    settings: dict[str, Any]
    view: tuple[str, str] | None
    already_done: bool
    game: StoredGame | None


@dataclass(frozen=True, slots=True)
class Result:
    """A finished game's entry in the stats. A line that the scope has won with before is stored as unranked."""

    won: bool
    rankable: bool
    line: bytes | None
    points: dict[int, float]  # by player
