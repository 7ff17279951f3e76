"""Par: the shortest win against the classic opponent, on any word or on a challenge's target."""

from dataclasses import dataclass

import numpy as np

from engine.lexicon import CRUDE
from engine.marks import Indices
from engine.position import Position
from engine.solver.budget import SECOND, Budget, OutOfBudget, allowing
from engine.solver.lines import Line, codes_from, familiar_line, find_line
from engine.solver.search import Search
from engine.solver.survey import Survey, survey, survey_cost
from engine.solver.survey_kernels import Longs

DAILY_WORK = 10 * SECOND
TEACHING_WORK = 1.5 * SECOND


@dataclass(frozen=True, slots=True)
class Par:
    line: Line  # empty if no line was found for a target
    proved: bool  # that no line is shorter; for an empty line, that there is none


def par(position: Position, work: float, target: str | None = None, *, polite: bool = False) -> Par:
    """Find a good line, then try every way of making it shorter, until there is none or the work runs out."""
    with allowing(work) as budget:
        return _shortened(position, find_line(position, target) or (), LineSearch(budget, target, polite=polite))


def _shortened(position: Position, line: Line, search: "LineSearch") -> Par:
    try:
        while shorter := search.within(position, len(line) - 1 if line else len(position)):
            line = shorter
    except OutOfBudget:
        return Par(line, proved=False)
    return Par(line, proved=True)


def line_to_teach(position: Position, target: str | None) -> Line | None:
    """Find a line for a hint or a review. A quick search shortens a challenge's line, with rare words if need be."""
    line = familiar_line(position, target)
    for words, work in ((position.familiar(), TEACHING_WORK / 3), (position, TEACHING_WORK)):
        if line and target:
            line = _shortened(words, line, LineSearch(Budget(work), target, polite=True)).line
    return line


class LineSearch:
    """An exact search for wins against the classic opponent, on one lexicon: any wins, or those on a `target`."""

    def __init__(self, budget: Budget, target: str | None = None, *, polite: bool = False) -> None:
        self._search, self._target, self._polite = Search(budget), target, polite
        self._refuted: set[tuple[bytes, int]] = set()
        self._wanted: Longs | None = None

    def within(self, position: Position, depth: int) -> Line | None:
        """Return a win in at most `depth` guesses, or None. Any target must be among the candidates."""
        if depth >= 1 and len(position) == 1:
            return (position.words[0],)
        key = position.digest, depth
        if depth <= 1 or key in self._refuted:
            return None
        facts, entries = self.first_guesses(position, depth)
        for guess in map(facts.word, entries.tolist()):
            self._search.budget.spend(150_000)
            if not position.lexicon.is_slur(guess) and (rest := self.within(position.after_classic(guess), depth - 1)):
                return (guess, *rest)
        self._refuted.add(key)
        return None

    def first_guesses(self, position: Position, depth: int) -> tuple[Survey, Indices]:
        """Return a survey and its entries that may begin a win in `depth`, likeliest first. At depth 2, all do."""
        if self._target and self._wanted is None:
            self._wanted = codes_from(position.lexicon, self._target)
        search, guesses = self._search, None
        if depth == 3 and self._wanted is not None:
            guesses = search.may_force_in_three(position, self._wanted)
        elif depth == 2 and not search.within(position, 2):  # it takes telling every word apart, whoever replies
            guesses = position.legal[:0]
        search.budget.reserve(survey_cost(position, len(position.legal if guesses is None else guesses)))
        facts = survey(position, guesses)
        entries = facts.hopeful(depth) if guesses is None else np.flatnonzero(facts.worst < len(position))
        if self._wanted is not None:
            entries = entries[facts.kept[entries] == self._wanted[facts.guesses[entries]]]
        if self._polite:
            entries = entries[facts.obscurity[entries] < CRUDE]
        if depth == 3 and len(facts.guesses) == len(position.legal):
            entries = search.may_win_in_three(facts, entries)
        keys = facts.worst[entries], facts.obscurity[entries]
        return facts, entries[np.lexsort(keys[::-1] if self._target else keys)]
