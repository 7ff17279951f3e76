import asyncio
import threading

import pytest
import pytest_asyncio

from bot.service.coaching.solver_pool import WORKERS, SolverPool
from bot.service.refusals import Busy
from engine.solver.budget import Budget


@pytest_asyncio.fixture
async def solver():
    yield (solver := SolverPool())
    await solver.close()


async def queue(solver, server, work):
    task = asyncio.create_task(solver.run(server, work))
    await asyncio.sleep(0)
    return task


async def occupy(solver):
    """Gives what frees each worker."""
    gates = [threading.Event() for _ in range(WORKERS)]
    for server, gate in enumerate(gates):
        await queue(solver, server, lambda gate=gate: gate.wait(30))
    return gates


async def test_servers_take_turns_however_much_one_has_queued(solver):
    gates, served = await occupy(solver), []
    waiting = [await queue(solver, ord(server), lambda server=server: served.append(server)) for server in "aaaabbc"]
    gates[0].set()
    await asyncio.gather(*waiting)
    assert "".join(served) == "abcabaa"
    gates[1].set()


async def test_one_server_never_holds_every_worker(solver):
    gate = threading.Event()
    hogging = [await queue(solver, 1, lambda: gate.wait(10)) for _ in range(2 * WORKERS)]
    await solver.run(2, gate.set)
    assert all(await asyncio.gather(*hogging))


async def test_work_that_was_queued_is_refused_once_its_servers_share_is_gone():
    solver = SolverPool(seconds_per_minute=1e-9)
    asked = [solver.run(1, lambda: sum(range(100_000))) for _ in range(5)]
    refused = [isinstance(result, Busy) for result in await asyncio.gather(*asked, return_exceptions=True)]
    assert refused == [False, False, True, True, True]
    await solver.close()


async def test_no_worker_is_lost_to_work_that_fails_or_is_cancelled(solver):
    gates = await occupy(solver)
    cancelled, failing = await queue(solver, 1, int), await queue(solver, 1, lambda: 1 / 0)
    cancelled.cancel()
    for gate in gates:
        gate.set()
    with pytest.raises(ZeroDivisionError):
        await failing
    together = threading.Barrier(WORKERS, timeout=10)
    places = await asyncio.gather(*(solver.run(server, together.wait) for server in range(WORKERS)))
    assert sorted(places) == list(range(WORKERS))


async def test_stopping_ends_a_search_at_its_next_step_with_a_refusal(solver):
    began = threading.Event()

    def long_search():
        budget = Budget(10_000_000)
        while True:
            budget.spend(1)
            began.set()

    searching = await queue(solver, 1, long_search)
    await asyncio.to_thread(began.wait, 10)
    solver.abandon()
    with pytest.raises(Busy, match="restarting"):
        await searching
