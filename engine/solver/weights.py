"""How likely each valid word is to be the answer of some other game."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from engine.languages import ENGLISH, Language
from engine.lexicon import Lexicon

ANSWER = 10_000
_BY_GRADE = (10, 30, 80, 200, 500, 1200, 2500, 4000, 5000)
_PLURAL_DISCOUNT, _PAST_DISCOUNT, _CRUDE_DISCOUNT = 30, 10, 4


@lru_cache(maxsize=8)
def weights(lexicon: Lexicon) -> NDArray[np.int64]:
    """Return each guess's weight, a whole number from 1 to `ANSWER`."""
    grades = lexicon.language.commonness(lexicon.length)
    graded = (_BY_GRADE[grades.get(word, 0)] // _discount(word, lexicon.language) for word in lexicon.guesses)
    found = np.maximum(1, np.fromiter(graded, np.int64))
    found[lexicon.answer_as_guess] = ANSWER
    return found


def _discount(word: str, language: Language) -> int:
    """Return the divisor of a word's weight. Outside English, the grades already allow for inflections."""
    is_english = language.code == ENGLISH
    if is_english and word.endswith("s") and not word.endswith(("ss", "us", "sis")):
        return _PLURAL_DISCOUNT
    if is_english and word.endswith("ed") and not word.endswith("eed"):
        return _PAST_DISCOUNT
    return _CRUDE_DISCOUNT if word in language.withheld else 1
