"""One game: guess, undo, give up."""

import random
from collections.abc import Iterable
from copy import copy

from engine.hard_mode import broken_clue
from engine.lexicon import Lexicon
from engine.marks import GREEN, score
from engine.opponents import OPPONENTS, secret_word
from engine.position import Bucket, Position
from engine.refusals import (
    BadOptions,
    BreaksHardMode,
    GameOver,
    NotAllowed,
    Refusal,
    Repeated,
    TurnCap,
    UnknownWord,
    WrongLength,
)
from engine.rules import FIXED_GUESSES, TURN_CAP, Opponent, Outcome, Rules, Turn
from engine.spelling import normalise, read_word


class Game:
    """A game under `rules`, on the shipped lists unless given a `lexicon`.

    `turns` resumes a game. Their marks are taken as they are: the opponent is never asked twice.
    """

    def __init__(self, rules: Rules | None = None, lexicon: Lexicon | None = None, turns: Iterable[Turn] = ()) -> None:
        self.rules = rules or Rules(length=lexicon.length if lexicon else 5)
        self.lexicon = lexicon or Lexicon.load(self.rules.length)
        if self.lexicon.length != self.rules.length:
            raise BadOptions(
                f"The rules ask for {self.rules.length} letters, and the words have {self.lexicon.length}."
            )
        if self.rules.target is not None:
            self._check_target(self.rules.target)
        self._turns = list(turns)
        self._positions = [Position.start(self.lexicon, hard=self.rules.hard)]  # before each turn, made on demand
        self._gave_up = False

    @property
    def turns(self) -> tuple[Turn, ...]:
        return tuple(self._turns)

    @property
    def candidates(self) -> list[str]:
        """The answers that fit every row, in alphabetical order."""
        return self.position().words

    @property
    def outcome(self) -> Outcome | None:
        if self._gave_up:
            return Outcome.GAVE_UP
        if not self._turns:
            return None
        last, target = self._turns[-1], self.rules.target
        if target is not None and score(last.guess, target) != last.marks:
            return Outcome.LOST
        if set(last.marks) == {GREEN}:
            return Outcome.WON
        if self.rules.opponent is Opponent.FIXED and len(self._turns) >= FIXED_GUESSES:
            return Outcome.LOST
        return None

    @property
    def word(self) -> str | None:
        """The word, once the game is over and there is only one that it can be."""
        if self.outcome is None:
            return None
        if self.rules.opponent is Opponent.FIXED:
            return secret_word(self.lexicon, self.rules)
        position = self.position()
        return position.words[0] if len(position) == 1 else None

    @property
    def keyboard(self) -> dict[str, str]:
        """The best mark that each letter tried so far has had."""
        best: dict[str, str] = {}
        for turn in self._turns:
            for letter, mark in zip(turn.guess, turn.marks, strict=True):
                best[letter] = max(mark, best.get(letter, mark))
        return best

    def position(self, played: int | None = None) -> Position:
        """The position after the first `played` turns, or after all of them."""
        played = len(self._turns) if played is None else played
        for turn in self._turns[len(self._positions) - 1 : played]:
            before = self._positions[-1]
            unchanged = turn.remaining == len(before) and not self.rules.hard
            self._positions.append(before if unchanged else before.after(turn.guess, turn.marks))
        return self._positions[played]

    def miss(self) -> Bucket:
        """The bucket that a challenge's target fell in at the last guess."""
        guess = self._turns[-1].guess
        marks = score(guess, str(self.rules.target))
        return Bucket(marks, self.position(len(self._turns) - 1).after(guess, marks).members)

    def check(self, text: str) -> str:
        """The word that `text` would play. Raises the `Refusal` that `guess` would."""
        self._check_room()
        try:
            word = read_word(text, self.rules.length)
        except WrongLength as refusal:
            raise WrongLength(f"{refusal}{self._offer(normalise(text))}") from None
        if word not in self.lexicon:
            raise UnknownWord(f"{word.upper()} is not in the word list.{self._offer(word)}")
        for number, turn in enumerate(self._turns, 1):
            if turn.guess == word:
                raise Repeated(f"{word.upper()} has been played already, as guess {number}.")
        if broken := self._broken_clue(word):
            raise BreaksHardMode(f"Hard mode: {broken}.")
        return word

    def guess(self, text: str) -> Turn:
        self._turns.append(turn := self.reply(text))
        return turn

    def reply(self, text: str) -> Turn:
        """The turn that `guess` would play."""
        word = self.check(text)
        return OPPONENTS[self.rules.opponent](self.position(), word, self.rules)

    def copy(self, *more: Turn) -> "Game":
        """A game of its own, with any further turns. It keeps the positions that have been worked out."""
        other = copy(self)
        other._turns, other._positions = [*self._turns, *more], self._positions.copy()
        return other

    def random_word(self, chance: random.Random | None = None) -> str:
        """An ordinary word that may be played now."""
        if self.rules.target is not None:
            raise NotAllowed("A challenge has no random guess: it would nearly always lose.")
        self._check_room()
        played = {turn.guess for turn in self._turns}
        words = self.candidates if self.rules.hard else self.lexicon.answers
        return (chance or random).choice([word for word in words if word not in played])

    def undo(self) -> Turn:
        """Take back the last guess. That reopens a challenge which the guess lost."""
        if self.rules.opponent is Opponent.FIXED:
            raise NotAllowed("There is no undo against the fixed opponent: you have seen the marks.")
        if self.outcome is not Outcome.LOST:
            self._check_open()
        if not self._turns:
            raise NotAllowed("There is no guess to take back.")
        del self._positions[len(self._turns) :]
        return self._turns.pop()

    def give_up(self) -> None:
        self._check_open()
        self._gave_up = True

    def _check_open(self) -> None:
        if self.outcome is not None:
            raise GameOver("That game is over.")

    def _check_room(self) -> None:
        self._check_open()
        if len(self._turns) >= TURN_CAP:
            raise TurnCap(f"This game has reached {TURN_CAP:,} guesses, the most there can be. /giveup ends it.")

    def _check_target(self, target: str) -> None:
        try:
            read_word(target, self.rules.length)
        except Refusal as refusal:
            raise BadOptions(f"That cannot be the target. {refusal}") from None
        if not self.lexicon.is_answer(target):
            raise BadOptions(f"{target.upper()} is not one of the answers, so it cannot be the target.")

    def _broken_clue(self, word: str) -> str | None:
        for turn in self._turns if self.rules.hard else ():
            if broken := broken_clue(word, turn.guess, turn.marks):
                return f"{broken} (from {turn.guess.upper()})"
        return None

    def _offer(self, word: str) -> str:
        played = {turn.guess for turn in self._turns}
        near = [other.upper() for other in self.lexicon.near_misses(word) if other not in played][:2]
        return f" Did you mean {' or '.join(near)}?" if near else ""
