"""Playing dailies and races, for the tests that run in one process."""

from datetime import date, datetime

from bot.core.puzzles import stored_puzzle
from engine import Game
from tests.known_lines import finish, never_answers
from tests.room import outcome, title, words

MONDAY = date(2031, 6, 9)


def at(room, day, utc="12:00"):
    room.fake.clock.set(datetime.fromisoformat(f"{day} {utc}Z"))


async def play_round(bot, room, id_, board, player, wasted=0, seconds=0):
    """Win from this board: to par if it is new, with guesses wasted once the word is cornered. Gives the last board."""
    shared = await stored_puzzle(bot.app, id_)
    puzzle, game = shared.puzzle, Game(shared.puzzle.rules, shared.lexicon, shared.puzzle.opening)
    for word in (begun := words(board)[len(puzzle.opening) :]):
        game.guess(word)
    *cornering, last = finish(game) if begun else puzzle.line
    room.fake.clock.advance(seconds)
    for word in (*cornering, *never_answers(wasted, puzzle.rules.length), last):
        board = await room.guess(word, user=player)
    assert outcome(board) == "won", board.text
    return board


def daily_id(day, language):
    return day.toordinal() + 10**7 * int(language, 36)


async def play_daily(bot, room, player, wasted=0, seconds=0, **options):
    board = await room.absurdle("daily", user=player, **options)
    day = date.fromisoformat(title(board)[0].removeprefix("daily "))
    return await play_round(bot, room, daily_id(day, "en"), board, player, wasted, seconds)
