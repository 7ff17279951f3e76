"""The exact search: is a position sure to be finished within so many guesses?"""

import numpy as np

from engine.marks import Bytes, Indices
from engine.position import Position
from engine.solver import search_kernels as kernels
from engine.solver import table as tables
from engine.solver.budget import Budget
from engine.solver.survey import Survey, survey, survey_cost
from engine.solver.table import Table

_NOTHING: Indices = np.empty(0, np.intp)
_EVERY_BUCKET: Bytes = np.empty(0, np.uint8)
_STEP = 40_000  # the work of one step in Python
_GLANCE = 24  # guesses tried by a quick look for a short proof


class Search:
    """One search, on one lexicon. Its memo is its own, so what ran before cannot change where its budget ends."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self._memo: dict[tuple[bytes, int], str | None] = {}

    def within(self, position: Position, depth: int) -> str | None:
        """A first guess that is sure to finish within `depth` guesses whatever the replies, or None if none is."""
        if len(position) <= depth:  # guessing a candidate always removes it
            return position.words[0]
        if depth <= 1:
            return None
        key = position.digest, depth
        if key not in self._memo:
            self.budget.spend(_STEP)
            self._memo[key] = self._glance(position, depth) or self._search(position, depth)
        return self._memo[key]

    def holds(self, position: Position, guess: str, depth: int) -> bool:
        """Whether `guess` is sure to finish within `depth` guesses, itself included."""
        self.budget.spend(3 * _STEP + 30 * len(position.legal if position.allowed is not None else position))
        for bucket in position.buckets(guess, at_least=depth):
            if len(bucket) == len(position) or not self.within(position.within(guess, bucket), depth - 1):
                return False
        return True

    def beats_classic_in_three(self, facts: Survey, entries: Indices) -> str | None:
        """The first of the surveyed `entries` whose classic bucket two more guesses finish. Needs `has_table`."""
        table, rows = self._table(facts.position, None)
        kept = np.zeros(table.marks.shape[1], np.uint8)
        kept[: len(facts.guesses)] = table.marks[rows[facts.keeper], np.arange(len(facts.guesses))]
        return self._finish(facts.position, table, rows, entries, kept) if len(entries) else None

    def has_table(self, position: Position) -> bool:
        return self._shared_table(position) is not None or tables.fits(position, len(position.legal))

    def _glance(self, position: Position, depth: int) -> str | None:
        """Look for a cheap proof. Finding none shows nothing."""
        if self._shared_table(position):
            return self._shallow(position, 3, tries=_GLANCE) if depth > 3 and len(position) <= 60 else None
        candidates = position.lexicon.answer_as_guess[position.members]
        if len(position.legal) > 4 * len(candidates) and tables.fits(position, len(candidates)):
            return self._shallow(position, min(depth, 3), guesses=candidates, tries=_GLANCE)
        return None

    def _search(self, position: Position, depth: int) -> str | None:
        if depth <= 3 and self.has_table(position):
            return self._shallow(position, depth)
        self.budget.spend(survey_cost(position, len(position.legal)))
        facts = survey(position)
        hopeful = facts.hopeful(depth)
        for entry in hopeful[np.argsort(facts.squares[hopeful], kind="stable")].tolist():
            if self.holds(position, facts.word(entry), depth):
                return facts.word(entry)
        return None

    def _shallow(
        self, position: Position, depth: int, guesses: Indices | None = None, tries: int | None = None
    ) -> str | None:
        table, rows = self._table(position, guesses)
        order = _NOTHING
        if depth == 3:
            self.budget.spend(_STEP + len(table.columns) * (8 + min(1200, len(rows) ** 2 // 2) // 16))
            order = np.argsort(kernels.collisions(table.marks, rows)[: len(table.columns)], kind="stable")[:tries]
        return self._finish(position, table, rows, order, _EVERY_BUCKET)

    def _finish(self, position: Position, table: Table, rows: Indices, order: Indices, kept: Bytes) -> str | None:
        work = np.array([self.budget.left], np.int64)
        hard = position.allowed is not None
        found = kernels.finish(table.marks, table.closeness, table.words, table.guesses, rows, order, kept, hard, work)
        self.budget.spend(self.budget.left - int(work[0]))  # raises if the kernel stopped undecided
        return None if found < 0 else position.lexicon.guesses[int(table.columns[found])]

    def _table(self, position: Position, guesses: Indices | None) -> tuple[Table, Indices]:
        if guesses is None and (table := self._shared_table(position)):
            return table, position.members
        guesses = position.legal if guesses is None else guesses
        self.budget.spend(tables.table_cost(position, len(guesses)))
        return tables.build(position, guesses), np.arange(len(position))

    @staticmethod
    def _shared_table(position: Position) -> Table | None:
        return tables.whole_table(position.lexicon) if position.allowed is None else None
