"""What becomes of a server's data when it removes the bot."""

import pytest

from tests.known_lines import winning_line
from tests.loopback import BotProcess, FakeDiscord, guild_id
from tests.room import Room, record, words
from tests.saved import at_rest, database, query, tables_naming

DAY = 24 * 60 * 60


@pytest.fixture
async def fake():
    async with FakeDiscord(timeout=30, think=0) as fake:
        yield fake


@pytest.fixture
async def servers(fake):
    return [Room.new(fake) for _ in range(3)]


@pytest.fixture
async def bot(fake, servers, tmp_path):
    """Each server has had it from the start, and has settings, a win and an open game."""
    async with BotProcess(fake, tmp_path) as bot:
        for room in servers:
            await room.settings(hints=False, shrink_boards=False)
            await room.start()
            await room.play(*winning_line("crane"))
            await room.start()
            await room.play("moist")
        yield bot
        assert "Traceback" not in bot.log


async def assert_kept(room):
    assert (await room.all_settings())["hints"] == "off"
    assert record(await room.absurdle("stats"))[:2] == (1, 1)
    assert words(await room.absurdle("board")) == ["moist"]


def standing(bot, room):
    found = query(database(bot), "SELECT left_at FROM scopes WHERE id = ? AND member", room.guild)
    return "unknown" if not found else "member" if found == [(None,)] else "left"


def let_pass(bot, days):
    """The grace period runs by the host's clock, so move the removals back instead."""
    query(database(bot), "UPDATE scopes SET left_at = left_at - ?", days * DAY)


async def restart_and_clean_up(bot):
    """A server with the highest id, and its grace long over, shows when the clean-up has done its deleting."""
    last = (1 << 63) - 1
    query(database(bot), "INSERT INTO scopes (id, member, left_at) VALUES (?, 1, 0)", last)
    await bot.restart()
    await bot.logged(f"Deleted the data of a server that removed the bot: server={last}")
    assert not query(database(bot), "SELECT 1 FROM scopes WHERE id = ?", last)


async def test_an_invitation_is_noted_even_in_the_moments_after_a_start(fake, bot, servers):
    back = servers[0]
    fake.remove_guild(back.guild)
    await fake.until(lambda: standing(bot, back) == "left")
    fake.add_guild(back.guild)
    fake.add_guild((new := Room.new(fake, guild_id(77))).guild)
    await assert_kept(back)
    await fake.until(lambda: standing(bot, back) == standing(bot, new) == "member")


async def test_an_outage_is_not_taken_for_a_removal_even_across_a_restart(fake, bot, servers):
    out, other, _ = servers
    fake.begin_outage(out.guild)
    await at_rest(other)
    assert standing(bot, out) == "member"
    await restart_and_clean_up(bot)
    assert standing(bot, out) == "member"
    fake.end_outage(out.guild)
    await assert_kept(out)
    assert f"server={out.guild}" not in bot.log


async def test_a_removal_and_a_return_while_the_bot_was_offline_are_both_noticed(fake, bot, servers):
    gone, back, _ = servers
    fake.remove_guild(back.guild)
    await fake.until(lambda: standing(bot, back) == "left")
    await bot.kill()
    fake.remove_guild(gone.guild)
    fake.add_guild(back.guild)
    let_pass(bot, 31)

    await restart_and_clean_up(bot)

    assert [standing(bot, room) for room in servers] == ["left", "member", "member"]
    assert "games" in tables_naming(bot, gone.guild)  # its grace period begins now
    await assert_kept(back)


async def test_a_removal_between_two_gateway_sessions_is_noticed_without_a_restart(fake, bot, servers):
    fake.gateway.admitting.clear()
    await fake.drop_gateway(4009)  # which cannot be resumed
    fake.remove_guild(servers[0].guild)
    fake.gateway.admitting.set()
    await fake.until(lambda: standing(bot, servers[0]) == "left")
    assert [standing(bot, room) for room in servers[1:]] == ["member", "member"]
