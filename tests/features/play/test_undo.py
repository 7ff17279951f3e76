"""Undo, and the random guess."""

from engine import Game, Lexicon
from tests.known_lines import finish, played, turns
from tests.loopback import MODERATOR
from tests.room import code, is_refused, marked, rows, share, title, words


async def test_undo_restores_the_position_and_marks_the_game_as_assisted(room):
    await room.start()
    before = await room.play("crane")
    await room.play("moist", user=2)
    board = await room.absurdle("undo", user=2)
    assert not board.ephemeral
    heading, *rest, note = board.text.splitlines()
    assert (heading, note) == ("**Absurdle** · assisted", "<@2> took back `MOIST`.")
    assert rest == before.text.splitlines()[1:]
    game = played("crane", "fuzzy")
    won = await room.play("fuzzy", *finish(game))
    assert await share(room, won) == [f"Absurdle {len(game.turns)}/∞", "assisted", *(turn.marks for turn in game.turns)]


async def test_only_its_player_or_a_moderator_can_take_a_guess_back(room):
    await room.start(user=1)
    await room.play("crane", user=2)
    assert is_refused(await room.absurdle("undo", user=1), "not_allowed", "CRANE")
    board = await room.board()
    assert (title(board), words(board)) == ([], ["crane"])
    undone = await room.absurdle("undo", user=3, permissions=MODERATOR)
    assert (title(undone), words(undone)) == (["assisted"], [])


async def test_guesses_can_be_taken_back_one_by_one_and_played_again(room):
    await room.start()
    await room.play("crane", "moist")
    assert words(await room.absurdle("undo")) == ["crane"]
    assert words(await room.absurdle("undo")) == []
    assert is_refused(await room.absurdle("undo"), "not_allowed", "no guess")
    assert marked(await room.play("moist", "crane")) == turns(played("moist", "crane"))


async def test_a_win_cannot_be_taken_back(room):
    await room.start()
    won = await room.play(*finish(Game()))
    assert code(await room.absurdle("undo", permissions=MODERATOR)) == "game_over"
    assert (await room.board()).text == won.text


async def test_a_random_guess_is_an_ordinary_word_played_in_the_askers_name(room):
    await room.start()
    board = await room.absurdle("random", user=2)
    [(word, marks, player)] = rows(board)
    assert not board.ephemeral
    assert Lexicon.load().is_answer(word)
    assert (marks, player) == (played(word).turns[0].marks, "<@2>")
    assert title(board) == []


async def test_random_guesses_differ_from_game_to_game(room):
    chosen = set()
    for each in (room.next_door() for _ in range(4)):
        await each.start()
        chosen.update(words(await each.absurdle("random")))
    assert len(chosen) > 1
