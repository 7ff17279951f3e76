"""The solver's longer studies, which only the terminal offers. These functions block."""

from collections.abc import Generator, Sequence
from typing import TYPE_CHECKING

from bot.core.questions import Problem, Solution
from bot.core.wordlists import WordLists
from engine import Game, Lexicon, Outcome, Rules
from engine.position import Position
from engine.refusals import BadOptions
from engine.rules import length_of
from engine.solver import book
from engine.suggestions import advise_by_proof
from engine.text import as_is

if TYPE_CHECKING:
    from engine.solver.par import Par


def prove_means(puzzle: Problem, work: float) -> Generator[tuple[Solution, float], None, None]:
    """Yield the solution as it improves, with the share of the proof that is done. This uses every core."""
    asked = puzzle.question
    for advice, share in advise_by_proof(
        puzzle.lexicon,
        puzzle.clues,
        asked.top,
        hard=asked.hard,
        polite=puzzle.polite,
        work=work,
        all_words=asked.all_words,
    ):
        yield Solution(puzzle, advice), share


def strategy(solution: Solution, work: float) -> list[tuple[tuple[str, str], ...]]:
    """Return the guesses and marks that lead to each candidate, after the solution's first suggestion."""
    from engine.solver.openers import strategy

    advice = solution.advice
    return strategy(advice.position, advice.suggestions[0].word, work, polite=solution.puzzle.polite)


def openers(lists: WordLists, length: int, language: str, effort: int) -> tuple[Lexicon, book.Openers]:
    """Return some lists with their exactly best openers: from the book, or else by a search on every core."""
    lexicon = lists.current(length, language)
    if (known := book.look_up(Position.start(lexicon))) and (known.is_proved or effort <= known.effort):
        return lexicon, known

    from engine.solver.openers import find_openers

    return lexicon, find_openers(lexicon, effort, polite=language not in lists.host_languages)


def opening(lists: WordLists, guesses: Sequence[str], length: int | None, target: str | None, language: str) -> Game:
    """Return a game against the classic opponent in which `guesses` have been played."""
    if length is None:
        typed = length_of(target or (guesses[0] if guesses else ""), lists.alphabet(language))
        length = typed or lists.usual(None, language)
    game = Game(Rules(length=length, target=target), lists.current(length, language))
    for text in guesses:
        word = game.guess(text).guess
        if game.outcome is Outcome.LOST:
            raise BadOptions(
                as_is("After {}, {} no longer fits.", *map(game.lexicon.upper, (word, str(game.rules.target))))
            )
    return game


def par(game: Game, work: float) -> "Par":
    """Return the shortest win that begins with the game's guesses."""
    from engine.solver.par import Par, par

    found = Par((), proved=True) if game.outcome else par(game.position(), work, game.rules.target)
    return Par(_played(game) + found.line, found.proved) if found.line or game.outcome else found


def every_win(game: Game, work: float) -> list[tuple[str, ...]]:
    from engine.solver.every_win import every_win

    played = _played(game)
    return [played] if game.outcome else [played + rest for rest in every_win(game.position(), game.rules.target, work)]


def _played(game: Game) -> tuple[str, ...]:
    return tuple(turn.guess for turn in game.turns)
