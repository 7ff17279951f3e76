"""The wheel holds everything, and works from a folder that cannot be written to."""

import json
import os
import re
import subprocess
import sys
import sysconfig
import tomllib
import zipfile
from importlib.metadata import packages_distributions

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
    for pattern, folder in (
        ("engine/words/**/*.*", installed),
        ("migrations/*.sql", installed / "bot" / "core"),
    ):
        for file in root.glob(pattern):
            assert (folder / file.relative_to(root)).read_bytes() == file.read_bytes()
    assert "absurdle = bot.cli:main" in next(installed.glob("*.dist-info/entry_points.txt")).read_text()


def test_the_solver_works_outside_the_checkout_with_nowhere_to_keep_its_kernels(installed, tmp_path):
    # A file in a folder's place stops root too, which a read-only mode would not.
    (installed / "engine" / "solver" / "__pycache__").touch()
    (home := tmp_path / "home").touch()
    before = sorted(installed.rglob("*"))
    paths = os.pathsep.join([str(installed), sysconfig.get_path("purelib"), sysconfig.get_path("platlib")])
    options = ["--length", "11", "--json"]
    done = subprocess.run(
        [sys.executable, "-S", "-B", "-m", "bot", "play", *options],  # -S hides the checkout
        input=b"information\n/hint\n",  # every kernel is set up, and one is compiled
        capture_output=True,
        cwd=tmp_path,
        env={
            "PYTHONPATH": paths,
            "HOME": str(home),
            "LD_LIBRARY_PATH": os.environ.get("LD_LIBRARY_PATH", ""),
        },
        check=False,
    )
    assert done.stderr == b""
    turn, hint = map(json.loads, done.stdout.splitlines())
    assert turn["marks"] == played("information", length=11).turns[0].marks
    assert hint["hint"]
    assert sorted(installed.rglob("*")) == before


def test_every_package_that_the_source_imports_is_declared(pytestconfig):
    root, owners = pytestconfig.rootpath, packages_distributions()
    declared = tomllib.loads((root / "pyproject.toml").read_text())["project"]["dependencies"]
    source = "".join(
        file.read_text("utf-8")
        for folder in ("bot", "engine")
        for file in (root / folder).rglob("*.py")
        if "demo" not in file.parts[-2:]
    )
    imported = set(
        re.findall(r"^ *(?:import (?=\w+[\w.]*(?: as \w+)?$)|from (?=[\w.]+ import))(\w+)", source, re.MULTILINE)
    )
    needed = {owners[name][0].lower() for name in imported - {"bot", "engine"} - sys.stdlib_module_names}
    assert needed >= {"aiohttp", "numba"}
    assert needed <= {re.match(r"[\w.-]+", line)[0] for line in declared}
