"""Check a year of players' own dailies: `python -m tools.dailies`. It exits 1 if a day falls short of its shape."""

import argparse
import sys
import time
from collections import Counter
from datetime import date, timedelta
from pathlib import Path

from bot.core.wordlists import WordLists
from engine import Game, Lexicon, Outcome
from engine.languages import ENGLISH, codes
from engine.puzzle import Puzzle, Shape, shape_of
from engine.solver.puzzles import choose_daily


def faults(puzzle: Puzzle, shape: Shape, lexicon: Lexicon) -> list[str]:
    """The line is replayed from the start, against the real opponent."""
    game = Game(puzzle.rules, lexicon)
    for guess in (*(turn.guess for turn in puzzle.opening), *puzzle.line):
        game.guess(guess)
    checks = {
        "not of its shape": puzzle.has(shape),
        "its line does not win": game.outcome is Outcome.WON,
        "its line has a rare word": all(map(lexicon.is_familiar, puzzle.line)),
    }
    return [fault for fault, holds in checks.items() if not holds]


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.dailies", description=__doc__)
    parser.add_argument("--start", type=date.fromisoformat, default=date.today())  # noqa: DTZ011
    parser.add_argument("--days", type=int, default=365)
    parser.add_argument("--words", type=Path, help="a folder of your own lists")
    parser.add_argument("--language", choices=codes(), default=ENGLISH)
    options = parser.parse_args()
    lists, pars, openings, times, failed = WordLists(options.words), Counter[int](), set(), [], 0
    for day in (options.start + timedelta(number) for number in range(options.days)):
        shape, began = shape_of(day, lists.lengths(options.language)), time.perf_counter()
        puzzle = choose_daily(day, lists.current(shape.length, options.language), shape)
        times.append(time.perf_counter() - began)
        opening = " ".join(turn.guess.upper() for turn in puzzle.opening)
        found = faults(puzzle, shape, lists.current(shape.length, options.language))
        facts = f"{puzzle.opening[-1].remaining:>3} words  par {puzzle.par}  {puzzle.ways:>2} ways"
        print(f"{day:%a %Y-%m-%d}  {opening:<12} {facts}  {' '.join(puzzle.line)}", *found, sep="  ", flush=True)
        pars[puzzle.par] += 1
        openings.add(opening)
        failed += bool(found)
    print(", ".join(f"par {par} on {days} days" for par, days in sorted(pars.items())))
    print(
        f"{len(openings)} different openings; {failed} days fall short; the slowest took {max(times):.1f} s to choose"
    )
    sys.exit(bool(failed))


if __name__ == "__main__":
    main()
