"""A puzzle: a game that the bot has opened, with its par. `engine.solver.puzzles` chooses them."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import date, timedelta

from engine.daily import opener
from engine.lexicon import Lexicon
from engine.rules import Opponent, Rules, Turn

BEST_FEW = 30


@dataclass(frozen=True, slots=True, kw_only=True)
class Shape:
    """What makes a good puzzle of one kind."""

    length: int = 5
    opponent: Opponent = Opponent.CLASSIC
    hard: bool = False
    challenge: bool = False
    words: range = range(8, 121)  # left after the opening, which takes as many guesses as that needs
    to_play: int = 3  # the guesses from there to par
    ways: int = 3  # of the BEST_FEW next guesses, how many at least can still make par


@dataclass(frozen=True, slots=True)
class Puzzle:
    rules: Rules
    opening: tuple[Turn, ...]
    line: tuple[str, ...]  # the shortest win from there in familiar words
    proved: bool  # that none is shorter
    ways: int

    @property
    def par(self) -> int:
        return len(self.opening) + len(self.line)

    def has(self, shape: Shape) -> bool:
        fits = self.opening[-1].remaining in shape.words and len(self.line) == shape.to_play
        return fits and self.proved and self.ways >= shape.ways


# From Monday. Wednesday's length goes round with the weeks.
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


def shape_of(day: date, lengths: Collection[int]) -> Shape:
    """Where a host has no list of the day's length, it is played at the nearest."""
    shapes = _WEEK[day.weekday()]
    shape = shapes[day.toordinal() // 7 % len(shapes)]
    return replace(shape, length=min(lengths, key=lambda length: (abs(length - shape.length), length)))


def race_shape(length: int, *, hard: bool) -> Shape:
    """One guess nearly always tells long words apart, and short ones are full of corridors."""
    if length >= 8:
        return Shape(length=length, hard=hard, words=range(10, 121), to_play=2, ways=1)
    if length == 4:
        return Shape(length=length, hard=hard, words=range(40, 91), to_play=4)
    return Shape(length=length, hard=hard, words=range(25, 121), ways=2)


def own_daily(day: date, lexicon: Lexicon, shape: Shape) -> Puzzle:
    """It never opens as the channel's daily does on that day, or on the day before or after in another time zone."""
    from engine.solver.puzzles import choose  # late: it brings in Numba

    avoid = {opener(lexicon, day + timedelta(days)) for days in (-1, 0, 1)}
    return choose(
        lexicon, shape, day.isoformat(), avoid if len(lexicon.answers) > 2 * len(avoid) else (), day.toordinal() // 7
    )
