"""The real bot's first start: on one core, with an empty cache."""

import asyncio
import os
import time
from collections.abc import Awaitable
from contextlib import suppress
from pathlib import Path
from tempfile import mkdtemp

import psutil

from benchmarks.measuring import Setup
from engine import Lexicon
from engine.rules import LENGTHS
from tests.loopback import Reply
from tests.loopback.process import ABSURDLE, ROOT
from tests.room import Room, outcome, running

_HINT, _DAILY, _REVIEW = "to the first hint, s", "to today's daily, s", "to a review, s"
_COMPILING, _MEMORY = "the compiler's processor time, s", "peak memory of all processes, MB"
_TARGETS = {_HINT: 0.25, _DAILY: 0.25, _REVIEW: 0.25, _COMPILING: 0.5, _MEMORY: 0.7}


async def cold(setup: Setup, release: Path | None = None) -> None:
    if not hasattr(os, "sched_setaffinity"):
        setup.report("skipped: only Linux can pin the bot to one core")
        return
    ours = await _first_start(setup, ROOT)
    theirs = await _first_start(setup, release.resolve()) if release and not setup.tiny else None
    for name, target in _TARGETS.items():
        if theirs:
            ratio = ours[name] / theirs[name]
            setup.report(
                f"{name}: {ours[name]:.1f} against {theirs[name]:.1f}: {ratio:.2f}", f"{target}", ratio <= target
            )
        else:
            setup.report(f"{name}: {ours[name]:.1f}")


async def _first_start(setup: Setup, checkout: Path) -> dict[str, float]:
    """Three players ask at once, as soon as the bot connects. Then every length and opponent is played."""
    folder, figures, began = Path(mkdtemp(dir=setup.folder)), dict.fromkeys(_TARGETS, 0.0), time.perf_counter()
    settings = {"PYTHONPATH": checkout} | setup.size({"NUMBA_CACHE_DIR": folder / "cache"}, {})
    command = ("taskset", "--cpu-list", str(max(os.sched_getaffinity(0))), *ABSURDLE, "run")

    async def answered(name: str, asking: Awaitable[Reply]) -> None:
        reply = await asking
        await bot.fake.until(lambda: "setting up my solver" not in bot.fake.current(reply).text)
        figures[name] = time.perf_counter() - began

    async with running(folder, settings, command=command, forked=False) as bot:
        bot.fake.timeout = bot.timeout = 300
        watching = asyncio.create_task(_watch(psutil.Process(bot.pid), figures))
        hinted, daily, reviewed = (Room.new(bot.fake) for _ in range(3))
        await hinted.start(user=1)
        await reviewed.start(user=3)
        await reviewed.play("crane", user=3)
        await reviewed.give_up(user=3)
        await asyncio.gather(
            answered(_HINT, hinted.hint(user=1)),
            answered(_DAILY, daily.absurdle("daily", user=2)),
            answered(_REVIEW, reviewed.absurdle("review", user=3)),
        )
        if not setup.tiny:
            await bot.logged("The solver is compiled")
        for length in setup.size(LENGTHS, [11]):
            for user, opponent in enumerate(("classic", "perfect", "fixed"), 10 * length):
                await _play(Room.new(bot.fake), user, length, opponent)
        watching.cancel()
    return figures


async def _play(room: Room, user: int, length: int, opponent: str) -> None:
    answers = Lexicon.load(length).answers
    await room.start(user=user, length=length, opponent=opponent)
    await room.hint(user=user)
    for word in answers[:: len(answers) // 2][:2]:
        if outcome(await room.play(word, user=user)):
            break
    else:
        await room.give_up(user=user)
    await room.absurdle("review", user=user)


async def _watch(bot: psutil.Process, figures: dict[str, float]) -> None:
    """Memory is the sum of the proportional set sizes, in which a page that the processes share counts once."""
    while True:
        with suppress(psutil.Error):
            memory = sum(each.memory_full_info().pss for each in (bot, *bot.children(recursive=True)))
            figures[_MEMORY] = max(figures[_MEMORY], memory / 1e6)
            figures[_COMPILING] = bot.cpu_times().children_user + bot.cpu_times().children_system
        await asyncio.sleep(0.1)
