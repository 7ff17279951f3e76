"""Run `absurdle solve` and `absurdle openers`, and print their results."""

import sys
from dataclasses import asdict, replace

from rich.table import Column, Table

from bot.render.solving import certainty, chance, fitting, legend
from bot.service.coaching import solving
from bot.service.coaching.solving import Question, Solution
from bot.service.words.standard import WordLists
from bot.terminal.streams import Keyboard, console, print_json, progress
from engine import Refusal
from engine.clues import read_result
from engine.goals import Goal
from engine.marks import GREEN
from engine.solver.budget import SECOND
from engine.spelling import MAX_TYPED, normalise

_WORDS_SHOWN = 30
_OPENERS_WORK = 120 * SECOND


def read_paste() -> str:
    """Read standard input to its end, or until the text is too long for clues."""
    if sys.stdin.isatty():
        print("Paste the clues, then press Ctrl-D on a new line (on Windows, Ctrl-Z and Enter).", file=sys.stderr)
    keyboard, text = Keyboard(prompts=False), ""
    while len(text) <= MAX_TYPED and (line := keyboard.read("", skip_blank=False)) is not None:
        text += line + "\n"
    return text


def answer(lists: WordLists, question: Question, effort: int, *, as_json: bool) -> Solution:
    puzzle = solving.read(lists, question)
    with progress("Searching"):
        solution = solving.solve(puzzle, effort * SECOND)
    (_show_json if as_json else _show)(solution)
    return solution


def converse(lists: WordLists, question: Question, effort: int, *, as_json: bool) -> None:
    """Ask for each guess's marks in turn. After a line is refused, the earlier clues still stand."""
    keyboard, history = Keyboard(prompts=not as_json), [answer(lists, question, effort, as_json=as_json)]
    if not as_json:
        print("\nType the marks that the first word got (such as 10100 or YBYBB), or another word and its marks.")
        print("/undo drops the last result.")
    while True:
        last = history[-1]
        word, lexicon = last.advice.suggestions[0].word, last.puzzle.lexicon
        if (line := keyboard.read(f"{lexicon.volunteered(word)}> ")) is None:
            return
        try:
            if normalise(line) == "/undo":
                del history[max(1, len(history) - 1) :]
                (_show_json if as_json else _show)(history[-1])
                continue
            clues = [*last.puzzle.clues, *read_result(line, word, lexicon.alphabet)]
            if clues[-1].marks == GREEN * lexicon.length:
                print(f"Solved: {clues[-1].word}.", file=sys.stderr if as_json else sys.stdout)
                return
            asked = replace(question, clues=" ".join(map(str, clues)), length=lexicon.length, guess=None)
            history.append(answer(lists, asked, effort, as_json=as_json))
        except Refusal as refusal:
            print(refusal, file=sys.stderr)


def openers_table(lists: WordLists, language: str) -> str:
    rows = ["| letters | by minimax (words left at worst) | by entropy (bits) |", "| --- | --- | --- |"]
    for length in lists.lengths(language):
        question, shown = Question(length=length, top=3, language=language), lists.current(length, language).volunteered
        minimax, entropy = (
            solving.solve(solving.read(lists, replace(question, goal=goal)), _OPENERS_WORK).advice.suggestions
            for goal in (Goal.MINIMAX, Goal.ENTROPY)
        )
        worst = ", ".join(f"{shown(s.word)} {s.worst_case}" for s in minimax)
        bits = ", ".join(f"{shown(s.word)} {s.entropy_bits:.3f}" for s in entropy)
        rows.append(f"| {length} | {worst} | {bits} |")
    return "\n".join(rows)


def _show(solution: Solution) -> None:
    out, found = console(), solution.advice
    for sentence in filter(None, [*fitting(solution, _WORDS_SHOWN), certainty(solution)]):
        out.print(str(sentence), soft_wrap=False)
    last = Column("guesses" if found.likeliest else "bits", justify="right")
    table = Table("guess", Column("at worst", justify="right"), last, "", box=None, pad_edge=False)
    for s in found.suggestions:
        figure = f"{s.entropy_bits:.3f}" if s.expected_guesses is None else f"{s.expected_guesses:.2f}"
        table.add_row(solution.puzzle.lexicon.volunteered(s.word), f"{s.worst_case:,}", figure, str(chance(s)))
    out.print(table)
    out.print(str(legend(solution)), soft_wrap=False)
    if found.rarer and not found.widened and solution.puzzle.question.goal is Goal.MINIMAX:
        out.print("For another game, whose answer may be a rarer word, add --goal likely.", soft_wrap=False)


def _show_json(solution: Solution) -> None:
    found = solution.advice
    suggestions = [_given(asdict(s)) for s in found.suggestions]
    print_json(
        {
            "remaining": len(found.candidates),
            "candidates": found.candidates,
            "rarer_words": found.rarer,
            "all_words": found.widened,
        }
        | _given(asdict(found.ranking) | {"suggestions": suggestions})
    )


def _given(fields: dict[str, object]) -> dict[str, object]:
    """Drop the fields that are None for this goal, and round the fractions."""
    return {name: round(v, 3) if isinstance(v, float) else v for name, v in fields.items() if v is not None}
