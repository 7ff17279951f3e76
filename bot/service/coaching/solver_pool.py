"""Run the solver off the event loop, in a queue that is bounded and takes the servers in turn."""

import asyncio
import logging
import time
from collections import Counter, deque
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from typing import TypeVar

from bot.service.coaching import kernel_cache
from bot.service.rate_limit import RateLimit
from bot.service.refusals import Busy
from engine import Lexicon
from engine.solver.budget import watching
from engine.text import tr

log = logging.getLogger(__name__)
T = TypeVar("T")

WORKERS = 3
WORKERS_PER_SERVER = 2  # so that one is always left for the others
MAX_WAITING = 64
MAX_WAITING_PER_SERVER = 16
_BUSY = tr("The solver is busy, and nothing was played. Try again in a moment.")
_STOPPING = tr("I am restarting, so nothing was played. Try again in a moment.")
_UNREMARKED_SECONDS = 0.5

# Set by whoever can tell the player, for the request in hand, that its answer has to wait for the compiler.
explain_wait: ContextVar[Callable[[], Awaitable[None]] | None] = ContextVar("explain_wait", default=None)


class SolverPool:
    def __init__(self, seconds_per_minute: float = float("inf")) -> None:
        self._rate_limit = RateLimit(seconds_per_minute)
        self._pool = ThreadPoolExecutor(WORKERS, "solver")
        self._waiting: dict[int, deque[asyncio.Future[None]]] = {}  # by server, in the order they will be served
        self._running: Counter[int] = Counter()
        self._compiled: asyncio.Task[None] | None = None
        self._can_reply = asyncio.Event()  # as the perfect opponent, at up to five letters: that is compiled first
        self._warming: asyncio.Task[None] | None = None
        self._abandoned = False

    def compile_ahead(self) -> None:
        self._compiled = asyncio.create_task(kernel_cache.fill(self._can_reply.set))
        self._compiled.add_done_callback(lambda _: self._can_reply.set())

    def warm_up(self, lexicon: Lexicon) -> None:
        """Load the solver while the players are still thinking of their first word."""
        if self._warming is None:
            self._warming = asyncio.create_task(self._warm_up(lexicon))

    async def run(self, server: int, work: Callable[[], T], *, short_reply: bool = False) -> T:
        self._require_share(server)
        await self._wait_for_compiler(short_reply)
        await self._take_worker(server)
        seconds: list[float] = []
        try:
            self._require_share(server)  # the work ahead of it may have used that up
            return await asyncio.get_running_loop().run_in_executor(self._pool, self._run_timed, work, seconds)
        finally:
            self._rate_limit.spend(server, sum(seconds))
            self._hand_on_worker(server)

    def abandon(self) -> None:
        """Make every search, running or waiting, end at its next step with a refusal."""
        self._abandoned = True
        if self._compiled:
            self._compiled.cancel()

    async def close(self) -> None:
        self.abandon()
        await asyncio.gather(*filter(None, (self._compiled, self._warming)), return_exceptions=True)
        self._pool.shutdown(wait=False)

    async def _wait_for_compiler(self, short_reply: bool) -> None:
        if not self._compiled or self._compiled.done():
            return
        ready = asyncio.create_task(self._can_reply.wait()) if short_reply else self._compiled
        await asyncio.wait([ready], timeout=_UNREMARKED_SECONDS)
        if not ready.done() and (explain := explain_wait.get()):
            await explain()
        await asyncio.wait([ready])

    def _require_share(self, server: int) -> None:
        if self._rate_limit.is_spent(server):
            raise Busy(tr("The solver is busy: this server has used its share of this minute. Nothing was played."))

    def _has_room(self, server: int) -> bool:
        return self._running.total() < WORKERS and self._running[server] < WORKERS_PER_SERVER

    async def _take_worker(self, server: int) -> None:
        if self._has_room(server):
            self._running[server] += 1
            return
        waiting = sum(map(len, self._waiting.values()))
        if waiting >= MAX_WAITING or len(self._waiting.get(server, ())) >= MAX_WAITING_PER_SERVER:
            raise Busy(_BUSY)
        turn = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(server, deque()).append(turn)
        try:
            await turn
        except asyncio.CancelledError:
            if not turn.cancelled():
                self._hand_on_worker(server)
            raise

    def _hand_on_worker(self, finished: int) -> None:
        self._running -= Counter([finished])
        while (server := next(filter(self._has_room, self._waiting), None)) is not None:
            queue = self._waiting.pop(server)
            turn = queue.popleft()
            if queue:
                self._waiting[server] = queue  # to the back of the line
            if not turn.cancelled():
                self._running[server] += 1
                turn.set_result(None)

    def _run_timed(self, work: Callable[[], T], seconds: list[float]) -> T:
        def check(_: float) -> None:
            if self._abandoned:
                raise Busy(_STOPPING)

        check(0)
        began = time.thread_time()
        try:
            with watching(check):
                return work()
        finally:
            seconds.append(time.thread_time() - began)

    async def _warm_up(self, lexicon: Lexicon) -> None:
        def load() -> None:
            from engine.solver.precompile import compile_short_reply
            from engine.solver.table import whole_table

            compile_short_reply()
            whole_table(lexicon)

        explain_wait.set(None)  # nobody is waiting for this
        try:
            await self.run(0, load, short_reply=True)
        except Busy:
            log.debug("The solver was too busy to warm up")
