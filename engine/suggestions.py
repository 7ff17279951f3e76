"""Suggest the next guess in a puzzle from elsewhere. The solver is loaded only when it is asked."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from engine.alphabet import A_TO_Z
from engine.clues.fitting import any_word_fits, narrow, why_nothing_fits
from engine.clues.reading import Clue, read_clues
from engine.lexicon import Lexicon
from engine.position import Position
from engine.refusals import BadClues, BadOptions
from engine.rules import Goal
from engine.solver.budget import SECOND
from engine.text import as_is, listed, tr

if TYPE_CHECKING:
    from engine.solver.ranking import Ranking, Suggestion

_WORK = 120 * SECOND
_GUARD_WORK = SECOND / 2


@dataclass(frozen=True, slots=True)
class Advice:
    answers: list[str]
    rarer: list[str]  # valid words that fit, but are not among the answers
    widened: bool  # whether the ranking counts those as candidates too
    ranking: "Ranking"
    position: Position  # that was ranked
    likeliest: tuple[str, ...] = ()  # for that goal: the candidates, from the likeliest down

    @property
    def candidates(self) -> list[str]:
        return sorted(self.answers + self.rarer) if self.widened else self.answers

    @property
    def suggestions(self) -> list["Suggestion"]:
        return list(self.ranking.suggestions)


def suggest(
    clues: str = "", *, lexicon: Lexicon | None = None, goal: str = "minimax", hard: bool = False, top: int = 5
) -> Advice:
    """What `absurdle solve` computes. Without a lexicon, it uses the shipped lists of the clues' length."""
    if goal not in tuple(Goal):
        raise BadOptions(as_is("The goals are {}.", listed(list(Goal), len(Goal))))
    read = read_clues(clues, lexicon.alphabet if lexicon else A_TO_Z)
    words = lexicon or (Lexicon.load(len(read[0].guess)) if read else Lexicon.load())
    read = read_clues(clues, words.alphabet, partial(any_word_fits, words))
    check(words, read, top)
    return advise(words, read, Goal(goal), top, hard=hard, polite=lexicon is None, work=_WORK)


def check(lexicon: Lexicon, clues: Sequence[Clue], top: int) -> None:
    if top < 1:
        raise BadOptions(as_is("Ask for at least one suggestion."))
    if clues and len(clues[0].guess) != lexicon.length:
        raise BadClues(tr("{word} does not have {length} letters.", word=clues[0].word, length=lexicon.length))


def advise(
    lexicon: Lexicon,
    clues: Sequence[Clue],
    goal: Goal,
    top: int,
    *,
    hard: bool,
    polite: bool,
    work: float,
    all_words: bool = False,
    guess: str | None = None,
) -> Advice:
    """`polite` suggests no crude word if there is another. `guess` is a legal word for the mean goal to score."""
    advice = _unranked(lexicon, clues, hard=hard, all_words=all_words or goal is Goal.LIKELY)
    position = advice.position

    from engine.solver import likely, ranking

    if goal is Goal.LIKELY:
        found = likely.rank_likely(
            position, lexicon, top, guesses_made=len(clues), polite=polite, work=min(work, _GUARD_WORK)
        )
        advice, ranked = replace(advice, likeliest=found.likeliest), ranking.Ranking(found.suggestions)
    elif guess:
        ranked = ranking.score(position, guess, work)
    else:
        ranked = ranking.rank(position, goal, top, polite=polite, work=work)
    return replace(advice, ranking=_without_crude(ranked, lexicon) if polite else ranked)


def advise_by_proof(
    lexicon: Lexicon, clues: Sequence[Clue], top: int, *, hard: bool, polite: bool, work: float, all_words: bool
) -> Iterator[tuple[Advice, float]]:
    """Yield the `top` guesses by the mean as they stand during a proof on every core, with the share that is done."""
    advice = _unranked(lexicon, clues, hard=hard, all_words=all_words)

    from engine.solver.ranking import prove_means

    for ranked, share in prove_means(advice.position, top, polite=polite, work=work):
        yield replace(advice, ranking=_without_crude(ranked, lexicon) if polite else ranked), share


def _unranked(lexicon: Lexicon, clues: Sequence[Clue], *, hard: bool, all_words: bool) -> Advice:
    ours, every = (narrow(words, clues, hard=hard) for words in (lexicon, lexicon.widened))
    if not every:
        raise BadClues(why_nothing_fits(lexicon, clues))

    from engine.solver.ranking import Ranking

    rarer, widened = [word for word in every.words if not lexicon.is_answer(word)], all_words or not ours
    return Advice(ours.words, rarer, widened, Ranking(()), every if widened else ours)


def _without_crude(ranking: "Ranking", lexicon: Lexicon) -> "Ranking":
    """Drop the crude suggestions, unless they are all that there is. Whoever shows those must mask them."""
    kept = tuple(each for each in ranking.suggestions if lexicon.may_volunteer(each.word))
    return replace(ranking, suggestions=kept or ranking.suggestions)
