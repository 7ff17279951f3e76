"""The solver's threads. A lane is one thread with a time limit and a bounded queue, in which servers take turns.

A job's route lists the lanes that it may use. A job that exceeds a lane's limit continues in the next lane if that
lane is free, and otherwise restarts from the back of that lane's queue. So short work never waits behind long work.
"""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

from bot.service.model.refusals import Busy
from engine import Refusal
from engine.solver.budget import watching
from engine.text import tr

MAX_WAITING, MAX_WAITING_PER_SERVER = 64, 16  # in each lane
BUSY = tr("The solver is busy. Try again in a few seconds.")
_TOO_LONG = tr("That needs more work than I can give it.")
_PAUSE, _RUN = 0.5, 0.05  # While short work runs, long work alternates between pausing and running for these seconds.

Lane = IntEnum("Lane", ["INSTANT", "HINTS", "SHORT", "MEDIUM", "LONG"], start=0)
SECONDS = (0.05, 1.0, 1.0, 4.0, 60.0)  # each lane's limit on a job's processor time

Route = tuple[Lane, ...]
TURN: Route = (Lane.INSTANT, Lane.SHORT, Lane.MEDIUM, Lane.LONG)  # the perfect opponent's reply
GAME = TURN[1:]  # opening a game, reviewing a game, or a hint in a challenge
HINT = (Lane.HINTS, Lane.MEDIUM, Lane.LONG)  # other hints, which need no search and should not wait behind one
PUZZLE = (Lane.INSTANT, Lane.MEDIUM, Lane.LONG)  # solving pasted clues, which leaves SHORT free for games
PROOF = (Lane.LONG,)


class _NextLaneBusy(Exception):
    """The job exceeded its lane's limit and must queue for the next lane."""


@dataclass(eq=False)
class Job:
    work: Callable[[], Any]
    server: int
    route: Route  # the current lane, then the lanes still ahead
    charge: Callable[[float], None]  # called with processor seconds as they are spent
    result: Future[Any] = field(default_factory=Future)
    stopped: Refusal | None = None

    @property
    def lane(self) -> Lane:
        return self.route[0]


class Lanes:
    def __init__(self, longest: float = SECONDS[-1]) -> None:
        self._limits = (*SECONDS[:-1], longest)
        self._lock = threading.Condition()
        self._threads = ThreadPoolExecutor(len(Lane), "solver")
        self._running: dict[Lane, Job] = {}
        self._waiting: dict[Lane, list[Job]] = {lane: [] for lane in Lane}

    def add(self, job: Job) -> None:
        """Queue the job in its first lane, or raise `Busy` if that queue is full."""
        with self._lock:
            queue = self._waiting[job.lane]
            if len(queue) >= MAX_WAITING or sum(each.server == job.server for each in queue) >= MAX_WAITING_PER_SERVER:
                raise Busy(BUSY)
            if not job.result.running():
                job.result.set_running_or_notify_cancel()  # A running future cannot be cancelled: only `stop` ends it.
            queue.append(job)
            self._start_next()

    def stop(self, job: Job, why: Refusal) -> None:
        """Fail the job with `why`: at once if it is waiting, or at its next progress report if it is running."""
        with self._lock:
            job.stopped = why
            if job in self._waiting[job.lane]:
                self._waiting[job.lane].remove(job)
                job.result.set_exception(why)
            self._lock.notify_all()

    def close(self) -> None:
        self._threads.shutdown(wait=False)

    def _start_next(self) -> None:
        for lane, queue in self._waiting.items():
            if queue and lane not in self._running:
                self._running[lane] = job = queue.pop(0)
                queue.sort(key=lambda each: each.server == job.server)  # This server's other jobs go to the back.
                self._threads.submit(self._run, job)
        self._lock.notify_all()

    def _run(self, job: Job) -> None:
        try:
            try:
                job.result.set_result(self._work(job))
            except _NextLaneBusy:
                with self._lock:
                    if job.stopped:
                        raise job.stopped from None
                    job.route = job.route[1:]
                    self.add(job)
        except BaseException as error:  # noqa: BLE001 - the caller receives it through the future
            job.result.set_exception(error)

    def _work(self, job: Job) -> object:
        """Do the job's work, metering and checking it at each progress report, and then free its lane."""
        thread, began, last_read = threading.get_ident(), time.thread_time(), time.monotonic()
        spent = next_pause = 0.0

        def meter() -> None:
            # During a long kernel, reports come from another thread, which can only estimate by the wall clock.
            nonlocal spent, last_read
            now = time.monotonic()
            more = time.thread_time() - began - spent if threading.get_ident() == thread else now - last_read
            spent, last_read = spent + more, now
            job.charge(more)

        def check(_progress: float) -> None:
            nonlocal next_pause
            meter()
            if job.lane > Lane.SHORT and threading.get_ident() == thread and spent >= next_pause:
                with self._lock:  # Threads share the GIL, so long work slows short work even with a core to spare.
                    self._lock.wait_for(lambda: job.stopped or min(self._running) > Lane.SHORT, _PAUSE)
                next_pause = spent + _RUN
            if job.stopped:
                raise job.stopped
            if spent > self._limits[job.lane]:
                self._move_to_next_lane(job)

        try:
            with watching(check):
                check(0)
                return job.work()
        finally:
            meter()
            with self._lock:
                del self._running[job.lane]
                self._start_next()

    def _move_to_next_lane(self, job: Job) -> None:
        if job.lane is Lane.LONG:
            raise Busy(_TOO_LONG)
        with self._lock:
            if job.route[1] in self._running:
                raise _NextLaneBusy
            self._running[job.route[1]] = self._running.pop(job.lane)
            job.route = job.route[1:]
            self._start_next()
