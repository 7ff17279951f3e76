"""Words as people type them, before any alphabet has its say."""

import unicodedata
from collections.abc import Callable, Iterator

MAX_TYPED = 6000  # the most that Discord lets anyone type into an option
WRAPPING = " \t\r\n\v\f\x85\u2028\u2029\"'`|‘’‚‛“”„‟«»‹›「」"

_INVISIBLE = frozenset({"Mn", "Me", "Cf"})  # accents, variation selectors, zero-width characters
_UNSPLIT_LETTERS = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i"})
_PAIRS = {"ae": "ä", "oe": "ö", "ue": "ü", "ss": "ß"}
_VOWELS = "aeiouy"


class Typed(str):
    """A word that was folded to A to Z before its alphabet was known, and that can still be folded to another."""

    __slots__ = ("original",)
    original: str

    @staticmethod
    def of(text: str, fold: Callable[[str], str] | None = None) -> "Typed":
        """One that has been folded already stays as it is, unless another way to `fold` is given."""
        if isinstance(text, Typed) and fold is None:
            return text
        original = text.original if isinstance(text, Typed) else text
        word = Typed((fold or normalise)(original))
        word.original = original
        return word


def normalise(text: str) -> str:
    """Drop what makes no difference in A to Z: case, wrapping, accents, width and invisible characters."""
    if len(text) > MAX_TYPED:
        return text
    if not text.isascii():
        text = bare(text).casefold().translate(_UNSPLIT_LETTERS)
    return text.lower().strip(WRAPPING)


def bare(text: str) -> str:
    """Without accents, width or invisible characters, but in its own case."""
    return "".join(c for c in unicodedata.normalize("NFKD", text) if unicodedata.category(c) not in _INVISIBLE)


def composed(text: str) -> str:
    """Each letter as one code point with its accents, without width or invisible characters."""
    if text.isascii():
        return text
    joined = unicodedata.normalize("NFKC", "".join(c for c in text if unicodedata.category(c) != "Cf"))
    return "".join(c for c in joined if unicodedata.category(c) not in _INVISIBLE)


def with_pairs_joined(word: str, letters: str) -> list[str]:
    """Without the keys, or in capitals, German is typed as SCHOEN and GROESSE. The word itself is among these."""
    ways = [word]
    for pair, letter in _PAIRS.items():
        ways += [way.replace(pair, letter) for way in ways if letter in letters]
    return ways


def slips(word: str, length: int, letters: str) -> Iterator[str]:
    """Every spelling of `length` letters that is one slip away, the likelier slips first."""
    if len(word) == length + 1:
        doubled_first = sorted(range(len(word)), key=lambda i: word[i] != word[i - 1 : i])
        yield from (word[:i] + word[i + 1 :] for i in doubled_first)
    elif len(word) == length - 1:
        yield from (word[:i] + letter + word[i:] for i in reversed(range(length)) for letter in letters)
    elif len(word) == length:
        yield from _swaps_and_wrong_letters(word, letters)


def _swaps_and_wrong_letters(word: str, letters: str) -> Iterator[str]:
    """A keyboard that lacks Ñ or Ö gives N or O, so a missing accent comes first."""
    for letter in letters.lstrip("abcdefghijklmnopqrstuvwxyz"):
        plain = normalise(letter)
        yield from (word[:i] + letter + word[i + 1 :] for i in range(len(word)) if word[i] == plain)
    for i in range(len(word) - 1):
        yield word[:i] + word[i + 1] + word[i] + word[i + 2 :]
    for vowels in (True, False):
        for i in reversed(range(len(word))):
            for letter in letters:
                if (letter in _VOWELS and word[i] in _VOWELS) is vowels:
                    yield word[:i] + letter + word[i + 1 :]
