"""What a player sees on a new machine, while the solver is compiled. The compiler is held up by the test."""

import sys

from tests.room import Room, rows, running


async def test_a_reply_that_waits_for_the_compiler_says_why_and_then_becomes_the_board(tmp_path):
    (stall := tmp_path / "compiling").touch()
    async with running(tmp_path, command=(sys.executable, "-m", "tests.stalled", "run")) as bot:
        room = Room.new(bot.fake)
        await room.start(opponent="perfect")
        reply = await room.guess("crane")
        assert "setting up my solver" in reply.text
        stall.unlink()
        await bot.fake.until(lambda: rows(room.public()[-1]))
        assert [row[0] for row in rows(room.public()[-1])] == ["crane"]
        assert not any("setting up" in shown.text for shown in room.public())
