"""Prove which guesses have the lowest totals, on several threads. Only a terminal asks for this.

The guesses are taken in the order of their quick bound. Each is searched only until it is seen to be out of the list.
"""

import os
import threading
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from engine.lexicon import CRUDE
from engine.position import Position
from engine.solver.budget import Budget, OutOfBudget, watching
from engine.solver.mean import ANY_TOTAL, EVERY, MeanBench, MeanSearch, Total
from engine.solver.survey import Survey, survey, survey_cost

_ROUGH_GUESSES, _ROUGH_TRIES = 20, 2  # these are planned roughly first, to give the proofs a low cut-off
_SECONDS_BETWEEN = 0.1
_LARGE = 300  # words, from which the memo has 256 MB


@dataclass(frozen=True, slots=True)
class Leaders:
    totals: tuple[Total, ...]  # the best first
    left: int  # guesses that may yet enter the list, or do better than it says
    share_done: float = 0


def best_guesses(
    position: Position,
    top: int,
    work: float,
    *,
    polite: bool,
    threads: int | None = None,
    known: Mapping[str, int] = {},
) -> Iterator[Leaders]:
    """Yield the `top` best guesses so far, several times a second. The last has none left, unless the work ran out.

    Ties go to a possible answer, then to the alphabet. With `polite`, a crude word is listed but not counted.
    `known` has exact totals, in order, which need no search.
    """
    budget = Budget(work)
    rough = tuple(Total(*each, proved=False) for each in known.items()) or (MeanSearch(0).best(position),)
    yield Leaders(rough, len(position.legal))
    try:
        budget.reserve(survey_cost(position, len(position.legal)))
        contest = _Contest(survey(position), top, polite, known)
        benches = MeanBench.team(position, budget, threads or os.cpu_count() or 1, 24 if len(position) > _LARGE else 20)
    except OutOfBudget:
        return
    with ThreadPoolExecutor(len(benches)) as pool:
        try:
            running = [pool.submit(contest.take_part, MeanSearch(bench)) for bench in benches]
            while wait(running, _SECONDS_BETWEEN).not_done:
                yield contest.leaders(rough)
            for each in running:
                each.result()
        finally:
            contest.stop.set()
    yield contest.leaders(rough)


class _Contest:
    """A guess's *standing* is its total, then whether it is a candidate or familiar, then its entry. Lower wins."""

    def __init__(self, facts: Survey, top: int, polite: bool, known: Mapping[str, int]) -> None:
        size, possible = len(facts.position), facts.possible
        self._facts, self._top, self._bounds = facts, top, facts.total_bounds
        self._tie_break = 2 * ~possible + (facts.obscurity > 0)
        self._counts = ~(polite & (facts.obscurity == CRUDE))
        self._open = possible.copy() if size <= 2 else facts.worst < size  # the entries that have yet to be proved
        self._listed: list[tuple[int, int, int]] = []
        self._to_beat = ANY_TOTAL, 0, 0  # the standing of the last in a full list
        self._ruled, self._lock, self.stop = 0, threading.Lock(), threading.Event()
        for word, total in known.items():
            self._note(
                int(facts.guesses.searchsorted(facts.position.lexicon.guesses.index(word))), total, is_proof=True
            )
        order = [each for each in np.lexsort((facts.disorder, self._bounds)).tolist() if self._open[each]]
        rough = [(entry, _ROUGH_TRIES) for entry in order[: top + _ROUGH_GUESSES]]
        self._jobs = iter(rough + [(entry, EVERY) for entry in order])

    def take_part(self, search: MeanSearch) -> None:
        with suppress(InterruptedError), watching(self._check):
            for entry, tries in self._jobs:
                with suppress(OutOfBudget):  # with work left, only this guess's search was too deep, and it stays open
                    self._try(search, entry, tries)
                if search.work_left < 0:
                    return

    def _try(self, search: MeanSearch, entry: int, tries: int) -> None:
        to_beat = self._to_beat
        below = to_beat[0] + ((int(self._tie_break[entry]), entry) <= to_beat[1:])
        if self._bounds[entry] < below:
            total = search.opening_with(self._facts.position, self._facts.word(entry), tries, below)
            self._note(entry, total, is_proof=tries == EVERY)
        elif tries == EVERY:
            self._open[entry] = False

    def leaders(self, otherwise: tuple[Total, ...]) -> Leaders:
        with self._lock:
            left = int(np.count_nonzero(self._open & (self._bounds <= self._to_beat[0])))
            totals = tuple(Total(self._facts.word(entry), total, not left) for total, _, entry in self._listed)
        return Leaders(totals or otherwise, left, self._ruled / max(1, self._ruled + left))

    def _note(self, entry: int, total: int | None, *, is_proof: bool) -> None:
        with self._lock:
            if total is not None:
                standings = sorted([(total, int(self._tie_break[entry]), entry), *self._listed], reverse=True)
                best_of_each = sorted({standing[2]: standing for standing in standings}.values())
                counted = [standing for standing in best_of_each if self._counts[standing[2]]]
                if len(counted) >= self._top:
                    self._to_beat = counted[self._top - 1]
                self._listed = [standing for standing in best_of_each if standing <= self._to_beat]
            if is_proof:
                self._open[entry] = False
                self._ruled += 1

    def _check(self, _: float) -> None:
        if self.stop.is_set():
            raise InterruptedError
