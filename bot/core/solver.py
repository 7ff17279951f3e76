"""Run the engine's searches off the event loop, within each server's and each player's share of time.

Jobs wait in one queue, and only for jobs of their own effort, so a hint never waits behind a search. Two of each effort
run at once, and never two of one server's, so servers take turns. The engine's budgets bound each job's work.
"""

import asyncio
import logging
import threading
import time
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from enum import IntEnum
from math import inf, isinf
from typing import Any, TypeVar, cast

from cachetools import LRUCache

from bot.core import kernel_cache
from bot.core.limits import Queues, RateLimit
from bot.core.refusals import Busy, Stale
from engine import Lexicon, Refusal
from engine.solver.budget import watching
from engine.solver.cache_folder import NotCompiled, only_cached
from engine.text import Text, sentences, tr, tr_n

log = logging.getLogger(__name__)
T = TypeVar("T")

JOBS_PER_PLAYER, JOBS_PER_SERVER, MOST_JOBS = 3, 16, 64  # the last two are for each effort
PLAYERS_SHARE = 0.5  # of a server's, so that no one player can use that up
_STOPPING = tr("I am restarting, so nothing was played. Try again in a moment.")
_POLL_SECONDS = 0.2
_REMEMBERED = 8192

_AT_ONCE = 2
_MOST_SECONDS = 60  # of processor time, for one job
_PAUSE, _RUN = 0.5, 0.05  # While a lesser effort runs, a job alternates between pausing and running for these seconds.


class Effort(IntEnum):
    HINT = 0  # needs no search
    TURN = 1  # a search that a game waits for
    STUDY = 2  # a review, or a puzzle from elsewhere


@dataclass(frozen=True, slots=True)
class Order:
    """Whom a piece of work is for, and what kind it is."""

    server: int
    player: int | None = None
    effort: Effort = Effort.TURN
    key: Hashable | None = None  # everything that the result depends on, if the result is worth caching
    size: int = 1  # of the cached result, in units of about 4 KB
    match: int | None = None  # the match whose queue waits for this work


@dataclass(eq=False)
class _Job:
    order: Order
    task: asyncio.Task[Any] | None = None
    is_running: bool = False
    stopped: Refusal | None = None

    def stop(self, why: Refusal) -> None:
        """Fail the job with `why`: at once if it is waiting, or at its next progress report if it is running."""
        self.stopped = why
        if self.task and not self.is_running:
            self.task.cancel()


class SolverPool:
    def __init__(self, seconds_per_minute: float = inf) -> None:
        """`seconds_per_minute` is each server's share. With no limit, as in a terminal, jobs have no time limit."""
        self._servers, self._players = RateLimit(seconds_per_minute), RateLimit(seconds_per_minute * PLAYERS_SHARE)
        self._most_seconds = inf if isinf(seconds_per_minute) else _MOST_SECONDS
        self._threads = ThreadPoolExecutor(_AT_ONCE * len(Effort), "solver")
        self._places = [asyncio.Semaphore(_AT_ONCE) for _ in Effort]
        self._jobs: list[_Job] = []
        self._results: LRUCache[Hashable, tuple[Any, int]] = LRUCache(_REMEMBERED, lambda entry: entry[1])
        self._same_work, self._same_server = Queues(), Queues()
        self._ending: Counter[int] = Counter()
        self._compiled: asyncio.Task[None] | None = None
        self._has_begun = asyncio.Event()
        self._warming: asyncio.Task[None] | None = None
        self._abandoned = self.is_compiling = False

    def compile_ahead(self) -> None:
        self._compiled = asyncio.create_task(kernel_cache.fill(self._has_begun.set))
        self._compiled.add_done_callback(self._end_compiling)
        self.is_compiling = True

    def _end_compiling(self, _: object) -> None:
        self.is_compiling = False

    def waits_for_compiler(self, player: int) -> bool:
        return self.is_compiling and any(job.order.player == player and not job.is_running for job in self._jobs)

    def warm_up(self, lexicon: Lexicon) -> None:
        """Load the solver while the players are still thinking of their first word."""
        if self._warming is None:
            self._warming = asyncio.create_task(self._warm_up(lexicon))

    async def run(self, order: Order, work: Callable[[], T]) -> T:
        """Return the result of `work`. A cached result needs no worker, and uses nobody's share."""
        if order.key is None or order.match is not None:
            return await self._remembered(order, work)  # a match never waits for another match's identical search
        with self._same_work.join(order.key) as at_front:
            if order.key not in self._results:
                await at_front.wait()
            return await self._remembered(order, work)

    @contextmanager
    def ending(self, match: int) -> Iterator[None]:
        """While a match is being ended, the searches that hold up its queue are refused."""
        self._ending[match] += 1
        try:
            for job in self._jobs:
                if job.order.match == match:
                    job.stop(_given_up())
            yield
        finally:
            self._ending -= Counter([match])

    def abandon(self) -> None:
        """Make every search, running or waiting, end at its next step with a refusal."""
        self._abandoned = True
        for job in self._jobs:
            job.stop(Busy(_STOPPING))
        if self._compiled:
            self._compiled.cancel()

    async def close(self) -> None:
        self.abandon()
        await asyncio.gather(*filter(None, (self._compiled, self._warming)), return_exceptions=True)
        self._threads.shutdown(wait=False)

    async def _remembered(self, order: Order, work: Callable[[], T]) -> T:
        if found := self._results.get(order.key):
            return cast(T, found[0])
        result = await self._run(order, work)
        if order.key is not None:
            self._results[order.key] = result, min(order.size, _REMEMBERED // 8)
        return result

    async def _run(self, order: Order, work: Callable[[], T]) -> T:
        self._require_shares(order)
        if self._abandoned or order.match in self._ending:
            raise Busy(_STOPPING) if self._abandoned else _given_up()
        if order.player and sum(job.order.player == order.player for job in self._jobs) >= JOBS_PER_PLAYER:
            raise Busy(tr("I am still working on your earlier requests. Try again in a few seconds."))
        servers = [job.order.server for job in self._jobs if job.order.effort == order.effort]
        if len(servers) >= MOST_JOBS or servers.count(order.server) >= JOBS_PER_SERVER:
            raise Busy(tr("The solver is busy. Try again in a few seconds."))
        self._jobs.append(job := _Job(order))
        job.task = asyncio.create_task(self._queue(job, work))
        job.task.add_done_callback(lambda task: task.cancelled() or task.exception())  # its caller may have gone
        try:
            await asyncio.wait([job.task])
            if job.task.cancelled() and job.stopped:
                raise job.stopped
            return cast(T, job.task.result())
        finally:
            self._jobs.remove(job)
            job.stop(Busy(_STOPPING))  # in case nobody is waiting for it any more

    async def _queue(self, job: _Job, work: Callable[[], T]) -> T:
        """While the solver compiles, work that reaches a missing kernel starts again once that kernel can be loaded."""
        order, missing = job.order, None
        while True:
            while self._compiled and self.is_compiling and (missing or not self._has_begun.is_set()):
                await asyncio.wait([self._compiled], timeout=_POLL_SECONDS)
                if missing:
                    break
            async with self._same_server.alone((order.effort, order.server)), self._places[order.effort]:
                self._require_shares(order)  # the work ahead of it may have used them up
                job.is_running = True
                try:
                    return await asyncio.wrap_future(self._threads.submit(self._work, job, work, missing))
                except NotCompiled as error:
                    missing, job.is_running = error, False

    def _work(self, job: _Job, work: Callable[[], T], missing: NotCompiled | None) -> T:
        """Do a job on this thread. At each of its progress reports, charge for its time, and stop it if need be."""
        thread, began, last_read = threading.get_ident(), time.thread_time(), time.monotonic()
        spent = next_pause = 0.0

        def meter() -> None:
            # During a long kernel, reports come from another thread, which can only estimate by the wall clock.
            nonlocal spent, last_read
            now = time.monotonic()
            more = time.thread_time() - began - spent if threading.get_ident() == thread else now - last_read
            spent, last_read = spent + more, now
            self._charge(job.order, more)

        def check(_progress: float) -> None:
            nonlocal next_pause
            meter()
            if threading.get_ident() == thread and spent >= next_pause + _RUN:
                # Threads share the GIL, so long work slows short work even with a core to spare.
                until, next_pause = time.monotonic() + _PAUSE, spent
                while time.monotonic() < until and any(
                    e.is_running and e.order.effort < job.order.effort for e in self._jobs
                ):
                    time.sleep(0.01)
            if job.stopped or spent > self._most_seconds:
                raise job.stopped or Busy(tr("That needs more work than I can give it."))

        only_cached.set(self.is_compiling)
        try:
            with watching(check):
                check(0)
                if missing:
                    missing.load()
                return work()
        finally:
            meter()

    def _require_shares(self, order: Order) -> None:
        if order.player and self._players.is_spent(order.player):
            raise _busy(tr("The solver is busy: you have used your share of this minute."), self._players)
        if self._servers.is_spent(order.server):
            raise _busy(tr("The solver is busy: this server has used its share of this minute."), self._servers)

    def _charge(self, order: Order, seconds: float) -> None:
        self._servers.spend(order.server, seconds)
        self._players.spend(order.player or 0, seconds)

    async def _warm_up(self, lexicon: Lexicon) -> None:
        def load() -> None:
            from engine.solver.precompile import compile_short_reply
            from engine.solver.table import whole_table

            compile_short_reply()
            whole_table(lexicon)

        try:
            await self.run(Order(0, effort=Effort.STUDY), load)
        except Busy:
            log.debug("The solver was too busy to warm up")


def _busy(why: Text, limit: RateLimit) -> Busy:
    return Busy(sentences(why, tr_n("Try again in {n} second.", "Try again in {n} seconds.", limit.seconds_left())))


def _given_up() -> Refusal:
    return Stale(tr("A moderator is ending this game, so that was not played."))
