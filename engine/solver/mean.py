"""The fewest guesses on average, against a secret that is as likely to be any one of the candidates."""

from bisect import bisect_left
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from engine.marks import GREEN, Indices
from engine.position import Bucket, Position
from engine.solver import workspace
from engine.solver.bound_kernels import renumber
from engine.solver.budget import SECOND, Budget, OutOfBudget
from engine.solver.mean_kernels import ANY_COLUMN, GUESS_BITS, ONLY_A_BOUND, least_total
from engine.solver.survey import survey, survey_cost, survey_of_candidates
from engine.solver.table import Table
from engine.solver.workbench import Workbench
from engine.solver.workspace import Workspace, new_memo

EVERY = 0  # as a number of tries: every guess that could be the best, which makes a total exact
ANY_TOTAL = 1 << 30
_MEMO_BITS = 20
_ROUGH_WORK, _ROUGH_WORDS = SECOND, 12
_ROUNDS = (1, 3, 12)  # how many guesses to try in each position, on the way to trying them all
_RENUMBERED = 64  # words; with fewer, renumbering costs more than the tighter bounds save
_MOST_WITH_OWN_TABLES = 8  # threads, since each may then hold several large ones
_TEAM_SPARE_BYTES = 2 << 30  # for the spare columns of all its threads, which limits their number


class MeanBench(Workbench):
    @classmethod
    def team(cls, position: Position, budget: Budget, threads: int, memo_bits: int) -> list["MeanBench"]:
        """Return a bench for each of up to `threads` threads. They share a memo, and the table if that fits."""
        memo, hard = workspace.new_memo(memo_bits), position.allowed is not None
        benches = [cls(budget, memo) for _ in range(threads)]
        if not benches[0].takes(position):
            return benches[:_MOST_WITH_OWN_TABLES]
        table = benches[0]._build(position, None)
        spare = _spare_columns(table, hard=hard)
        del benches[max(1, _TEAM_SPARE_BYTES // (len(position) * spare * table.marks.itemsize)) :]
        for bench, space in zip(
            benches, workspace.lay_out(position.lexicon, table, memo, spare, len(benches)), strict=True
        ):
            bench._spaces[position.digest, True] = space
        return benches

    @staticmethod
    def is_shared(position: Position) -> bool:
        return False

    def _lay_out(self, position: Position, table: Table) -> Workspace:
        spare = _spare_columns(table, hard=position.allowed is not None)
        return workspace.lay_out(position.lexicon, table, self._memo, spare)[0]

    def _build(self, position: Position, only: Indices | None) -> Table:
        table = super()._build(position, only)
        if len(position) >= _RENUMBERED:
            self.budget.reserve((400 + 4 * len(position)) * len(position.legal))
            renumber(table.marks)
        return table


def _spare_columns(table: Table, *, hard: bool) -> int:
    """Long words, whose marks take two bytes, are seldom searched deeply enough to need narrowing twice."""
    return workspace.hard_mode_columns(table) if hard else 1 + 3 * len(table.guesses) // (2 * table.marks.itemsize)


@dataclass(frozen=True, slots=True)
class Total:
    """The guesses that a plan takes, summed over every candidate as the secret."""

    guess: str
    guesses: int
    proved: bool  # that no plan takes fewer; for a given guess, no plan that opens with it


class MeanSearch:
    """An instance serves one lexicon, in normal or in hard mode. It returns a plan even if its work runs out."""

    def __init__(self, work: float | MeanBench) -> None:
        self._bench = work if isinstance(work, MeanBench) else MeanBench(Budget(work), new_memo(_MEMO_BITS))

    @property
    def work_left(self) -> int:
        return self._bench.budget.left

    def best(self, position: Position) -> Total:
        return self._improve([position])[0]

    def after(self, position: Position, guess: str) -> Total:
        """Return the best total that is found for opening with `guess`."""
        parts = [_part(position, guess, bucket) for bucket in position.buckets(guess) if bucket.marks.strip(GREEN)]
        totals = self._improve(parts[::-1])
        return Total(guess, len(position) + sum(t.guesses for t in totals), all(t.proved for t in totals))

    def opening_with(self, position: Position, guess: str, tries: int, below: int) -> int | None:
        """Return the total for opening with a legal guess if it is under `below`. This may raise `OutOfBudget`."""
        if self._bench.takes(position):
            column = int(position.legal.searchsorted(bisect_left(position.lexicon.guesses, guess)))
            result = self._bench.run(position, lambda space, node: least_total(space, node, below, tries, column))
            return result >> GUESS_BITS if result >> GUESS_BITS < below else None
        buckets = [bucket for bucket in position.buckets(guess) if bucket.marks.strip(GREEN)]
        total = len(position) + sum(2 * len(bucket) - 1 for bucket in buckets)
        self._bench.budget.spend(20_000 * len(buckets))
        for bucket in buckets:
            total -= 2 * len(bucket) - 1
            if position.allowed is not None and len(bucket) > 2:
                self._bench.budget.spend(10 * len(position.allowed))
            if not (rest := self._plan(_part(position, guess, bucket), tries, below - total)):
                return None
            total += rest.guesses
        return total

    def _improve(self, parts: list[Position]) -> list[Total]:
        """Plan each part in rounds of widening search, so that every part has a good plan before any has a proof."""
        plans: dict[int, Total] = {}
        with suppress(OutOfBudget):
            for tries in (*_ROUNDS, EVERY):
                for index, part in enumerate(parts):
                    below = plans[index].guesses if index in plans else ANY_TOTAL
                    plan = self._plan(part, tries, below) or plans[index]
                    plans[index] = replace(plan, proved=tries == EVERY)
        rough = Budget(_ROUGH_WORK)
        return [plans.get(index) or _rough_plan(part, rough) for index, part in enumerate(parts)]

    def _plan(self, position: Position, tries: int, below: int) -> Total | None:
        """Return the best plan with a total under `below`, from the `tries` most promising guesses in each position."""
        if len(position) <= 2:
            total = 2 * len(position) - 1
            return Total(position.words[0], total, proved=False) if total < below else None
        if not self._bench.takes(position):
            return self._plan_without_table(position, tries, below)
        result = self._bench.run(position, lambda space, node: least_total(space, node, below, tries, ANY_COLUMN))
        total, guess = result >> GUESS_BITS, result & ONLY_A_BOUND
        return Total(position.lexicon.guesses[guess], total, proved=False) if total < below else None

    def _plan_without_table(self, position: Position, tries: int, below: int) -> Total | None:
        """Do the kernel's first level in Python, for a position whose table would be too large."""
        self._bench.budget.reserve(survey_cost(position, len(position.legal)))
        facts, best = survey(position), None
        bounds = facts.total_bounds
        for entry in np.argsort(bounds, kind="stable")[: tries or None].tolist():
            if bounds[entry] >= below or facts.worst[entry] == len(position):
                break
            if total := self.opening_with(position, facts.word(entry), tries, below):
                best, below = Total(facts.word(entry), total, proved=False), total
        return best


def _part(position: Position, guess: str, bucket: Bucket) -> Position:
    """One or two words are guessed in turn, so hard mode's legal guesses need not be worked out for them."""
    return position.within(guess, bucket) if len(bucket) > 2 else Position(position.lexicon, bucket.members)


def _rough_plan(position: Position, budget: Budget) -> Total:
    """Plan greedily from a sample of candidates. Once the budget is spent, guess a small bucket's words in order."""
    size = len(position)
    if size <= 2 or (budget.left < 0 and size <= _ROUGH_WORDS):
        return Total(position.words[0], size * (size + 1) // 2, proved=size <= 2)
    facts = survey_of_candidates(position, budget)
    entry = int(facts.buckets.argmax())
    guess, total = facts.word(entry), 3 * size - int(facts.buckets[entry]) - 1
    for bucket in position.buckets(guess, at_least=3):
        total += _rough_plan(Position(position.lexicon, bucket.members), budget).guesses - (2 * len(bucket) - 1)
    return Total(guess, total, proved=total == 2 * size - 1)
