"""Mending a streak, by winning yesterday's daily late."""

import re
from datetime import timedelta

from bot.features.rankings.store import Span, standings
from tests.room import code, streak_days, why_unranked
from tests.rounds import MONDAY, at, daily_id, play_daily, play_round


async def win_on(bot, room, player, *days):
    for day in days:
        at(room, MONDAY + timedelta(day))
        board = await play_daily(bot, room, player)
    return board


async def test_a_late_win_mends_one_missed_day_and_pays_nothing(bot, room):
    board = await win_on(bot, room, 1, 0, 1, 3)
    assert (streak_days(board), "your streak is 4 days" in board.text) == (1, True)
    points = await bot.app.read(standings, Span(room.guild))
    late = await room.fake.press("Mend my streak", board, user=1)
    late = await play_round(bot, room, daily_id(MONDAY + timedelta(2), "en"), late, 1)
    assert (streak_days(late), why_unranked(late)) == (4, "late")
    assert await bot.app.read(standings, Span(room.guild)) == points
    assert streak_days(await win_on(bot, room, 1, 4)) == 5


async def test_it_works_once_in_seven_days(bot, room):
    for player, gap, streak in ((2, 7, 1), (3, 8, 10)):
        await win_on(bot, room, player, 0, 2)
        await play_daily(bot, room, player, day="yesterday")
        board = await win_on(bot, room, player, *range(3, gap), gap + 1)
        assert ("Mend my streak" in board.buttons) == (streak > 1)
        assert streak_days(await play_daily(bot, room, player, day="yesterday")) == streak


async def test_only_yesterday_can_be_mended(bot, room):
    await win_on(bot, room, 4, 0, 2, 3)
    assert streak_days(await play_daily(bot, room, 4, day=str(MONDAY + timedelta(1)))) == 2


async def test_an_open_board_says_when_the_day_ends_in_the_players_own_time(room):
    at(room, MONDAY)
    board = await room.absurdle("daily", user=5)
    assert int(re.search(r"<t:(\d+):t>", board.text)[1]) - room.fake.clock.seconds() // 1 == 12 * 3600


async def test_the_offer_names_its_deadline_and_ends_with_its_day(bot, room):
    board = await win_on(bot, room, 6, 0, 2)
    assert "to mend your streak" in (await room.fake.press("Mend my streak", board)).text
    at(room, MONDAY + timedelta(3), "00:30")
    assert code(await room.fake.press("Mend my streak", board)) == "not_allowed"
