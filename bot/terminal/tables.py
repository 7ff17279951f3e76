"""Print the results of `absurdle par`, and write the Markdown tables of `absurdle openers`."""

from collections.abc import Iterator
from dataclasses import replace

from bot.core.questions import Question, read_question, solve_problem
from bot.core.wordlists import WordLists
from bot.terminal import studies
from bot.terminal.streams import print_json, progress
from bot.views.tiles import squares
from engine import Game
from engine.rules import Goal
from engine.solver.budget import SECOND

_WORK = 120 * SECOND


def quick_table(lists: WordLists, language: str) -> Iterator[str]:
    yield "| letters | by minimax (words left at worst) | by entropy (bits) |\n| --- | --- | --- |"
    for length in lists.lengths(language):
        question, shown = Question(length=length, top=3, language=language), lists.current(length, language).volunteered
        minimax, entropy = (
            solve_problem(read_question(lists, replace(question, goal=goal)), _WORK).advice.suggestions
            for goal in (Goal.MINIMAX, Goal.ENTROPY)
        )
        worst = ", ".join(f"{shown(s.word)} {s.worst_case}" for s in minimax)
        bits = ", ".join(f"{shown(s.word)} {s.entropy_bits:.3f}" for s in entropy)
        yield f"| {length} | {worst} | {bits} |"


def exact_table(lists: WordLists, language: str, effort: int) -> Iterator[str]:
    yield "| letters | best by the mean (guesses) | fewest guesses that are sure to win |\n| --- | --- | --- |"
    for length in lists.lengths(language):
        with progress(f"Proving the openers of {length} letters"):
            lexicon, found = studies.openers(lists, length, language, effort)
        word, total = next(iter(found.totals.items()))
        state = f"not proved: {found.left:,} openers left" if found.left else "proved"
        mean = f"{lexicon.volunteered(word)} {total / len(lexicon.answers):.4f}, {state}"
        sure = f"{found.needed}, by {lexicon.volunteered(found.sure[0])}, {'' if found.is_fewest else 'not '}proved"
        yield f"| {length} | {mean} | {sure} |"


def show_one(game: Game, effort: int, *, as_json: bool) -> None:
    with progress("Proving that no line is shorter"):
        found = studies.par(game, effort * SECOND)
    if as_json:
        print_json({"par": len(found.line) or None, "line": list(found.line), "proved": found.proved})
    elif not found.line:
        print(_no_way(game) if found.proved else "No line was found; --effort searches for longer.")
    else:
        proof = (
            "No win is shorter." if found.proved else "A shorter win is not ruled out; --effort searches for longer."
        )
        print(f"Par {len(found.line)}. {proof}")
        for turn in map(Game(lexicon=game.lexicon).guess, found.line):
            print(f"{squares(turn.marks)} {game.lexicon.volunteered(turn.guess)} {turn.remaining:>6,}")


def show_all(game: Game, effort: int, *, as_json: bool) -> None:
    with progress("Listing every shortest win"):
        lines = studies.every_win(game, effort * SECOND)
    if as_json:
        first = lines[0] if lines else ()
        print_json({"par": len(first) or None, "line": first, "proved": True, "lines": lines})
    elif not lines:
        print(_no_way(game))
    else:
        words = _counted(len({line[-1] for line in lines}), "word")
        print(f"Par {len(lines[0])}: {_counted(len(lines), 'shortest win')}, on {words}.")
        print("\n".join(" ".join(map(game.lexicon.volunteered, line)) for line in lines))


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def _no_way(game: Game) -> str:
    return f"{game.lexicon.upper(str(game.rules.target))} cannot be forced."
