"""Rank the next guess."""

from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from engine.goals import Goal
from engine.lexicon import CRUDE
from engine.marks import Indices
from engine.position import Position
from engine.solver.budget import Budget, OutOfBudget, allowing
from engine.solver.mean import MeanSearch
from engine.solver.search import Search
from engine.solver.shortlist import USUAL, survey_of_candidates, survey_within
from engine.solver.survey import Survey, survey, survey_cost

_FEW = 20
_AS_WELL_PERCENT = 2  # a familiar word that leaves 167 does as well as a rare one that leaves 164


@dataclass(frozen=True, slots=True)
class Suggestion:
    word: str
    worst_case: int
    entropy_bits: float
    possible_answer: bool
    chance: float | None = None  # that this word is the answer
    expected_guesses: float | None = None  # an estimate of those still to come, this one included


@dataclass(frozen=True, slots=True)
class Ranking:
    """For the exact goal, each suggestion is sure to finish in `guesses_needed`. For the mean, each takes
    `total_guesses` over all the candidates. `proved` says that fewer cannot be done.
    """

    suggestions: tuple[Suggestion, ...]
    guesses_needed: int | None = None
    proved: bool | None = None
    total_guesses: int | None = None
    shortlisted: bool | None = None  # there were too many guesses to rank them all


def rank(position: Position, goal: Goal, top: int, *, polite: bool = False, work: float = USUAL) -> Ranking:
    """The best `top` guesses. Ties go to a possible answer, then to the alphabet.

    `polite` leaves out crude words that cannot be the answer.
    """
    with allowing(work):
        facts = survey_within(position, work / 4 if goal in (Goal.MEAN, Goal.EXACT) else work)
        return replace(_rank(facts, goal, top, polite, work), shortlisted=None if facts.is_whole else True)


def _rank(facts: Survey, goal: Goal, top: int, polite: bool, work: float) -> Ranking:
    position = facts.position
    order = np.lexsort((~facts.possible, facts.disorder if goal is Goal.ENTROPY else facts.worst))
    if polite:
        order = order[((facts.obscurity != CRUDE) | facts.possible)[order]]
    # With one or two words left, only they are worth playing. Otherwise any guess is that splits the candidates.
    order = order[: len(position)] if len(position) <= 2 else order[facts.worst[order] < len(position)]
    if goal is Goal.MEAN:
        return _rank_by_mean(facts, order, top, 0.7 * work)
    if goal is Goal.EXACT:
        return _rank_exactly(facts, order.tolist(), top, work)
    return Ranking(_suggestions(facts, order[:top].tolist()))


def score(position: Position, guess: str, work: float) -> Ranking:
    """Return the mean goal's figures for one given guess."""
    total = MeanSearch(work).after(position, guess)
    return Ranking(_scored(position, guess), proved=total.proved, total_guesses=total.guesses)


def good_guess(position: Position, *, familiar: bool = False) -> Suggestion:
    """The guess to teach: the smallest worst case, and among those a candidate, or else a familiar word.

    With `familiar`, the best of the familiar words, even if a rare one does better.
    """
    return best_to_teach(survey_within(position), familiar=familiar)


def best_to_teach(facts: Survey, *, familiar: bool = False) -> Suggestion:
    unwanted = (facts.obscurity >= (1 if familiar else CRUDE)) & ~facts.possible
    worst = facts.worst * np.where((facts.obscurity > 0) & ~facts.possible, 100 + _AS_WELL_PERCENT, 100)
    order = np.lexsort((facts.disorder, ~facts.possible, worst, unwanted))
    return _suggestions(facts, [int(order[0])])[0]


def _rank_by_mean(facts: Survey, offered: Indices, top: int, work: float) -> Ranking:
    """Return the guess with the best mean, and any guesses that are quickly seen to tie with it."""
    position, search = facts.position, MeanSearch(work)
    best = search.best(position)
    bounds = facts.total_bounds[offered]
    order = np.lexsort((facts.obscurity[offered], bounds))
    offered, bounds = offered[order], bounds[order]
    entries = offered[(bounds == best.guesses) & (facts.worst[offered] <= 2)][:top].tolist()
    entries = entries or [entry for entry in offered.tolist() if facts.word(entry) == best.guess]
    if len(position) <= _FEW and len(entries) < top:  # small enough to search the runners-up for ties
        rivals = offered[bounds <= best.guesses][: 4 * top].tolist()
        ties = [e for e in rivals if search.after(position, facts.word(e)).guesses == best.guesses]
        entries = list(dict.fromkeys(ties + entries))[:top]
    if not (entries or facts.is_whole):
        return Ranking(_scored(position, best.guess), proved=best.proved, total_guesses=best.guesses)
    if not entries:  # the best is a crude word
        totals = {entry: search.after(position, facts.word(entry)).guesses for entry in offered[:3].tolist()}
        entry = min(totals, key=totals.__getitem__)
        entries, total = [entry], totals[entry]
        best = replace(best, guesses=total, proved=best.proved and total == best.guesses)
    return Ranking(_suggestions(facts, entries), proved=best.proved, total_guesses=best.guesses)


def _rank_exactly(facts: Survey, order: list[int], top: int, work: float) -> Ranking:
    """Start from a depth that plain minimax play is sure of, and lower it until a depth is refuted."""
    position, search = facts.position, Search(Budget(work / 2))
    first, proved = best_to_teach(facts).word, True
    needed = _greedy_depth(position, first, Budget(work / 8), Budget(work / 8))
    try:
        while better := search.within(position, needed - 1):
            needed, first = needed - 1, better
    except OutOfBudget:
        proved = False
    sure: list[int] = []
    search = Search(Budget(work / 8))
    with suppress(OutOfBudget):  # The guesses found so far are sound.
        for entry in order:
            if len(sure) == top:
                break
            if facts.word(entry) == first or search.holds(position, facts.word(entry), needed):
                sure.append(entry)
    return Ranking(_suggestions(facts, sure) or _scored(position, first), needed, proved)


def _greedy_depth(position: Position, guess: str, budget: Budget, spare: Budget) -> int:
    """The most guesses that `guess` and then minimax play can take, or a bound on it for a handful of words."""
    if len(position) == 1:
        return 1
    depth = 1
    for bucket in position.buckets(guess, at_least=2):
        if len(bucket) <= max(3 if spare.left > 0 else 12, depth):
            return max(depth, len(bucket)) + 1
        rest = position.within(guess, bucket)
        depth = max(depth, _greedy_depth(rest, _affordable_guess(rest, budget, spare), budget, spare))
    return depth + 1


def _affordable_guess(position: Position, budget: Budget, spare: Budget) -> str:
    """Return the best guess to teach, or the best of a few candidates once the budget is spent."""
    try:
        budget.reserve(survey_cost(position, len(position.legal)))
    except OutOfBudget:
        facts = survey_of_candidates(position, spare)
        return facts.word(int(facts.worst.argmin()))
    return best_to_teach(survey(position)).word


def _scored(position: Position, guess: str) -> tuple[Suggestion, ...]:
    return _suggestions(survey(position, np.array([position.lexicon.guesses.index(guess)])), [0])


def _suggestions(facts: Survey, entries: list[int]) -> tuple[Suggestion, ...]:
    possible = facts.possible
    return tuple(Suggestion(facts.word(e), int(facts.worst[e]), facts.entropy(e), bool(possible[e])) for e in entries)
