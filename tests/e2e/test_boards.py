"""Shrinking old boards, deferring, and buttons across a restart."""

import asyncio

import pytest

from engine import Game
from tests.loopback import ADMIN, APP_PERMISSIONS, ATTACH_FILES, Message
from tests.room import Room, rows, votes, words
from tests.saved import at_rest, write_lock


async def shrunk(room, board):
    await room.fake.until(lambda: not room.fake.current(board).buttons)
    return room.fake.current(board)


async def test_after_many_guesses_at_once_only_the_fullest_board_keeps_its_buttons(room):
    guesses = Game().lexicon.guesses[:10]
    await room.start()
    await asyncio.gather(*(room.play(word, user=user) for user, word in enumerate(guesses, 1)))
    await room.fake.until(lambda: sum(bool(message.buttons) for message in room.public()) == 1)
    [full] = [message for message in room.public() if message.buttons]
    assert sorted(words(full)) == sorted(guesses)


async def test_play_goes_on_when_a_board_cannot_be_shrunk(room):
    opening = await room.start()
    fault = room.fake.fail("PATCH", f"/messages/{opening.message.id}", 403, 50013)
    first = await room.play("crane")
    await room.fake.until(lambda: not fault.times)
    assert words(await room.play("moist")) == ["crane", "moist"]
    assert words(await shrunk(room, first)) == ["crane"]
    assert not first.followups


async def test_a_board_shrinks_even_after_its_token_has_died(bot):
    room = Room.new(bot.fake)
    await room.start()
    old = await room.play("crane")
    await at_rest(room)
    room.fake.clock.advance(16 * 60)
    await room.play("moist")
    assert words(await shrunk(room, old)) == ["crane"]


async def test_a_slow_answer_to_a_vote_is_deferred_and_then_changes_the_message_in_place(bot, room):
    await room.start()
    for user, word in enumerate(Game().lexicon.guesses[:5], 1):
        await room.play(word, user=user)
    vote = await room.give_up(user=1)
    with write_lock(bot):
        await room.guess("crane", wait=False)  # it waits for the lock as long as it may, and the vote waits behind it
        await room.absurdle("help")
        press = await room.fake.press("Vote to give up", vote, user=2, wait=False)
        await press.acknowledged()
    await press.finished()
    assert press.deferred
    assert press.message.id == vote.message.id
    assert votes(room.fake.current(vote)) == (2, 3)
    assert not any(message.loading for message in room.public())


@pytest.mark.needs("coach")
async def test_buttons_menus_an_open_form_and_shrinking_all_outlive_a_restart(bot, room):
    fake, other, finished = room.fake, room.next_door(), room.next_door()
    for each in (room, other, finished):
        await each.start()
    old, others = await room.play("crane"), await other.play("crane", "moist")
    form, menu = await fake.press("Guess", old, user=2), await fake.press("More", others)
    ended = await finished.give_up()
    await at_rest(room)

    await bot.restart()

    assert "Undo" in (await fake.press("More", old)).buttons
    assert (await fake.press("Guess", old, user=3)).modal
    board = await fake.submit_modal(form, "moist")
    assert [(word, player) for word, _, player in rows(board)] == [("crane", "<@1>"), ("moist", "<@2>")]
    assert words(await shrunk(room, old)) == ["crane"]
    assert words(await fake.press("Undo", menu)) == ["crane"]
    assert list((await fake.press("Play again", ended)).buttons) == ["Guess", "Hint", "More", "Style", "How to play"]


@pytest.mark.needs("coach")
async def test_a_picture_board_falls_back_to_text_where_files_may_not_be_attached(room):
    await room.settings(style="picture")
    room.fake.set_app_permissions(APP_PERMISSIONS & ~ATTACH_FILES, channel=room.channel)
    await room.start()
    board = await room.play("crane", "moist")
    assert not board.files
    assert words(board) == ["crane", "moist"]
    assert "Q W" in board.text
    assert list(board.buttons) == ["Guess", "Hint", "More"]


async def test_a_picture_board_falls_back_to_text_when_discord_refuses_the_file(room):
    await room.settings(style="picture")
    await room.start()
    await room.play("crane")
    room.fake.fail("POST", "/callback", 403, 50013)
    board = await room.play("moist")
    assert not board.files
    assert words(board) == ["crane", "moist"]


async def test_a_picture_board_loses_its_picture_when_it_shrinks(room):
    await room.settings(style="picture")
    await room.start()
    old = await room.play("crane")
    await room.play("moist")
    await room.fake.until(lambda: not room.fake.current(old).buttons)
    assert room.fake.current(old)["attachments"] == []
    assert words(room.fake.current(old)) == ["crane"]


async def test_a_plain_board_from_before_an_upgrade_carries_on_and_shrinks(bot, room):
    await room.start()
    board = await room.play("crane")
    await at_rest(room)
    plain = {"content": board.text, "components": board.message["components"][1:], "flags": 0}
    old = room.fake.messages[board.message["id"]] = Message(board.message | plain)
    await bot.restart()
    assert words(await room.fake.submit_modal(await room.fake.press("Guess", old), "moist")) == ["crane", "moist"]
    await room.fake.until(lambda: not room.fake.current(old).buttons)
    assert words(room.fake.current(old)) == ["crane"]


@pytest.mark.needs("coach")
async def test_solve_this_reads_a_cards_game_and_a_members_text_and_a_menu_changes_a_setting(room):
    await room.settings(style="picture")
    await room.start()
    board, where = await room.play("crane", "moist"), {"guild": room.guild, "channel": room.channel}
    assert "`CRANE`" in (await room.fake.apps("Solve this", board, **where)).text
    assert "`SLATE`" in (await room.fake.apps("Solve this", "slate ⬜🟨⬜⬜🟩", **where)).text
    panel = await room.settings(morning_hour=23)
    assert "<@&77>" in (await room.fake.pick("morning_role", [77], panel, permissions=ADMIN)).text
