"""The threads that run the solver. Each lane has one, and a queue that is bounded and takes the servers in turn.

A job has a route through the lanes that suits its kind. When it outgrows one, it carries on in the next if that is
free, and otherwise starts again at the back of its queue. So short work never waits behind long work.
"""

import threading
import time
from collections import deque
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
BUSY = tr("The solver is busy, and nothing was played. Try again in a moment.")
_TOO_LONG = tr("That needs more work than I can give it, so nothing was played.")
_PAUSE, _RUN = 0.5, 0.05  # seconds that long work stands aside for short work, and then runs, by turns


class Lane(IntEnum):
    INSTANT = 0
    HINTS = 1
    SHORT = 2
    MEDIUM = 3
    LONG = 4


SECONDS = (0.05, 1.0, 1.0, 4.0, 60.0)  # of processor time, that a job may take in each

Route = tuple[Lane, ...]
TURN: Route = (Lane.INSTANT, Lane.SHORT, Lane.MEDIUM, Lane.LONG)  # a perfect reply
GAME = TURN[1:]  # opening one, reviewing it, or a challenge's hint
HINT = (Lane.HINTS, Lane.MEDIUM, Lane.LONG)  # any other: it searches nothing, so it never waits behind a search
PUZZLE = (Lane.INSTANT, Lane.MEDIUM, Lane.LONG)  # from elsewhere, so it stays out of the games' way
PROOF = (Lane.LONG,)


class _Outgrown(Exception):
    """The job has been put back in a queue."""


@dataclass(eq=False)
class Job:
    work: Callable[[], Any]
    server: int
    route: Route  # from where it is now
    charge: Callable[[float], None]  # is told of processor time as it is spent
    result: Future[Any] = field(default_factory=Future)
    stopped: Refusal | None = None
    spent: float = 0  # since it last began

    @property
    def lane(self) -> Lane:
        return self.route[0]

    def __post_init__(self) -> None:
        self.result.set_running_or_notify_cancel()  # so that only `stop` can end it


class Lanes:
    def __init__(self, longest: float = SECONDS[-1]) -> None:
        self._limits = (*SECONDS[:-1], longest)
        self._lock = threading.Condition()
        self._threads = ThreadPoolExecutor(len(Lane), "solver")
        self._running: dict[Lane, Job] = {}
        self._waiting: list[dict[int, deque[Job]]] = [{} for _ in Lane]  # by server, in the order they are served

    def add(self, job: Job) -> None:
        with self._lock:
            queues = self._waiting[job.lane]
            if (
                sum(map(len, queues.values())) >= MAX_WAITING
                or len(queues.get(job.server, ())) >= MAX_WAITING_PER_SERVER
            ):
                raise Busy(BUSY)
            queues.setdefault(job.server, deque()).append(job)
            self._start_next()

    def stop(self, job: Job, why: Refusal) -> None:
        """One that is waiting ends now, and one that is running at its next step."""
        with self._lock:
            job.stopped, queues = why, self._waiting[job.lane]
            if job in queues.get(job.server, ()):
                queues[job.server].remove(job)
                if not queues[job.server]:
                    del queues[job.server]
                job.result.set_exception(why)
            self._lock.notify_all()

    def close(self) -> None:
        self._threads.shutdown(wait=False)

    def _start_next(self) -> None:
        for lane, queues in zip(Lane, self._waiting, strict=True):
            if queues and lane not in self._running:
                queue = queues.pop(server := next(iter(queues)))
                self._running[lane] = job = queue.popleft()
                if queue:
                    queues[server] = queue  # to the back of the line
                self._threads.submit(self._run, job)
        self._lock.notify_all()

    def _run(self, job: Job) -> None:
        meter, job.spent = _Meter(job), 0
        try:
            try:
                with watching(lambda _: self._check(job, meter)):
                    self._check(job, meter)
                    result = job.work()
            finally:
                meter.read()
                with self._lock:
                    del self._running[job.lane]
                    self._start_next()
        except _Outgrown:
            self._start_again(job)
        except BaseException as error:  # noqa: BLE001 - it goes to whoever asked
            job.result.set_exception(error)
        else:
            job.result.set_result(result)

    def _start_again(self, job: Job) -> None:
        try:
            with self._lock:
                if job.stopped:
                    raise job.stopped
                job.route = job.route[1:]
                self.add(job)
        except Refusal as refusal:
            job.result.set_exception(refusal)

    def _check(self, job: Job, meter: "_Meter") -> None:
        meter.read()
        if job.lane > Lane.SHORT and meter.is_own_thread() and job.spent >= meter.next_pause:
            with self._lock:  # threads take turns at Python, so even with a core to spare this would slow them
                self._lock.wait_for(lambda: job.stopped or min(self._running) > Lane.SHORT, _PAUSE)
            meter.next_pause = job.spent + _RUN
        if job.stopped:
            raise job.stopped
        if job.spent > self._limits[job.lane]:
            self._move_on(job)

    def _move_on(self, job: Job) -> None:
        if job.lane is Lane.LONG:
            raise Busy(_TOO_LONG)
        with self._lock:
            if job.route[1] in self._running:
                raise _Outgrown
            self._running[job.route[1]] = self._running.pop(job.lane)
            job.route = job.route[1:]
            self._start_next()


class _Meter:
    """While a kernel runs, another thread does the reading, and goes by the clock until the job's own can."""

    def __init__(self, job: Job) -> None:
        self._job, self._thread, self.next_pause = job, threading.get_ident(), 0.0
        self._began, self._last = time.thread_time(), time.monotonic()

    def is_own_thread(self) -> bool:
        return threading.get_ident() == self._thread

    def read(self) -> None:
        job, now = self._job, time.monotonic()
        spent = time.thread_time() - self._began if self.is_own_thread() else job.spent + now - self._last
        job.charge(spent - job.spent)
        job.spent, self._last = spent, now
