"""The values that the store's modules share. Times are seconds since 1970."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import NamedTuple


@dataclass(frozen=True, slots=True, kw_only=True)
class Cause:
    """What a commit is done for, once: a player's interaction, or a timer."""

    id: int
    at: float
    player: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Timer(Cause):
    """A stored timer that has come due. `at` is when the scheduler found it."""

    job: str
    subject: int
    server: int | None
    failures: int = 0


class Place(NamedTuple):
    """A channel, and what the bot can do in it."""

    channel: int
    server: int | None
    reachable: bool = True  # whether the bot can edit there without an interaction's token
    may_attach: bool = False
    language: str | None = None  # of the player who is being answered


class Key(NamedTuple):
    """Whose match it is: a channel's, one player's there, or one player's at a round. A key has one open match."""

    channel: int  # 0 at a round, whose tries can be played anywhere
    player: int | None = None
    round: int = 0


class Kind(StrEnum):
    """The table that a result belongs to."""

    CHANNEL = "channel"
    SOLO = "solo"
    DAILY = "daily"  # a shared game from the day's opening is CHANNEL
    RACE = "race"


class Unranked(StrEnum):
    """Why a win paid nothing. The values are stored."""

    RULES = "rules"  # help, a typed seed, uploaded words, or a daily that was late
    REPEAT = "repeat"  # the same line has won in this server before
    SHOWN = "shown"  # the bot has shown the line in this server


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
    sharers: int | None = None  # in a round's turn, how many players entered its word
    entries: int | None = None  # and how many entered any word


class Entrant(NamedTuple):
    """A player in a game that has had a round, with the sums of their entries."""

    player: int
    moved_at: float
    merit: float
    words: int
    helped: int  # of those words, how many fitted the clues or were played


@dataclass(frozen=True, kw_only=True)
class SavedMatch:
    """The part of a match that is stored. The service's `Match` adds its mode and its words."""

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
    pace: str = "instant"
    closes_at: float | None = None  # when the open round of entries closes
    due_at: float | None = None  # a try at a round counts only until this time
    started_at: float
    active_at: float
    revision: int = 0  # rises with every change; a writer names the one that it read
    outcome: str | None = None
    assisted: bool = False
    hinted_turn: int | None = None  # the newest turn's id when a hint was last given
    hint_step: int = 0
    payout: Payout = UNPAID
    turns: tuple[PlayedTurn, ...] = ()  # without those that were undone
    undone_turns: tuple[int, ...] = ()  # their ids
    entrants: tuple[Entrant, ...] = ()  # a light read of an open match has only a few: see `rows.LIGHT_MATCH`
    asks: frozenset[tuple[str, int]] = frozenset()  # (what, player)
    prompts: tuple[tuple[str, int], ...] = ()  # (what, the public message that asks for it)


@dataclass(frozen=True, slots=True, kw_only=True)
class Result:
    """A finished match's entry in the stats."""

    won: bool
    unranked: Unranked | None  # the store adds the reasons that only it can know
    line: bytes | None  # hash of the winning guesses
    last_steps: list[bytes]  # the line counts as shown if any of these hashes was shown
    kind: Kind
    rules: str
    par: int
    day: date | None  # the daily that it counts for
    ended_on: date
    worth: dict[int, int]  # by player
    mends: date | None = None  # the day of a daily that was won a day late


class Change(NamedTuple):
    """A match as it was read and as it is to be saved, with its result if it has just ended."""

    old: SavedMatch
    new: SavedMatch
    result: Result | None
