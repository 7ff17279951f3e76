"""A match: one stored game, with its key, mode, players and times."""

from collections.abc import Hashable
from dataclasses import asdict, dataclass, field, replace
from datetime import date
from enum import StrEnum
from sqlite3 import Connection
from typing import ClassVar, NamedTuple, Self, TypeVar

from bot.core.database import Database
from bot.core.request import Key
from bot.core.settings import Look, Settings
from engine import Game, Lexicon, Outcome, Rules, Turn

T = TypeVar("T")

MODES: dict[str, "Mode"] = {}


class Category(StrEnum):
    """The leaderboard that a result counts on. The values are stored."""

    CHANNEL = "channel"
    SOLO = "solo"
    DAILY = "daily"
    RACE = "race"


class Mode:
    """A way to play. The defaults are the plain game's. A subclass that sets `name` is registered in `MODES`."""

    name: ClassVar[str]  # stored with each match, so it never changes
    offers_undo = offers_random = offers_hints = offers_again = True
    starter_is_opponent = False  # and so may not guess

    def __init_subclass__(cls) -> None:
        if "name" in vars(cls):
            MODES[cls.name] = cls()

    def is_too_late(self, match: "Match", at: float) -> bool:
        return False

    def is_scored(self, match: "Match") -> bool:
        return True

    def replies_later(self, match: "Match", guess: str) -> bool:
        """Whether a guess is stored as `pending`. If so, the mode must see to it that `with_reply` follows."""
        return False

    def category(self, db: Connection, match: "Match") -> Category:
        return Category.SOLO if match.is_private else Category.CHANNEL

    def saved(self, db: Connection, old: "Match | None", new: "Match") -> None:
        """Act inside the transaction that saves a match of this mode. `old` is None for a new match."""

    async def details(self, database: Database, view: "MatchView", scope: int, at: float) -> object:
        """Read what the mode adds to a board that is being shown in `scope`."""
        return None


class PlayedTurn(NamedTuple):
    id: int  # the match's revision when it was played, so a turn that replaces an undone one has a new id
    guess: str
    marks: str
    remaining: int
    proved: bool | None
    passed_over: int | None  # 0 if a player chose the reply, and none was larger
    player: int | None  # None for the bot, and once erased
    at: float
    sharers: int | None = None  # in a round's turn, how many players entered its word
    entries: int | None = None  # and how many entered any word
    is_pending: bool = False

    @property
    def turn(self) -> Turn:
        return Turn(self.guess, self.marks, self.remaining, self.proved, self.passed_over)


class Entrant(NamedTuple):
    """A player in a game that has had a round, with the sums of their entries."""

    player: int
    moved_at: float
    merit: float
    words: int
    helped: int  # of those words, how many fitted the clues or were played


@dataclass(frozen=True, kw_only=True)
class Match:
    """A match is frozen. Each method that plays returns a new match, to be passed to `Repository.commit`."""

    id: int  # the interaction that began it
    key: Key
    scope: int
    starter: int | None  # None once erased
    mode: Mode
    game: Game = field(compare=False)  # the engine's reading of the stored marks; never play on it
    lexicon_id: str
    par: int
    par_proved: bool = False
    seed_typed: bool = False
    day: date | None = None
    given: int = 0  # how many of the first turns the bot played
    pace: str = "instant"
    closes_at: float | None = None  # when the open round closes
    due_at: float | None = None  # a try at a shared puzzle counts only until this time
    started_at: float
    active_at: float
    revision: int = 0  # rises with every change; a writer names the one that it read
    outcome: Outcome | None = None
    assisted: bool = False
    hinted_turn: int | None = None  # the newest turn's id when a hint was last given
    hint_step: int = 0
    turns: tuple[PlayedTurn, ...] = ()  # without those that were undone
    pending: PlayedTurn | None = None  # a guess that awaits its reply, with the engine's reply as a default
    undone_turns: tuple[int, ...] = ()  # their ids
    entrants: tuple[Entrant, ...] = ()  # a light read of an open match has only a few: see `rows.LIGHT_MATCH`
    asks: frozenset[tuple[str, int]] = frozenset()  # what has been asked for while it is open, and by whom

    @property
    def rules(self) -> Rules:
        return self.game.rules

    @property
    def variety(self) -> str:
        """The opponent, or "challenge". Each variety has its own par, wording and records."""
        return "challenge" if self.rules.target else self.rules.opponent

    @property
    def guesses(self) -> tuple[PlayedTurn, ...]:
        """The turns, and then any pending guess."""
        return (*self.turns, self.pending) if self.pending else self.turns

    @property
    def guessers(self) -> dict[int, float]:
        """The players who have guessed or entered a word, and when each last did."""
        moves = {turn.player: turn.at for turn in self.guesses if turn.player is not None}
        return moves | {each.player: max(each.moved_at, moves.get(each.player, 0)) for each in self.entrants}

    @property
    def lexicon(self) -> Lexicon:
        return self.game.lexicon

    @property
    def language(self) -> str:
        return self.lexicon.language.code

    @property
    def has_uploaded_words(self) -> bool:
        return self.lexicon.base is not None

    @property
    def position_key(self) -> Hashable:
        """Everything that a search from this position depends on."""
        return (
            self.lexicon_id,
            self.variety,
            self.rules.hard,
            self.rules.target,
            self.rules.secret is not None,
            tuple((t.guess, t.marks) for t in self.turns),
        )

    def upper(self, word: str) -> str:
        return self.lexicon.upper(word)

    def spelled(self, word: str) -> str:
        """Return a word in capitals, with its accents."""
        return self.lexicon.upper(self.lexicon.spelled(word))

    @property
    def won(self) -> bool:
        return self.outcome is Outcome.WON

    @property
    def is_private(self) -> bool:
        return self.key.player is not None

    @property
    def can_be_reopened(self) -> bool:
        """Whether this is a lost challenge, which undo reopens."""
        return self.outcome is Outcome.LOST and self.rules.target is not None

    @property
    def has_guesses(self) -> bool:
        """Whether there is a guess besides the bot's."""
        return len(self.guesses) > self.given

    @property
    def newest_turn(self) -> int:
        """The newest turn's id, or 0."""
        return self.turns[-1].id if self.turns else 0

    @property
    def newest_round(self) -> int:
        """The id of the newest turn that a round played, or 0."""
        return next((turn.id for turn in reversed(self.turns) if turn.sharers), 0)

    @property
    def players(self) -> list[int | None]:
        """Who played each turn."""
        return [turn.player for turn in self.turns]

    @property
    def counts(self) -> list[int]:
        """How many words fitted at the start, and after each turn."""
        return [len(self.game.position(0)), *(turn.remaining for turn in self.turns)]

    def asked_by(self, kind: str) -> set[int]:
        return {player for other, player in self.asks if other == kind}

    def is_opponent(self, player: int | None) -> bool:
        return self.mode.starter_is_opponent and player == self.starter

    def with_turn(
        self, turn: Turn, player: int | None, at: float, sharers: int | None = None, entries: int | None = None
    ) -> Self:
        reply = turn.marks, turn.remaining, turn.proved, turn.passed_over
        played = PlayedTurn(self.revision + 1, turn.guess, *reply, player, at, sharers, entries)
        if self.mode.replies_later(self, turn.guess):
            return replace(self, pending=played._replace(is_pending=True), active_at=at)
        return self._as(self.game.copy(turn), (*self.turns, played), at)

    def with_reply(self, at: float, turn: Turn | None = None) -> Self:
        """Play the pending guess with a chosen reply, or else with the engine's. The turn keeps its id."""
        assert self.pending
        turn = turn or self.pending.turn
        played = self.pending._replace(**asdict(turn), at=at, is_pending=False)
        return replace(self._as(self.game.copy(turn), (*self.turns, played), at), pending=None)

    def undone(self, at: float) -> Self:
        (game := self.game.copy()).undo()
        undone = (*self.undone_turns, self.newest_turn)
        return replace(self._as(game, self.turns[:-1], at).with_help(), undone_turns=undone)

    def given_up(self, at: float) -> Self:
        if self.pending:
            return self.with_reply(at).given_up(at)
        (game := self.game.copy()).give_up()
        return self._as(game, self.turns, at)

    def with_help(self) -> Self:
        return replace(self, assisted=True)

    def with_hint(self) -> Self:
        step = self.hint_step + 1 if self.hinted_turn == self.newest_turn else 1
        return replace(self.with_help(), hinted_turn=self.newest_turn, hint_step=step)

    def with_ask(self, kind: str, player: int) -> Self:
        return replace(self, asks=self.asks | {(kind, player)})

    def revised(self) -> Self:
        return replace(self, revision=self.revision + 1)

    def _as(self, game: Game, turns: tuple[PlayedTurn, ...], at: float) -> Self:
        asks, closes_at = (frozenset(), None) if game.outcome else (self.asks, self.closes_at)
        return replace(self, game=game, turns=turns, outcome=game.outcome, active_at=at, asks=asks, closes_at=closes_at)


@dataclass(frozen=True, slots=True)
class MatchView:
    """A match, with what is needed to show it."""

    match: Match
    settings: Settings
    personal_look: Look | None = None  # of the player who asked
    details: tuple[object, ...] = ()  # what features have read about it

    @property
    def private_look(self) -> Look:
        return self.personal_look or self.settings.look

    def detail(self, kind: type[T]) -> T | None:
        return next((each for each in self.details if isinstance(each, kind)), None)
