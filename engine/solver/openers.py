"""Find a lexicon's exactly best openers, by the mean and by the worst case."""

from engine.goals import Goal
from engine.lexicon import Lexicon
from engine.position import Position
from engine.solver.best_guesses import best_guesses
from engine.solver.book import TOP, Openers
from engine.solver.budget import SECOND, report
from engine.solver.ranking import rank_afresh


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
