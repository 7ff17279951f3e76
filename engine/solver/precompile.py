"""Run every kernel once, which leaves them all in Numba's cache: `python -m engine.solver.precompile [STAGE...]`."""

import gc
import sys
from collections.abc import Sequence

from engine.lexicon import Lexicon
from engine.position import Position
from engine.solver.bound_kernels import renumber
from engine.solver.budget import SECOND, Budget
from engine.solver.cache_folder import STAGES
from engine.solver.likely import rank_likely
from engine.solver.mean import MeanSearch
from engine.solver.search import Search
from engine.solver.survey import survey
from engine.solver.table import build


def _start(ending: str) -> Position:
    return Position.start(Lexicon(letter + ending for letter in "bchlmpw"))


def compile_short_reply() -> None:
    """Compile the kernels that the perfect opponent needs for words of up to five letters."""
    Search(Budget(SECOND)).within(_start("atch"), 3)


def precompile(stages: Sequence[str] = STAGES) -> None:
    for stage in stages:
        position = _start("atch" if "short" in stage else "atches")  # Marks of over five letters take two bytes.
        facts, search = survey(position), Search(Budget(SECOND))
        if "search" in stage:
            search.within(position, 3)
            search.may_win_in_three(facts, facts.guesses)
            search.may_force_in_three(position, facts.kept)
        else:
            MeanSearch(SECOND).best(position)
            renumber(build(position, position.legal).marks)
            rank_likely(position, position.lexicon, 1, guesses_made=0, polite=False, work=0)


if __name__ == "__main__":
    gc.freeze()  # or every collection would walk over Numba's modules
    survey(_start("atch"))
    print("Hints are compiled.", flush=True)
    precompile(sys.argv[1:] or STAGES)
