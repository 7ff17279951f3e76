"""What the opponent says of its reply, and the board around it."""

import random
import re

import pytest

from engine import Game, score
from engine.clues.reading import read_clues
from tests.known_lines import played
from tests.room import marked, refusal, trail
from tests.rounds import MONDAY, at, play_daily


async def natural_boards(room, games, **options):
    """Yield each open board of some seeded games, with the engine's game."""
    chance = random.Random(0)
    for _ in range(games):
        await room.start(**options)
        game = Game()
        while not game.outcome:
            word = chance.choice(game.candidates) if chance.random() < 0.7 else game.random_word(chance)
            game.guess(word)
            board = await room.guess(word)
            if not game.outcome:
                yield board, game


async def test_remarks_vary_are_true_and_never_name_a_word_that_fits(room):
    shapes = set()
    async for board, game in natural_boards(room, 25):
        [remark], turn = re.findall(r"^\*([^*].*)\*$", board.text, re.MULTILINE), game.turns[-1]
        named = {word.lower() for word in re.findall(r"[A-Z]{5}", remark)}
        assert not named & set(game.candidates)
        if greens := re.search(r"(\d) green", remark):
            [word] = named
            assert word in game.position(len(game.turns) - 1).words
            assert score(turn.guess, word).count("2") == int(greens[1]) > turn.marks.count("2")
        shapes.add(re.sub(r"[A-Z]{5}|[\d,]+|s\b", "", remark))
    assert len(shapes) >= 14


@pytest.mark.parametrize("options", [{}, {"solo": True}], ids=["shared", "solo"])
async def test_an_open_board_has_five_lines_beside_its_rows_and_reads_back_as_its_clues(room, options):
    async for board, game in natural_boards(room, 12, **options):
        assert len(board.text.splitlines()) - len(marked(board)) <= 11
        assert "_ _ _ _ _" not in board.text
        for paste in (board.text, re.sub(r"[*`>]|-# ", "", board.text).replace("\n", " ")):
            clues = read_clues(paste, game.lexicon.alphabet)
            assert [(clue.guess, clue.marks) for clue in clues] == marked(board), paste


async def test_the_trail_shows_a_wasted_guess(room):
    await room.start()
    assert trail(await room.play("crane", "nacre")) == [2192, 255, 255]


@pytest.mark.needs("coach")
async def test_why_shows_the_largest_buckets_with_examples_only_from_those_given_up(room):
    await room.start()
    table = await room.fake.press("Why?", await room.fake.press("More", await room.play("crane", "moist")))
    buckets, game = played("crane").position().buckets("moist"), played("crane", "moist")
    found = re.findall(r"^[⬜🟨🟩]{5} (\d+) · (.*)$", refusal(table), re.MULTILINE)
    assert [int(size) for size, _ in found] == [len(bucket) for bucket in buckets[:6]]
    assert found[0][1] == "**kept**"
    assert not {word.lower() for word in re.findall(r"[A-Z]{5}", table.text)} & set(game.candidates)
    assert "**CRANE** split 2,192 words" in (await room.fake.press("Earlier", table)).text


@pytest.mark.needs("daily", "coach")
async def test_why_is_not_offered_against_the_fixed_opponent_and_waits_for_the_end_of_a_scored_try(bot, room):
    await room.start(opponent="fixed")
    assert "Why?" not in (await room.fake.press("More", await room.play("aahed"))).buttons
    at(room, MONDAY)
    assert "Why?" not in (await room.fake.press("More", await room.absurdle("daily"))).buttons
    assert "**kept**" in refusal(
        await room.fake.press("Why?", await room.fake.press("Review", await play_daily(bot, room, 1)))
    )


async def test_a_screen_readers_copy_has_the_newest_row_first_after_anyones_turn(room):
    await room.start()
    copy = await room.fake.press("In words", await room.fake.press("More", await room.play("crane"), user=2))
    await room.play("moist")
    assert re.findall(r"\*\*([A-Z]{5})\*\* by", refusal(await room.fake.press("Update", copy))) == ["MOIST", "CRANE"]
