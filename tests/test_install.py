"""The wheel holds everything, and works from a folder that cannot be written to."""

import json
import os
import subprocess
import sys
import sysconfig
import zipfile

import pytest
from hatchling.builders.wheel import WheelBuilder

from tests.known_lines import played


@pytest.fixture(scope="module")
def installed(tmp_path_factory, pytestconfig):
    folder = tmp_path_factory.mktemp("installed")
    [wheel] = WheelBuilder(str(pytestconfig.rootpath)).build(directory=str(folder), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder / "site")
    return folder / "site"


def test_the_wheel_holds_the_command_the_lists_their_credits_and_the_migrations(installed, pytestconfig):
    root = pytestconfig.rootpath
    for file in [*root.glob("engine/words/**/*.*"), *root.glob("migrations/*.sql")]:
        assert (installed / file.relative_to(root)).read_bytes() == file.read_bytes()
    assert "absurdle = bot.cli:main" in next(installed.glob("*.dist-info/entry_points.txt")).read_text()


def test_the_perfect_opponent_plays_outside_the_checkout_with_nowhere_to_keep_its_kernels(installed, tmp_path):
    # A file in a folder's place stops root too, which a read-only mode would not.
    (installed / "engine" / "solver" / "__pycache__").touch()
    (home := tmp_path / "home").touch()
    before = sorted(installed.rglob("*"))
    paths = os.pathsep.join([str(installed), sysconfig.get_path("purelib"), sysconfig.get_path("platlib")])
    done = subprocess.run(
        [sys.executable, "-S", "-B", "-m", "bot", "play", "--opponent", "perfect", "--json"],  # -S hides the checkout
        input=b"crane\n",
        capture_output=True,
        cwd=tmp_path,
        env={"PYTHONPATH": paths, "HOME": str(home), "LD_LIBRARY_PATH": os.environ.get("LD_LIBRARY_PATH", "")},
        check=False,
    )
    assert done.stderr == b""
    assert json.loads(done.stdout)["marks"] == played("crane", opponent="perfect").turns[0].marks
    assert sorted(installed.rglob("*")) == before
