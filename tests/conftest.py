import asyncio
import json
import os
import signal
import threading
import time
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from bot.service.solver import kernel_cache
from engine import Lexicon

SLOWEST = ("test_install.py", "tests/engine/test_search.py", "tests/e2e/")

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
    if not hasattr(config, "workerinput"):  # meanwhile the workers start, and collect the tests
        config.cache.mkdir("compiling").joinpath("busy").touch()
        threading.Thread(target=compile_the_solver, args=[config]).start()


def compile_the_solver(config):
    try:
        asyncio.run(kernel_cache.fill())
    finally:
        config.cache.mkdir("compiling").joinpath("busy").unlink(missing_ok=True)


def pytest_collection_modifyitems(config, items):
    """The slowest files go first, so that no worker is left with one at the end."""
    items.sort(key=lambda item: not any(slow in item.nodeid for slow in SLOWEST))
    while config.cache.mkdir("compiling").joinpath("busy").exists():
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
