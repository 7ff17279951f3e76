"""Words as people type them."""

import unicodedata
from collections.abc import Iterator
from string import ascii_lowercase

from engine.refusals import NotLetters, WrongLength

MAX_TYPED = 6000  # the most that Discord lets anyone type into an option

_WRAPPING = " \t\r\n\v\f\x85\u2028\u2029\"'`|‘’‚‛“”„‟«»‹›「」"
_INVISIBLE = frozenset({"Mn", "Me", "Cf"})  # accents, variation selectors, zero-width characters
_UNSPLIT_LETTERS = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i"})


def normalise(text: str) -> str:
    """Drop what makes no difference: case, wrapping, accents, width and invisible characters."""
    if len(text) > MAX_TYPED:
        return text
    if not text.isascii():
        text = bare(text).casefold().translate(_UNSPLIT_LETTERS)
    return text.lower().strip(_WRAPPING)


def bare(text: str) -> str:
    """Without accents, width or invisible characters, but in its own case."""
    return "".join(c for c in unicodedata.normalize("NFKD", text) if unicodedata.category(c) not in _INVISIBLE)


def is_letters(word: str) -> bool:
    return word.isascii() and word.isalpha()


def read_word(text: str, length: int) -> str:
    """The word that was typed, if it is `length` letters."""
    word = normalise(text)
    if len(word) != length:
        if is_letters(word) and len(word) <= 20:
            raise WrongLength(f"{word.upper()} has {counted(len(word), 'letter')}, and this game needs {length}.")
        raise WrongLength(f"That has {counted(len(word), 'character')}, and this game needs {length} letters.")
    if not is_letters(word):
        raise NotLetters("Use only the letters A to Z.")
    return word


def slips(word: str, length: int) -> Iterator[str]:
    """Every spelling of `length` letters that is one slip away, the likelier slips first."""
    if len(word) == length + 1:
        doubled_first = sorted(range(len(word)), key=lambda i: word[i] != word[i - 1 : i])
        yield from (word[:i] + word[i + 1 :] for i in doubled_first)
    elif len(word) == length - 1:
        yield from (word[:i] + letter + word[i:] for i in reversed(range(length)) for letter in ascii_lowercase)
    elif len(word) == length:
        yield from _swaps_and_wrong_letters(word)


def _swaps_and_wrong_letters(word: str) -> Iterator[str]:
    for i in range(len(word) - 1):
        yield word[:i] + word[i + 1] + word[i] + word[i + 2 :]
    for vowels in (True, False):
        for i in reversed(range(len(word))):
            for letter in ascii_lowercase:
                if (letter in "aeiouy" and word[i] in "aeiouy") is vowels:
                    yield word[:i] + letter + word[i + 1 :]


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "es" if noun.endswith("s") else "s")


def listed(items: list[str], most: int, total: int | None = None) -> str:
    """`A, B and C`, or `A, B and 7 more`."""
    shown, rest = items[:most], (total or len(items)) - len(items[:most])
    shown += [f"{rest:,} more"] if rest else []
    return " and ".join(filter(None, (", ".join(shown[:-1]), *shown[-1:])))


def ordinal(number: int) -> str:
    """1st to 20th."""
    return f"{number}" + {1: "st", 2: "nd", 3: "rd"}.get(number, "th")
