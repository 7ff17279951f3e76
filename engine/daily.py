"""The daily puzzle's opening guess."""

import hashlib
from datetime import date
from functools import lru_cache
from itertools import chain, count

from engine.lexicon import Lexicon

DAILY_LENGTH = 5
_YEAR = 367  # a date and the same date a leap year later get different openers


def opener(lexicon: Lexicon, day: date) -> str:
    """Return the day's opener. In place of a withdrawn word it takes one from half a shuffle later."""
    cycle = _cycle(lexicon)
    later = (cycle[(day.toordinal() + step) % len(cycle)] for step in count(len(cycle) // 2))
    return next(filter(lexicon.may_volunteer, chain([first_draw(lexicon, day)], later)))


def first_draw(lexicon: Lexicon, day: date) -> str:
    """Return the day's word in one fixed shuffle, where none repeats until all have been used."""
    cycle = _cycle(lexicon)
    return cycle[day.toordinal() % len(cycle)]


@lru_cache(maxsize=8)
def _cycle(lexicon: Lexicon) -> list[str]:
    words = list(lexicon.answers)
    if len(words) < _YEAR:
        words = [word for word in lexicon.guesses if lexicon.may_volunteer(word)]
    return sorted(words, key=lambda word: hashlib.sha256(f"absurdle daily {word}".encode()).digest())
