"""Scripted players, who know the familiar words and see only the text of a board."""

import random
import re
from contextlib import suppress
from functools import lru_cache

from engine import Lexicon, Refusal
from engine.clues.fitting import narrow
from engine.clues.reading import read_clues
from engine.languages import codes, language_of

THINKING_SECONDS = 12  # on average, typing included
FITTING_SHARE = 0.7  # of a player's ideas; the rest overlook a clue


def thinking_time(chance: random.Random) -> float:
    return chance.gammavariate(4, THINKING_SECONDS / 4)


def idea(board: str, chance: random.Random) -> str | None:
    """Return a word to play, or None if the board cannot be read."""
    fitting, nearly_fitting = _reading(board)
    words = fitting if chance.random() < FITTING_SHARE else nearly_fitting
    return chance.choice(words or fitting) if fitting else None


def words_left(board: str) -> int:
    return len(_reading(board)[0])


@lru_cache(maxsize=1024)
def _reading(board: str) -> tuple[list[str], list[str]]:
    """Return the words that fit every row, rare ones only if no answer does; and those that fit all but one."""
    title = board.partition("\n")[0]
    for code in sorted(codes(), key=lambda code: language_of(code).name not in title):
        clues = []
        with suppress(Refusal):  # an empty board has no clues
            clues = read_clues(board, language_of(code).alphabet)
        named = re.search(r"· (\d\d?) ", title)
        length, played = len(clues[0].guess) if clues else int(named[1]) if named else 5, {each.guess for each in clues}
        lexicon = Lexicon.load(length, language=code) if length in language_of(code).lengths else None
        if lexicon and all(word in lexicon for word in played):
            fitting, nearly = (narrow(lexicon, each).words for each in (clues, clues[:-1]))
            fitting = fitting or [word for word in narrow(lexicon.widened, clues).words if word in lexicon]
            return fitting, [word for word in nearly if word not in played and lexicon.may_volunteer(word)]
    return [], []
