"""The best openers of the shipped lists, which take too long to prove on request. `tools.openers` rebuilds them."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from engine.position import Position

FILE = Path(__file__).parents[1] / "words" / "openers.json"
TOP = 5


@dataclass(frozen=True, slots=True)
class Openers:
    lists: str  # their language and length, for whoever reads the file
    effort: int  # in seconds, as given to each search
    totals: dict[str, int]  # the `TOP` best by the mean, the best first, with any crude words among them
    left: int  # openers that were not ruled out of that list
    needed: int  # the fewest guesses that were found to be sure to win
    sure: list[str]  # up to `TOP` openers that achieve it
    is_fewest: bool  # whether it is proved that fewer guesses cannot be sure to win

    @property
    def is_proved(self) -> bool:
        return self.is_fewest and not self.left


def look_up(position: Position) -> Openers | None:
    """Return the openers if this is the start of a game in normal mode, on lists that are in the book."""
    lexicon = position.lexicon
    is_start = position.allowed is None and len(position) == len(lexicon.answers)
    return read().get(lexicon.id) if is_start else None


@cache
def read() -> dict[str, Openers]:
    """Return the book, by each lexicon's id."""
    return {id_: Openers(**entry) for id_, entry in json.loads(FILE.read_bytes()).items()}
