"""Rank the next guess."""

from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from engine.lexicon import CRUDE
from engine.marks import Indices
from engine.position import Position
from engine.rules import Goal
from engine.solver import book
from engine.solver.best_guesses import best_guesses
from engine.solver.budget import SECOND, Budget, OutOfBudget, allowing
from engine.solver.mean import MeanSearch
from engine.solver.search import Search
from engine.solver.survey import USUAL, Survey, survey, survey_cost, survey_of_candidates, survey_within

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
    total_guesses: int | None = None  # summed over the candidates, where the suggestions are ranked by that


@dataclass(frozen=True, slots=True)
class Ranking:
    """For the exact goal, each suggestion is sure to finish in `guesses_needed`. For the mean, the first takes
    `total_guesses` over all the candidates, as do any that have no total of their own. `proved` says that fewer cannot
    be done.
    """

    suggestions: tuple[Suggestion, ...]
    guesses_needed: int | None = None
    proved: bool | None = None
    total_guesses: int | None = None
    shortlisted: bool | None = None  # there were too many guesses to rank them all
    guesses_left: int | None = None  # that a proof has yet to rule out of the list


def rank(position: Position, goal: Goal, top: int, *, polite: bool = False, work: float = USUAL) -> Ranking:
    """The best `top` guesses. Ties go to a possible answer, then to a familiar word, then to the alphabet.

    `polite` leaves out the words that the game may not volunteer, if there are others.
    """
    return _from_the_book(position, goal, top, work) or rank_afresh(position, goal, top, polite=polite, work=work)


def rank_afresh(position: Position, goal: Goal, top: int, *, polite: bool, work: float) -> Ranking:
    with allowing(work):
        facts = survey_within(position, work / 4 if goal in (Goal.MEAN, Goal.EXACT) else work)
        return replace(_rank(facts, goal, top, polite, work), shortlisted=None if facts.is_whole else True)


def prove_means(position: Position, top: int, *, polite: bool, work: float) -> Iterator[tuple[Ranking, float]]:
    """Yield the `top` guesses by the mean, as they stand during a proof on every core, with the share that is done."""
    known = book.look_up(position)
    if known and top <= book.TOP and (not known.left or work <= known.effort * SECOND):
        yield _by_totals(position, known.totals, known.left, top, polite), 1
        return
    exact = known.totals if known and not known.left else {}
    for leaders in best_guesses(position, top, work, polite=polite, known=exact):
        ranking = _by_totals(position, {each.guess: each.guesses for each in leaders.totals}, leaders.left, top, polite)
        is_best = ranking.proved or ranking.total_guesses == min(exact.values(), default=0)
        yield replace(ranking, proved=is_best), leaders.share_done


def _by_totals(position: Position, totals: dict[str, int], left: int, top: int, polite: bool) -> Ranking:
    lexicon = position.lexicon
    decent = [word for word in totals if lexicon.obscurity[bisect_left(lexicon.guesses, word)] != CRUDE]
    words = (decent if polite and decent else list(totals))[:top]
    suggestions = tuple(replace(each, total_guesses=totals[each.word]) for each in _scored(position, *words))
    is_best = not left and totals[words[0]] == min(totals.values())
    return Ranking(suggestions, proved=is_best, total_guesses=totals[words[0]], guesses_left=left or None)


def _from_the_book(position: Position, goal: Goal, top: int, work: float) -> Ranking | None:
    """Give what was found for the shipped lists, unless more work might now find better."""
    known = book.look_up(position) if goal in (Goal.MEAN, Goal.EXACT) else None
    if known is None:
        return None
    is_enough = work <= known.effort * SECOND
    if goal is Goal.MEAN and (is_enough or not known.left):
        total = min(known.totals.values())
        ties = [word for word, each in known.totals.items() if each == total]
        return Ranking(_scored(position, *ties[:top]), proved=not known.left, total_guesses=total)
    if goal is Goal.EXACT and top <= book.TOP and (is_enough or known.is_fewest):
        return Ranking(_scored(position, *known.sure[:top]), known.needed, known.is_fewest)
    return None


def _rank(facts: Survey, goal: Goal, top: int, polite: bool, work: float) -> Ranking:
    position = facts.position
    order = np.lexsort((facts.obscurity, ~facts.possible, facts.disorder if goal is Goal.ENTROPY else facts.worst))
    # With one or two words left, only they are worth playing. Otherwise any guess is that splits the candidates.
    order = order[: len(position)] if len(position) <= 2 else order[facts.worst[order] < len(position)]
    if polite and len(decent := order[facts.obscurity[order] != CRUDE]):
        order = decent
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
    useless = (facts.worst == len(facts.position)) & ~facts.possible
    unwanted = familiar & (facts.obscurity > 0) & ~facts.possible
    worst = facts.worst * np.where((facts.obscurity > 0) & ~facts.possible, 100 + _AS_WELL_PERCENT, 100)
    order = np.lexsort(
        (facts.obscurity, facts.disorder, ~facts.possible, worst, unwanted, facts.obscurity == CRUDE, useless)
    )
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


def _scored(position: Position, *words: str) -> tuple[Suggestion, ...]:
    guesses = np.array([bisect_left(position.lexicon.guesses, word) for word in words])
    return _suggestions(survey(position, guesses), list(range(len(words))))


def _suggestions(facts: Survey, entries: list[int]) -> tuple[Suggestion, ...]:
    possible = facts.possible
    return tuple(Suggestion(facts.word(e), int(facts.worst[e]), facts.entropy(e), bool(possible[e])) for e in entries)
