"""What each release offered is still there, unchanged. Additions pass, unless they are required."""

import json
from pathlib import Path

import pytest

from tests.promises import surface

RELEASES = {file.stem: json.loads(file.read_text()) for file in Path(__file__).parent.glob("*.json")}
DELETED = {"take_turns", "hold_guesses", "solo_daily"}  # the changelog gives the upgrade step for each
each_release = pytest.mark.parametrize("release", RELEASES.values(), ids=RELEASES)


def broken(promised, offered):
    def is_newly_required(name):
        about = offered[name]
        return isinstance(about, dict) and about.get("required") and name.rpartition(" ")[0] in promised

    changed = [name for name in promised if name not in offered or offered[name] != promised[name]]
    changed = [name for name in changed if not DELETED & set(name.split())]
    return changed + [name for name in offered.keys() - promised.keys() if is_newly_required(name)]


def test_a_removal_a_change_and_a_new_required_option_each_break_a_promise():
    promised = {"/guess": {}, "/guess word": {"type": 3}}
    assert broken(promised, promised | {"/guess loud": {"type": 5}, "/new": {}, "/new it": {"required": True}}) == []
    assert broken(promised, {"/guess": {}}) == ["/guess word"]
    assert broken(promised, promised | {"/guess word": {"type": 4}}) == ["/guess word"]
    assert broken(promised, promised | {"/guess loud": {"required": True}}) == ["/guess loud"]


@each_release
async def test_the_synced_commands(bot, release):
    assert broken(release["commands"], surface.commands(bot.fake.commands)) == []


@each_release
async def test_the_settings(bot, release):
    assert broken(release["host settings"], surface.host_settings()) == []
    assert broken(release["stored settings"], await surface.stored_settings(bot)) == []


@each_release
def test_the_flags_and_the_python_api(release):
    assert broken(release["flags"], surface.flags()) == []
    assert broken(release["python"], surface.python_api()) == []


@each_release
async def test_the_fields_of_a_players_download(bot, release):
    assert broken(release["download"], await surface.download_fields(bot)) == []


@each_release
def test_the_terminals_json_fields(release, tmp_path):
    assert broken(release["json"], surface.json_fields(tmp_path)) == []


@each_release
def test_the_words_that_seeds_and_dates_give(release, tmp_path):
    assert broken(release["words"], surface.words(tmp_path)) == []
