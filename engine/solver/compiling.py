"""Decorators that compile the solver's kernels with Numba. The classes use its internals, so its version is capped."""

import atexit
import threading
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler, CompileResult, Flags

from engine.solver import cache_folder

Function = TypeVar("Function", bound=Callable[..., object])
_PLAIN: dict[str, Any] = {"error_model": "numpy", "no_cfunc_wrapper": True}
# This private option turns off reference counting, and has no public equivalent. It is kept because a search at four or
# five letters takes about a quarter longer without it.
_NO_ALLOCATION: dict[str, Any] = {"_nrt": False}
_DEFAULT_FLAGS = Flags().values()
# Numba has one cache setting for the whole process, and several threads may import kernels at once.
_CACHE_SETTING_LOCK = threading.Lock()


def kernel(function: Function, **options: bool) -> Function:
    """Compile on first use, to run without the GIL. The result is kept on disk if the cache folder is writable."""
    with _CACHE_SETTING_LOCK:
        folder, usual = _checked_folder(), numba.config.CACHE_DIR
        numba.config.CACHE_DIR = str(folder or usual)
        try:
            jit = numba.njit(nogil=True, cache=bool(folder), pipeline_class=_KernelCompiler, **_PLAIN, **options)
            return cast(Function, jit(function))
        finally:
            numba.config.CACHE_DIR = usual  # A program that imports the engine may have kernels of its own.


def lean_kernel(function: Function) -> Function:
    """Compile a kernel that allocates nothing, so that it can skip reference counting."""
    return kernel(function, **_NO_ALLOCATION)


def step(function: Function) -> Function:
    """Compile a part of a kernel. A step allocates nothing, and Python cannot call it."""
    compiled = numba.njit(no_cpython_wrapper=True, pipeline_class=_StepCompiler, **_NO_ALLOCATION, **_PLAIN)(function)
    template = compiled.get_call_template  # Numba would compile the step again for each constant argument.
    compiled.get_call_template = lambda types, named: template(tuple(map(numba.types.unliteral, types)), named)
    return cast(Function, compiled)


class _Flags(Flags):  # type: ignore[misc]
    """Numba compares its options whenever it looks up an operator. Its own `values` makes that lookup slow."""

    def values(self) -> dict[str, object]:
        return {**_DEFAULT_FLAGS, **self._values}


class _KernelCompiler(Compiler):  # type: ignore[misc]
    def compile_extra(self, func: Callable[..., object]) -> CompileResult:
        self.state.flags = _Flags(self.state.flags)
        return super().compile_extra(func)


class _StepLibrary(JITCodeLibrary):  # type: ignore[misc]
    """A step's code, which is only linked into kernels and optimised there.

    Numba would also optimise each step and generate its machine code, alone and again in every step that calls it.
    """

    def _optimize_functions(self, ll_module: Any) -> None:  # noqa: ANN401 - llvmlite has no types
        ll_module.data_layout = self._final_module.data_layout

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _StepCompiler(_KernelCompiler):
    def compile_extra(self, func: Callable[..., object]) -> CompileResult:
        context = self.state.targetctx
        self.state.library, self.state.flags.no_compile = _StepLibrary(context.codegen(), func.__name__), True
        result = super().compile_extra(func)
        key = object().__sizeof__  # Numba finds a step by its entry point, which must be a distinct built-in function.
        context.insert_user_function(key, result.fndesc, [result.library])
        return result._replace(entry_point=key, type_annotation=None, metadata=None)


class _CacheMiss(event.Listener):  # type: ignore[misc]
    """Refuse to compile a kernel where the caller would rather wait for another process to compile it."""

    def on_start(self, started: event.Event) -> None:
        if cache_folder.only_cached.get():
            raise cache_folder.NotCompiled(partial(started.data["dispatcher"].compile, started.data["args"]))

    def on_end(self, ended: event.Event) -> None:
        pass


event.register("numba:compile", _CacheMiss())


@cache
def _checked_folder() -> Path | None:
    if folder := cache_folder.choose():
        cache_folder.check(folder)
        atexit.register(cache_folder.check, folder)  # This stamps whatever the process has compiled.
    return folder
