"""Run stored timers when they come due. A timer stays in the database until its job has run, so a kill loses none.

Only the rate at which jobs start is limited, and never the number that run, so a job that waits holds up no other.
"""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from typing import NamedTuple

from bot.chat.outbox import NotPosted, Outbox
from bot.core.app import App
from bot.core.errors import Conflict, Unavailable
from bot.core.request import Timer
from bot.core.timers import due_timers, finish_timer, retry_timer
from engine import Refusal

log = logging.getLogger(__name__)

TICK_SECONDS, _BUSY_TICK_SECONDS = 0.5, 0.04
_FIRST_PAUSE, _LONGEST_PAUSE = 2, 60  # after a job fails; it doubles each time


class Next(NamedTuple):
    at: float | None = None  # when to run the job again
    rest: float = 0  # the least seconds until it runs again, even if its timer is set


Job = Callable[[App, Outbox, Timer], Awaitable[Next]]
_JOBS: dict[str, tuple[Job, int]] = {}


def job(name: str, per_tick: int = 32) -> Callable[[Job], Job]:
    """Declare the job that runs the timers called `name`. It may be run early or twice, so it checks what is due.

    At most `per_tick` start in each of 25 ticks a second, over all processes.
    """
    return lambda run: _JOBS.setdefault(name, (run, per_tick))[0]


class Scheduler:
    def __init__(self, app: App, outbox: Outbox, shards: Callable[[], tuple[Collection[int], int]]) -> None:
        """`shards` returns the shards whose servers this process is ready to serve, and the number of all shards."""
        self._app, self._outbox, self._shards = app, outbox, shards
        self._running: dict[str, dict[int, asyncio.Task[None]]] = defaultdict(dict)
        self._resting: dict[str, dict[int, float]] = defaultdict(dict)  # each subject's time to wake
        self._ticks = 0
        self._credit: dict[str, float] = defaultdict(float)  # the part of a start that is left from the last tick

    async def run(self) -> None:
        """Tick until cancelled. A job often sets another timer, so ticks stay quick for a while after one starts."""
        busy_until = 0.0
        while True:
            try:
                if await self.tick():
                    busy_until = time.monotonic() + TICK_SECONDS
            except Unavailable as error:
                log.debug("Timers are put off: %s", error)
            except Exception:
                log.exception("The timers could not be read")
            await asyncio.sleep(_BUSY_TICK_SECONDS if time.monotonic() < busy_until else TICK_SECONDS)

    async def tick(self) -> bool:
        """Start some of the jobs that are due. Return whether any were due."""
        now, (shards, count), any_due = self._app.clock(), self._shards(), False
        self._ticks += 1
        for name, (_, per_tick) in _JOBS.items():
            running = self._running[name]
            resting = self._resting[name] = {each: until for each, until in self._resting[name].items() if until > now}
            busy = running.keys() | resting.keys()  # taken before the read, which may find a job that then ends
            most, self._credit[name] = divmod(self._credit[name] + per_tick * len(shards) / count, 1)
            found = await self._app.read(
                due_timers, name, now, shards, count, per_tick + len(busy), retries_first=self._ticks % 5 == 0
            )
            due = [timer for timer in found if timer.subject not in busy]
            for timer in due[: int(most)]:
                running[timer.subject] = asyncio.create_task(self._run(timer))
            any_due |= bool(due)
        return any_due

    async def finish(self, seconds: float | None = None) -> None:
        """Wait for the running jobs, and cancel any that take longer than `seconds`."""
        if tasks := [task for running in self._running.values() for task in running.values()]:
            for task in (await asyncio.wait(tasks, timeout=seconds))[1]:
                task.cancel()
            await asyncio.wait(tasks)

    async def _run(self, timer: Timer) -> None:
        app, clock, rest = self._app, self._app.clock, 0.0
        try:
            again_at, rest = await _JOBS[timer.job][0](self._app, self._outbox, timer)
            await app.write(finish_timer, timer, again_at)
        except Conflict:
            log.debug("A timer's subject changed while its job ran: job=%s subject=%d", timer.job, timer.subject)
        except Exception as error:
            if not isinstance(error, Refusal | Unavailable | NotPosted):
                log.exception("A timer's job failed: job=%s subject=%d", timer.job, timer.subject)
            rest = _FIRST_PAUSE
            with suppress(Unavailable):
                await app.write(retry_timer, timer, clock() + min(_FIRST_PAUSE << timer.failures, _LONGEST_PAUSE))
        finally:
            if rest:
                self._resting[timer.job][timer.subject] = clock() + rest
            del self._running[timer.job][timer.subject]
