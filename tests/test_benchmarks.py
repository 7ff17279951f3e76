import subprocess
import sys

from benchmarks.__main__ import ALL


def test_every_benchmark_runs_at_a_tiny_size_and_the_soak_loses_nothing(pytestconfig):
    command = [sys.executable, "-m", "benchmarks", "--tiny"]
    done = subprocess.run(
        command, cwd=pytestconfig.rootpath, capture_output=True, encoding="utf-8", timeout=300, check=False
    )
    assert done.returncode == 0, done.stdout[-1000:] + done.stderr
    assert set(ALL) <= set(done.stdout.splitlines())
    assert "2 kills: all" in done.stdout
