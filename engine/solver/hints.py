"""Hints. They are made from the candidates alone, so they know no more than a careful player could."""

from dataclasses import dataclass

import numpy as np

from engine.game import Game
from engine.solver.budget import SECOND, allowing
from engine.solver.par import line_to_teach
from engine.solver.ranking import Suggestion, best_to_teach
from engine.solver.survey import survey_within


@dataclass(frozen=True, slots=True)
class Hint:
    """The nudge is `corridor` or `letters`; the full hint is `guess`. A challenge may have no guess that helps."""

    remaining: int
    corridor: str | None
    letters: str
    guess: str | None
    worst_case: int | None
    line_length: int | None = None  # in a challenge: the guesses that force the target, this one included
    rarer: Suggestion | None = None  # a rare word that would do better
    needs_a_rare_word: bool = False  # in a challenge: the line does


WORK = 6 * SECOND  # only a challenge's can come near it


@allowing(WORK)
def hint(game: Game) -> Hint:
    position, tried = game.position(), game.keyboard
    if game.rules.target is not None:
        line = line_to_teach(position, game.rules.target)
        if line is None:
            return Hint(len(position), None, "", None, None)
        letters = "".join(sorted(set(line[0]) - set(tried))[:3])
        left, rare = len(position.classic_bucket(line[0])), not all(map(game.lexicon.is_familiar, line))
        return Hint(len(position), None, letters, line[0], left, len(line), needs_a_rare_word=rare)
    size = len(position)
    counts = np.count_nonzero(position.columns.counts, axis=1).tolist()
    holders = dict(zip(game.lexicon.alphabet.letters, counts, strict=True))
    # A letter is worth testing when close to half of the candidates hold it. The nudge leads towards the guess.
    useful = [letter for letter, n in holders.items() if letter not in tried and n and (n < size or size == 1)]
    useful.sort(key=lambda letter: abs(2 * holders[letter] - size))
    facts = survey_within(position)
    known, best = best_to_teach(facts, familiar=True), best_to_teach(facts)
    letters = "".join(sorted([letter for letter in useful if letter in known.word][: 3 if size > 1 else 1]))
    rarer = best if best.worst_case < known.worst_case else None
    return Hint(size, position.corridor(), letters, known.word, known.worst_case, rarer=rarer)
