"""What every benchmark is given, and how it reports."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from statistics import median
from typing import TypeVar

from engine import Lexicon

Size = TypeVar("Size")
_NAMED_WORDS = ("adieu", "crane", "dumpy", "fuzzy", "globe", "hello", "moist", "salet", "terns", "whack")


@dataclass
class Setup:
    folder: Path
    words: Path | None = None
    selby: Path | None = None
    kills: int = 1000
    servers: int = 10_000
    tiny: bool = False  # only see that each benchmark runs
    missed: bool = False

    def size(self, usual: Size, tiny: Size) -> Size:
        return tiny if self.tiny else usual

    @cached_property
    def lexicon(self) -> Lexicon:
        whole = Lexicon.load(5, self.words)
        return Lexicon(whole.answers[::20], [*whole.guesses[::50], *_NAMED_WORDS]) if self.tiny else whole

    def report(self, text: str, target: str | None = None, met: bool = True) -> None:
        if self.tiny:  # the targets are for the usual sizes
            target, met = None, True
        self.missed |= not met
        print(f"  {text}" + (f"  [{'met' if met else 'MISSED'}: {target}]" if target else ""), flush=True)


def timed(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def side_by_side(*works: Callable[[], object], rounds: int) -> list[float]:
    """The median time of each. They take turns, so that a noisy moment costs them alike."""
    times = [[timed(work) for work in works] for _ in range(rounds)]
    return [median(column) for column in zip(*times, strict=True)]


def quantile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]


def spread(times: Sequence[float]) -> str:
    return f"median {ms(median(times))}, 99% {ms(quantile(times, 0.99))}, slowest {ms(max(times))}"


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.{2 if seconds < 0.001 else 1 if seconds < 0.1 else 0}f} ms"
