"""A server can have each game open in a thread of its own."""

import pytest

from tests.known_lines import played, winning_line
from tests.loopback import APP_PERMISSIONS, ATTACH_FILES, CREATE_PUBLIC_THREADS, SEND_MESSAGES_IN_THREADS
from tests.room import Room, outcome, record, rows, words


async def thread_under(room, shown):
    """The thread that hangs from a message, once its first board is there."""
    thread = Room(room.fake, room.guild, shown.message.id)
    await room.fake.until(thread.public)
    return thread


async def test_a_game_opens_where_it_was_asked_for_by_default(room):
    board = await room.start()
    assert "Guess" in board.buttons
    assert room.fake.threads(room.channel) == []


async def test_a_game_is_played_in_its_thread_and_the_channel_gets_one_line(room):
    line = winning_line("crane")
    await room.settings(threads=True)
    thread = await thread_under(room, await room.start(user=2))
    [opening] = thread.public()
    assert room.fake.threads(room.channel) == [thread.channel]
    await room.fake.submit_modal(await room.fake.press("Guess", opening), line[0])
    board = await thread.play(*line[1:])
    assert words(board) == line
    assert outcome(board) == "won"
    assert [message.text for message in room.public()] == ["user2 started a game of Absurdle."]
    await room.fake.until(lambda: not room.fake.current(opening).buttons)
    assert room.fake.current(opening).text == "**Absurdle** · started by user2"
    assert record(await room.absurdle("stats")) == (1, 1, 1)


async def test_two_games_from_one_channel_get_a_thread_each(room):
    await room.settings(threads=True)
    one, two = await thread_under(room, await room.start()), await thread_under(room, await room.start(length=6))
    assert words(await one.play("crane")) == ["crane"]
    assert words(await two.play("planet")) == ["planet"]


async def test_a_guess_in_the_channel_above_is_told_that_games_are_in_threads(room):
    await room.settings(threads=True)
    thread = await thread_under(room, await room.start())
    refusal = await room.guess("crane", user=2)
    assert refusal.ephemeral
    assert "thread" in refusal.text or f"<#{thread.channel}>" in refusal.text
    assert words(await thread.play("moist")) == ["moist"]


async def test_play_again_and_start_inside_a_thread_stay_in_it(room):
    await room.settings(threads=True)
    thread = await thread_under(room, await room.start())
    again = await room.fake.press("Play again", await thread.give_up())
    assert "Guess" in again.buttons
    await thread.give_up()
    assert "Guess" in (await thread.start()).buttons
    assert room.fake.threads(room.channel) == [thread.channel]


async def test_a_thread_of_an_allowed_channel_is_allowed_and_a_thread_of_another_is_not(room):
    other = room.next_door()
    await room.settings(threads=True, allow_channel=room.channel)
    thread = await thread_under(room, await room.start())
    assert words(await thread.play("crane")) == ["crane"]
    refusal = await room.fake.slash("absurdle start", guild=room.guild, channel=other.channel, thread=77)
    assert refusal.ephemeral
    assert f"<#{room.channel}>" in refusal.text


async def test_a_typed_seed_stays_private_and_its_game_still_gets_a_thread(room):
    await room.settings(threads=True)
    private = await room.start(seed=424242)
    thread = await thread_under(room, await private.next_followup())
    turn = played("aahed", opponent="fixed", seed=424242).turns[0]
    assert private.ephemeral
    assert rows(await thread.play("aahed")) == [("aahed", turn.marks, "<@1>")]
    assert not any("424242" in message.text for message in room.public() + thread.public())


@pytest.mark.parametrize(("denied", "files"), [(0, ["board.png"]), (ATTACH_FILES, [])])
async def test_the_first_board_in_a_thread_is_a_picture_if_it_may_be(room, denied, files):
    await room.settings(threads=True, style="picture")
    room.fake.set_app_permissions(APP_PERMISSIONS & ~denied, channel=room.channel)
    [opening] = (await thread_under(room, await room.start())).public()
    assert [attachment["filename"] for attachment in opening["attachments"]] == files
    assert "Guess" in opening.buttons


@pytest.mark.parametrize("denied", [CREATE_PUBLIC_THREADS, SEND_MESSAGES_IN_THREADS])
async def test_without_the_permissions_for_a_thread_the_game_is_played_in_the_channel(room, denied):
    await room.settings(threads=True)
    room.fake.set_app_permissions(APP_PERMISSIONS & ~denied, channel=room.channel)
    assert "Guess" in (await room.start()).buttons
    assert words(await room.play("crane")) == ["crane"]
    assert room.fake.threads(room.channel) == []


async def test_when_discord_refuses_the_thread_the_game_is_played_in_the_channel(room):
    await room.settings(threads=True)
    room.fake.fail("POST", "/threads", 403, 50013)
    board = await (await room.start()).next_followup()
    assert not board.ephemeral
    assert "Guess" in board.buttons
    assert words(await room.play("crane")) == ["crane"]


async def test_when_a_thread_would_take_minutes_the_game_is_played_in_the_channel(room):
    await room.settings(threads=True)
    room.fake.fail("POST", "/threads", 429, retry_after=136)
    assert "Guess" in (await (await room.start()).next_followup()).buttons
    assert words(await room.play("crane")) == ["crane"]
