"""One search's tables, memo and budget: everything that it takes to put a position to a kernel."""

from collections.abc import Callable

import numpy as np

from engine.marks import Indices
from engine.position import Position
from engine.solver import table as tables
from engine.solver import workspace
from engine.solver.budget import Budget
from engine.solver.table import Table
from engine.solver.workspace import Node, Workspace

_CALL = 30_000  # the work of getting from Python into a kernel
_KEPT = 3  # tables: a bucket's, its rival's, and one for a glance


class Workbench:
    """For one lexicon and one mode. The memo is its own, so what ran before cannot change where its budget ends."""

    def __init__(self, budget: Budget, memo_bits: int) -> None:
        self.budget = budget
        self._memo = workspace.new_memo(memo_bits)
        self._spaces: dict[tuple[bytes, bool], tuple[Table, Workspace]] = {}

    @staticmethod
    def is_shared(position: Position) -> bool:
        """Whether the position can use its lexicon's whole table, which costs a search nothing."""
        lexicon = position.lexicon
        return position.allowed is None and tables.fits(Position.start(lexicon), len(lexicon.guesses))

    def takes(self, position: Position) -> bool:
        return self.is_shared(position) or tables.fits(position, len(position.legal))

    def run(self, position: Position, kernel: Callable[[Workspace, Node], int], only: Indices | None = None) -> int:
        """Run a kernel on a position that this `takes`: with its legal guesses, or `only` some of them."""
        shared, hard = only is None and self.is_shared(position), position.allowed is not None
        name = b"" if shared else position.digest, only is None
        self.budget.spend(_CALL)
        if name not in self._spaces:
            if len(self._spaces) == _KEPT:
                del self._spaces[next(iter(self._spaces))]
            table = (shared and tables.whole_table(position.lexicon)) or self._build(position, only)
            self._spaces[name] = table, workspace.lay_out(position.lexicon, table, self._memo, hard=hard)
        table, space = self._spaces[name] = self._spaces.pop(name)
        rows = position.members if shared else np.arange(len(position))
        return workspace.run(space, self.budget, lambda: kernel(space, workspace.root(space, table, rows, hard=hard)))

    def _build(self, position: Position, only: Indices | None) -> Table:
        guesses = position.legal if only is None else only
        self.budget.reserve(tables.table_cost(position, len(guesses)))
        return tables.build(position, guesses)
