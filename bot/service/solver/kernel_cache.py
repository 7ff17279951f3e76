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


async def fill(can_reply: Callable[[], object] = lambda: None) -> None:
    """Compile every kernel that is not cached. Call `can_reply` once the perfect opponent can play short words."""
    folder = cache_folder.choose()
    if folder is None:
        log.warning("No cache folder is writable, so the solver compiles when first used. Set NUMBA_CACHE_DIR to one.")
        return
    if (await _mark_of_completion(folder)).exists():
        return
    log.info("Compiling the solver, whose cache is new, stale or damaged; classic games can be played meanwhile")
    environment = {name: value for name, value in os.environ.items() if name != "DISCORD_TOKEN"}
    compiler = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "engine.solver.precompile"),
        cwd=Path(cache_folder.__file__).parents[2],
        env=environment | {"NUMBA_CACHE_DIR": str(folder.parent)},
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.DEVNULL,
    )
    try:
        if compiler.stdout and await compiler.stdout.readline():
            can_reply()
        if code := await compiler.wait():
            log.warning("The solver was not compiled ahead (exit %s), so it will be when first used", code)
            shutil.rmtree(folder, ignore_errors=True)  # A file may have been damaged before it was stamped.
        else:
            log.info("The solver is compiled")
            with suppress(OSError):
                (await _mark_of_completion(folder)).touch()
    finally:
        if compiler.returncode is None:
            compiler.kill()
            await compiler.wait()


async def _mark_of_completion(folder: Path) -> Path:
    """Check the folder, and name the file whose presence says that its current contents include every kernel."""
    return folder / f"complete-{await asyncio.to_thread(cache_folder.check, folder)}"
