"""The store alone, with several processes writing one file. This is what limits one machine."""

import asyncio
import multiprocessing
import time
from collections import Counter
from dataclasses import replace
from itertools import count
from pathlib import Path
from statistics import median

from benchmarks.measuring import Setup
from benchmarks.players import winning_games
from bot.core import files, rows
from bot.core.app import App
from bot.core.errors import Unavailable
from bot.core.match import Match
from bot.core.request import Key, Place, Request
from bot.core.solver import SolverPool
from bot.core.timers import BOARD, Live, move_live
from bot.core.wordlists import WordLists
from bot.features.play import starting
from bot.features.play.modes import Options

CHANNELS = 200  # for each process
# The docs assume that a server plays 100 guesses a day, with a peak of ten times the average, and plan on half.
_PEAK_OF_A_SERVER = 100 * 10 / 86400

_Script = list[Match]


def writers(setup: Setup) -> None:
    seconds, context = setup.size(8, 0.4), multiprocessing.get_context("fork")
    scripts = asyncio.run(_scripts(setup.size(100, 2)))
    rates: dict[int, list[float]] = {processes: [] for processes in setup.size((1, 2, 4), (1,))}
    refused: Counter[int] = Counter()
    for round_ in range(setup.size(3, 1)):
        for processes, found in rates.items():
            files.prepare(path := setup.folder / f"writers-{processes}-{round_}.db")
            start = time.time() + seconds / 4
            with context.Pool(processes, _keep, [scripts]) as pool:
                counts = pool.starmap(_write, [(path, n, start, seconds) for n in range(processes)])
            found.append(sum(saved for saved, _ in counts) / seconds)
            refused[processes] += sum(locked_out for _, locked_out in counts)
    for processes, found in rates.items():
        rate = median(found)
        text = (
            f"{processes} writing: {rate:,.0f} guesses a second, {rate / max(median(rates[1]), 1):.2f} of one process's"
        )
        text += f", and {refused[processes]:,} writes gave up on the lock"
        setup.report(f"{text}; half of that is the peak of {rate / 2 / _PEAK_OF_A_SERVER:,.0f} servers")


async def _scripts(games: int) -> list[_Script]:
    """Work out each state of some games beforehand, so that only the store is timed."""
    async with App.open(None, WordLists(None), SolverPool()) as app:
        blank = (
            await starting.plan(await starting.set_up(app, Request(id=0, player=1, channel=1, at=0), Options()))
        ).match
    scripts = []
    for game in winning_games()[:games]:
        states = [blank]
        for number, turn in enumerate(game.turns):
            states.append(states[-1].with_turn(turn, 1 + number % 3, time.time()).revised())
        scripts.append(states)
    return scripts


_kept: list[_Script] = []


def _keep(scripts: list[_Script]) -> None:
    _kept[:] = scripts


def _write(path: Path, process: int, start: float, seconds: float) -> tuple[int, int]:
    return asyncio.run(_play(path, process, start, start + seconds))


async def _play(path: Path, process: int, start: float, end: float) -> tuple[int, int]:
    """Make the store's calls for whole games: for each guess a load, a commit, and a note of its board."""
    ids, guesses, locked_out = count(process + 1, 8), 0, 0

    async def keep_playing(number: int) -> None:
        nonlocal locked_out
        while time.time() < end:
            try:
                await channel(number)
            except Unavailable:  # its game is left open, so carry on in another channel
                locked_out, number = locked_out + 1, number + 4 * CHANNELS

    async def channel(number: int) -> None:
        nonlocal guesses
        for script in (_kept[(number + n) % len(_kept)] for n in count()):
            before, id_ = None, next(ids)
            for state in script:
                if time.time() >= end:
                    return
                request = Request(id=next(ids) if before else id_, player=1, channel=number, server=number, at=start)
                match = replace(state, id=id_, key=Key(number), scope=number)
                await app.read(
                    rows.load, request, await app.read(rows.locate, request), None, finished=False, light=False
                )
                if before:
                    await app.write(rows.save, request, before, match)
                    guesses += 1
                else:
                    await app.write(rows.create, request, match)
                await app.write(move_live, Live(BOARD, id_, Place(number, number), request.id, match.revision))
                before = match

    async with App.open(path, WordLists(None), SolverPool()) as app:
        await app.library.keep(_kept[0][0].lexicon)
        await asyncio.sleep(start - time.time())
        await asyncio.gather(*(keep_playing(1 + process * CHANNELS + n) for n in range(CHANNELS)))
    return guesses, locked_out
