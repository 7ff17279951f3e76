"""What the store takes and gives for a match. Times are seconds since 1970."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import Any, NamedTuple


class Key(NamedTuple):
    """Whose match it is: a channel's, one player's there, or one player's at a round. It has one open at most."""

    channel: int  # 0 at a round, whose tries can be played anywhere
    player: int | None = None
    round: int = 0


class Kind(StrEnum):
    """The table that a result belongs to."""

    CHANNEL = "channel"
    SOLO = "solo"
    DAILY = "daily"  # a player's own
    RACE = "race"


class Unranked(StrEnum):
    RULES = "rules"  # its mode says why
    REPEAT = "repeat"
    SHOWN = "shown"
    PAID = "paid"
    ENOUGH = "enough"
    OTHER_LANGUAGE = "other_language"


class Payout(NamedTuple):
    """What a win paid."""

    unranked: Unranked | None = None  # why it paid nothing
    gains: tuple[tuple[int, float], ...] = ()  # each player who was paid, and the points that it added to their total


UNPAID = Payout()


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
    given: int = 0  # how many of the first turns the bot played
    due_at: float | None = None  # after which a try at a round does not count
    started_at: float
    active_at: float
    revision: int = 0  # rises with every change; a writer names the one that it read
    outcome: str | None = None
    assisted: bool = False
    hinted_turn: int | None = None  # the newest turn's id when a hint was last given
    hint_step: int = 0
    board_message: int | None = None  # the message that holds the newest board
    board_turn: int | None = None  # and the id of the newest turn on it
    payout: Payout = UNPAID
    turns: tuple[PlayedTurn, ...] = ()  # the live ones
    asks: frozenset[tuple[str, int]] = frozenset()  # (what, player)
    prompts: tuple[tuple[str, int], ...] = ()  # (what, the public message that asks for it)


@dataclass(frozen=True, slots=True)
class Loaded:
    """All that a request needs to know, read at one instant."""

    settings: dict[str, Any]
    view: tuple[str, str] | None
    already_done: bool
    key: Key
    match: SavedMatch | None
    focus: int | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Result:
    """A finished match's entry in the stats."""

    won: bool
    unranked: Unranked | None  # the store adds the reasons that only it can know
    line: bytes | None
    last_steps: list[bytes]  # it was shown if one of these was
    kind: Kind
    rules: str
    par: int
    day: date | None  # the daily that it counts for
    paid_on: date | None  # the day with whose other wins it is halved, if it is
    most_alone: int | None  # if it was played alone: how many such games of a day can be ranked
    worth: dict[int, float]  # by player
