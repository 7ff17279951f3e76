"""Hold the tables, memo and budget of one search, and run kernels on positions with them."""

from collections.abc import Callable

import numpy as np
from cachetools import LRUCache

from engine.marks import Indices
from engine.position import Position
from engine.solver import table as tables
from engine.solver import workspace
from engine.solver.budget import SECOND, Budget
from engine.solver.survey_kernels import Longs
from engine.solver.table import Table
from engine.solver.workspace import Node, Workspace

_CALL = 30_000  # the work charged for each call from Python into a kernel
_LONG, _ROOM_IF_LONG = 15 * SECOND, 4  # a budget beyond any in the bot may have a table of 4 times the usual limit
_KEPT = 3  # tables kept at once: two buckets that are being compared, and a spare


class Workbench:
    """A workbench serves one lexicon and one mode. With a memo of its own, no other search affects its results."""

    def __init__(self, budget: Budget, memo: Longs) -> None:
        self.budget, self._memo, self._is_long = budget, memo, budget.left >= _LONG
        self._spaces: LRUCache[tuple[bytes, bool], Workspace] = LRUCache(_KEPT)

    @staticmethod
    def is_shared(position: Position) -> bool:
        """Return whether the position can use its lexicon's whole table, for which a search is not charged."""
        lexicon = position.lexicon
        return position.allowed is None and tables.fits(Position.start(lexicon), len(lexicon.guesses))

    def takes(self, position: Position) -> bool:
        room = _ROOM_IF_LONG if self._is_long and position.allowed is None else 1
        return self.is_shared(position) or tables.fits(position, len(position.legal), room)

    def run(self, position: Position, kernel: Callable[[Workspace, Node], int], only: Indices | None = None) -> int:
        """Run a kernel on a position that `takes` accepts, trying every legal guess or `only` those given."""
        shared, hard = only is None and self.is_shared(position), position.allowed is not None
        name = b"" if shared else position.digest, only is None
        self.budget.spend(_CALL)
        if name not in self._spaces:
            if len(self._spaces) == _KEPT:
                self._spaces.popitem()  # Free a table before building the next, to keep the peak memory down.
            table = (shared and tables.whole_table(position.lexicon)) or self._build(position, only)
            self._spaces[name] = self._lay_out(position, table)
        space = self._spaces[name]
        rows = position.members if shared else np.arange(len(position))
        return workspace.run(space, self.budget, lambda: kernel(space, workspace.root(space, rows, hard=hard)))

    def _lay_out(self, position: Position, table: Table) -> Workspace:
        spare_columns = 0 if position.allowed is None else workspace.hard_mode_columns(table)
        return workspace.lay_out(position.lexicon, table, self._memo, spare_columns)[0]

    def _build(self, position: Position, only: Indices | None) -> Table:
        guesses = position.legal if only is None else only
        self.budget.reserve(tables.table_cost(position, len(guesses)))
        return tables.build(position, guesses)
