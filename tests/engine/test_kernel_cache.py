"""A damaged file in the cache of compiled kernels is compiled again."""

import numba
import pytest

from bot.service.solver import kernel_cache
from engine.solver import compiling


def fresh_kernel():
    def double(number):
        return 2 * number

    return compiling.kernel(double)


DAMAGE = {
    "emptied": lambda data: b"",
    "cut": lambda data: data[: len(data) // 2],
    "zeroed": lambda data: data[: len(data) // 3] + bytes(40) + data[len(data) // 3 + 40 :],
}


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_is_noticed_and_replaced(tmp_path, monkeypatch, suffix, damage):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    assert fresh_kernel()(1) == 2
    (stamp := tmp_path / "stamp").write_text(kernel_cache._digest(tmp_path))
    [file] = tmp_path.glob(f"*/*.{suffix}")
    file.write_bytes(DAMAGE[damage](file.read_bytes()))
    assert not kernel_cache._is_whole(tmp_path, stamp)

    mended, loaded = fresh_kernel(), fresh_kernel()
    assert (mended(2), loaded(3)) == (4, 6)
    assert [len(each.stats.cache_hits) for each in (mended, loaded)] == [0, 1]


def test_a_cache_that_was_filled_on_another_processor_is_stale(tmp_path, monkeypatch):
    monkeypatch.setattr(kernel_cache, "_CPU_INFO", info := tmp_path / "cpuinfo")
    stamps = []
    for flags, speed in (("sse2", 2000), ("sse2", 3000), ("sse2 avx2", 3000)):
        info.write_text(f"cpu MHz\t: {speed}\nflags\t: {flags}\n")
        stamps.append(kernel_cache._fingerprint())
    assert stamps[0] == stamps[1] != stamps[2]
