"""The table of marks that the search kernels read."""

import threading
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from engine.lexicon import Lexicon
from engine.marks import Bytes, Indices
from engine.position import Position
from engine.solver import survey_kernels as kernels
from engine.solver.survey import scratch, survey_cost

MAX_BYTES = 48 << 20
_SAMPLED_GUESSES = 128  # a count of them must fit a byte
_building = threading.Lock()


@dataclass(frozen=True, slots=True, eq=False)
class Table:
    marks: Bytes  # [word, guess], padded with guesses that tell nothing apart to a multiple of 64
    closeness: Bytes  # [word, word]
    words: Bytes  # the letters of each row
    guesses: Bytes  # the letters of each column
    columns: Indices  # each column's index in the lexicon's guesses


def fits(position: Position, guesses: int) -> bool:
    size = len(position)
    return size * (guesses + size) <= MAX_BYTES and (position.lexicon.length <= 5 or size <= 256)


def table_cost(position: Position, guesses: int) -> int:
    return survey_cost(position, guesses) + 10 * len(position) ** 2


def build(position: Position, guesses: Indices) -> Table:
    """A table with one row for each candidate. The caller has checked that it `fits`."""
    lexicon, columns = position.lexicon, position.columns
    rows = lexicon.guess_rows.take(guesses, axis=0)
    marks = np.zeros((len(position), -(-len(guesses) // 64) * 64), np.uint8)
    words = np.ascontiguousarray(columns.letters.T)
    if lexicon.length <= 5:
        kernels.tabulate_short(np.ascontiguousarray(_five_places(rows, 26).T), _five_places(words, 27), marks)
    else:
        kernels.tabulate_long(rows, columns.letters, columns.counts, scratch(position), marks)
    sampled = np.linspace(0, len(guesses) - 1, _SAMPLED_GUESSES).astype(np.intp)
    closeness = kernels.closeness(np.ascontiguousarray(marks.take(sampled, axis=1).T))
    return Table(marks, closeness, words, rows, guesses)


def whole_table(lexicon: Lexicon) -> Table | None:
    """Every answer against every guess, where that fits: four and five letters, for lists of the usual size."""
    if not fits(Position.start(lexicon), len(lexicon.guesses)):
        return None
    with _building:
        return _whole_table(lexicon)


def _five_places(rows: Bytes, filler: int) -> Bytes:
    """A first letter that matches nothing is always grey, which leaves a code as it is."""
    return rows if rows.shape[1] == 5 else np.insert(rows, 0, filler, axis=1)


@lru_cache(maxsize=4)
def _whole_table(lexicon: Lexicon) -> Table:
    start = Position.start(lexicon)
    return build(start, start.legal)
