"""Compile the solver's kernels ahead of time in another process, so that an idle bot does not load Numba."""

import asyncio
import logging
import os
import shutil
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from engine.solver import cache_folder

log = logging.getLogger(__name__)


async def fill(has_begun: Callable[[], object] = lambda: None) -> None:
    """Compile every kernel that is not cached. Call `has_begun` once the first kernel is in the cache."""
    folder = cache_folder.choose()
    if folder is None:
        log.warning("No cache folder is writable, so the solver compiles when first used. Set NUMBA_CACHE_DIR to one.")
        return
    if (await _mark_of_completion(folder)).exists():
        return
    log.info("Compiling the solver, whose cache is new, stale or damaged; classic games can be played meanwhile")
    for stage in cache_folder.STAGES:  # Each has its own process, because Numba never frees what it compiles with.
        if code := await _compile(stage, folder, has_begun):
            log.warning("The solver was not compiled ahead (exit %s), so it will be when first used", code)
            shutil.rmtree(folder, ignore_errors=True)  # A file may have been damaged before it was stamped.
            return
    log.info("The solver is compiled")
    with suppress(OSError):
        (await _mark_of_completion(folder)).touch()


async def _compile(stage: str, folder: Path, has_begun: Callable[[], object]) -> int:
    environment = {name: value for name, value in os.environ.items() if name != "DISCORD_TOKEN"}
    compiler = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "engine.solver.precompile", stage),
        cwd=Path(cache_folder.__file__).parents[2],
        env=environment | {"NUMBA_CACHE_DIR": str(folder.parent), "OPENBLAS_NUM_THREADS": "1"},
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.DEVNULL,
    )
    try:
        if compiler.stdout and await compiler.stdout.readline():
            has_begun()
        return await compiler.wait()
    finally:
        if compiler.returncode is None:
            compiler.kill()
            await compiler.wait()


async def _mark_of_completion(folder: Path) -> Path:
    """Check the folder, and name the file whose presence says that its current contents include every kernel."""
    return folder / f"complete-{await asyncio.to_thread(cache_folder.check, folder)}"
