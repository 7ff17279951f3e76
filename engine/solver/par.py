"""Par: the shortest win against the classic opponent."""

from dataclasses import dataclass

import numpy as np

from engine.position import Position
from engine.solver.budget import SECOND, Budget, OutOfBudget
from engine.solver.lines import Line, codes_from, find_line
from engine.solver.search import Search
from engine.solver.survey import survey, survey_cost

DAILY_WORK = 60 * SECOND


@dataclass(frozen=True, slots=True)
class Par:
    line: Line
    proved: bool  # that no line is shorter


def par(position: Position, work: float) -> Par:
    """Find a good line, then try every way of making it shorter, until there is none or the work runs out."""
    line = find_line(position)
    assert line is not None
    search = LineSearch(Budget(work))
    try:
        while shorter := search.within(position, len(line) - 1):
            line = shorter
    except OutOfBudget:
        return Par(line, proved=False)
    return Par(line, proved=True)


class LineSearch:
    """An exact search for wins against the classic opponent, on one lexicon: any wins, or those on a `target`."""

    def __init__(self, budget: Budget, target: str | None = None) -> None:
        self._search, self._target = Search(budget), target
        self._refuted: set[tuple[bytes, int]] = set()
        self._wanted: np.ndarray | None = None

    def within(self, position: Position, depth: int) -> Line | None:
        """A win in at most `depth` guesses. Any target must be among the candidates."""
        if depth >= 1 and len(position) == 1:
            return (position.words[0],)
        key = position.digest, depth
        if depth <= 1 or key in self._refuted:
            return None
        # Winning in two means telling every word apart, whoever the opponent is.
        line = None if depth == 2 and not self._search.within(position, 2) else self._try_guesses(position, depth)
        if line is None:
            self._refuted.add(key)
        return line

    def _try_guesses(self, position: Position, depth: int) -> Line | None:
        self._search.budget.spend(survey_cost(position, len(position.legal)))
        facts = survey(position)
        entries = facts.hopeful(depth)
        if self._target:
            if self._wanted is None:
                self._wanted = codes_from(position.lexicon, self._target)
            entries = entries[facts.kept[entries] == self._wanted[facts.guesses[entries]]]
        entries = entries[np.lexsort((facts.worst[entries], facts.obscurity[entries]))]
        if depth == 3 and not self._target and self._search.has_table(position):
            found = self._search.beats_classic_in_three(facts, entries)
            guesses = [found] if found else []
        else:
            guesses = [facts.word(entry) for entry in entries.tolist()]
        for guess in guesses:
            self._search.budget.spend(100_000)
            if rest := self.within(position.within(guess, position.classic_bucket(guess)), depth - 1):
                return (guess, *rest)
        return None
