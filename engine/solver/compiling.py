"""Decorators that compile the solver's kernels with Numba."""

import atexit
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

from engine.solver import cache_folder

Function = TypeVar("Function", bound=Callable[..., object])
_PLAIN: dict[str, Any] = {"error_model": "numpy", "no_cfunc_wrapper": True}
# This private option turns off reference counting, and has no public equivalent. It is kept because a search at four or
# five letters takes about a quarter longer without it.
_NO_ALLOCATION: dict[str, Any] = {"_nrt": False}
# Numba has one cache setting for the whole process, and several threads may import kernels at once.
_CACHE_SETTING_LOCK = threading.Lock()


def kernel(function: Function, **options: bool) -> Function:
    """Compile on first use, to run without the GIL. The result is kept on disk if the cache folder is writable."""
    with _CACHE_SETTING_LOCK:
        folder, usual = _checked_folder(), numba.config.CACHE_DIR
        numba.config.CACHE_DIR = str(folder or usual)
        try:
            return cast(Function, numba.njit(nogil=True, cache=bool(folder), **_PLAIN, **options)(function))
        finally:
            numba.config.CACHE_DIR = usual  # A program that imports the engine may have kernels of its own.


def lean_kernel(function: Function) -> Function:
    """Compile a kernel that allocates nothing, so that it can skip reference counting."""
    return kernel(function, **_NO_ALLOCATION)


def step(function: Function) -> Function:
    """Compile a part of a kernel. A step allocates nothing, and Python cannot call it."""
    return cast(Function, numba.njit(no_cpython_wrapper=True, **_NO_ALLOCATION, **_PLAIN)(function))


@cache
def _checked_folder() -> Path | None:
    if folder := cache_folder.choose():
        cache_folder.check(folder)
        atexit.register(cache_folder.check, folder)  # This stamps whatever the process has compiled.
    return folder
