"""A match: one stored game, with its key, mode, players and times."""

from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, Self

from bot.service.model.mode import Mode
from bot.service.model.settings import Look, Settings
from bot.service.model.summaries import Summary
from bot.store.entries import Standings
from bot.store.values import PlayedTurn, SavedMatch
from engine import Game, Lexicon, Opponent, Outcome, Rules, Turn


class Ask(StrEnum):
    """What a player can be noted as having asked for, while a match is open. The values are stored."""

    GIVE_UP = "give_up"
    HINT = "hint"
    SOLVER = "solver"


@dataclass(frozen=True, kw_only=True)
class Match(SavedMatch):
    """A match is frozen. Each method that plays returns a new match, to be passed to `Repository.commit`."""

    mode: Mode
    game: Game = field(compare=False)  # the engine's reading of the stored marks; never play on it
    opponent: Opponent
    outcome: Outcome | None = None

    @classmethod
    def of(cls, saved: SavedMatch, mode: Mode, lexicon: Lexicon, earlier: Game | None = None) -> Self:
        """Resume a stored match. If `earlier` is the same game, reuse it, since its positions are worked out."""
        opponent, outcome = Opponent(saved.opponent), Outcome(saved.outcome) if saved.outcome else None
        rows, game = [(turn.guess, turn.marks) for turn in saved.turns], earlier
        if not (game and game.outcome is outcome and [(turn.guess, turn.marks) for turn in game.turns] == rows):
            rules = Rules(length=saved.length, opponent=opponent, hard=saved.hard, seed=saved.seed, target=saved.target)
            game = Game(
                rules, lexicon, (Turn(t.guess, t.marks, t.remaining, t.proved, t.passed_over) for t in saved.turns)
            )
            if outcome is Outcome.GAVE_UP:
                game.give_up()
        fields: dict[str, Any] = dict(vars(saved), mode=mode, game=game, opponent=opponent, outcome=outcome)
        return cls(**fields)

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
        return self.lexicon_id, self.opponent, self.hard, self.target, tuple((t.guess, t.marks) for t in self.turns)

    def upper(self, word: str) -> str:
        return self.lexicon.upper(word)

    def spelled(self, word: str) -> str:
        """Return a word in capitals, with its accents."""
        return self.lexicon.upper(self.lexicon.spelled(word))

    @property
    def won(self) -> bool:
        return self.outcome is Outcome.WON

    @property
    def ranked(self) -> bool:
        return self.won and not self.payout.unranked

    @property
    def may_be_ranked(self) -> bool:
        return self.mode.is_scored(self) and not (self.assisted or self.seed_typed or self.has_uploaded_words)

    @property
    def is_private(self) -> bool:
        return self.key.player is not None

    @property
    def can_be_reopened(self) -> bool:
        """Whether this is a lost challenge, which undo reopens."""
        return self.outcome is Outcome.LOST and self.target is not None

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
    def newest_round(self) -> int:
        """The id of the newest turn that a round played, or 0."""
        return next((turn.id for turn in reversed(self.turns) if turn.sharers), 0)

    @property
    def players(self) -> list[int | None]:
        """Who played each turn."""
        return [turn.player for turn in self.turns]

    @property
    def guessers(self) -> set[int]:
        """The players who have guessed, or entered a word in some round."""
        return set(self.last_moves)

    @property
    def last_moves(self) -> dict[int, float]:
        """When each of the guessers last guessed or entered a word."""
        moves = {turn.player: turn.at for turn in self.turns if turn.player is not None}
        return moves | {each.player: max(each.moved_at, moves.get(each.player, 0)) for each in self.entrants}

    @property
    def counts(self) -> list[int]:
        """How many words fitted at the start, and after each turn."""
        return [len(self.lexicon.answers), *(turn.remaining for turn in self.turns)]

    def asked_by(self, kind: Ask) -> set[int]:
        return {player for other, player in self.asks if other == kind}

    def prompt(self, kind: Ask) -> int | None:
        """Return the public message that asks the channel for votes or for a hint."""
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
        undone = (*self.undone_turns, self.newest_turn)
        return replace(self._as(game, self.turns[:-1], at).with_help(), undone_turns=undone)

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

    def revised(self) -> Self:
        return replace(self, revision=self.revision + 1)

    def _as(self, game: Game, turns: tuple[PlayedTurn, ...], at: float) -> Self:
        asks, closes_at = (frozenset(), None) if game.outcome else (self.asks, self.closes_at)
        return replace(self, game=game, turns=turns, outcome=game.outcome, active_at=at, asks=asks, closes_at=closes_at)


@dataclass(frozen=True, slots=True)
class MatchView:
    """A match, with what a renderer needs to show it."""

    match: Match
    settings: Settings
    personal_look: Look | None = None  # of the player who asked
    summary: Summary = None
    standings: Standings | None = None  # once the match has had a round

    @property
    def private_look(self) -> Look:
        return self.personal_look or self.settings.look


@dataclass(frozen=True, slots=True)
class Entered:
    """A valid guess that is waiting in a round."""

    view: MatchView
    word: str
