"""Run stored timers when they come due. A timer stays in the database until its job has run, so a kill loses none."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection
from typing import NamedTuple

from bot.chat.sending.responder import NotPosted, Outbox
from bot.service.app import Service
from bot.store.errors import Conflict, Unavailable
from bot.store.values import Timer
from engine import Refusal

log = logging.getLogger(__name__)

TICK_SECONDS, _BUSY_TICK_SECONDS = 0.5, 0.05
_JUMP_SECONDS = 60  # a clock that moves this far between two ticks is not believed until the next
_FIRST_PAUSE, _LONGEST_PAUSE = 2, 600  # after a job fails; it doubles each time, unless the bot was only busy


class Next(NamedTuple):
    """When to run a job again, and the least pause before then."""

    at: float | None = None  # when to run it again
    rest: float = 0  # the least seconds until it runs again, even if its timer is set


Job = Callable[[Service, Outbox, Timer], Awaitable[Next]]
_JOBS: dict[str, tuple[Job, int]] = {}


def job(name: str, at_once: int = 16) -> Callable[[Job], Job]:
    """Declare the job that runs the timers called `name`. It may be run early or twice, so it checks what is due."""
    return lambda run: _JOBS.setdefault(name, (run, at_once))[0]


class Scheduler:
    def __init__(self, service: Service, outbox: Outbox, shards: Callable[[], tuple[Collection[int], int]]) -> None:
        """`shards` returns the shards whose servers this process is ready to serve, and the number of all shards."""
        self._service, self._outbox, self._shards = service, outbox, shards
        self._running: dict[str, dict[int, asyncio.Task[None]]] = {name: {} for name in _JOBS}
        self._resting: dict[str, dict[int, float]] = {name: {} for name in _JOBS}  # each subject's time to wake
        self._pauses: dict[tuple[str, int], float] = {}
        self._last_tick = float("inf")

    async def run_due(self) -> None:
        """Tick quickly until nothing is due or running. The client calls this every `TICK_SECONDS`."""
        try:
            while await self.tick():  # noqa: ASYNC110 - it polls the database
                await asyncio.sleep(_BUSY_TICK_SECONDS)
        except Unavailable as error:
            log.debug("Timers are put off: %s", error)
        except Exception:
            log.exception("The timers could not be read")

    async def tick(self) -> bool:
        """Start the jobs that are due. Return whether another tick might find more to do."""
        causes, now, (shards, count) = self._service.store.causes, self._service.clock(), self._shards()
        moved = now - self._last_tick
        if moved < -_JUMP_SECONDS:  # the clock went back, or the process has just started
            await causes.distrust_timers(now + _JUMP_SECONDS)
            self._resting = {name: {} for name in _JOBS}
        self._last_tick = now
        if abs(moved) > _JUMP_SECONDS:
            return True
        for name, (_, at_once) in _JOBS.items():
            running = self._running[name]
            resting = self._resting[name] = {each: until for each, until in self._resting[name].items() if until > now}
            for timer in await causes.due(name, now, shards, count, at_once + len(resting)):
                if timer.subject not in running and timer.subject not in resting and len(running) < at_once:
                    running[timer.subject] = asyncio.create_task(self._run(timer))
        return any(self._running.values())

    async def finish(self, seconds: float | None = None) -> None:
        """Wait for the running jobs, and cancel any that take longer than `seconds`."""
        if tasks := [task for running in self._running.values() for task in running.values()]:
            for task in (await asyncio.wait(tasks, timeout=seconds))[1]:
                task.cancel()
            await asyncio.wait(tasks)

    async def _run(self, timer: Timer) -> None:
        key, rest = (timer.job, timer.subject), 0.0
        try:
            again_at, rest = await _JOBS[timer.job][0](self._service, self._outbox, timer)
            await self._service.store.causes.finish(timer, again_at)
            self._pauses.pop(key, None)
        except Conflict:
            log.debug("A timer's subject changed while its job ran: job=%s subject=%d", *key)
        except Exception as error:
            if not isinstance(error, Refusal | Unavailable | NotPosted):
                log.exception("A timer's job failed: job=%s subject=%d", *key)
            rest = self._pauses.get(key, _FIRST_PAUSE)
            self._pauses[key] = rest if isinstance(error, Refusal | Unavailable) else min(2 * rest, _LONGEST_PAUSE)
        finally:
            if rest:
                self._resting[timer.job][timer.subject] = self._service.clock() + rest
            del self._running[timer.job][timer.subject]
