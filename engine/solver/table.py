"""The table of marks that the search kernels read."""

import hashlib
import threading
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from engine.alphabet import MAX_LETTERS
from engine.lexicon import Lexicon
from engine.marks import Bytes, Indices
from engine.position import Position
from engine.solver import survey_kernels as kernels
from engine.solver.survey import scratch, survey_cost
from engine.solver.survey_kernels import Marks

MAX_BYTES = 64 << 20
_SAMPLED_GUESSES = 128  # a count of them must fit a byte
_building = threading.Lock()


@dataclass(frozen=True, slots=True, eq=False)
class Table:
    marks: Marks  # [word, guess]
    closeness: Bytes  # [word, word]
    guesses: Indices  # each column's index in the lexicon's guesses
    own: Indices  # for each word, the column that guesses it
    key: int  # a hash of `guesses`


def fits(position: Position, guesses: int, times_the_limit: int = 1) -> bool:
    cell = (1 if position.lexicon.length <= 5 else 2) * (1 if position.allowed is None else 2)
    return len(position) * (guesses * cell + len(position)) <= MAX_BYTES * times_the_limit


def table_cost(position: Position, guesses: int) -> int:
    return survey_cost(position, guesses) + 10 * len(position) ** 2


def build(position: Position, guesses: Indices) -> Table:
    """A table with one row for each candidate. `guesses` includes them, and the caller has checked that it `fits`."""
    lexicon, columns = position.lexicon, position.columns
    rows = lexicon.guess_rows.take(guesses, axis=0)
    marks: Marks
    if lexicon.length <= 5:
        marks = np.empty((len(position), len(guesses)), np.uint8)
        words = _five_places(np.ascontiguousarray(columns.letters.T), MAX_LETTERS + 1)
        kernels.tabulate_short(np.ascontiguousarray(_five_places(rows, MAX_LETTERS).T), words, marks)
    else:
        marks = np.empty((len(position), len(guesses)), np.uint16)
        kernels.tabulate_long(rows, columns.letters, columns.counts, scratch(position), marks)
    sampled = np.linspace(0, len(guesses) - 1, _SAMPLED_GUESSES).astype(np.intp)
    closeness = kernels.closeness(marks.take(sampled, axis=1).T.astype(np.uint16, order="C"))
    own = np.searchsorted(guesses, lexicon.answer_as_guess[position.members])
    key = int.from_bytes(hashlib.blake2b(guesses.astype("<i4").tobytes(), digest_size=7).digest())
    return Table(marks, closeness, guesses, own, key)


def whole_table(lexicon: Lexicon) -> Table | None:
    """Return the cached table of every answer against every guess, or None. It usually fits at 4 and 5 letters."""
    if not fits(Position.start(lexicon), len(lexicon.guesses)):
        return None
    with _building:
        return _whole_table(lexicon)


def _five_places(rows: Bytes, filler: int) -> Bytes:
    """Pad four-letter rows with a first letter that is always grey, which leaves their codes unchanged."""
    return rows if rows.shape[1] == 5 else np.insert(rows, 0, filler, axis=1)


@lru_cache(maxsize=4)
def _whole_table(lexicon: Lexicon) -> Table:
    start = Position.start(lexicon)
    return build(start, start.legal)
