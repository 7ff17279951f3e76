"""A host's own word lists, small enough that each reply can be worked out by hand."""

import pytest
import pytest_asyncio

from tests.in_process import local_bot
from tests.known_lines import write_lists
from tests.room import Room, code, fitting, marked, outcome, refusal, solved, trail


@pytest_asyncio.fixture(scope="module")
async def bot(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bot")
    lists = write_lists(folder / "words", "cart mild", "dirt drab dock")
    # LUCKY splits these into a corridor of four, which nothing here shortens, and five that are easy to tell apart.
    write_lists(lists, "batch hatch match patch drone frown grind snore weird", "lucky")
    (lists / "answers-6.txt").write_bytes("# ours\r\nPLANET\r\n\r\n planet \r\nFiancé # a comment\r\n".encode("utf-16"))
    async with local_bot(folder, {"ABSURDLE_WORDS": lists}) as process:
        yield process


async def test_a_hosts_lists_replace_the_shipped_ones(room):
    assert fitting(await room.start()) == 9
    assert code(await room.guess("crane")) == "unknown_word"


async def test_a_list_is_read_as_it_was_saved_and_needs_no_file_of_guesses(room):
    assert fitting(await room.start(length=6)) == 2
    assert solved(await room.play("planet", "fiance")) == ("FIANCÉ", 2)


@pytest.mark.parametrize(
    ("command", "options"), [("start", {"length": 7}), ("challenge", {"target": "balloon"}), ("solve", {"length": 7})]
)
@pytest.mark.needs("coach")
async def test_a_length_with_no_list_is_refused_with_those_on_offer(room, command, options):
    text = refusal(await room.absurdle(command, **options))
    assert "no word list for 7 letters" in text
    assert "4, 5, 6" in text
    assert code(await room.board()) == "no_game"


async def test_the_classic_opponent_keeps_the_largest_bucket(room):
    await room.start()
    board = await room.guess("lucky")
    assert marked(board) == [("lucky", "00000")]
    assert trail(board) == [9, 5]


@pytest.mark.parametrize(
    ("guess", "kept"),
    [
        pytest.param("dirt", "1200", id="fewest greens, not 0022"),
        pytest.param("drab", "1000", id="fewest yellows, not 0110"),
        pytest.param("dock", "0010", id="lowest marks, not 1000"),
        pytest.param("cart", "0000", id="anything but a win"),
    ],
)
async def test_the_classic_opponent_breaks_ties_by_greens_then_yellows_then_the_lowest_marks(room, guess, kept):
    await room.start(length=4)
    assert marked(await room.guess(guess)) == [(guess, kept)]


async def test_the_perfect_opponent_passes_over_a_larger_bucket_for_a_corridor(room):
    await room.start(opponent="perfect")
    board = await room.guess("lucky")
    assert marked(board) == [("lucky", "00100")]
    assert "I passed over a reply that kept 5 words. These 4 are harder." in board.text
    assert solved(await room.play("batch", "hatch", "match", "patch")) == ("PATCH", 5)


async def test_a_challenge_gives_its_target_no_favour_in_a_tie(room):
    await room.absurdle("challenge", target="cart")
    board = await room.guess("dirt")
    assert marked(board) == [("dirt", "1200")]
    assert "CART needed the reply ⬜⬜🟩🟩" in board.text
    assert "in a tie" in board.text


async def test_a_game_outlives_an_edit_to_its_lists(tmp_path):
    lists = write_lists(tmp_path / "words", "batch hatch match")
    async with local_bot(tmp_path, {"ABSURDLE_WORDS": lists}) as bot:
        old, new = Room.new(bot.fake), Room.new(bot.fake)
        await old.start()
        await old.play("batch")
        write_lists(lists, "crane moist")
        await bot.restart()
        assert code(await old.guess("crane")) == "unknown_word"
        assert trail(await old.play("hatch")) == [3, 2, 1]
        assert outcome(await old.play("match")) == "won"
        assert fitting(await new.start()) == 2
        assert code(await new.guess("batch")) == "unknown_word"
