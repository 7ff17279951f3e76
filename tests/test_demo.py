"""The demo, as a newcomer meets it."""

import asyncio
import os
import random
import re
import signal
import socket
import sys
from importlib.util import find_spec
from subprocess import PIPE, STDOUT

import pytest

from bot import cli
from bot.chat.layout import presses_of, text_of
from bot.config import SetupError
from bot.demo import companions
from bot.demo.running import Company
from bot.demo.server import Server
from engine import Game, score


async def demo(folder, *options):
    command = (sys.executable, "-m", "bot", "demo", "--no-browser", *map(str, options))
    where = {"cwd": folder, "env": os.environ | {"TMPDIR": str(folder)}}
    return await asyncio.create_subprocess_exec(*command, **where, stdout=PIPE, stderr=STDOUT)


async def test_a_whole_game_is_played_in_a_browser_and_ctrl_c_leaves_nothing_behind(tmp_path):
    phones = pytest.importorskip("tools.phone", reason="Playwright is not installed")
    if not phones.CHROMIUM:
        pytest.skip("Chromium is not installed")
    process, game = await demo(tmp_path, "--players", 0), Game()
    try:
        async with phones.Phone.open(
            re.search(r"http://127\.0\.0\.1:\S+", (await process.stdout.readline()).decode())[0]
        ) as phone:
            await phone.press("Play")
            await phone.command("guess", game.guess("crane").guess)
            while not game.outcome:
                await phone.press("Guess")
                await phone.submit(game.guess(game.candidates[0]).guess)
            assert f"Found by Visitor. In {len(game.turns)} guesses" in await phone.messages.last.inner_text()
            await phone.press("Share")
            seen = await phone.messages.count()
            await phone.become("Friend")
            assert await phone.messages.count() == seen - 1
    finally:
        process.send_signal(signal.SIGINT)
    assert (await process.wait(), b"Traceback" in await process.stdout.read()) == (0, False)
    assert list(tmp_path.iterdir()) == []


async def test_a_port_that_is_taken_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        process = await demo(tmp_path, "--port", port := taken.getsockname()[1])
        said = (await process.stdout.read()).decode()
    assert (await process.wait(), str(port) in said, "Traceback" in said) == (2, True, False)


def test_without_its_extra_it_says_how_to_install_that(monkeypatch):
    monkeypatch.setattr(cli, "find_spec", lambda name: None if name == "simcord" else find_spec(name))
    with pytest.raises(SetupError, match=r"pip install .*\[demo\]"):
        cli.demo()


async def let_them_play(server, company, seconds):
    for _ in range(seconds // 4):
        await company.play()
        await server.tick(skip=4)


async def test_companions_wait_for_the_visitor_and_never_take_a_game_over():
    async with Server.open() as server:
        company, channel = Company(server, 3), server.channel
        await server.visitor.slash(channel, "absurdle start")
        await let_them_play(server, company, 60)
        assert "Companion" not in text_of(channel.history()[-1])
        await server.visitor.slash(channel, "guess", word="crane")
        await let_them_play(server, company, 200)
        board = [each for each in channel.history() if not each.flags.ephemeral][-1]
        assert len(re.findall(r"^[⬜🟨🟩]+ `\w+` Companion", text_of(board), re.MULTILINE)) == 2


@pytest.mark.needs("race")
async def test_companions_join_a_lobby_after_the_visitor_and_finish_its_round():
    async with Server.open() as server:
        company = Company(server, 2)
        race = (await server.visitor.slash(server.channel, "absurdle race", lobby=True, length=8)).response
        await server.visitor.click(race, label="Join")
        await let_them_play(server, company, 60)
        await server.visitor.click(race, label="Start")
        await let_them_play(server, company, 240)
        assert len(re.findall(r":\d\d` (?:. )?Companion \d", text_of(race.message))) == 2


async def test_a_click_on_a_board_that_has_just_shrunk_still_reaches_the_bot():
    async with Server.open() as server:
        old = (await server.visitor.slash(server.channel, "absurdle start")).response
        await server.tick()
        snapshot = await server.preview.snapshot()
        key = re.findall(rf"message:{old.id}:component:[\w.]+", str(snapshot))[0]
        await server.friend.slash(server.channel, "guess", word="crane")
        await server.tick()
        envelope = {"protocol_version": 3, "sequence": 1, "request_id": "1", "published_revision": 1}
        envelope |= {"generation": snapshot["context"]["generation"], "bot_generation": snapshot["botGeneration"]}
        receipt = await server.preview._action(
            "python", envelope | {"kind": "click", "target_id": old.id, "control_key": key}
        )
        assert (receipt["settlement"], presses_of(old.message)) == ("settled", [])
        assert (await server.preview.snapshot())["modal"]


def test_seven_in_ten_of_a_companions_ideas_fit_the_board():
    chance = random.Random(0)
    ideas = [companions.idea("**Absurdle**\n⬜⬜⬜⬜⬜ `CRANE` Ada", chance) for _ in range(500)]
    assert 0.65 < sum(score("crane", word) == "00000" for word in ideas) / len(ideas) < 0.8


async def test_a_game_never_goes_to_a_thread_which_the_page_could_not_show():
    async with Server.open() as server:
        await server.visitor.slash(server.channel, "absurdle settings", threads=True)
        await server.visitor.slash(server.channel, "absurdle start")
        assert "words fit" in text_of(server.channel.history()[-1])


@pytest.mark.needs("opponent")
@pytest.mark.parametrize("word", ["", "crwth"])
async def test_companions_play_a_whole_game_against_the_visitor(word):
    async with Server.open() as server:
        company = Company(server, 3)
        form = await server.visitor.slash(server.channel, "absurdle start", opponent="me")
        await server.visitor.submit_modal(form, {"word": word})
        for _ in range(40):
            await let_them_play(server, company, 30)
            if "Not ranked" in (end := text_of(server.channel.history()[-1])) or "## Lost" in end:
                break
        assert re.search("Visitor (chose none of the replies|picked the word)", end)
