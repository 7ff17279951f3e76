"""Find a short winning line against the classic opponent, by beam search. It proves nothing about shorter ones."""

from bisect import bisect_left
from contextlib import suppress

import numpy as np

from engine.lexicon import CRUDE, Lexicon
from engine.marks import Indices
from engine.position import Position
from engine.solver.budget import SECOND, Budget, OutOfBudget, allowing
from engine.solver.survey import USUAL, Survey, survey, survey_cost, survey_within
from engine.solver.survey_kernels import Longs

BUDGET = 6 * SECOND
_GOOD_ENOUGH = 5
_FEW = 30  # with so few candidates it is cheap to see whether a rare word saves a guess
# (the most obscure words to use, the beam's width): familiar words first, and a wider search only if they fall short.
_ATTEMPTS = ((0, 12), (1, 24), (1, 160))

Line = tuple[str, ...]


def find_line(position: Position, target: str | None = None) -> Line | None:
    """Return a winning line, which ends on `target` if that is given. Without a target a line is always found."""
    if len(position) == 1:
        return (position.words[0],)
    best = None
    with allowing(BUDGET) as budget:
        with suppress(OutOfBudget):  # the best so far stands
            for obscurity, width in _ATTEMPTS:
                longest = len(best) - 1 if best else len(position)
                best = _beam(position, target, obscurity, width, longest, budget) or best
                if obscurity == 0 and len(position) <= _FEW:
                    continue
                if best and (len(best) <= _GOOD_ENOUGH or not target):
                    break
        return best or (None if target else _greedy_line(position))


def familiar_line(position: Position, target: str | None = None) -> Line | None:
    """Return a line of familiar words, or of rare words if only those can force the target."""
    return find_line(position.familiar(), target) or find_line(position, target)


def codes_from(lexicon: Lexicon, target: str) -> Longs:
    """Return the code that each guess gets if the answer is `target`."""
    return survey(Position(lexicon, np.array([bisect_left(lexicon.answers, target)]))).kept


def _beam(start: Position, target: str | None, obscurity: int, width: int, longest: int, budget: Budget) -> Line | None:
    lexicon = start.lexicon
    wanted = codes_from(lexicon, target) if target else None
    frontier: list[tuple[Position, Line]] = [(start, ())]
    for _ in range(longest - 1):
        steps: dict[bytes, tuple[Position, Line]] = {}
        for position, line in frontier:
            facts = _survey(position, obscurity, budget)
            useful = (facts.worst < len(position)) & (facts.obscurity <= obscurity)
            if wanted is not None:
                useful &= facts.kept == wanted[facts.guesses]
            for entry in _varied(facts, np.flatnonzero(useful), width if len(frontier) == 1 else 4):
                guess = facts.word(entry)
                after = position.after_classic(guess)
                if len(after) > 1:
                    steps.setdefault(after.digest, (after, (*line, guess)))
                elif target or lexicon.may_volunteer(after.words[0]):
                    return (*line, guess, after.words[0])
        frontier = sorted(steps.values(), key=lambda step: len(step[0]))[:width]
    return None


def _survey(position: Position, obscurity: int, budget: Budget) -> Survey:
    legal = position.legal
    guesses = legal[position.lexicon.obscurity[legal] <= obscurity]
    budget.spend(0)
    is_cached = len(position) == len(position.lexicon.answers) and survey_cost(position, len(legal)) <= USUAL
    return survey_within(position, USUAL if is_cached else min(USUAL, budget.left / 2), None if is_cached else guesses)


def _greedy_line(position: Position) -> Line:
    line = []
    while len(position) > 1:
        facts = survey_within(position)
        line.append(facts.word(int(np.lexsort((facts.obscurity, facts.worst, facts.obscurity == CRUDE))[0])))
        position = position.after_classic(line[-1])
    return (*line, position.words[0])


def _varied(facts: Survey, entries: Indices, most: int) -> list[int]:
    """Return the entries that leave the fewest words, skipping any that seem to leave the same words as another."""
    entries = entries[np.lexsort((facts.obscurity[entries], facts.worst[entries]))][: 50 * most]
    _, firsts = np.unique(facts.worst[entries] * len(facts.position) + facts.keeper[entries], return_index=True)
    return [int(entry) for entry in entries[np.sort(firsts)[:most]]]
