"""Where a game stands: the candidates that fit every row, and the guesses that may be played."""

import hashlib
from collections import defaultdict
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Self

import numpy as np

from engine.lexicon import Lexicon
from engine.marks import GREEN, YELLOW, Columns, Indices, score, tie_break, to_code, to_marks

_FEW_WORDS = 24  # for so few, plain Python is quicker than NumPy
_COUNTED_LENGTH = 7  # up to this, a count for every code is quicker than sorting the codes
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
    _kept: dict[str, Bucket] = field(default_factory=dict, repr=False)  # the last classic bucket, by its guess

    @classmethod
    def start(cls, lexicon: Lexicon, *, hard: bool = False) -> Self:
        return cls(lexicon, _indices(len(lexicon.answers)), _indices(len(lexicon.guesses)) if hard else None)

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
        return _indices(len(self.lexicon.guesses)) if self.allowed is None else self.allowed

    @property
    def digest(self) -> bytes:
        """A short name for this position, among those on its lexicon."""
        allowed = b"" if self.allowed is None else b"/" + self.allowed.astype(np.int32).tobytes()
        return hashlib.blake2b(self.members.astype(np.int32).tobytes() + allowed, digest_size=16).digest()

    def familiar(self) -> "Position":
        """The same position, for a player who knows only the familiar words."""
        known = np.flatnonzero(self.lexicon.is_known)
        allowed = None if self.allowed is None else np.flatnonzero(np.isin(known, self.allowed))
        return Position(self.lexicon.familiar, self.members, allowed)

    def after(self, guess: str, marks: str) -> "Position":
        if (kept := self._kept.get(guess)) and kept.marks == marks:
            return self.within(guess, kept)
        if len(self) > _FEW_WORDS:
            return self.within(guess, Bucket(marks, self.members[self.columns.score(guess) == to_code(marks)]))
        answers = self.lexicon.answers
        fitting = [member for member in self.members.tolist() if score(guess, answers[member]) == marks]
        return self.within(guess, Bucket(marks, np.array(fitting, np.intp)))

    def within(self, guess: str, bucket: Bucket) -> "Position":
        """The position once one of `guess`'s buckets has been kept."""
        allowed = self.allowed
        if allowed is not None:
            allowed = allowed[self.lexicon.guess_columns.take(allowed).score(guess) == to_code(bucket.marks)]
        return Position(self.lexicon, bucket.members, allowed)

    def buckets(self, guess: str, most: int | None = None, at_least: int = 1) -> list[Bucket]:
        """How `guess` splits the candidates, in the classic opponent's order of preference."""
        if len(self) <= _FEW_WORDS:
            split = self._split_few(guess)[:most]
            return [Bucket(marks, np.array(members, np.intp)) for marks, members in split if len(members) >= at_least]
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
        kept = self._largest(guess)
        self._kept.clear()
        self._kept[guess] = kept
        return kept

    def _largest(self, guess: str) -> Bucket:
        length = self.lexicon.length
        if length > _COUNTED_LENGTH or len(self) <= _FEW_WORDS:
            return self.buckets(guess, most=1)[0]
        codes = self.columns.score(guess)
        sizes = np.bincount(codes)
        largest = np.flatnonzero(sizes == sizes.max())
        code = int(largest[tie_break(length)[largest].argmin()])
        return Bucket(to_marks(code, length), self.members[codes == code])

    def _split_few(self, guess: str) -> list[tuple[str, list[int]]]:
        split, answers = defaultdict(list), self.lexicon.answers
        for member in self.members.tolist():
            split[score(guess, answers[member])].append(member)
        return sorted(split.items(), key=lambda s: (-len(s[1]), s[0].count(GREEN), s[0].count(YELLOW), s[0]))

    def after_classic(self, guess: str) -> "Position":
        return self.within(guess, self.classic_bucket(guess))

    def corridor(self) -> str | None:
        """The shared pattern, such as `_atch`, if three or more candidates are left and differ in one place only."""
        if not 3 <= len(self) <= len(self.lexicon.alphabet.letters):
            return None
        pattern = "".join(letters[0] if len(set(letters)) == 1 else "_" for letters in zip(*self.words, strict=True))
        return pattern if pattern.count("_") == 1 else None


@lru_cache(maxsize=64)
def _indices(size: int) -> Indices:
    """Shared by every game that starts on a list of this size."""
    return np.arange(size)
