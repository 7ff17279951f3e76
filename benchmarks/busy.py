"""What one player's heaviest requests cost everyone else."""

import asyncio
import itertools
import time
from functools import partial

from benchmarks.measuring import Setup, ms
from bot.core.database import Database
from bot.core.library import Library
from bot.core.solver import MOST_JOBS
from bot.core.wordlists import WordLists
from engine import Lexicon
from engine.languages import codes, language_of
from tests.room import Room, running


async def busy(setup: Setup) -> None:
    async with running(setup.folder, {"ABSURDLE_DB": setup.folder / "busy.db"}, forked=setup.tiny) as bot:
        fake, users = bot.fake, itertools.count(1)
        fake.timeout = 120
        await Room.new(fake).absurdle("solve", clues="crane=00000")  # which loads the solver
        heavy = []
        solves = setup.size(2 * MOST_JOBS, 1)
        for word in Lexicon.load(8).answers[:solves]:  # each has clues of its own, so none is remembered
            clues = f"{'q' * 5}{word[:3]}=00000000"
            options = {"clues": clues, "all_words": not setup.tiny, "goal": setup.size("exact", "minimax")}
            options |= {"user": next(users), "wait": False}
            heavy.append(await Room.new(fake).absurdle("solve", **options))
        await asyncio.sleep(setup.size(15, 0))
        waiting = sum(not reply.done.is_set() for reply in heavy)
        refused = sum("busy" in reply.text for reply in heavy if reply.done.is_set())
        setup.report(f"of {len(heavy)} exact solves at eight letters with all words, {waiting} wait; {refused} refused")

        async def timed(name: str, first: str | None, command: str, **start: object) -> None:
            room, user = Room.new(fake), next(users)
            if start:
                await room.start(user=user, **start)
            if first:
                await room.play(first, user=user)
            began = time.perf_counter()
            reply = await {
                "hint": room.hint,
                "guess": partial(room.guess, "terns"),
                "daily": partial(room.absurdle, "daily"),
            }[command](user=user)
            seconds = time.perf_counter() - began
            assert "busy" not in reply.text, reply
            setup.report(f"meanwhile, {name}: {ms(seconds)}", "1 s", seconds < 1)

        await timed("a first hint", None, "hint", length=5)
        await timed("a second turn's hint", "crane", "hint", length=5)
        await timed("a first hint at eight letters", None, "hint", length=8)
        await timed("a perfect reply", None, "guess", opponent="perfect")
        await timed("a daily", None, "daily")
        replies = setup.size(MOST_JOBS, 1)
        for word in Lexicon.load(4).answers[:replies]:
            room, user = Room.new(fake), next(users)
            await room.start(user=user, length=4, opponent="perfect", hard=True)
            await room.guess(word, user=user, wait=False)
        await timed(f"with {replies} of the slowest perfect replies too, a first hint", None, "hint", length=7)


async def first_game(setup: Setup) -> None:
    """A timer that should fire every millisecond shows how long the event loop is kept from running."""
    async with Database.open(None) as store:
        library, worst = Library(store, WordLists(None)), 0.0

        async def load(length: int, code: str) -> None:
            await library.keep(await library.standard(length, code))

        for code in list(codes())[: setup.size(None, 1)]:
            for length in list(language_of(code).lengths)[: setup.size(None, 1)]:
                loading = asyncio.create_task(load(length, code))
                while not loading.done():
                    began = time.perf_counter()
                    await asyncio.sleep(0.001)
                    worst = max(worst, time.perf_counter() - began)
    setup.report(f"the event loop's longest wait, as each list is first played: {ms(worst)}", "50 ms", worst < 0.05)
