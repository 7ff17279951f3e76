"""Rank the next guess in another game, whose answer may be any valid word, though some are far likelier."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from engine.languages import ENGLISH, Language
from engine.lexicon import CRUDE, Lexicon
from engine.marks import Indices
from engine.position import Position
from engine.solver.budget import Budget, OutOfBudget, report
from engine.solver.likely_kernels import BIT, weigh
from engine.solver.ranking import Suggestion
from engine.solver.search import Search
from engine.solver.survey import survey, survey_cost
from engine.solver.survey_kernels import Longs

ANSWER = 10_000
TURNS = 6
PLAUSIBLE = ANSWER // 125

_BITS_TO_A_GUESS = 8  # what a bucket's entropy costs, beyond the two guesses that a tidy bucket takes
_UNFAMILIAR = 5  # a word that few people know must save one guess in so many games
_OFFERED = 300  # the likeliest candidates are offered as guesses, familiar or not
_CELLS = 20_000_000  # in a larger position, the likeliest candidates alone choose a short list of guesses
_SHORT_LIST = 200
_GUARDED = (1, PLAUSIBLE, ANSWER // 10, ANSWER)  # the least weight to be sure of, from the most that could be wished
_MOST_GUARDED = 600
_TRIES = 25
_BY_GRADE = (10, 30, 80, 200, 500, 1200, 2500, 4000, 5000)
_PLURAL_DISCOUNT, _PAST_DISCOUNT, _CRUDE_DISCOUNT = 30, 10, 4


@dataclass(frozen=True, slots=True)
class Likely:
    suggestions: tuple[Suggestion, ...]
    likeliest: tuple[str, ...]  # every candidate, from the likeliest down


def rank_likely(
    position: Position, lexicon: Lexicon, top: int, *, guesses_made: int, polite: bool, work: float
) -> Likely:
    """The best `top` guesses for a position on `lexicon.widened`. `work` bounds the guard on the worst case.

    `polite` leaves out crude words that cannot be the answer. The first suggestion does not depend on `top`.
    """
    weight, turns = weights(lexicon), TURNS - guesses_made
    likeliest = _heaviest_first(position.members, weight)
    if len(position) <= 2 or turns == 1:
        order = likeliest.tolist()
    elif len(position) == len(weight) and turns == TURNS and len(position) > _MOST_GUARDED:
        order = _opening(lexicon).tolist()
    else:
        order = _by_score(position, weight, last_chance=turns == 2).tolist()
        if turns > 1:
            order = _guarded(position, weight, order, top, turns, polite, work)
    return Likely(
        tuple(_suggestion(position, weight, guess) for guess in order[:top]),
        tuple(lexicon.guesses[word] for word in likeliest.tolist()),
    )


def _heaviest_first(words: Indices, weight: Longs) -> Indices:
    return words[np.argsort(-weight[words], kind="stable")]


@lru_cache(maxsize=8)
def _opening(lexicon: Lexicon) -> Indices:
    return _by_score(Position.start(lexicon.widened), weights(lexicon))


def _by_score(position: Position, weight: Longs, *, last_chance: bool = False) -> Indices:
    """Order the familiar guesses and the likeliest candidates, best first, without those that rule nothing out."""
    obscurity, legal = position.lexicon.obscurity, position.legal
    words = _heaviest_first(position.members, weight)
    guesses = np.union1d(legal[obscurity[legal] == 0], words[:_OFFERED])
    if len(guesses) * len(words) > _CELLS:
        sample = words[: max(_OFFERED, _CELLS // len(guesses))]
        guesses = _sorted(position.lexicon, guesses, sample, weight, last_chance)[:_SHORT_LIST]
    return _sorted(position.lexicon, guesses, words, weight, last_chance)


def _sorted(lexicon: Lexicon, guesses: Indices, words: Indices, weight: Longs, last_chance: bool) -> Indices:
    """Order guesses by the guesses expected in all, for `words` that are given heaviest first.

    A bucket is taken to need two more, less the chance of its likeliest word, plus a share of its entropy. With a
    `last_chance` only one more can follow, so the chance of those likeliest words comes before all else.
    """
    report(0)
    columns, shares = lexicon.answer_columns, weight[words]
    buckets, firsts, disorder = weigh(
        lexicon.guess_rows.take(guesses, axis=0),
        columns.letters.take(words, axis=1),
        columns.counts.take(words, axis=1),
        shares,
        np.empty(len(words), np.uint32),
    )
    hit = np.where(np.isin(guesses, words), weight[guesses], 0)
    strangeness = lexicon.obscurity[guesses] * (shares.sum() - hit) // _UNFAMILIAR
    cost = disorder // _BITS_TO_A_GUESS + (strangeness - firsts - hit) * BIT
    order = np.lexsort((guesses, lexicon.obscurity[guesses], -weight[guesses], cost, -firsts * last_chance))
    splitting: Indices = guesses[order[buckets[order] > 1]]
    return splitting


def _guarded(
    position: Position, weight: Longs, order: list[int], top: int, turns: int, polite: bool, work: float
) -> list[int]:
    """Move to the front the guesses that are sure to finish in `turns`, for as many of the candidates as can be."""
    sizes = set()
    for least in _GUARDED:
        part = Position(position.lexicon, position.members[weight[position.members] >= least], position.allowed)
        if len(part) in sizes or not 0 < len(part) <= _MOST_GUARDED:
            continue
        sizes.add(len(part))
        sure: list[int] = []
        with suppress(OutOfBudget):
            for guess in _sure_guesses(part, order, turns, polite, Search(Budget(work / len(_GUARDED)))):
                sure.append(guess)
                if len(sure) >= top:
                    break
        if sure:
            return list(dict.fromkeys(sure + order))
    return order


def _sure_guesses(part: Position, order: list[int], turns: int, polite: bool, search: Search) -> Iterator[int]:
    """Yield the top guesses that are sure to finish in `turns`. If none is, try those that split `part` best."""
    lexicon, found = part.lexicon, False
    for guess in order[:_TRIES]:
        if search.holds(part, lexicon.guesses[guess], turns):
            found = True
            yield guess
    if found or not (proof := search.within(part, turns)):
        return
    search.budget.reserve(survey_cost(part, len(part.legal)))
    facts = survey(part)
    entries = np.lexsort((facts.obscurity, ~facts.possible, facts.squares))
    obscurity = np.where(facts.possible, 0, facts.obscurity)[entries]
    guesses = facts.guesses[entries]
    others = [*guesses[obscurity == 0][:_TRIES].tolist(), *guesses[obscurity == 1][:_TRIES].tolist()]
    last = lexicon.guesses.index(proof)
    if not (polite and lexicon.obscurity[last] == CRUDE):
        others.append(last)
    yield from (guess for guess in dict.fromkeys(others) if search.holds(part, lexicon.guesses[guess], turns))


def _suggestion(position: Position, weight: Longs, guess: int) -> Suggestion:
    word = position.lexicon.guesses[guess]
    _, bucket, sizes = np.unique(position.columns.score(word), return_inverse=True, return_counts=True)
    shares = weight[position.members]
    total, hit = int(shares.sum()), int(shares[position.members == guess].sum())
    chances = np.bincount(bucket, shares) / total
    entropy = round(max(0.0, float(-(chances * np.log2(chances)).sum())), 9)
    firsts = np.zeros(len(sizes), np.int64)
    np.maximum.at(firsts, bucket, shares)
    disorder = float(-(shares / total * np.log2(shares / total)).sum()) - entropy
    guesses = 3 - (int(firsts.sum()) + hit) / total + disorder / _BITS_TO_A_GUESS  # as `_sorted` reckons
    return Suggestion(word, int(sizes.max()), entropy, hit > 0, hit / total, round(guesses, 6))


@lru_cache(maxsize=8)
def weights(lexicon: Lexicon) -> NDArray[np.int64]:
    """Return each guess's weight, a whole number from 1 to `ANSWER`."""
    grades = lexicon.language.commonness(lexicon.length)
    graded = (_BY_GRADE[grades.get(word, 0)] // _discount(word, lexicon.language) for word in lexicon.guesses)
    found = np.maximum(1, np.fromiter(graded, np.int64))
    found[lexicon.answer_as_guess] = ANSWER
    return found


def _discount(word: str, language: Language) -> int:
    """Return the divisor of a word's weight. Outside English, the grades already allow for inflections."""
    is_english = language.code == ENGLISH
    if is_english and word.endswith("s") and not word.endswith(("ss", "us", "sis")):
        return _PLURAL_DISCOUNT
    if is_english and word.endswith("ed") and not word.endswith("eed"):
        return _PAST_DISCOUNT
    return _CRUDE_DISCOUNT if word in language.withheld else 1
