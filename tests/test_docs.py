"""The manual's examples give what it says, and its lists are complete."""

import doctest
import re
import subprocess
from pathlib import Path

import pytest

import engine
from bot.chat.client import Client
from bot.config import Config
from bot.core.app import App
from bot.core.solver import SolverPool
from bot.core.wordlists import WordLists
from tests.in_process import local_bot
from tests.room import Room
from tests.terminal.shell import Shell

ROOT = Path(__file__).parents[1]
PAGES = {page: page.read_text("utf-8") for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
SESSIONS = re.findall(r"```console\n\$ (.*?)\n(.*?)```", "".join(PAGES.values()), re.DOTALL)
assert SESSIONS, "pytest would skip a test that has no examples"


def page(name):
    return PAGES[ROOT / "docs" / f"{name}.md"]


def test_the_python_example_runs():
    failed, tried = doctest.testfile(str(ROOT / "docs" / "engine.md"), module_relative=False, encoding="utf-8")
    assert tried
    assert not failed


@pytest.mark.parametrize(("command", "output"), SESSIONS, ids=[command for command, _ in SESSIONS])
def test_a_terminal_example_prints_what_is_shown(tmp_path, command, output):
    feeder, _, arguments = command.partition("absurdle ")
    typed = subprocess.check_output(feeder.removesuffix("| "), shell=True)
    assert Shell(tmp_path).text(arguments, typed).split() == output.split()


@pytest.mark.parametrize("command", ["openers", "openers --exact"])
def test_a_table_of_openers_is_what_the_command_prints(tmp_path, command):
    table = Shell(tmp_path).text(command)
    assert table.count("\n") == 10
    assert table in page("solver")


def test_every_public_name_and_every_setting_is_described():
    assert [name for name in engine.__all__ if f"`{name}" not in page("engine")] == []
    assert [field.alias for field in Config.model_fields.values() if f"`{field.alias}`" not in page("hosting")] == []


@pytest.mark.needs("race", "daily", "coach")
async def test_every_slash_command_is_described_with_its_options():
    async with App.open(None, WordLists(None), SolverPool()) as app, Client(app, Config()) as client:
        commands = [command for command in client.tree.walk_commands() if hasattr(command, "parameters")]
    rows = re.findall(r"^\| `/(absurdle \w+|\w+)(.*?)`", page("reference"), re.MULTILINE)
    described = {name: re.findall(r"\w+", options) for name, options in rows}
    offered = {command.qualified_name: [option.name for option in command.parameters] for command in commands}
    assert all(f"`{option}`" in page("reference") for option in offered["absurdle settings"])
    assert described == offered | {"absurdle settings": []}


def test_every_link_within_the_manual_leads_somewhere():
    link = re.compile(r'(?:\]\(|src=")(?!http)([^#)"]*)#?([^)"]*)')
    links = [(source, *found) for source, text in PAGES.items() for found in link.findall(text)]
    assert any(anchor for _, _, anchor in links)
    for source, file, anchor in links:
        target = (source.parent / file).resolve() if file else source
        assert target.exists(), (source.name, file)
        if anchor:
            assert re.search(
                rf"^#+ {anchor.replace('-', ' ')}$", PAGES[target].replace("'", ""), re.MULTILINE | re.IGNORECASE
            ), (source.name, anchor)


@pytest.mark.needs("crowd", "coach")
async def test_the_readmes_board_is_one_that_the_bot_posts(tmp_path):
    quoted = re.findall(r"^> (.*?)\\?$", PAGES[ROOT / "README.md"], re.MULTILINE)
    async with local_bot(tmp_path) as bot:
        room = Room.new(bot.fake)
        await room.start(pace=None)
        await room.guess("crane")
        for entries, seconds in (
            (["fuzzy", "toils", "vivid", "moist", *["jiffy"] * 4, "spoil", *["mummy"] * 5], 21),
            (["dumpy"] * 6, 5),
        ):
            for user, word in enumerate(entries, 2):
                await room.guess(word, user=user)
            await bot.tick(seconds)
    board = room.public()[-1]
    posted = re.sub(r"<@(\d+)>", r"Player \1", board.text) + " ".join(f"<kbd>{label}</kbd>" for label in board.buttons)
    assert len(quoted) == 8
    assert [line for line in quoted if line.strip("*") not in posted] == []


@pytest.mark.parametrize(("name", "most"), [("playing", 900), ("reference", 1300)])
def test_the_guide_and_the_reference_stay_short(name, most):
    assert len(page(name).split()) <= most


async def test_the_guides_example_is_the_one_in_the_help(tmp_path):
    async with local_bot(tmp_path) as bot:
        shown = (await Room.new(bot.fake).absurdle("help")).text
    example = re.findall(r"^> (\S+ `\w+`)", page("playing"), re.MULTILINE)
    assert example == re.findall(r"^(\S+ `\w+`) ·", shown, re.MULTILINE) != []
