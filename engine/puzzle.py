"""The shapes of the daily puzzles and of races. `engine.solver.puzzles` finds a puzzle that has a given shape."""

from collections.abc import Collection
from dataclasses import replace
from datetime import date, timedelta

from engine.daily import first_draw
from engine.lexicon import Lexicon
from engine.rules import Opponent
from engine.shapes import BEST_FEW, Puzzle, Shape

__all__ = ["Puzzle", "Shape", "fresh_shape", "own_daily", "shape_of"]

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


def own_daily(day: date, lexicon: Lexicon, shape: Shape) -> Puzzle:
    """Choose the daily, avoiding the shared game's openers for that day and the days beside it."""
    from engine.solver.puzzles import choose  # imported late, because it loads Numba

    avoid = {first_draw(lexicon, day + timedelta(days)) for days in (-1, 0, 1)}
    return choose(
        lexicon, shape, day.isoformat(), avoid if len(lexicon.answers) > 2 * len(avoid) else (), day.toordinal() // 7
    )
