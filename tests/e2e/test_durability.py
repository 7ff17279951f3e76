"""No turn is lost or doubled, whatever happens to the bot."""

import asyncio

from tests.known_lines import never_answers, played, turns
from tests.room import Room, code, marked, outcome, refusal, rows, title, words
from tests.saved import database, query, saved_words


async def test_a_turn_is_on_disk_by_the_time_it_is_shown(bot, room):
    await room.start()
    for word in never_answers(10):
        assert words(await room.play(word)) == saved_words(bot, room)


async def test_a_turn_stands_even_if_its_reply_is_lost(bot, room):
    await room.start()
    room.fake.fail("POST", "/callback", 404, 10062)
    lost = await room.guess("crane", wait=False)
    await bot.logged(f"could not be delivered: interaction={lost.id}")
    assert marked(await room.guess("moist")) == turns(played("crane", "moist"))


async def test_twenty_simultaneous_guesses_are_played_one_after_another(room):
    players = dict(enumerate(never_answers(20), 1))
    await room.start()
    replies = await asyncio.gather(*(room.guess(word, user=player) for player, word in players.items()))
    whole = await room.board(whole=True)
    order = words(whole)
    assert {player: word for word, _, player in rows(whole)} == {f"<@{n}>": word for n, word in players.items()}
    assert marked(whole) == turns(played(*order))
    for word, reply in zip(players.values(), replies, strict=True):
        assert not reply.ephemeral
        assert words(reply) == order[: order.index(word) + 1][-12:]


async def test_of_twenty_players_who_send_one_word_at_once_one_plays_it(room):
    await room.start()
    replies = await asyncio.gather(*(room.guess("crane", user=player) for player in range(1, 21)))
    [first] = [reply for reply in replies if not reply.ephemeral]
    assert all(code(reply) == "repeated" for reply in replies if reply is not first)
    assert rows(await room.board()) == [("crane", played("crane").turns[0].marks, f"<@{first.user}>")]


async def test_of_simultaneous_starts_one_opens_a_game(room):
    replies = await asyncio.gather(*(room.start(length=length, user=length) for length in range(6, 12)))
    [first] = [reply for reply in replies if not reply.ephemeral]
    assert all(code(reply) == "game_under_way" for reply in replies if reply is not first)
    assert title(await room.board()) == [f"{first.user} letters"]


async def moves_that_could_act_twice(room):
    """Each would be a legal move if it came again. They leave a game with CRANE and a random word."""
    await room.start()
    moves = [await room.give_up()]
    await room.start()
    await room.play("crane")
    return [*moves, await room.guess("boats"), await room.absurdle("undo"), await room.absurdle("random")]


async def test_an_interaction_delivered_twice_is_played_once(room):
    moves = await moves_that_could_act_twice(room)
    for move in moves:
        await room.fake.redeliver(move)
    assert words(await room.guess("coats")) == [*words(moves[-1]), "coats"]
    assert not any(move.followups for move in moves)


async def test_an_interaction_delivered_again_after_a_restart_is_played_once(bot, room):
    ended = room.next_door()
    start = await ended.start()
    await ended.give_up()
    moves = [start, *await moves_that_could_act_twice(room)]
    await bot.restart()
    for move in moves:
        await room.fake.redeliver(move)
    await room.fake.until(lambda: all(f"acted before: interaction={move.id}" in bot.log for move in moves))
    assert words(await room.guess("coats")) == [*words(moves[-1]), "coats"]
    assert outcome(await ended.board()) == "given up"


async def test_a_kill_in_a_rush_of_guesses_loses_no_turn_that_was_shown(bot):
    rooms = [Room.new(bot.fake) for _ in range(5)]
    for room in rooms:
        await room.start()
    replies = [await room.guess(word, wait=False) for word in never_answers(20) for room in rooms]
    await bot.fake.until(lambda: sum(reply.done.is_set() for reply in replies) >= 15)
    await bot.restart()
    for room in rooms:
        whole = await room.board(whole=True)
        kept = words(whole)
        shown = {word for reply in replies if reply.channel == room.channel for word in words(reply)}
        assert shown <= set(kept)
        assert marked(whole) == turns(played(*kept))
        assert marked(await room.guess("crane"))[-1] == turns(played(*kept, "crane"))[-1]
    assert query(database(bot), "PRAGMA integrity_check") == [("ok",)]


async def test_an_unexpected_error_is_logged_with_its_traceback_and_gets_a_private_apology(bot):
    room, other = Room.new(bot.fake), Room.new(bot.fake)
    game = await room.start()
    board = await room.play("crane")
    query(database(bot), "UPDATE games SET outcome = 'damaged' WHERE id = ?", game.id)
    for reply in (await room.guess("moist"), await bot.fake.press("More", board)):
        assert refusal(reply).startswith("Sorry")
        assert "damaged" not in reply.text
        heading = f"Unexpected error: interaction={reply.id}"
        await bot.fake.until(lambda heading=heading: "ValueError: 'damaged'" in bot.log.partition(heading)[2])
        assert "Traceback (most recent call last)" in bot.log.partition(heading)[2]

    await other.start()
    assert words(await other.guess("moist")) == ["moist"]
    query(database(bot), "UPDATE games SET outcome = NULL WHERE id = ?", game.id)
    assert words(await room.guess("moist")) == ["crane", "moist"]
