"""Choose the folder in which Numba keeps the compiled kernels, and check it for damage, without importing Numba."""

import hashlib
import os
import platform
import re
import shutil
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from importlib.metadata import version
from pathlib import Path

import platformdirs

STAGES = ("short-search", "long-search", "short-mean", "long-mean")  # of `precompile`, as players need them
_CPU_INFO = Path("/proc/cpuinfo")
_ROOM = 32 << 20  # bytes that must be free, because a kernel's first call fails if Numba cannot save the kernel

only_cached = ContextVar("only_cached", default=False)  # whether a kernel that is not cached raises `NotCompiled`


class NotCompiled(Exception):
    """A kernel is not in the cache yet. `load` loads the kernel, or raises this exception again."""

    def __init__(self, load: Callable[[], object]) -> None:
        self.load = load


def choose() -> Path | None:
    """Create and return the folder for these sources, versions and CPU. Return None if it cannot be written."""
    root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_path("absurdle", appauthor=False)
    folder = Path(root).absolute() / f"kernels-{_fingerprint()}"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        if shutil.disk_usage(folder).free > _ROOM:
            return folder
    return None


def check(folder: Path) -> str:
    """Empty the folder if it is damaged, since Numba would run damaged code. Return a hash of the files that remain.

    An empty stamp file is named for the hashes of the files' names and of their contents. Numba adds a file whenever it
    compiles, so new names get a new stamp, and the same names with other contents mean damage.
    """
    with suppress(OSError):
        files = sorted(folder.glob("*/*.nb[ic]"))
        names = _hash("".join(file.name for file in files).encode())
        stamp = folder / f"{names}-{_hash(b''.join(file.read_bytes() for file in files))}"
        if stamp.exists() or not any(folder.glob(f"{names}-*")):
            stamp.touch()
            return stamp.name
        shutil.rmtree(folder)
    return ""


def _fingerprint() -> str:
    """Hash all that the compiled code depends on. Numba itself would miss a change to a step in another file."""
    solver = Path(__file__).parent
    sources = [*sorted(solver.glob("*_kernels.py")), solver / "workspace.py", solver / "compiling.py"]
    facts = [sys.version, version("numba"), version("llvmlite"), platform.machine()]
    facts += [os.environ.get(f"NUMBA_CPU_{name}", "") for name in ("NAME", "FEATURES")]
    facts += [f"{file} {file.stat().st_mtime_ns} {_hash(file.read_bytes())}" for file in sources]
    try:
        facts += sorted(set(re.findall(r"(?m)^(?:model name|flags|Features|CPU part)\s*:.*", _CPU_INFO.read_text())))
    except OSError:
        facts.append(platform.processor())
    return _hash("\n".join(facts).encode())


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
