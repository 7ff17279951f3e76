"""Turn a spelling into the letters that a player types."""

import unicodedata
from dataclasses import dataclass

_LIGATURES = {"ß": "ss", "œ": "oe", "æ": "ae"}


@dataclass(frozen=True)
class Alphabet:
    """The letters on a language's keyboard, and the lengths of its words."""

    letters: frozenset[str]
    lengths: range

    def fold(self, spelling: str) -> str:
        """Keep the alphabet's letters, spell out the ligatures, and take the accents off the rest."""
        if spelling.isascii():
            return spelling
        return "".join(letter if letter in self.letters else _plain(letter) for letter in spelling)

    def is_playable(self, word: str) -> bool:
        """Say whether a folded word has a shipped length and only these letters."""
        return len(word) in self.lengths and self.letters.issuperset(word)


def _plain(letter: str) -> str:
    return _LIGATURES.get(letter) or unicodedata.normalize("NFD", letter)[0]
