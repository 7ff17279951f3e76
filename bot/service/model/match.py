"""A match: one stored game, with its key, mode, players and times."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, Self

from bot.service.model.settings import Look, Settings
from bot.service.rankings.day_result import DayResult
from bot.store.values import UNPAID, Payout, PlayedTurn, SavedMatch
from engine import Game, Lexicon, Opponent, Outcome, Rules, Turn
from engine.text import Text

if TYPE_CHECKING:
    from bot.service.modes.base import Mode


Postscript = Text | DayResult | None


class Ask(StrEnum):
    """What a player can be noted as having asked for, while a match is open. The values are stored."""

    GIVE_UP = "give_up"
    HINT = "hint"
    SOLVER = "solver"


@dataclass(frozen=True, kw_only=True)
class Match(SavedMatch):
    """It never changes: each method that plays gives a new one, for `Repository.commit`."""

    mode: "Mode"
    lexicon: Lexicon
    opponent: Opponent
    outcome: Outcome | None = None

    @classmethod
    def of(cls, saved: SavedMatch, mode: "Mode", lexicon: Lexicon) -> Self:
        match, outcome = cls.__new__(cls), saved.outcome and Outcome(saved.outcome)
        vars(match).update(vars(saved), mode=mode, lexicon=lexicon, opponent=Opponent(saved.opponent), outcome=outcome)
        return match

    def carrying_on(self, game: Game) -> Self:
        """With that game as its own, if it is the same, which spares working out its positions again."""
        is_same = [(t.guess, t.marks) for t in game.turns] == [(t.guess, t.marks) for t in self.turns]
        return (
            self._with(game=game) if is_same and game.outcome is self.outcome and game.lexicon is self.lexicon else self
        )

    @cached_property
    def game(self) -> Game:
        """The engine's reading of the stored marks. It is for looking at, and must not be played on."""
        rules = Rules(length=self.length, opponent=self.opponent, hard=self.hard, seed=self.seed, target=self.target)
        turns = (Turn(t.guess, t.marks, t.remaining, t.proved, t.passed_over) for t in self.turns)
        game = Game(rules, self.lexicon, turns)
        if self.outcome is Outcome.GAVE_UP:
            game.give_up()
        return game

    @property
    def language(self) -> str:
        return self.lexicon.language.code

    @property
    def has_uploaded_words(self) -> bool:
        return self.lexicon.base is not None

    @property
    def position_key(self) -> Hashable:
        """All that a search from here depends on."""
        return self.lexicon_id, self.opponent, self.hard, self.target, tuple((t.guess, t.marks) for t in self.turns)

    def upper(self, word: str) -> str:
        return self.lexicon.upper(word)

    def spelled(self, word: str) -> str:
        """In capitals, with its accents."""
        return self.lexicon.upper(self.lexicon.spelled(word))

    @property
    def won(self) -> bool:
        return self.outcome is Outcome.WON

    @property
    def ranked(self) -> bool:
        return self.won and not self.payout.unranked

    @property
    def is_private(self) -> bool:
        return self.key.player is not None

    @property
    def in_time(self) -> bool:
        return self.due_at is None or self.active_at <= self.due_at

    def is_from_before(self, today: date) -> bool:
        return self.day is not None and self.day < today

    def involves(self, player: int) -> bool:
        return player == self.starter or player in self.guessers

    @property
    def has_guesses(self) -> bool:
        """Whether there is a turn besides the bot's."""
        return len(self.turns) > self.given

    @property
    def newest_turn(self) -> int:
        """The newest turn's id, or 0."""
        return self.turns[-1].id if self.turns else 0

    @property
    def players(self) -> list[int | None]:
        """Who played each turn."""
        return [turn.player for turn in self.turns]

    @property
    def guessers(self) -> set[int]:
        return {player for player in self.players if player is not None}

    @property
    def counts(self) -> list[int]:
        """How many words fitted at the start, and after each turn."""
        return [len(self.lexicon.answers), *(turn.remaining for turn in self.turns)]

    def asked_by(self, kind: Ask) -> set[int]:
        return {player for other, player in self.asks if other == kind}

    def prompt(self, kind: Ask) -> int | None:
        """The public message that is asking the channel for this."""
        return dict(self.prompts).get(kind)

    def without_prompt(self, kind: Ask) -> Self:
        return replace(self, prompts=tuple(each for each in self.prompts if each[0] != kind))

    def with_turn(self, turn: Turn, player: int | None, at: float) -> Self:
        played = PlayedTurn(
            self.revision + 1, turn.guess, turn.marks, turn.remaining, turn.proved, turn.passed_over, player, at
        )
        return self._as(self.game.copy(turn), (*self.turns, played), at)

    def undone(self, at: float) -> Self:
        (game := self.game.copy()).undo()
        return self._as(game, self.turns[:-1], at).with_help()

    def given_up(self, at: float) -> Self:
        (game := self.game.copy()).give_up()
        return self._as(game, self.turns, at)

    def with_help(self) -> Self:
        return replace(self, assisted=True)

    def with_hint(self) -> Self:
        step = self.hint_step + 1 if self.hinted_turn == self.newest_turn else 1
        return replace(self.with_help(), hinted_turn=self.newest_turn, hint_step=step)

    def with_ask(self, kind: Ask, player: int) -> Self:
        return replace(self, asks=self.asks | {(kind, player)})

    def revised(self, payout: Payout = UNPAID) -> Self:
        """With the next revision, as it stands once it has been written."""
        return self._with(revision=self.revision + 1, payout=payout)

    def _as(self, game: Game, turns: tuple[PlayedTurn, ...], at: float) -> Self:
        asks = frozenset() if game.outcome else self.asks
        return self._with(game=game, turns=turns, outcome=game.outcome, active_at=at, asks=asks)

    def _with(self, **changes: object) -> Self:
        """As `replace`, but it keeps `game`, and takes a tenth of the time."""
        match = object.__new__(type(self))
        vars(match).update(vars(self), **changes)
        return match


@dataclass(frozen=True, slots=True)
class MatchView:
    """A match, with what it takes to show it to whoever asked."""

    match: Match
    settings: Settings
    personal_look: Look | None = None
    postscript: Postscript = None  # the mode's last word on a finished match

    @property
    def private_look(self) -> Look:
        return self.personal_look or self.settings.look
