"""The three opponents. Each takes the position, the guess and the rules, and gives the turn."""

import hashlib
from collections.abc import Callable

from engine.lexicon import Lexicon
from engine.marks import score
from engine.position import Position
from engine.rules import Opponent, Rules, Turn


def classic(position: Position, guess: str, rules: Rules) -> Turn:
    kept = position.classic_bucket(guess)
    return Turn(guess, kept.marks, len(kept))


def perfect(position: Position, guess: str, rules: Rules) -> Turn:
    from engine.solver.perfect import hardest_bucket  # late: it brings in Numba, which other games do without

    buckets = position.buckets(guess)
    kept, proved = hardest_bucket(position, guess, buckets)
    largest = len(buckets[0])
    return Turn(guess, kept.marks, len(kept), proved, largest if largest > len(kept) else None)


def fixed(position: Position, guess: str, rules: Rules) -> Turn:
    marks = score(guess, secret_word(position.lexicon, rules))
    return Turn(guess, marks, len(position.after(guess, marks)))


def secret_word(lexicon: Lexicon, rules: Rules) -> str:
    # A hash, not `random`, whose sequences may change between Python versions. Shared seeds depend on this line.
    digest = hashlib.sha256(f"absurdle fixed {rules.seed}".encode()).digest()
    return lexicon.answers[int.from_bytes(digest) % len(lexicon.answers)]


OPPONENTS: dict[Opponent, Callable[[Position, str, Rules], Turn]] = {
    Opponent.CLASSIC: classic,
    Opponent.PERFECT: perfect,
    Opponent.FIXED: fixed,
}
