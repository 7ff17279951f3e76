import asyncio
import threading

import pytest
import pytest_asyncio

from bot.service.refusals import Busy
from bot.service.thinking import WORKERS, Thinking
from engine.solver.budget import Budget


@pytest_asyncio.fixture
async def thinking():
    yield (thinking := Thinking())
    await thinking.close()


async def queue(thinking, server, work):
    task = asyncio.create_task(thinking.run(server, work))
    await asyncio.sleep(0)
    return task


async def occupy(thinking):
    """Gives what frees each worker."""
    gates = [threading.Event() for _ in range(WORKERS)]
    for server, gate in enumerate(gates):
        await queue(thinking, server, lambda gate=gate: gate.wait(30))
    return gates


async def test_servers_take_turns_however_much_one_has_queued(thinking):
    gates, served = await occupy(thinking), []
    waiting = [await queue(thinking, ord(server), lambda server=server: served.append(server)) for server in "aaaabbc"]
    gates[0].set()
    await asyncio.gather(*waiting)
    assert "".join(served) == "abcabaa"
    gates[1].set()


async def test_one_server_never_holds_every_worker(thinking):
    gate = threading.Event()
    hogging = [await queue(thinking, 1, lambda: gate.wait(10)) for _ in range(2 * WORKERS)]
    await thinking.run(2, gate.set)
    assert all(await asyncio.gather(*hogging))


async def test_work_that_was_queued_is_refused_once_its_servers_share_is_gone():
    thinking = Thinking(seconds_per_minute=1e-9)
    asked = [thinking.run(1, lambda: sum(range(100_000))) for _ in range(5)]
    refused = [isinstance(result, Busy) for result in await asyncio.gather(*asked, return_exceptions=True)]
    assert refused == [False, False, True, True, True]
    await thinking.close()


async def test_no_worker_is_lost_to_work_that_fails_or_is_cancelled(thinking):
    gates = await occupy(thinking)
    cancelled, failing = await queue(thinking, 1, int), await queue(thinking, 1, lambda: 1 / 0)
    cancelled.cancel()
    for gate in gates:
        gate.set()
    with pytest.raises(ZeroDivisionError):
        await failing
    together = threading.Barrier(WORKERS, timeout=10)
    places = await asyncio.gather(*(thinking.run(server, together.wait) for server in range(WORKERS)))
    assert sorted(places) == list(range(WORKERS))


async def test_stopping_ends_a_search_at_its_next_step_with_a_refusal(thinking):
    began = threading.Event()

    def long_search():
        budget = Budget(10_000_000)
        while True:
            budget.spend(1)
            began.set()

    searching = await queue(thinking, 1, long_search)
    await asyncio.to_thread(began.wait, 10)
    thinking.abandon()
    with pytest.raises(Busy, match="restarting"):
        await searching
