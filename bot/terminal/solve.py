"""Run `absurdle solve`, and print its results."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING

from rich.table import Column, Table

from bot.core.questions import Problem, Question, Solution, read_question, solve_problem
from bot.core.wordlists import WordLists
from bot.terminal import studies
from bot.terminal.streams import Keyboard, console, print_json, progress
from bot.views.solutions import as_read, certainty, chance, fitting, legend
from engine import Refusal
from engine.clues.reading import read_result
from engine.marks import GREEN
from engine.refusals import BadOptions
from engine.rules import Goal
from engine.solver.budget import SECOND, watching
from engine.spelling import MAX_TYPED, normalise
from engine.text import as_is

if TYPE_CHECKING:
    from engine.solver.ranking import Suggestion

_WORDS_SHOWN = 30


def read_paste() -> str:
    """Read standard input to its end, or until the text is too long for clues."""
    if sys.stdin.isatty():
        print("Paste the clues, then press Ctrl-D on a new line (on Windows, Ctrl-Z and Enter).", file=sys.stderr)
    keyboard, text = Keyboard(prompts=False), ""
    while len(text) <= MAX_TYPED and (line := keyboard.read("", skip_blank=False)) is not None:
        text += line + "\n"
    return text


def answer(lists: WordLists, question: Question, effort: int, *, as_json: bool, tree: Path | None = None) -> Solution:
    puzzle = read_question(lists, question)
    if tree:
        _require_writable(tree)
    if question.goal is Goal.MEAN and not question.guess:
        solution = _prove(puzzle, effort, as_json=as_json)
    else:
        with progress("Searching"):
            solution = solve_problem(puzzle, effort * SECOND)
    (_show_json if as_json else _show)(solution)
    if tree:
        _write_tree(solution, effort, tree)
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


def _prove(puzzle: Problem, effort: int, *, as_json: bool) -> Solution:
    """Run the proof for the mean. After Ctrl-C, print the best so far before the program ends."""
    solution = None
    try:
        with (
            progress("Searching") as show,
            watching(lambda _: None),  # the bar follows the proof, and not each of its budgets
            closing(studies.prove_means(puzzle, effort * SECOND)) as stages,
        ):
            for solution, share in stages:
                best = solution.advice.suggestions[0]
                word, left = puzzle.lexicon.volunteered(best.word), solution.advice.ranking.guesses_left or 0
                show(share, f"Best so far: {word} {_mean(solution, best)}; {left:,} to rule out")
    except KeyboardInterrupt:
        if solution:
            (_show_json if as_json else _show)(solution)
        raise
    assert solution
    return solution


def _mean(solution: Solution, suggestion: "Suggestion") -> str:
    return f"{(suggestion.total_guesses or 0) / len(solution.advice.candidates):.4f}"


def _write_tree(solution: Solution, effort: int, file: Path) -> None:
    with progress("Writing out the strategy"):
        paths, upper = studies.strategy(solution, effort * SECOND), solution.puzzle.lexicon.upper
    total = sum(map(len, paths))
    heading = f"# Each guess and its marks. Words: {len(paths)}. Guesses in all: {total}."
    rows = (" ".join(f"{upper(guess)}={marks}" for guess, marks in path) for path in paths)
    with _writing(file):
        file.write_text("\n".join([heading, *rows, ""]), encoding="utf-8")
    if total != solution.advice.ranking.total_guesses:
        print(f"The effort ran out, so the strategy in {file} has another total: {total:,}.", file=sys.stderr)


def _require_writable(file: Path) -> None:
    """Fail before a long search, and leave the file as it was."""
    with _writing(file):
        is_new = not file.exists()
        file.open("a").close()
        if is_new:
            file.unlink()


@contextmanager
def _writing(file: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadOptions(as_is("Cannot write {}: {}.", str(file), str(error.strerror))) from None


def _show(solution: Solution) -> None:
    out, found = console(), solution.advice
    for sentence in filter(
        None, [as_read(solution.puzzle.clues), *fitting(solution, _WORDS_SHOWN), certainty(solution)]
    ):
        out.print(str(sentence), soft_wrap=False)
    if found.ranking.guesses_left:
        out.print(f"Guesses not yet ruled out: {found.ranking.guesses_left:,}. A mean below may be too high.")
    has_means = found.suggestions[0].total_guesses is not None
    last = Column("guesses" if found.likeliest or has_means else "bits", justify="right")
    table = Table("guess", Column("at worst", justify="right"), last, "", box=None, pad_edge=False)
    for s in found.suggestions:
        figure = f"{s.entropy_bits:.3f}" if s.expected_guesses is None else f"{s.expected_guesses:.2f}"
        figure = _mean(solution, s) if has_means else figure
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
