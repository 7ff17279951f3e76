"""Questions for the solver that belong to no saved game, from Discord or the terminal. These functions block."""

from dataclasses import dataclass, replace
from functools import partial

from bot.core.wordlists import WordLists
from engine import Game, Lexicon
from engine.clues.fitting import any_word_fits
from engine.clues.reading import Clue, read_clues
from engine.hard_mode import broken_clue
from engine.languages import ENGLISH
from engine.refusals import BadOptions
from engine.rules import Goal, length_of
from engine.suggestions import Advice, advise, check
from engine.text import as_is


@dataclass(frozen=True, slots=True, kw_only=True)
class Question:
    clues: str = ""
    length: int | None = None
    goal: Goal = Goal.MINIMAX
    hard: bool = False
    all_words: bool = False
    top: int = 5
    guess: str | None = None
    language: str | None = None


@dataclass(frozen=True, slots=True)
class Problem:
    question: Question
    clues: list[Clue]
    lexicon: Lexicon
    polite: bool  # a host's own lists are used unfiltered


@dataclass(frozen=True, slots=True)
class Solution:
    puzzle: Problem
    advice: Advice


def read_question(lists: WordLists, question: Question) -> Problem:
    """Parse and check a question, which is quick. `solve_problem` refuses clues that no word fits."""
    language, length = question.language or ENGLISH, question.length
    alphabet = lists.alphabet(language)
    clues = read_clues(question.clues, alphabet)
    if length is None:
        typed = len(clues[0].guess) if clues else length_of(question.guess or "", alphabet)
        length = typed or lists.usual(None, language)
    lexicon = lists.current(length, language)
    if lexicon.alphabet.letters != alphabet.letters or any(clue.blue for clue in clues):
        clues = read_clues(question.clues, lexicon.alphabet, partial(any_word_fits, lexicon))
    check(lexicon, clues, question.top)
    if question.guess is not None:
        question = replace(question, guess=_word_to_score(question, lexicon, clues))
    return Problem(question, clues, lexicon, polite=language not in lists.host_languages)


def solve_problem(puzzle: Problem, work: float) -> Solution:
    asked = puzzle.question
    advice = advise(
        puzzle.lexicon,
        puzzle.clues,
        asked.goal,
        asked.top,
        hard=asked.hard,
        polite=puzzle.polite,
        work=work,
        all_words=asked.all_words,
        guess=asked.guess,
    )
    return Solution(puzzle, advice)


def _word_to_score(question: Question, lexicon: Lexicon, clues: list[Clue]) -> str:
    if question.goal is not Goal.MEAN:
        raise BadOptions(as_is("Only the goal mean scores a given guess."))
    word = Game(lexicon=lexicon).check(question.guess or "")
    for clue in clues if question.hard else ():
        if broken := broken_clue(word, clue.guess, clue.marks, lexicon.alphabet):
            raise BadOptions(broken)
    return word
