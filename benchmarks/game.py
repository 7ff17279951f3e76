"""The classic game: a reply, a start and a picture."""

import asyncio
import subprocess
import sys
from collections import defaultdict

from benchmarks.measuring import Setup, ms, side_by_side, timed
from bot.core.settings import Palette
from bot.views.grid import draw_grid
from engine import Game, score
from engine.text import IN_ENGLISH
from tests.loopback import BotProcess, FakeDiscord


def classic(setup: Setup) -> None:
    lexicon = setup.lexicon

    def plain(guess: str) -> str:
        buckets = defaultdict(list)
        for word in lexicon.answers:
            buckets[score(guess, word)].append(word)
        return min(buckets, key=lambda marks: (-len(buckets[marks]), marks.count("2"), marks.count("1"), marks))

    def ours(guess: str) -> str:
        return Game(lexicon=lexicon).guess(guess).marks

    guesses = lexicon.guesses[::250]
    assert list(map(plain, guesses)) == list(map(ours, guesses))
    slow, fast = side_by_side(
        lambda: list(map(plain, guesses)), lambda: list(map(ours, guesses)), rounds=setup.size(9, 1)
    )
    text = f"first reply {ms(fast / len(guesses))}, plain Python {ms(slow / len(guesses))}: {slow / fast:.0f} times"
    setup.report(text, "25 times", slow / fast >= 25)


async def startup(setup: Setup) -> None:
    def play() -> None:
        subprocess.run([sys.executable, "-m", "bot", "play"], input=b"", capture_output=True, check=True)

    ours, bare = side_by_side(
        play, lambda: subprocess.run([sys.executable, "-c", ""], check=True), rounds=setup.size(9, 1)
    )
    setup.report(f"`absurdle play`, to its prompt and out again: {ms(ours)}; bare Python {ms(bare)}", "1 s", ours < 1)
    async with FakeDiscord() as fake, BotProcess(fake, setup.folder, forked=setup.tiny) as bot:
        await fake.slash("absurdle start")
        await fake.slash("guess", {"word": "crane"})
        await asyncio.sleep(setup.size(3, 0))
        setup.report(f"the idle bot, after one guess: {bot.rss / 1e6:.0f} MB", "150 MB", bot.rss < 150e6)


def picture(setup: Setup) -> None:
    game = Game(lexicon=setup.lexicon)
    for word in ("crane", "moist", "dumpy", "globe", "fuzzy", "whack"):
        game.guess(word)

    def draw() -> None:
        draw_grid(game, Palette.STANDARD, 12, IN_ENGLISH)

    first, (usual,) = timed(draw), side_by_side(draw, rounds=setup.size(50, 1))
    setup.report(
        f"six rows and the keyboard: {ms(usual)}; the first, with no tile cached: {ms(first)}", "30 ms", usual < 0.03
    )
