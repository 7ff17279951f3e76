"""A series with 200 racers on the real process: whether the bot keeps up with their presses."""

import asyncio
import random

from benchmarks.measuring import Setup, spread
from bot.demo.companions import idea
from tests.loopback import BotProcess, FakeDiscord, Message, Reply
from tests.room import Room, outcome

_HOST, _ROUNDS = 1, 2


async def race_night(setup: Setup) -> None:
    """Everyone presses Join, then Play, then My place, each within two seconds, and guesses every few seconds."""
    players, chance, acks = range(100, 100 + setup.size(200, 2)), random.Random(0), []
    settings = {"ABSURDLE_DB": setup.folder / "race-night.db"}
    async with FakeDiscord(think=0, timeout=90) as fake, BotProcess(fake, setup.folder, settings, fake_clock=True):
        room = Room.new(fake)
        await fake.press("Leave", await room.absurdle("race", user=_HOST, rounds=_ROUNDS), user=_HOST)

        def newest() -> Message:
            return [each for each in room.public() if each.buttons][-1]

        async def press(label: str, player: int) -> Reply:
            await asyncio.sleep(chance.uniform(0, setup.size(2, 0)))
            acks.append((reply := await fake.press(label, newest(), user=player)).ack_s)
            return reply

        async def solve(player: int) -> None:
            board = await press("Play", player)
            while not outcome(board):
                await asyncio.sleep(chance.uniform(0, setup.size(6, 0)))
                board = await room.guess(idea(board.text, chance), user=player)
                acks.append(board.ack_s)

        async def until_running(is_running: bool) -> None:
            while ("Play" in newest().buttons) != is_running:
                fake.clock.advance(setup.size(0, 4))
                await asyncio.sleep(0.05)

        await asyncio.gather(*(press("Join", player) for player in players))
        await press("Start", _HOST)
        for _ in range(_ROUNDS):
            await until_running(True)
            await asyncio.gather(*map(solve, players))
            await until_running(False)
            await asyncio.gather(*(press("My place", player) for player in players))
    setup.report(f"{len(players)} racers, {len(acks):,} presses and guesses: {spread(acks)}", "3 s", max(acks) < 3)
    text = f"messages past a limit: {len(fake.refused)}; 429s: {len(fake.rate_limited)}"
    setup.report(text, "none", not (fake.refused or fake.rate_limited))
