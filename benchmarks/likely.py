"""Follow the top suggestion for likely answers, on the shipped lists, against the answers of other games."""

import time
from collections import Counter
from collections.abc import Iterable

from benchmarks.measuring import Setup, ms, spread, timed
from engine import Lexicon
from engine.position import Position
from engine.rules import LENGTHS
from engine.solver.budget import SECOND
from engine.solver.likely import ANSWER, TURNS, rank_likely, weights


def likely(setup: Setup) -> None:
    lexicon = Lexicon.load(5)
    others = [
        word for word, weight in zip(lexicon.guesses, weights(lexicon), strict=True) if ANSWER // 10 <= weight < ANSWER
    ]
    others = others[: setup.size(None, 1)]
    answers = [word for word in setup.lexicon.answers if word in lexicon][: setup.size(None, 1)]
    _best(Position.start(lexicon.widened), lexicon, 0)  # compiles the kernel
    for hard in (False, True):
        taken, times = play(lexicon, {*answers, *others}, hard=hard)
        for name, secrets in (("answers", answers), ("common words that are not shipped answers", others)):
            counts = Counter(taken[word] for word in secrets)
            mean = sum(taken[word] for word in secrets) / len(secrets)
            text = f"{'hard' if hard else 'normal'}, {len(secrets):,} {name}: mean {mean:.3f}; "
            text += ", ".join(f"{counts[turns]:,} in {turns}" for turns in sorted(counts))
            if secrets is answers and not hard:
                setup.report(text, "a mean of 3.8 or less, none over six", mean <= 3.8 and max(counts) <= TURNS)
            else:
                setup.report(text)
        setup.report(f"{len(times):,} positions: {spread(times)}")
    for length in setup.size(LENGTHS, [11]):
        words = Lexicon(Lexicon.load(length).answers, Lexicon.load(length).guesses)  # a copy has nothing cached
        opening = timed(lambda words=words: _best(Position.start(words.widened), words, 0))
        setup.report(f"the opening at {length} letters: {ms(opening)}", "3 s", opening <= 3)


def play(lexicon: Lexicon, secrets: Iterable[str], *, hard: bool) -> tuple[dict[str, int], list[float]]:
    """The guesses that each secret takes, and the time of each decision. Games that agree so far share a decision."""
    taken, times, wanted = {}, [], set(secrets)
    pending = [(Position.start(lexicon.widened, hard=hard), 0)]
    while pending:
        position, made = pending.pop()
        began = time.perf_counter()
        guess = _best(position, lexicon, made)
        times.append(time.perf_counter() - began)
        for bucket in position.buckets(guess):
            if bucket.marks == "2" * lexicon.length:
                taken[guess] = made + 1
            elif any(lexicon.guesses[member] in wanted for member in bucket.members.tolist()):
                pending.append((position.within(guess, bucket), made + 1))
    return taken, times


def _best(position: Position, lexicon: Lexicon, made: int) -> str:
    return rank_likely(position, lexicon, 1, guesses_made=made, polite=True, work=SECOND / 2).suggestions[0].word
