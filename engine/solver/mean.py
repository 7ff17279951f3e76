"""The fewest guesses on average, against a secret that is as likely to be any one of the candidates."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from engine.marks import GREEN
from engine.position import Position
from engine.solver.budget import Budget, OutOfBudget
from engine.solver.mean_kernels import GUESS_BITS, ONLY_A_BOUND, least_total
from engine.solver.survey import survey, survey_cost
from engine.solver.workbench import Workbench

EVERY = 0  # as a number of tries: every guess that could be the best, which makes a total exact
_ANY_TOTAL = 1 << 30
_MEMO_BITS = 20
_ROUNDS = (3, 12)  # how many guesses to try in each position, on the way to trying them all


@dataclass(frozen=True, slots=True)
class Total:
    """The guesses that a plan takes, summed over every candidate as the secret."""

    guess: str
    guesses: int
    proved: bool  # that no plan takes fewer; for a given guess, no plan that opens with it


class MeanSearch:
    """One search, on one lexicon, in one mode. The first plan is free, so that there is always an answer."""

    def __init__(self, work: float) -> None:
        self._free = Workbench(Budget(1e18), _MEMO_BITS - 4)
        self._bench = Workbench(Budget(work), _MEMO_BITS)

    def best(self, position: Position) -> Total:
        found = self._plan(self._free, position, 1, _ANY_TOTAL)
        assert found
        with suppress(OutOfBudget):
            for tries in (*_ROUNDS, EVERY):
                found = self._plan(self._bench, position, tries, found.guesses) or found
            return Total(found.guess, found.guesses, proved=True)
        return found

    def after(self, position: Position, guess: str) -> Total:
        """The best that can be done after opening with `guess`."""
        parts = [position.within(guess, bucket) for bucket in position.buckets(guess) if bucket.marks.strip(GREEN)]
        totals = [self.best(part) for part in reversed(parts)]  # the small ones first, since they are sure to be proved
        return Total(guess, len(position) + sum(t.guesses for t in totals), all(t.proved for t in totals))

    def _plan(self, bench: Workbench, position: Position, tries: int, below: int) -> Total | None:
        """The best plan that takes fewer than `below` guesses, among the `tries` best-looking in each position."""
        if len(position) <= 2:
            total = 2 * len(position) - 1
            return Total(position.words[0], total, proved=False) if total < below else None
        if not bench.takes(position):
            return self._plan_without_table(bench, position, tries, below)
        result = bench.run(position, lambda space, node: least_total(space, node, below, tries))
        total, guess = result >> GUESS_BITS, result & ONLY_A_BOUND
        return Total(position.lexicon.guesses[guess], total, proved=False) if total < below else None

    def _plan_without_table(self, bench: Workbench, position: Position, tries: int, below: int) -> Total | None:
        """The kernel's first step, for a position that is too large for it."""
        bench.budget.spend(survey_cost(position, len(position.legal)))
        facts, best = survey(position), None
        bounds = 3 * len(position) - facts.buckets - facts.possible
        for entry in np.argsort(bounds, kind="stable")[: tries or None].tolist():
            guess, total = facts.word(entry), int(bounds[entry])
            if total >= below or facts.worst[entry] == len(position):
                break
            bench.budget.spend(20_000 * int(facts.buckets[entry]))
            for bucket in position.buckets(guess, at_least=3):
                total -= 2 * len(bucket) - 1
                rest = self._plan(bench, position.within(guess, bucket), tries, below - total)
                if rest is None:
                    break
                total += rest.guesses
            else:
                if total < below:
                    best, below = Total(guess, total, proved=False), total
        return best
