import asyncio
import threading
import time

import pytest
import pytest_asyncio

from bot.core import kernel_cache
from bot.core.refusals import Busy, Stale
from bot.core.solver import JOBS_PER_PLAYER, JOBS_PER_SERVER, MOST_JOBS, Effort, Order, SolverPool
from engine.solver.budget import report
from engine.solver.cache_folder import NotCompiled, only_cached
from tests.loopback import waiting as polling


@pytest_asyncio.fixture
async def solver():
    yield (solver := SolverPool(10**6))
    await solver.close()


async def queue(solver, order, work):
    task = asyncio.create_task(solver.run(order, work))
    await asyncio.sleep(0)
    return task


def until(gate):
    """Work that takes next to no processor time."""

    def wait():
        while not gate.wait(0.01):
            report(0)

    return wait


def burn(seconds):
    began = time.thread_time()
    while time.thread_time() - began < seconds:
        report(0)


async def test_servers_take_turns_however_much_one_has_queued(solver):
    gate, served = threading.Event(), []
    await queue(solver, Order(0), until(gate))
    await queue(solver, Order(1), until(threading.Event()))
    waiting = [await queue(solver, Order(ord(server)), lambda s=server: served.append(s)) for server in "aaaabbc"]
    gate.set()
    await asyncio.gather(*waiting)
    assert "".join(served) == "abcabaa"


async def test_short_work_is_done_while_the_queue_of_long_work_is_full(solver):
    gate = threading.Event()
    long = [await queue(solver, Order(server, effort=Effort.STUDY), until(gate)) for server in range(MOST_JOBS)]
    with pytest.raises(Busy):
        await solver.run(Order(999, effort=Effort.STUDY), int)
    assert [await solver.run(Order(999, effort=each), lambda: "done") for each in (Effort.HINT, Effort.TURN)] == [
        "done"
    ] * 2
    assert not any(task.done() for task in long)
    gate.set()
    await asyncio.gather(*long)


async def test_a_hint_waits_behind_no_other_kind_of_work(solver):
    gate = threading.Event()
    others = [
        await queue(solver, Order(n, effort=each), until(gate))
        for n in (1, 2, 3)
        for each in (Effort.TURN, Effort.STUDY)
    ]
    assert await solver.run(Order(3, effort=Effort.HINT), lambda: burn(0.1) or "done") == "done"
    gate.set()
    await asyncio.gather(*others)


async def test_one_servers_searches_never_hold_up_anothers(solver):
    gate = threading.Event()
    theirs = [await queue(solver, Order(1), until(gate)) for _ in range(JOBS_PER_SERVER)]
    await solver.run(Order(2), gate.set)
    assert await asyncio.gather(*theirs) == [None] * JOBS_PER_SERVER


async def test_work_that_goes_on_too_long_is_refused(monkeypatch):
    monkeypatch.setattr("bot.core.solver._MOST_SECONDS", 0.002)
    solver = SolverPool(60)
    with pytest.raises(Busy, match="more work than I can give"):
        await solver.run(Order(1), lambda: burn(30))
    await solver.close()


async def test_a_player_and_a_server_each_have_only_so_many_places(solver):
    gate = threading.Event()
    taken = [await queue(solver, Order(server, player=7), until(gate)) for server in range(JOBS_PER_PLAYER)]
    with pytest.raises(Busy, match="your earlier requests"):
        await solver.run(Order(99, player=7), int)
    taken += [await queue(solver, Order(50), until(gate)) for _ in range(JOBS_PER_SERVER)]
    with pytest.raises(Busy):
        await solver.run(Order(50), int)
    taken.append(await queue(solver, Order(51, player=8), int))
    gate.set()
    await asyncio.gather(*taken)


async def test_work_is_charged_as_it_is_spent_and_one_player_cannot_spend_a_servers_share():
    solver, gate, spent = SolverPool(seconds_per_minute=0.1), threading.Event(), threading.Event()

    def costly():
        burn(0.06)
        spent.set()
        until(gate)()
        raise ZeroDivisionError

    running = await queue(solver, Order(1, player=7), costly)
    await asyncio.to_thread(spent.wait, 10)
    with pytest.raises(Busy, match="you have used your share"):
        await solver.run(Order(2, player=7), int)
    gate.set()
    with pytest.raises(ZeroDivisionError):
        await running
    with pytest.raises(ZeroDivisionError):
        await solver.run(Order(1, player=8), costly)
    with pytest.raises(Busy, match="this server has used its share"):
        await solver.run(Order(1, player=9), int)
    await solver.close()


async def test_what_is_remembered_needs_no_worker_and_is_worked_out_once(solver):
    gate, runs = threading.Event(), []
    same = [await queue(solver, Order(n, key="par"), lambda: runs.append(1) or 4) for n in range(2 * MOST_JOBS)]
    assert set(await asyncio.gather(*same)) == {4}
    await queue(solver, Order(1), until(gate))
    assert (await solver.run(Order(2, key="par"), int), runs) == (4, [1])
    gate.set()


async def test_no_worker_is_lost_to_work_that_fails_or_is_cancelled(solver):
    never = threading.Event()
    running, waiting = [await queue(solver, Order(1), until(never)) for _ in range(2)]
    failing = await queue(solver, Order(1), lambda: 1 / 0)
    waiting.cancel()
    running.cancel()
    with pytest.raises(ZeroDivisionError):
        await failing
    assert await solver.run(Order(1), lambda: "done") == "done"


async def test_ending_a_match_stops_its_searches_and_stopping_ends_them_all(solver):
    never = threading.Event()
    running, other, waiting = [await queue(solver, Order(1, match=match), until(never)) for match in (5, 6, 5)]
    with solver.ending(5):
        for search in (running, waiting, await queue(solver, Order(1, match=5), int)):
            with pytest.raises(Stale, match="ending this game"):
                await search
    assert not other.done()
    solver.abandon()
    with pytest.raises(Busy, match="restarting"):
        await other


async def test_while_the_solver_compiles_work_waits_only_for_the_kernel_that_it_uses(solver, monkeypatch):
    cached, starts = threading.Event(), []

    async def fill(has_begun):
        has_begun()
        await asyncio.Event().wait()

    def kernel():
        if only_cached.get() and not cached.is_set():
            raise NotCompiled(kernel)
        return "searched"

    monkeypatch.setattr(kernel_cache, "fill", fill)
    solver.compile_ahead()
    search = await queue(solver, Order(1, player=7), lambda: starts.append(1) or kernel())
    assert await solver.run(Order(1, player=8), lambda: "hint") == "hint"
    await polling.until(lambda: starts and solver.waits_for_compiler(7), 5)
    cached.set()
    assert (await search, len(starts), solver.is_compiling) == ("searched", 2, True)
