"""Who may use the solver, and how much. The work itself runs in `lanes`, off the event loop."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from math import inf, isinf
from typing import Any, TypeVar, cast

from cachetools import LRUCache

from bot.service.model.refusals import Busy, Stale
from bot.service.queues import Queues
from bot.service.rate_limit import RateLimit
from bot.service.solver import kernel_cache
from bot.service.solver.lanes import GAME, SECONDS, TURN, Job, Lanes, Route
from engine import Lexicon, Refusal
from engine.solver.cache_folder import NotCompiled, only_cached
from engine.text import Text, sentences, tr, tr_n

log = logging.getLogger(__name__)
T = TypeVar("T")

JOBS_PER_PLAYER = 3
PLAYERS_SHARE = 0.5  # of a server's, so that no one player can use that up
_STOPPING = tr("I am restarting, so nothing was played. Try again in a moment.")
_POLL_SECONDS = 0.2
_REMEMBERED = 8192


@dataclass(frozen=True, slots=True)
class Order:
    """Whom a piece of work is for, and what kind it is."""

    server: int
    player: int | None = None
    route: Route = TURN
    key: Hashable | None = None  # everything that the result depends on, if the result is worth caching
    size: int = 1  # of the cached result, in units of about 4 KB
    match: int | None = None  # the match whose queue waits for this work


class SolverPool:
    def __init__(self, seconds_per_minute: float = inf) -> None:
        """`seconds_per_minute` is each server's share. With no limit, as in a terminal, jobs have no time limit."""
        self._servers, self._players = RateLimit(seconds_per_minute), RateLimit(seconds_per_minute * PLAYERS_SHARE)
        self._lanes = Lanes(inf if isinf(seconds_per_minute) else SECONDS[-1])
        self._jobs: dict[Job, Order] = {}
        self._results: LRUCache[Hashable, tuple[Any, int]] = LRUCache(_REMEMBERED, lambda entry: entry[1])
        self._same_work = Queues()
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
        return self.is_compiling and any(
            order.player == player and not job.result.running() for job, order in self._jobs.items()
        )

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
            for job, order in self._jobs.items():
                if order.match == match:
                    self._lanes.stop(job, _given_up())
            yield
        finally:
            self._ending -= Counter([match])

    def abandon(self) -> None:
        """Make every search, running or waiting, end at its next step with a refusal."""
        self._abandoned = True
        for job in self._jobs:
            self._lanes.stop(job, Busy(_STOPPING))
        if self._compiled:
            self._compiled.cancel()

    async def close(self) -> None:
        self.abandon()
        await asyncio.gather(*filter(None, (self._compiled, self._warming)), return_exceptions=True)
        self._lanes.close()

    async def _remembered(self, order: Order, work: Callable[[], T]) -> T:
        if found := self._results.get(order.key):
            return cast(T, found[0])
        result = await self._run(order, work)
        if order.key is not None:
            self._results[order.key] = result, min(order.size, _REMEMBERED // 8)
        return result

    async def _run(self, order: Order, work: Callable[[], T]) -> T:
        """While the solver compiles, work that reaches a missing kernel starts again once that kernel can be loaded."""
        missing: NotCompiled | None = None

        def begin() -> T:
            self._require_shares(order)  # the work ahead of it may have used them up
            only_cached.set(self.is_compiling)
            if missing:
                missing.load()
            return work()

        self._require_shares(order)
        if order.player and sum(each.player == order.player for each in self._jobs.values()) >= JOBS_PER_PLAYER:
            raise Busy(tr("I am still working on your earlier requests. Try again in a few seconds."))
        while True:
            job = Job(begin, order.server, order.route, lambda seconds: self._charge(order, seconds))
            self._jobs[job] = order
            try:
                await self._wait_for_compiler(job, is_retry=bool(missing))
                if self._abandoned or order.match in self._ending or job.stopped:
                    raise job.stopped or (Busy(_STOPPING) if self._abandoned else _given_up())
                self._lanes.add(job)
                return cast(T, await asyncio.wrap_future(job.result))
            except NotCompiled as error:
                missing = error
            finally:
                del self._jobs[job]
                self._lanes.stop(job, Busy(_STOPPING))  # in case nobody is waiting for it any more

    async def _wait_for_compiler(self, job: Job, *, is_retry: bool) -> None:
        while self._compiled and self.is_compiling and not job.stopped and (is_retry or not self._has_begun.is_set()):
            await asyncio.wait([self._compiled], timeout=_POLL_SECONDS)
            is_retry = False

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
            await self.run(Order(0, route=GAME), load)
        except Busy:
            log.debug("The solver was too busy to warm up")


def _busy(why: Text, limit: RateLimit) -> Busy:
    return Busy(sentences(why, tr_n("Try again in {n} second.", "Try again in {n} seconds.", limit.seconds_left())))


def _given_up() -> Refusal:
    return Stale(tr("A moderator is ending this game, so that was not played."))
