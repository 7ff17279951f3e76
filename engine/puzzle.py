"""A puzzle is a game that the bot has opened, with its par. `engine.solver.puzzles` finds one of a given shape."""

import hashlib
from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache
from itertools import chain, count

from engine.lexicon import Lexicon
from engine.rules import Opponent, Rules, Turn

BEST_FEW = 30


@dataclass(frozen=True, slots=True, kw_only=True)
class Shape:
    length: int = 5
    opponent: Opponent = Opponent.CLASSIC
    hard: bool = False
    challenge: bool = False
    words: range = range(8, 121)  # how many candidates the opening leaves
    to_play: int = 3  # the guesses from there to par
    ways: int = 3  # of the BEST_FEW next guesses, how many at least can still make par


@dataclass(frozen=True, slots=True)
class Puzzle:
    rules: Rules
    opening: tuple[Turn, ...]
    line: tuple[str, ...]  # the shortest win from there in familiar words
    proved: bool  # whether it is proved that no win is shorter
    ways: int

    @property
    def par(self) -> int:
        return len(self.opening) + len(self.line)

    def has(self, shape: Shape) -> bool:
        fits = self.opening[-1].remaining in shape.words and len(self.line) == shape.to_play
        return fits and self.proved and self.ways >= shape.ways


# The week starts on Monday. Wednesday takes the next of its shapes each week.
_WEDNESDAYS = (
    Shape(length=7, words=range(40, 121)),
    Shape(length=4, words=range(15, 51)),
    Shape(length=8, words=range(40, 121)),
    Shape(length=9, words=range(15, 41), to_play=2),
)
_WEEK = (
    (Shape(words=range(14, 27), ways=BEST_FEW),),
    (Shape(length=6, words=range(60, 151)),),
    _WEDNESDAYS,
    (Shape(hard=True, words=range(30, 81), ways=8),),
    (Shape(challenge=True, words=range(14, 36)),),
    (Shape(opponent=Opponent.PERFECT, words=range(70, 151), to_play=4, ways=10),),
    (Shape(length=7, opponent=Opponent.PERFECT, words=range(60, 151), ways=10),),
)
DAILY_LENGTH = 5
_YEAR = 367  # a date and the same date a leap year later get different openers


def shape_of(day: date, lengths: Collection[int]) -> Shape:
    """Return the day's shape. If `lengths` lacks the shape's word length, use the nearest length that it has."""
    shapes = _WEEK[day.weekday()]
    shape = shapes[day.toordinal() // 7 % len(shapes)]
    return replace(shape, length=min(lengths, key=lambda length: (abs(length - shape.length), length)))


def fresh_shape(length: int, *, hard: bool, opponent: Opponent = Opponent.CLASSIC) -> Shape:
    """Return the shape for a race or another game. Long words need fewer guesses, and short words more."""
    shape = Shape(length=length, hard=hard, opponent=opponent, words=range(25, 121), ways=2)
    if length >= 8:
        return replace(shape, words=range(10, 121), to_play=2, ways=1)
    if length == 4:
        return replace(shape, words=range(40, 91), to_play=4)
    return shape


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
