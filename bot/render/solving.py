"""The solver's answer to a puzzle from elsewhere."""

from typing import TYPE_CHECKING

from bot.render.markup import fitted
from bot.render.message import Message, lines
from bot.service.coaching.coach import Solved
from bot.service.coaching.solving import Solution
from engine.spelling import counted, listed

if TYPE_CHECKING:
    from engine.solver.ranking import Suggestion

_AT_WORST = "At worst: the most words that could still fit after that guess."


def fitting(solution: Solution, most: int) -> list[str]:
    """Which words fit, in a sentence or two."""
    found, puzzle = solution.advice, solution.puzzle
    answers, rarer = ([word.upper() for word in words] for words in (found.answers, found.rarer))
    if not puzzle.clues:
        return [f"Openers, against {counted(len(found.candidates), 'word')}."]
    if found.likeliest:
        usual = set(found.answers)
        rarer = [word.upper() for word in found.likeliest if word not in usual]
    sentences = [
        f"{counted(len(answers), 'answer')} left: {listed(answers, most)}." if answers else "No usual answer fits."
    ]
    if rarer:
        ranked = f" Rarer words count {'for less ' * bool(found.likeliest)}in the ranking." if found.widened else ""
        sentences.append(f"{counted(len(rarer), 'rarer word')} can fit: {listed(rarer, most)}.{ranked}")
    return sentences


def certainty(solution: Solution) -> str | None:
    ranking, words = solution.advice.ranking, len(solution.advice.candidates)
    if (total := ranking.total_guesses) is not None:
        which = "Each of these" if len(ranking.suggestions) > 1 else ranking.suggestions[0].word.upper()
        best = "That is the best that it can do." if solution.puzzle.question.guess else "No other guess does better."
        proof = best if ranking.proved else "That is the best found, and not proved best."
        summed = f"{total:,} in all, for {counted(words, 'word')}"
        return f"{which} takes {total / words:.3f} guesses on average, counting itself ({summed}). {proof}"
    if ranking.guesses_needed is None:
        return None
    proof = "Fewer cannot be sure to." if ranking.proved else "It is not proved that fewer could not."
    return f"Each of these is sure to finish in {counted(ranking.guesses_needed, 'guess')}. {proof}"


def chance(suggestion: "Suggestion") -> str:
    """That it is the answer."""
    if not (suggestion.possible_answer and suggestion.chance):
        return "could be it" * suggestion.possible_answer
    if suggestion.chance == 1:
        return "the only word that fits"
    percent = round(100 * suggestion.chance)
    return f"{'under 1' if percent < 1 else 'over 99' if percent > 99 else percent}% chance"


def legend(solution: Solution) -> str:
    """What the numbers beside a suggestion mean."""
    if solution.advice.likeliest:
        return f"Guesses: how many you can expect to need, that one included. {_AT_WORST} Chance: that it is the word."
    return f"{_AT_WORST} Bits: each one halves the words left."


def solved(answer: Solved) -> Message:
    solution, clues = answer.solution, answer.solution.puzzle.clues
    few = len(solution.advice.candidates) <= 2
    rows = [
        f"`{s.word.upper()}` " + " · ".join(filter(None, [None if few else _leaves(s), chance(s)]))
        for s in solution.advice.suggestions
    ]
    read = f"-# From {counted(len(clues), 'row')}: {listed([str(clue) for clue in clues], 6)}." if clues else None
    marked = f"-# {counted(answer.games_marked, 'open game')} of yours will count as assisted."
    notes = (None if few else f"-# {legend(solution)}", read, marked if answer.games_marked else None)
    return Message(fitted(lambda most: lines(*fitting(solution, most), certainty(solution), *rows, *notes), 20), True)


def _leaves(suggestion: "Suggestion") -> str:
    if suggestion.expected_guesses is None:
        return f"at worst {suggestion.worst_case:,} · {suggestion.entropy_bits:.2f} bits"
    return f"about {suggestion.expected_guesses:.1f} guesses · at worst {suggestion.worst_case:,}"
