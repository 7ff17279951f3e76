"""The words of one length: those that can be the answer, and those that can be guessed."""

import hashlib
from bisect import bisect_left
from collections.abc import Iterable
from functools import cache, cached_property
from os import PathLike
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from engine import wordfiles
from engine.marks import Bytes, Columns, Indices, spell
from engine.refusals import WordListError
from engine.rules import LENGTHS, check_length
from engine.spelling import is_letters, normalise, slips

CRUDE = 2  # the highest level of `Lexicon.obscurity`


class Lexicon:
    """Sorted `answers` and `guesses`. Every answer is also among the guesses."""

    def __init__(self, answers: Iterable[str], guesses: Iterable[str] = ()) -> None:
        self.answers = tuple(sorted({normalise(word) for word in answers}))
        self.guesses = tuple(sorted({*self.answers, *(normalise(word) for word in guesses)}))
        if not self.answers:
            raise WordListError("A word list needs at least one answer.")
        self.length = len(self.answers[0])
        for word in self.guesses:
            if len(word) != self.length or self.length not in LENGTHS or not is_letters(word):
                raise WordListError(f"{word[:40]!r} does not fit: words have one length, 4 to 11 letters, A to Z.")

    @staticmethod
    def load(length: int = 5, folder: str | PathLike[str] | None = None) -> "Lexicon":
        """The shipped lists, or `answers-N.txt` and the optional `guesses-N.txt` in a folder."""
        check_length(length)
        return _shipped(length) if folder is None else _read(Path(folder), length)

    def __contains__(self, word: str) -> bool:
        return _holds(self.guesses, word)

    def is_answer(self, word: str) -> bool:
        return _holds(self.answers, word)

    def is_crude(self, word: str) -> bool:
        return word in wordfiles.crude_words() and not self.is_answer(word)

    def is_familiar(self, word: str) -> bool:
        return word in wordfiles.familiar_words() or self.is_answer(word)

    def near_misses(self, word: str) -> list[str]:
        """Valid words one slip away: the familiar ones, if any are. No game has a say, so they give nothing away."""
        near = [
            other for other in dict.fromkeys(slips(word, self.length)) if other in self and not self.is_crude(other)
        ]
        return [other for other in near if self.is_familiar(other)] or near

    @cached_property
    def id(self) -> str:
        """A hash of the content: the same words give the same id, however they were saved."""
        return hashlib.sha256(f"{' '.join(self.answers)}/{' '.join(self.guesses)}".encode()).hexdigest()[:32]

    @cached_property
    def widened(self) -> "Lexicon":
        """The same words, with every one of them a possible answer."""
        wide = Lexicon(self.guesses)
        wide.obscurity = self.obscurity  # being an answer here does not make a word familiar
        return wide

    @cached_property
    def familiar(self) -> "Lexicon":
        """The same answers, with only the guesses that people know."""
        known = [word for word, level in zip(self.guesses, self.obscurity.tolist(), strict=True) if not level]
        return self if len(known) == len(self.guesses) else Lexicon(self.answers, known)

    @cached_property
    def guess_rows(self) -> Bytes:
        return spell(self.guesses, self.length)

    @cached_property
    def guess_columns(self) -> Columns:
        return Columns.of(self.guess_rows)

    @cached_property
    def answer_columns(self) -> Columns:
        return Columns.of(spell(self.answers, self.length))

    @cached_property
    def answer_as_guess(self) -> Indices:
        """Where each answer stands among the guesses."""
        return np.array([bisect_left(self.guesses, word) for word in self.answers], np.intp)

    @cached_property
    def obscurity(self) -> NDArray[np.int8]:
        """For each guess: 0 if it is familiar, 1 if it is rare, 2 if it is crude."""
        crude, familiar = wordfiles.crude_words(), wordfiles.familiar_words()
        levels = np.array([CRUDE if word in crude else word not in familiar for word in self.guesses], np.int8)
        levels[self.answer_as_guess] = 0
        return levels


def _holds(words: tuple[str, ...], word: str) -> bool:
    place = bisect_left(words, word)
    return place < len(words) and words[place] == word


def _read(folder: Path, length: int) -> Lexicon:
    answers_file, guesses_file = folder / f"answers-{length}.txt", folder / f"guesses-{length}.txt"
    answers = wordfiles.read_words(answers_file, length)
    if not answers:
        raise WordListError(f"The word list {answers_file} has no words in it.")
    return Lexicon(answers, wordfiles.read_words(guesses_file, length) if guesses_file.exists() else ())


@cache
def _shipped(length: int) -> Lexicon:
    return _read(wordfiles.SHIPPED, length)
