"""On the original game's lists, the bot gives the published figures."""

import re

import pytest
import pytest_asyncio

from tests.in_process import local_bot
from tests.room import marked, refusal, share, trail


@pytest_asyncio.fixture(scope="module")
async def bot(tmp_path_factory, conformance):
    settings = {"ABSURDLE_WORDS": conformance / "classic", "ABSURDLE_COMMANDS_PER_MINUTE": 10_000}
    async with local_bot(tmp_path_factory.mktemp("bot"), settings) as process:
        yield process


async def replay(room, record, **options):
    """Hold every reply against the record. Gives the last board."""
    await room.start(**options)
    for guess, marks, remaining in zip(record["guesses"], record["marks"], record["remaining"], strict=True):
        board = await room.play(guess)
        assert marked(board)[-1] == (guess, marks)
        assert f"→ {remaining:,} word" in board.text or marks == "22222"
        assert "not proved" not in board.text
    return board


async def test_the_authors_own_game_goes_as_he_told_it(room):
    await room.start()
    board = await room.play("terns", "aphid", "quack")
    assert marked(board) == [("terns", "00000"), ("aphid", "10000"), ("quack", "00100")]
    assert trail(board) == [2315, 256, 38, 12]


async def test_recorded_classic_games_get_the_recorded_replies(room, vectors):
    for record in vectors("classic-games")[::15]:
        await replay(room.next_door(), record)


async def test_published_wins_in_four_win_in_four(room, vectors):
    for record in vectors("four-guess-wins")[::15]:
        assert await share(room, await replay(room.next_door(), record)) == ["Absurdle 4/∞", *record["marks"]]


async def test_the_perfect_opponent_leaves_the_classic_path_where_it_was_recorded_to(room, vectors):
    for record in vectors("perfect-games")[::8]:
        board = await replay(room.next_door(), record, opponent="perfect")
        largest = record["classic_last"]["remaining"]
        assert (f"passed over a reply that kept {largest} words" in board.text) == (largest > record["remaining"][-1])


async def test_the_perfect_reply_to_the_worst_openers_is_proved(room):
    for opener in ("mummy", "fuzzy", "qajaq"):
        other = room.next_door()
        await other.start(opponent="perfect")
        board = await other.play(opener)
        assert marked(board) == [(opener, "00000")]
        assert "not proved" not in board.text


@pytest.mark.parametrize(
    ("goal", "leaders", "figure"),
    [("minimax", ["ARISE", "RAISE"], "at worst 168"), ("entropy", ["SOARE", "ROATE", "RAISE"], "5.89 bits")],
)
async def test_the_solver_ranks_the_known_openers_first(room, goal, leaders, figure):
    text = refusal(await room.fake.press("Details", await room.absurdle("solve", goal=goal)))
    assert re.findall(r"(?m)^(?:## Try |`)([A-Z]+)", text)[: len(leaders)] == leaders
    assert figure in text.splitlines()[1]
