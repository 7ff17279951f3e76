"""Write the Markdown tables of `absurdle openers`."""

from collections.abc import Iterator
from dataclasses import replace

from bot.service.coaching import solving
from bot.service.coaching.solving import Question
from bot.service.words.standard import WordLists
from bot.terminal.streams import progress
from engine.goals import Goal
from engine.solver.budget import SECOND

_WORK = 120 * SECOND


def quick_table(lists: WordLists, language: str) -> Iterator[str]:
    yield "| letters | by minimax (words left at worst) | by entropy (bits) |\n| --- | --- | --- |"
    for length in lists.lengths(language):
        question, shown = Question(length=length, top=3, language=language), lists.current(length, language).volunteered
        minimax, entropy = (
            solving.solve(solving.read(lists, replace(question, goal=goal)), _WORK).advice.suggestions
            for goal in (Goal.MINIMAX, Goal.ENTROPY)
        )
        worst = ", ".join(f"{shown(s.word)} {s.worst_case}" for s in minimax)
        bits = ", ".join(f"{shown(s.word)} {s.entropy_bits:.3f}" for s in entropy)
        yield f"| {length} | {worst} | {bits} |"


def exact_table(lists: WordLists, language: str, effort: int) -> Iterator[str]:
    yield "| letters | best by the mean (guesses) | fewest guesses that are sure to win |\n| --- | --- | --- |"
    for length in lists.lengths(language):
        with progress(f"Proving the openers of {length} letters"):
            lexicon, found = solving.openers(lists, length, language, effort)
        word, total = next(iter(found.totals.items()))
        state = f"not proved: {found.left:,} openers left" if found.left else "proved"
        mean = f"{lexicon.volunteered(word)} {total / len(lexicon.answers):.4f}, {state}"
        sure = f"{found.needed}, by {lexicon.volunteered(found.sure[0])}, {'' if found.is_fewest else 'not '}proved"
        yield f"| {length} | {mean} | {sure} |"
