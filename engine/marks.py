"""Score a guess against one word, or against many at once.

Marks are a string of digits: 0 grey, 1 yellow, 2 green. A *code* is that string read in base 3.
"""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Self

import numpy as np
from numpy.typing import NDArray

from engine.alphabet import Alphabet

GREY, YELLOW, GREEN = "012"

Bytes = NDArray[np.uint8]
Codes = NDArray[np.uint32]
Indices = NDArray[np.intp]


def score(guess: str, word: str) -> str:
    """The marks that `guess` gets if the answer is `word`. The two are compared as they are given."""
    spare = [letter for guessed, letter in zip(guess, word, strict=True) if guessed != letter]
    marks = []
    for guessed, letter in zip(guess, word, strict=True):
        if guessed == letter:
            marks.append(GREEN)
        elif guessed in spare:
            spare.remove(guessed)
            marks.append(YELLOW)
        else:
            marks.append(GREY)
    return "".join(marks)


def to_code(marks: str) -> int:
    return int(marks, 3)


@lru_cache(maxsize=4096)
def to_marks(code: int, length: int) -> str:
    return np.base_repr(code, 3).zfill(length)


@cache
def tie_break(length: int) -> NDArray[np.int32]:
    """For each code, a number that orders replies by greens, then yellows, then the code itself."""
    codes = np.arange(3**length, dtype=np.int32)
    colours = np.zeros_like(codes)
    for place in range(length):
        colours += np.array([0, 1, length + 1], np.int32)[codes // 3**place % 3]
    colours *= 3**length
    return colours + codes


@dataclass(frozen=True, slots=True, eq=False)
class Columns:
    """Many words, one to a column, so that each step of scoring is one operation on a contiguous row."""

    letters: Bytes  # [place, word]
    counts: Bytes  # [letter, word]
    alphabet: Alphabet

    @classmethod
    def of(cls, rows: Bytes, alphabet: Alphabet) -> Self:
        letters = np.ascontiguousarray(rows.T)
        counts = np.zeros((len(alphabet.letters), len(rows)), np.uint8)
        for place in letters:
            counts[place, np.arange(len(rows))] += 1
        return cls(letters, counts, alphabet)

    def take(self, words: Indices) -> "Columns":
        if len(words) == self.counts.shape[1]:  # indices are always ascending, so these are all of them
            return self
        return Columns(self.letters.take(words, axis=1), self.counts.take(words, axis=1), self.alphabet)

    def score(self, guess: str) -> Codes:
        """The code that `guess` gets from each word."""
        letters = np.array([self.alphabet.letters.index(letter) for letter in guess], np.uint8)
        green = (self.letters == letters[:, None]).view(np.uint8)
        marks = green + (self.counts[letters] > 0)
        for letter in {letter for letter in guess if guess.count(letter) > 1}:
            places = [place for place, other in enumerate(guess) if other == letter]
            spare = self.counts[letters[places[0]]] - green[places].sum(axis=0, dtype=np.uint8)
            for place in places:
                yellow = (spare > 0) & (green[place] == 0)
                spare -= yellow
                marks[place] = 2 * green[place] + yellow
        codes: Codes = marks[0].astype(np.uint32)
        for row in marks[1:]:
            codes *= 3
            codes += row
        return codes
