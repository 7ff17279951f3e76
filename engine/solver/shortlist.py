"""A survey that fits its budget. In a position too large for that, a sample of the words picks the guesses."""

import numpy as np

from engine.marks import Indices
from engine.position import Position
from engine.solver.budget import SECOND, Budget
from engine.solver.survey import Survey, survey, survey_cost

USUAL = SECOND  # enough for every guess, at the start of a game on any shipped list
_LEAST = SECOND // 500  # which is done even when there is no work left
_SAMPLE, _FEWEST = 400, 4


def survey_within(position: Position, work: float = USUAL, guesses: Indices | None = None) -> Survey:
    """Survey `guesses`, or all the legal guesses. If `work` is too little for that, survey only the most promising."""
    budget, pool = Budget(work), position.legal if guesses is None else guesses
    affordable = max(_LEAST, budget.left)
    if survey_cost(position, len(pool)) > affordable:
        guesses = pool = _promising(position, pool, affordable // 2, budget)
    budget.charge(survey_cost(position, len(pool)))
    return survey(position, guesses)


def survey_of_candidates(position: Position, budget: Budget) -> Survey:
    """Survey a few of the candidates as guesses, even if the budget is spent, for a plan that must be finished."""
    guesses = position.lexicon.answer_as_guess[_spread(position.members, 100 if budget.left > 0 else _FEWEST)]
    budget.charge(2 * survey_cost(position, len(guesses)))
    return survey(position, guesses)


def _promising(position: Position, pool: Indices, work: int, budget: Budget) -> Indices:
    """Choose the guesses to survey. They always include some candidates, since a candidate always rules a word out."""
    lexicon = position.lexicon
    sample = Position(lexicon, _spread(position.members, _SAMPLE))
    room, places = (max(_FEWEST, work // (survey_cost(p, 1) - survey_cost(p, 0))) for p in (sample, position))
    candidates = lexicon.answer_as_guess[_spread(sample.members, max(_FEWEST, min(room, places) // 8))]
    tried = _spread(pool, room)
    if len(pool) <= 8 * room:  # or sorting them would cost more than the survey
        known = _spread(pool[lexicon.obscurity[pool] == 0], room // 2)
        tried = np.union1d(known, _spread(pool, room - len(known)))
    if len(tried) > places:
        budget.charge(survey_cost(sample, len(tried)))
        tried = tried[np.argsort(survey(sample, tried).squares, kind="stable")[:places]]
    return np.union1d(tried, candidates)


def _spread(items: Indices, most: int) -> Indices:
    """Return at most `most` evenly spaced items."""
    return items[:: -(-len(items) // most) or 1]
