import asyncio
import gc
import json
import os
import re
import signal
import threading
import time
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from bot.core import kernel_cache
from engine import Lexicon

# These files reach no cached kernel, so they run first, while the solver compiles. Every other file waits for it.
WITHOUT_KERNELS = re.compile(
    r"""tests/(
        test_install | test_shape
      | test_config | views/\w+ | core/test_(damage|database|files|queues|rate_limit)
      | features/\w+/test_(bad_input|board|coverage|game|overload|retention|time_zones|undo)
      | engine/test_(clues|daily|fuzz|hard_mode|kernel_cache|lexicon|list_forms|pastes)
      | engine/test_(shipped_languages|shipped_words|spelling)
    )\.py""",
    re.VERBOSE,
)
SLOWEST = ("test_demo.py", "test_search.py", "test_coaching.py", "test_every_win.py", "tests/e2e/", "terminal/")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck)
settings.load_profile("seeded")


def pytest_configure(config):
    """Keep the host's settings out, and compile the solver once for every worker and every bot that they start."""
    for name in list(os.environ):
        if name.startswith(("DISCORD_", "ABSURDLE_")) and name != "ABSURDLE_CONFORMANCE":
            del os.environ[name]
    # A shell's background job ignores Ctrl-C, and would pass that on to every program that a test interrupts.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin in each new process
    os.environ.setdefault("NUMBA_CACHE_DIR", str(config.rootpath / ".pytest_cache" / "numba"))
    gc.set_threshold(50_000, 2, 2)  # as in the bot
    if hasattr(config, "workerinput"):
        os.nice(5)  # leaves a whole core to the compiler
    else:
        config.cache.mkdir("compiling").joinpath("busy").touch()
        compiling = threading.Thread(target=compile_the_solver, args=[config])
        compiling.start()
        config.add_cleanup(compiling.join)


def compile_the_solver(config):
    try:
        asyncio.run(kernel_cache.fill())
    finally:
        config.cache.mkdir("compiling").joinpath("busy").unlink(missing_ok=True)


def needs_kernels(item):
    return not WITHOUT_KERNELS.match(item.nodeid)


def pytest_collection_modifyitems(items):
    """Of the files that need kernels, the slowest go first, so that no worker is left with one at the end."""
    items.sort(key=lambda item: (needs_kernels(item), not any(slow in item.nodeid for slow in SLOWEST)))
    gc.freeze()


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    """Wait before any fixture is set up, or a bot that a fixture starts would compile the solver too."""
    for feature in (name for mark in item.iter_markers("needs") for name in mark.args):
        if not (item.config.rootpath / "bot" / "features" / feature).is_dir():
            pytest.skip(f"the feature {feature} has been taken out")
    busy = item.config.cache.mkdir("compiling") / "busy"
    while needs_kernels(item) and busy.exists():
        time.sleep(0.05)


@pytest.fixture(scope="session")
def conformance():
    folder = os.environ.get("ABSURDLE_CONFORMANCE")
    if not folder:
        pytest.skip("ABSURDLE_CONFORMANCE does not name a folder with the original lists and their vectors")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def classic(conformance):
    return Lexicon.load(5, conformance / "classic")


@pytest.fixture(scope="session")
def vectors(conformance):
    return lambda name: json.loads((conformance / "vectors" / f"{name}.json").read_text())
