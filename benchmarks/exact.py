"""The long exact searches."""

import time

from benchmarks import peers
from benchmarks.measuring import Setup, ms
from engine.position import Position
from engine.rules import Goal
from engine.solver.budget import SECOND
from engine.solver.every_win import every_win
from engine.solver.mean import MeanSearch
from engine.solver.precompile import precompile
from engine.solver.ranking import rank_afresh

_JOBS = (("salet", ""), ("crane", ""), ("crane", "00000"), ("hello", "00000"), ("moist", "01000"))


def mean(setup: Setup) -> None:
    precompile()
    start, ours, theirs = Position.start(setup.lexicon), 0.0, 0.0
    for guess, marks in _JOBS[: setup.size(None, 3)]:
        began, search = time.perf_counter(), MeanSearch(120 * SECOND)
        found = search.best(start.after(guess, marks)) if marks else search.after(start, guess)
        seconds, peer = time.perf_counter() - began, peers.selby_mean(setup, guess, marks) if setup.selby else 0
        ours, theirs = ours + seconds, theirs + peer
        text = f"{guess} {marks}: {found.guesses:,}, {'proved' if found.proved else 'NOT proved'}, {ms(seconds)}"
        setup.report(text + f"; Selby {ms(peer)}" * bool(peer))
    if setup.selby:
        setup.report(f"in all {ms(ours)}; Selby {ms(theirs)}: {theirs / ours:.1f} times", "6 times", theirs >= 6 * ours)


def exact(setup: Setup) -> None:
    precompile()
    began = time.perf_counter()
    found = rank_afresh(Position.start(setup.lexicon), Goal.EXACT, 5, polite=False, work=120 * SECOND)
    seconds = time.perf_counter() - began
    text = f"from the start: {found.guesses_needed}, {'proved' if found.proved else 'NOT proved'}, {ms(seconds)}"
    setup.report(text, "3 s", bool(found.proved) and seconds <= 3)


def wins(setup: Setup) -> None:
    precompile()
    began = time.perf_counter()
    lines = every_win(Position.start(setup.lexicon))
    seconds, words = time.perf_counter() - began, len({line[-1] for line in lines})
    setup.report(
        f"{len(lines):,} wins in {len(lines[0])}, on {words} words: {ms(seconds)}", "2 minutes", seconds <= 120
    )
