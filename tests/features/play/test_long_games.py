"""Games of hundreds of guesses stay within Discord's limits."""

import sqlite3
from contextlib import closing

import pytest

from tests.known_lines import finish, never_answers, played, turns
from tests.room import marked, refusal, revealed, share, words
from tests.saved import database

PLAYERS = [10**18 + number for number in range(30)]  # ids as long as Discord's are


async def play_in_turn(room, guesses):
    for number, word in enumerate(guesses):
        board = await room.play(word, user=PLAYERS[number % len(PLAYERS)])
    return board


async def test_past_a_dozen_rows_the_oldest_fold_away(room):
    guesses = never_answers(13)
    await room.start()
    dozen = await play_in_turn(room, guesses[:12])
    assert words(dozen) == guesses[:12]
    assert "folded" not in dozen.text
    board = await room.play(guesses[12])
    assert words(board) == guesses[1:]
    assert "1 earlier row under More" in board.text


@pytest.mark.needs("coach")
async def test_a_game_of_200_guesses_can_be_read_whole_then_won_shared_and_reviewed(room):
    length = 11  # the longest rows
    guesses = never_answers(199, length)
    game = played(*guesses, length=length)
    await room.start(length=length)
    assert marked(await play_in_turn(room, guesses)) == turns(game)[-8:]

    [last] = finish(game)
    won = await room.play(last)
    assert "In 200 guesses" in won.text
    assert (await share(room, won))[0] == "Absurdle 200/∞"
    assert (await share(room, won))[-1] == "2" * length

    page = await room.board(whole=True)
    assert page.ephemeral
    assert [line.split()[1].lower() for line in page.files["board.txt"].decode().splitlines()] == [*guesses, last]
    read = marked(page)
    while "Later" in page.buttons:
        page = await room.fake.press("Later", page)
        read += marked(page)
    assert read == turns(game)

    review = await room.absurdle("review")
    decided = next(number for number, turn in enumerate(game.turns, 1) if turn.remaining == 1)
    assert f"Decided by guess {decided}, {guesses[decided - 1].upper()}" in review.text
    assert f"better: {last.upper()}" in review.text
    assert list((await room.fake.press("The solver's game", review)).files) == ["review.png"]


def store_turns(bot, game_id, game):
    """Write a game's turns as the bot would have, in a hundredth of the time that playing them takes."""
    values = [(game_id, n, n, turn.guess, turn.marks, turn.remaining) for n, turn in enumerate(game.turns, 1)]
    columns = "game_id, id, number, guess, marks, remaining, player_id, played_at"
    with closing(sqlite3.connect(database(bot))) as connection, connection:
        connection.executemany(f"INSERT INTO turns ({columns}) VALUES (?, ?, ?, ?, ?, ?, 1, 0)", values)
        connection.execute("UPDATE games SET revision = ? WHERE id = ?", (len(values), game_id))


async def test_at_1000_guesses_a_game_takes_no_more_but_can_be_given_up(bot, room):
    *guesses, one_more = never_answers(1001)
    game = played(*guesses[:990])
    [word] = game.candidates
    store_turns(bot, (await room.start()).id, game)
    assert words(await room.play(*guesses[990:])) == guesses[-12:]
    for reply in (await room.guess(one_more), await room.absurdle("random")):
        assert "1,000 guesses" in refusal(reply)
        assert "/giveup" in reply.text
    ending = await room.give_up()
    assert words(ending) == guesses[-12:]
    assert revealed(ending) == word.upper()
