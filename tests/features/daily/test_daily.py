"""A player's own daily."""

import asyncio
import itertools
import json
import re
from datetime import UTC, date, datetime, timedelta

import pytest

from bot.core.servers import note_servers
from tests.known_lines import never_answers
from tests.room import (
    Room,
    code,
    is_refused,
    outcome,
    points_won,
    refusal,
    score,
    share,
    streak_days,
    table,
    title,
    why_unranked,
    words,
)
from tests.rounds import MONDAY, at, play_daily
from tests.saved import tables_naming

_players = itertools.count(10**17, 1000)


@pytest.fixture
def room(room):
    at(room, MONDAY)
    return room


@pytest.fixture
def ada():
    """A player who has had no try yet. So have the next thousand."""
    return next(_players)


async def test_everyone_gets_the_same_private_puzzle_and_it_is_not_the_channels(room, ada):
    elsewhere = Room.new(room.fake)
    await elsewhere.settings(length=7, hard=True, opponent="perfect")
    own = await room.absurdle("daily", user=ada)
    assert refusal(await elsewhere.absurdle("daily", user=ada + 1)) == refusal(own)
    assert title(own) == [f"daily {MONDAY}", "par 5"]
    assert words(await room.absurdle("daily", solo=False))[0] not in words(own)


@pytest.mark.parametrize(
    ("days", "tag"),
    [(1, "6 letters"), (3, "hard mode"), (4, "challenge"), (5, "perfect opponent"), (6, "perfect opponent")],
)
async def test_the_week_has_a_shape_and_each_days_par_can_be_made(bot, room, ada, days, tag):
    at(room, MONDAY + timedelta(days))
    board = await play_daily(bot, room, ada)
    assert any(each.startswith(tag) for each in title(board))
    assert points_won(board) == 100
    assert score(board) == "par"
    assert not re.search("[A-Z]{4}", "".join(await share(room, board)))
    review = await room.fake.press("Review", board)
    assert (
        f"The solver's line: {', '.join(words(board)).upper()}."
        in (await room.fake.press("The solver's game", review)).text
    )


async def test_finishing_shows_the_result_the_streak_the_table_and_the_next_opening(bot, room, ada):
    await play_daily(bot, room, ada)
    at(room, MONDAY + timedelta(1))
    for player, wasted, seconds in ((1, 0, 90), (2, 0, 30), (3, 1, 5), (4, 2, 5)):
        await play_daily(bot, room, ada + player, wasted, seconds)
    board = await play_daily(bot, room, ada, wasted=3)
    assert (score(board), streak_days(board)) == ("3 over par", 2)
    assert "**Today here** · 5 played" in board.text
    assert [(place, player - ada, n, time) for place, n, time, player in table(board)] == [
        ("1", 2, "4", "0:30"),
        ("2", 1, "4", "1:30"),
        ("3", 3, "5", "0:05"),
        ("5", 0, "7", "0:00"),
    ]
    assert f"<t:{datetime(2031, 6, 11, tzinfo=UTC).timestamp():.0f}:R>" in board.text
    assert room.public() == []


async def test_there_is_one_try_wherever_it_is_played_and_it_counts_where_it_began(bot, room, ada):
    elsewhere = Room.new(room.fake)
    await room.absurdle("daily", user=ada)
    await room.guess("aahed", user=ada)
    assert words(await room.fake.slash("absurdle daily", {"solo": True}, dm=True, user=ada))[-1] == "aahed"
    won = await play_daily(bot, elsewhere, ada)
    assert outcome(await room.absurdle("daily", user=ada)) == "won"
    assert "aahed" in words(won)
    assert "1 ranked win" in (await room.absurdle("leaderboard", games="daily")).text
    assert "No ranked wins" in (await elsewhere.absurdle("leaderboard")).text


async def test_giving_up_uses_the_try(room, ada):
    await room.absurdle("daily", user=ada)
    await room.guess("aahed", user=ada)
    question = await room.give_up(user=ada)
    assert code(question) == "needs_confirming"
    await room.fake.press("Go ahead", question)
    assert outcome(await Room.new(room.fake).absurdle("daily", user=ada)) == "given up"


async def test_its_player_can_post_a_result_to_another_server_once_and_only_on_the_day(bot, room, ada):
    await play_daily(bot, room, ada)
    elsewhere, late = Room.new(room.fake), Room.new(room.fake)
    result, too_late = [await each.absurdle("daily", user=ada) for each in (elsewhere, late)]
    both = await asyncio.gather(*(room.fake.press("Post here", result) for _ in range(2)))
    pressed, again = sorted(both, key=lambda each: bool(each.code))
    posted = await pressed.next_followup()
    assert is_refused(again, "not_allowed", "already")
    assert len(elsewhere.public()) == 1
    assert "Post here" not in pressed.buttons
    assert not posted.ephemeral
    assert not re.search("[A-Z]{4}", posted.text)
    assert table(await elsewhere.absurdle("leaderboard", games="daily")) == [("1", "100", ada)]
    assert table(await play_daily(bot, elsewhere, ada + 1, wasted=1))[0][-1] == ada
    assert "daily" in refusal(await room.fake.press("Play", posted, user=ada + 2))
    at(room, MONDAY + timedelta(1))
    assert "on its own day" in refusal(await room.fake.press("Post here", too_late))


async def test_one_players_hint_or_review_marks_no_other_try(bot, room, ada):
    await room.absurdle("daily", solo=False)
    await room.absurdle("daily", user=ada)
    await room.hint(user=ada)
    helped = await play_daily(bot, room, ada)
    await room.fake.press("Review", helped)
    assert why_unranked(helped) == "help"
    assert streak_days(helped) == 1
    other = await play_daily(bot, room, ada + 1)
    assert points_won(other) == 100
    assert re.search(rf"` <@{ada + 1}>\n`2.*` <@{ada}> · with help", other.text)
    assert "assisted" not in title(await room.board())


async def test_past_days_can_be_played_unscored_as_often_as_one_likes(bot, room, ada):
    first = await play_daily(bot, room, ada)
    at(room, MONDAY + timedelta(3))
    for day in (str(MONDAY), "yesterday", " 2031/6/10 "):
        again = await play_daily(bot, room, ada, day=day)
        assert "unscored" in title(again)
        assert why_unranked(again) == "late"
        assert streak_days(again) == 0
    assert words(await play_daily(bot, room, ada, day=str(MONDAY))) == words(first)
    assert table(await room.absurdle("leaderboard")) == [("1", "100", ada)]


@pytest.mark.parametrize("day", ["2031-06-10", "1999-01-01", "9/6/2031", "soon", "2031-02-30", "9" * 6000, "@everyone"])
async def test_a_day_that_is_not_a_past_one_is_refused(room, day):
    assert re.match("That is not a date|Choose a day in the year", refusal(await room.absurdle("daily", day=day)))


async def test_a_day_cannot_be_rehearsed_from_a_time_zone_where_it_is_past(bot, room, ada):
    ahead = Room.new(room.fake)
    await ahead.settings(time_zone="Pacific/Kiritimati")
    await play_daily(bot, ahead, ada, day="yesterday")
    assert why_unranked(await room.absurdle("daily", user=ada)) == "late"


@pytest.mark.parametrize(("minutes", "counts"), [(10, True), (20, False)])
async def test_a_try_that_crosses_midnight_has_a_quarter_of_an_hour(bot, room, ada, minutes, counts):
    at(room, MONDAY, "23:59")
    assert why_unranked(board := await play_daily(bot, room, ada, seconds=60 * minutes)) == (None if counts else "late")
    assert not counts or points_won(board) == 100


async def test_a_streak_runs_across_servers_but_others_see_only_this_ones_part(bot, room, ada):
    await play_daily(bot, Room.new(room.fake), ada)
    at(room, MONDAY + timedelta(1))
    await play_daily(bot, room, ada)
    assert streak_days(await room.absurdle("stats", user=ada)) == 2
    assert streak_days(await room.absurdle("stats", player=ada)) == 1


async def test_a_download_has_the_private_games_and_erasing_removes_them_all(bot, room, ada):
    await play_daily(bot, room, ada)
    await room.fake.press("Play", await room.absurdle("race"), user=ada)
    await room.start(solo=True, user=ada)
    await room.guess(never_answers(1)[0], user=ada)
    page = await room.absurdle("privacy", user=ada)
    data = json.loads((await room.fake.press("Download my data", page)).files["absurdle-data.json"])
    assert sorted((game["mode"], game["private"]) for game in data["games_started"]) == [
        ("classic", 1),
        ("daily", 1),
        ("race", 1),
    ]
    assert [(each["kind"], each["points"]) for each in data["results"]] == [("daily", 100)]
    assert [each["channel_id"] for each in data["focus"]] == [str(room.channel)]
    assert tables_naming(bot, ada) == {"games", "turns", "shares", "player_totals", "focus"}
    await room.fake.press("Yes, erase it", await room.fake.press("Erase my data", page))
    assert tables_naming(bot, ada) == set()
    assert list((await room.guess("crane", user=ada)).buttons) == ["Play"]  # only the channel's race is left


async def test_a_servers_removal_takes_all_its_new_data_but_not_a_result_that_was_posted_elsewhere(bot, room, ada):
    other = Room.new(room.fake)
    await room.settings(morning_hour=0)
    await bot.tick()
    await room.fake.press("Review", await play_daily(bot, room, ada))
    await room.fake.press("Post here", await other.absurdle("daily", user=ada))
    await room.fake.press("Play", await room.absurdle("race"), user=ada)
    assert tables_naming(bot, room.guild) >= {"races", "focus", "shown_lines", "morning_posts", "shares", "results"}
    await note_servers(bot.app, left=[room.guild])
    at(room, date(2031, 8, 1))
    await bot.clean_up(set(), lambda server: server == room.guild)
    assert tables_naming(bot, room.guild) == set()
    assert table(await other.absurdle("leaderboard", period="all")) == [("1", "100", ada)]


async def test_a_result_from_further_west_cannot_be_posted_where_its_day_is_over(bot, room, ada):
    west = Room.new(room.fake)
    await west.settings(time_zone="Pacific/Pago_Pago")
    await west.absurdle("daily", user=ada)
    at(room, MONDAY + timedelta(1), "09:00")
    board = await play_daily(bot, room, ada, day="yesterday")
    assert points_won(board) == 100
    assert "Post here" not in board.buttons


async def test_a_finished_daily_that_is_opened_again_is_the_board_that_commands_go_to(bot, room, ada):
    await room.start()
    await play_daily(bot, room, ada)
    room.fake.clock.advance(3600)
    await room.absurdle("daily", user=ada)
    assert "Review: " in refusal(await room.absurdle("review", user=ada))
    assert code(await room.guess("crane", user=ada)) == "which_game"
