"""Questions for the solver that belong to no saved game. These functions block."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from bot.service.word_lists import WordLists
from engine import Game, Lexicon, Rules
from engine.clues import Clue, narrow, read_clues, why_nothing_fits
from engine.goals import Goal
from engine.refusals import BadClues, BadOptions
from engine.rules import length_of

if TYPE_CHECKING:
    from engine.solver.par import Par
    from engine.solver.ranking import Ranking


@dataclass(frozen=True, slots=True, kw_only=True)
class Question:
    clues: str = ""
    length: int | None = None
    goal: Goal = Goal.MINIMAX
    hard: bool = False
    all_words: bool = False
    top: int = 5


@dataclass(frozen=True, slots=True)
class Puzzle:
    question: Question
    clues: list[Clue]
    lexicon: Lexicon
    polite: bool  # a host's own lists are used unfiltered


@dataclass(frozen=True, slots=True)
class Solution:
    puzzle: Puzzle
    answers: list[str]
    rarer: list[str]  # valid words that fit, but are not among our answers
    widened: bool  # whether the ranking counts those as candidates too
    ranking: "Ranking"

    @property
    def candidates(self) -> list[str]:
        return sorted(self.answers + self.rarer) if self.widened else self.answers


def read(lists: WordLists, question: Question) -> Puzzle:
    """The quick part, with every refusal but one: that nothing fits."""
    if question.top < 1:
        raise BadOptions("Ask for at least one suggestion.")
    clues = read_clues(question.clues)
    length = question.length
    if length is None:
        length = len(clues[0].guess) if clues else lists.default_length
    lexicon = lists.current(length)
    if clues and len(clues[0].guess) != length:
        raise BadClues(f"{clues[0].guess.upper()} does not have {length} letters.")
    return Puzzle(question, clues, lexicon, polite=lists.folder is None)


def solve(puzzle: Puzzle, work: float) -> Solution:
    question, lexicon = puzzle.question, puzzle.lexicon
    ours, every = (narrow(words, puzzle.clues, hard=question.hard) for words in (lexicon, lexicon.widened))
    if not every:
        raise BadClues(why_nothing_fits(lexicon, puzzle.clues))

    from engine.solver.ranking import rank

    widened = question.all_words or not ours
    ranking = rank(every if widened else ours, question.goal, question.top, polite=puzzle.polite, work=work)
    rarer = [word for word in every.words if not lexicon.is_answer(word)]
    return Solution(puzzle, ours.words, rarer, widened, ranking)


def par(lists: WordLists, guesses: Sequence[str], length: int | None, work: float) -> "Par":
    """The shortest win against the classic opponent that begins with `guesses`."""
    if length is None:
        length = (length_of(guesses[0]) if guesses else None) or lists.default_length
    game = Game(Rules(length=length), lists.current(length))
    given = tuple(game.guess(text).guess for text in guesses)

    from engine.solver.par import Par, par

    if game.outcome:
        return Par(given, proved=True)
    found = par(game.position(), work)
    return Par(given + found.line, found.proved)
