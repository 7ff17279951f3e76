"""Discord, the disk and the database go wrong, and no turn that a player was shown is lost or doubled."""

import asyncio
from contextlib import contextmanager

import psutil
import pytest

from tests.known_lines import winning_line
from tests.room import Room, plain, words
from tests.saved import at_rest, database, query, saved_words, write_lock


@pytest.fixture
async def troubled(bot):
    """A game with one turn played. Unlike with `room`, Discord may have to refuse the bot's requests."""
    room, before = Room.new(bot.fake), len(bot.log)
    await room.start()
    await room.play("crane")
    await settled(room)
    yield room
    assert "Traceback" not in bot.log[before:]


async def settled(room):
    """Wait until the newest board alone has buttons, and give it."""
    await room.fake.until(lambda: sum(bool(message.buttons) for message in room.public()) == 1, timeout=10)
    return next(message for message in room.public() if message.buttons)


async def logged(bot, reply):
    """The first line of the log that names an interaction."""
    name = f"interaction={reply.id}"
    return await bot.fake.until(lambda: next((line for line in bot.log.splitlines() if name in line), None))


@contextmanager
def full_disk(bot):
    """No file of the bot's can be written to past its first byte."""
    process = psutil.Process(bot.pid)
    usual = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (1, usual[1]))
    try:
        yield
    finally:
        process.rlimit(psutil.RLIMIT_FSIZE, usual)


async def test_a_resume_plays_what_was_missed_and_not_what_is_replayed(bot, troubled):
    room, fake = troubled, bot.fake
    await room.absurdle("random")
    await room.absurdle("undo")
    await room.play("moist")
    resumes, refused = fake.gateway.resumes, len(fake.refused)
    async with fake.gateway_down(replay=5):
        missed = await room.guess("pudgy", wait=False)
    assert words(await missed.finished()) == ["crane", "moist", "pudgy"]
    assert words(await room.play("blimp")) == saved_words(bot, room) == ["crane", "moist", "pudgy", "blimp"]
    assert fake.gateway.resumes == resumes + 1
    assert not fake.refused[refused:]


async def test_a_guess_that_is_too_old_to_answer_after_a_resume_appears_on_the_next_board(bot, troubled):
    async with bot.fake.gateway_down():
        late = await troubled.guess("moist", wait=False)
        late.lapsed = True
    assert "10062" in await logged(bot, late)
    await bot.fake.redeliver(late, renew=True)
    assert words(await troubled.play("pudgy")) == ["crane", "moist", "pudgy"]


@pytest.mark.parametrize("status", [429, 502])
async def test_a_reply_is_tried_again_when_discord_answers(bot, troubled, status):
    fault = bot.fake.fail("POST", "/callback", status)
    assert words(await troubled.play("moist")) == saved_words(bot, troubled) == ["crane", "moist"]
    assert not fault.times
    assert words(await settled(troubled)) == ["crane", "moist"]


async def test_a_reply_that_got_through_although_discord_answered_500_is_shown_once_and_shrinks_in_its_turn(
    bot, troubled
):
    bot.fake.fail("POST", "/callback", 500, applied=True)
    board = await troubled.play("moist")
    await bot.fake.until(lambda: board.refusals)  # of the second try
    assert words(await troubled.play("pudgy")) == ["crane", "moist", "pudgy"]
    assert not board.followups
    assert words(await settled(troubled)) == ["crane", "moist", "pudgy"]


async def test_a_turn_that_was_saved_but_met_unknown_interaction_appears_on_the_next_board(bot, troubled):
    bot.fake.fail("POST", "/callback", 404, 10062)
    unshown = await troubled.guess("moist", user=2, wait=False)
    assert " WARNING " in await logged(bot, unshown)
    assert not unshown.callback
    assert words(await settled(troubled)) == ["crane"]
    assert "played already, as guess 2" in (await troubled.guess("moist", user=2)).text
    assert words(await troubled.play("pudgy")) == ["crane", "moist", "pudgy"]
    assert words(await settled(troubled)) == ["crane", "moist", "pudgy"]


async def test_a_win_that_could_not_be_shown_is_there_for_the_asking(bot, room):
    *line, last = winning_line("crane")
    await room.start()
    await room.play(*line)
    bot.fake.fail("POST", "/callback", 404, 10062)
    await logged(bot, await room.guess(last, wait=False))
    assert "has just won it" in (await room.guess(last)).text
    assert f"## {last.upper()}\n**Solved!**" in (await room.absurdle("board")).text


async def test_when_a_board_meets_missing_permissions_its_player_is_told_and_the_turn_stands(bot, troubled):
    bot.fake.fail("POST", "/callback", 403, 50013)
    told = await troubled.guess("moist")
    assert told.ephemeral
    assert "`/absurdle board` shows where the game stands" in plain(told)
    assert words(await troubled.absurdle("board")) == ["crane", "moist"]


async def test_a_game_needs_no_permissions_in_its_channel(bot, room):
    bot.fake.set_app_permissions(0, guild=room.guild, channel=room.channel)
    await room.start()
    assert words(await room.play("crane", "moist")) == ["crane", "moist"]
    assert words(await settled(room)) == ["crane", "moist"]


async def test_play_goes_on_when_the_last_board_has_been_deleted(bot, troubled):
    bot.fake.delete_message(await settled(troubled))
    first = await troubled.play("moist")
    await troubled.play("pudgy")
    assert words(await settled(troubled)) == ["crane", "moist", "pudgy"]
    assert not first.followups


async def test_a_channel_that_is_deleted_under_a_guess_disturbs_no_other(bot, troubled):
    other = troubled.next_door()
    await other.start()
    async with bot.fake.gateway_down():
        orphan = await troubled.guess("moist", wait=False)
        bot.fake.delete_channel(troubled.channel)
    assert "10003" in await logged(bot, orphan)
    assert words(await other.play("pudgy")) == ["pudgy"]
    assert orphan.refusals == ["10003 Unknown Channel"]


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="needs a limit that can be set on another process")
async def test_on_a_full_disk_players_are_told_that_nothing_happened_and_play_resumes_by_itself(bot, troubled):
    room, other = troubled, troubled.next_door()
    with full_disk(bot):
        refusals = {
            "That guess was not played": await room.guess("moist"),
            "No game was started": await other.start(),
            "Nothing was changed": await room.give_up(),
        }
        assert words(await room.absurdle("board")) == ["crane"]
    for consequence, refusal in refusals.items():
        assert refusal.ephemeral
        assert refusal.text.startswith(f"{consequence}. I cannot save anything just now.")
    assert words(await room.play("moist")) == saved_words(bot, room) == ["crane", "moist"]
    assert "Guess" in (await other.start()).buttons
    assert query(database(bot), "PRAGMA integrity_check") == [("ok",)]
    await bot.logged(" ERROR bot.core.refusals: The database is unavailable")


async def test_while_another_process_holds_the_lock_guesses_are_refused_in_private_and_then_play_resumes(bot, troubled):
    room = troubled
    await at_rest(room)
    said = len(room.public())
    with write_lock(bot):
        guesses = asyncio.gather(room.guess("moist", user=1), room.guess("pudgy", user=2))
        assert words(await room.absurdle("board", whole=True)) == ["crane"]
        refusals = await guesses
    for refusal in refusals:  # the second waits long enough to be deferred, in public
        assert refusal.ephemeral
        assert refusal.text.startswith("That guess was not played")
    assert len(room.public()) == said
    assert words(await room.play("pudgy")) == saved_words(bot, room) == ["crane", "pudgy"]


async def test_a_lock_that_is_held_briefly_only_delays_a_guess(bot, troubled):
    with write_lock(bot):
        guess = await troubled.guess("moist", wait=False)
        await troubled.absurdle("help")
        assert not guess.callback
    assert words(await guess.finished()) == ["crane", "moist"]
