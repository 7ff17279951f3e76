"""Normalise words as people type them, without reference to a game's alphabet.

Unicode normalisation sorts each run of combining marks in quadratic time, and holds the GIL while it does. All text
therefore reaches it through `_in_form`, which limits both the length of the text and the length of a run.
"""

import re
import unicodedata
from collections.abc import Callable, Container, Iterator
from functools import cache
from typing import Literal

MAX_TYPED = 6000  # the most that Discord lets anyone type into an option
WRAPPING = " \t\r\n\v\f\x85\u2028\u2029\"'`|‘’‚‛“”„‟«»‹›「」"
PUNCTUATION = ".,!?;:¡¿。、،؛؟।։"  # what a phone's keyboard, or dictation, adds to a word

_MOST_MARKS = 30  # in a row, as in Unicode's stream-safe text format
_MOST_GROWTH = 4  # a letter decomposes into four code points at most, but one Arabic ligature becomes 18
_LONGEST_WORD = 400  # in code points, which is room for 11 letters with the most marks on each
_INVISIBLE = frozenset({"Mn", "Me", "Cf"})  # accents, variation selectors, zero-width characters
_UNSPLIT_LETTERS = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i"})
_PAIRS = {"ae": "ä", "oe": "ö", "ue": "ü", "ss": "ß"}
_NOT_AN_UMLAUT = r"(?!(?<=[aqä])ue|(?<=e)(?<![gb]e)ue)"  # as in BAUER, QUER and FEUER, but not in GEUEBT
_VOWELS = "aeiouy"


def normalise(text: str, punctuation: str = PUNCTUATION) -> str:
    """Drop what makes no difference in A to Z: case, wrapping, punctuation, accents, width and invisible signs."""
    return folded(text, _in_a_to_z, punctuation)


def folded(text: str, fold: Callable[[str], str], punctuation: str) -> str:
    """Apply `fold` to one word or name, and unwrap the result. Text that is far too long for a word is not folded."""
    if len(text) > MAX_TYPED:
        return text
    if not text.isascii() and len(text) > _LONGEST_WORD:
        text = _with_few_marks(text).strip().strip(WRAPPING)
        if len(text) > _LONGEST_WORD:
            return text
    word = fold(text).strip(WRAPPING)
    return word if word.isalpha() else word.strip(WRAPPING + punctuation) or word


def bare(text: str) -> str:
    """Remove accents, full-width forms and invisible characters, and keep the case."""
    return _in_form("NFKD", text)


def composed(text: str) -> str:
    """Compose each letter with its accents, and remove full-width forms and invisible characters."""
    return _in_form("NFKC", text)


def _in_a_to_z(text: str) -> str:
    return text.lower() if text.isascii() else bare(text).casefold().translate(_UNSPLIT_LETTERS).lower()


def _in_form(form: Literal["NFKC", "NFKD"], text: str) -> str:
    """Normalise `text` and drop its invisible characters. Text that is, or would become, too long is unchanged."""
    if text.isascii() or len(text) > MAX_TYPED:
        return text
    text = _with_few_marks(text)
    if not text.isprintable():  # a zero-width character would keep a letter and its accent apart
        text = _without(text, {"Cf"})
    normal = unicodedata.normalize(form, text)
    if len(normal) > _MOST_GROWTH * len(text):
        return text
    return normal if normal.isalpha() else _without(normal, _INVISIBLE)


def _without(text: str, categories: Container[str]) -> str:
    unwanted = {ord(each): None for each in set(text) if unicodedata.category(each) in categories}
    return text.translate(unwanted) if unwanted else text


def _with_few_marks(text: str) -> str:
    return text if len(text) <= _MOST_MARKS else _run_of_marks().sub(r"\1", text)


@cache
def _run_of_marks() -> re.Pattern[str]:
    """Match a run that is too long, and capture the part to keep.

    Zero-width characters count, because removing them joins two runs. So do the two half-width Japanese voicing
    signs, which are letters that decompose into marks. Beyond plane 0, each range in a character class is tried in
    turn, so two wide ranges stand for the marks there. No word has 30 characters from those ranges either.
    """
    kinds = {"Mc", *_INVISIBLE}
    marks = "".join(each for each in map(chr, range(0x10000)) if unicodedata.category(each) in kinds)
    mark = f"[{marks}\uff9e\uff9f\U00010000-\U0001efff\U000e0000-\U000e0fff]"
    return re.compile(f"({mark}(?<!{mark}{{2}}){mark}{{{_MOST_MARKS - 1}}}){mark}+")


def with_pairs_joined(word: str, letters: str) -> list[str]:
    """Return the word and its readings with umlauts or ß, since German is also typed as SCHOEN and GROESSE."""
    ways = [word]
    for pair, letter in _PAIRS.items():
        ways += [way.replace(pair, letter) for way in ways if letter in letters]
    return ways


def joined_to_length(word: str, length: int, letters: str) -> str:
    """Read KUECHE as KÜCHE without a word list, if that gives `length` letters. Otherwise return `word` unchanged."""
    joined = word
    for pair, letter in _PAIRS.items():
        if letter in letters and len(joined) > length:
            joined = re.sub(_NOT_AN_UMLAUT + pair, letter, joined, count=len(joined) - length)
    return joined if len(joined) == length else word


def slips(word: str, length: int, letters: str) -> Iterator[str]:
    """Yield every spelling of `length` letters that is one typing mistake away, the likelier mistakes first."""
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
