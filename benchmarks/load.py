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
from dataclasses import dataclass
from statistics import mean, median
from typing import NamedTuple

import psutil

from benchmarks import stored
from benchmarks.measuring import Setup, ms, spread
from benchmarks.players import Table, seat
from bot.chat.running import collect_garbage_rarely
from tests.loopback import APP_ID, BotProcess, FakeDiscord
from tests.saved import query

CHANNELS = 1000
_SPARE = 1500
_NULL_BOT = (sys.executable, "-m", "benchmarks.null_bot")


class Answer(NamedTuple):
    sent_at: float
    took: float  # to acknowledge
    is_guess: bool
    is_busy: bool


@dataclass
class Run:
    bot: BotProcess
    tables: list[Table]
    spare: list[Table]
    guesses: int = 0

    async def play(self, table: Table) -> Answer:
        reply, is_guess = await table.send(), table.step > 0
        if reply.ephemeral:
            assert "very busy" in reply.text, reply
        else:
            self.guesses += is_guess
            table.advance()
        return Answer(reply.started, reply.ack_s, is_guess, reply.ephemeral)

    async def flat_out(self, guesses: int) -> tuple[float, float]:
        """Each channel sends again once it is answered. Gives guesses a second, and the bot's CPU time for one."""

        async def keep_playing(table: Table) -> None:
            while self.guesses < before + guesses:
                if (await self.play(table)).is_busy:
                    await asyncio.sleep(0.5)

        process = psutil.Process(self.bot.pid)
        before, began, cpu = self.guesses, time.perf_counter(), sum(process.cpu_times()[:2])
        await asyncio.gather(*map(keep_playing, self.tables))
        played = self.guesses - before
        return played / (time.perf_counter() - began), (sum(process.cpu_times()[:2]) - cpu) / played

    async def at_rates(self, *spells: tuple[float, float]) -> list[list[Answer]]:
        """For each spell of (guesses a second, seconds), guesses arrive at random, whether or not the bot keeps up.

        A channel waits for its answer, so when all are waiting, a spare one joins in.
        """
        idle, spare, chance = deque(self.tables), deque(self.spare), random.Random(0)
        answers: list[list[Answer]] = [[] for _ in spells]

        async def play_once(table: Table, answers: list[Answer]) -> None:
            answers.append(await self.play(table))
            idle.append(table)

        async with asyncio.TaskGroup() as group:
            for (rate, seconds), of_spell in zip(spells, answers, strict=True):
                began = due = time.perf_counter()
                while due < began + seconds:
                    while not (idle or spare) or time.perf_counter() < due:
                        await asyncio.sleep(0.001)
                    table = (idle or spare).popleft()
                    due += chance.expovariate(rate) if table.step else 0
                    group.create_task(play_once(table, of_spell))
        return [sorted(of_spell) for of_spell in answers]


@asynccontextmanager
async def _running(setup: Setup, database: str, command: tuple[str, ...] = ()) -> AsyncIterator[Run]:
    # The deadline is measured here, not enforced: at the peak a thousand commands are always waiting.
    async with FakeDiscord(ack_deadline=60, timeout=60, think=0, history=False) as fake:
        channels = setup.size(CHANNELS, 5)
        tables = seat(fake, channels + setup.size(_SPARE, 5))
        settings = {"ABSURDLE_DB": setup.folder / database}
        async with BotProcess(
            fake, setup.folder, settings, forked=setup.tiny, **({"command": command} if command else {})
        ) as bot:
            run = Run(bot, tables[:channels], tables[channels:])
            await asyncio.sleep(setup.size(3, 0))  # discord.py is still taking in its servers
            await run.flat_out(setup.size(3000, 10))
            yield run
            assert not fake.refused, fake.refused[:5]
            assert "Traceback" not in bot.log, bot.log


async def load(setup: Setup) -> None:
    async with _running(setup, "load.db") as ours, _running(setup, "unused.db", _NULL_BOT) as null:
        memory, rounds = [], []
        for _ in range(setup.size(10, 2)):
            rounds.append((*await ours.flat_out(setup.size(10_000, 10)), *await null.flat_out(setup.size(5000, 10))))
            memory.append(ours.bot.rss / 1e6)
    peak, cpu, null_peak, null_cpu = map(mean, zip(*rounds, strict=True))
    ratios = sorted(each[0] / each[2] for each in rounds)
    text = f"{CHANNELS:,} channels: {peak:.0f} guesses a second; the null bot {null_peak:.0f}: {peak / null_peak:.2f}"
    setup.report(f"{text}, and {ratios[0]:.2f} to {ratios[-1]:.2f} by round", "0.75", peak >= 0.75 * null_peak)
    setup.report(f"CPU time for a guess: {ms(cpu)}; the null bot {ms(null_cpu)}")
    text = f"memory after each 20,000 guesses: {', '.join(f'{mb:.0f}' for mb in memory[1::2])} MB"
    setup.report(text, "flat, within 5%", memory[-1] <= 1.05 * memory[1])


async def pressure(setup: Setup) -> None:
    """The peak is measured afresh before each minute, since a machine's speed drifts."""
    async with _running(setup, "pressure.db") as run:
        collect_garbage_rarely()  # or the loopback itself would pause for half a second at a time
        for _ in range(setup.size(5, 1)):
            peak, _ = await run.flat_out(setup.size(10_000, 10))
            [answers] = await run.at_rates((0.8 * peak, setup.size(60, 0.2)))
            is_met = max(each.took for each in answers) < 3 and _rate(answers) > 0.78 * peak
            setup.report(_minute(answers, peak), "3 s at 80%", is_met)


async def overload(setup: Setup) -> None:
    """The peak is the best of four, since 120% of a slow moment's would overload nothing."""
    async with _running(setup, "overload.db") as run:
        collect_garbage_rarely()
        peak = max([(await run.flat_out(setup.size(5000, 10)))[0] for _ in range(setup.size(4, 1))])
        answers, after = await run.at_rates((1.2 * peak, setup.size(60, 0.2)), (0.5 * peak, setup.size(20, 0.1)))
    is_met = mean(each.took < 3 for each in answers) >= 0.99 and _rate(answers) > 1.17 * peak
    is_met &= any(each.is_busy for each in answers)  # or it was never overloaded
    setup.report(_minute(answers, peak), "99% within 3 s at 120%", is_met)
    slow = [each.sent_at - after[0].sent_at for each in after if each.is_busy or each.took > 0.5]
    text = f"then at 50%, the last command to be told busy or to wait 0.5 s came after {max(slow, default=0):.1f} s"
    setup.report(text, "10 s", max(slow, default=0) < 10)


def _rate(answers: list[Answer]) -> float:
    return sum(each.is_guess for each in answers) / max(answers[-1].sent_at - answers[0].sent_at, 0.001)


def _minute(answers: list[Answer], peak: float) -> str:
    times, busy = [each.took for each in answers], mean(each.is_busy for each in answers)
    return (
        f"a minute at {_rate(answers) / peak:.0%} of {peak:.0f} a second: {spread(times)}; "
        f"{mean(took < 3 for took in times):.1%} within 3 s, {busy:.1%} told busy"
    )


async def growth(setup: Setup) -> None:
    sizes, rounds = setup.size((100_000, 1_000_000), (100, 200)), setup.size(15, 1)
    starts = [await _first_reply(setup, await _copy(setup, turns)) for turns in sizes * rounds]
    async with (
        _running(setup, await _copy(setup, sizes[0])) as few,
        _running(setup, await _copy(setup, sizes[1])) as many,
    ):
        guesses = [1 / (await run.flat_out(setup.size(2000, 10)))[0] for run in (few, many) * rounds]
    for name, times in (("launch to first reply", starts), ("time for a guess", guesses)):
        small, large = median(times[::2]), median(times[1::2])
        text = f"{name}: {ms(small)} at 100,000 turns, {ms(large)} at 1,000,000: {large / small:.2f}"
        setup.report(text, "no growth, within 10%", large <= 1.1 * small)


async def _copy(setup: Setup, turns: int) -> str:
    name = f"growth-{turns}.db"
    shutil.copy(await stored.database(setup, turns), setup.folder / name)
    query(setup.folder / name, "UPDATE installation SET application_id = ?", APP_ID)
    if not setup.tiny:
        os.sync()  # or the bot's first commit would pay for writing out the copy
    return name


async def _first_reply(setup: Setup, database: str) -> float:
    async with FakeDiscord(think=0, history=False) as fake:
        tables, began = seat(fake, setup.size(CHANNELS, 1)), time.perf_counter()
        async with BotProcess(fake, setup.folder, {"ABSURDLE_DB": setup.folder / database}, forked=setup.tiny) as bot:
            assert not (await tables[0].send()).ephemeral
            seconds = time.perf_counter() - began
            await bot.stop()
    return seconds
