import random

import pytest

from engine import Game, Lexicon, Refusal, Rules
from engine.hard_mode import broken_clue
from engine.rules import LENGTHS
from tests.engine import plain


@pytest.mark.parametrize(
    ("guess", "marks", "word", "reason"),
    [
        ("crane", "02000", "moist", "the 2nd letter must be R"),
        ("cecum", "20100", "candy", "there are 2 Cs"),
        ("crane", "00100", "moist", "the word must contain A"),
        ("crane", "00100", "shaft", "the 3rd letter is not A"),
        ("crane", "00000", "lucky", "there is no C"),
        ("speed", "00200", "creek", "there is only one E"),
        ("eerie", "22000", "eeeek", "there are only 2 Es"),
        ("cecum", "20100", "colic", None),
    ],
)
def test_the_broken_clue_is_named(guess, marks, word, reason):
    assert str(broken_clue(word, guess, marks)) == (
        f"Hard mode: {reason} (from {guess.upper()})." if reason else "None"
    )


@pytest.mark.parametrize("length", LENGTHS)
def test_a_word_is_accepted_exactly_when_it_fits_every_row(length):
    def accepts(game, word):
        try:
            return bool(game.check(word))
        except Refusal:
            return False

    for seed in range(10):
        lexicon, chance = plain.random_lexicon(seed, length, others=40), random.Random(seed)
        game = Game(Rules(length=length, hard=True), lexicon)
        while len(game.candidates) > 1:
            game.guess(game.random_word(chance))
            fitting = [w for w in lexicon.guesses if all(plain.marks(t.guess, w) == t.marks for t in game.turns)]
            assert [word for word in lexicon.guesses if accepts(game, word)] == fitting
            assert [lexicon.guesses[index] for index in game.position().legal] == fitting


def test_a_guess_need_not_be_an_answer_but_must_fit():
    game = Game(Rules(hard=True), Lexicon(["batch", "latch", "match"], ["ratch", "climb"]))
    game.guess("batch")
    with pytest.raises(Refusal, match=r"Hard mode: the 2nd letter must be A \(from BATCH\)\.") as caught:
        game.guess("climb")
    assert caught.value.code == "hard_mode"
    assert game.guess("ratch").remaining == 2
