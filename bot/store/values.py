"""What the store takes and gives for a match. Times are seconds since 1970."""

from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple


class Key(NamedTuple):
    """Whose match it is: a channel's, or one player's there. A key has one open match at most."""

    channel: int
    player: int | None = None


class PlayedTurn(NamedTuple):
    id: int  # the match's revision when it was played, so a turn that replaces an undone one has a new id
    guess: str
    marks: str
    remaining: int
    proved: bool | None
    passed_over: int | None
    player: int | None  # None for the bot, and once erased
    at: float


@dataclass(frozen=True, kw_only=True)
class SavedMatch:
    """The part of a match that is stored. The service's `Match` is one of these, with its rules and its words."""

    id: int  # the interaction that began it
    key: Key
    scope: int
    starter: int | None  # None once erased
    mode_name: str
    lexicon_id: str
    length: int
    opponent: str
    hard: bool = False
    seed: int | None = None
    seed_typed: bool = False
    target: str | None = None
    day: date | None = None
    par: int | None = None
    par_proved: bool = False
    started_at: float
    active_at: float
    revision: int = 0  # rises with every change; a writer names the one that it read
    outcome: str | None = None
    assisted: bool = False
    hinted_turn: int | None = None  # the newest turn's id when a hint was last given
    hint_step: int = 0
    board_message: int | None = None  # the message that holds the newest board
    board_turn: int | None = None  # and the id of the newest turn on it
    ranked: bool | None = None  # None while the match is open
    turns: tuple[PlayedTurn, ...] = ()  # the live ones
    asks: frozenset[tuple[str, int]] = frozenset()  # (what, player)
    prompts: tuple[tuple[str, int], ...] = ()  # (what, the public message that asks for it)


@dataclass(frozen=True, slots=True)
class Loaded:
    """All that a request needs to know, read at one instant."""

    settings: dict[str, Any]
    view: tuple[str, str] | None
    already_done: bool
    match: SavedMatch | None


@dataclass(frozen=True, slots=True)
class Result:
    """A finished match's entry in the stats. A line that the scope has won with before is stored as unranked."""

    won: bool
    rankable: bool
    line: bytes | None
    points: dict[int, float]  # by player
