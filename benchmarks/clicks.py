"""Whether the demo's page delivers every action while companions play and the clock ticks."""

import asyncio
import random
import time

from playwright.async_api import Error

from benchmarks.measuring import Setup, spread
from bot.chat.layout import presses_of, text_of
from bot.demo import companions
from bot.demo.running import keep_playing
from bot.demo.server import Server
from tools.phone import CHROMIUM, Lost, Phone


async def clicks(setup: Setup) -> None:
    if not CHROMIUM:
        setup.report("skipped: Chromium is not installed")
        return
    chance, times, lost = random.Random(0), [], 0
    async with Server.open() as server, Phone.open(server.preview.url) as phone:
        playing = asyncio.create_task(keep_playing(server, 3))
        phone.page.set_default_timeout(10_000)
        await phone.press("Play")
        while len(times) < setup.size(500, 5):
            async with server.busy:
                await server.tick(skip=2)  # so that the companions move about as often as the visitor
            board = [each for each in server.channel.history() if each.components and not each.flags.ephemeral][-1]
            word, began = companions.idea(text_of(board), chance), time.perf_counter()
            try:
                if await phone.form.is_visible():
                    await phone.submit(word or "crane")
                elif "Play again" in repr(board.components):
                    await phone.command("absurdle start")
                elif (choice := chance.random()) < 0.3:
                    await phone.command("guess", word or "crane")
                else:
                    await phone.press("Guess" if choice < 0.7 else "More")
            except (Lost, Error) as error:
                lost += 1
                setup.report(f"lost: {str(error)[:200]}")
            times.append(time.perf_counter() - began)
        assert not playing.done(), playing.exception()
        playing.cancel()
        moves = sum("Companion" in text_of(each) for each in server.channel.history() if not presses_of(each))
    text = f"{len(times)} actions beside {moves} companions' turns: {lost} lost; each took {spread(times)}"
    setup.report(text, "none lost", not lost)
