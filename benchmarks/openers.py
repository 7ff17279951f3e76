"""The proof of the best opener, and its lower bounds beside Alex Selby's."""

import random
import resource
import time

from benchmarks import peers
from benchmarks.measuring import Setup, timed
from engine import Lexicon
from engine.position import Position
from engine.solver import book
from engine.solver.best_guesses import best_guesses
from engine.solver.budget import SECOND
from engine.solver.mean import EVERY, MeanSearch
from engine.solver.precompile import precompile

_PLENTY = 7200 * SECOND
_TARGET_SECONDS = {4: 3600, 5: 120, 6: 1200}  # and 5 for longer words


def opener(setup: Setup) -> None:
    """Run it alone, since the memory is the peak of the whole process."""
    _prove(setup, setup.lexicon)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    setup.report(f"{megabytes:.0f} MB", "1 GB", megabytes < 1000)


def openers(setup: Setup) -> None:
    for length in setup.size(range(11, 3, -1), []):
        _prove(setup, Lexicon.load(length))


def refute(setup: Setup) -> None:
    """Show that sampled openers cannot match the best total. Each side has one core, one process and one memo."""
    precompile()
    start, words = Position.start(setup.lexicon), random.Random(0).sample(setup.lexicon.guesses, setup.size(100, 2))
    cut_off = 1 + (min(known.totals.values()) if (known := book.look_up(start)) else _salet(start))
    began, search = time.perf_counter(), MeanSearch(_PLENTY)
    refuted = sum(search.opening_with(start, word, EVERY, cut_off) is None for word in words)
    ours = time.perf_counter() - began
    setup.report(f"{refuted} of {len(words)} openers cannot get under {cut_off:,}: {ours:.2f} s")
    if setup.selby:
        found: dict[str, int] = {}
        theirs = timed(lambda: found.update(peers.selby_totals(setup, words, cut_off)))
        agreed = sum(found[word] >= cut_off for word in words)
        text = f"Selby refutes {agreed} in {theirs:.0f} s: {theirs / ours:.0f} times"
        setup.report(text, "the same, 50 times", agreed == refuted and theirs >= 50 * ours)


def bounds(setup: Setup) -> None:
    """Compare exact totals, which a wrong bound would raise, with Selby's: after sampled openers and their replies."""
    chance = random.Random(0)
    for length in (5, 4) if setup.selby else ():
        lexicon, ending, equal = Lexicon.load(length), "q" * (5 - length), []
        padded = Lexicon([word + ending for word in lexicon.answers], [word + ending for word in lexicon.guesses])
        start = Position.start(lexicon)
        for word in chance.sample(lexicon.guesses, setup.size(40, 1)):
            bucket = next(each for each in start.buckets(word) if len(each) <= (150 if length == 5 else 100))
            ours = MeanSearch(_PLENTY).best(start.within(word, bucket)).guesses
            equal.append(
                ours == peers.selby_total_after(setup, padded, word + ending, bucket.marks + "2" * len(ending))
            )
        setup.report(f"{length} letters: {sum(equal)} of {len(equal)} totals are Selby's", "all", all(equal))


def _salet(start: Position) -> int:
    return MeanSearch(_PLENTY).after(start, "salet").guesses


def _prove(setup: Setup, lexicon: Lexicon) -> None:
    precompile()
    began, target = time.perf_counter(), _TARGET_SECONDS.get(lexicon.length, 5)
    *_, leaders = best_guesses(Position.start(lexicon), 1, _PLENTY, polite=False)
    best, seconds = leaders.totals[0], time.perf_counter() - began
    text = f"{lexicon.length} letters: {best.guess} {best.guesses:,}, {leaders.left} openers left, {seconds:.1f} s"
    setup.report(text, f"{target} s", not leaders.left and seconds <= target)
