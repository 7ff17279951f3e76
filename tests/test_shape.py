"""A feature is one folder: adding one needs no other edit, and deleting one leaves a bot that plays."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.in_process import COMMANDS

ROOT = Path(__file__).parents[1]
SCRIPT = """
import asyncio, pathlib
from tests.in_process import COMMANDS, local_bot
from tests.room import Room

async def main():
    async with local_bot(pathlib.Path("data")) as bot:
        room = Room.new(bot.fake)
        await room.start(pace=None)
        await room.guess("crane")
        board = await room.give_up()
        {}

asyncio.run(main())
"""


@pytest.fixture
def copy(tmp_path):
    for folder in ("bot", "migrations"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    return tmp_path


def run(copy, then):
    command, environment = [sys.executable, "-c", SCRIPT.format(then)], os.environ | {"PYTHONPATH": str(ROOT)}
    return subprocess.check_output(command, cwd=copy, env=environment, text=True)


def test_the_manuals_new_feature_works_as_it_is_written(copy):
    manual = (ROOT / "docs" / "development.md").read_text("utf-8")
    (copy / "bot/features/marathon").mkdir()
    for name, code in [("marathon/__init__.py", ""), *re.findall(r"(?s)```python\n# (\S+)\n(.*?)```", manual)]:
        (copy / "bot/features" / name).write_text(code)
    number = len(list((copy / "migrations").glob("*.sql"))) + 1
    (copy / f"migrations/{number:04}_marathons.sql").write_text(re.search(r"```sql\n(.*)", manual)[1])
    press = 'await room.fake.press("Marathon", board)'
    shown = run(copy, f"{press}; await room.give_up(); print(({press}).text)")
    assert "marathon · 11 letters · hard mode" in shown
    assert "Your marathons so far: 1." in shown


@pytest.mark.needs("race", "daily", "crowd", "coach", "opponent")
@pytest.mark.parametrize(
    ("feature", "commands"), [("race", 1), ("daily", 1), ("crowd", 0), ("coach", 3), ("opponent", 0)]
)
def test_without_a_features_folder_the_bot_plays_on_and_lacks_only_its_commands(copy, feature, commands):
    shutil.rmtree(copy / "bot/features" / feature)
    shown = run(copy, 'print(len(COMMANDS), board.text, (await room.absurdle("help")).text)')
    assert int(shown.split()[0]) == len(COMMANDS) - commands
    assert "Given up" in shown
    assert "no secret word" in shown
