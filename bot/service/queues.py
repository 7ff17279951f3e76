"""First come, first served, for each key."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Hashable, Iterator
from contextlib import asynccontextmanager, contextmanager


class Queues:
    """Unlike with a lock, a place is taken without waiting, so its holder can work meanwhile and not be overtaken."""

    def __init__(self) -> None:
        self._queues: dict[Hashable, deque[asyncio.Event]] = {}

    @contextmanager
    def join(self, key: Hashable) -> Iterator[asyncio.Event]:
        """Gives an event that is set once everyone ahead has left."""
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
