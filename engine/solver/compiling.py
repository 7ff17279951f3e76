"""How kernels are compiled."""

import hashlib
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

import numba

from engine.solver import kernel_sources

Function = TypeVar("Function", bound=Callable[..., object])
_PLAIN: dict[str, Any] = {"error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """Compile on first use, to run without the GIL. The result is kept on disk if any cache folder is writable."""
    return _entry(function)


def lean_kernel(function: Function) -> Function:
    """A kernel that allocates nothing, so it can skip the reference counts that would swamp a short loop."""
    return _entry(function, _nrt=False)


def step(function: Function) -> Function:
    """A part of a kernel. It allocates nothing, and Python cannot call it."""
    return cast(Function, numba.njit(_nrt=False, no_cpython_wrapper=True, **_PLAIN)(function))


def _entry(function: Function, **options: bool) -> Function:
    # Numba names a cache after its function, and would not notice a change to a step in another file.
    function.__qualname__ += f"_{_sources_hash()}"
    try:
        return cast(Function, numba.njit(nogil=True, cache=True, **_PLAIN, **options)(function))
    except RuntimeError:
        return cast(Function, numba.njit(nogil=True, **_PLAIN, **options)(function))


@cache
def _sources_hash() -> str:
    return hashlib.sha256(b"".join(file.read_bytes() for file in kernel_sources())).hexdigest()[:8]
