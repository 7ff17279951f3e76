"""Queues for each key, and limits for each minute."""

import asyncio
import time
from collections import defaultdict, deque
from collections.abc import AsyncIterator, Callable, Hashable, Iterator
from contextlib import asynccontextmanager, contextmanager
from math import ceil


class Queues:
    """First come, first served, for each key. A place is taken without waiting, so its holder can work meanwhile."""

    def __init__(self) -> None:
        self._queues: dict[Hashable, deque[asyncio.Event]] = {}

    @contextmanager
    def join(self, key: Hashable) -> Iterator[asyncio.Event]:
        """Give an event that is set once everyone ahead has left."""
        queue, at_front = self._queues.setdefault(key, deque()), asyncio.Event()
        queue.append(at_front)
        queue[0].set()
        try:
            yield at_front
        finally:
            queue.remove(at_front)
            if queue:
                queue[0].set()
            else:
                del self._queues[key]

    @asynccontextmanager
    async def alone(self, key: Hashable) -> AsyncIterator[None]:
        """Wait until everyone ahead has left, as with a lock."""
        with self.join(key) as at_front:
            await at_front.wait()
            yield


class RateLimit:
    """How much each player or server may use in a minute. Counts are dropped as each minute ends."""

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
