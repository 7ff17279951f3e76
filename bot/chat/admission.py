"""When commands come faster than they can be served, take them in order, and turn away those that wait too long.

Were they all begun at once, each would be slow, and need a deferral on top of its answer. So only a few begin in each
pass of the event loop, which goes round as fast as the processor allows and waits for no network.
"""

import asyncio
from collections import deque

AT_A_TIME = 8
PATIENCE = 2.2  # seconds, of Discord's 3


class Admission:
    def __init__(self) -> None:
        self._waiting: deque[tuple[asyncio.Future[float], float]] = deque()
        self._places = AT_A_TIME

    async def wait(self) -> float:
        """Gives the seconds that it took. Past `PATIENCE`, there is only time to say so."""
        loop = asyncio.get_running_loop()
        if self._places == AT_A_TIME and not self._waiting:
            loop.call_soon(self._next_pass)
        if self._places and not self._waiting:
            self._places -= 1
            return 0
        turn: asyncio.Future[float] = loop.create_future()
        self._waiting.append((turn, loop.time()))
        return await turn

    def _next_pass(self) -> None:
        loop, self._places = asyncio.get_running_loop(), AT_A_TIME
        now = loop.time()
        while self._waiting and self._places:
            turn, since = self._waiting.popleft()
            self._places -= now - since < PATIENCE
            if not turn.cancelled():
                turn.set_result(now - since)
        if self._waiting or self._places < AT_A_TIME:
            loop.call_soon(self._next_pass)
