"""A search is bounded by the work that it has done, never by the clock, so it ends alike on every machine."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

SECOND = 1_000_000_000  # a unit of work is about a nanosecond on a small server

Watcher = Callable[[float], None]
_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


class OutOfBudget(Exception):
    """The search stopped before it had an answer."""


class Budget:
    def __init__(self, work: float) -> None:
        self._total = self.left = int(work)

    def spend(self, work: int) -> None:
        self.left -= work
        self.foresee(self.left)
        if self.left < 0:
            raise OutOfBudget

    def foresee(self, left: int) -> None:
        """Tell the watcher of work that is still to be charged."""
        report(min(1.0, 1 - left / max(1, self._total)))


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
