"""The words of the solver's answer to a puzzle from elsewhere, for both Discord and the terminal."""

from typing import TYPE_CHECKING

from bot.core.questions import Solution
from engine.clues.reading import Clue
from engine.lexicon import MASK
from engine.marks import GREEN
from engine.text import Text, as_is, decimal, listed, percent, sentences, tr, tr_n

if TYPE_CHECKING:
    from engine.solver.ranking import Suggestion

_AT_WORST = tr("At worst: the most words that could still fit after that guess.")


def fitting(solution: Solution, most: int, most_rarer: int | None = None) -> list[Text]:
    """Say which words fit, in a sentence or two."""
    found, puzzle = solution.advice, solution.puzzle
    if not puzzle.clues:
        return [tr_n("Openers, against {n} word.", "Openers, against {n} words.", len(found.candidates))]
    usual = set(found.answers)
    rarer = [word for word in found.likeliest if word not in usual] if found.likeliest else found.rarer
    named = [masked(solution, word) for word in found.answers[:most]]
    also_named = [masked(solution, word) for word in rarer[: most_rarer or most]]
    answers, others = listed(named, most, len(usual)), listed(also_named, most, len(rarer))
    left = tr_n("{n} answer left: {words}.", "{n} answers left: {words}.", len(usual), words=answers)
    also = tr_n("{n} rarer word can fit: {words}.", "{n} rarer words can fit: {words}.", len(rarer), words=others)
    if found.likeliest:
        also = sentences(also, tr("Rarer words count for less in the ranking."))
    elif found.widened:
        also = sentences(also, tr("Rarer words count in the ranking."))
    said = [left if usual else tr("No usual answer fits."), *([also] if rarer else [])]
    if any(MASK in word for word in (*named, *also_named)):
        said[-1] = sentences(said[-1], tr("Dots stand for a word that could offend."))
    return said


def masked(solution: Solution, word: str) -> str:
    return solution.puzzle.lexicon.volunteered(word, is_last=len(solution.advice.answers) == 1)


def certainty(solution: Solution) -> Text | None:
    ranking = solution.advice.ranking
    if ranking.total_guesses is not None:
        return _mean(solution, ranking.total_guesses)
    if ranking.guesses_needed is None:
        return tr("With so many words, only the most promising guesses were ranked.") if ranking.shortlisted else None
    return sentences(
        tr_n(
            "Each of these is sure to finish in {n} guess.",
            "Each of these is sure to finish in {n} guesses.",
            ranking.guesses_needed,
        ),
        tr("Fewer cannot be sure to.") if ranking.proved else tr("It is not proved that fewer could not."),
    )


def chance(suggestion: "Suggestion") -> Text | str:
    """Give the chance that a suggestion is the answer."""
    if not (suggestion.possible_answer and suggestion.chance):
        return tr("could be it") if suggestion.possible_answer else ""
    if suggestion.chance == 1:
        return tr("the only word that fits")
    if suggestion.chance < 0.005:
        return tr("under {share} chance", share=percent(0.01))
    if suggestion.chance >= 0.995:
        return tr("over {share} chance", share=percent(0.99))
    return tr("{share} chance", share=percent(suggestion.chance))


def legend(solution: Solution) -> Text:
    """Say what the numbers beside a suggestion mean."""
    guesses = tr("Guesses: how many you can expect to need, that one included.")
    if solution.advice.likeliest:
        return sentences(guesses, _AT_WORST, tr("Chance: that it is the word."))
    if solution.advice.suggestions[0].total_guesses:
        return sentences(_AT_WORST, guesses)
    return sentences(_AT_WORST, tr("Bits: each one halves the words left."))


def as_read(clues: list[Clue]) -> Text | None:
    read = tr_n("From {n} row: {clues}.", "From {n} rows: {clues}.", len(clues), clues=", ".join(map(str, clues)))
    return sentences(read, colours_read(clues)) if clues else None


def colours_read(clues: list[Clue]) -> Text | None:
    """Say what blue and orange were taken to mean."""
    blue = next((clue.blue for clue in clues if clue.blue), None)
    right, near = "🟦🟧" if blue == GREEN else "🟧🟦"
    return tr("I read {right} as the right place, and {near} as elsewhere.", right=right, near=near) if blue else None


def _mean(solution: Solution, total: int) -> Text:
    ranking, words = solution.advice.ranking, len(solution.advice.candidates)
    mean, first = decimal(total / words, 3), masked(solution, ranking.suggestions[0].word)
    takes = tr_n(
        "{word} takes {mean} guesses on average, counting itself ({total} in all, for {n} word).",
        "{word} takes {mean} guesses on average, counting itself ({total} in all, for {n} words).",
        words,
        word=first,
        mean=mean,
        total=total,
    )
    if len(ranking.suggestions) > 1 and ranking.suggestions[-1].total_guesses in (None, total):
        takes = tr_n(
            "Each of these takes {mean} guesses on average, counting itself ({total} in all, for {n} word).",
            "Each of these takes {mean} guesses on average, counting itself ({total} in all, for {n} words).",
            words,
            mean=mean,
            total=total,
        )
    if not ranking.proved:
        return sentences(takes, tr("That is the best found, and not proved best."))
    is_given = solution.puzzle.question.guess
    return sentences(
        takes, as_is("That is the best that it can do.") if is_given else tr("No other guess does better.")
    )
