"""Write out a whole strategy for the mean: the guesses that it makes against each candidate."""

from collections.abc import Iterator

from engine.marks import GREEN
from engine.position import Position
from engine.solver.best_guesses import best_guesses
from engine.solver.budget import allowing
from engine.solver.mean import MeanSearch

Path = tuple[tuple[str, str], ...]  # each guess, and its marks


def strategy(position: Position, guess: str, work: float, *, polite: bool) -> list[Path]:
    """Return a path for each candidate, in the order of their marks. If the work runs out, the rest is planned roughly.

    With `polite`, a crude word is played only where no other does as well.
    """

    def next_guess(part: Position) -> str:
        best = search.best(part)
        if not polite or part.lexicon.may_volunteer(best.guess):
            return best.guess
        *_, leaders = best_guesses(part, 1, work, polite=True)
        return leaders.totals[-1].guess if leaders.totals[-1].guesses <= best.guesses else best.guess

    def paths(part: Position, word: str) -> Iterator[Path]:
        for bucket in sorted(part.buckets(word), key=lambda each: each.marks):
            rest = part.within(word, bucket)
            for path in paths(rest, next_guess(rest)) if bucket.marks.strip(GREEN) else [()]:
                yield (word, bucket.marks), *path

    with allowing(work):
        search = MeanSearch(work)
        return list(paths(position, guess))
