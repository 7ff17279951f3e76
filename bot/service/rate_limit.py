"""How much one player, or one server, may use in a minute."""

import time
from collections import defaultdict
from collections.abc import Callable
from math import ceil


class RateLimit:
    """Counts are dropped as each minute ends, so memory follows the last minute's users and no more."""

    def __init__(self, per_minute: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._limit, self._clock = per_minute, clock
        self._began = clock()
        self._used: dict[int, float] = defaultdict(float)

    def is_spent(self, who: int) -> bool:
        return self._this_minute().get(who, 0) >= self._limit

    def seconds_left(self) -> int:
        """Return how long it is until the counts are dropped."""
        return max(1, ceil(self._began + 60 - self._clock()))

    def spend(self, who: int, amount: float = 1) -> None:
        self._this_minute()[who] += amount

    def _this_minute(self) -> dict[int, float]:
        if (now := self._clock()) - self._began >= 60:
            self._began, self._used = now, defaultdict(float)
        return self._used
