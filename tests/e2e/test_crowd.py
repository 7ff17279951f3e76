"""Rounds, through the real process."""

import sys

import pytest
import pytest_asyncio

from tests.room import Room, running, words
from tests.stalled import SLOW


@pytest_asyncio.fixture(scope="module")
async def bot(tmp_path_factory):
    async with running(tmp_path_factory.mktemp("bot"), fake_clock=True) as process:
        yield process


def boards(room):
    return [words(message) for message in room.public() if message.buttons]


@pytest.mark.needs("crowd")
async def test_the_count_is_an_edit_that_keeps_the_picture_and_a_kill_loses_no_round(bot, room):
    fake = room.fake
    await room.settings(style="picture")
    await room.start(pace=None)
    first = await room.play("crane")
    await room.guess("moist", user=2)
    await fake.until(lambda: "1 has entered" in fake.current(first).text)
    assert [each["filename"] for each in fake.current(first)["attachments"]] == ["board.png"]
    await bot.kill()
    fake.clock.advance(61)
    await bot.start()
    await fake.until(lambda: boards(room) == [["moist"]])
    assert len(room.public()) == 3


@pytest.mark.needs("crowd")
async def test_as_a_users_app_or_in_a_thread_the_turn_is_posted(bot, room):
    await room.absurdle("help")
    for where in ({"group_dm": True}, {"channel": room.channel, "thread": room.channel + 10**6}):
        place = Room(room.fake, 0, (await room.fake.slash("absurdle start", **where)).channel)
        for user, word in enumerate(("crane", "moist"), 1):
            await room.fake.slash("guess", {"word": word}, user=user, **where)
        await room.fake.until(lambda place=place: "1 has entered" in place.public()[-1].text)
        room.fake.clock.advance(21)
        await room.fake.until(lambda place=place: boards(place) == [["crane", "moist"]])


@pytest.mark.needs("crowd")
async def test_a_word_that_queues_behind_a_search_is_deferred_in_private(tmp_path):
    (stall := tmp_path / "stall").touch()
    async with running(tmp_path, command=(sys.executable, "-m", "tests.stalled", "run")) as bot:
        room = Room.new(bot.fake)
        await room.start(pace=None, opponent="perfect", length=4)
        first = await room.guess(SLOW, wait=False)
        second = await (await room.guess("tale", user=2, wait=False)).acknowledged()
        assert [message["interaction_metadata"]["user"]["id"] for message in room.public()[1:]] == ["1"]
        stall.unlink()
        assert (words(await first.finished()), (await second.finished()).ephemeral) == ([SLOW], True)
