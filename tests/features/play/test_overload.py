"""More commands come at once than can be begun."""

import asyncio

from bot.chat import dispatch
from tests.room import Room, refusal
from tests.saved import saved_words


async def test_a_burst_is_served_whole_and_in_order(bot, room):
    await room.start(user=1)
    others = [Room.new(bot.fake).start(user=user) for user in range(100, 100 + 5 * dispatch.AT_A_TIME)]
    replies = await asyncio.gather(*others, room.guess("crane", user=1), room.guess("moist", user=1))
    assert not any(reply.ephemeral for reply in replies)
    assert saved_words(bot, room) == ["crane", "moist"]


async def test_one_that_has_waited_too_long_is_told_in_private_and_plays_nothing(bot, monkeypatch):
    rooms = [Room.new(bot.fake) for _ in range(3 * dispatch.AT_A_TIME)]
    for room in rooms:
        await room.start()
    await asyncio.sleep(0.01)
    with monkeypatch.context() as patch:
        patch.setattr(dispatch, "PATIENCE", 0)
        replies = await asyncio.gather(*(room.guess("crane") for room in rooms))
    assert [saved_words(bot, room) for room in rooms] == [["crane"]] * (len(rooms) // 3) + [[]] * (2 * len(rooms) // 3)
    assert "very busy" in refusal(replies[-1])
    assert not (await rooms[-1].guess("crane")).ephemeral


async def test_no_newcomer_overtakes_one_that_has_waited():
    gate, begun, tasks = dispatch.Admission(), [], []

    async def arrive(number):
        await gate.wait()
        begun.append(number)

    for burst in (dispatch.AT_A_TIME + 1, 1, 1, 0, 1, 3 * dispatch.AT_A_TIME, 1, 1, 1, 1):
        tasks += [asyncio.create_task(arrive(len(tasks) + place)) for place in range(burst)]
        await asyncio.sleep(0)
    await asyncio.gather(*tasks)
    assert begun == list(range(len(tasks)))
