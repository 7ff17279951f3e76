"""Queue commands that arrive faster than they can be served, and reject those that wait too long.

If all began at once, each would be slow and would need a deferral as well as its answer. So only `AT_A_TIME` begin in
each iteration of the event loop. An iteration waits for the processor, never for the network.
"""

import asyncio
from collections import deque
from typing import NamedTuple

AT_A_TIME = 8
PATIENCE = 2.0  # seconds, of Discord's 3, which lets a burst through whole
_LEAST_PATIENCE, _WEAR = 1.0, 0.01  # each rejection cuts the wait limit by 10 ms, to drain a standing queue


class Waited(NamedTuple):
    seconds: float
    too_long: bool = False


class Admission:
    def __init__(self) -> None:
        self._waiting: deque[tuple[asyncio.Future[Waited], float]] = deque()
        self._places, self._refusals = AT_A_TIME, 0

    async def wait(self) -> Waited:
        loop = asyncio.get_running_loop()
        if self._places == AT_A_TIME:
            loop.call_soon(self._next_pass)
        if self._places:
            self._places -= 1
            return Waited(0)
        turn: asyncio.Future[Waited] = loop.create_future()
        self._waiting.append((turn, loop.time()))
        return await turn

    def _next_pass(self) -> None:
        if not self._waiting:
            self._places, self._refusals = AT_A_TIME, 0
            return
        loop, places = asyncio.get_running_loop(), float(AT_A_TIME)
        while self._waiting and places > 0:
            turn, since = self._waiting.popleft()
            seconds = loop.time() - since
            too_long = seconds >= max(PATIENCE - _WEAR * self._refusals, min(PATIENCE, _LEAST_PATIENCE))
            self._refusals += too_long
            places -= 0.5 if too_long else 1  # a refusal is half the work
            if not turn.cancelled():
                turn.set_result(Waited(seconds, too_long))
        loop.call_soon(self._next_pass)  # the admitted commands wake then, so newcomers must queue until then
