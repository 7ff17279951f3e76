"""The bot is stopped, and started again."""

import os
import signal

import pytest

from engine import Lexicon
from tests.known_lines import played
from tests.room import Room, code, fitting, outcome, rows, running, trail, words
from tests.saved import at_rest, saved_words, write_lock


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT], ids=lambda number: number.name)
async def test_the_turns_in_hand_are_finished_the_database_is_closed_and_the_exit_is_0_after(tmp_path, number):
    async with running(tmp_path, forked=False) as bot:
        rooms = [Room.new(bot.fake) for _ in range(5)]
        for room in rooms:
            await room.start()
        await at_rest(rooms[0])
        with write_lock(bot):  # which keeps the turns in hand
            in_hand = [await room.guess("crane", wait=False) for room in rooms]
            await rooms[0].absurdle("help")
            os.kill(bot.pid, number)
            await bot.logged("Stopping")
            late = await rooms[0].guess("moist")
        assert await bot.wait() == 0

        assert late.ephemeral
        assert "I am restarting, so nothing was played" in late.text
        assert not [*tmp_path.glob("*-wal"), *tmp_path.glob("*-shm")]  # as after any clean close
        for room, reply in zip(rooms, in_hand, strict=True):
            assert words(reply) == saved_words(bot, room) == ["crane"]
        assert not bot.fake.gateway.sessions
        assert not any(fault in bot.log for fault in ("Traceback", "WARNING", "ERROR"))


async def test_a_game_finishes_on_the_lists_that_it_began_with_and_a_new_one_uses_the_new(tmp_path):
    folder = tmp_path / "words"
    folder.mkdir()
    (folder / "answers-4.txt").write_text("bake\ncake\nlake\nmoon\n")
    (folder / "answers-5.txt").write_text("batch\ncatch\nhatch\nmatch\n")
    old = Lexicon.load(5, folder)
    async with running(tmp_path, {"ABSURDLE_WORDS": folder}) as bot:
        room, short = Room.new(bot.fake), Room.new(bot.fake)
        await room.start()
        await room.play("batch")
        await short.start(length=4)
        await short.play("moon")

        (folder / "answers-4.txt").unlink()
        (folder / "answers-5.txt").write_text("fight\nlight\nmight\n")
        await bot.restart()

        assert code(await room.guess("fight")) == "unknown_word"
        assert trail(await room.play("catch", "hatch")) == [4, 3, 2, 1]
        board = await room.play("match")
        turns = played("batch", "catch", "hatch", "match", lexicon=old).turns
        assert rows(board) == [(turn.guess, turn.marks, "<@1>") for turn in turns]
        assert outcome(board) == "won"
        ended = await short.play("bake", "cake", "lake")
        assert outcome(ended) == "won"
        assert "no word list for 4 letters" in (await bot.fake.press("Play again", ended)).text

        assert fitting(await bot.fake.press("Play again", board)) == 3
        assert code(await room.guess("batch")) == "unknown_word"
        assert words(await room.play("fight")) == ["fight"]
        assert "Traceback" not in bot.log
