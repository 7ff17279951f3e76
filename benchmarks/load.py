"""The real bot process under load."""

import asyncio
import os
import random
import shutil
import sys
import time
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from statistics import mean, median

import psutil

from benchmarks import stored
from benchmarks.measuring import Setup, ms, spread
from benchmarks.players import Table, seat
from tests.loopback import BotProcess, FakeDiscord

CHANNELS = 1000
_NULL_BOT = (sys.executable, "-m", "benchmarks.null_bot")


@dataclass
class Run:
    bot: BotProcess
    tables: list[Table]
    guesses: int = 0
    acks: list[float] = field(default_factory=list)

    async def play(self, table: Table) -> None:
        reply = await table.send()
        assert not reply.ephemeral, reply
        self.guesses += table.step > 0
        self.acks.append(reply.ack_s)
        table.advance()

    async def flat_out(self, guesses: int) -> tuple[float, float]:
        """Each channel sends again once it is answered. Gives guesses a second, and the bot's CPU time for one."""

        async def keep_playing(table: Table) -> None:
            while self.guesses < before + guesses:
                await self.play(table)

        process = psutil.Process(self.bot.pid)
        before, began, cpu = self.guesses, time.perf_counter(), sum(process.cpu_times()[:2])
        await asyncio.gather(*map(keep_playing, self.tables))
        played = self.guesses - before
        return played / (time.perf_counter() - began), (sum(process.cpu_times()[:2]) - cpu) / played

    async def at_rate(self, guesses_per_second: float, seconds: float) -> float:
        """Guesses arrive at random, whether or not the bot keeps up. Gives the rate that was reached."""
        idle, chance, before = deque(self.tables), random.Random(0), self.guesses

        async def play_once(table: Table) -> None:
            await self.play(table)
            idle.append(table)

        began = due = time.perf_counter()
        async with asyncio.TaskGroup() as group:
            while due < began + seconds:
                while not idle or time.perf_counter() < due:
                    await asyncio.sleep(0.001)
                table = idle.popleft()
                due += chance.expovariate(guesses_per_second) if table.step else 0
                group.create_task(play_once(table))
        return (self.guesses - before) / (time.perf_counter() - began)


@asynccontextmanager
async def _running(setup: Setup, database: str, *, null: bool = False) -> AsyncIterator[Run]:
    # The deadline is measured here, not enforced: at the peak a thousand commands are always waiting.
    async with FakeDiscord(ack_deadline=60, timeout=60, think=0, history=False) as fake:
        tables = seat(fake, CHANNELS)
        settings = {"ABSURDLE_DB": setup.folder / database}
        async with BotProcess(
            fake, setup.folder, settings, forked=False, **({"command": _NULL_BOT} if null else {})
        ) as bot:
            run = Run(bot, tables)
            await asyncio.sleep(3)  # discord.py is still taking in its servers
            await run.flat_out(3000)
            yield run
            assert not fake.refused, fake.refused[:5]
            assert "Traceback" not in bot.log, bot.log


async def load(setup: Setup) -> None:
    async with _running(setup, "load.db") as ours, _running(setup, "unused.db", null=True) as null:
        memory, rounds = [], []
        for _ in range(5):
            rounds.append((*await ours.flat_out(20_000), *await null.flat_out(10_000)))
            memory.append(ours.bot.rss / 1e6)
        peak, cpu, null_peak, null_cpu = map(mean, zip(*rounds, strict=True))
        text = (
            f"{CHANNELS:,} channels: {peak:.0f} guesses a second; the null bot {null_peak:.0f}: {peak / null_peak:.2f}"
        )
        setup.report(text, "half", peak >= null_peak / 2)
        setup.report(f"CPU time for a guess: {ms(cpu)}; the null bot {ms(null_cpu)}")
        text = f"memory after each 20,000 guesses: {', '.join(f'{mb:.0f}' for mb in memory)} MB"
        setup.report(text, "flat, within 5%", memory[-1] <= 1.05 * memory[0])
        ours.acks.clear()
        reached = await ours.at_rate(0.8 * peak, 60)
        text = f"a minute at {reached:.0f} a second ({reached / peak:.0%}), acknowledged in: {spread(ours.acks)}"
        setup.report(text, "3 s at 80%", max(ours.acks) < 3 and reached > 0.78 * peak)


async def growth(setup: Setup) -> None:
    sizes = (100_000, 1_000_000)
    starts = [await _first_reply(setup, await _copy(setup, turns)) for turns in sizes * 15]
    async with (
        _running(setup, await _copy(setup, sizes[0])) as few,
        _running(setup, await _copy(setup, sizes[1])) as many,
    ):
        guesses = [1 / (await run.flat_out(2000))[0] for run in (few, many) * 15]
    for name, times in (("launch to first reply", starts), ("time for a guess", guesses)):
        small, large = median(times[::2]), median(times[1::2])
        text = f"{name}: {ms(small)} at 100,000 turns, {ms(large)} at 1,000,000: {large / small:.2f}"
        setup.report(text, "no growth, within 10%", large <= 1.1 * small)


async def _copy(setup: Setup, turns: int) -> str:
    name = f"growth-{turns}.db"
    shutil.copy(await stored.database(setup, turns), setup.folder / name)
    os.sync()  # or the bot's first commit would pay for writing out the copy
    return name


async def _first_reply(setup: Setup, database: str) -> float:
    async with FakeDiscord(think=0, history=False) as fake:
        tables, began = seat(fake, CHANNELS), time.perf_counter()
        async with BotProcess(fake, setup.folder, {"ABSURDLE_DB": setup.folder / database}, forked=False) as bot:
            assert not (await tables[0].send()).ephemeral
            seconds = time.perf_counter() - began
            await bot.stop()
    return seconds
