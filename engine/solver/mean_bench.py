"""The workbench of the search for the mean. Its tables are its own: renumbered, and with spare columns."""

from engine.marks import Indices
from engine.position import Position
from engine.solver import workspace
from engine.solver.bound_kernels import renumber
from engine.solver.budget import Budget
from engine.solver.table import Table
from engine.solver.workbench import Workbench
from engine.solver.workspace import Workspace

_RENUMBERED = 64  # words; with fewer, renumbering costs more than the tighter bounds save
_MOST_WITH_OWN_TABLES = 8  # threads, since each may then hold several large ones
_TEAM_SPARE_BYTES = 2 << 30  # for the spare columns of all its threads, which limits their number


class MeanBench(Workbench):
    @classmethod
    def team(cls, position: Position, budget: Budget, threads: int, memo_bits: int) -> list["MeanBench"]:
        """Return a bench for each of up to `threads` threads. They share a memo, and the table if that fits."""
        memo, hard = workspace.new_memo(memo_bits), position.allowed is not None
        benches = [cls(budget, memo) for _ in range(threads)]
        if not benches[0].takes(position):
            return benches[:_MOST_WITH_OWN_TABLES]
        table = benches[0]._build(position, None)
        spare = _spare_columns(table, hard=hard)
        del benches[max(1, _TEAM_SPARE_BYTES // (len(position) * spare * table.marks.itemsize)) :]
        for bench, space in zip(
            benches, workspace.lay_out(position.lexicon, table, memo, spare, len(benches)), strict=True
        ):
            bench._spaces[position.digest, True] = space
        return benches

    @staticmethod
    def is_shared(position: Position) -> bool:
        return False

    def _lay_out(self, position: Position, table: Table) -> Workspace:
        spare = _spare_columns(table, hard=position.allowed is not None)
        return workspace.lay_out(position.lexicon, table, self._memo, spare)[0]

    def _build(self, position: Position, only: Indices | None) -> Table:
        table = super()._build(position, only)
        if len(position) >= _RENUMBERED:
            self.budget.reserve((400 + 4 * len(position)) * len(position.legal))
            renumber(table.marks)
        return table


def _spare_columns(table: Table, *, hard: bool) -> int:
    """Long words, whose marks take two bytes, are seldom searched deeply enough to need narrowing twice."""
    return workspace.hard_mode_columns(table) if hard else 1 + 3 * len(table.guesses) // (2 * table.marks.itemsize)
