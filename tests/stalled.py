"""`absurdle`, with searches that are as slow as a test wants, however fast the solver is.

While the working folder holds a file called `stall`, `par` and a perfect reply to SLOW wait. That reply then has no
budget, so it is never proved. While it holds one called `compiling`, the solver is not yet compiled.
"""

import asyncio
import time
from pathlib import Path

SLOW = "fuzz"


def stalling(search, applies):
    from engine.solver.budget import report

    def stalled(*arguments):
        while applies(*arguments) and Path("stall").exists():
            report(0.5)
            time.sleep(0.02)
        return search(*arguments)

    return stalled


async def compiling(_can_reply):
    while Path("compiling").exists():
        await asyncio.sleep(0.02)


if __name__ == "__main__":
    from bot import cli
    from bot.core import kernel_cache
    from bot.core.match import Match
    from bot.terminal import studies
    from engine.solver import perfect

    studies.par = stalling(studies.par, lambda *_: True)
    perfect.hardest_bucket = stalling(perfect.hardest_bucket, lambda _, guess, __: guess == SLOW)
    perfect.BUDGET = 0
    kernel_cache.fill = compiling
    Match.position_key = property(lambda match: match.id)  # or one game's reply would serve the others
    cli.main()
