"""Playing dailies and races, for the tests that run in one process."""

from datetime import date, datetime

from engine import Game
from tests.known_lines import finish, never_answers
from tests.room import outcome, title, words

MONDAY = date(2031, 6, 9)


def at(room, day, utc="12:00"):
    room.fake.clock.set(datetime.fromisoformat(f"{day} {utc}Z"))


async def play_round(bot, room, id_, board, player, wasted=0, seconds=0):
    """Win from this board: to par if it is new, with guesses wasted once the word is cornered. Gives the last board."""
    round_ = await bot.service.puzzles.stored(id_)
    puzzle, game = round_.puzzle, Game(round_.puzzle.rules, round_.lexicon, round_.puzzle.opening)
    for word in (begun := words(board)[len(puzzle.opening) :]):
        game.guess(word)
    *cornering, last = finish(game) if begun else puzzle.line
    room.fake.clock.advance(seconds)
    for word in (*cornering, *never_answers(wasted, puzzle.rules.length), last):
        board = await room.guess(word, user=player)
    assert outcome(board) == "won", board.text
    return board


async def play_daily(bot, room, player, wasted=0, seconds=0, **options):
    board = await room.absurdle("daily", user=player, **options)
    day = date.fromisoformat(title(board)[0].removeprefix("daily "))
    return await play_round(bot, room, day.toordinal(), board, player, wasted, seconds)
