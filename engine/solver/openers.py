"""The exact results that only a terminal asks for: a lexicon's best openers, and a whole strategy for the mean."""

from collections.abc import Iterator

from engine.lexicon import Lexicon
from engine.marks import GREEN
from engine.position import Position
from engine.rules import Goal
from engine.solver.best_guesses import best_guesses
from engine.solver.book import TOP, Openers
from engine.solver.budget import SECOND, allowing, report
from engine.solver.mean import MeanSearch
from engine.solver.ranking import rank_afresh

Path = tuple[tuple[str, str], ...]  # each guess, and its marks


def find_openers(lexicon: Lexicon, effort: int, *, polite: bool) -> Openers:
    """Search, without looking in the book. Each of the two searches may take `effort` seconds of work."""
    start = Position.start(lexicon)
    for leaders in best_guesses(start, TOP, effort * SECOND, polite=polite):
        report(leaders.share_done)
    sure = rank_afresh(start, Goal.EXACT, TOP, polite=polite, work=effort * SECOND)
    assert sure.guesses_needed
    return Openers(
        lists=f"{lexicon.language.code} {lexicon.length}",
        effort=effort,
        totals={each.guess: each.guesses for each in leaders.totals},
        left=leaders.left,
        needed=sure.guesses_needed,
        sure=[each.word for each in sure.suggestions],
        is_fewest=bool(sure.proved),
    )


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
