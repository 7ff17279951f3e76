"""Ranking and search. Modules that reach a kernel import Numba, so import them only when they are needed."""

from pathlib import Path


def kernel_sources() -> list[Path]:
    """The files whose change makes the compiled kernels stale."""
    folder = Path(__file__).parent
    return [*sorted(folder.glob("*_kernels.py")), *folder.glob("workspace.py")]
