"""How kernels are compiled."""

from collections.abc import Callable
from typing import TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., object])


def kernel(function: Function) -> Function:
    """Compile on first use, to run without the GIL. The result is kept on disk if any cache folder is writable."""
    try:
        return cast(Function, numba.njit(nogil=True, cache=True, error_model="numpy")(function))
    except RuntimeError:
        return cast(Function, numba.njit(nogil=True, error_model="numpy")(function))


def step(function: Function) -> Function:
    """A part of a kernel. It allocates nothing, so it can skip the reference counts that would swamp a short loop."""
    return cast(Function, numba.njit(_nrt=False, error_model="numpy")(function))
