"""How kernels are compiled."""

import hashlib
import pickle
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import IndexDataCacheFile

from engine.solver import sources_hash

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
    function.__qualname__ += f"_{sources_hash()}"
    try:
        compiled = numba.njit(nogil=True, cache=True, **_PLAIN, **options)(function)
    except RuntimeError:
        return cast(Function, numba.njit(nogil=True, **_PLAIN, **options)(function))
    compiled._cache._cache_file.__class__ = _CheckedFiles
    return cast(Function, compiled)


class _CheckedFiles(IndexDataCacheFile):  # type: ignore[misc]
    """A damaged file counts as missing. Numba would raise at every use, or run whatever machine code it found."""

    def load(self, key: object) -> object:
        with suppress(Exception):
            digest, saved = super().load(key)
            if hashlib.sha256(saved).digest() == digest and (entry := pickle.loads(saved))[0] == key:
                return entry[1]
        return None

    def save(self, key: object, data: object) -> None:
        saved = self._dump((key, data))
        with suppress(OSError):
            super().save(key, (hashlib.sha256(saved).digest(), saved))

    def _load_index(self) -> dict[object, str]:
        with suppress(Exception):
            return dict(super()._load_index())
        return {}
