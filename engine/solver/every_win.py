"""List every shortest win against the classic opponent. Only a terminal asks, so it may use every core."""

import os
import threading
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor

from engine.position import Position
from engine.refusals import BadOptions
from engine.solver.budget import Budget, OutOfBudget, allowing, report, watching
from engine.solver.lines import Line
from engine.solver.par import LineSearch, par
from engine.text import as_is

MAX_LINES = 1_000_000


def every_win(position: Position, target: str | None = None, work: float = 1e18) -> list[Line]:
    """Return the shortest wins in alphabetical order. The list is empty only if the target cannot be forced."""
    try:
        with allowing(work) as budget:
            found = par(position, work, target)
            if not found.proved:
                raise OutOfBudget
            return _every_win(position, found.line, _Lister(target, budget, threading.Event()))
    except OutOfBudget:
        raise BadOptions(as_is("The effort ran out first. Give a first guess or a target, or more --effort.")) from None


def _every_win(position: Position, best: Line, lister: "_Lister") -> list[Line]:
    if len(best) <= 2:
        return sorted(lister.wins(position, len(best))) if best else []
    steps = lister.steps(position, len(best))
    lines: list[Line] = []
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        try:
            endings = pool.map(lambda step: lister.wins_until_stopped(position, step[0], len(best) - 1), steps)
            for done, (guesses, rests) in enumerate(zip(steps, endings, strict=True)):
                _extend(lines, guesses, rests)
                report(done / len(steps))
        finally:
            lister.stop.set()
            pool.shutdown(cancel_futures=True)
    return sorted(lines)


class _Lister(threading.local):
    """Each thread runs `__init__` again with the same arguments, and so has a search of its own."""

    def __init__(self, target: str | None, budget: Budget, stop: threading.Event) -> None:
        self._search, self.stop = LineSearch(budget, target), stop

    def wins_until_stopped(self, position: Position, guess: str, depth: int) -> list[Line]:
        """Return the wins in `depth` more guesses after `guess`. Raise `InterruptedError` once `stop` is set."""
        with watching(self._check):
            return self.wins(position.after_classic(guess), depth)

    def wins(self, position: Position, depth: int) -> list[Line]:
        """Return every win in `depth` guesses. The position must have no shorter win."""
        if len(position) == 1:
            return [(position.words[0],)]
        if depth == 2:
            facts, entries = self._search.first_guesses(position, depth)
            words = position.words
            return [(facts.word(entry), words[facts.keeper[entry]]) for entry in entries.tolist()]
        lines: list[Line] = []
        for guesses in self.steps(position, depth):
            _extend(lines, guesses, self.wins(position.after_classic(guesses[0]), depth - 1))
        return lines

    def steps(self, position: Position, depth: int) -> list[list[str]]:
        """Return the guesses that may begin a win, grouped by the position that they lead to."""
        facts, entries = self._search.first_guesses(position, depth)
        steps = defaultdict(list)
        for guess in map(facts.word, entries.tolist()):
            steps[position.after_classic(guess).digest].append(guess)
        return list(steps.values())

    def _check(self, _: float) -> None:
        if self.stop.is_set():
            raise InterruptedError


def _extend(lines: list[Line], guesses: list[str], rests: list[Line]) -> None:
    if len(lines) + len(guesses) * len(rests) > MAX_LINES:
        raise BadOptions(
            as_is("There are over {} shortest wins. Give a first guess or a target, to list fewer.", MAX_LINES)
        )
    lines.extend((guess, *rest) for guess in guesses for rest in rests)
