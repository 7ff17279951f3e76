"""After a restart, a game in any mode goes on where it stood. One restart serves them all."""

import re
from types import SimpleNamespace

import pytest
import pytest_asyncio

from tests.known_lines import finish, played, seed_for, turns
from tests.room import Room, is_refused, marked, outcome, revealed, rows, scored_par, share, title, words

GAMES = {
    "classic": ("start", {}, ["crane", "moist"]),
    "four letters": ("start", {"length": 4}, ["tale"]),
    "eleven letters": ("start", {"length": 11}, ["information"]),
    "hard": ("start", {"hard": True}, ["crane"]),
    "perfect": ("start", {"opponent": "perfect"}, ["verse"]),
    "passed over": ("start", {"opponent": "perfect"}, ["verse", "happy"]),
    "fixed": ("start", {"seed": seed_for("watch")}, ["crane", "moist", "blimp"]),
    "challenge": ("challenge", {"target": "holly"}, ["crane"]),
    "lost challenge": ("challenge", {"target": "watch"}, ["crane"]),
    "daily": ("daily", {"solo": False}, ["boats"]),
    "undone": ("start", {}, ["crane", "moist"]),
    "hinted": ("start", {}, ["crane"]),
}
THEN = {"undone": "undo", "hinted": "hint"}


@pytest_asyncio.fixture(scope="module")
async def games(bot):
    """Each game's room, and its board from before the restart."""
    found = {}
    for name, (command, options, guesses) in GAMES.items():
        room = Room.new(bot.fake)
        await room.absurdle(command, **options)
        await room.play(*guesses)
        if name in THEN:
            await (room.hint() if THEN[name] == "hint" else room.absurdle(THEN[name]))
        found[name] = SimpleNamespace(room=room, before=await room.board())
    await bot.restart()
    for game in found.values():
        game.after = await game.room.board()
    return found


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.needs("daily", "coach")
async def test_the_board_is_as_it_was(games, name):
    assert rows(games[name].after)
    assert games[name].after.text == games[name].before.text


@pytest.mark.parametrize(("name", "length"), [("classic", 5), ("four letters", 4), ("eleven letters", 11)])
@pytest.mark.needs("daily", "coach")
async def test_a_classic_game_can_be_won(games, name, length):
    game = played(*GAMES[name][2], length=length)
    board = await games[name].room.play(*finish(game))
    assert marked(board) == turns(game)
    assert (await share(games[name].room, board))[0] == f"Absurdle {len(game.turns)}/∞"


@pytest.mark.needs("daily", "coach")
async def test_hard_mode_is_still_hard(games):
    room = games["hard"].room
    assert is_refused(await room.guess("lucky"), "hard_mode", "no C")
    assert words(await room.guess("moist")) == ["crane", "moist"]


@pytest.mark.needs("daily", "coach")
async def test_the_perfect_opponent_is_still_perfect(games):
    board = await games["perfect"].room.guess("happy")
    assert board.text == games["passed over"].before.text
    assert marked(board) != turns(played("verse", "happy"))


@pytest.mark.needs("daily", "coach")
async def test_the_fixed_opponent_has_the_same_word_and_counts_the_earlier_guesses(games):
    board = await games["fixed"].room.play("fuzzy", "vixen", "catch")
    assert marked(board)[-1] == ("catch", "02222")
    assert (outcome(board), revealed(board)) == ("lost", "WATCH")


@pytest.mark.needs("daily", "coach")
async def test_a_challenge_keeps_its_target(games):
    room = games["challenge"].room
    assert outcome(await room.guess("moist")) is None
    assert "HOLLY needed the reply" in (await room.guess("holly")).text


@pytest.mark.needs("daily", "coach")
async def test_a_challenge_that_was_just_lost_can_be_reopened(games):
    room = games["lost challenge"].room
    board = await room.absurdle("undo")
    assert (title(board), rows(board)) == (["challenge WATCH", "assisted"], [])


@pytest.mark.needs("daily", "coach")
async def test_a_daily_is_scored_against_its_par(games):
    daily = games["daily"]
    game = played(*words(daily.before))
    par = int(re.search(r"par (\d)", daily.before.text)[1])
    board = await daily.room.play(*finish(game))
    assert scored_par(board) == par


@pytest.mark.needs("daily", "coach")
async def test_an_undone_guess_stays_undone_and_the_game_assisted(games):
    board = await games["undone"].room.guess("moist")
    assert (title(board), words(board)) == (["assisted"], ["crane", "moist"])


@pytest.mark.needs("daily", "coach")
async def test_a_hint_goes_on_to_its_next_step(games):
    assert re.search("Try [A-Z]{5}", (await games["hinted"].room.hint()).text)
