"""The exact search: is a position sure to be finished within so many guesses?"""

from functools import partial

import numpy as np

from engine.marks import Indices
from engine.position import Position
from engine.solver import search_kernels, separator_kernels
from engine.solver import table as tables
from engine.solver.budget import Budget
from engine.solver.survey import Survey, survey, survey_cost
from engine.solver.survey_kernels import Longs
from engine.solver.workbench import Workbench
from engine.solver.workspace import Node, Workspace, new_memo

_STEP = 40_000  # the work of one step in Python
_MEMO_BITS = 18


class Search:
    """An instance serves one lexicon, in normal or in hard mode, because its memo holds for only those."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self._bench = Workbench(budget, new_memo(_MEMO_BITS))
        self._memo: dict[tuple[bytes, int], str | None] = {}

    def within(self, position: Position, depth: int) -> str | None:
        """Return a first guess that is sure to finish within `depth` guesses whatever the replies, or else None."""
        if len(position) <= depth:  # guessing a candidate always removes it
            return position.words[0]
        if depth <= 1 or (depth == 2 and len(position) > 3**position.lexicon.length):
            return None
        key = position.digest, depth
        if key not in self._memo:
            self._memo[key] = self._glance(position, depth) or self._search(position, depth)
        return self._memo[key]

    def holds(self, position: Position, guess: str, depth: int) -> bool:
        """Whether `guess` is sure to finish within `depth` guesses, itself included."""
        if len(position) == 1:
            return depth >= (1 if guess == position.words[0] else 2)
        self.budget.spend(3 * _STEP + 30 * len(position.legal if position.allowed is not None else position))
        for bucket in position.buckets(guess, at_least=depth):
            if len(bucket) == len(position) or not self.within(position.within(guess, bucket), depth - 1):
                return False
        return True

    def may_win_in_three(self, facts: Survey, entries: Indices) -> Indices:
        """Those of a full survey's `entries` whose classic bucket two more guesses may finish.

        In normal mode, wherever a table fits, they all do.
        """
        position = facts.position
        if not len(entries) or not self._bench.takes(position):
            return entries
        hopeful = np.zeros(len(facts.guesses), np.uint8)
        hopeful[entries] = 1

        def sift(space: Workspace, node: Node) -> int:
            if position.lexicon.length <= 5:  # the table holds the codes themselves
                return separator_kernels.keep_finishers(space, node, facts.kept.astype(np.uint8), hopeful)
            kept = space.marks[space.words[facts.keeper], np.arange(node.width)].astype(np.uint16)
            return separator_kernels.keep_finishers(space, node, kept, hopeful)

        self._bench.run(position, sift)
        return entries.compress(hopeful[entries])

    def may_force_in_three(self, position: Position, wanted: Longs) -> Indices:
        """Return the legal guesses that may get their code in `wanted`, and then be finished in two more guesses."""
        if position.lexicon.length > 5 or not self._bench.is_shared(position):
            return position.legal
        codes, hopeful = wanted.astype(np.uint8), np.empty(len(wanted), np.uint8)
        for kernel in (separator_kernels.flag_contenders, separator_kernels.keep_finishers):
            self._bench.run(position, partial(kernel, kept=codes, hopeful=hopeful))
        return np.flatnonzero(hopeful)

    def _glance(self, position: Position, depth: int) -> str | None:
        """Before building a full table, try only the candidates as guesses. A result of None proves nothing."""
        candidates = position.lexicon.answer_as_guess[position.members]
        if self._bench.is_shared(position) or len(position.legal) < 16 * len(candidates):
            return None
        return self._ask(position, min(depth, 3), candidates) if tables.fits(position, len(candidates)) else None

    def _search(self, position: Position, depth: int) -> str | None:
        if self._bench.takes(position):
            return self._ask(position, depth)
        self.budget.reserve(survey_cost(position, len(position.legal)))
        facts = survey(position)
        hopeful = facts.hopeful(depth)
        for entry in hopeful[np.argsort(facts.squares[hopeful], kind="stable")].tolist():
            if self.holds(position, facts.word(entry), depth):
                return facts.word(entry)
        return None

    def _ask(self, position: Position, depth: int, only: Indices | None = None) -> str | None:
        found = self._bench.run(position, lambda space, node: search_kernels.within(space, node, depth), only)
        return None if found < 0 else position.lexicon.guesses[found]
