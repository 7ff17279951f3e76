"""The cache of compiled kernels is reused while it is sound, and emptied when it is damaged."""

import os
import shutil
import subprocess
import sys

import pytest

from engine.solver import cache_folder

PROGRAM = """
from engine.solver.compiling import kernel

@kernel
def double(number):
    return 2 * number

print(double(21), "loaded" if double.stats.cache_hits else "compiled")
"""
ONLY_CACHED = """
from engine.solver.cache_folder import NotCompiled, only_cached

only_cached.set(True)
try:
    double(0.5)
except NotCompiled as missing:
    only_cached.set(False)
    print(len(double.signatures), missing.load()(0.5))
"""
ON_MANY_THREADS = """
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numba

from engine.solver.compiling import kernel

numba.config.CACHE_DIR = "the program's own"
sys.setswitchinterval(1e-6)
with ThreadPoolExecutor(8) as pool:
    kernels = list(pool.map(kernel, [lambda: 0] * 200))
print(numba.config.CACHE_DIR, *{Path(each.stats.cache_path).parent for each in kernels}, sep="\\n")
"""
DAMAGE = {
    "emptied": lambda data: b"",
    "cut": lambda data: data[: len(data) // 2],
    "zeroed": lambda data: data[: len(data) // 3] + bytes(40) + data[len(data) // 3 + 40 :],
}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    folder = cache_folder.choose()
    (folder / "solver").mkdir()
    for suffix in ("nbi", "nbc"):
        (folder / "solver" / f"first.{suffix}").write_bytes(b"machine code" * 50)
    return folder


@pytest.fixture
def run(tmp_path, pytestconfig):
    """A function that runs a program in `tmp_path`, with its cache there too, and returns what it prints."""
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path), "PYTHONPATH": str(pytestconfig.rootpath)}

    def run(program):
        return subprocess.check_output([sys.executable, program], cwd=tmp_path, env=environment, text=True).strip()

    return run


def test_a_kernel_is_compiled_once_and_again_after_damage(tmp_path, run):
    (program := tmp_path / "program.py").write_text(PROGRAM)
    assert run(program) == "42 compiled"
    [file] = tmp_path.glob("kernels-*/*/*.nbc")
    file.write_bytes(b"")
    assert [run(program), run(program)] == ["42 compiled", "42 loaded"]


def test_a_caller_can_refuse_to_compile_a_kernel_and_load_it_later(tmp_path, run):
    (program := tmp_path / "program.py").write_text(PROGRAM + ONLY_CACHED)
    assert run(program).splitlines() == ["42 compiled", "1 1.0"]


def test_kernels_made_on_many_threads_share_one_folder_and_leave_numbas_setting_as_it_was(tmp_path, folder, run):
    (program := tmp_path / "program.py").write_text(ON_MANY_THREADS)
    assert run(program).splitlines() == ["the program's own", str(folder)]


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_empties_the_folder(folder, suffix, damage):
    cache_folder.check(folder)
    [file] = folder.glob(f"*/*.{suffix}")
    file.write_bytes(DAMAGE[damage](file.read_bytes()))
    cache_folder.check(folder)
    assert not list(folder.glob("*/*"))


def test_a_newly_compiled_kernel_is_not_damage(folder):
    before = cache_folder.check(folder)
    for name in ("first.nbi", "second.nbc"):
        (folder / "solver" / name).write_bytes(b"more")
    assert cache_folder.check(folder) != before
    assert len(list(folder.glob("*/*"))) == 3


def test_a_full_disk_is_not_used(folder, monkeypatch):
    full = shutil.disk_usage(folder)._replace(free=0)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: full)
    assert cache_folder.choose() is None


def test_another_processor_gets_another_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(cache_folder, "_CPU_INFO", info := tmp_path / "cpuinfo")
    folders = []
    for flags, speed in (("sse2", 2000), ("sse2", 3000), ("sse2 avx2", 3000)):
        info.write_text(f"cpu MHz\t: {speed}\nflags\t: {flags}\n")
        folders.append(cache_folder.choose())
    assert folders[0] == folders[1] != folders[2]
