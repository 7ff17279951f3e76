"""Which week a result counts in, and who shares a place."""

import random
from datetime import timedelta

import pytest

from bot.features.rankings.store import Span, standings
from tests.known_lines import winning_line
from tests.loopback import MODERATOR
from tests.room import Room, table
from tests.rounds import MONDAY, at, play_daily, play_round
from tests.saved import database, query

SUNDAY = MONDAY - timedelta(1)


def places(shown):
    return [(int(row[0]), row[-1]) for row in table(shown)]


@pytest.mark.needs("daily")
async def test_sundays_daily_that_ends_after_midnight_counts_in_sundays_week_and_month(bot, room):
    last_of_may = MONDAY.replace(month=5, day=31)
    for day in (last_of_may, SUNDAY):
        at(room, day, "23:59")
        await play_daily(bot, room, 11, seconds=240)
    assert places(await room.absurdle("leaderboard")) == []
    for period in ("last_week", "month"):
        assert table(await room.absurdle("leaderboard", period=period)) == [("1", "100", 11)]


@pytest.mark.needs("daily")
async def test_mondays_daily_played_early_further_east_counts_in_mondays_week(bot, room):
    east = Room.new(room.fake)
    await east.settings(time_zone="Pacific/Kiritimati")
    at(room, SUNDAY, "12:00")
    await play_daily(bot, east, 12)
    at(room, MONDAY, "12:00")
    await room.fake.press("Post here", await room.absurdle("daily", user=12))
    assert places(await room.absurdle("leaderboard")) == [(1, 12)]
    assert places(await room.absurdle("leaderboard", period="last_week")) == []


@pytest.mark.needs("daily")
async def test_equals_share_a_place_on_the_days_table_the_leaderboard_in_stats_and_in_mondays_post(bot, room):
    at(room, MONDAY, "08:00")
    for player, wasted in ((21, 0), (22, 0), (23, 1)):
        board = await play_daily(bot, room, player, wasted)
    assert places(board) == places(await room.absurdle("leaderboard")) == [(1, 21), (1, 22), (3, 23)]
    assert "place 1 of 3" in (await room.absurdle("stats", user=22)).text
    at(room, MONDAY + timedelta(7), "09:00")
    await room.settings(morning_hour=9)
    await bot.tick()
    assert "winners:** <@21> and <@22>, with 100 points each" in room.public()[-1].text
    await room.settings(morning_post=False)


@pytest.mark.needs("race")
async def test_racers_with_the_same_guesses_and_time_share_the_win(bot, room):
    race = await room.absurdle("race", length=8, minutes=1)
    for player, wasted in ((1, 1), (2, 0), (3, 0)):
        await play_round(bot, room, race.id, await room.fake.press("Play", race, user=player), player, wasted)
    await bot.tick(61)
    assert places(room.fake.current(race)) == [(1, 2), (1, 3), (3, 1)]
    assert "<@2> and <@3> share the win" in room.fake.current(race).text


@pytest.mark.parametrize("seed", range(3))
async def test_the_running_totals_equal_the_sum_of_the_results_through_wins_losses_and_erasures(bot, room, seed):
    chance = random.Random(seed)
    for opener in chance.sample(["crane", "moist", "pudgy", "blimp", "stole", "irate", "fuzzy", "whack"], 8):
        room.fake.clock.advance(chance.choice([60, 60, 4 * 24 * 3600]))
        await room.start()
        line = winning_line(opener)
        for word in line[: chance.choice([1, 99, 99])]:
            await room.guess(word, user=chance.randint(31, 33))
        await room.give_up(permissions=MODERATOR)
    page = await room.fake.press("Erase my data", await room.absurdle("privacy", user=31))
    await room.fake.press("Yes, erase it", page)
    summed = "SELECT player_id, sum(points) FROM shares WHERE scope_id = ? AND points GROUP BY 1"
    rows = await bot.app.read(standings, Span(room.guild))
    expected = dict(query(database(bot), summed, room.guild))
    assert expected
    assert {each.player: each.points for each in rows} == pytest.approx(expected, abs=1e-5)
    by_period = "SELECT length(period), sum(played) FROM scope_totals WHERE scope_id = ? GROUP BY 1"
    assert [games for _, games in query(database(bot), by_period, room.guild)] == [8, 8, 8]
