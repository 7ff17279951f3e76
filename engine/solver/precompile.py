"""Run every kernel once, which leaves them all in Numba's cache: `python -m engine.solver.precompile`."""

from engine.lexicon import Lexicon
from engine.position import Position
from engine.solver.budget import SECOND, Budget
from engine.solver.search import Search
from engine.solver.survey import survey


def precompile() -> None:
    for ending in ("atch", "atches"):  # codes that fit a byte, and codes that do not
        position = Position.start(Lexicon(letter + ending for letter in "bchlmpw"))
        survey(position)
        Search(Budget(SECOND)).within(position, 3)


if __name__ == "__main__":
    precompile()
