"""A search is bounded by the work that it has done, never by the clock, so it ends alike on every machine.

A task of several searches, such as a review, runs inside `allowing`. Every budget made there draws on that one too.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

SECOND = 1_000_000_000  # a unit of work is about a nanosecond on a small server

Watcher = Callable[[float], None]
_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)
_allowance: ContextVar["Budget | None"] = ContextVar("allowance", default=None)


class OutOfBudget(Exception):
    """The search stopped before it had an answer."""


class Budget:
    def __init__(self, work: float) -> None:
        self._total = self._left = int(work)
        self._outer = _allowance.get()

    @property
    def left(self) -> int:
        return min(self._left, self._outer.left) if self._outer else self._left

    def spend(self, work: int) -> None:
        """Charge for work that has been done, and raise `OutOfBudget` if the budget is exceeded."""
        self.charge(work)
        if self.left < 0:
            raise OutOfBudget

    def reserve(self, work: int) -> None:
        """Charge for work in advance. If too little is left, end this budget without charging the outer ones."""
        if work > self.left:
            self._left, work = -1, 0
        self.spend(work)

    def charge(self, work: int) -> None:
        """Charge this budget and the outer ones, without raising `OutOfBudget`."""
        budget: Budget | None = self
        while budget:
            budget._left -= work
            budget = budget._outer
        self.foresee(0)

    def foresee(self, work: int) -> None:
        """Tell the watcher of work that is still to be charged."""
        report(min(1.0, 1 - (self._left - work) / max(1, self._total)))


@contextmanager
def allowing(work: float) -> Iterator[Budget]:
    token = _allowance.set(budget := Budget(work))
    try:
        yield budget
    finally:
        _allowance.reset(token)


def report(share: float) -> None:
    """Tell the watcher how far the work in hand has come."""
    if watcher := _watcher.get():
        watcher(share)


@contextmanager
def watching(watcher: Watcher) -> Iterator[None]:
    """Tell `watcher` what share of its budget each search has spent. It may raise, to abandon the search."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)
