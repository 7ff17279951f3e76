"""Corner the classic opponent into one word."""

import re

import pytest

from engine import Lexicon, score
from tests.known_lines import played, turns
from tests.room import code, is_refused, marked, outcome, refusal, rows, share, title, words


async def lose(room, **how):
    await room.absurdle("challenge", target="watch")
    board = await room.play("crane", **how)
    assert outcome(board) == "lost"
    return board


async def test_the_target_is_shown_and_the_opponent_plays_as_ever(room):
    start = await room.absurdle("challenge", target=" ||Holly|| ")
    assert not start.ephemeral
    assert title(start) == ["challenge HOLLY"]
    board = await room.play("crane", "moist")
    assert title(board) == ["challenge HOLLY"]
    assert marked(board) == turns(played("crane", "moist"))
    assert outcome(board) is None


@pytest.mark.parametrize("options", [{}, {"length": 8}])
async def test_with_no_target_the_bot_picks_an_answer(room, options):
    target = title(await room.absurdle("challenge", **options))[0].removeprefix("challenge ")
    assert Lexicon.load(options.get("length", 5)).is_answer(target.lower())


async def test_a_miss_shows_the_targets_bucket_and_the_size_of_the_one_that_was_kept(room):
    fell = sum(score("crane", word) == "10100" for word in Lexicon.load().answers)
    kept = len(played("crane").candidates)
    board = await lose(room)
    assert re.search(rf"WATCH needed the reply 🟨⬜🟨⬜⬜\D+{fell} words\D+{kept}\b", board.text)
    assert await share(room, board) == ["Absurdle X/∞", "challenge WATCH", "00000"]
    refusal(await room.guess("moist"))
    assert words(await room.board()) == ["crane"]


@pytest.mark.parametrize(("target", "hard"), [("watch", False), ("fuzzy", False), ("mummy", True)])
@pytest.mark.needs("coach")
async def test_the_hints_force_the_target_within_six_guesses(room, target, hard):
    board = await room.absurdle("challenge", target=target, hard=hard)
    while outcome(board) != "won":
        assert f"{target.upper()} can be forced" in (await room.hint()).text
        board = await room.play(re.search("(?:Try|Only) ([A-Z]{5})", (await room.hint()).text)[1])
    assert words(board)[-1] == target
    assert len(words(board)) <= 6
    tags = [f"challenge {target.upper()}", *["hard mode"] * hard, "assisted"]
    assert (await share(room, board))[:2] == [f"Absurdle {len(words(board))}/∞", " · ".join(tags)]


async def test_a_challenge_is_against_the_classic_opponent_whatever_the_servers_default(room):
    await room.settings(opponent="perfect")
    assert title(await room.absurdle("challenge", target="holly")) == ["challenge HOLLY"]


async def test_a_challenge_has_no_random_guess(room):
    await room.absurdle("challenge", target="watch")
    assert is_refused(await room.absurdle("random"), "not_allowed", "challenge")
    assert rows(await room.board()) == []


async def test_undo_reopens_a_challenge_that_was_just_lost(room):
    await lose(room, user=2)
    assert is_refused(await room.absurdle("undo", user=3), "not_allowed", "CRANE")
    board = await room.absurdle("undo", user=2)
    assert (title(board), rows(board)) == (["challenge WATCH", "assisted"], [])
    assert outcome(await room.play("lyres")) is None
    assert code(await room.start()) == "game_under_way"


async def test_a_lost_challenge_stays_lost_once_a_newer_game_has_begun(room):
    lost = await lose(room)
    await room.start()
    assert is_refused(await room.absurdle("undo"), "not_allowed", "no guess")
    await room.give_up()
    assert code(await room.absurdle("undo")) == "game_over"
    assert code(await room.fake.press("Undo", lost)) == "stale"
    assert title(await room.board()) == []


async def test_a_challenge_that_was_given_up_cannot_be_reopened(room):
    await room.absurdle("challenge", target="holly")
    await room.play("crane")
    await room.give_up()
    assert code(await room.absurdle("undo")) == "game_over"
