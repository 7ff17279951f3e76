"""Whether the real process keeps up with a crowd, within Discord's limits."""

import asyncio
import random
import time
from statistics import median

from benchmarks.measuring import Setup, ms, quantile, spread
from bot.demo import companions
from bot.features.crowd.rules import LAST_CALL_SECONDS
from engine import Lexicon
from tests.loopback import FakeDiscord, Message
from tests.room import Room, running, words


async def rounds(setup: Setup) -> None:
    async with running(setup.folder, {"ABSURDLE_DB": setup.folder / "rounds.db"}) as bot:
        bot.fake.timeout = 90
        for part in (_full_channel, _one_entry, _many_channels):
            await part(setup, bot.fake)


def _board(room: Room) -> Message:
    return [message for message in room.public() if message.buttons][-1]


async def _full_channel(setup: Setup, fake: FakeDiscord) -> None:
    players, chance, room, waits = setup.size(200, 3), random.Random(0), Room.new(fake), []

    async def play(player: int) -> None:
        while "Guess" in (board := _board(room)).buttons:
            word = companions.idea(board.text, chance)
            await asyncio.sleep(setup.size(companions.thinking_time(chance), 0.1))
            waits.append((reply := await room.guess(word, user=player)).ack_s)
            while "is entered" in reply.text and _board(room).id == board.id and "No entry" not in _board(room).text:
                await asyncio.sleep(1)

    await room.start(pace="auto")
    await asyncio.gather(*map(play, range(1, players + 1)))
    text = f"{players} players in one channel: {len(waits)} guesses acknowledged in {spread(waits)}"
    setup.report(f"{text}; 429s: {len(fake.rate_limited)}", "3 s; none", max(waits) < 3 and not fake.rate_limited)
    extra = len(room.public()) - len(words(_board(room)))
    setup.report(f"public messages: the turns and {extra} more", "2 more", extra <= 2)


async def _one_entry(setup: Setup, fake: FakeDiscord) -> None:
    """The two rounds are slow ones, so that they stay open, and take their entries by turns."""
    sizes, answers, times = setup.size((20, 2000), (2, 20)), Lexicon.load().answers, ([], [])
    rooms = [Room.new(fake) for _ in sizes]
    for room, size in zip(rooms, sizes, strict=True):
        await room.start(pace="slow")
        for player in range(1, size + 1):
            await room.guess(answers[player], user=player)
    for number in range(setup.size(300, 2)):
        for room, size, taken in zip(rooms, sizes, times, strict=True):
            taken.append((await room.guess(answers[-number], user=1 + number % size)).ack_s)
    few, many = map(median, times)
    setup.report(
        f"one entry among {sizes[1]:,}: {ms(many)}; among {sizes[0]}: {ms(few)}: {many / few:.2f}", "2", many <= 2 * few
    )


async def _many_channels(setup: Setup, fake: FakeDiscord) -> None:
    """In each channel one player guesses, and three enter. The last entries all come together."""
    games, delays = setup.size(200, 2), []

    async def close(room: Room) -> None:
        await room.guess("moist", user=room.channel * 10)
        deadline = time.monotonic() + LAST_CALL_SECONDS
        await asyncio.sleep(LAST_CALL_SECONDS)
        while len(words(_board(room))) < 2:
            await asyncio.sleep(0.1)
        delays.append(time.monotonic() - deadline)

    rooms = [Room.new(fake) for _ in range(games)]
    for room in rooms:
        await room.start(pace="auto", user=room.channel * 10)
    for number, word in enumerate(("crane", "dumpy", "blimp")):
        await asyncio.gather(*(room.guess(word, user=room.channel * 10 + number) for room in rooms))
    await asyncio.gather(*map(close, rooms))
    text = f"{games} rounds closing at once: shown late by {spread(delays)}; 429s: {len(fake.rate_limited)}"
    setup.report(text, "99% in 3 s", quantile(delays, 0.99) < 3)
