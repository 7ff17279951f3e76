"""Lines of play whose outcome the engine gives, so that few tests depend on one edition of the word lists."""

import itertools
from functools import cache

from engine import Game, Lexicon, Opponent, Rules
from engine.game import secret_word


def played(*guesses, lexicon=None, **rules):
    """The engine's own game, to hold a board against."""
    game = Game(Rules(**rules), lexicon)
    for guess in guesses:
        game.guess(guess)
    return game


def turns(game):
    return [(turn.guess, turn.marks) for turn in game.turns]


def finish(game):
    """Win by guessing candidates, and give the words that it took."""
    before = len(game.turns)
    while not game.outcome:
        game.guess(game.candidates[0])
    return [turn.guess for turn in game.turns[before:]]


def winning_line(*opening):
    return [*opening, *finish(played(*opening))]


def par_line(game):
    """The shortest win from here in familiar words, against the classic opponent."""
    from engine.solver.par import par

    return list(par(game.position().familiar(), 60e9).line)


def seed_for(word):
    """A seed that gives the fixed opponent this word."""
    lexicon = Lexicon.load(len(word))
    assert lexicon.is_answer(word)
    rules = (Rules(length=len(word), opponent=Opponent.FIXED, seed=seed) for seed in itertools.count())
    return next(each.seed for each in rules if secret_word(lexicon, each) == word)


def never_answers(count, length=5):
    """Valid guesses that cannot win."""
    return _not_answers(length)[::7][:count]


@cache
def _not_answers(length):
    lexicon = Lexicon.load(length)
    return [word for word in lexicon.guesses if not lexicon.is_answer(word) and lexicon.may_volunteer(word)]


def write_lists(folder, answers, guesses=""):
    """Word lists for ABSURDLE_WORDS, from words of one length with spaces between them."""
    folder.mkdir(exist_ok=True)
    length = len(answers.split()[0])
    for kind, listed in (("answers", answers), ("guesses", guesses)):
        (folder / f"{kind}-{length}.txt").write_text("\n".join(listed.split()))
    return folder
