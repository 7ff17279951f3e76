"""The exact mean, against brute force on small lists."""

import random

import pytest

from engine import Game, Lexicon, Opponent, Rules
from engine.position import Position
from engine.rules import Goal
from engine.solver import table
from engine.solver.budget import SECOND
from engine.solver.mean import MeanSearch
from engine.solver.ranking import rank
from engine.solver.review import review
from tests.engine import plain

PLENTY = 100 * SECOND
modes = pytest.mark.parametrize("hard", [False, True], ids=["normal", "hard"])


def check(lexicon, hard):
    start, facts = Position.start(lexicon, hard=hard), (lexicon.answers, lexicon.guesses, hard)
    ranking = rank(start, Goal.MEAN, 5, work=PLENTY)
    assert (ranking.total_guesses, ranking.proved) == (plain.total(*facts), True)
    assert {plain.total_after(s.word, *facts) for s in ranking.suggestions} == {ranking.total_guesses}
    for guess in lexicon.guesses[::7]:
        assert MeanSearch(PLENTY).after(start, guess).guesses == plain.total_after(guess, *facts)


@modes
@pytest.mark.parametrize("length", [4, 5, 6, 11])
def test_the_total_is_the_least_that_any_plan_takes(length, hard):
    for seed in range(6):
        check(plain.random_lexicon(seed, length, answers=16, others=8), hard)


@modes
def test_so_it_is_on_real_words_and_where_no_table_fits(hard, monkeypatch):
    shipped = Lexicon.load()
    for seed, room in enumerate([table.MAX_BYTES, table.MAX_BYTES, 150, 75]):
        monkeypatch.setattr(table, "MAX_BYTES", room)
        chance = random.Random(seed)
        alike = [word for word in shipped.answers if word.endswith("er")]
        check(Lexicon(chance.sample(alike, 22), chance.sample(shipped.guesses, 15)), hard)


def test_without_the_work_it_gives_a_plan_that_is_not_proved():
    position = Position.start(Lexicon.load()).after("crane", "00000")
    rough, exact = MeanSearch(0).best(position), MeanSearch(PLENTY).best(position)
    assert (rough.proved, exact.proved) == (False, True)
    assert exact.guesses <= MeanSearch(PLENTY).after(position, rough.guess).guesses <= rough.guesses


def test_in_a_small_position_the_guesses_that_tie_are_listed():
    position = Position.start(Lexicon(letter + "atch" for letter in "bchlmp"), hard=True)
    assert len(rank(position, Goal.MEAN, 5, work=PLENTY).suggestions) == 5


def test_a_crude_word_is_not_offered_even_when_it_is_the_best():
    start = Position.start(Lexicon(["bank", "tank", "hank", "sank", "dank"], ["shit", "chug"]))
    blunt, polite = (rank(start, Goal.MEAN, 1, polite=polite, work=PLENTY) for polite in (False, True))
    assert (blunt.suggestions[0].word, blunt.proved) == ("shit", True)
    assert polite.suggestions[0].word != "shit"
    assert (polite.total_guesses > blunt.total_guesses, polite.proved) == (True, False)


def test_a_review_against_a_fixed_word_gives_the_same_skill_whatever_the_word_and_calls_the_rest_luck():
    lexicon = Lexicon(["batch", "hatch", "latch", "match"], ["lambs"])
    facts, seen = (lexicon.answers, lexicon.guesses, False), set()
    mean, best = plain.total_after("batch", *facts) / 4, plain.total(*facts) / 4
    for seed in range(20):
        game = Game(Rules(opponent=Opponent.FIXED, seed=seed), lexicon)
        hit = game.guess("batch").marks == "22222"
        game.outcome or game.give_up()
        [verdict] = review(game).verdicts
        assert (verdict.mean, verdict.best_mean, verdict.better) == (mean, best, "lambs")
        assert (verdict.skill, verdict.lucky) == (round(100 * (1 - mean + best)), hit)
        seen.add(hit)
    assert seen == {True, False}
