"""Rankings, hints and reviews."""

from math import log

import pytest

from engine import Game, Lexicon, Opponent, Outcome
from engine.position import Position
from engine.rules import LENGTHS, Goal
from engine.solver.hints import hint
from engine.solver.lines import find_line
from engine.solver.par import par
from engine.solver.ranking import good_guess, rank
from engine.solver.review import review
from tests import known_lines
from tests.engine import plain

CORRIDOR = Lexicon(["batch", "hatch", "latch", "match", "patch"], ["blimp", "vivid"])
CORRIDOR.is_known[:] = True  # here, BLIMP is a word that people know


def played(*guesses, lexicon=CORRIDOR, **rules):
    return known_lines.played(*guesses, lexicon=lexicon, length=lexicon.length, **rules)


@pytest.mark.parametrize("length", [4, 5, 8])
@pytest.mark.parametrize("goal", [Goal.MINIMAX, Goal.ENTROPY])
def test_ties_in_a_ranking_go_to_a_possible_answer_and_then_to_the_alphabet(length, goal):
    for seed in range(6):
        lexicon = plain.random_lexicon(seed, length)
        words = lexicon.answers

        def key(guess, words=words):
            worst = len(plain.buckets(guess, words)[0][1])
            return worst if goal is Goal.MINIMAX else -round(plain.entropy(guess, words), 9), guess not in words, guess

        ranking = rank(Position.start(lexicon), goal, 10)
        assert [s.word for s in ranking.suggestions] == sorted(lexicon.guesses, key=key)[:10]


def test_a_familiar_word_is_taught_where_it_does_as_well():
    words = ["batch", "latch", "match", "patch"]
    assert good_guess(Position.start(Lexicon(words, ["ablmp", "lamps"]))).word == "lamps"
    assert good_guess(Position.start(Lexicon(words, ["ablmp", "lumen"]))).word == "ablmp"


def test_a_hint_warns_of_a_corridor_and_shows_the_way_out():
    found = hint(played())
    assert (found.corridor, found.guess, found.worst_case) == ("_atch", "blimp", 1)


def test_a_nudge_names_only_untried_letters_that_split_the_candidates():
    game = played("crane", lexicon=Lexicon.load(5))
    letters = hint(game).letters
    assert len(letters) == 3
    assert set(letters) <= set(hint(game).guess)
    assert not set(letters) & set("crane")
    assert all(0 < sum(letter in word for word in game.candidates) < len(game.candidates) for letter in letters)


@pytest.mark.parametrize("length", LENGTHS)
@pytest.mark.parametrize("hard", [False, True])
def test_following_the_hints_wins_with_full_marks(length, hard):
    shipped = Lexicon.load(length)
    game = played(lexicon=Lexicon(shipped.answers[::8], shipped.guesses[::40]), hard=hard)
    while not game.outcome:
        found = hint(game)
        assert game.guess(found.guess).remaining == found.worst_case
    assert game.outcome is Outcome.WON
    assert {verdict.skill for verdict in review(game).verdicts} == {100}


def test_hints_in_a_challenge_aim_at_the_target():
    game = played(lexicon=Lexicon.load(5), target="piano")
    while not game.outcome:
        game.guess(hint(game).guess)
    assert (game.outcome, game.word) == (Outcome.WON, "piano")
    assert len(game.turns) <= 6
    assert review(game).solver_line[-1].guess == "piano"


def test_a_review_scores_by_the_formula_and_names_the_turning_points():
    found = review(played("vivid", "batch", "blimp", "hatch"))
    assert [(v.before, v.after, v.skill, v.better) for v in found.verdicts] == [
        (5, 5, 0, "blimp"),
        (5, 4, round(100 * log(5 / 4) / log(5 / 1)), "blimp"),
        (4, 1, 100, None),
        (1, 1, 100, None),
    ]
    assert (found.dragged, found.decided) == (1, 3)
    assert [turn.guess for turn in found.solver_line] == ["blimp", "hatch"]


def test_a_familiar_word_within_two_percent_does_as_well():
    start = Position.start(Lexicon.load(5))
    assert rank(start, Goal.MINIMAX, 1).suggestions[0].worst_case == 164
    assert (good_guess(start).word, good_guess(start).worst_case) == ("raise", 167)


def test_a_review_offers_a_familiar_word_that_is_nearly_the_best():
    game = played("crane", "moist", "fuzzy", lexicon=Lexicon.load(5))
    game.give_up()
    best, offered = good_guess(game.position(2)), review(game).verdicts[2]
    assert not game.lexicon.is_familiar(best.word)
    assert game.lexicon.is_familiar(offered.better)
    assert best.worst_case < offered.better_leaves < offered.after


def test_a_review_in_hard_mode_offers_only_legal_words():
    game = played("batch", "latch", hard=True)
    game.give_up()
    assert review(game).verdicts[1].skill == 100


def test_luck_against_the_fixed_opponent_is_not_skill():
    game = played("batch", opponent=Opponent.FIXED, seed=next(s for s in range(99) if _secret(s) == "batch"))
    [verdict] = review(game).verdicts
    assert (game.outcome, verdict.skill, verdict.better, verdict.lucky) == (Outcome.WON, 40, "blimp", True)
    assert review(game).dragged is None


def test_a_lost_challenge_is_decided_by_the_guess_that_lost_it():
    found = review(played("vivid", "blimp", target="batch"))
    assert (found.decided, found.verdicts[1].skill) == (2, 0)


def _secret(seed):
    game = played(opponent=Opponent.FIXED, seed=seed)
    game.give_up()
    return game.word


def _beam_falls_short(opener):
    position = played(opener, lexicon=Lexicon.load()).position().familiar()
    return len(find_line(position)) > len(par(position, 1e11).line) == 3


def test_the_solvers_line_in_a_daily_makes_par_where_the_beam_search_would_not():
    game = Game()
    game.guess(opener := "diary")
    assert _beam_falls_short(opener)
    game.guess("beech")
    game.give_up()
    line = review(game, given=1).solver_line
    assert (line[0].guess, len(line), line[-1].marks) == (opener, 4, "22222")


@pytest.mark.parametrize(("guess", "marks"), [("cramp", "02200")])
def test_counting_rare_words_as_answers_does_not_bring_crude_ones_into_the_suggestions(guess, marks):
    lexicon = Lexicon.load()
    position = Position.start(lexicon.widened).after(guess, marks)

    def crude(polite):
        suggestions = rank(position, Goal.MINIMAX, 5, polite=polite).suggestions
        return [each.word for each in suggestions if not lexicon.may_volunteer(each.word) and not each.possible_answer]

    assert crude(polite=False)
    assert not crude(polite=True)
