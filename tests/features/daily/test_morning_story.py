"""What the morning post tells, and what its buttons do. `test_morning_post.py` covers when it comes."""

import re
from datetime import timedelta

import pytest
import pytest_asyncio

from tests.in_process import local_bot
from tests.loopback import APP_PERMISSIONS
from tests.loopback.permissions import MENTION_EVERYONE
from tests.room import refusal, title
from tests.rounds import MONDAY, at, play_daily

ROLE = 555


@pytest_asyncio.fixture
async def bot(tmp_path):
    async with local_bot(tmp_path) as opened:
        yield opened


@pytest_asyncio.fixture
async def room(room):
    at(room, MONDAY, "08:00")
    await room.settings(morning_channel=room.channel)
    return room


async def morning(bot, room, day):
    at(room, MONDAY + timedelta(day), "09:00")
    await bot.tick()
    await bot.tick(21)  # an edit of the last post may have come first
    return room.public()[-1]


def rows(table):
    return [int(player) for player in re.findall(r"^`[^`]+` <@(\d+)>", table.text, re.MULTILINE)]


async def test_it_charts_yesterday_and_names_all_who_shared_the_best_result(bot, room):
    for player in range(1, 22):
        await play_daily(bot, room, player, wasted=(0, 1, 1, 3, 5)[player % 5], seconds=player)
    await room.absurdle("daily", user=22)
    await room.guess("aahed", user=22)
    await room.fake.press("Go ahead", await room.give_up(user=22))
    text = (await morning(bot, room, 1)).text
    assert "22 played, 21 solved\n` 5` ████ 4\n` 6` █████████ 9\n` 7` 0\n`8+` ████████ 8\n` X` █ 1\n" in text.replace(
        "\u00a0", " "
    )
    assert "**Best, in 5:** <@5>, <@10>, <@15> and <@20>\n" in text
    assert len(text.splitlines()) <= 16


async def test_the_whole_table_is_private_has_pages_and_always_shows_the_askers_row(bot, room):
    for player in range(1, 24):
        await play_daily(bot, room, player, seconds=player)
    table = await room.fake.press("Day's table", await morning(bot, room, 1), user=23)
    assert (table.ephemeral, rows(table)) == (True, [*range(1, 16), 23])
    table = await room.fake.press("Lower", table, user=23)
    assert rows(table) == [*range(16, 24)]
    assert rows(await room.fake.press("Today", table, user=23)) == []


async def test_a_finished_board_and_the_leaderboard_show_the_askers_row_below_their_end(bot, room):
    for player in range(1, 15):
        board = await play_daily(bot, room, player, wasted=player // 14, seconds=player)
    assert rows(board) == [1, 2, 3, 14]
    assert rows(await room.absurdle("leaderboard", user=14))[-1] == 14
    assert 14 not in rows(await room.absurdle("leaderboard", user=1))


async def test_the_servers_streak_counts_days_on_which_anyone_won_and_ends_with_a_day_missed(bot, room):
    streaks = []
    for day, player in enumerate((1, 2, None, 3)):
        await morning(bot, room, day)
        if player:
            await play_daily(bot, room, player)
        streaks += [re.findall(r"streak: (\d+)", (await morning(bot, room, day + 1)).text)]
    assert streaks == [["1"], ["2"], [], ["1"]]


async def test_its_button_opens_a_shared_game_once(bot, room):
    post = await morning(bot, room, 0)
    board = await room.fake.press("Play together", post)
    assert (board.ephemeral, title(board)[0].startswith("opening of")) == (False, True)
    assert (await room.fake.press("Play together", post, user=2)).ephemeral


async def test_it_pings_its_role_once_and_an_edit_pings_nobody(bot, room):
    await room.settings(morning_role=ROLE)
    await morning(bot, room, 0)
    await play_daily(bot, room, 1)
    await bot.tick(21)
    assert "<@1>" in room.public()[0].text
    assert [(ping.mention, ping.edit) for ping in room.fake.pings] == [(f"<@&{ROLE}>", False)]
    await room.settings(morning_role=room.guild)  # @everyone has the server's id
    await morning(bot, room, 1)
    assert len(room.fake.pings) == 1


@pytest.mark.parametrize(("mentionable", "extra", "warns"), [(0, 0, True), (1, 0, False), (0, MENTION_EVERYONE, False)])
async def test_saving_a_role_that_cannot_be_pinged_says_so(room, mentionable, extra, warns):
    room.fake.set_app_permissions(APP_PERMISSIONS | extra, channel=room.channel)
    if mentionable:
        room.fake.channels[room.channel].guild.mentionable.add(ROLE)
    assert ("I cannot ping" in refusal(await room.settings(morning_role=ROLE))) == warns


async def test_a_long_tie_is_counted_and_a_tables_figures_are_all_as_wide(bot, room):
    for player in range(1, 31):
        await play_daily(bot, room, player, seconds=25 * player)
    post = await morning(bot, room, 1)
    assert "<@4>, <@5> and 25 more" in post.text
    figures = re.findall(r"(?m)^`([^`]+)` <@", (await room.fake.press("Day's table", post, user=30)).text)
    assert (len(figures), {len(each) for each in figures}) == (16, {len("30  5  12:30")})
