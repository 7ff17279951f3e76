"""Where live Discord is less kind than a plain simulation: lost answers, long waits, threads and another clock."""

import asyncio
from datetime import UTC, datetime, timedelta

import pytest
import pytest_asyncio

from tests.known_lines import seed_for, winning_line
from tests.loopback import APP_PERMISSIONS, BotProcess, FakeDiscord
from tests.room import Room, running
from tests.saved import database, query

PLAYER = 123456789012345678


@pytest_asyncio.fixture(scope="module")
async def bot(tmp_path_factory):
    async with running(tmp_path_factory.mktemp("bot"), fake_clock=True) as process:
        yield process


@pytest.fixture
def room(bot):
    return Room.new(bot.fake)


async def passing(fake, seconds, predicate):
    """Let the bot's time pass quickly until something is true."""
    await fake.until(lambda: predicate() or fake.clock.advance(seconds))


def is_over(fake, race):
    return "Rematch" in fake.current(race).buttons


@pytest.mark.parametrize("ahead", [90, -90, 365 * 86400])
@pytest.mark.needs("race")
async def test_the_hosts_clock_makes_no_difference_to_a_race_or_a_backup(tmp_path, ahead):
    async with FakeDiscord(timeout=30, think=0) as fake:
        fake.clock.advance(-ahead)
        async with BotProcess(fake, tmp_path) as bot:
            await bot.logged(f"absurdle-{fake.clock.now():%Y-%m-%d}.db")
            room = Room.new(fake)
            race = await room.absurdle("race", length=8, minutes=1)
            await fake.press("Play", race)
            await fake.until(lambda: "has joined" in fake.current(race).text)
            assert not is_over(fake, race)
            fake.clock.advance(61)
            await room.absurdle("help")
            await fake.until(lambda: is_over(fake, race))


async def test_a_board_whose_answer_is_lost_is_shown_once_and_not_as_a_reply_to_a_private_message(room):
    lost = room.fake.fail("POST", f"/channels/{room.channel}/messages", 502, applied=True)
    await room.start(seed=seed_for("crane"))
    await room.fake.until(lambda: not lost.times)
    await asyncio.sleep(1.3)  # discord.py tries again after a second
    assert (len(room.public()), room.fake.orphans) == (1, [])


async def test_where_the_bot_cannot_post_a_follow_up_whose_answer_is_lost_is_not_sent_again(room):
    room.fake.set_app_permissions(0, guild=room.guild, channel=room.channel)
    room.fake.fail("POST", "/webhooks/", 502, applied=True)
    answer = await room.start(seed=seed_for("crane"))
    await room.fake.until(lambda: answer.followups and answer.followups[-1].message.ephemeral)
    assert len(room.public()) == 1


@pytest.mark.needs("race")
async def test_a_races_result_whose_answer_is_lost_is_not_posted_again_once_its_nonce_has_lapsed(room):
    fake, race = room.fake, await room.absurdle("race", length=8, minutes=1)
    await fake.press("Play", race)
    await room.guess("aardvark")
    fake.delete_message(race)
    lost = fake.fail("POST", f"/channels/{room.channel}/messages", 503, applied=True)
    await passing(fake, 1, lambda: not lost.times)
    fake.clock.advance(600)
    await asyncio.sleep(1.2)
    assert len(room.public()) == 1


@pytest.mark.needs("race")
async def test_a_race_that_ends_while_the_bot_is_shut_out_shows_its_result_once_it_is_let_in(bot, room):
    fake, race = room.fake, await room.absurdle("race", length=8, minutes=20)
    fake.set_app_permissions(0, guild=room.guild, channel=room.channel)
    failed = "SELECT 1 FROM timers WHERE subject = ? AND failures"
    fake.clock.advance(20 * 60)
    await fake.until(lambda: query(database(bot), failed, race.id))
    fake.set_app_permissions(APP_PERMISSIONS, guild=room.guild, channel=room.channel)
    await passing(fake, 1, lambda: is_over(fake, race))


@pytest.mark.needs("race")
async def test_a_race_in_a_thread_that_is_archived_shows_its_result(room):
    fake, thread = room.fake, room.channel + 10**6
    await room.absurdle("help")
    race = await fake.slash("absurdle race", {"length": 8, "minutes": 60}, channel=room.channel, thread=thread)
    fake.archive(thread)
    fake.clock.advance(3600)
    await passing(fake, 0.1, lambda: is_over(fake, race))
    assert len(fake.public(thread)) == 1


@pytest.mark.needs("race")
async def test_a_race_in_a_private_thread_is_kept_up_to_date_through_its_players_presses(room):
    fake, thread = room.fake, room.channel + 10**6
    await room.absurdle("help")
    fake.add_private_thread(thread, room.channel)
    race = await fake.slash("absurdle race", {"length": 8, "minutes": 60}, thread=thread)
    fake.clock.advance(20 * 60)
    await fake.press("Play", race, user=7, wait=False)
    await fake.until(lambda: "user7" in fake.current(race).text)
    fake.clock.advance(3600)
    await fake.press("Play", race, user=8)
    assert is_over(fake, race)
    assert not [path for _, path, _ in fake.refused if f"/channels/{thread}" in path]


@pytest.mark.needs("race")
async def test_twenty_edits_that_must_wait_19_minutes_hold_up_no_other_server_and_are_not_repeated(room):
    fake, stuck = room.fake, [Room.new(room.fake) for _ in range(20)]
    await asyncio.gather(*(each.absurdle("race", length=8, minutes=20, user=each.channel) for each in stuck))
    waits = [fake.fail("PATCH", f"/channels/{each.channel}/", 429, 20028, 100, 1163) for each in stuck]
    fake.clock.advance(20 * 60)
    await fake.until(lambda: all(each.times < 100 for each in waits))
    race = await room.absurdle("race", length=8, minutes=1)
    await passing(fake, 1, lambda: is_over(fake, race))
    assert {each.times for each in waits} == {99}


@pytest.mark.needs("daily")
async def test_an_edit_of_the_morning_post_keeps_its_roles_mention_and_pings_nobody_again(room):
    fake, pings = room.fake, len(room.fake.pings)
    fake.clock.set(max(fake.clock.now(), datetime.now(UTC)).replace(hour=12) + timedelta(days=1))
    await room.settings(morning_hour=0, morning_role=555)
    [post] = await fake.until(room.public)
    await room.settings(hard=True)
    await passing(fake, 1, lambda: fake.current(post)["edited_timestamp"])
    assert (fake.current(post)["mention_roles"], len(fake.pings) - pings) == (["555"], 1)


@pytest.mark.parametrize(("status", "code", "stays"), [(404, 10004, True), (429, 0, True), (404, 10013, False)])
async def test_only_an_unknown_member_or_user_is_hidden_and_the_log_has_no_user_id(bot, room, status, code, stays):
    await room.start(user=PLAYER)
    await room.play(*winning_line(), user=PLAYER)
    await bot.restart()  # which forgets the player's name
    fault = room.fake.fail("GET", f"/members/{PLAYER}", status, code)
    table = await room.absurdle("leaderboard", period="all")
    assert (fault.times, f"user{PLAYER}"[:15] in table.text) == (0, stays)
    if status == 429:
        await bot.logged("rate limited")
    assert str(PLAYER) not in bot.log
