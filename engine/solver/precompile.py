"""Run every kernel once, which leaves them all in Numba's cache: `python -m engine.solver.precompile`."""

from engine.lexicon import Lexicon
from engine.position import Position
from engine.solver.bound_kernels import renumber
from engine.solver.budget import SECOND, Budget
from engine.solver.likely import rank_likely
from engine.solver.mean import MeanSearch
from engine.solver.search import Search
from engine.solver.survey import survey
from engine.solver.table import build


def compile_short_reply() -> None:
    """Compile the kernels that the perfect opponent needs for words of up to five letters."""
    Search(Budget(SECOND)).within(Position.start(Lexicon(letter + "atch" for letter in "bchlmpw")), 3)


def precompile() -> None:
    for ending in ("atch", "atches"):  # Marks of five letters fit in a byte; longer ones need other kernels.
        lexicon = Lexicon(letter + ending for letter in "bchlmpw")
        position, search = Position.start(lexicon), Search(Budget(SECOND))
        search.within(position, 3)
        facts = survey(position)
        search.may_win_in_three(facts, facts.guesses)
        search.may_force_in_three(position, facts.kept)
        MeanSearch(SECOND).best(position)
        renumber(build(position, position.legal).marks)
        rank_likely(position, lexicon, 1, guesses_made=0, polite=False, work=0)


if __name__ == "__main__":
    compile_short_reply()
    print("A short reply is compiled.", flush=True)
    precompile()
