"""How every guess would split a position. In one too large for its budget, a sample of the words picks the guesses."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from engine.lexicon import Lexicon
from engine.marks import Indices, tie_break
from engine.position import Position
from engine.solver import survey_kernels as kernels
from engine.solver.budget import SECOND, Budget, report
from engine.solver.survey_kernels import Longs, Scratch

_AT_A_TIME = SECOND // 25  # a longer survey stops now and then, to show progress or be abandoned
_FIXED_POINT = 1 << 30  # entropy is summed in whole numbers, so that equal splits tie exactly
USUAL = SECOND  # enough for every guess, at the start of a game on any shipped list
_LEAST = SECOND // 500  # which is done even when there is no work left
_SAMPLE, _FEWEST = 400, 4


@dataclass(frozen=True, slots=True, eq=False)
class Survey:
    """Each array has one entry for each of `guesses`."""

    position: Position
    guesses: Indices
    worst: Longs  # the size of the largest bucket
    squares: Longs  # the sum of the squared sizes
    disorder: Longs  # the sum of n log n over the sizes: the lower, the higher the entropy
    buckets: Longs
    keeper: Longs  # a candidate in the classic bucket, as an index into the position's members
    kept: Longs  # the classic bucket's code

    @property
    def possible(self) -> NDArray[np.bool_]:
        """Whether each guess is one of the candidates."""
        lexicon = self.position.lexicon
        candidate = np.zeros(len(lexicon.guesses), np.bool_)
        candidate[lexicon.answer_as_guess[self.position.members]] = True
        return candidate[self.guesses]

    @property
    def is_whole(self) -> bool:
        return len(self.guesses) == len(self.position.legal)

    @property
    def obscurity(self) -> NDArray[np.int8]:
        return self.position.lexicon.obscurity[self.guesses]

    @property
    def total_bounds(self) -> Longs:
        """The fewest guesses, summed over the candidates, that each guess could lead to. `bound_kernels` says why."""
        return 3 * len(self.position) - self.buckets - self.possible

    def hopeful(self, depth: int) -> Indices:
        """The entries whose largest bucket is small enough that `depth` guesses in all might finish it."""
        # No guess splits part of the candidates into more buckets than the best guess splits them all.
        largest = min(int(self.buckets.max()) ** (depth - 2), len(self.position) - 1)
        return np.flatnonzero(self.worst <= largest)

    def word(self, entry: int) -> str:
        return self.position.lexicon.guesses[int(self.guesses[entry])]

    def entropy(self, entry: int) -> float:
        size = len(self.position)
        return max(0.0, float(np.log2(size) - self.disorder[entry] / _FIXED_POINT / size))


def survey(position: Position, guesses: Indices | None = None) -> Survey:
    """Survey the given guesses, or all the legal ones."""
    lexicon = position.lexicon
    if guesses is None and len(position) == len(lexicon.answers) and len(position.legal) == len(lexicon.guesses):
        return Survey(position, position.legal, *_opening_facts(lexicon))
    guesses = position.legal if guesses is None else guesses
    return Survey(position, guesses, *_facts(position, guesses))


def survey_cost(position: Position, guesses: int) -> int:
    """The work to charge for a survey, whether or not it was cached."""
    length = position.lexicon.length
    return 100_000 + guesses * ((3 if length <= 5 else length) * len(position) + 20 * length)


def scratch(position: Position) -> Scratch:
    if position.lexicon.length <= 5:
        return np.empty(len(position), np.uint8)
    return np.empty(len(position), np.uint32)


@lru_cache(maxsize=8)
def _opening_facts(lexicon: Lexicon) -> Longs:
    start = Position.start(lexicon)
    return _facts(start, start.legal)


def _facts(position: Position, guesses: Indices) -> Longs:
    lexicon, columns = position.lexicon, position.columns
    sizes = np.arange(len(position) + 1)
    n_log_n = sizes * np.rint(np.log2(np.maximum(sizes, 1)) * _FIXED_POINT).astype(np.int64)
    rows = lexicon.guess_rows.take(guesses, axis=0)
    words = (columns.letters, columns.counts, tie_break(lexicon.length), n_log_n, scratch(position))
    stride = max(1, _AT_A_TIME // (survey_cost(position, 1) - survey_cost(position, 0)))
    if len(rows) <= stride:
        return kernels.survey(rows, *words)
    parts = []
    for start in range(0, len(rows), stride):
        report(start / len(rows))
        parts.append(kernels.survey(rows[start : start + stride], *words))
    return np.hstack(parts)


def survey_within(position: Position, work: float = USUAL, guesses: Indices | None = None) -> Survey:
    """Survey `guesses`, or all the legal guesses. If `work` is too little for that, survey only the most promising."""
    budget, pool = Budget(work), position.legal if guesses is None else guesses
    affordable = max(_LEAST, budget.left)
    if survey_cost(position, len(pool)) > affordable:
        guesses = pool = _promising(position, pool, affordable // 2, budget)
    budget.charge(survey_cost(position, len(pool)))
    return survey(position, guesses)


def survey_of_candidates(position: Position, budget: Budget) -> Survey:
    """Survey a few of the candidates as guesses, even if the budget is spent, for a plan that must be finished."""
    guesses = position.lexicon.answer_as_guess[_spread(position.members, 100 if budget.left > 0 else _FEWEST)]
    budget.charge(2 * survey_cost(position, len(guesses)))
    return survey(position, guesses)


def _promising(position: Position, pool: Indices, work: int, budget: Budget) -> Indices:
    """Choose the guesses to survey. They always include some candidates, since a candidate always rules a word out."""
    lexicon = position.lexicon
    sample = Position(lexicon, _spread(position.members, _SAMPLE))
    room, places = (max(_FEWEST, work // (survey_cost(p, 1) - survey_cost(p, 0))) for p in (sample, position))
    candidates = lexicon.answer_as_guess[_spread(sample.members, max(_FEWEST, min(room, places) // 8))]
    tried = _spread(pool, room)
    if len(pool) <= 8 * room:  # or sorting them would cost more than the survey
        known = _spread(pool[lexicon.obscurity[pool] == 0], room // 2)
        tried = np.union1d(known, _spread(pool, room - len(known)))
    if len(tried) > places:
        budget.charge(survey_cost(sample, len(tried)))
        tried = tried[np.argsort(survey(sample, tried).squares, kind="stable")[:places]]
    return np.union1d(tried, candidates)


def _spread(items: Indices, most: int) -> Indices:
    """Return at most `most` evenly spaced items."""
    return items[:: -(-len(items) // most) or 1]
