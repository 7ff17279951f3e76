"""A game by vote, through the real process."""

import pytest_asyncio

from benchmarks.voters import back, newest_board, proposals
from tests.room import Room, running, words


@pytest_asyncio.fixture(scope="module")
async def bot(tmp_path_factory):
    async with running(tmp_path_factory.mktemp("bot"), fake_clock=True) as process:
        yield process


async def test_a_press_is_counted_by_an_edit_that_keeps_the_picture_and_a_kill_loses_no_round(bot, room):
    fake = room.fake
    await room.settings(style="picture")
    started = await room.start(vote=60)
    await room.guess("crane")
    await fake.until(lambda: proposals(newest_board(room)))
    assert not (await back(room, newest_board(room), "crane", 2)).text
    fake.clock.advance(2)
    await fake.until(lambda: proposals(newest_board(room)) == {"crane": 2})
    assert newest_board(room)["attachments"] == started.message["attachments"] != []
    await bot.kill()
    fake.clock.advance(61)
    await bot.start()
    await fake.until(lambda: [bool(each.buttons) for each in room.public()] == [False, True])
    assert "`CRANE` user1, 2 votes" in newest_board(room).text


async def test_as_a_users_app_the_turn_is_posted_with_the_last_proposals_token(bot, room):
    fake, where = room.fake, {"group_dm": True}
    assert (await fake.slash("absurdle start", {"vote": 600}, **where)).ephemeral
    guest = Room(fake, 0, (await fake.slash("absurdle start", {"vote": 15}, **where)).channel)
    await fake.slash("guess", {"word": "crane"}, **where)
    await fake.until(lambda: proposals(newest_board(guest)))
    fake.clock.advance(16)
    await fake.until(lambda: [words(each) for each in guest.public() if each.buttons] == [["crane"]])
