"""What the bot does unasked. All that is due is in the database, so a restart loses none of it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from itertools import islice

from bot.chat.routing.registry import JOBS
from bot.chat.sending.responder import Outbox
from bot.service.app import Service
from bot.store.errors import Unavailable
from engine import Refusal

log = logging.getLogger(__name__)

TICK_SECONDS = 2.5  # so no message is edited more often, which is half of what Discord allows a channel


class Scheduler:
    def __init__(
        self, service: Service, outbox: Outbox, is_ours: Callable[[int | None], bool], share: float = 1
    ) -> None:
        """`is_ours` says whether a server is on this process's shards, and `share` is its part of all the shards."""
        self.service, self.outbox, self.is_ours, self._share = service, outbox, is_ours, share
        self._running: dict[Callable[..., object], dict[int, asyncio.Task[None]]] = {}

    async def tick(self) -> None:
        for job in JOBS:
            await _guarded(lambda job=job: job(self))  # type: ignore[misc]

    def start(self, work: Callable[["Scheduler", int], Awaitable[None]], ids: Iterable[int], per_second: float) -> None:
        """Spread over this tick as many as the rate allows. The rest will still be due at the next.

        Discord allows 50 requests a second, for all processes together. If it is slow, no more are started than two
        ticks' worth.
        """
        running, rate = self._running.setdefault(work, {}), per_second * self._share
        each_tick = max(1, int(min(rate * TICK_SECONDS, 10_000)))
        waiting = (id_ for id_ in ids if id_ not in running)

        async def run(id_: int, delay: float) -> None:
            try:
                await asyncio.sleep(delay)
                await _guarded(lambda: work(self, id_))
            finally:
                del running[id_]

        for place, id_ in enumerate(list(islice(waiting, max(0, min(each_tick, 2 * each_tick - len(running)))))):
            running[id_] = asyncio.create_task(run(id_, place / rate))

    async def finish(self, seconds: float | None = None) -> None:
        """Wait for what has been started, and then cancel what is left."""
        if tasks := [task for running in self._running.values() for task in running.values()]:
            for task in (await asyncio.wait(tasks, timeout=seconds))[1]:
                task.cancel()
            await asyncio.wait(tasks)


async def _guarded(work: Callable[[], Awaitable[None]]) -> None:
    try:
        await work()
    except (Refusal, Unavailable) as error:
        log.debug("Scheduled work is put off: %s", error)
    except Exception:
        log.exception("Scheduled work failed")
