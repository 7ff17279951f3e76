"""A channel plays a classic game."""

from engine import Game
from tests.e2e.room import rows


async def test_a_channel_shares_one_board(room):
    game = Game()
    await room.start()
    await room.guess("crane", user=1)
    board = await room.guess("moist", user=2)
    first, second = game.guess("crane"), game.guess("moist")
    assert rows(board) == [("crane", first.marks, "<@1>"), ("moist", second.marks, "<@2>")]
    assert f"2,192 → {first.remaining} → {second.remaining} words fit" in board.text
