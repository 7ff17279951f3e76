"""The morning post."""

import asyncio
import re
from datetime import date, timedelta

import pytest
import pytest_asyncio

from bot.chat.outbox import NotPosted
from bot.chat.scheduler import Scheduler
from bot.core.servers import note_servers
from tests.in_process import local_bot
from tests.loopback import ADMIN, APP_PERMISSIONS, READ_MESSAGE_HISTORY, VIEW_CHANNEL
from tests.room import Room, refusal, settings_on, table, words
from tests.rounds import MONDAY, at, play_daily
from tests.saved import database, query

HOUR = 3600
TUESDAY = MONDAY + timedelta(1)


@pytest_asyncio.fixture
async def bot(tmp_path):
    """One for each test, since a server's post goes on for as long as there are days."""
    async with local_bot(tmp_path) as opened:
        yield opened


@pytest_asyncio.fixture
async def room(room):
    at(room, MONDAY, "08:00")
    await room.settings(morning_channel=room.channel)
    return room


def days(room):
    return [re.search(r"· \w+ (\d+)", message.text)[1] for message in room.public()]


async def test_it_is_off_by_default_and_otherwise_comes_at_its_hour_once_a_day(bot, room):
    silent = Room.new(room.fake)
    await silent.settings(hard=True)
    for seconds, posts in ((0, 0), (HOUR - 5, 0), (10, 1), (10, 1), (23 * HOUR, 1), (HOUR, 2)):
        await bot.tick(seconds)
        assert len(room.public()) == posts
    assert silent.public() == []
    assert "daily" in refusal(await room.fake.press("Play", room.public()[-1]))
    await room.settings(morning_post=False)
    await bot.tick(24 * HOUR)
    assert days(room) == ["9", "10"]


async def test_its_table_is_kept_up_to_date_with_no_letter_and_the_next_has_the_results_and_the_best_line(bot, room):
    await bot.tick(HOUR)
    await play_daily(bot, room, 1, wasted=1)
    await bot.tick(21)
    best = await play_daily(bot, room, 2)
    await bot.tick(5)
    assert "**So far** · 1 played" in room.public()[0].text  # it is edited only so often
    await bot.tick(20)
    [post] = room.public()
    assert table(post)[:2] == [("1", "5", "0:00", 2), ("2", "6", "0:00", 1)]
    assert not re.search("[A-Z]{2}", post.text)
    await bot.tick(24 * HOUR)
    tuesdays = room.public()[1].text
    assert "**Best, in 5:** <@2>\n" in tuesdays
    assert f"Best line: ||{' '.join(words(best)).upper()}||" in tuesdays
    assert "winner" not in tuesdays
    at(room, MONDAY + timedelta(7), "09:00")
    await bot.tick()
    assert "**Last week's winner:** <@2>, with 100 points" in room.public()[2].text


async def test_after_downtime_only_todays_is_posted_and_a_restart_posts_nothing_again(bot, room):
    await bot.restart()
    at(room, MONDAY + timedelta(3), "22:00")
    for _ in range(2):
        await bot.tick(1)
        await bot.restart()
    assert days(room) == ["12"]


async def test_no_change_of_clock_hour_or_time_zone_doubles_a_day(bot, room):
    await bot.tick(HOUR)
    for change in ({"morning_hour": 10}, {"time_zone": "America/Adak"}, {"time_zone": "UTC", "morning_hour": 0}):
        await room.settings(**change)
        await bot.tick(HOUR / 2)
        await bot.tick(HOUR / 2)
    await bot.tick(-13 * HOUR)
    await bot.tick(13 * HOUR)
    assert days(room) == ["9"]


@pytest.mark.parametrize(("day", "hour"), [(date(2031, 3, 9), 2), (date(2031, 11, 2), 1)], ids=["skipped", "repeated"])
async def test_an_hour_that_the_clocks_skip_or_repeat_has_one_post(bot, room, day, hour):
    at(room, day, "05:00")
    await room.settings(time_zone="America/New_York", morning_hour=hour)
    for _ in range(12):
        await bot.tick(HOUR / 2)
    assert days(room) == [str(day.day)]


async def test_of_two_processes_that_both_take_it_for_theirs_one_posts(bot, room):
    await bot.tick()
    room.fake.clock.advance(HOUR)
    sent, post = [], room.fake.post
    room.fake.post = lambda *arguments: sent.append(1) or post(*arguments)
    both = [bot.scheduler, Scheduler(bot.app, room.fake, lambda: ([0], 1))]
    while any(await asyncio.gather(*(each.tick() for each in both))):
        await asyncio.gather(*(each.finish() for each in both))
    assert (len(sent), days(room)) == (1, ["9"])


@pytest.mark.parametrize(
    ("arrives", "certain", "may_read", "step", "first_day"),
    [
        pytest.param(True, False, False, 50, ["9"], id="the nonce guards it"),
        pytest.param(True, False, True, HOUR, ["9"], id="it is found"),
        pytest.param(False, False, True, HOUR, ["9"], id="it is not found"),
        pytest.param(False, True, False, HOUR, ["9"], id="it never left"),
        pytest.param(True, False, False, HOUR, ["9"], id="no telling, and it came"),
        pytest.param(False, False, False, HOUR, [], id="no telling, and it did not"),
    ],
)
async def test_a_post_that_fails_is_never_doubled_and_is_made_if_there_is_any_telling(
    bot, room, arrives, certain, may_read, step, first_day
):
    async def failing(*arguments):
        if arrives and not room.public():
            await post(*arguments)
        raise NotPosted(None, is_certain=certain)

    room.fake.set_app_permissions(APP_PERMISSIONS | READ_MESSAGE_HISTORY * may_read, channel=room.channel)
    post, room.fake.post = room.fake.post, failing
    for seconds in (HOUR, *[step] * 6):
        await bot.tick(seconds)
    room.fake.post = post
    await bot.restart()
    await bot.tick(step)
    await bot.tick(24 * HOUR)
    assert days(room) == [*first_day, "10"]


async def test_at_midnight_it_waits_until_yesterdays_tries_can_no_longer_score(bot, room):
    await bot.tick(HOUR)
    await room.settings(morning_hour=0)
    for utc, posted in (("00:14", ["9"]), ("00:16", ["9", "10"])):
        at(room, TUESDAY, utc)
        await bot.tick()
        assert days(room) == posted


@pytest.mark.parametrize("why", ["its channel is gone", "I may not post in its channel"])
async def test_without_its_channel_or_the_permission_it_stops_and_the_settings_say_so(bot, room, why):
    other = room.next_door()
    if "gone" in why:
        room.fake.delete_channel(room.channel)
    else:
        room.fake.set_app_permissions(VIEW_CHANNEL, channel=room.channel)
    await bot.tick(HOUR)
    room.fake.clock.advance(48 * HOUR)
    assert not query(database(bot), "SELECT * FROM timers")
    assert f"**The morning post has stopped:** {why}." in (await other.settings()).text
    assert "stopped" not in (await other.settings(morning_channel=other.channel)).text
    await bot.tick()
    assert days(other) == ["11"]


async def test_the_set_up_form_offers_it(bot, room):
    games, fresh = room.next_door(), Room.new(room.fake)
    await games.absurdle("help")
    for each, channels, home in ((fresh, [], fresh), (room, [games.channel], games)):
        form = await room.fake.press("Set up", await each.settings(), permissions=ADMIN)
        await room.fake.submit_modal(form, {"channels": channels, "morning": ["7"]})
        assert (await each.all_settings())["morning_hour"] == "07:00"
        await bot.tick()
        assert days(home) == ["9"]


async def test_its_play_button_works_where_games_may_not_be_played_and_a_direct_message_cannot_have_one(bot, room):
    await room.settings(allow_channel=room.next_door().channel)
    await bot.tick(HOUR)
    assert "daily" in refusal(await room.fake.press("Play", room.public()[0]))
    assert "for servers" in refusal(await room.fake.slash("absurdle settings", {"morning_hour": 7}, dm=True))


@pytest.mark.parametrize(
    ("permissions", "missing"),
    [(0, "Allow me View Channel"), (VIEW_CHANNEL, "I need Send Messages"), (None, "a forum")],
)
async def test_a_channel_that_cannot_have_it_is_refused_with_what_is_missing_and_the_rest_is_saved(
    bot, room, permissions, missing
):
    other = room.next_door()
    if permissions is None:
        room.fake.add_forum(other.channel, room.guild)
    else:
        room.fake.set_app_permissions(permissions, guild=room.guild, channel=other.channel)
    page = await room.settings(morning_channel=other.channel, hard=True)
    assert missing in page.text
    assert (await room.all_settings()).items() >= {"morning_channel": f"<#{room.channel}>", "hard": "on"}.items()
    await bot.tick(HOUR)
    assert days(room) == ["9"]


async def test_a_server_that_lacks_the_bot_is_told_to_add_it(bot):
    page = await bot.fake.slash("absurdle settings", {"morning_hour": 7}, user_installed=True, permissions=ADMIN)
    assert "Add me to the server" in refusal(page)
    assert settings_on(page)["morning_post"] == "off"


async def test_a_clock_that_goes_two_days_back_and_returns_doubles_no_post(bot, room):
    for hours in (1, 24, -48.5, 49, 24):
        await bot.tick(hours * HOUR)
    assert days(room) == ["9", "10", "11"]


async def test_moving_across_the_date_line_and_back_posts_no_day_twice(bot, room):
    at(room, MONDAY, "10:30")
    for zone in ("Pacific/Kiritimati", "Pacific/Pago_Pago") * 2:
        await room.settings(time_zone=zone, morning_hour=0)
        await bot.tick(60)
    for _ in range(72):
        await bot.tick(HOUR)
    assert days(room) == ["10", "11"]


async def test_the_best_line_stays_hidden_while_a_try_from_before_a_change_of_zone_can_still_score(bot, room):
    await play_daily(bot, room, 1)
    await room.absurdle("daily", user=2)
    at(room, MONDAY, "20:00")
    await room.settings(time_zone="Pacific/Auckland", morning_hour=7)
    await bot.tick()
    assert (days(room), "Best line" in room.public()[0].text) == (["10"], False)
    await bot.tick(4.5 * HOUR)
    assert "Best line" in room.public()[0].text


async def test_nuuk_gets_its_post_on_the_day_whose_last_hour_is_skipped(bot, room):
    at(room, date(2032, 3, 26), "12:00")
    await room.settings(time_zone="America/Nuuk", morning_hour=23)
    for _ in range(2 * 70):
        await bot.tick(HOUR / 2)
    assert days(room) == ["26", "27", "28"]


async def test_a_post_that_keeps_failing_is_tried_once_a_minute(bot, room):
    async def failing(*arguments):
        tries.append(1)
        raise NotPosted(None, is_certain=True)

    tries, room.fake.post = [], failing
    await bot.tick(HOUR)
    for _ in range(120):
        await bot.tick(30)
    assert 55 <= len(tries) <= 65


async def test_a_server_that_removes_the_bot_and_adds_it_again_gets_its_post_at_once(bot, room):
    await note_servers(bot.app, left=[room.guild])
    await bot.tick(HOUR + 60)
    assert days(room) == []
    await note_servers(bot.app, joined=[room.guild])
    await bot.tick()
    assert days(room) == ["9"]
