"""Puzzles for rounds."""

from datetime import date, timedelta

import pytest

from engine import Game, Lexicon, Outcome
from engine.position import Position
from engine.puzzle import fresh_shape, opener, shape_of
from engine.rules import LENGTHS
from engine.solver.budget import Budget
from engine.solver.par import LineSearch
from engine.solver.puzzles import choose, choose_daily
from tests.engine import plain
from tools.dailies import faults

MONDAY = date(2031, 6, 9)


@pytest.mark.parametrize("days", [*range(7), 9, 16])
def test_each_day_has_its_shape_and_a_par_that_familiar_words_make(days):
    shape = shape_of(day := MONDAY + timedelta(days), LENGTHS)
    puzzle = choose_daily(day, lexicon := Lexicon.load(shape.length), shape)
    assert faults(puzzle, shape, lexicon) == []
    assert puzzle.opening[0].guess != opener(lexicon, day)


@pytest.mark.parametrize("length", [4, 5, 7, 9, 11])
@pytest.mark.parametrize("hard", [False, True])
def test_a_race_has_a_proved_par_and_its_seed_decides_its_opening(length, hard):
    shape, lexicon = fresh_shape(length, hard=hard), Lexicon.load(length)
    puzzle = choose(lexicon, shape, "one")
    assert faults(puzzle, shape, lexicon) == []
    assert choose(lexicon, shape, "one") == puzzle != choose(lexicon, shape, "two")


@pytest.mark.parametrize("days", range(7))
def test_a_tiny_list_still_gets_a_puzzle_that_can_be_won_and_says_that_its_par_is_not_proved(days):
    lexicon = plain.random_lexicon(days, 5, answers=8)
    puzzle = choose_daily(day := MONDAY + timedelta(days), lexicon, shape_of(day, [5]))
    game = Game(puzzle.rules, lexicon, puzzle.opening)
    for guess in puzzle.line:
        game.guess(guess)
    assert (game.outcome, puzzle.proved) == (Outcome.WON, False)


@pytest.mark.parametrize("length", [4, 5, 6])
@pytest.mark.parametrize("hard", [False, True])
def test_the_search_for_a_win_on_a_target_is_exact(length, hard):
    for seed in range(4):
        lexicon = plain.random_lexicon(seed, length, answers=14)
        for target in (None, *lexicon.answers):
            shortest = plain.par(lexicon.answers, lexicon.guesses, target, hard)
            start, search = Position.start(lexicon, hard=hard), LineSearch(Budget(1e12), target)
            assert search.within(start, (shortest or 8) - 1) is None
            line = shortest and search.within(start, shortest)
            assert not shortest or (len(line) == shortest and target in (None, line[-1]))
