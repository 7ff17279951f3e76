"""Have the solver's kernels compiled before anyone needs them, without Numba weighing on an idle bot."""

import asyncio
import hashlib
import logging
import os
import platform
import re
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import platformdirs

import engine.solver

log = logging.getLogger(__name__)
_SETTING = "NUMBA_CACHE_DIR"
_CPU_INFO = Path("/proc/cpuinfo")


def choose_folder() -> Path | None:
    """Point Numba at the user's cache, since the install folder may be read-only. Call it before Numba is imported."""
    folder = Path(os.environ.get(_SETTING) or platformdirs.user_cache_path("absurdle", appauthor=False))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    os.environ[_SETTING] = str(folder)
    return folder


async def fill(can_reply: Callable[[], object] = lambda: None) -> None:
    """Compile in a process of its own, if the cache is stale or damaged. `can_reply` hears of the first stage."""
    folder = choose_folder()
    if folder is None:
        log.warning("No cache folder is writable, so the solver compiles when first used. Set %s to one.", _SETTING)
        return
    stamp = folder / f"compiled-{_fingerprint()}"
    if await asyncio.to_thread(_is_whole, folder, stamp):
        return
    log.info("Compiling the solver, whose cache is new, stale or damaged; classic games can be played meanwhile")
    environment = {name: value for name, value in os.environ.items() if name != "DISCORD_TOKEN"}
    compiler = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "engine.solver.precompile"),
        cwd=Path(engine.solver.__file__).parents[2],
        env=environment,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.DEVNULL,
    )
    try:
        if compiler.stdout and await compiler.stdout.readline():
            can_reply()
        if await compiler.wait():
            log.warning(
                "The solver was not compiled ahead (exit %s), so it will be when first used", compiler.returncode
            )
        else:
            log.info("The solver is compiled")
            with suppress(OSError):
                stamp.write_text(await asyncio.to_thread(_digest, folder))
    finally:
        if compiler.returncode is None:
            compiler.kill()
            await compiler.wait()


def _is_whole(folder: Path, stamp: Path) -> bool:
    try:
        return stamp.read_bytes() == _digest(folder).encode()
    except OSError:
        return False


def _digest(folder: Path) -> str:
    files = sorted(folder.glob(f"*/*_{engine.solver.sources_hash()}-*.nb[ic]"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


def _fingerprint() -> str:
    """Changes whenever Numba would find its cache stale."""
    sources = engine.solver.kernel_sources()
    facts = [sys.version, version("numba"), _processor(), *(f"{file} {file.stat().st_mtime_ns}" for file in sources)]
    return hashlib.sha256("\n".join(facts).encode()).hexdigest()[:16]


def _processor() -> str:
    """Describe the CPU that Numba compiles for, without importing Numba."""
    facts = [platform.machine(), *(os.environ.get(f"NUMBA_CPU_{name}", "") for name in ("NAME", "FEATURES"))]
    try:
        facts += sorted(set(re.findall(r"(?m)^(?:model name|flags|Features|CPU part)\s*:.*", _CPU_INFO.read_text())))
    except OSError:
        facts.append(platform.processor())
    return " ".join(facts)
