"""The letters that a game tells apart, their keyboard, and how everything else folds into them."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil
from string import ascii_lowercase

import numpy as np
from numpy.typing import NDArray

from engine.spelling import PUNCTUATION, bare, composed, folded, normalise

MAX_LETTERS = 64  # the solver keeps a word's letters as the bits of one number
_LONGEST_ROW = 13
_TURKISH_SMALL, _TURKISH_CAPITALS = str.maketrans("Iİ", "ıi"), str.maketrans("i", "İ")
_TWINS = dict(zip("şţșțŞŢȘȚ", "șțşţȘȚŞŢ", strict=True))  # Romanian is typed with either


@dataclass(frozen=True)
class Alphabet:
    rows: tuple[str, ...]  # of the keyboard, in small letters

    @classmethod
    def of_rows(cls, rows: Iterable[str]) -> "Alphabet":
        """Make an alphabet from keyboard rows, and wrap any row that is too long for a phone."""
        sized = ((row, ceil(len(row) / ceil(len(row) / _LONGEST_ROW))) for row in rows if row)
        return cls(tuple(row[at : at + size] for row, size in sized for at in range(0, len(row), size)))

    @classmethod
    def found_in(cls, words: Sequence[str]) -> "Alphabet":
        """Collect the letters of the script that most of the words are in. Greek accents make no new letters."""
        small = Counter("".join(composed(word).lower() for word in words).replace("ς", "σ"))
        scripts: Counter[str] = Counter()
        for letter in filter(str.isalpha, small):
            scripts[_script(letter)] += small[letter]
        script = max(scripts, key=scripts.__getitem__, default="LATIN")
        letters = {letter for letter in small if letter.isalpha() and _script(letter) == script}
        if script == "GREEK":
            letters = set(map(bare, letters))
        if script == "LATIN":
            return cls.of_rows([*A_TO_Z.rows, "".join(sorted(letters - set(ascii_lowercase)))])
        return cls.of_rows(["".join(sorted(letters))])

    @classmethod
    def joining(cls, alphabets: Iterable["Alphabet"]) -> "Alphabet":
        return cls.of_rows(["".join(sorted({letter for each in alphabets for letter in each.letters}))])

    @cached_property
    def letters(self) -> str:
        """The letters are in code point order, which is also the order in which words are sorted."""
        return "".join(sorted("".join(self.rows)))

    @cached_property
    def capitals(self) -> dict[str, str]:
        """Map each small letter to its capital, in dictionary order: Ñ follows N."""
        in_order = sorted(self.letters, key=lambda letter: (normalise(letter), letter))
        return {letter: self.upper(letter) for letter in in_order}

    @property
    def is_a_to_z(self) -> bool:
        return self.letters == ascii_lowercase

    def fold(self, text: str, punctuation: str = PUNCTUATION) -> str:
        """Normalise text as `normalise` does, but keep this alphabet's accented letters distinct."""
        if self.letters.isascii():
            return normalise(text, punctuation)
        return folded(text, lambda word: self.lower(self.bare(word)), punctuation)

    def bare(self, text: str) -> str:
        """Replace letters outside the alphabet with the nearest ones in it. Keep the case, quotes and spaces."""
        if text.isascii():
            return text
        text = composed(text)
        return text.translate({ord(each): self._nearest(each) for each in set(text) - self._either_case if each > "~"})

    def lower(self, text: str) -> str:
        return (text.translate(_TURKISH_SMALL) if "ı" in self.letters else text).lower().replace("ς", "σ")

    def upper(self, word: str) -> str:
        """Return the word in capitals, with exactly one capital for each letter."""
        if "ı" in self.letters:
            word = word.translate(_TURKISH_CAPITALS)
        return (word.replace("ß", "ẞ") if "ß" in self.letters else word).upper()

    def spells(self, word: str) -> bool:
        """Return whether a folded word has only this alphabet's letters."""
        return bool(word) and not word.strip(self.letters)

    def encode(self, words: Sequence[str], length: int) -> NDArray[np.uint8]:
        """Return an array with a row for each word, in which each letter is its index in `letters`."""
        return (
            np.frombuffer("".join(words).translate(self._places).encode("ascii"), np.uint8).reshape(-1, length).copy()
        )

    @cached_property
    def _places(self) -> dict[int, int]:
        return {ord(letter): place for place, letter in enumerate(self.letters)}

    @cached_property
    def _either_case(self) -> frozenset[str]:
        return frozenset(self.letters + self.upper(self.letters))

    def _nearest(self, character: str) -> str:
        """Accents come off one at a time, so that Ǘ is Ü wherever that is a letter."""
        if unicodedata.category(character) in ("Lo", "So") and unicodedata.is_normalized("NFKD", character):
            return character  # it has neither case nor accents, and a paste may have thousands like it
        parts = unicodedata.normalize("NFD", character)
        fewer = [unicodedata.normalize("NFC", parts[0] + mark) for mark in parts[1:]]
        for other in (_TWINS.get(character), *fewer):
            if other in self._either_case:
                return str(other)
        if not character.isalpha():
            return bare(character)
        small = normalise(character)
        return small.upper() if character.isupper() else small


def _script(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0]


A_TO_Z = Alphabet(("qwertyuiop", "asdfghjkl", "zxcvbnm"))
