"""Every shortest win, and a target's shortest, against brute force on small lists."""

import random

import pytest

from engine import Game, Lexicon, Outcome, Refusal, Rules
from engine.position import Position
from engine.solver import every_win as listing
from engine.solver.budget import SECOND
from engine.solver.every_win import every_win
from engine.solver.hints import hint
from engine.solver.lines import familiar_line
from engine.solver.par import par
from tests.engine import plain


def check(lexicon, hard):
    start, words, guesses = Position.start(lexicon, hard=hard), lexicon.answers, lexicon.guesses
    assert every_win(start) == sorted(plain.wins_in(plain.par(words, guesses, None, hard), words, guesses, hard))
    for target in words[::4]:
        depth, found = plain.par(words, guesses, target, hard), par(start, 100 * SECOND, target)
        lines = [line for line in plain.wins_in(depth, words, guesses, hard) if line[-1] == target] if depth else []
        assert every_win(start, target) == sorted(lines)
        assert found.proved
        assert found.line in (lines or [()])


@pytest.mark.parametrize("hard", [False, True], ids=["normal", "hard"])
@pytest.mark.parametrize("length", [4, 5, 6, 11])
def test_the_wins_listed_are_all_the_shortest_and_no_others(length, hard):
    for seed in range(4):
        check(plain.random_lexicon(seed, length, answers=11, others=5), hard)


@pytest.mark.parametrize("length", [4, 5, 6])
def test_so_they_are_on_real_words(length):
    shipped, chance = Lexicon.load(length), random.Random(length)
    alike = [word for word in shipped.answers if word.endswith("t")]
    check(Lexicon(chance.sample(alike, 28), chance.sample(shipped.guesses, 6)), hard=False)


def test_too_many_wins_are_refused_with_a_way_to_ask_for_fewer(monkeypatch):
    monkeypatch.setattr(listing, "MAX_LINES", 10)
    with pytest.raises(Refusal, match=r"over 10 shortest wins\. Give a first guess"):
        every_win(Position.start(Lexicon.load()).after("crane", "01000"))


def test_a_challenges_hints_follow_a_four_guess_line_that_the_beam_misses():
    game = Game(Rules(target="laugh"))
    assert len(familiar_line(game.position(), "laugh")) == 5
    assert (hint(game).line_length, hint(game).needs_a_rare_word) == (4, False)
    assert hint(Game(Rules(target="axiom"))).needs_a_rare_word
    while not game.outcome:
        game.guess(hint(game).guess)
    assert (game.outcome, len(game.turns)) == (Outcome.WON, 4)
