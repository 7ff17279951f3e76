"""A channel plays a classic game."""

import re
from string import ascii_uppercase

from engine import Game, Lexicon
from tests.known_lines import finish, played, turns
from tests.room import code, fitting, marked, outcome, refusal, revealed, rows, share, solved, title, trail, words

CORNERING = ("blimp", "fjord", "gawky", "chest", "vixen", "crane", "moist")


async def test_a_new_game_shows_how_many_words_fit_and_how_to_join_in(room):
    board = await room.start()
    assert not board.ephemeral
    assert (title(board), rows(board)) == ([], [])
    assert fitting(board) == len(Lexicon.load().answers)
    assert "`/guess`" in board.text


async def test_a_channel_shares_one_board(room):
    game = Game()
    await room.start()
    await room.guess("crane", user=1)
    board = await room.guess("moist", user=2)
    first, second = game.guess("crane"), game.guess("moist")
    assert rows(board) == [("crane", first.marks, "<@1>"), ("moist", second.marks, "<@2>")]
    assert trail(board) == [len(game.lexicon.answers), first.remaining, second.remaining]


async def test_each_guess_gets_one_public_reply(room):
    replies = [await room.start(), await room.guess("crane"), await room.guess("moist", user=2)]
    assert [message.id for message in room.public()] == [reply.message.id for reply in replies]
    assert not any(reply.followups for reply in replies)


async def test_the_board_sorts_the_letters_into_placed_present_and_untried(room):
    await room.start_fixed("abide")
    board = await room.play("speed", "amber")
    assert marked(board) == [("speed", "00101"), ("amber", "20110")]
    untried = " ".join(letter for letter in ascii_uppercase if letter not in "SPEEDAMBER")
    assert "Placed `A _ _ _ _` · Present `B D E`" in board.text.splitlines()
    assert sorted(re.findall("[A-Z]", board.text.split("```")[1])) == sorted([*untried.split(), *"ABDE"])


async def test_a_win_names_its_length_and_its_players_and_gives_a_grid_with_no_letters(room):
    game = played("crane", "moist")
    rest = finish(game)
    await room.start(user=9)
    await room.play("crane", user=1)
    await room.play("moist", user=2)
    board = await room.play(*rest, user=3)
    assert solved(board) == (rest[-1].upper(), len(game.turns))
    shares = re.search("Narrowed down by .*", board.text)[0]
    assert sorted(set(re.findall(r"<@(\d+)>", shares))) == ["1", "2", "3"]
    assert await share(room, board) == [f"Absurdle {len(game.turns)}/∞", *(turn.marks for turn in game.turns)]
    assert (await share(room, board))[-1] == "22222"


async def test_one_word_left_is_not_a_win_until_it_is_guessed(room):
    [word] = played(*CORNERING).candidates
    await room.start()
    board = await room.play(*CORNERING)
    assert fitting(board) == 1
    assert outcome(board) is None
    assert word.upper() not in board.text
    assert outcome(await room.guess(word)) == "won"


async def test_a_finished_game_makes_way_for_a_new_one(room):
    await room.start()
    await room.play(*finish(Game()))
    assert rows(await room.start(user=2)) == []
    assert marked(await room.guess("crane")) == turns(played("crane"))


async def test_giving_up_says_how_many_words_still_fit_and_shows_some(room):
    game = played("crane")
    await room.start()
    await room.play("crane")
    ending = await room.give_up()
    assert not ending.ephemeral
    count, shown, more = re.search(r"(\d+) words still fit: (.*) and (\d+) more", ending.text).groups()
    shown = shown.lower().split(", ")
    assert int(count) == len(game.candidates) == len(shown) + int(more)
    assert set(shown) <= set(game.candidates)
    assert code(await room.guess("moist")) == "no_game"


async def test_giving_up_with_one_word_left_names_it(room):
    [word] = played(*CORNERING).candidates
    await room.start()
    await room.play(*CORNERING)
    assert revealed(await room.give_up()) == word.upper()


async def test_the_board_can_be_shown_again_by_anyone(room):
    await room.start()
    board = await room.play("crane", "moist")
    again = await room.board(user=2)
    assert not again.ephemeral
    assert again.text == board.text


async def test_after_a_game_the_board_shows_how_it_ended(room):
    await room.start()
    won = await room.play(*finish(Game()))
    assert (await room.board()).text == won.text


async def test_channels_threads_and_direct_messages_each_have_a_game_of_their_own(room):
    here = {"guild": room.guild, "channel": room.channel}
    places = {
        "crane": here,
        "moist": here | {"channel": room.next_door().channel},
        "fuzzy": here | {"thread": room.next_door().channel},
        "blimp": {"dm": True, "user": 71},
        "vixen": {"dm": True, "user": 72},
    }
    for place in places.values():
        assert not (await room.fake.slash("absurdle start", **place)).ephemeral
    for word, place in places.items():
        assert marked(await room.fake.slash("guess", {"word": word}, **place)) == turns(played(word))
    await room.fake.slash("giveup", **places["fuzzy"])
    assert words(await room.guess("lucky")) == ["crane", "lucky"]


async def test_help_teaches_the_game_on_one_phone_screen(room):
    text = refusal(await room.absurdle("help"))
    for taught in ("no secret word", "🟩", "🟨", "⬜", "/absurdle start", "/guess", "`WORSE` · Solved!", "qntm"):
        assert taught in text
    columns, screen = 40, 24
    assert sum(-(-len(line) // columns) for line in text.splitlines()) <= screen
