"""`absurdle solve`, `par` and `openers`."""

import sys
from dataclasses import asdict, replace

from rich.table import Column, Table

from bot.render import coaching
from bot.render.tiles import squares
from bot.service.coaching import solving
from bot.service.coaching.solving import Question, Solution
from bot.service.word_lists import WordLists
from bot.terminal.streams import Keyboard, console, print_json, progress
from engine import Game, Refusal
from engine.clues import read_result
from engine.goals import Goal
from engine.marks import GREEN
from engine.solver.budget import SECOND
from engine.spelling import MAX_TYPED, normalise

_WORDS_SHOWN = 30


def read_paste() -> str:
    """Standard input to its end, or until it is too long for clues."""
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
    """Ask for each result in turn. A mistake costs nothing: the clues so far stand."""
    keyboard, history = Keyboard(prompts=not as_json), [answer(lists, question, effort, as_json=as_json)]
    if not as_json:
        print("\nType the marks that the first word got (such as 10100 or YBYBB), or another word and its marks.")
        print("/undo drops the last result.")
    while True:
        last = history[-1]
        word, length = last.ranking.suggestions[0].word, last.puzzle.lexicon.length
        if (line := keyboard.read(f"{word.upper()}> ")) is None:
            return
        try:
            if normalise(line) == "/undo":
                del history[max(1, len(history) - 1) :]
                (_show_json if as_json else _show)(history[-1])
                continue
            clues = [*last.puzzle.clues, *read_result(line, word)]
            if clues[-1].marks == GREEN * length:
                print(f"Solved: {clues[-1].guess.upper()}.", file=sys.stderr if as_json else sys.stdout)
                return
            asked = replace(question, clues=" ".join(map(str, clues)), length=length)
            history.append(answer(lists, asked, effort, as_json=as_json))
        except Refusal as refusal:
            print(refusal, file=sys.stderr)


def show_par(lists: WordLists, guesses: list[str], length: int | None, effort: int, *, as_json: bool) -> None:
    with progress("Proving that no line is shorter"):
        found = solving.par(lists, guesses, length, effort * SECOND)
    if as_json:
        print_json({"par": len(found.line), "line": list(found.line), "proved": found.proved})
        return
    proof = "No win is shorter." if found.proved else "A shorter win is not ruled out; --effort searches for longer."
    print(f"Par {len(found.line)}. {proof}")
    game = Game(lexicon=lists.current(len(found.line[0])))
    for turn in map(game.guess, found.line):
        print(f"{squares(turn.marks)} {turn.guess.upper()} {turn.remaining:>6,}")


def openers_table(lists: WordLists) -> str:
    rows = ["| letters | by minimax (words left at worst) | by entropy (bits) |", "| --- | --- | --- |"]
    for length in lists.lengths:
        minimax, entropy = (
            solving.solve(solving.read(lists, Question(length=length, goal=goal, top=3)), 0).ranking.suggestions
            for goal in (Goal.MINIMAX, Goal.ENTROPY)
        )
        worst = ", ".join(f"{s.word.upper()} {s.worst_case}" for s in minimax)
        bits = ", ".join(f"{s.word.upper()} {s.entropy_bits:.3f}" for s in entropy)
        rows.append(f"| {length} | {worst} | {bits} |")
    return "\n".join(rows)


def _show(solution: Solution) -> None:
    out = console()
    for sentence in filter(None, [*coaching.fitting(solution, _WORDS_SHOWN), coaching.certainty(solution)]):
        out.print(sentence, soft_wrap=False)
    table = Table(
        "guess", Column("at worst", justify="right"), Column("bits", justify="right"), "", box=None, pad_edge=False
    )
    for s in solution.ranking.suggestions:
        table.add_row(s.word.upper(), f"{s.worst_case:,}", f"{s.entropy_bits:.3f}", "could be it" * s.possible_answer)
    out.print(table)


def _show_json(solution: Solution) -> None:
    ranking = solution.ranking
    exact = (
        {} if ranking.guesses_needed is None else {"guesses_needed": ranking.guesses_needed, "proved": ranking.proved}
    )
    print_json(
        {
            "remaining": len(solution.candidates),
            "candidates": solution.candidates,
            "rarer_words": solution.rarer,
            "all_words": solution.widened,
            "suggestions": [asdict(s) | {"entropy_bits": round(s.entropy_bits, 3)} for s in ranking.suggestions],
        }
        | exact
    )
