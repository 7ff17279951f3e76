"""Private boards, races and morning posts, through the real process."""

import asyncio
import sys
from datetime import UTC, datetime, timedelta

import pytest
import pytest_asyncio

from tests.known_lines import never_answers
from tests.loopback import APP_PERMISSIONS, READ_MESSAGE_HISTORY, BotProcess, FakeDiscord, guild_id
from tests.room import Room, refusal, running, words
from tests.saved import database, query
from tests.stalled import SLOW


@pytest_asyncio.fixture(scope="module")
async def bot(tmp_path_factory):
    async with running(tmp_path_factory.mktemp("bot"), fake_clock=True) as process:
        yield process


def noon():
    return datetime.now(UTC).replace(hour=12) + timedelta(days=1)


async def test_a_slow_private_guess_is_deferred_in_private_and_a_form_changes_its_board_in_place(tmp_path):
    (stall := tmp_path / "stall").touch()
    async with running(tmp_path, command=(sys.executable, "-m", "tests.stalled", "run")) as bot:
        fake, room = bot.fake, Room.new(bot.fake)
        await room.start(solo=True, opponent="perfect", length=4)
        slow = await (await room.guess(SLOW, wait=False)).acknowledged()
        assert slow.deferred
        assert room.public() == []  # a public placeholder would show the word
        stall.unlink()
        board = await slow.finished()
        again = await fake.submit_modal(await fake.press("Guess", board), "tale")
        assert (again.message.id, again.ephemeral, words(again)) == (board.message.id, True, [SLOW, "tale"])
        assert "None is open" in refusal(await fake.press("Channel's game", again))
        assert not fake.refused


@pytest.mark.needs("race")
async def test_a_race_is_edited_within_the_rate_limit_and_ends_by_itself_after_a_restart(bot, room):
    fake = room.fake
    race = await room.absurdle("race", length=8, minutes=1)
    await asyncio.gather(*(fake.press("Play", race, user=user) for user in range(1, 11)))
    await bot.restart()
    for word in never_answers(3, 8):
        await asyncio.gather(*(room.guess(word, user=user) for user in range(1, 11)))
    fake.clock.advance(61)
    await fake.until(lambda: "Rematch" in fake.current(race).buttons)
    assert "and 2 more" in fake.current(race).text
    assert not fake.rate_limited
    rematch = await fake.press("Rematch", fake.current(race))
    fake.clock.advance(61)
    await fake.until(lambda: "Rematch" in fake.current(rematch).buttons)


@pytest.mark.needs("daily")
async def test_each_of_two_processes_posts_its_own_servers_mornings_once_and_a_refusal_stops_one(tmp_path):
    async with FakeDiscord(timeout=30, think=0) as fake:
        fake.clock.set(noon())
        rooms = [Room(fake, guild_id(number), 500 + number) for number in range(6)]
        for room in rooms:
            fake.add_guild(room.guild)
            fake.set_app_permissions(APP_PERMISSIONS, guild=room.guild, channel=room.channel)
        fake.fail("POST", "/channels/500/", 403, 50013)
        lost = fake.fail("POST", "/channels/501/", 502, applied=True)
        settings = [{"ABSURDLE_SHARD_COUNT": 2, "ABSURDLE_SHARDS": shard} for shard in "01"]
        async with (
            BotProcess(fake, tmp_path, settings[0], shards=1, fake_clock=True) as one,
            BotProcess(fake, tmp_path, settings[1], shards=1, fake_clock=True),
        ):
            for room in rooms:
                await room.settings(morning_hour=0)
            await fake.until(lambda: all(room.public() for room in rooms[1:]))
            await one.logged("The morning post has stopped")
            assert "I may not post in its channel" in (await rooms[0].settings()).text
            board = await fake.press("Play", rooms[2].public()[0], user=5)
            assert "daily" in refusal(board)
            assert not lost.times
            assert [len(room.public()) for room in rooms] == [0, 1, 1, 1, 1, 1]
            assert not fake.refused
            assert not fake.pings


@pytest.mark.needs("daily")
async def test_a_morning_post_that_was_sent_just_before_a_crash_is_found_in_the_channel_and_not_sent_again(bot, room):
    room.fake.set_app_permissions(APP_PERMISSIONS | READ_MESSAGE_HISTORY, guild=room.guild, channel=room.channel)
    room.fake.clock.set(noon())
    await room.settings(morning_hour=0)
    [post] = await room.fake.until(room.public)
    noted = "SELECT message_id FROM live_messages WHERE subject = ? AND claimed_at IS NULL AND edition"
    await room.fake.until(lambda: query(database(bot), noted, room.guild))
    crashed = "UPDATE live_messages SET edition = 0, message_id = NULL, claimed_at = ? WHERE subject = ?"
    query(database(bot), crashed, room.fake.clock.seconds(), room.guild)
    room.fake.clock.advance(600)  # past its nonce
    await room.settings(morning_hour=0)
    assert await room.fake.until(lambda: query(database(bot), noted, room.guild)) == [(post.id,)]
    assert room.public() == [post]


@pytest.mark.needs("daily")
async def test_a_forum_or_a_private_channel_is_refused_and_one_bad_request_does_not_stop_the_post(bot, room):
    fake, forum, private = room.fake, room.next_door(), room.next_door()
    fake.add_forum(forum.channel, room.guild)
    fake.set_app_permissions(0, guild=room.guild, channel=private.channel)
    assert "is a forum" in refusal(await room.settings(morning_channel=forum.channel))
    assert "View Channel" in refusal(await room.settings(morning_channel=private.channel))
    fake.clock.set(noon())
    fake.fail("POST", f"/channels/{room.channel}/", 400, 50035)
    await room.settings(morning_hour=0)
    await bot.logged("A post failed")
    assert "stopped" not in (await room.settings()).text
    fake.clock.advance(5)
    await fake.until(room.public)


@pytest.mark.needs("daily")
async def test_the_morning_post_pings_its_role_and_nothing_else(tmp_path):
    async with running(tmp_path, fake_clock=True) as bot:
        room = Room.new(bot.fake)
        room.fake.clock.set(noon())
        room.fake.set_app_permissions(APP_PERMISSIONS, guild=room.guild, channel=room.channel)
        assert "I cannot ping" in refusal(await room.settings(morning_hour=0, morning_role=555))
        await room.fake.until(room.public)
        assert [ping.mention for ping in room.fake.pings] == ["<@&555>"]
