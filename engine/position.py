"""Where a game stands: the candidates that fit every row, and the guesses that may be played."""

import hashlib
from dataclasses import dataclass
from typing import Self

import numpy as np

from engine.lexicon import Lexicon
from engine.marks import Columns, Indices, tie_break, to_code, to_marks

_FEW_BUCKETS = 12  # for more, sorting the words once is quicker than a pass for each


@dataclass(frozen=True, slots=True, eq=False)
class Bucket:
    marks: str
    members: Indices

    def __len__(self) -> int:
        return len(self.members)


@dataclass(frozen=True, slots=True, eq=False)
class Position:
    lexicon: Lexicon
    members: Indices  # the candidates, as ascending indices into the answers
    allowed: Indices | None = None  # hard mode only: the legal guesses, as ascending indices into the guesses

    @classmethod
    def start(cls, lexicon: Lexicon, *, hard: bool = False) -> Self:
        return cls(lexicon, np.arange(len(lexicon.answers)), np.arange(len(lexicon.guesses)) if hard else None)

    def __len__(self) -> int:
        return len(self.members)

    @property
    def words(self) -> list[str]:
        answers = self.lexicon.answers
        return [answers[member] for member in self.members.tolist()]

    @property
    def columns(self) -> Columns:
        return self.lexicon.answer_columns.take(self.members)

    @property
    def legal(self) -> Indices:
        return np.arange(len(self.lexicon.guesses)) if self.allowed is None else self.allowed

    @property
    def digest(self) -> bytes:
        """A short name for this position, among those on its lexicon."""
        allowed = b"" if self.allowed is None else b"/" + self.allowed.astype(np.int32).tobytes()
        return hashlib.blake2b(self.members.astype(np.int32).tobytes() + allowed, digest_size=16).digest()

    def familiar(self) -> "Position":
        """The same position, for a player who knows only the familiar words."""
        known = np.flatnonzero(self.lexicon.obscurity == 0)
        allowed = None if self.allowed is None else np.flatnonzero(np.isin(known, self.allowed))
        return Position(self.lexicon.familiar, self.members, allowed)

    def after(self, guess: str, marks: str) -> "Position":
        return self.within(guess, Bucket(marks, self.members[self.columns.score(guess) == to_code(marks)]))

    def within(self, guess: str, bucket: Bucket) -> "Position":
        """The position once one of `guess`'s buckets has been kept."""
        allowed = self.allowed
        if allowed is not None:
            allowed = allowed[self.lexicon.guess_columns.take(allowed).score(guess) == to_code(bucket.marks)]
        return Position(self.lexicon, bucket.members, allowed)

    def buckets(self, guess: str, most: int | None = None, at_least: int = 1) -> list[Bucket]:
        """How `guess` splits the candidates, in the classic opponent's order of preference."""
        length = self.lexicon.length
        codes = self.columns.score(guess)
        distinct, sizes = np.unique(codes, return_counts=True)
        order = np.lexsort((tie_break(length)[distinct], -sizes))[: np.count_nonzero(sizes >= at_least)][:most]
        if len(order) <= _FEW_BUCKETS:
            return [Bucket(to_marks(code, length), self.members[codes == code]) for code in distinct[order].tolist()]
        grouped, ends = self.members[np.argsort(codes, kind="stable")], np.cumsum(sizes)
        runs = zip(distinct[order].tolist(), (ends - sizes)[order].tolist(), ends[order].tolist(), strict=True)
        return [Bucket(to_marks(code, length), grouped[start:end]) for code, start, end in runs]

    def classic_bucket(self, guess: str) -> Bucket:
        """The largest bucket; then the fewest greens, the fewest yellows and the lowest marks."""
        return self.buckets(guess, most=1)[0]

    def after_classic(self, guess: str) -> "Position":
        return self.within(guess, self.classic_bucket(guess))

    def corridor(self) -> str | None:
        """The shared pattern, such as `_atch`, if three or more candidates are left and differ in one place only."""
        if not 3 <= len(self) <= len(self.lexicon.alphabet.letters):
            return None
        pattern = "".join(letters[0] if len(set(letters)) == 1 else "_" for letters in zip(*self.words, strict=True))
        return pattern if pattern.count("_") == 1 else None
