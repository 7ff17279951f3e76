"""Lines of play whose outcome the engine gives, so that no test depends on one edition of the word lists."""

from engine import Game


def played(*guesses, rules=None, lexicon=None):
    game = Game(rules, lexicon)
    for word in guesses:
        game.guess(word)
    return game


def winning_line(*opening, rules=None):
    """The opening, then the first candidate each turn until the game is won."""
    game = played(*opening, rules=rules)
    while not game.outcome:
        game.guess(game.candidates[0])
    return [turn.guess for turn in game.turns]


def newest_word(board):
    """The guess in the last emoji row of a board, such as the daily's opener."""
    return [line for line in board.text.splitlines() if line[0] in "⬜🟨🟩"][-1].split("`")[1].lower()
