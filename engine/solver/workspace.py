"""The memory that the search kernels work in. They allocate nothing, so all of it is laid out here."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.lexicon import Lexicon
from engine.marks import Bytes, Indices
from engine.solver.budget import SECOND, Budget, OutOfBudget
from engine.solver.survey_kernels import Longs, Marks
from engine.solver.table import Table

LEVELS = 64  # the deepest that a kernel may recurse
BLOCK = 512  # guesses that are looked at together
UNDECIDED = -1  # what a kernel returns when its work, or its room, has run out
_HARD_ROOM = 6  # in hard mode, the columns for all the nodes on a path, as a multiple of the first node's
_UNWATCHED = SECOND // 16


class Node(NamedTuple):
    """A position inside a kernel: a run of `Workspace.words`, and a run of the table's columns."""

    first: int
    size: int
    start: int
    width: int
    legal: int  # a hash of the guesses in those columns
    free: int  # where the unused part of `words` begins
    level: int
    hard: bool  # whether its guesses narrow the legal ones


class Spelling(NamedTuple):
    """What hard mode's rule needs to know about each of the lexicon's guesses."""

    letters: Bytes  # [guess, place]
    counts: Bytes  # [letter, guess]
    letter_sets: Longs


class Workspace(NamedTuple):
    marks: Marks  # [word, column]. In hard mode each node copies its legal columns to the right of its parent's.
    closeness: Bytes
    guesses: Indices  # for each column, its index in the lexicon's guesses
    own: Indices  # for each word, the column that guesses it
    spelling: Spelling
    keys: Longs  # for each of the lexicon's guesses, a random number: a set's hash is the sum of them
    memo: Longs  # [slot] is a hash and its result. A newcomer takes the slot.
    words: Longs  # a stack of the nodes' words
    sizes: Longs  # beside it, the sizes of each node's buckets
    notes: Longs  # [level] is a number for each word, or each bucket
    scores: NDArray[np.uint16]  # [level] is a number for each guess
    untried: Longs  # [level] is a list of guesses
    tally: Longs  # a number for each mark; all zero between uses
    flags: Bytes  # a flag for each guess
    work: Longs  # what is left of the budget, and a flag that asks the kernel to stop


def new_memo(bits: int) -> Longs:
    return np.zeros((1 << bits, 2), np.int64)


def lay_out(lexicon: Lexicon, table: Table, memo: Longs, *, hard: bool) -> Workspace:
    (size, width), marks, guesses = table.marks.shape, table.marks, table.guesses
    if hard:
        room = _HARD_ROOM * width + 16 * LEVELS
        marks, guesses = np.empty((size, room), marks.dtype), np.empty(room, np.intp)
        marks[:, :width], guesses[:width] = table.marks, table.guesses
    spelling, keys = _about(lexicon)
    stack, notes = np.empty((2, (LEVELS + 2) * size), np.int64), np.empty((LEVELS + 1, size), np.int64)
    scores, tally = np.empty((LEVELS, size + width), np.uint16), np.zeros(max(256, size), np.int64)
    flags, work = np.empty(max(BLOCK, width), np.uint8), np.zeros(2, np.int64)
    scratch = (stack[0], stack[1], notes, scores, np.empty((LEVELS, width), np.int64), tally, flags, work)
    return Workspace(marks, table.closeness, guesses, table.own, spelling, keys, memo, *scratch)


def root(space: Workspace, table: Table, rows: Indices, *, hard: bool) -> Node:
    space.words[: len(rows)] = rows
    return Node(0, len(rows), 0, len(table.guesses), table.key, len(rows), 0, hard)


def run(space: Workspace, budget: Budget, kernel: Callable[[], int]) -> int:
    """Call a kernel and charge its work. A long one starts again with a second thread, so that it can be stopped."""
    given = min(budget.left, _UNWATCHED)
    space.work[:] = given, 0
    result = kernel()
    budget.spend(given - int(space.work[0]))
    if result == UNDECIDED and space.work[0] < 0:
        space.work[0] = given = budget.left
        result = _run_watched(space, budget, kernel)
        budget.spend(given - int(space.work[0]))
    if result == UNDECIDED:
        raise OutOfBudget
    return result


def _run_watched(space: Workspace, budget: Budget, kernel: Callable[[], int]) -> int:
    """The main thread does the watching, since Ctrl-C reaches only it. Any other does the work, and is timed for it."""
    done, given = threading.Event(), int(space.work[0])

    def work() -> int:
        try:
            return kernel()
        finally:
            done.set()

    def watch() -> None:
        try:
            while not done.wait(0.03):
                budget.foresee(given - int(space.work[0]))
        finally:
            space.work[1] = 1

    with ThreadPoolExecutor(1) as pool:
        if threading.current_thread() is threading.main_thread():
            working = pool.submit(work)
            watch()
            return working.result()
        watching, result = pool.submit(copy_context().run, watch), work()
        watching.result()
        return result


@lru_cache(maxsize=8)
def _about(lexicon: Lexicon) -> tuple[Spelling, Longs]:
    letters = lexicon.guess_rows
    letter_sets = np.bitwise_or.reduce(np.int64(1) << letters.astype(np.int64), axis=1)
    keys = np.random.PCG64(0).random_raw(len(letters)).view(np.int64)  # a bit generator's stream never changes
    return Spelling(letters, lexicon.guess_columns.counts, letter_sets), keys
