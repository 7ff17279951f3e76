"""A private game beside the channel's. No guess lands in the wrong one."""

import asyncio

import pytest

from tests.known_lines import played, winning_line
from tests.room import code, is_refused, outcome, points_won, refusal, rows, share, title, words

MINUTE = 60


async def both(room):
    """The channel's game with CRANE in it, and then user 2's own with MOIST. Gives the two boards."""
    await room.start()
    public = await room.play("crane")
    await room.start(solo=True, user=2)
    return public, await room.guess("moist", user=2)


@pytest.mark.needs("coach")
async def test_a_solo_game_is_private_from_its_first_board_to_its_review_and_leaves_the_channels_alone(room):
    public, own = await both(room)
    said = room.public()
    assert rows(own) == [("moist", played("moist").turns[0].marks, "you")]
    assert "`/guess` plays here" in own.text
    replies = [own, *[await room.absurdle(name, user=2) for name in ("hint", "hint", "random", "undo", "board")]]
    replies += [await room.guess("zzzzz", user=2), await room.give_up(user=2), await room.absurdle("review", user=2)]
    assert all(reply.ephemeral and not reply.would_defer_in_public for reply in replies)
    assert "`MOIST`" in replies[-1].text
    assert room.public() == said
    assert (await room.board()).text == public.text


async def test_a_solo_win_is_ranked_shared_and_played_again_in_private(room):
    await room.start(solo=True, length=5)
    for word in winning_line("crane"):
        board = await room.guess(word)
    assert board.ephemeral
    assert points_won(board) == 34
    assert (await share(room, board))[0] == "Absurdle 7/∞"
    assert "Your own board" in refusal(await room.fake.press("Play again", board))
    assert room.public() == []


async def test_a_solo_challenge_can_be_lost_and_reopened(room):
    assert title(await room.absurdle("challenge", target="watch", solo=True)) == ["challenge WATCH"]
    lost = await room.guess("crane")
    assert lost.ephemeral
    assert outcome(lost) == "lost"
    room.fake.clock.advance(60 * MINUTE)
    assert "You took back" in refusal(await room.fake.press("Undo", lost))
    assert words(await room.guess("lyres")) == ["lyres"]
    assert room.public() == []


async def test_a_guess_goes_to_the_board_that_was_last_pressed(room):
    public, own = await both(room)
    await room.fake.press("More", public, user=2)
    assert words(await room.play("pudgy", user=2)) == ["crane", "pudgy"]
    await room.fake.press("More", own)
    assert words(await room.guess("blimp", user=2)) == ["moist", "blimp"]
    back = await room.fake.press("Channel's game", own)
    assert (back.ephemeral, words(back)) == (True, ["crane", "pudgy"])
    assert words(await room.play("whelk", user=2)) == ["crane", "pudgy", "whelk"]


async def test_a_form_plays_on_its_own_board_whatever_was_pressed_since_and_a_private_one_changes_in_place(room):
    public, own = await both(room)
    forms = [await room.fake.press("Guess", board, user=2) for board in (own, public)]
    private, shared = [await room.fake.submit_modal(form, "pudgy") for form in forms]
    assert (private.ephemeral, private.message.id, words(private)) == (True, own.message.id, ["moist", "pudgy"])
    assert (shared.ephemeral, words(shared)) == (False, ["crane", "pudgy"])


@pytest.mark.needs("coach")
async def test_a_vote_or_a_finished_board_does_not_take_a_players_guesses_to_the_channel(room):
    await both(room)
    await room.play("fuzzy", user=3)
    await room.fake.press("Vote to give up", vote := await room.give_up(), user=2)
    ended = await (await room.fake.press("Vote to give up", vote, user=3)).next_followup()
    await room.start()
    await room.fake.press("Review", ended, user=2)
    assert words(await room.guess("pudgy", user=2)) == ["moist", "pudgy"]


async def test_no_refused_command_moves_a_players_guesses_to_the_channel(room):
    await room.start(solo=True, user=2)
    refusal(await room.absurdle("challenge", target="zzzzz", user=2))
    await room.start()
    offer = await room.start(user=2)
    assert "Press below to join it" in refusal(offer)
    assert (await room.guess("moist", user=2)).ephemeral
    await room.fake.press("Channel's game", offer)
    assert words(await room.play("pudgy", user=2)) == ["pudgy"]


async def test_opening_the_channels_game_sends_a_players_guesses_there(room):
    await room.start(solo=True)
    await room.start()
    assert words(await room.play("crane")) == ["crane"]


@pytest.mark.needs("daily")
async def test_a_guess_sent_on_the_heels_of_a_solo_start_is_private(room):
    await room.start()
    _, guess = await asyncio.gather(room.absurdle("daily", user=71), room.guess("aahed", user=71))
    assert guess.ephemeral
    assert words(await room.board()) == []


async def test_a_guess_just_after_a_solo_game_has_ended_is_not_played_until_its_player_says_where(room):
    await both(room)
    await room.give_up(user=2)
    question = await room.guess("pudgy", user=2)
    assert code(question) == "which_game"
    assert is_refused(await room.absurdle("random", user=2), "no_game", "own game")
    assert words(await room.board()) == ["crane"]
    assert words(await room.fake.press("In the channel", question)) == ["crane", "pudgy"]
    assert words(await room.play("blimp", user=2))[-1] == "blimp"


async def test_some_minutes_after_a_solo_game_has_ended_guesses_are_the_channels_again(room):
    await both(room)
    await room.give_up(user=2)
    room.fake.clock.advance(11 * MINUTE)
    assert words(await room.play("pudgy", user=2)) == ["crane", "pudgy"]


@pytest.mark.parametrize(("label", "first"), [("On my own board", "moist"), ("In the channel", "crane")])
async def test_a_solo_game_that_may_have_been_forgotten_does_not_swallow_a_guess(room, label, first):
    await both(room)
    room.fake.clock.advance(61 * MINUTE)
    assert words(await room.fake.press(label, await room.guess("pudgy", user=2))) == [first, "pudgy"]
    assert words(await room.guess("blimp", user=2)) == [first, "pudgy", "blimp"]


async def test_a_dismissed_board_can_be_had_again_and_holds_across_a_restart(bot, room):
    _, own = await both(room)
    await bot.restart()
    assert (await room.board(user=2)).text == own.text
    await room.fake.press("Channel's game", own)
    again = await room.start(solo=True, length=7, user=2)
    assert "of your own here already" in refusal(again)
    assert words(await room.guess("pudgy", user=2)) == ["moist", "pudgy"]


async def test_each_player_and_each_channel_has_a_solo_game_of_its_own_free_of_the_rules_for_groups(room):
    await room.settings(pace="slow", threads=True)
    seats = [(room, 1, "crane"), (room, 2, "moist"), (room.next_door(), 1, "pudgy")]
    for each, user, _ in seats:
        await each.start(solo=True, user=user)
    for each, user, word in seats:
        await each.guess(word, user=user)
        assert words(await each.guess("blimp", user=user)) == [word, "blimp"]


@pytest.mark.needs("coach")
async def test_nobody_else_can_use_a_private_boards_buttons(room):
    _, own = await both(room)
    stolen = own.message | {"flags": 0}
    for label in ("Guess", "Hint", "More"):
        assert code(await room.fake.press(label, stolen, user=3)) == "stale"
