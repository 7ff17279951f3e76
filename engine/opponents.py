"""The three opponents. Each takes the position and the guess, and gives the turn."""

import hashlib
from collections.abc import Sequence
from itertools import count

from engine.lexicon import Lexicon
from engine.marks import score
from engine.position import Position
from engine.rules import Rules, Turn


def classic(position: Position, guess: str) -> Turn:
    kept = position.classic_bucket(guess)
    return Turn(guess, kept.marks, len(kept))


def perfect(position: Position, guess: str) -> Turn:
    from engine.solver.perfect import hardest_bucket  # late: it brings in Numba, which other games do without

    buckets = position.buckets(guess)
    kept, proved = hardest_bucket(position, guess, buckets)
    largest = len(buckets[0])
    return Turn(guess, kept.marks, len(kept), proved, largest if largest > len(kept) else None)


def fixed(position: Position, guess: str, word: str) -> Turn:
    marks = score(guess, word)
    return Turn(guess, marks, len(position.after(guess, marks)))


def secret_word(lexicon: Lexicon, rules: Rules, turns: Sequence[Turn] = ()) -> str:
    """Return the seed's word. A seed that draws a withdrawn word draws again.

    A game that began before its word was withdrawn keeps that word, if the marks of its `turns` rule out the later one.
    """
    drawn: list[str] = []
    for draw in count():
        # A hash, not `random`, whose sequences may change between Python versions. Shared seeds depend on these lines.
        digest = hashlib.sha256(f"absurdle fixed {rules.seed}{' again' * draw}".encode()).digest()
        drawn.append(lexicon.answers[int.from_bytes(digest) % len(lexicon.answers)])
        if lexicon.may_volunteer(drawn[-1]):
            break
    fitting = [word for word in drawn if all(score(turn.guess, word) == turn.marks for turn in turns)]
    return (fitting or drawn)[-1]
