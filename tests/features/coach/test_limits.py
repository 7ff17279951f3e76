"""Past a limit the bot refuses at once and in private, and only for whoever went past it."""

import pytest_asyncio

from tests.in_process import local_bot
from tests.room import Room, is_assisted, is_refused, words
from tests.saved import saved_words

COMMANDS = 10


@pytest_asyncio.fixture(scope="module")
async def bot(tmp_path_factory):
    limits = {"ABSURDLE_COMMANDS_PER_MINUTE": COMMANDS, "ABSURDLE_SOLVER_SECONDS_PER_MINUTE": 1}
    async with local_bot(tmp_path_factory.mktemp("bot"), limits) as process:
        yield process


async def test_a_player_past_the_limit_is_refused_in_every_server_and_others_play_on(bot, room):
    board = await room.start(user=1)
    for _ in range(COMMANDS - 2):
        await room.absurdle("help", user=1)
    await room.play("crane", user=1)
    elsewhere = Room.new(room.fake)
    for refusal in (await room.guess("moist"), await room.fake.press("Guess", board), await elsewhere.start()):
        assert refusal.ephemeral
        assert not refusal.deferred
        assert "too many commands in one minute, so nothing was played" in refusal.text
    assert words(await room.play("pudgy", user=2)) == saved_words(bot, room) == ["crane", "pudgy"]


async def test_a_server_past_its_share_of_the_solver_is_refused_it_and_can_still_play_classic_games(bot, room):
    perfect = room.next_door()
    await room.start(user=3)
    await room.play("crane", user=3)
    bot.app.solver._servers.spend(room.guild, 1)
    await perfect.start(opponent="perfect", user=5)
    refusals = [await room.hint(user=3), await room.absurdle("solve", user=3)]
    for refusal in (*refusals, await perfect.guess("crane", user=5)):
        assert refusal.ephemeral
        assert is_refused(refusal, "busy", "this server")
    assert saved_words(bot, perfect) == []
    assert not is_assisted(await room.play("moist", user=3))
    assert "at worst" in (await Room.new(room.fake).absurdle("solve", clues="crane=00000", user=6)).text
