"""Playing without typing commands, and the shrinking of old boards."""

import asyncio
import re

import pytest

from engine import Game
from tests.known_lines import played, winning_line
from tests.loopback import MODERATOR, walk
from tests.room import code, is_assisted, is_refused, outcome, rows, title, words
from tests.saved import saved_words


async def choose(room, label, board, **who):
    return await room.fake.press(label, await room.fake.press("More", board, **who), **who)


@pytest.mark.needs("coach")
async def test_a_whole_game_can_be_played_through_the_guess_form(room):
    line, board = winning_line("crane"), await room.start()
    for user, word in enumerate(line, 1):
        assert list(board.buttons) == ["Guess", "Hint", "More", *["Style", "How to play"] * (user == 1)]
        board = await room.fake.submit_modal(await room.fake.press("Guess", board, user=user), f" {word.upper()} ")
    assert not board.ephemeral
    assert rows(board) == [(t.guess, t.marks, f"<@{user}>") for user, t in enumerate(played(*line).turns, 1)]
    assert outcome(board) == "won"


async def test_the_form_names_the_length_and_a_bad_word_in_it_costs_no_turn(room):
    form = await room.fake.press("Guess", await room.start(length=6))
    assert [part["label"] for part in walk(form.modal["components"]) if part.get("label")] == ["Your guess (6 letters)"]
    refusal = await room.fake.submit_modal(form, "crane")
    assert refusal.ephemeral
    assert "6" in refusal.text
    assert words(await room.play("planet")) == ["planet"]


@pytest.mark.needs("coach")
async def test_the_hint_button_gives_a_nudge_and_then_a_guess(room):
    await room.start()
    board = await room.play("crane")
    question = await room.fake.press("Hint", board)
    assert ("out of the rankings" in question.text, is_assisted(await room.board())) == (True, False)
    nudge, guess = await room.fake.press("Go ahead", question), await room.fake.press("Hint", board)
    assert not room.fake.current(question).buttons
    assert not nudge.ephemeral
    assert nudge.text.startswith("**Hint:** Worth testing: ")
    word = guess.text.removeprefix("**Hint:** Try ")[:5]
    assert f"it leaves {played('crane', word).turns[1].remaining} of " in guess.text
    assert is_assisted(await room.play(word))


@pytest.mark.needs("coach")
async def test_more_offers_in_private_only_what_the_game_allows(room):
    menu = await room.fake.press("More", await room.start())
    assert menu.ephemeral
    assert list(menu.buttons) == ["Random", "Whole board", "In words", "Style", "Give up"]
    menu = await room.fake.press("More", await room.play("crane"))
    assert set(menu.buttons) == {"Why?", "Random", "Undo", "Whole board", "In words", "Style", "Give up"}
    fixed = room.next_door()
    await fixed.start(opponent="fixed")
    assert "Undo" not in (await room.fake.press("More", await fixed.play("aahed"))).buttons


async def test_random_plays_an_ordinary_word_in_the_pressers_name(room):
    board = await choose(room, "Random", await room.start(), user=2)
    [(word, marks, player)] = rows(board)
    assert not board.ephemeral
    assert word in Game().candidates
    assert (marks, player) == (played(word).turns[0].marks, "<@2>")
    assert "<@2> played a random word" in board.text


async def test_undo_takes_back_the_newest_turn_in_public(room):
    await room.start()
    old = await room.play("crane", "moist")
    board = await choose(room, "Undo", old)
    assert not board.ephemeral
    assert words(board) == ["crane"]
    assert "<@1> took back `MOIST`" in board.text
    assert "taken back" in room.fake.current(old).text


async def test_undo_never_takes_back_a_turn_that_its_presser_has_not_seen(bot, room):
    await room.start()
    menu = await room.fake.press("More", await room.play("crane"), permissions=MODERATOR)
    await room.play("moist", user=2)
    refusal = await room.fake.press("Undo", menu, permissions=MODERATOR)
    assert refusal.ephemeral
    assert is_refused(refusal, "stale", "moved")
    assert saved_words(bot, room) == ["crane", "moist"]


async def test_undo_pressed_twice_takes_back_one_turn_and_not_the_one_played_in_its_place(bot, room):
    await room.start()
    menu = await room.fake.press("More", await room.play("crane", "moist"))
    both = await asyncio.gather(room.fake.press("Undo", menu), room.fake.press("Undo", menu))
    assert sorted(reply.ephemeral for reply in both) == [False, True]
    await room.play("moist")
    assert is_refused(await room.fake.press("Undo", menu), "stale", "moved")
    assert saved_words(bot, room) == ["crane", "moist"]


async def test_the_whole_board_comes_in_private_pages_that_turn_in_place(room):
    guesses = Game().lexicon.guesses[:23]
    await room.start()
    first = await choose(room, "Whole board", await room.play(*guesses))
    assert first.ephemeral
    assert (words(first), list(first.buttons)) == (list(guesses[:20]), ["Later"])
    second = await room.fake.press("Later", first)
    assert second.message.id == first.message.id
    assert (words(second), list(second.buttons)) == (list(guesses[20:]), ["Earlier"])
    assert [line.split()[1].lower() for line in second.files["board.txt"].decode().splitlines()] == list(guesses)


async def test_give_up_asks_first(room):
    await room.start()
    question = await choose(room, "Give up", await room.play("crane"))
    assert question.ephemeral
    kept = await room.fake.press("Keep playing", question)
    assert (kept.text, kept.buttons) == ("Nothing was changed.", {})
    question = await choose(room, "Give up", await room.play("moist"))
    ended = await room.fake.press("Yes, give up", question)
    assert not ended.ephemeral
    assert outcome(ended) == "given up"
    assert words(ended) == ["crane", "moist"]


async def test_play_again_opens_one_game_with_the_same_rules(room):
    await room.start(length=6, hard=True)
    ended = await room.give_up()
    both = await asyncio.gather(*(room.fake.press("Play again", ended, user=user) for user in (2, 3)))
    board, refusal = sorted(both, key=lambda reply: reply.ephemeral)
    assert board.text.startswith("**Absurdle** · par 4 · 6 letters · hard mode\n")
    assert refusal.ephemeral
    assert code(refusal) == "game_under_way"


@pytest.mark.needs("coach")
async def test_review_on_an_old_ending_is_private_and_of_that_game(room):
    await room.start()
    await room.play("crane")
    ended = await room.give_up()
    await room.start()
    await room.play("moist")
    await room.give_up()
    review = await room.fake.press("Review", ended, user=2)
    assert review.ephemeral
    assert "`1` `CRANE` <@1>" in review.text
    assert "`MOIST`" not in review.text


@pytest.mark.needs("coach")
async def test_no_button_or_form_of_an_old_game_acts_on_a_newer_one(bot, room):
    fake = room.fake
    await room.start()
    old = await room.play("crane")
    form, menu = await fake.press("Guess", old), await fake.press("More", old)
    question = await choose(room, "Give up", old)
    await room.give_up()
    await room.start()
    await room.play("moist")
    replies = [await fake.press(label, old) for label in ("Guess", "Hint", "More")]
    replies += [await fake.press(label, menu) for label in ("Random", "Undo", "Give up")]
    replies += [await fake.press("Yes, give up", question), await fake.submit_modal(form, "pudgy")]
    for reply in replies:
        assert reply.ephemeral
        assert code(reply) == "stale"
    assert words(await fake.press("Whole board", menu)) == ["crane"]
    board = await room.play("blimp")
    assert words(board) == ["moist", "blimp"]
    assert not is_assisted(board)


async def test_the_previous_board_shrinks_to_its_one_row_without_buttons(room):
    opening = await room.start()
    first, second, newest = [await room.play(word) for word in ("crane", "moist", "blimp")]
    turns = played("crane", "moist").turns
    assert room.fake.current(opening).text == "**Absurdle** · started by <@1>"
    for board, turn in zip((first, second), turns, strict=True):
        small = room.fake.current(board)
        assert rows(small) == [(turn.guess, turn.marks, "<@1>")]
        assert small.text.endswith(f"<@1> · {turn.remaining} left")
    assert room.fake.current(newest).text == newest.text


async def test_the_ending_of_a_game_stays_whole_when_the_next_begins(room):
    await room.start()
    ended = await room.give_up()
    opening = await room.start()
    await room.play("crane")
    assert not room.fake.current(opening).buttons
    assert room.fake.current(ended) == ended.message


async def test_a_server_can_keep_every_board_whole(room):
    await room.settings(shrink_boards=False)
    boards = [await room.start(), await room.play("crane"), await room.play("moist")]
    assert room.public() == [board.message for board in boards]
    board = await room.fake.submit_modal(await room.fake.press("Guess", boards[0]), "blimp")
    assert words(board) == ["crane", "moist", "blimp"]


@pytest.mark.parametrize("opponent", ["classic", "perfect"])
async def test_play_again_begins_from_a_fresh_opening_whose_par_is_proved_and_start_from_none(room, opponent):
    board, openings = await room.start(opponent=opponent), set()
    assert not words(board)
    for _ in range(3):
        board = await room.fake.press("Play again", await room.give_up())
        openings.add(tuple(words(board)))
    assert (len(openings) > 1, title(board)[0]) == (True, "par 5")
    assert re.search("[Bb]est possible (is|in familiar words:) 5", (await room.give_up()).text)
