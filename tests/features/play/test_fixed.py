"""The ordinary game: one secret word, and six guesses."""

import json
import re

import pytest

from engine import score
from tests.known_lines import seed_for
from tests.room import Room, code, is_refused, marked, outcome, refusal, revealed, share, solved, title, words

MISSES = ("boats", "coats", "goats", "moats", "boils", "coils")  # none of them is an answer


async def test_the_marks_are_those_of_one_secret_word_which_can_be_hit_at_once(room):
    assert title(await room.start_fixed("wedge")) == ["fixed opponent"]
    assert marked(await room.guess("dodge")) == [("dodge", "00222")]
    board = await room.guess("wedge")
    assert await share(room, board) == ["Absurdle 2/6", f"fixed opponent · seed {seed_for('wedge')}", "00222", "22222"]
    await room.start_fixed("wedge")
    assert solved(await room.guess("wedge")) == ("WEDGE", 1)


async def test_six_misses_lose_and_name_the_word(room):
    await room.start_fixed("wedge")
    assert "1 guess to go" in (await room.play(*MISSES[:5])).text
    refusal(await room.guess("zzzzz"))
    board = await room.guess(MISSES[5])
    assert (outcome(board), revealed(board)) == ("lost", "WEDGE")
    assert (await share(room, board))[0] == "Absurdle X/6"
    assert code(await room.guess("wedge")) == "no_game"


async def test_the_sixth_guess_can_still_win(room):
    await room.start_fixed("wedge")
    assert (await share(room, await room.play(*MISSES[:5], "wedge")))[0] == "Absurdle 6/6"


async def test_giving_up_names_the_word_however_many_still_fit(room):
    await room.start_fixed("wedge")
    assert revealed(await room.give_up()) == "WEDGE"


async def test_the_seed_shown_at_the_end_gives_another_server_the_same_word(room):
    assert not (await room.start(opponent="fixed", length=6)).ephemeral
    ending = (await room.give_up()).text
    word = re.search("The word was ([A-Z]{6})", ending)[1].lower()
    typed = re.findall(r"(\w+):(\w+)", re.search("`/absurdle start (.*)`", ending)[1])
    other = Room.new(room.fake)
    await other.start(**{name: int(value) if value.isdigit() else value for name, value in typed})
    assert marked(await other.guess(word)) == [(word, "222222")]


async def test_games_with_no_seed_get_different_seeds(room):
    seeds = set()
    for _ in range(3):
        await room.start(opponent="fixed")
        seeds.add(re.search(r"seed (\d+)", (await room.give_up()).text)[1])
    assert len(seeds) > 1


@pytest.mark.parametrize("seed", [0, 2**32 - 1])
async def test_a_typed_seed_is_answered_in_private_before_the_board_is_posted(room, seed):
    answer = await room.start(opponent="fixed", seed=seed)
    assert answer.ephemeral
    board = await answer.next_followup()
    assert [message.id for message in room.public()] == [board.message.id]
    assert title(board) == ["fixed opponent"]
    assert f"seed {seed}" in title(await room.give_up())


@pytest.mark.needs("coach")
async def test_nothing_sent_before_the_end_holds_the_word_or_the_seed(room):
    seed, sent = 3_141_592_653, len(room.fake.sent)
    await (await room.start(seed=seed)).next_followup()
    board = await room.play("boats")
    await room.board()
    await room.board(whole=True)
    await room.absurdle("review")
    await room.hint()
    await room.fake.press("More", board)
    everything = json.dumps([data for data, _ in room.fake.sent[sent:]]).lower()
    word = re.search("The word was ([A-Z]{5})", (await room.give_up()).text)[1].lower()
    assert marked(board) == [("boats", score("boats", word))]
    assert str(seed) not in everything
    assert word not in everything


async def test_there_is_no_undo_against_the_fixed_opponent_even_after_a_loss(room):
    await room.start_fixed("wedge")
    await room.play(MISSES[0])
    assert is_refused(await room.absurdle("undo"), "not_allowed", "fixed")
    assert words(await room.play(*MISSES[1:])) == list(MISSES)
    assert is_refused(await room.absurdle("undo"), "not_allowed", "fixed")


async def test_a_private_view_of_a_finished_game_says_all_that_its_board_did(room):
    await room.start_fixed("wedge")
    await room.give_up()
    assert "Play this word elsewhere" in (await room.absurdle("view", style="words", user=51)).text
