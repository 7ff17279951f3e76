import asyncio
import threading
import time

import pytest
import pytest_asyncio

from bot.service.model.refusals import Busy, Stale
from bot.service.solver import kernel_cache, lanes
from bot.service.solver.lanes import GAME, HINT, MAX_WAITING, MAX_WAITING_PER_SERVER, PROOF, PUZZLE, TURN
from bot.service.solver.pool import JOBS_PER_PLAYER, Order, SolverPool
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
    waiting = [await queue(solver, Order(ord(server)), lambda s=server: served.append(s)) for server in "aaaabbc"]
    gate.set()
    await asyncio.gather(*waiting)
    assert "".join(served) == "abcabaa"


async def test_short_work_is_done_while_the_queue_of_long_work_is_full(solver):
    gate = threading.Event()
    long = [await queue(solver, Order(server, route=PROOF), until(gate)) for server in range(MAX_WAITING + 1)]
    with pytest.raises(Busy):
        await solver.run(Order(999, route=PROOF), int)
    assert [await solver.run(Order(999, route=route), lambda: "done") for route in (TURN, GAME, PUZZLE)] == ["done"] * 3
    assert not any(task.done() for task in long)
    gate.set()
    await asyncio.gather(*long)


async def test_a_hint_waits_behind_no_other_kind_of_work(solver):
    gate = threading.Event()
    others = [await queue(solver, Order(n, route=route), until(gate)) for n in (1, 2) for route in (TURN, GAME, PROOF)]
    assert await solver.run(Order(3, route=HINT), lambda: burn(2 * lanes.SECONDS[0]) or "done") == "done"
    gate.set()
    await asyncio.gather(*others)


@pytest.mark.parametrize("is_taken", [False, True])
async def test_work_that_outgrows_its_lane_makes_way_and_starts_again_only_if_it_must(solver, is_taken):
    gate, starts = threading.Event(), []

    def grows():
        starts.append(burn(0))
        burn(1.2 * lanes.SECONDS[0])
        until(gate)()

    if is_taken:
        await queue(solver, Order(1, route=GAME), until(gate))
    growing = await queue(solver, Order(2), grows)
    await solver.run(Order(3), gate.set)
    await growing
    assert len(starts) == 1 + is_taken


async def test_work_that_outgrows_every_lane_is_refused(monkeypatch):
    monkeypatch.setattr(lanes, "SECONDS", (0.001,) * len(lanes.Lane))
    solver = SolverPool(60)
    solver._lanes = lanes.Lanes(0.002)
    with pytest.raises(Busy, match="more work than I can give"):
        await solver.run(Order(1), lambda: burn(30))
    await solver.close()


async def test_a_player_and_a_server_each_have_only_so_many_places(solver):
    gate = threading.Event()
    taken = [await queue(solver, Order(server, player=7), until(gate)) for server in range(JOBS_PER_PLAYER)]
    with pytest.raises(Busy, match="your earlier requests"):
        await solver.run(Order(99, player=7), int)
    taken += [await queue(solver, Order(50), int) for _ in range(MAX_WAITING_PER_SERVER)]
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
    same = [await queue(solver, Order(n, key="par"), lambda: runs.append(1) or 4) for n in range(2 * MAX_WAITING)]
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
