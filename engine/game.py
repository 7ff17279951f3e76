"""One game: guess, undo, give up; and the three opponents who reply."""

import hashlib
import random
from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import replace
from itertools import count

from engine.hard_mode import broken_clue
from engine.lexicon import Lexicon
from engine.marks import GREEN, score
from engine.position import Bucket, Position
from engine.refusals import (
    BadOptions,
    BreaksHardMode,
    GameOver,
    NotAllowed,
    NotLetters,
    Refusal,
    Repeated,
    TurnCap,
    UnknownWord,
    WrongLength,
)
from engine.rules import FIXED_GUESSES, TURN_CAP, Opponent, Outcome, Rules, Turn
from engine.spelling import with_pairs_joined
from engine.text import Text, as_is, sentences, tr, tr_n


class Game:
    """A game under `rules`, on the shipped lists unless given a `lexicon`.

    `turns` resumes a game. Their marks are taken as they are: the opponent is never asked twice.
    """

    def __init__(self, rules: Rules | None = None, lexicon: Lexicon | None = None, turns: Iterable[Turn] = ()) -> None:
        self.rules = rules or Rules(length=lexicon.length if lexicon else 5)
        self.lexicon = lexicon or Lexicon.load(self.rules.length)
        if self.lexicon.length != self.rules.length:
            lengths = self.rules.length, self.lexicon.length
            raise BadOptions(as_is("The rules ask for {} letters, and the words have {}.", *lengths))
        if self.rules.target is not None:
            self.rules = replace(self.rules, target=self._read_target(self.rules.target))
        self._turns = list(turns)
        words = self.lexicon.widened if self.rules.secret else self.lexicon
        self._positions = [Position.start(words, hard=self.rules.hard)]  # before each turn, made on demand
        self._gave_up = False
        is_fixed = self.rules.opponent is Opponent.FIXED
        self._secret = (self.rules.secret or secret_word(self.lexicon, self.rules, self._turns)) if is_fixed else None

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
        if self._secret:
            return self._secret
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
            word = self._read(text)
        except WrongLength as refusal:
            raise WrongLength(sentences(refusal.text, self._offer(self.lexicon.alphabet.fold(text)))) from None
        shown = self.lexicon.upper(word)
        if word not in self.lexicon:
            raise UnknownWord(sentences(tr("{word} is not in the word list.", word=shown), self._offer(word)))
        for number, turn in enumerate(self._turns, 1):
            if turn.guess == word:
                raise Repeated(tr("{word} has been played already, as guess {number}.", word=shown, number=number))
        for turn in self._turns if self.rules.hard else ():
            if broken := broken_clue(word, turn.guess, turn.marks, self.lexicon.alphabet):
                raise BreaksHardMode(broken)
        return word

    def guess(self, text: str) -> Turn:
        self._turns.append(turn := self.reply(text))
        return turn

    def reply(self, text: str) -> Turn:
        """The turn that `guess` would play."""
        word = self.check(text)
        if self._secret:
            return fixed(self.position(), word, self._secret)
        return (perfect if self.rules.opponent is Opponent.PERFECT else classic)(self.position(), word)

    def copy(self, *more: Turn) -> "Game":
        """A game of its own, with any further turns. It keeps the positions that have been worked out."""
        other = copy(self)
        other._turns, other._positions = [*self._turns, *more], self._positions.copy()
        return other

    def rewound(self, played: int) -> "Game":
        """A game of its own, with only the first `played` turns. A fixed opponent keeps its word."""
        other = Game(self.rules, self.lexicon, self._turns[:played])
        other._secret = self._secret
        return other

    def random_word(self, chance: random.Random | None = None) -> str:
        """An ordinary word that may be played now."""
        if self.rules.target is not None:
            raise NotAllowed(tr("A challenge has no random guess: it would nearly always lose."))
        self._check_room()
        played = {turn.guess for turn in self._turns}
        words = [word for word in (self.candidates if self.rules.hard else self.lexicon.answers) if word not in played]
        return (chance or random).choice(list(filter(self.lexicon.may_volunteer, words)) or words)

    def undo(self) -> Turn:
        """Take back the last guess. That reopens a challenge which the guess lost."""
        if self.rules.opponent is Opponent.FIXED:
            raise NotAllowed(tr("There is no undo against the fixed opponent: you have seen the marks."))
        if self.outcome is not Outcome.LOST:
            self._check_open()
        if not self._turns:
            raise NotAllowed(tr("There is no guess to take back."))
        del self._positions[len(self._turns) :]
        return self._turns.pop()

    def give_up(self) -> None:
        self._check_open()
        self._gave_up = True

    def _check_open(self) -> None:
        if self.outcome is not None:
            raise GameOver(tr("That game is over."))

    def _check_room(self) -> None:
        self._check_open()
        if len(self._turns) >= TURN_CAP:
            raise TurnCap(
                tr("This game has reached {most} guesses, the most there can be. /giveup ends it.", most=TURN_CAP)
            )

    def _read(self, text: str) -> str:
        """The word that was typed, if it has the right letters and the right number of them."""
        alphabet, length = self.lexicon.alphabet, self.rules.length
        word = alphabet.fold(text)
        for joined in with_pairs_joined(word, alphabet.letters) if length < len(word) <= 2 * length else ():
            if joined in self.lexicon:
                return joined
        if len(word) != length and alphabet.spells(word) and len(word) <= 20:
            raise WrongLength(
                tr_n(
                    "{word} has {n} letter, and this game needs {length}.",
                    "{word} has {n} letters, and this game needs {length}.",
                    len(word),
                    word=alphabet.upper(word),
                    length=length,
                )
            )
        if len(word) != length:
            raise WrongLength(
                tr_n(
                    "That has {n} character, and this game needs {length} letters.",
                    "That has {n} characters, and this game needs {length} letters.",
                    len(word),
                    length=length,
                )
            )
        if not alphabet.spells(word):
            letters = tr("Use only these letters: {letters}.", letters=" ".join(alphabet.capitals.values()))
            raise NotLetters(tr("Use only the letters A to Z.") if alphabet.is_a_to_z else letters)
        return word

    def _read_target(self, typed: str) -> str:
        target = self.lexicon.alphabet.fold(typed)
        try:
            self._read(target)
        except Refusal as refusal:
            raise BadOptions(sentences(tr("That cannot be the target."), refusal.text)) from None
        if not self.lexicon.is_answer(target):
            word = self.lexicon.upper(target)
            raise BadOptions(tr("{word} is not one of the answers, so it cannot be the target.", word=word))
        return target

    def _offer(self, word: str) -> Text | None:
        played = {turn.guess for turn in self._turns}
        near = [self.lexicon.upper(other) for other in self.lexicon.near_misses(word) if other not in played]
        if len(near) > 1:
            return tr("Did you mean {word} or {other}?", word=near[0], other=near[1])
        return tr("Did you mean {word}?", word=near[0]) if near else None


def classic(position: Position, guess: str) -> Turn:
    kept = position.classic_bucket(guess)
    return Turn(guess, kept.marks, len(kept))


def perfect(position: Position, guess: str) -> Turn:
    from engine.solver.perfect import hardest_bucket  # late: it brings in Numba, which other games do without

    buckets = position.buckets(guess)
    kept, proved = hardest_bucket(position, guess, buckets)
    largest = len(buckets[0])
    return Turn(guess, kept.marks, len(kept), proved, largest if largest > len(kept) else None)


def fixed(position: Position, guess: str, word: str) -> Turn:
    marks = score(guess, word)
    return Turn(guess, marks, len(position.after(guess, marks)))


def secret_word(lexicon: Lexicon, rules: Rules, turns: Sequence[Turn] = ()) -> str:
    """Return the seed's word. A seed that draws a withdrawn word draws again.

    A game that began before its word was withdrawn keeps that word, if the marks of its `turns` rule out the later one.
    """
    drawn: list[str] = []
    for draw in count():
        # A hash, not `random`, whose sequences may change between Python versions. Shared seeds depend on these lines.
        digest = hashlib.sha256(f"absurdle fixed {rules.seed}{' again' * draw}".encode()).digest()
        drawn.append(lexicon.answers[int.from_bytes(digest) % len(lexicon.answers)])
        if lexicon.may_volunteer(drawn[-1]):
            break
    fitting = [word for word in drawn if all(score(turn.guess, word) == turn.marks for turn in turns)]
    return (fitting or drawn)[-1]
