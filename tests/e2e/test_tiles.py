"""Lettered tiles, as application emoji."""

import io
import re

from PIL import Image

from tests.known_lines import never_answers, played
from tests.room import Room, running, words

ALL = 26 * 3 * 2


def tiles(fake, board):
    """The (letter, mark, palette) of each tile, which must be one that was uploaded."""
    found = re.findall(r"<:(\w+):(\d+)>", board.text)
    assert all(fake.application.emoji[name][0] == id_ for name, id_ in found)
    return [tuple(name) for name, _ in found]


async def test_tiles_are_uploaded_once_someone_chooses_them_and_squares_stand_in_until_then(tmp_path):
    async with running(tmp_path) as bot:
        fake, room = bot.fake, Room.new(bot.fake)
        await room.start()
        await room.play("crane")
        assert not fake.application.emoji

        held = fake.fail("POST", "/emojis", 429, times=float("inf"))
        await room.settings(style="tiles")
        assert words(await room.play("moist")) == ["crane", "moist"]
        held.times = 0
        await fake.until(lambda: len(fake.application.emoji) == ALL)
        pictures = {picture for _, picture in fake.application.emoji.values()}
        assert len(pictures) == 26 * 5  # grey is the same in both palettes
        assert {Image.open(io.BytesIO(picture)).size for picture in pictures} == {(128, 128)}

        await bot.restart()
        uploaded = dict(fake.application.emoji)
        await room.settings(palette="contrast")
        turns = played("crane", "moist", "pudgy").turns
        expected = [(letter, mark, "c") for turn in turns for letter, mark in zip(turn.guess, turn.marks, strict=True)]
        assert tiles(fake, await room.play("pudgy")) == expected
        assert fake.application.emoji == uploaded

        await (long := room.next_door()).start(length=11)
        board = await long.play(*never_answers(12, 11))
        assert "earlier row" in board.text
        assert 33 <= len(tiles(fake, board)) < 132

        await room.settings(palette="standard")
        fake.fail("POST", "/callback", 400, 50035)
        assert words(await room.play("blimp")) == ["crane", "moist", "pudgy", "blimp"]
        assert not fake.refused
        assert "Traceback" not in bot.log


async def test_where_uploads_fail_the_bot_soon_stops_trying_and_plays_on_in_squares(tmp_path):
    async with running(tmp_path) as bot:
        room = Room.new(bot.fake)
        bot.fake.fail("POST", "/emojis", 400, 30008, times=float("inf"))
        await room.absurdle("view", style="tiles")
        await bot.logged("Could not upload the tiles")
        await room.start()
        assert words(await (await room.play("crane")).next_followup()) == ["crane"]
        assert len(bot.fake.injected) == 3
