import argparse
import asyncio
import inspect
import os
import platform
import sys
import tempfile
from pathlib import Path

from benchmarks import (
    busy,
    clicks,
    cold,
    crowd,
    exact,
    game,
    history,
    huge,
    likely,
    load,
    month,
    mornings,
    neighbours,
    openers,
    race_night,
    readers,
    rounds,
    soak,
    solver,
    stored,
    writers,
)
from benchmarks.measuring import Setup
from bot.core import kernel_cache

USUAL = {
    "classic": game.classic,
    "startup": game.startup,
    "picture": game.picture,
    "proofs": solver.proofs,
    "perfect": solver.perfect,
    "ranking": solver.ranking,
    "likely": likely.likely,
    "par": solver.par,
    "mean": exact.mean,
    "exact": exact.exact,
    "refute": openers.refute,
    "bounds": openers.bounds,
    "wins": exact.wins,
    "cold": cold.cold,
    "memory": solver.memory,
    "challenge": solver.challenge,
    "huge": huge.huge,
    "busy": busy.busy,
    "first-game": busy.first_game,
    "stats": stored.stats,
    "history": history.history,
    "neighbours": neighbours.neighbours,
    "readers": readers.readers,
    "writers": writers.writers,
    "crowd": crowd.crowd,
    "rounds": rounds.rounds,
    "clicks": clicks.clicks,
    "race-night": race_night.race_night,
    "growth": load.growth,
    "load": load.load,
    "pressure": load.pressure,
    "overload": load.overload,
}
ALL = USUAL | {"opener": openers.opener, "openers": openers.openers, "lengths": solver.lengths}
ALL |= {"soak": soak.soak, "month": month.month, "mornings": mornings.mornings}


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks")
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(ALL)}; by default all but the last six")
    parser.add_argument("--words", type=Path, help="a folder of five-letter lists for the engine and the solver")
    parser.add_argument("--selby", type=Path, help="Alex Selby's compiled solver, to run beside ours")
    parser.add_argument("--release", type=Path, help="a checkout of an earlier release, for cold to run beside ours")
    parser.add_argument("--kills", type=int, default=1000, help="for the soak")
    parser.add_argument("--servers", type=int, default=10_000, help="for the mornings")
    parser.add_argument("--tiny", action="store_true", help="only check that they run: all of them, at a tiny size")
    options = parser.parse_args()
    if unknown := set(options.names) - set(ALL):
        parser.error(f"there is no benchmark called {', '.join(sorted(unknown))}")
    asyncio.run(kernel_cache.fill())
    words = options.words or "shipped"
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {platform.machine()}, lists: {words}")
    with tempfile.TemporaryDirectory(prefix="absurdle-") as folder:
        sizes = (2, 2) if options.tiny else (options.kills, options.servers)
        setup = Setup(Path(folder), options.words and options.words.resolve(), options.selby, *sizes, options.tiny)
        for name in options.names or (ALL if options.tiny else USUAL):
            print(f"\n{name}", flush=True)
            running = cold.cold(setup, options.release) if name == "cold" else ALL[name](setup)
            if inspect.iscoroutine(running):
                asyncio.run(running)
    sys.exit(1 if setup.missed else 0)


if __name__ == "__main__":
    main()
