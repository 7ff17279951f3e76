"""A player as the opponent, through the real process."""

import pytest
import pytest_asyncio

from tests.room import Room, marked, running

pytestmark = pytest.mark.needs("opponent")


@pytest_asyncio.fixture(scope="module")
async def bot(tmp_path_factory):
    async with running(tmp_path_factory.mktemp("bot"), fake_clock=True) as process:
        yield process


async def test_a_pending_choice_outlives_a_kill_and_the_boards_button_gives_it_again(bot, room):
    fake = room.fake
    opened = await fake.submit_modal(await room.start(opponent="me", user=50), "")
    assert "You are the opponent" in (await opened.next_followup()).message.text
    waiting = await room.play("crane")
    sent = (await opened.next_followup()).message
    await bot.kill()
    await bot.start()
    shown = await fake.press("My replies", waiting, user=50)
    assert (sent.ephemeral, shown.ephemeral, shown.buttons) == (True, True, sent.buttons)
    await fake.press(label := list(shown.buttons)[1], shown)
    await fake.until(lambda: f"{label.split()[0]} `CRANE`" in fake.current(waiting).text)
    assert not fake.refused


async def test_the_channel_is_not_stuck_as_a_users_app_or_when_the_game_opens_a_thread(room):
    fake, where = room.fake, {"group_dm": True}
    opened = await fake.submit_modal(await fake.slash("absurdle start", {"opponent": "me"}, user=50, **where), "")
    await room.settings(threads=True)
    await fake.submit_modal(await room.start(opponent="me", user=50), "")
    thread = Room(fake, room.guild, (await fake.until(lambda: fake.threads(room.channel)))[0])
    await fake.until(thread.public)
    boards = [await fake.slash("guess", {"word": "crane"}, channel=opened.channel), await thread.play("crane")]
    assert len((await fake.press("My replies", boards[1], user=50)).buttons) == 5
    fake.clock.advance(31)
    await fake.until(lambda: [marked(fake.current(each)) for each in boards] == [[("crane", "00000")]] * 2)
    assert not fake.refused


async def test_once_the_opponents_token_has_expired_the_boards_button_still_gives_the_choices(room):
    opened = await room.fake.submit_modal(await room.start(opponent="me", user=50), "")
    await opened.next_followup()
    room.fake.clock.advance(16 * 60)
    waiting = await room.play("crane")
    await room.fake.until(lambda: len(room.fake.refused) == 2)  # the board before, and the choices
    assert (len((await room.fake.press("My replies", waiting, user=50)).buttons), len(opened.followups)) == (5, 1)

    assert {code for *_, code in room.fake.refused} <= {50027}  # the dead token, which only the fake's clock has aged
    room.fake.refused.clear()
