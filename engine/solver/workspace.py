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
_HARD_ROOM = 5  # in hard mode, the spare columns for all the nodes on a path, as a multiple of the table's
_ASKERS = 1 << 17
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
    """What hard mode's rule, and narrowing, need to know about each of the lexicon's guesses."""

    letters: Bytes  # [guess, place]
    counts: Bytes  # [letter, guess]
    letter_sets: Longs
    questions: NDArray[np.uint16]  # [guess] is a number for each question that it asks: see `narrowing_kernels`


class Workspace(NamedTuple):
    marks: Marks  # [word, column]. A node with fewer guesses than its parent copies their columns to spare ones.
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
    spare: Longs  # a number for each guess, for use within one step
    questions: Longs  # a number for each question
    askers: Longs  # for each question, a set of guesses
    room: Longs  # where this thread's spare columns begin, and where they end
    root: Longs  # the number of the table's own columns, and a hash of their guesses
    work: Longs  # what is left of the budget, and a flag that asks the kernel to stop


def new_memo(bits: int) -> Longs:
    return np.zeros((1 << bits, 2), np.int64)


def hard_mode_columns(table: Table) -> int:
    return _HARD_ROOM * len(table.guesses) + 16 * LEVELS


def lay_out(lexicon: Lexicon, table: Table, memo: Longs, spare_columns: int, threads: int = 1) -> list[Workspace]:
    """Return a workspace for each thread. They share the memo and the marks, in which each has its spare columns."""
    (size, width), marks, guesses = table.marks.shape, table.marks, table.guesses
    if spare_columns:
        marks = np.empty((size, width + threads * spare_columns), marks.dtype)
        guesses = np.empty(marks.shape[1], np.intp)
        marks[:, :width], guesses[:width] = table.marks, table.guesses
    spelling, keys = _about(lexicon)
    return [
        Workspace(
            marks=marks,
            closeness=table.closeness,
            guesses=guesses,
            own=table.own,
            spelling=spelling,
            keys=keys,
            memo=memo,
            words=np.empty((LEVELS + 2) * size, np.int64),
            sizes=np.empty((LEVELS + 2) * size, np.int64),
            notes=np.empty((LEVELS + 1, size), np.int64),
            scores=np.empty((LEVELS, size + width), np.uint16),
            untried=np.empty((LEVELS, size + width), np.int64),
            tally=np.zeros(max(256, size), np.int64),
            flags=np.empty(max(BLOCK, width), np.uint8),
            spare=np.empty(size + width + 4 * BLOCK, np.int64),
            questions=np.empty(2 * lexicon.length * len(lexicon.alphabet.letters), np.int64),
            askers=np.empty(_ASKERS, np.int64),
            room=width + spare_columns * np.array([thread, thread + 1], np.int64),
            root=np.array([width, table.key], np.int64),
            work=np.zeros(2, np.int64),
        )
        for thread in range(threads)
    ]


def root(space: Workspace, rows: Indices, *, hard: bool) -> Node:
    space.words[: len(rows)] = rows
    width, key = space.root.tolist()
    return Node(0, len(rows), 0, width, key, len(rows), 0, hard)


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
    size, length = len(lexicon.alphabet.letters), lexicon.length
    earlier_copies = np.tril(letters[:, :, None] == letters[:, None, :], -1).sum(axis=2, dtype=np.uint16)
    kinds = np.hstack([np.broadcast_to(np.arange(length, dtype=np.uint16), letters.shape), length + earlier_copies])
    questions = np.ascontiguousarray(kinds * size + np.tile(letters, 2), np.uint16)
    return Spelling(letters, lexicon.guess_columns.counts, letter_sets, questions), keys
