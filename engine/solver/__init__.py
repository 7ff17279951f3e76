"""Ranking and search. Modules that reach a kernel import Numba, so import them only when they are needed."""

import hashlib
from functools import cache
from pathlib import Path


def kernel_sources() -> list[Path]:
    """The files whose change makes the compiled kernels stale."""
    folder = Path(__file__).parent
    return [*sorted(folder.glob("*_kernels.py")), folder / "workspace.py", folder / "compiling.py"]


@cache
def sources_hash() -> str:
    """It is in the name of each compiled kernel's files."""
    return hashlib.sha256(b"".join(file.read_bytes() for file in kernel_sources())).hexdigest()[:8]
