"""The exact search, the perfect opponent and par, against brute force on small lists."""

import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from engine import Game, Lexicon, Opponent, Outcome, Rules
from engine.position import Position
from engine.rules import Goal
from engine.solver import perfect, survey_kernels, table
from engine.solver.budget import SECOND, Budget, watching
from engine.solver.lines import find_line
from engine.solver.par import par
from engine.solver.ranking import rank
from engine.solver.search import Search
from tests.engine import plain

PLENTY = 100 * SECOND
SEEDS = range(8)
lengths = pytest.mark.parametrize("length", [4, 5, 6, 11])
modes = pytest.mark.parametrize("hard", [False, True], ids=["normal", "hard"])


def wins(line, rules, lexicon):
    game = Game(rules, lexicon)
    for guess in line:
        game.guess(guess)
    return game.outcome is Outcome.WON


@lengths
@modes
def test_the_search_finds_a_sure_guess_exactly_when_there_is_one(length, hard):
    for seed in SEEDS:
        lexicon = plain.random_lexicon(seed, length)
        start, words, guesses = Position.start(lexicon, hard=hard), lexicon.answers, lexicon.guesses
        needed = plain.needed(words, guesses, hard)
        assert Search(Budget(PLENTY)).within(start, needed - 1) is None
        assert plain.holds(Search(Budget(PLENTY)).within(start, needed), words, guesses, hard, needed)


@modes
@pytest.mark.parametrize(("length", "growth"), [(4, 12), (5, 20), (6, 48)])
def test_three_guesses_are_decided_rightly_on_real_words(length, growth, hard):
    """Buckets here are large enough for the sieve, and there are enough guesses for most to be struck out unseen."""
    shipped, verdicts = Lexicon.load(length), set()
    for seed in range(6):
        chance = random.Random(seed)
        ending = chance.choice(shipped.answers)[-1]
        alike = [word for word in shipped.answers if word.endswith(ending)]
        answers = chance.sample(alike, min(len(alike), 15 + growth * seed))
        lexicon = Lexicon(answers, chance.sample(shipped.guesses, 60))
        found = Search(Budget(PLENTY)).within(Position.start(lexicon, hard=hard), 3)
        assert bool(found) == plain.within(lexicon.answers, lexicon.guesses, hard, 3)
        assert not found or plain.holds(found, lexicon.answers, lexicon.guesses, hard, 3)
        verdicts.add(bool(found))
    assert verdicts == {True, False}


@modes
@pytest.mark.parametrize("room", [table.MAX_BYTES, 1500], ids=["table", "no table"])
def test_deep_searches_are_decided_rightly_on_real_corridors(hard, room, monkeypatch):
    """Here cores are carried up through several levels, and remembered."""
    monkeypatch.setattr(table, "MAX_BYTES", room)
    shipped, depths = Lexicon.load(4), set()
    for seed, endings in enumerate([("ill", "all"), ("are", "ake", "ale"), ("ock", "ack", "ink"), ("ear", "eat")]):
        answers = [word for word in shipped.answers if word.endswith(endings)][:17]
        lexicon = Lexicon(answers, random.Random(seed).sample(shipped.guesses, 8))
        start, search = Position.start(lexicon, hard=hard), Search(Budget(PLENTY))
        needed = next(depth for depth in range(1, 18) if search.within(start, depth))
        assert needed == plain.needed(lexicon.answers, lexicon.guesses, hard)
        depths.add(needed)
    assert max(depths) >= 6


@pytest.mark.parametrize("on_a_thread", [False, True])
def test_a_long_kernel_is_watched_and_can_be_abandoned(on_a_thread):
    def leave(share):
        if share > 0.003:  # past the first call, which is too short to watch
            raise InterruptedError

    def search():
        with watching(leave):
            Search(budget).within(Position.start(Lexicon.load()), 4)

    budget = Budget(PLENTY)
    with ThreadPoolExecutor(1) as pool, pytest.raises(InterruptedError):
        pool.submit(search).result() if on_a_thread else search()
    assert budget.left > PLENTY - SECOND  # the long call was stopped, and never charged


def test_closeness_counts_what_is_not_told_apart():
    marks = np.random.default_rng(1).integers(0, 4, (40, 64), np.uint16)
    alike = marks[:, None] == marks[None, :]
    assert np.array_equal(survey_kernels.closeness(marks.T.copy()), alike.sum(axis=2))


@lengths
@modes
def test_the_perfect_opponent_keeps_the_bucket_that_needs_most(length, hard):
    surprises = 0
    for seed in SEEDS:
        lexicon = plain.random_lexicon(seed, length)
        for opener in lexicon.guesses[::2]:
            game = Game(Rules(length=length, opponent=Opponent.PERFECT, hard=hard), lexicon)
            words, guesses, guess = lexicon.answers, lexicon.guesses, opener
            while not game.outcome:
                largest = len(plain.buckets(guess, words)[0][1])
                marks, words = plain.perfect_reply(guess, words, guesses, hard)
                turn = game.guess(guess)
                assert (turn.marks, turn.remaining, turn.proved) == (marks, len(words), True)
                assert turn.passed_over == (largest if largest > len(words) else None)
                surprises += bool(turn.passed_over)
                guesses, guess = plain.legal_after(guess, marks, guesses, hard), words[0]
    assert surprises


@pytest.mark.parametrize("opener", ["mummy", "fuzzy", "qajaq"])
def test_replies_are_proved_at_five_letters_even_after_a_poor_opener(opener):
    game, chance = Game(Rules(opponent=Opponent.PERFECT)), random.Random(opener)
    game.guess(opener)
    while len(game.candidates) > 1:
        game.guess(game.random_word(chance))
    assert all(turn.proved for turn in game.turns)
    assert len(game.turns) >= 4


def test_at_four_letters_tale_gets_the_proved_reply_and_not_the_largest_bucket():
    turn = Game(Rules(length=4, opponent=Opponent.PERFECT)).guess("tale")
    assert (turn.remaining, turn.passed_over, turn.proved) == (126, 298, True)


def test_a_search_that_runs_out_says_so_and_ends_alike_cold_or_warm(monkeypatch):
    monkeypatch.setattr(perfect, "BUDGET", SECOND / 200)
    shipped = Lexicon.load(4)

    def play(lexicon):
        game = Game(Rules(length=4, opponent=Opponent.PERFECT), lexicon)
        return [game.guess(word) for word in ("jazz", "quiz", "tale", "pond")]

    fresh = Lexicon(shipped.answers, shipped.guesses)  # nothing is cached for it yet
    cold = play(fresh)
    rank(Position.start(fresh), Goal.EXACT, 1, work=SECOND / 10)
    assert play(fresh) == cold
    assert {turn.proved for turn in cold} == {True, False}


@lengths
def test_par_is_the_shortest_win(length):
    for seed in range(16):
        lexicon = plain.random_lexicon(seed, length)
        found = par(Position.start(lexicon), PLENTY)
        assert (len(found.line), found.proved) == (plain.par(lexicon.answers, lexicon.guesses), True)
        assert wins(found.line, None, lexicon)


def test_par_without_the_work_to_prove_it_still_gives_a_winning_line():
    found = par(Position.start(Lexicon.load(5)), 0)
    assert not found.proved
    assert wins(found.line, None, None)


@lengths
def test_a_line_is_found_for_a_target_exactly_when_it_can_be_forced(length):
    for seed in range(4):
        lexicon = plain.random_lexicon(seed, length, answers=12)
        for target in lexicon.answers:
            line = find_line(Position.start(lexicon), target)
            assert (line is None) == (plain.par(lexicon.answers, lexicon.guesses, target) is None)
            assert line is None or wins(line, Rules(length=length, target=target), lexicon)


def test_shipped_answers_can_be_forced_within_six_guesses():
    lexicon = Lexicon.load(5)
    for target in lexicon.answers[::100]:
        line = find_line(Position.start(lexicon), target)
        assert len(line) <= 6
        assert wins(line, Rules(target=target), lexicon)


@lengths
@modes
def test_exact_ranking_gives_the_fewest_guesses_and_only_words_that_achieve_it(length, hard):
    for seed in SEEDS:
        lexicon = plain.random_lexicon(seed, length)
        words, guesses = lexicon.answers, lexicon.guesses
        ranking = rank(Position.start(lexicon, hard=hard), Goal.EXACT, 100, work=PLENTY)
        needed = plain.needed(words, guesses, hard)
        assert (ranking.guesses_needed, ranking.proved) == (needed, True)
        assert {s.word for s in ranking.suggestions} == {
            g for g in guesses if plain.holds(g, words, guesses, hard, needed)
        }


def test_exact_ranking_with_no_work_left_can_be_watched_and_still_gives_a_true_bound():
    position, shares = Position.start(Lexicon.load()).after("crane", "00000"), []
    with watching(shares.append):
        ranking = rank(position, Goal.EXACT, 5, work=0)
    assert not ranking.proved
    assert len(shares) > 10  # each is a moment at which the search can be abandoned
    assert Search(Budget(10 * SECOND)).holds(position, ranking.suggestions[0].word, ranking.guesses_needed)
