"""On the largest lists, all that the solver does ends within its budget. Work is counted where it is done."""

import numpy as np
import pytest

from engine import Game, Lexicon, Opponent, Refusal, Rules
from engine.position import Position
from engine.puzzle import fresh_shape
from engine.rules import Goal
from engine.solver import hints, review, survey, table
from engine.solver.budget import SECOND, Budget, OutOfBudget, allowing
from engine.solver.every_win import every_win
from engine.solver.par import par
from engine.solver.puzzles import choose
from engine.solver.ranking import rank

WORK = SECOND // 10
OVERRUN = 4  # an answer is always given, and with no work left each step of it still costs a little


@pytest.fixture(scope="module")
def huge():
    """A full survey of its start would be 13 seconds of work."""
    return Lexicon(Lexicon.load(8).guesses)


@pytest.fixture
def done(monkeypatch):
    spent = []
    for module, real in ((survey, survey._facts), (table, table.build)):

        def counted(position, guesses, real=real):
            spent.append(survey.survey_cost(position, len(guesses)))
            assert sum(spent) < OVERRUN * WORK
            return real(position, guesses)

        monkeypatch.setattr(module, real.__name__, counted)
    return spent


def test_a_budget_draws_on_the_task_that_it_is_part_of():
    with allowing(10) as task:
        first, second = Budget(100), Budget(100)
        first.spend(6)
        with pytest.raises(OutOfBudget):
            second.reserve(5)
        assert (task.left, first.left) == (4, 4)


@pytest.mark.parametrize("goal", [Goal.MINIMAX, Goal.ENTROPY, Goal.EXACT, Goal.MEAN])
def test_a_ranking_is_of_a_shortlist_with_true_figures_and_claims_no_proof(goal, done):
    position = Position.start(Lexicon.load(5).widened)
    position = Position(position.lexicon, np.arange(0, len(position), 4))
    ranking = rank(position, goal, 3, work=WORK)
    best = ranking.suggestions[0]
    assert (ranking.shortlisted, bool(ranking.proved)) == (True, False)
    assert best.worst_case == len(position.classic_bucket(best.word)) < len(position) / 8


def test_par_keeps_to_its_effort_and_still_gives_a_line_that_wins(huge, done):
    found, game = par(Position.start(huge), WORK), Game(lexicon=huge)
    assert [game.guess(word).marks for word in found.line][-1] == "2" * 8
    assert not found.proved
    with pytest.raises(Refusal, match="effort ran out"):
        every_win(Position.start(huge), work=WORK)


@pytest.mark.parametrize("rules", [{}, {"hard": True}, {"opponent": Opponent.PERFECT}, {"target": "absolute"}])
def test_a_hint_and_a_review_keep_to_what_they_are_allowed(huge, done, rules):
    game = Game(Rules(length=8, **rules), huge)
    with allowing(WORK):
        hint = hints.hint(game)
        game.guess("fuzzball")
        [verdict] = review.review(game).verdicts
    assert hint.remaining == verdict.before == len(huge.answers)
    assert hint.guess or "target" in rules


def test_a_puzzle_is_chosen_all_the_same(huge, done):
    with allowing(WORK):
        puzzle = choose(huge, fresh_shape(8, hard=False), "seed")
    game = Game(puzzle.rules, huge, puzzle.opening)
    assert [game.guess(word).marks for word in puzzle.line][-1] == "2" * 8
