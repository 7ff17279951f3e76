"""The rules that keep one player from spoiling a shared game."""

import asyncio

import pytest

from engine import Game
from tests.known_lines import finish, played
from tests.loopback import ADMIN, MODERATOR
from tests.room import code, is_assisted, is_refused, outcome, votes, words

MINUTE = 60


async def gather_players(room, count):
    """User 1 starts a game, and users 1 to `count` guess once each. Gives the last board."""
    board = await room.start()
    for user, word in enumerate(Game().lexicon.guesses[:count], 1):
        board = await room.play(word, user=user)
    return board


def has_ended(reply):
    return not reply.ephemeral and outcome(reply) == "given up"


async def test_a_moderator_gives_up_at_once_and_a_server_manager_does_not(room):
    await gather_players(room, 4)
    assert votes(await room.give_up(user=8, permissions=ADMIN)) == (0, 2)
    ended = await room.give_up(user=9, permissions=MODERATOR)
    assert has_ended(ended)
    assert "Ended by <@9>" in ended.text


async def test_the_starter_gives_up_at_once_while_nobody_else_has_guessed(room):
    await gather_players(room, 0)
    assert has_ended(await room.give_up())
    await gather_players(room, 1)
    assert has_ended(await room.give_up())


async def test_the_only_player_gives_up_at_once_and_the_starter_who_only_watched_cannot(room):
    await room.start(user=1)
    await room.play("crane", user=2)
    assert votes(await room.give_up(user=1)) == (0, 1)
    assert has_ended(await room.give_up(user=2))


async def test_a_bystander_cannot_end_a_game_that_has_only_just_begun(room):
    await room.start(user=1)
    refused = await room.give_up(user=2)
    assert refused.ephemeral
    assert "only its starter or a moderator" in refused.text
    assert words(await room.play("crane")) == ["crane"]


async def test_a_vote_passes_with_half_of_those_who_have_guessed(bot, room):
    await gather_players(room, 5)
    vote = await room.give_up(user=1)
    assert not vote.ephemeral
    assert "<@1>" in vote.text
    assert votes(vote) == (1, 3)
    for user, cast in ((1, 1), (9, 1), (2, 2), (2, 2)):  # a second press, and a bystander's, add nothing
        await room.fake.press("Vote to give up", vote, user=user)
        assert votes(room.fake.current(vote)) == (cast, 3)
    passed = await room.fake.press("Vote to give up", vote, user=3)
    assert has_ended(await passed.next_followup())
    await bot.tick(2)
    assert (room.fake.current(vote).text, room.fake.current(vote).buttons) == ("The vote to give up has passed.", {})


async def test_typed_votes_count_too_and_the_channel_hears_of_the_vote_once(room):
    await gather_players(room, 5)
    await room.give_up(user=1)
    said = len(room.public())
    second = await room.give_up(user=2)
    assert second.ephemeral
    assert votes(second) == (2, 3)
    assert len(room.public()) == said
    assert has_ended(await room.give_up(user=3))


async def test_a_vote_does_not_carry_over_to_the_next_game(room):
    await gather_players(room, 3)
    vote = await room.give_up(user=1)
    await room.give_up(user=9, permissions=MODERATOR)
    await gather_players(room, 3)
    late = await room.fake.press("Vote to give up", vote, user=2)
    assert late.ephemeral
    assert code(late) == "stale"
    assert votes(await room.give_up(user=2)) == (1, 2)


async def test_anyone_can_end_a_game_an_hour_after_its_last_guess(room):
    await gather_players(room, 3)
    room.fake.clock.advance(50 * MINUTE)
    await room.play("crane")
    room.fake.clock.advance(59 * MINUTE)
    assert votes(await room.give_up(user=9)) == (0, 2)
    room.fake.clock.advance(2 * MINUTE)
    assert has_ended(await room.give_up(user=9))


async def test_only_its_player_or_a_moderator_takes_back_a_guess(bot, room):
    await room.start()
    await room.play("crane", user=1)
    await room.play("moist", user=2)
    refusal = await room.absurdle("undo", user=1)
    assert refusal.ephemeral
    assert is_refused(refusal, "not_allowed", "MOIST")
    room.fake.clock.advance(1)
    assert words(await room.absurdle("undo", user=9, permissions=MODERATOR)) == ["crane"]


@pytest.mark.needs("coach")
async def test_a_hint_among_several_players_needs_a_second_players_press(bot, room):
    board = await gather_players(room, 2)
    request = await room.fake.press("Hint", board, user=1)
    assert not request.ephemeral
    assert "<@1> would like a hint" in request.text
    own = await room.fake.press("Agree to a hint", request, user=1)
    assert own.ephemeral
    assert "A second player must agree" in request.text
    assert "the yes must come from someone else" in own.text
    assert not is_assisted(await room.absurdle("board"))

    await room.fake.press("Agree to a hint", request, user=2)
    await bot.tick(2)
    assert room.fake.current(request).text.startswith("**Hint:** ")
    await bot.tick(2)
    assert not room.fake.current(request).buttons
    assert is_assisted(await room.absurdle("board"))
    assert (await room.hint(user=1)).text.startswith("**Hint:** Try ")


@pytest.mark.needs("coach")
async def test_bystanders_cannot_take_a_game_out_of_the_rankings_with_a_hint(room):
    await gather_players(room, 1)
    assert is_refused(await room.hint(user=8), "not_allowed", "only they can ask")
    await room.guess("dumpy", user=2)
    request = await room.hint(user=1)
    assert is_refused(await room.fake.press("Agree to a hint", request, user=9), "not_allowed", "only they can ask")
    assert not is_assisted(await room.absurdle("board"))


@pytest.mark.needs("coach")
async def test_a_player_whom_the_others_left_an_hour_ago_gets_a_hint_alone(room):
    await gather_players(room, 2)
    room.fake.clock.advance(61 * MINUTE)
    assert (await room.hint(user=1)).text.startswith("**Hint:** ")


async def test_with_two_guessers_it_takes_both_to_give_up(room):
    await gather_players(room, 2)
    assert votes(await room.give_up(user=1)) == (1, 2)
    assert has_ended(await room.give_up(user=2))


async def test_a_typed_vote_shows_on_the_public_count_which_closes_when_the_vote_passes(bot, room):
    await gather_players(room, 5)
    vote = await room.give_up(user=1)
    await room.give_up(user=2)
    await bot.tick(2)
    assert votes(room.fake.current(vote)) == (2, 3)
    await room.give_up(user=3)
    await bot.tick(2)
    assert (room.fake.current(vote).text, room.fake.current(vote).buttons) == (
        "The game is over, so the vote to give up has closed.",
        {},
    )


@pytest.mark.needs("coach")
async def test_a_win_closes_a_vote_and_a_request_for_a_hint_even_after_a_restart(bot, room):
    board = await gather_players(room, 3)
    prompts = [await room.give_up(user=1), await room.hint(user=1)]
    await bot.restart()
    await room.play(*finish(played(*words(board))))
    await bot.tick(2)
    for prompt in map(room.fake.current, prompts):
        assert "has closed" in prompt.text
        assert not prompt.buttons


@pytest.mark.needs("coach")
async def test_a_request_for_a_hint_closes_when_the_yes_is_typed(bot, room):
    await gather_players(room, 2)
    request = await room.hint(user=1)
    assert (await room.hint(user=2)).text.startswith("**Hint:** ")
    await bot.tick(2)
    assert (room.fake.current(request).text, room.fake.current(request).buttons) == ("A hint has been given.", {})


async def test_two_first_votes_at_once_leave_one_button(room):
    await gather_players(room, 5)
    await asyncio.gather(room.give_up(user=1), room.give_up(user=2))
    assert sum("Vote to give up" in message.buttons for message in room.public()) == 1


async def test_a_vote_that_crosses_the_games_end_does_not_bring_its_button_back(bot, room):
    await gather_players(room, 5)
    vote = await room.give_up(user=1)
    await asyncio.gather(room.fake.press("Vote to give up", vote, user=2), room.give_up(user=9, permissions=MODERATOR))
    await bot.tick(2)
    assert not room.fake.current(vote).buttons


async def test_the_count_follows_as_more_players_join(bot, room):
    await gather_players(room, 2)
    vote = await room.give_up(user=1)
    for user, word in ((3, "crane"), (4, "moist"), (5, "pudgy")):
        await room.play(word, user=user)
    await bot.tick(2)
    assert votes(room.fake.current(vote)) == (1, 3)
