"""The opponent that looks ahead."""

import pytest

from engine import Game
from engine.solver.par import par
from tests.known_lines import finish, played, turns
from tests.room import marked, outcome, share, title


async def test_the_board_says_when_a_larger_bucket_was_passed_over(room):
    classic, perfect = played("verse", "happy"), played("verse", "happy", opponent="perfect")
    largest, kept = len(classic.candidates), len(perfect.candidates)
    assert kept < largest
    assert title(await room.start(opponent="perfect")) == ["perfect opponent"]
    assert "passed over" not in (await room.guess("verse")).text
    board = await room.guess("happy")
    assert marked(board) == turns(perfect)
    assert f"I passed over a reply that kept {largest} words. These {kept} are harder." in board.text


async def test_the_channel_can_still_read_of_a_passed_over_bucket_after_the_next_guess(room):
    await room.start(opponent="perfect")
    moment = await room.play("verse", "happy")
    await room.play("moist")
    await room.fake.until(lambda: room.fake.current(moment).text != moment.text)
    [line] = [line for message in room.public() for line in message.text.splitlines() if "passed over" in line]
    assert str(len(played("verse", "happy").candidates)) in line


@pytest.mark.parametrize("opener", ["mummy", "fuzzy", "qajaq"])
async def test_at_five_letters_the_reply_to_the_worst_openers_is_proved(room, opener):
    await room.start(opponent="perfect")
    board = await room.guess(opener)
    assert marked(board) == [(opener, "00000")]
    assert "not proved" not in board.text


async def test_a_line_that_beats_the_classic_opponent_in_four_does_not_beat_the_perfect_one(room):
    line = par(Game().position(), work=60e9).line
    assert len(line) == 4
    await room.start()
    assert outcome(await room.play(*line)) == "won"
    await room.start(opponent="perfect")
    assert outcome(await room.play(*line)) is None
    game = played(*line, opponent="perfect")
    board = await room.play(*finish(game))
    assert await share(room, board) == [
        f"Absurdle {len(game.turns)}/∞",
        "perfect opponent",
        *(t.marks for t in game.turns),
    ]


async def test_in_hard_mode_the_perfect_opponent_counts_on_the_guesses_that_will_be_refused(room):
    normal, hard = room, room.next_door()
    await normal.start(opponent="perfect")
    assert title(await hard.start(opponent="perfect", hard=True)) == ["perfect opponent", "hard mode"]
    assert marked(await normal.guess("crane")) == [("crane", "00000")]
    board = await hard.guess("crane")
    assert marked(board) != [("crane", "00000")]
    assert f"passed over a reply that kept {len(played('crane').candidates)} words" in board.text
